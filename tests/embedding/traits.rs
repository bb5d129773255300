//! The traits that callers expect of the public types.

use std::collections::HashSet;
use std::fmt::Debug;
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};

use lockfit::baseline::Method;
use lockfit::{Error, Grid, Grids, Key, Keyring, Lock, Part, Placement, Placements, solve};

// Losing one of these fails the build.
const _: () = {
    const fn shareable<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug>() {}
    const fn value<
        T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + Eq + Hash,
    >() {
    }
    const fn ordered<T: Copy + Ord>() {}
    const fn error<T: std::error::Error + 'static>() {}

    value::<(Grid, Grids, Key, Lock, Placement, Error, Part, Method)>();
    shareable::<(Placements<'_>, Keyring)>();
    ordered::<Placement>();
    error::<Error>();
};

#[test]
fn grids_keys_and_locks_are_equal_when_their_cells_are() {
    fn distinct<T: Eq + Hash>(make: impl Fn(&Grid) -> T) -> usize {
        let texts = ["10", "1 0", "01", "1\n0", "100"];
        HashSet::from(texts.map(|text| make(&text.parse().unwrap()))).len()
    }
    assert_eq!([distinct(Grid::clone), distinct(Key::new), distinct(Lock::new)], [4; 3]);
}

#[test]
#[cfg_attr(target_family = "wasm", ignore = "it has no threads")]
fn threads_share_a_prepared_key() {
    let grid: Grid = "000\n100\n011".parse().unwrap();
    let key = Key::new(&grid);
    let fit_every_lock = || {
        for bits in 0..512 {
            let lock = Grid::from_masks(3, &[bits & 7, bits >> 3 & 7, bits >> 6]).unwrap();
            assert_eq!(key.fit(&Lock::new(&lock)), solve(&grid, &lock));
        }
    };
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(fit_every_lock);
        }
    });
}
