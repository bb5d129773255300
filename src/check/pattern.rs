//! What a solution's failures have in common, as data.
//!
//! The page words them in Korean: a change here needs one in `web/src/words/pattern.ko.ts`.

/// Something true of all the failures of one direction, and unlikely to be so by chance.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "_page", derive(serde::Serialize))]
pub enum Pattern {
    /// So many cases all got one answer, as the solution's language prints it. `None` is a crash.
    Constant { answer: Option<String>, cases: usize },
    /// All but a few of so many `cases` got one answer.
    NearlyConstant { answer: bool, count: usize, cases: usize },
    /// So many cases, all those with equal sides, got the answer for the lock as key.
    Swapped { cases: usize },
    /// All `count` failures in `direction` have `feature`.
    Shared { direction: Direction, count: usize, feature: Feature },
}

/// A way to fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "_page", derive(serde::Serialize))]
pub enum Direction {
    Opened,
    LeftShut,
    Crashed,
}

/// A property of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "_page", derive(serde::Serialize))]
pub enum Feature {
    /// It opens only with one of these numbers of clockwise turns.
    Turns([bool; 4]),
    /// It opens only with the key so far out at one of these edges.
    Overhang(Edges, Reach),
    /// Some placement fills every hole, but has clashes, all of them in this region.
    Clash(Region),
    /// It opens, but a search may first meet a placement that fills every hole and has clashes.
    EarlyClash,
    /// The key's mirror image would open it.
    Mirror,
    /// Some placement has wrong cells only along these edges of the lock.
    Border(Edges),
    /// Some placement has as many clashes as unfilled holes.
    Count,
    Size(SizeRule),
}

/// A choice among the lock's top, bottom, left and right edges, in that order.
pub type Edges = [bool; 4];

/// How far out the key lies at an edge of the lock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "_page", derive(serde::Serialize))]
pub enum Reach {
    /// Up against it, or over it.
    Against,
    /// Over it by at least so many cells.
    Over(usize),
    /// So far over it that at most so many of its rows or columns are on the lock.
    Leaving(usize),
}

/// A part of the lock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "_page", derive(serde::Serialize))]
pub enum Region {
    Anywhere,
    /// Outside the smallest rectangle that holds the holes.
    OutsideHoles,
    /// After the last hole, row by row.
    AfterHoles,
}

/// A property of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "_page", derive(serde::Serialize))]
pub enum SizeRule {
    Equal,
    /// The key's side is less than the lock's by at least so much.
    KeySmallerBy(usize),
    KeyAtLeast(usize),
    LockAtLeast(usize),
    KeyOdd,
    KeyEven,
}

impl Pattern {
    /// The `kind` in JSON.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Constant { .. } | Self::NearlyConstant { .. } => "constant",
            Self::Swapped { .. } => "swapped",
            Self::Shared { feature, .. } => feature.kind(),
        }
    }
}

impl Feature {
    pub fn kind(self) -> &'static str {
        match self {
            Self::Turns(_) => "turn",
            Self::Overhang(..) => "overhang",
            Self::Clash(_) => "clash",
            Self::EarlyClash => "early",
            Self::Mirror => "mirror",
            Self::Border(_) => "border",
            Self::Count => "count",
            Self::Size(_) => "size",
        }
    }
}
