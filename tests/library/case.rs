//! Puzzles for quickcheck, and what must hold for every one of them.

use lockfit::baseline::naive_placements;
use lockfit::generate::Size;
use lockfit::{Cpu, Grid, Key, Lock, Part, solution_on, solve_on};
use quickcheck::{Arbitrary, Gen, QuickCheck, Testable};

pub type Rows = Vec<Vec<u8>>;

/// `count`, or a tenth of it on the targets that are tested under emulation.
fn scaled(count: u64) -> u64 {
    if cfg!(target_arch = "x86_64") { count } else { count.div_ceil(10) }
}

pub fn check(tests: u64, property: impl Testable) {
    let tests = scaled(tests);
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(64, 60059))
        .tests(tests)
        .max_tests(tests)
        .quickcheck(property);
}

/// How the sizes of key and lock are drawn.
pub trait Sizes: Clone + 'static {
    fn draw(g: &mut Gen) -> (Size, Size);
}

pub fn up_to(g: &mut Gen, most: usize) -> usize {
    u32::arbitrary(g).wrapping_mul(0x9e37_79b9) as usize / 7 % most + 1
}

macro_rules! sizes {
    ($($name:ident: |$g:ident| $draw:expr;)*) => {$(
        #[derive(Clone, Debug)]
        pub struct $name;

        impl Sizes for $name {
            fn draw($g: &mut Gen) -> (Size, Size) {
                $draw
            }
        }
    )*};
}

sizes! {
    Squares: |g| {
        let lock = up_to(g, 20);
        let key = up_to(g, lock);
        ((key, key), (lock, lock))
    };
    KeyWithinLock: |g| {
        let lock = (up_to(g, 33), up_to(g, 33));
        ((up_to(g, lock.1), up_to(g, lock.1)), lock)
    };
    Tiny: |g| ((up_to(g, 6), up_to(g, 6)), (up_to(g, 6), up_to(g, 6)));
    UpTo64: |g| ((up_to(g, 64), up_to(g, 64)), (up_to(g, 64), up_to(g, 64)));
    UpTo130: |g| {
        let most = *g.choose(&[8, 32, 64, 130]).unwrap();
        ((up_to(g, most), up_to(g, most)), (up_to(g, most), up_to(g, most)))
    };
    // Both sides of each size at which the search, its word or its number of rows changes.
    ChoiceEdges: |g| {
        let edge = *g.choose(&[5, 8, 16, 24, 32, 48, 64]).unwrap();
        let mut side = || *g.choose(&[edge - 1, edge, edge, edge + 1, 3]).unwrap();
        ((side(), side()), (side(), side()))
    };
    WordEdges: |g| {
        let mut side = || *g.choose(&[1, 2, 31, 32, 33, 63, 64, 65, 127, 128, 129]).unwrap();
        ((side(), side()), (side(), side()))
    };
    Thin: |g| {
        let mut thin = || if bool::arbitrary(g) { (1, up_to(g, 400)) } else { (up_to(g, 400), 1) };
        (thin(), thin())
    };
    SmallLock: |g| ((up_to(g, 64), up_to(g, 64)), (up_to(g, 3), up_to(g, 3)));
    LargeLock: |g| ((up_to(g, 34), up_to(g, 34)), (up_to(g, 140), up_to(g, 140)));
    LargeKey: |g| ((up_to(g, 260), up_to(g, 260)), (up_to(g, 9), up_to(g, 9)));
}

#[derive(Clone)]
pub struct Case<S> {
    pub key: Rows,
    pub lock: Rows,
    sizes: std::marker::PhantomData<S>,
}

impl<S> Case<S> {
    fn new(key: Rows, lock: Rows) -> Self {
        Self { key, lock, sizes: std::marker::PhantomData }
    }

    /// A lock that the key opens, or all but opens, or one of its own.
    pub fn of_sizes(g: &mut Gen, key: Size, lock: Size) -> Self {
        let key = pattern(g, key);
        if up_to(g, 8) == 1 {
            return Self::new(key, pattern(g, lock));
        }
        let turned = (0..up_to(g, 4)).fold(key.clone(), |key, _| turned(&key));
        let mut offset = |key: usize, lock: usize| up_to(g, key + lock - 1) as isize - key as isize;
        let (row, col) = (offset(turned.len(), lock.0), offset(turned[0].len(), lock.1));
        let mut stamped = stamp(&turned, lock, row, col);
        if bool::arbitrary(g) {
            stamped[up_to(g, lock.0) - 1][up_to(g, lock.1) - 1] ^= 1;
        }
        Self::new(key, stamped)
    }

    pub fn grids(&self) -> (Grid, Grid) {
        (Grid::from_rows(&self.key).unwrap(), Grid::from_rows(&self.lock).unwrap())
    }
}

impl<S> std::fmt::Debug for Case<S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "key {:?}, lock {:?}", self.key, self.lock)
    }
}

impl<S: Sizes> Arbitrary for Case<S> {
    fn arbitrary(g: &mut Gen) -> Self {
        let (key, lock) = S::draw(g);
        Self::of_sizes(g, key, lock)
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let (key, lock) = (self.key.clone(), self.lock.clone());
        let keys = simpler(key.clone(), 0).map(move |key| Self::new(key, lock.clone()));
        let locks = simpler(self.lock.clone(), 1).map(move |lock| Self::new(key.clone(), lock));
        Box::new(keys.chain(locks))
    }
}

/// Random cells, from all holes to all bumps, often in a tile that repeats but for one cell.
fn pattern(g: &mut Gen, (rows, cols): Size) -> Rows {
    let percent = *g.choose(&[0, 2, 10, 30, 50, 50, 70, 90, 100]).unwrap();
    let tile = if up_to(g, 3) == 1 { (up_to(g, 3), up_to(g, 3)) } else { (rows, cols) };
    let mut cell = || u8::from(usize::from(u16::arbitrary(g)) % 100 < percent);
    let cells: Rows = (0..tile.0).map(|_| (0..tile.1).map(|_| cell()).collect()).collect();
    let mut grid: Rows = (0..rows)
        .map(|row| (0..cols).map(|col| cells[row % tile.0][col % tile.1]).collect())
        .collect();
    grid[up_to(g, rows) - 1][up_to(g, cols) - 1] ^= u8::from(bool::arbitrary(g));
    grid
}

/// A quarter turn clockwise, cell by cell.
pub fn turned(grid: &Rows) -> Rows {
    (0..grid[0].len()).map(|col| grid.iter().rev().map(|row| row[col]).collect()).collect()
}

/// The lock that `key` opens at `(top, left)`, cell by cell.
pub fn stamp(key: &Rows, (rows, cols): Size, top: isize, left: isize) -> Rows {
    let over = |row: usize, col: usize| {
        key.get(row.wrapping_add_signed(-top))?.get(col.wrapping_add_signed(-left))
    };
    (0..rows)
        .map(|row| (0..cols).map(|col| u8::from(over(row, col) != Some(&1))).collect())
        .collect()
}

/// The grid with one row or column less, or with one more cell set to `plain`.
fn simpler(grid: Rows, plain: u8) -> impl Iterator<Item = Rows> {
    let (rows, cols) = (grid.len(), grid[0].len());
    (0..rows + cols + rows * cols).filter_map(move |edit| {
        let mut edited = grid.clone();
        if edit < rows {
            edited.remove(edit);
        } else if edit < rows + cols {
            edited.iter_mut().for_each(|row| _ = row.remove(edit - rows));
        } else {
            let cell = edit - rows - cols;
            edited[cell / cols][cell % cols] = plain;
        }
        (edited != grid && edited.first().is_some_and(|row| !row.is_empty())).then_some(edited)
    })
}

/// Every entry point, on every code path, gives the reference's answer.
pub fn assert_agrees(key_rows: &Rows, lock_rows: &Rows) {
    let expected = naive_placements(key_rows, lock_rows).unwrap();
    let first = expected.first().copied();
    for cpu in Cpu::all() {
        let key = Grid::from_rows_on(cpu, Part::Key, key_rows).unwrap();
        let lock = Grid::from_rows_on(cpu, Part::Lock, lock_rows).unwrap();
        assert_eq!(solution_on(cpu, key_rows, lock_rows), Ok(first.is_some()), "{cpu:?}");
        assert_eq!(solve_on(cpu, &key, &lock), first, "{cpu:?}");

        let (key, lock) = (Key::new_on(cpu, &key), Lock::new_on(cpu, &lock));
        assert_eq!(key.fit(&lock), first, "{cpu:?}");
        assert_eq!(key.placements(&lock).collect::<Vec<_>>(), expected, "{cpu:?}");
    }
}
