//! A service's two modes: prepared keys shared between its own threads, and a batch in its own pool.
//!
//! `cargo run --example shared_keys`

use std::error::Error;
use std::thread;

use lockfit::{Grid, Key, Lock, Placement};

/// One request: the first key that opens a 3×3 lock. Allocates nothing.
fn first_to_open(keys: &[Key], cells: &[u8]) -> Result<Option<(usize, Placement)>, lockfit::Error> {
    let lock = Lock::new(&Grid::from_cells(3, 3, cells)?);
    Ok(keys.iter().enumerate().find_map(|(index, key)| Some((index, key.fit(&lock)?))))
}

fn main() -> Result<(), Box<dyn Error>> {
    let keys = [Key::new(&"111".parse()?), Key::new(&"000\n100\n011".parse()?)];
    let requests = [[1, 1, 1, 1, 1, 0, 1, 0, 1], [1, 0, 1, 1, 0, 1, 1, 0, 1], [0; 9]];

    // Keys are `Sync`, and fitting only reads them.
    thread::scope(|scope| {
        for (number, cells) in requests.iter().enumerate() {
            let keys = &keys;
            scope.spawn(move || println!("request {number}: {:?}", first_to_open(keys, cells)));
        }
    });

    // `solve_batch` runs in the pool that it is called from, so rayon's global one never starts.
    let mut puzzles = Vec::new();
    for cells in &requests {
        puzzles.push((keys[1].grid(), Grid::from_cells(3, 3, cells)?));
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build()?;
    println!("batch: {:?}", pool.install(|| lockfit::solve_batch(&puzzles)));
    Ok(())
}
