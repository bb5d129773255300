//! [`Word`]: the integer that holds a row.

use core::fmt::Debug;
use core::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use bytemuck::Pod;

/// `u32` or `u64`. Bit `c` is column `c`.
pub(crate) trait Word:
    Pod
    + Debug
    + Eq
    + Into<u64>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    const BITS: usize = 8 * size_of::<Self>();
    const ZERO: Self;

    /// A byte for each bit.
    type Bytes: Pod + Debug;

    /// Keeps the bits that fit.
    fn truncate(bits: u64) -> Self;

    /// The first `count` columns; from 1 to all of them.
    #[inline(always)]
    fn low_bits(count: usize) -> Self {
        !Self::ZERO >> (Self::BITS - count)
    }

    /// The word, moved by `cols` toward higher columns.
    #[inline(always)]
    fn moved(self, cols: i32) -> Self {
        self << cols.max(0) as usize >> (cols.max(0) - cols) as usize
    }

    fn reversed(self) -> Self;
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            const ZERO: Self = 0;

            type Bytes = [u8; Self::BITS as usize];

            #[inline(always)]
            fn truncate(bits: u64) -> Self {
                bits as Self
            }

            #[inline(always)]
            fn reversed(self) -> Self {
                self.reverse_bits()
            }
        }
    )*};
}
words!(u32, u64);
