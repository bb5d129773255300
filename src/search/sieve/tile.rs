//! Up to 64×64 offsets, a bit each, and the two ways to sift them.

use alloc::vec::Vec;

use crate::grid::{Dimensions, Point, View, WORD, columns_mask};

/// The offsets of a square that have not been ruled out.
#[derive(Clone, Debug)]
#[repr(C, align(32))]
pub(super) struct OffsetTile {
    /// Bit `c` of word `r` stands for the offset `corner + (r, c)`.
    words: [u64; WORD],
    corner: Point,
    rows: usize,
    /// How many of the sieve's probes have sifted it.
    pub probes_seen: usize,
    /// How many of the sieve's mismatches have.
    pub mismatches_seen: usize,
}

impl OffsetTile {
    const EMPTY: Self = Self {
        words: [0; WORD],
        corner: Point { row: 0, col: 0 },
        rows: 0,
        probes_seen: 0,
        mismatches_seen: 0,
    };

    #[inline(always)]
    pub fn fill(&mut self, corner: Point, Dimensions { rows, cols }: Dimensions) {
        debug_assert!((1..=WORD).contains(&rows) && (1..=WORD).contains(&cols));
        self.words = [columns_mask(0, cols as i32); WORD];
        (self.corner, self.rows, self.probes_seen, self.mismatches_seen) = (corner, rows, 0, 0);
    }

    #[inline(always)]
    pub fn has_offset_in(&self, row: usize) -> bool {
        self.words[row] != 0
    }

    /// Removes the offset of the row's first placement, which is its highest.
    #[inline(always)]
    pub fn take_offset_in(&mut self, row: usize) -> Option<Point> {
        let col = self.words[row].checked_ilog2()?;
        self.words[row] ^= 1 << col;
        Some(Point { row: self.corner.row + row as i32, col: self.corner.col + col as i32 })
    }

    /// Removes the offsets that get the lock's `cell` wrong. `false` means that none are left.
    #[inline(always)]
    pub fn sift_by_lock_cell(&mut self, key: View<'_>, lock: View<'_>, cell: Point) -> bool {
        // Rows past the key are left alone: no hole lies there, at any offset.
        let top = self.corner.row + cell.row;
        let key_rows = key.clip_rows(top, self.rows);
        let skipped = key_rows.start as i32 - top;
        let wants_a_hole = everywhere(lock.is_bump(cell.row as usize, cell.col as usize));
        let bumps = key.window(key_rows, self.corner.col + cell.col);
        self.keep(skipped, bumps.map(|bumps| bumps ^ wants_a_hole))
    }

    /// Removes the offsets at which the key's `cell` puts a bump on a bump, or a hole on a hole.
    /// `false` means that none are left.
    #[inline(always)]
    pub fn sift_by_key_cell(&mut self, key: View<'_>, lock: View<'_>, cell: Point) -> bool {
        // As the offset grows, the cell moves back across the lock: rows and bits run in reverse.
        let bottom = cell.row - self.corner.row;
        let left = cell.col - self.corner.col - (WORD as i32 - 1);
        let lock_rows = lock.clip_rows(bottom + 1 - self.rows as i32, self.rows);
        let inside = columns_mask(left, lock.cols);
        if inside == 0 || lock_rows.is_empty() {
            return true;
        }
        let skipped = bottom + 1 - lock_rows.end as i32;
        let is_bump = everywhere(key.is_bump(cell.row as usize, cell.col as usize));
        let bumps = lock.window(lock_rows, left).rev();
        self.keep(skipped, bumps.map(|bumps| (bumps ^ is_bump | !inside).reverse_bits()))
    }

    /// ANDs `masks` into the rows after the first `skipped`, and tells whether any offset is left.
    #[inline(always)]
    fn keep(&mut self, skipped: i32, masks: impl ExactSizeIterator<Item = u64>) -> bool {
        if masks.len() == 0 {
            return true;
        }
        let (above, rest) = self.words[..self.rows].split_at_mut(skipped as usize);
        let (sifted, below) = rest.split_at_mut(masks.len());
        let mut left = 0;
        for (word, mask) in sifted.iter_mut().zip(masks) {
            *word &= mask;
            left |= *word;
        }
        left != 0 || above.iter().chain(&*below).any(|&word| word != 0)
    }
}

/// Room for a band of tiles. One of a single tile, as a small key has, allocates nothing.
#[derive(Clone, Debug)]
pub(super) struct Tiles {
    one: [OffsetTile; 1],
    many: Vec<OffsetTile>,
}

impl Tiles {
    pub const NONE: Self = Self { one: [OffsetTile::EMPTY], many: Vec::new() };

    /// The same tiles, for as long as `count` is the same.
    #[inline(always)]
    pub fn band(&mut self, count: usize) -> &mut [OffsetTile] {
        if count <= 1 {
            return &mut self.one[..count];
        }
        self.many.resize(count, OffsetTile::EMPTY);
        &mut self.many
    }
}

#[inline(always)]
fn everywhere(bit: bool) -> u64 {
    u64::from(bit).wrapping_neg()
}
