//! The sieve: keep a bit for each offset, and sift them 64 to a word.
//!
//! Take one cell of the lock, say a hole. The offsets that put a bump on it are just the key's
//! own bits, moved to that cell, so one AND a word rules out all the others:
//!
//! ```text
//! offsets     key, moved    offsets left
//! 1 1 1 1      0 1 1 0       0 1 1 0
//! 1 1 1 1  &   1 0 0 0   =   1 0 0 0
//! ```
//!
//! A cell of the key sifts in the same way, with the lock's bits. Which cells to use is learnt on
//! the way. The first offset left is compared with the lock exactly, and if it fails, the two
//! cells that met there become probes. On a regular grid, where every offset would fail late on
//! the same cell, that cell then removes them all at once.
//!
//! Probes only ever remove offsets that fail, and only the exact comparison says "opens".

use core::ops::Range;

use super::holes::Holes;
use super::tile::{OffsetTile, Tiles};
use crate::cpu::{Cpu, dispatch};
use crate::grid::{Dimensions, Point, Turn, View, WORD, columns_mask};
use crate::search::placement::Placement;

/// The steps that a turn may take for each block of the key. A step reads a block of 64×64 cells.
/// An irregular key needs about 14, and the bounded method takes as long as 5 to 150.
const STEPS_PER_BLOCK: usize = 40;
/// What it costs to set the bounded method up, however small the puzzle is.
const LEAST_STEPS: usize = 512;
/// Enough to empty a tile of an irregular key, at half of its 4096 offsets each.
const PROBES: usize = 20;
/// How many of the latest mismatches are remembered.
const MISMATCHES: usize = 32;
/// A mismatch within this many blocks is as cheap to find again as to remember.
const CHEAP_BLOCKS: usize = 2;

/// The two cells on which a comparison failed: both bumps, or both holes.
#[derive(Clone, Copy, Debug, Default)]
struct Mismatch {
    lock_cell: Point,
    key_cell: Point,
    /// The turn of the key that `key_cell` is in.
    turn: Turn,
}

/// The offsets at which one turn of a key covers all the holes. An offset is the key's cell that
/// lies on the lock's top-left one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Offsets {
    /// The offset of the first placement. Later ones count down from it.
    first: Point,
    size: Dimensions,
}

impl Offsets {
    #[inline]
    pub fn new(key: Dimensions, holes: Holes) -> Self {
        let first = key.diagonal() - Point { row: holes.bottom + 1, col: holes.right + 1 };
        let (rows, cols) = (first.row + holes.top + 1, first.col + holes.left + 1);
        let (rows, cols) = if rows > 0 && cols > 0 { (rows, cols) } else { (0, 0) };
        Self { first, size: Dimensions { rows: rows as usize, cols: cols as usize } }
    }

    /// How many bands of 64 rows they make.
    #[inline]
    pub fn bands(self) -> usize {
        self.size.rows.div_ceil(WORD)
    }

    /// How many tiles make a band.
    #[inline]
    pub fn tiles(self) -> usize {
        self.size.cols.div_ceil(WORD)
    }
}

/// How far the search of a band has come. Each row is read across all tiles before the next.
#[derive(Clone, Copy, Debug, Default)]
struct Cursor {
    /// The row of the tiles that is being read; it counts down.
    row: usize,
    /// The tiles that may have offsets left, a bit each.
    live: u128,
    /// Those of them that are yet to be read in this row.
    unread: u128,
}

/// The sieve has used up the steps that it was given for this turn.
#[derive(Clone, Copy, Debug)]
pub(super) struct OutOfSteps;

/// A sifting of the offsets for one lock, with what it has learnt so far.
#[derive(Clone, Debug)]
pub(super) struct Sieve<'a> {
    pub cpu: Cpu,
    pub lock: View<'a>,
    pub holes: Holes,
    pub turn: Turn,
    /// The bands of this turn that are yet to be started.
    pub bands: Range<usize>,
    steps_per_turn: usize,
    steps_left: usize,
    cursor: Cursor,
    /// A hole, and the first lock cells on which comparisons failed early.
    probes: [Point; PROBES],
    probe_count: usize,
    /// Those that were costly to find: a ring, whose next place is `mismatch_count % MISMATCHES`.
    mismatches: [Mismatch; MISMATCHES],
    mismatch_count: usize,
    /// Moves the block at which a comparison starts.
    failures: usize,
}

impl<'a> Sieve<'a> {
    /// Begins on turn 0. `steps` replace the budget for a turn.
    #[inline]
    pub fn new(
        cpu: Cpu,
        key: Dimensions,
        lock: View<'a>,
        holes: Holes,
        steps: Option<usize>,
    ) -> Self {
        let blocks = key.rows.div_ceil(WORD) * key.cols.div_ceil(WORD);
        // The bounded method allocates, which a small puzzle must not. It has few offsets anyway.
        let is_small = key.is_small() && lock.size().is_small();
        let budget = if is_small { usize::MAX } else { LEAST_STEPS + STEPS_PER_BLOCK * blocks };
        Self {
            cpu,
            lock,
            holes,
            turn: Turn::Zero,
            bands: 0..Offsets::new(key, holes).bands(),
            steps_per_turn: steps.unwrap_or(budget),
            steps_left: steps.unwrap_or(budget),
            cursor: Cursor::default(),
            probes: [holes.sample; PROBES],
            probe_count: 1,
            mismatches: [Mismatch::default(); MISMATCHES],
            mismatch_count: 0,
            failures: 0,
        }
    }

    /// Begins on all the bands of a `turn`, given the key's size before it.
    pub fn start_turn(&mut self, key: Dimensions, turn: Turn) {
        self.bands = 0..Offsets::new(key.turned(turn), self.holes).bands();
        (self.turn, self.steps_left, self.cursor) = (turn, self.steps_per_turn, Cursor::default());
    }

    /// The next placement of `key`, which is in the turn last begun. `tiles` holds the band that is
    /// being read, from one call to the next.
    pub fn next(
        &mut self,
        key: View<'_>,
        tiles: &mut Tiles,
    ) -> Result<Option<Placement>, OutOfSteps> {
        let tiles = tiles.band(Offsets::new(key.size(), self.holes).tiles());
        dispatch!(self.cpu, |_| loop {
            if let Some(offset) = self.next_in_band(key, tiles)? {
                return Ok(Some(Placement::at(self.turn, -offset)));
            }
            let Some(band) = self.bands.next() else { return Ok(None) };
            self.start_band(key, band, tiles)?;
        })
    }

    /// Fills `tiles` with the offsets of a band, and sifts them with what is known.
    #[inline(always)]
    fn start_band(
        &mut self,
        key: View<'_>,
        band: usize,
        tiles: &mut [OffsetTile],
    ) -> Result<(), OutOfSteps> {
        let offsets = Offsets::new(key.size(), self.holes);
        let rows = WORD.min(offsets.size.rows - band * WORD);
        let top = offsets.first.row + 1 - (band * WORD + rows) as i32;
        debug_assert!(tiles.len() == offsets.tiles() && tiles.len() <= u128::BITS as usize);
        let mut live = 0;
        for (index, tile) in tiles.iter_mut().enumerate() {
            let cols = WORD.min(offsets.size.cols - index * WORD);
            let left = offsets.first.col + 1 - (index * WORD + cols) as i32;
            tile.fill(Point { row: top, col: left }, Dimensions { rows, cols });
            live |= u128::from(self.catch_up(key, tile)?) << index;
        }
        self.cursor = Cursor { row: rows - 1, live, unread: live };
        Ok(())
    }

    /// The band's next offset that opens.
    #[inline(always)]
    fn next_in_band(
        &mut self,
        key: View<'_>,
        tiles: &mut [OffsetTile],
    ) -> Result<Option<Point>, OutOfSteps> {
        let mut cursor = self.cursor;
        let found = loop {
            if cursor.unread == 0 {
                if cursor.row == 0 || cursor.live == 0 {
                    break None;
                }
                cursor.row -= 1;
                cursor.unread = cursor.live;
            }
            let index = cursor.unread.trailing_zeros();
            let tile = &mut tiles[index as usize];
            let mut alive = !tile.has_offset_in(cursor.row) || self.catch_up(key, tile)?;
            if let Some(offset) = tile.take_offset_in(cursor.row) {
                let (wrong, blocks) = wrong_cell(key, self.lock, offset, self.failures);
                self.spend(blocks)?;
                let Some(lock_cell) = wrong else { break Some(offset) };
                let mismatch =
                    Mismatch { lock_cell, key_cell: lock_cell + offset, turn: self.turn };
                alive = self.sift_by_mismatch(key, tile, mismatch)?;
                self.learn(mismatch, blocks, tile);
            }
            if !tile.has_offset_in(cursor.row) {
                cursor.unread &= !(1 << index);
                cursor.live &= !(u128::from(!alive) << index);
            }
        };
        self.cursor = cursor;
        Ok(found)
    }

    #[inline(always)]
    fn spend(&mut self, steps: usize) -> Result<(), OutOfSteps> {
        self.steps_left = self.steps_left.checked_sub(steps).ok_or(OutOfSteps)?;
        Ok(())
    }

    /// Remembers `mismatch`, which took `blocks` to find and has sifted `tile`, for other tiles.
    #[inline(always)]
    fn learn(&mut self, mismatch: Mismatch, blocks: usize, tile: &mut OffsetTile) {
        self.failures += 1;
        if blocks > CHEAP_BLOCKS {
            self.mismatches[self.mismatch_count % MISMATCHES] = mismatch;
            self.mismatch_count += 1;
        } else if self.probe_count < PROBES {
            self.probes[self.probe_count] = mismatch.lock_cell;
            self.probe_count += 1;
        }
        (tile.probes_seen, tile.mismatches_seen) = (self.probe_count, self.mismatch_count);
    }

    /// Sifts `tile` with all that it has not met yet. `false` means that it is empty.
    #[inline(always)]
    fn catch_up(&mut self, key: View<'_>, tile: &mut OffsetTile) -> Result<bool, OutOfSteps> {
        if (tile.probes_seen, tile.mismatches_seen) == (self.probe_count, self.mismatch_count) {
            return Ok(true);
        }
        self.sift_by_news(key, tile)
    }

    /// A kernel of its own, so that its loops are compiled once.
    fn sift_by_news(&mut self, key: View<'_>, tile: &mut OffsetTile) -> Result<bool, OutOfSteps> {
        let probes = tile.probes_seen..self.probe_count;
        let oldest = self.mismatch_count.saturating_sub(MISMATCHES);
        let mismatches = tile.mismatches_seen.max(oldest)..self.mismatch_count;
        (tile.probes_seen, tile.mismatches_seen) = (self.probe_count, self.mismatch_count);
        dispatch!(self.cpu, |_| {
            for index in mismatches.rev() {
                if !self.sift_by_mismatch(key, tile, self.mismatches[index % MISMATCHES])? {
                    return Ok(false);
                }
            }
            for index in probes {
                self.spend(1)?;
                if !tile.sift_by_lock_cell(key, self.lock, self.probes[index]) {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }

    /// Sifts `tile` by both cells. `false` means that it is empty.
    #[inline(always)]
    fn sift_by_mismatch(
        &mut self,
        key: View<'_>,
        tile: &mut OffsetTile,
        Mismatch { lock_cell, key_cell, turn }: Mismatch,
    ) -> Result<bool, OutOfSteps> {
        self.spend(2)?;
        Ok(tile.sift_by_lock_cell(key, self.lock, lock_cell)
            && (turn != self.turn || tile.sift_by_key_cell(key, self.lock, key_cell)))
    }
}

/// Compares the lock with the key at `offset`, which covers every hole.
/// Returns a lock cell that is wrong, if there is one, and how many blocks were read.
///
/// The blocks of 64×64 cells are read in a scattered order that `salt` varies. In reading order,
/// a line of wrong cells would always be met at the lock's edge, where one rules out little else.
#[inline(always)]
fn wrong_cell(key: View<'_>, lock: View<'_>, offset: Point, salt: usize) -> (Option<Point>, usize) {
    let rows = lock.clip_rows(-offset.row, key.rows as usize);
    let first_strip = (-offset.col).max(0) as usize / WORD;
    let end_col = lock.cols.min(key.cols - offset.col) as usize;
    let strips = end_col.div_ceil(WORD).saturating_sub(first_strip);
    let bands = rows.len().div_ceil(WORD);

    for (read, block) in scattered(bands * strips, salt).enumerate() {
        let (strip, band) = (block as u32 / bands as u32, block as u32 % bands as u32);
        let (strip, top) = (first_strip + strip as usize, rows.start + band as usize * WORD);
        let lock_words = &lock.strip(strip)[top..rows.end.min(top + WORD)];
        let (key_top, left) = ((top as i32 + offset.row) as usize, (strip * WORD) as i32);
        let inside = columns_mask(left, lock.cols);

        // A cell is wrong where both have a bump, or both a hole.
        let key_words = key.window(key_top..key_top + lock_words.len(), left + offset.col);
        let wrong = key_words.zip(lock_words).map(|(key, lock)| !(key ^ lock) & inside);
        if wrong.clone().fold(0, |any, cells| any | cells) != 0 {
            let cell = (top as i32..).zip(wrong).find(|&(_, cells)| cells != 0);
            let cell =
                cell.map(|(row, cells)| Point { row, col: left + cells.trailing_zeros() as i32 });
            return (cell, read + 1);
        }
    }
    (None, bands * strips)
}

/// Every number below `count` once, each far from the last.
#[inline(always)]
fn scattered(count: usize, salt: usize) -> impl Iterator<Item = usize> {
    // An odd stride visits every place in a cycle whose length is a power of two, and one near
    // the golden section spreads its visits most evenly.
    let cycle = count.next_power_of_two();
    let stride = (cycle * 633 / 1024) | 1;
    let places =
        (0..cycle).map(move |step| step.wrapping_add(salt).wrapping_mul(stride) & (cycle - 1));
    places.filter(move |&place| place < count)
}
