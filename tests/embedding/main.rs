//! What a program that embeds the library relies on. `threads.rs` is a test program of its own.

#[cfg(feature = "generate")]
mod allocations;
#[cfg(feature = "serde")]
mod serde;
mod text;
mod traits;

use lockfit::Grid;

/// Irregular grids, with sides around the word size and at the limit.
fn assorted_grids() -> impl Iterator<Item = Grid> {
    let sizes =
        [(1, 1), (1, 5), (5, 1), (3, 4), (64, 64), (65, 63), (2, 129), (1, 8192), (8192, 1)];
    sizes.into_iter().map(|(rows, cols): (usize, usize)| {
        let cells = Vec::from_iter((0..rows * cols).map(|at| at.count_ones() % 3 == 1));
        Grid::from_bools(rows, cols, &cells).unwrap()
    })
}
