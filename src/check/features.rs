//! Which [`Feature`]s a puzzle has.

use std::array;
use std::cell::OnceCell;

use super::pattern::{Direction, Edges, Feature, Reach, Region, SizeRule};
use crate::generate::cells::{is_bump, square};
use crate::generate::{CONTEST_SIDES, Puzzle};
use crate::grid::{Point, Turn, View};
use crate::search::score::score_turned;
use crate::{Cpu, Key, Lock, Placement, Score};

const MAX_SIDE: usize = *CONTEST_SIDES.end();

/// The features that could explain failures in `direction`. Among equals, the plainer come first.
pub fn candidates(direction: Direction) -> Vec<Feature> {
    let choices =
        |masks: &'static [u8]| masks.iter().map(|mask| array::from_fn(|at| mask >> at & 1 == 1));
    // Loops go wrong at one end, on one axis, or all round.
    let edges =
        || choices(&[0b0001, 0b0010, 0b0100, 0b1000, 0b0101, 0b1010, 0b0011, 0b1100, 0b1111]);
    let mut features = Vec::new();
    match direction {
        Direction::Crashed => {}
        Direction::Opened => {
            let regions = [Region::Anywhere, Region::OutsideHoles, Region::AfterHoles];
            features.extend(regions.map(Feature::Clash));
            features.extend([Feature::Mirror, Feature::Count]);
            features.extend(edges().map(Feature::Border));
        }
        Direction::LeftShut => {
            features.extend(
                choices(&[1, 2, 4, 8, 3, 5, 6, 9, 10, 12, 7, 11, 13, 14]).map(Feature::Turns),
            );
            let reaches = [Reach::Over(1), Reach::Leaving(1), Reach::Leaving(2), Reach::Against];
            for reach in reaches.into_iter().chain((2..MAX_SIDE).map(Reach::Over)) {
                features.extend(edges().map(|edges| Feature::Overhang(edges, reach)));
            }
            features.push(Feature::EarlyClash);
        }
    }
    let sides = CONTEST_SIDES
        .skip(1)
        .flat_map(|side| [SizeRule::KeyAtLeast(side), SizeRule::LockAtLeast(side)]);
    let gaps = (1..CONTEST_SIDES.count()).map(SizeRule::KeySmallerBy);
    let sizes = gaps.chain(sides).chain([SizeRule::Equal, SizeRule::KeyOdd, SizeRule::KeyEven]);
    features.extend(sizes.map(Feature::Size));
    features
}

/// A contest puzzle, and what has been worked out about it.
#[derive(Debug)]
pub struct Facts<'a> {
    puzzle: &'a Puzzle,
    placements: OnceCell<Vec<Placement>>,
}

/// Some cells of a lock, as a word for each row.
type Cells = [u32; MAX_SIDE];

impl<'a> Facts<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, placements: OnceCell::new() }
    }

    pub fn has(&self, feature: Feature) -> bool {
        let Puzzle { key, lock } = self.puzzle;
        match feature {
            Feature::Turns(turns) => self.always(|it| turns[it.turn().index()]),
            Feature::Overhang(edges, reach) => self.always(|it| self.reaches(it, edges, reach)),
            Feature::Clash(region) => {
                let (holes, region) = (self.holes(), self.region(region));
                self.is_right_but_for(array::from_fn(|row| region[row] & !holes[row]))
            }
            Feature::EarlyClash => self.any_score(|it| it.unfilled() == 0 && it.clashes() > 0),
            Feature::Mirror => {
                let mirrored = square(key.rows(), |(row, col)| is_bump(key, (col, row)));
                crate::solve(&mirrored, lock).is_some()
            }
            Feature::Border([top, bottom, left, right]) => {
                let last = lock.rows() - 1;
                let ends = u32::from(left) | u32::from(right) << last;
                let is_rim = |row| (top && row == 0) || (bottom && row == last);
                self.is_right_but_for(array::from_fn(|row| if is_rim(row) { !0 } else { ends }))
            }
            Feature::Count => self.any_score(|it| it.clashes() == it.unfilled()),
            Feature::Size(SizeRule::Equal) => key.rows() == lock.rows(),
            Feature::Size(SizeRule::KeySmallerBy(gap)) => key.rows() + gap <= lock.rows(),
            Feature::Size(SizeRule::KeyAtLeast(side)) => key.rows() >= side,
            Feature::Size(SizeRule::LockAtLeast(side)) => lock.rows() >= side,
            Feature::Size(SizeRule::KeyOdd) => key.rows() % 2 == 1,
            Feature::Size(SizeRule::KeyEven) => key.rows() % 2 == 0,
        }
    }

    /// Whether every placement that opens the lock passes `test`.
    fn always(&self, test: impl FnMut(Placement) -> bool) -> bool {
        let Puzzle { key, lock } = self.puzzle;
        let list = || Key::new(key).placements(&Lock::new(lock)).collect();
        self.placements.get_or_init(list).iter().copied().all(test)
    }

    fn reaches(&self, placement: Placement, edges: Edges, reach: Reach) -> bool {
        let (key, lock) = (self.puzzle.key.rows() as i32, self.puzzle.lock.rows() as i32);
        let (row, col) = (placement.row(), placement.col());
        let overhangs = [-row, row + key - lock, -col, col + key - lock];
        let least = match reach {
            Reach::Against => 0,
            Reach::Over(cells) => cells as i32,
            Reach::Leaving(lines) => key - lines as i32,
        };
        edges.into_iter().zip(overhangs).any(|(chosen, overhang)| chosen && overhang >= least)
    }

    fn holes(&self) -> Cells {
        let bumps = self.puzzle.lock.view().strip(0);
        array::from_fn(|row| bumps.get(row).map_or(0, |&word| !word as u32 & self.whole_row()))
    }

    fn whole_row(&self) -> u32 {
        (1 << self.puzzle.lock.cols()) - 1
    }

    fn region(&self, region: Region) -> Cells {
        let holes = self.holes();
        let up_to_last = |word: u32| u32::MAX.unbounded_shr(word.leading_zeros());
        let top = holes.iter().position(|&row| row != 0).unwrap_or(0);
        let bottom = holes.iter().rposition(|&row| row != 0).unwrap_or(0);
        let columns = holes.iter().fold(0, |all, row| all | row);
        let span = up_to_last(columns) & u32::MAX.unbounded_shl(columns.trailing_zeros());
        array::from_fn(|row| match region {
            Region::OutsideHoles if (top..=bottom).contains(&row) => !span,
            Region::AfterHoles if row < bottom => 0,
            Region::AfterHoles => !up_to_last(holes[row]),
            _ => !0,
        })
    }

    /// Whether some placement has no wrong cell outside `ignored`.
    fn is_right_but_for(&self, ignored: Cells) -> bool {
        let holes = self.holes();
        self.any_placement(|key, Point { row: top, col: left }| {
            let rows = 0..self.puzzle.lock.rows();
            let bumps = |row: usize| key.window(key.clip_rows(row as i32 - top, 1), -left).next();
            let wrong = |row: usize| bumps(row).unwrap_or(0) as u32 & self.whole_row() ^ holes[row];
            rows.into_iter().all(|row| wrong(row) & !ignored[row] == 0)
        })
    }

    fn any_score(&self, test: impl Fn(Score) -> bool) -> bool {
        self.any_placement(|key, corner| test(score_turned(key, self.puzzle.lock.view(), corner)))
    }

    /// Whether `test` holds for the turned key and its corner in some placement, or off the lock.
    fn any_placement(&self, test: impl Fn(View<'_>, Point) -> bool) -> bool {
        let Puzzle { key, lock } = self.puzzle;
        let offsets = || -(key.rows() as i32)..lock.rows() as i32;
        Turn::ALL.into_iter().any(|turn| {
            let turned = key.turned(Cpu::detect(), turn);
            offsets().any(|row| offsets().any(|col| test(turned.view(), Point { row, col })))
        })
    }
}
