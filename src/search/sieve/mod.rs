//! The search for any two rectangles: keep a bit for each offset, and sift them 64 to a word.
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
//! the same flaw, that flaw then removes them all at once.
//!
//! Probes only ever remove offsets that fail, and only the exact comparison says "opens".

mod compare;
mod holes;
mod listing;
#[cfg(feature = "rayon")]
mod parallel;
mod tile;

use alloc::vec;

use super::Placement;
use crate::cpu::{Cpu, dispatch};
use crate::grid::{Grid, View, WORD};
pub(super) use holes::Holes;
pub(super) use listing::Listing;
#[cfg(feature = "rayon")]
pub(super) use parallel::{is_worth_sharing, par_fit};
use tile::Tile;

/// The first placement. The key is turned only as far as the answer needs.
pub(super) fn solve(cpu: Cpu, key: View<'_>, lock: View<'_>, holes: Holes) -> Option<Placement> {
    let mut sieve = Sieve::new(cpu, lock, holes);
    sieve
        .first(key, 0)
        .or_else(|| (1..4).find_map(|turns| sieve.first(key.turned(cpu, turns).view(), turns)))
}

/// The first placement of a key whose four turns are given.
pub(super) fn fit(cpu: Cpu, key: &[Grid; 4], lock: View<'_>, holes: Holes) -> Option<Placement> {
    let mut sieve = Sieve::new(cpu, lock, holes);
    (0..4).zip(key).find_map(|(turns, key)| sieve.first(key.view(), turns))
}

/// A cell, or an offset: the key's cell that lies on the lock's top-left one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Point {
    row: i32,
    col: i32,
}

/// Two cells on which a comparison failed, found at some cost.
#[derive(Clone, Copy, Debug, Default)]
struct Flaw {
    lock_cell: Point,
    key_cell: Point,
    turns: u8,
}

/// Enough to empty a tile of an irregular key, at half of its 4096 offsets each.
const PROBES: usize = 20;
/// How many of the latest flaws are remembered.
const FLAWS: usize = 32;
/// A failure within this many blocks is as cheap to find again as to remember.
const CHEAP_BLOCKS: usize = 2;

/// A search of one lock, with what it has learnt so far.
#[derive(Clone, Debug)]
pub(super) struct Sieve<'a> {
    cpu: Cpu,
    lock: View<'a>,
    holes: Holes,
    /// A hole, and the first lock cells on which comparisons failed.
    probes: [Point; PROBES],
    probe_count: usize,
    /// A ring, of which `flaw_count % FLAWS` is the next place.
    flaws: [Flaw; FLAWS],
    flaw_count: usize,
    /// Moves the block at which a comparison starts.
    failures: usize,
    /// A step to the right by which the lock is known to repeat itself.
    period: Option<i32>,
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
#[derive(Clone, Debug, Default)]
pub(super) struct Cursor {
    turns: u8,
    /// The row of the tiles that is being read; it counts down.
    row: usize,
    /// The tiles that may have offsets left.
    live: u128,
    /// Those of them that are yet to be read in this row.
    unread: u128,
    last_open: Option<Point>,
}

impl<'a> Sieve<'a> {
    #[inline]
    pub fn new(cpu: Cpu, lock: View<'a>, holes: Holes) -> Self {
        Self {
            cpu,
            lock,
            holes,
            probes: [holes.sample; PROBES],
            probe_count: 1,
            flaws: [Flaw::default(); FLAWS],
            flaw_count: 0,
            failures: 0,
            period: None,
        }
    }

    pub fn offsets(&self, key: View<'_>) -> Offsets {
        Offsets::new(key, self.holes)
    }

    /// The first placement of `key`, which is turned `turns` times.
    pub fn first(&mut self, key: View<'_>, turns: u8) -> Option<Placement> {
        let offsets = self.offsets(key);
        let tiles: &mut [Tile] = match offsets.tiles() {
            0 => return None,
            1 => &mut [Tile::EMPTY],
            count => &mut vec![Tile::EMPTY; count],
        };
        (0..offsets.bands()).find_map(|band| {
            let mut cursor = self.start_band(key, turns, band, tiles);
            self.next_in_band(key, &mut cursor, tiles)
        })
    }

    /// Fills `tiles` with the offsets of a band, and sifts them with what is known.
    pub fn start_band(
        &mut self,
        key: View<'_>,
        turns: u8,
        band: usize,
        tiles: &mut [Tile],
    ) -> Cursor {
        let offsets = self.offsets(key);
        let rows = WORD.min(offsets.rows - band * WORD);
        let top = offsets.first.row + 1 - (band * WORD + rows) as i32;
        let mut live = 0;
        dispatch!(self.cpu, |_| {
            for (index, tile) in tiles[..offsets.tiles()].iter_mut().enumerate() {
                let cols = WORD.min(offsets.cols - index * WORD);
                let left = offsets.first.col + 1 - (index * WORD + cols) as i32;
                tile.fill(Point { row: top, col: left }, rows, cols);
                live |= u128::from(self.catch_up(key, turns, tile)) << index;
            }
        });
        Cursor { turns, row: rows - 1, live, unread: live, last_open: None }
    }

    /// The band's next placement.
    #[inline]
    pub fn next_in_band(
        &mut self,
        key: View<'_>,
        cursor: &mut Cursor,
        tiles: &mut [Tile],
    ) -> Option<Placement> {
        if cursor.live == 0 {
            return None;
        }
        dispatch!(self.cpu, |_| loop {
            if cursor.unread == 0 {
                if cursor.row == 0 || cursor.live == 0 {
                    return None;
                }
                cursor.row -= 1;
                cursor.unread = cursor.live;
            }
            let index = cursor.unread.trailing_zeros();
            let tile = &mut tiles[index as usize];
            let mut alive =
                !tile.has_offset_in(cursor.row) || self.catch_up(key, cursor.turns, tile);
            if let Some(offset) = tile.take_offset_in(cursor.row) {
                let Some((lock_cell, blocks)) = self.compare(key, offset, cursor) else {
                    return Some(Placement::new(cursor.turns, -offset.row, -offset.col));
                };
                let key_cell =
                    Point { row: lock_cell.row + offset.row, col: lock_cell.col + offset.col };
                let flaw = Flaw { lock_cell, key_cell, turns: cursor.turns };
                alive = self.sift_by_flaw(key, cursor.turns, tile, flaw);
                self.learn(flaw, blocks, tile);
            }
            if !tile.has_offset_in(cursor.row) {
                cursor.unread &= !(1 << index);
                cursor.live &= !(u128::from(!alive) << index);
            }
        })
    }

    /// `None` if the offset opens. Otherwise a wrong lock cell, and how many blocks it took.
    #[inline(always)]
    fn compare(
        &mut self,
        key: View<'_>,
        offset: Point,
        cursor: &mut Cursor,
    ) -> Option<(Point, usize)> {
        // Two placements in one row prove that the lock repeats by the step between them. A
        // further such step brings only that many columns under the key that are not known to fit.
        let step = cursor.last_open.filter(|last| last.row == offset.row);
        let step = step.map(|last| last.col - offset.col);
        let unknown_cols = step.filter(|_| step == self.period).unwrap_or(self.lock.cols);

        let wrong = compare::wrong_cell(key, self.lock, offset, unknown_cols, self.failures);
        if wrong.is_none() {
            self.period = step.or(self.period);
            cursor.last_open = Some(offset);
        }
        wrong
    }

    /// Remembers `flaw`, which has just sifted `tile`, for the other tiles.
    #[inline(always)]
    fn learn(&mut self, flaw: Flaw, blocks: usize, tile: &mut Tile) {
        self.failures += 1;
        if blocks > CHEAP_BLOCKS {
            self.flaws[self.flaw_count % FLAWS] = flaw;
            self.flaw_count += 1;
        } else if self.probe_count < PROBES {
            self.probes[self.probe_count] = flaw.lock_cell;
            self.probe_count += 1;
        }
        (tile.probes_seen, tile.flaws_seen) = (self.probe_count, self.flaw_count);
    }

    /// Sifts `tile` with all that it has not met yet. `false` means that it is empty.
    #[inline(always)]
    fn catch_up(&self, key: View<'_>, turns: u8, tile: &mut Tile) -> bool {
        let probes = tile.probes_seen..self.probe_count;
        let flaws = tile.flaws_seen.max(self.flaw_count.saturating_sub(FLAWS))..self.flaw_count;
        (tile.probes_seen, tile.flaws_seen) = (self.probe_count, self.flaw_count);
        for flaw in flaws.rev() {
            if !self.sift_by_flaw(key, turns, tile, self.flaws[flaw % FLAWS]) {
                return false;
            }
        }
        for &cell in &self.probes[probes] {
            if !tile.sift_by_lock_cell(key, self.lock, cell) {
                return false;
            }
        }
        true
    }

    #[inline(always)]
    fn sift_by_flaw(&self, key: View<'_>, turns: u8, tile: &mut Tile, flaw: Flaw) -> bool {
        tile.sift_by_lock_cell(key, self.lock, flaw.lock_cell)
            && (flaw.turns != turns || tile.sift_by_key_cell(key, self.lock, flaw.key_cell))
    }
}
