//! Each operation of each vector kernel, against the portable one.

use alloc::vec::Vec;
use core::array::from_fn;

use bytemuck::must_cast;
use quickcheck::{Arbitrary, Gen};

use super::*;

const ROUNDS: usize = if cfg!(miri) { 1 } else { 300 };

fn below(g: &mut Gen, count: usize) -> usize {
    usize::from(u16::arbitrary(g)) % count
}

/// Blank, sparse, even, dense and solid rows.
fn word(g: &mut Gen) -> u64 {
    let mut coins = || u64::from_le_bytes(from_fn(|_| u8::arbitrary(g)));
    let [a, b, c] = [coins(), coins(), coins()];
    *g.choose(&[0, 1 << (a % 64), a & b & c, a, a | b | c, u64::MAX]).unwrap()
}

fn grid<W: Word, const SIDE: usize>(g: &mut Gen, rows: usize, cols: usize) -> [W; SIDE] {
    from_fn(|row| if row < rows { W::truncate(word(g)) & W::low_bits(cols) } else { W::ZERO })
}

/// Evaluates `step` with the kernel of every path, and holds each result to the portable one.
macro_rules! assert_alike {
    (|$kernel:ident| $step:expr) => {{
        let results = Cpu::all().map(|cpu| (cpu, dispatch!(cpu, |$kernel| $step)));
        let results: Vec<_> = results.collect();
        for (cpu, result) in &results {
            assert_eq!(*result, results[0].1, "{} on {}", stringify!($step), cpu.name());
        }
    }};
}

fn steps_on_grids<W: Word, const SIDE: usize>(g: &mut Gen) {
    let (rows, cols) = (1 + below(g, SIDE), 1 + below(g, SIDE));
    let [a, b, c]: [[W; SIDE]; 3] = from_fn(|_| grid(g, rows, cols));
    let (by, bit) = (below(g, 2 * W::BITS - 1) as i32 + 1 - W::BITS as i32, bool::arbitrary(g));
    let (turned, widths) = (Portable.transpose(&b), [cols, cols, rows, rows].map(|it| it as u8));

    assert_alike!(|kernel| kernel.solid::<W, SIDE>(rows, cols));
    assert_alike!(|kernel| kernel.repeat::<W, SIDE>(a[0]));
    assert_alike!(|kernel| kernel.transpose(&a));
    assert_alike!(|kernel| kernel.mirror(&a, cols));
    assert_alike!(|kernel| kernel.flip(&a));
    assert_alike!(|kernel| kernel.measure([&a, &c, &turned, &turned], widths));
    assert_alike!(|kernel| kernel.difference(&a, by, &b, &c));
    assert_alike!(|kernel| (kernel.any(&a) == 0, kernel.nonzero(&a)));
    assert_alike!(|kernel| {
        let mut kept = b;
        kernel.sift(&mut kept, &a, by, bit);
        kept
    });
}

#[test]
fn on_grids() {
    let g = &mut Gen::from_size_and_seed(64, 1);
    for _ in 0..ROUNDS {
        steps_on_grids::<u32, 8>(g);
        steps_on_grids::<u32, 16>(g);
        steps_on_grids::<u32, 24>(g);
        steps_on_grids::<u32, 32>(g);
        steps_on_grids::<u64, 48>(g);
        steps_on_grids::<u64, 64>(g);
        let (words, eight) = (grid(g, 32, 64), grid(g, 8, 32));
        assert_alike!(|kernel| kernel.low_bytes(&eight));
        assert_alike!(|kernel| kernel.low_halves::<32>(&words));
    }
}

#[test]
fn on_measures() {
    let (g, mut matches) = (&mut Gen::from_size_and_seed(64, 2), 0);
    for round in 0..10 * ROUNDS {
        // Among few values, some rows match.
        let most = if round % 2 == 0 { 2 } else { usize::from(NO_BUMP) };
        let mut sides = || -> Sides { from_fn(|_| below(g, most + 1) as u8) };
        let [depths, cells, a, b, c]: [[Sides; 24]; 5] = from_fn(|_| from_fn(|_| sides()));
        let (shift_over, clear_over) = (sides().map(|it| it.wrapping_sub(2)), sides()[0] as i8 - 1);
        let ([depth, other_depth], [wanted, _]) = (must_cast(sides()), must_cast(sides()));
        let last_depth = most as u8 + (round % 9) as u8;
        let profile = Profile { depth, cells: wanted, last_depth, other_depth, clear_over };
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
    for cols in (1..=64).cycle().take(8 * ROUNDS) {
        let rows = 1 + below(g, 40);
        let mut cells: Vec<u8> = (0..rows * cols).map(|_| below(g, 2) as u8).collect();
        if bool::arbitrary(g) {
            cells[below(g, rows * cols)] = 2 + below(g, 254) as u8;
        }
        assert_alike!(|kernel| {
            let packed = kernel.pack(&cells[..cols]);
            (packed.invalid == 0).then_some(packed.bumps)
        });
        assert_alike!(|kernel| {
            let mut words = alloc::vec![0_u64; rows];
            kernel.pack_rows(&cells, cols, &mut words).then_some(words)
        });
    }
}
