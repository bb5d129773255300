//! Each operation of each vector kernel, against the portable one.

use alloc::vec::Vec;
use core::array::from_fn;

use quickcheck::{Arbitrary, Gen};

use super::*;

const ROUNDS: usize = if cfg!(miri) { 2 } else { 300 };

fn below(g: &mut Gen, count: usize) -> usize {
    usize::from(u16::arbitrary(g)) % count
}

/// Blank, sparse, even, dense and solid rows.
fn word(g: &mut Gen) -> u64 {
    // One draw is stirred into three, since each takes Miri long.
    let stir = |word: u64| (word ^ word >> 29 ^ 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let a = stir(stir(u64::arbitrary(g)));
    let (b, c) = (stir(a), stir(stir(a)));
    *g.choose(&[0, 1 << (a % 64), a & b & c, a, a | b | c, u64::MAX]).unwrap()
}

fn grid<W: Word, const SIDE: usize>(g: &mut Gen, rows: usize, cols: usize) -> [W; SIDE] {
    from_fn(|row| if row < rows { W::truncate(word(g)) & W::low_bits(cols) } else { W::ZERO })
}

/// Miri is slow, so it tests just the kernel that a machine may not be able to run.
fn is_tested(cpu: &Cpu) -> bool {
    !cfg!(miri) || ["portable", "avx512"].contains(&cpu.name())
}

/// Evaluates `step` with the kernel of every path, and holds each result to the portable one.
macro_rules! assert_alike {
    (|$kernel:ident| $step:expr) => {
        assert_alike!(Cpu::all(), |$kernel| $step)
    };
    ($paths:expr, |$kernel:ident| $step:expr) => {{
        let results = $paths.filter(is_tested).map(|cpu| (cpu, dispatch!(cpu, |$kernel| $step)));
        let results: Vec<_> = results.collect();
        for (cpu, result) in &results {
            assert_eq!(*result, results[0].1, "{} on {}", stringify!($step), cpu.name());
        }
    }};
}

/// The paths for which `side` words fill whole vectors.
fn paths(side: usize) -> impl Iterator<Item = Cpu> {
    Cpu::all().filter(move |cpu| side.is_multiple_of(16) || cpu.name() != "avx512")
}

fn steps_on_grids<W: Word, const SIDE: usize>(g: &mut Gen) {
    let (rows, cols) = (1 + below(g, SIDE), 1 + below(g, SIDE));
    let [a, b, c]: [[W; SIDE]; 3] = from_fn(|_| grid(g, rows, cols));
    let (by, bit) = (below(g, 2 * W::BITS - 1) as i32 + 1 - W::BITS as i32, bool::arbitrary(g));
    let (turned, widths) = (Portable.transpose(&b), [cols, cols, rows, rows].map(|it| it as u8));

    assert_alike!(paths(SIDE), |kernel| kernel.solid::<W, SIDE>(rows, cols));
    assert_alike!(paths(SIDE), |kernel| kernel.repeat::<W, SIDE>(a[0]));
    assert_alike!(paths(SIDE), |kernel| kernel.transpose(&a));
    assert_alike!(paths(SIDE), |kernel| kernel.mirror(&a, cols));
    assert_alike!(paths(SIDE), |kernel| kernel.flip(&a));
    assert_alike!(paths(SIDE), |kernel| kernel.measure([&a, &c, &turned, &turned], widths));
    assert_alike!(paths(SIDE), |kernel| kernel.difference(&a, by, &b, &c));
    assert_alike!(paths(SIDE), |kernel| (kernel.any(&a) == 0, kernel.nonzero(&a)));
    assert_alike!(paths(SIDE), |kernel| {
        let mut kept = b;
        kernel.sift(&mut kept, &a, by, bit);
        kept
    });
}

#[test]
fn on_grids() {
    let g = &mut Gen::from_size_and_seed(64, 1);
    for _ in 0..ROUNDS {
        if !cfg!(miri) {
            steps_on_grids::<u32, 8>(g);
            steps_on_grids::<u32, 24>(g);
            steps_on_grids::<u64, 48>(g);
        }
        steps_on_grids::<u32, 16>(g);
        steps_on_grids::<u32, 32>(g);
        steps_on_grids::<u64, 64>(g);
        let (words, eight) = (grid(g, 32, 64), grid(g, 8, 32));
        assert_alike!(|kernel| kernel.low_bytes(&eight));
        assert_alike!(|kernel| kernel.low_halves::<32>(&words));
    }
}

#[test]
fn on_measures() {
    let (g, mut matches) = (&mut Gen::from_size_and_seed(64, 2), 0);
    for round in 0..3 * ROUNDS {
        // Among few values, some rows match.
        let most = [1, 2, NO_BUMP][round % 3];
        let mut sides = || u32::arbitrary(g).to_le_bytes().map(|byte| byte % (most + 1));
        let [depths, cells, a, b, c]: [[Sides; 32]; 5] = from_fn(|_| from_fn(|_| sides()));
        let [shift_over, clear_over] = [2, 1].map(|less| sides().map(|it| it.wrapping_sub(less)));
        let (depth, wanted, other_depth) = (sides(), sides(), sides());
        let cell_mask = [(0xff00 >> (round % 9)) as u8 | 3; 4];
        let profile = Profile { depth, cells: wanted, cell_mask, other_depth, clear_over };
        let others = [&a, &b, &c];
        assert_alike!(|kernel| kernel.matching(&depths, &cells, others, &profile, shift_over));
        assert_alike!(|kernel| kernel.reverse(&depths));
        matches += Portable.matching(&depths, &cells, others, &profile, shift_over)[1].count_ones();
    }
    assert!(matches > 0);
}

#[test]
fn on_cells() {
    let g = &mut Gen::from_size_and_seed(64, 3);
    // Miri has time for few cells: enough narrow rows to be packed in blocks, and some wider ones.
    let sizes: Vec<(usize, usize)> = if cfg!(miri) {
        [(65, 3), (64, 13), (2, 7), (2, 21), (2, 32), (2, 64)].into()
    } else {
        (1..=64).cycle().take(10 * ROUNDS).map(|cols| (1 + below(g, 300), cols)).collect()
    };
    for (rows, cols) in sizes {
        let mut cells = Vec::new();
        for _ in 0..rows {
            let bumps = word(g);
            cells.extend((0..cols).map(|col| (bumps >> col & 1) as u8));
        }
        let is_bad = if cfg!(miri) { cols == 21 } else { bool::arbitrary(g) };
        if is_bad {
            cells[below(g, rows * cols)] = 2 + below(g, 254) as u8;
        }
        assert_alike!(|kernel| {
            let packed = kernel.pack(&cells[..cols]);
            (packed.invalid == 0).then_some(packed.bumps)
        });
        if cols <= 32 {
            packs_alike::<u32>(&cells, cols);
        }
        if cols > 32 || !cfg!(miri) {
            packs_alike::<u64>(&cells, cols);
        }
    }
}

fn packs_alike<W: Word>(cells: &[u8], cols: usize) {
    let blank = alloc::vec![W::ZERO; cells.len() / cols];
    assert_alike!(|kernel| {
        let (mut flat, mut each) = (blank.clone(), blank.clone());
        let flat = kernel.pack_rows(cells, cols, &mut flat).then_some(flat);
        (flat, kernel.pack_each(cells.chunks(cols), cols, &mut each).then_some(each))
    });
}
