//! Wide cells to bits, a whole run of grids at once.
//!
//! numpy and Arrow keep the cells of many grids end to end, often at eight bytes each. One pass
//! validates and packs them 64 at a time, with no regard for where a row or a grid ends. Each row
//! is then a shift and a mask away.
//!
//! ```text
//! cells   0 1 1 0 0 1 1 0 1 1 ...
//! rows    └───┘ └───┘ └─┘ └─┘
//! grids   └─────────┘ └─────┘
//! ```

use crate::cpu::{Cpu, Kernel, dispatch};
use crate::grid::WORD;

/// How many bytes ahead of the packing to ask for memory.
const AHEAD: usize = 2048;
/// The bytes in a cache line.
const LINE: usize = 64;

/// A run of cells, a bit each.
#[derive(Clone, Copy)]
pub struct Bits<'a> {
    /// Lowest bit first, and a word longer than the cells need, so that reads are whole words.
    bytes: &'a [u8],
}

impl<'a> Bits<'a> {
    /// Packs native integers of `width` bytes each into `words`, unless one is neither 0 nor 1.
    pub fn pack(cells: &[u8], width: usize, words: &'a mut Vec<u64>) -> Option<Self> {
        words.resize((cells.len() / width).div_ceil(WORD) + 1, 0);
        let valid = dispatch!(Cpu::detect(), |kernel| match width {
            1 => pack(kernel, cells, words, |cell| u8::from_ne_bytes(cell).into()),
            2 => pack(kernel, cells, words, |cell| u16::from_ne_bytes(cell).into()),
            4 => pack(kernel, cells, words, |cell| u32::from_ne_bytes(cell).into()),
            _ => pack(kernel, cells, words, u64::from_ne_bytes),
        });
        valid.then(|| Self { bytes: bytemuck::cast_slice(words) })
    }

    /// Copies into `words` cells that are already packed.
    pub fn copy(packed: impl Iterator<Item = u64>, words: &'a mut Vec<u64>) -> Self {
        words.clear();
        words.extend(packed.map(u64::to_le).chain([0]));
        Self { bytes: bytemuck::cast_slice(words) }
    }

    /// Strip `strip` of the row of `cols` cells that starts at cell `first`.
    #[inline(always)]
    pub fn strip(self, first: usize, cols: usize, strip: usize) -> u64 {
        let (first, len) = (first + strip * WORD, (cols - strip * WORD).min(WORD));
        let (byte, shift) = (first / 8, first % 8);
        let bytes = self.bytes[byte..byte + 8].try_into().expect("eight bytes");
        let mut word = u64::from_le_bytes(bytes) >> shift;
        if len > WORD - 8 {
            word |= u64::from(self.bytes[byte + 8]) << 1 << (WORD - 1 - shift);
        }
        word & u64::MAX >> (WORD - len)
    }
}

/// Tells whether every cell was 0 or 1.
#[inline(always)]
fn pack<const N: usize>(
    kernel: impl Kernel,
    cells: &[u8],
    words: &mut [u64],
    widen: impl Fn([u8; N]) -> u64,
) -> bool {
    let (runs, rest) = cells.as_chunks::<N>().0.as_chunks::<WORD>();
    let mut any = 0;
    let mut pack_word = |cells: &[[u8; N]]| {
        let mut word = 0;
        for (bit, &cell) in cells.iter().enumerate() {
            word |= widen(cell) << bit;
            any |= widen(cell);
        }
        word.to_le()
    };
    for (at, (word, run)) in words.iter_mut().zip(runs).enumerate() {
        if let Some(ahead) = runs.get(at + AHEAD / (N * WORD)) {
            ahead.iter().step_by(LINE / N).for_each(|cell| kernel.prefetch(cell));
        }
        *word = pack_word(run);
    }
    words[runs.len()] = pack_word(rest);
    any <= 1
}
