//! A [stencil](super::stencil) for a whole grid of up to 32×32, whose rows are up to 64 bytes long.
//!
//! A shuffle keeps within each half of a vector, so a row is loaded through windows of 32 bytes that
//! start 16 apart. Its first digits, 16 at most, are taken from the windows' low halves and the rest
//! from their high halves, which brings them all into one vector:
//!
//! ```text
//! row         [0,1,1,0,1,0,0,1 ,1,1,0,0,1,0,1,1 ,0,1,0,1],
//! window 0    └───── low ─────┘└──── high ─────┘
//! window 1                     └───── low ─────┘└──── high ─────┘
//! gathered    0110100111001011│0101
//! ```

use crate::cpu::{Lanes, NARROW_SIDE, Simd};

const WINDOW: usize = 32;
const HALF: usize = WINDOW / 2;
const LONGEST_ROW: usize = 2 * WINDOW;
/// How far the loads for a grid may reach.
pub const REACH: usize = (NARROW_SIDE + 1) * LONGEST_ROW;

#[derive(Clone, Debug)]
#[repr(C, align(32))]
pub struct SmallStencil {
    /// A row of zeros, and the gap after it.
    zeros: [u8; LONGEST_ROW],
    /// The bits that must be as in `zeros`: in the row and the gap, and in the row alone.
    fixed: [[u8; LONGEST_ROW]; 2],
    /// For each window, a shuffle that moves its share of the digits to where the halves meet.
    orders: [[u8; WINDOW]; 3],
    /// How many bytes of the low half get no digit.
    spare: u32,
    pub cols: usize,
    /// The length of a row, and with the gap up to the next row.
    len: usize,
    stride: usize,
    /// Where the comma in that gap is.
    comma: usize,
}

impl SmallStencil {
    /// As [`Stencil::learn_from_row`](super::stencil::Stencil::learn_from_row), if the row is short enough.
    pub fn learn_from_row(text: &[u8], len: usize, digits: &[usize]) -> Option<Self> {
        let (stride, cols) = (text.len(), digits.len());
        if stride > LONGEST_ROW || cols > NARROW_SIDE {
            return None;
        }
        let (mut zeros, mut fixed) = ([0; LONGEST_ROW], [[0; LONGEST_ROW]; 2]);
        zeros[..stride].copy_from_slice(text);
        fixed[0][..stride].fill(0xff);
        fixed[1][..len].fill(0xff);

        // Digits past the last low half must go high, and those of the first 16 bytes go low.
        let low_end = windows(stride) * HALF;
        let spare = HALF.saturating_sub(digits.iter().filter(|&&at| at < low_end).count());
        let mut orders = [[0x80; WINDOW]; 3];
        for (to, &at) in (spare..).zip(digits) {
            (zeros[at], fixed[0][at], fixed[1][at]) = (b'0', 0xfe, 0xfe);
            orders[at / HALF - to / HALF][to] = (at % HALF) as u8;
        }
        let comma = text.iter().rposition(|&byte| byte == b',')?;
        Some(Self { zeros, fixed, orders, spare: spare as u32, cols, len, stride, comma })
    }

    /// How many rows a grid has, going by the commas between them, and how long they are together.
    #[inline(always)]
    pub fn measure(&self, text: &[u8; REACH]) -> Option<(usize, usize)> {
        let goes_on = |row: usize| text[within(row * self.stride + self.comma)] == b',';
        let is_square = !goes_on(self.cols - 1) && goes_on(self.cols.saturating_sub(2));
        let last =
            if is_square { self.cols - 1 } else { (0..NARROW_SIDE).find(|&row| !goes_on(row))? };
        Some((last + 1, last * self.stride + self.len))
    }

    /// Fills `rows`, as many as were [measured](Self::measure), and tells whether they all fit.
    #[inline(always)]
    pub fn read(&self, simd: impl Simd, text: &[u8; REACH], rows: &mut [u32]) -> bool {
        match windows(self.stride) {
            2 => self.read_through::<_, 2>(simd, text, rows),
            _ => self.read_through::<_, 3>(simd, text, rows),
        }
    }

    /// The differences of all rows from `zeros` are ORed together, and checked once at the end.
    #[inline(always)]
    fn read_through<S: Simd, const WINDOWS: usize>(
        &self,
        simd: S,
        text: &[u8; REACH],
        rows: &mut [u32],
    ) -> bool {
        let Some((last, rows)) = rows.split_last_mut() else { return false };
        let (mut all_differences, mut start) = ([[simd.splat8(0); 2]; 2], 0);
        for row in rows {
            *row = self.row::<S, WINDOWS>(simd, &text[start..], &mut all_differences[0]);
            start = within(start + self.stride);
        }
        *last = self.row::<S, WINDOWS>(simd, &text[start..], &mut all_differences[1]);
        let mut wrong = simd.splat8(0);
        for (differences, fixed) in all_differences.into_iter().zip(&self.fixed) {
            wrong = wrong.or(differences[0].and(window(simd, fixed, 0)));
            wrong = wrong.or(differences[1].and(window(simd, fixed, WINDOWS - 1)));
        }
        !wrong.any()
    }

    /// The cells of the row that `text` starts with. The first window and the last cover all of
    /// it, and their differences are ORed into `differences`.
    #[inline(always)]
    fn row<S: Simd, const WINDOWS: usize>(
        &self,
        simd: S,
        text: &[u8],
        differences: &mut [S::Vector; 2],
    ) -> u32 {
        // Asks for the next puzzle, which is not yet in the first-level cache.
        simd.prefetch_line(text.as_ptr().wrapping_add(REACH));
        let mut digits = simd.splat8(0);
        for at in 0..WINDOWS {
            let mut bytes = window(simd, text, at);
            if at == 0 || at == WINDOWS - 1 {
                bytes = bytes.xor(window(simd, &self.zeros, at));
                differences[at.min(1)] = differences[at.min(1)].or(bytes);
            }
            digits = digits.or(bytes.shuffle(simd.vector(self.orders[at])));
        }
        digits.shl64(7).bitmask() >> self.spare
    }
}

/// Never fewer than two, so that compact rows of any contest size take the same branch.
#[inline(always)]
fn windows(stride: usize) -> usize {
    if stride <= WINDOW + HALF { 2 } else { 3 }
}

#[inline(always)]
fn window<S: Simd>(simd: S, row: &[u8], index: usize) -> S::Vector {
    simd.vector(row[index * HALF..].as_chunks().0[0])
}

/// Every offset in a grid is under this already. The remainder shows the compiler so.
#[inline(always)]
fn within(at: usize) -> usize {
    at % (NARROW_SIDE * LONGEST_ROW)
}
