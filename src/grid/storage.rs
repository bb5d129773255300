//! Where a grid's words live.

use alloc::boxed::Box;

use super::WORD;

#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "small grids must not allocate")]
pub(super) enum Words {
    Inline([u64; WORD]),
    Heap(Box<[u64]>),
}

impl Words {
    #[inline(always)]
    pub fn zeroed(rows: usize, cols: usize) -> Self {
        if rows <= WORD && cols <= WORD {
            Self::Inline([0; WORD])
        } else {
            Self::Heap(alloc::vec![0; rows * cols.div_ceil(WORD)].into())
        }
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[u64] {
        match self {
            Self::Inline(words) => words,
            Self::Heap(words) => words,
        }
    }

    #[inline(always)]
    pub fn as_mut_slice(&mut self) -> &mut [u64] {
        match self {
            Self::Inline(words) => words,
            Self::Heap(words) => words,
        }
    }
}
