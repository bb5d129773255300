//! Puzzles for quickcheck, and what must hold for every one of them.

use lockfit::baseline::naive_placements;
use lockfit::generate::{Family, Generator, Size};
use lockfit::{Cpu, Grid, Key, Lock, Part, solution_on, solve_on};
use quickcheck::{Arbitrary, Gen, QuickCheck, Testable};

pub type Rows = Vec<Vec<u8>>;

pub fn check(tests: u64, property: impl Testable) {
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
    WordEdges: |g| {
        let mut side = || *g.choose(&[1, 2, 31, 32, 33, 63, 64, 65, 127, 128, 129]).unwrap();
        ((side(), side()), (side(), side()))
    };
    Thin: |g| {
        let mut thin = || if bool::arbitrary(g) { (1, up_to(g, 400)) } else { (up_to(g, 400), 1) };
        (thin(), thin())
    };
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
        let family = match lock {
            (1, 1) => Family::Planted,
            _ => *g.choose(&[Family::Mixed, Family::Planted, Family::Periodic]).unwrap(),
        };
        let puzzle =
            Generator::new(family, Some(key), Some(lock), u64::arbitrary(g)).unwrap().puzzle();
        Self::new(puzzle.key.to_rows(), puzzle.lock.to_rows())
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let (key, lock) = (self.key.clone(), self.lock.clone());
        let keys = simpler(key.clone(), 0).map(move |key| Self::new(key, lock.clone()));
        let locks = simpler(self.lock.clone(), 1).map(move |lock| Self::new(key.clone(), lock));
        Box::new(keys.chain(locks))
    }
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
