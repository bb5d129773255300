//! Where a grid's words live.

use super::WORD;

#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "small grids must not allocate")]
pub(super) enum Words {
    Inline([u64; WORD]),
    Heap(heap::Bits),
}

impl Words {
    #[inline(always)]
    pub fn zeroed(rows: usize, cols: usize) -> Self {
        if rows <= WORD && cols <= WORD {
            Self::Inline([0; WORD])
        } else {
            Self::Heap(heap::zeroed(rows * cols.div_ceil(WORD)))
        }
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[u64] {
        match self {
            Self::Inline(words) => words,
            Self::Heap(bits) => heap::words(bits),
        }
    }

    #[inline(always)]
    pub fn as_mut_slice(&mut self) -> &mut [u64] {
        match self {
            Self::Inline(words) => words,
            Self::Heap(bits) => heap::words_mut(bits),
        }
    }
}

#[cfg(target_pointer_width = "64")]
mod heap {
    pub type Bits = bitvec::boxed::BitBox<u64>;

    pub fn zeroed(words: usize) -> Bits {
        Bits::from_boxed_slice(alloc::vec![0; words].into())
    }

    #[inline]
    pub fn words(bits: &Bits) -> &[u64] {
        bits.as_raw_slice()
    }

    #[inline]
    pub fn words_mut(bits: &mut Bits) -> &mut [u64] {
        bits.as_raw_mut_slice()
    }
}

/// bitvec stores `u64` words only on 64-bit targets.
#[cfg(not(target_pointer_width = "64"))]
mod heap {
    pub type Bits = alloc::boxed::Box<[u64]>;

    pub fn zeroed(words: usize) -> Bits {
        alloc::vec![0; words].into()
    }

    #[inline]
    pub fn words(bits: &Bits) -> &[u64] {
        bits
    }

    #[inline]
    pub fn words_mut(bits: &mut Bits) -> &mut [u64] {
        bits
    }
}
