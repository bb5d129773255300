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

use super::compare::wrong_cell;
use super::holes::Holes;
use super::point::Point;
use super::tile::{Tile, Tiles};
use crate::cpu::{Cpu, dispatch};
use crate::grid::{View, WORD};
use crate::search::Placement;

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
    turns: u8,
}

/// The offsets at which one turn of a key covers all the holes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Offsets {
    /// The offset of the first placement. Later ones count down from it.
    first: Point,
    rows: usize,
    cols: usize,
}

impl Offsets {
    #[inline]
    pub fn new(key: View<'_>, holes: Holes) -> Self {
        let first = Point { row: key.rows - 1 - holes.bottom, col: key.cols - 1 - holes.right };
        let (rows, cols) = (first.row + holes.top + 1, first.col + holes.left + 1);
        let (rows, cols) = if rows > 0 && cols > 0 { (rows, cols) } else { (0, 0) };
        Self { first, rows: rows as usize, cols: cols as usize }
    }

    /// How many bands of 64 rows they make.
    #[inline]
    pub fn bands(self) -> usize {
        self.rows.div_ceil(WORD)
    }

    /// How many tiles make a band.
    #[inline]
    pub fn tiles(self) -> usize {
        self.cols.div_ceil(WORD)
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
    pub turns: u8,
    /// The bands of this turn that are yet to be started.
    pub bands: Range<usize>,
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
    #[inline]
    pub fn new(cpu: Cpu, lock: View<'a>, holes: Holes) -> Self {
        Self {
            cpu,
            lock,
            holes,
            turns: 0,
            bands: 0..0,
            steps_left: 0,
            cursor: Cursor::default(),
            probes: [holes.sample; PROBES],
            probe_count: 1,
            mismatches: [Mismatch::default(); MISMATCHES],
            mismatch_count: 0,
            failures: 0,
        }
    }

    /// Begins on all the bands of `key`, which is turned `turns` times, and allows it `steps`.
    pub fn start_turn(&mut self, key: View<'_>, turns: u8, steps: usize) {
        let offsets = Offsets::new(key, self.holes);
        (self.turns, self.bands, self.steps_left) = (turns, 0..offsets.bands(), steps);
        self.cursor = Cursor::default();
    }

    /// The next placement of the `key` that was last started on. `tiles` holds the band that is
    /// being read, from one call to the next.
    pub fn next(
        &mut self,
        key: View<'_>,
        tiles: &mut Tiles,
    ) -> Result<Option<Placement>, OutOfSteps> {
        let tiles = tiles.band(Offsets::new(key, self.holes).tiles());
        dispatch!(self.cpu, |_| loop {
            if let Some(offset) = self.next_in_band(key, tiles)? {
                return Ok(Some(Placement::new(self.turns, -offset.row, -offset.col)));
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
        tiles: &mut [Tile],
    ) -> Result<(), OutOfSteps> {
        let offsets = Offsets::new(key, self.holes);
        let rows = WORD.min(offsets.rows - band * WORD);
        let top = offsets.first.row + 1 - (band * WORD + rows) as i32;
        let mut live = 0;
        for (index, tile) in tiles.iter_mut().enumerate() {
            let cols = WORD.min(offsets.cols - index * WORD);
            let left = offsets.first.col + 1 - (index * WORD + cols) as i32;
            tile.fill(Point { row: top, col: left }, rows, cols);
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
        tiles: &mut [Tile],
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
                    Mismatch { lock_cell, key_cell: lock_cell + offset, turns: self.turns };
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
    fn learn(&mut self, mismatch: Mismatch, blocks: usize, tile: &mut Tile) {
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
    fn catch_up(&mut self, key: View<'_>, tile: &mut Tile) -> Result<bool, OutOfSteps> {
        let probes = tile.probes_seen..self.probe_count;
        let oldest = self.mismatch_count.saturating_sub(MISMATCHES);
        let mismatches = tile.mismatches_seen.max(oldest)..self.mismatch_count;
        (tile.probes_seen, tile.mismatches_seen) = (self.probe_count, self.mismatch_count);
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
    }

    /// Sifts `tile` by both cells. `false` means that it is empty.
    #[inline(always)]
    fn sift_by_mismatch(
        &mut self,
        key: View<'_>,
        tile: &mut Tile,
        Mismatch { lock_cell, key_cell, turns }: Mismatch,
    ) -> Result<bool, OutOfSteps> {
        self.spend(2)?;
        Ok(tile.sift_by_lock_cell(key, self.lock, lock_cell)
            && (turns != self.turns || tile.sift_by_key_cell(key, self.lock, key_cell)))
    }
}
