//! A puzzle as a picture: the key, the lock, and the key in place.
//!
//! [`Picture`] says what each cell shows; [`terminal`] and `svg` say how that looks.

pub mod svg;
pub mod terminal;

use std::ops::Range;

use crate::generate::Puzzle;
use crate::generate::cells::has_holes;
use crate::{Cpu, Grid, Placement, Score, nearest};

/// What a cell shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Neither key nor lock is there.
    Blank,
    Hole,
    LockBump,
    KeyBump,
    /// A key bump outside the lock.
    Overhang,
    Clash,
    Unfilled,
}

impl Mark {
    /// The marks that a legend explains.
    const NAMED: [(Self, &str); 6] = [
        (Self::KeyBump, "key bump"),
        (Self::LockBump, "lock bump"),
        (Self::Hole, "hole"),
        (Self::Overhang, "key bump outside"),
        (Self::Clash, "clash"),
        (Self::Unfilled, "unfilled hole"),
    ];

    /// From the key's cell and the lock's, where they have one.
    fn of(key: Option<bool>, lock: Option<bool>) -> Self {
        match (key, lock) {
            (Some(true), Some(true)) => Self::Clash,
            (Some(true), Some(false)) => Self::KeyBump,
            (Some(true), None) => Self::Overhang,
            (_, Some(true)) => Self::LockBump,
            (_, Some(false)) => Self::Unfilled,
            (Some(false), None) => Self::Hole,
            (None, None) => Self::Blank,
        }
    }
}

/// Rows and columns of a panel.
pub type Extent = [Range<usize>; 2];

#[derive(Debug)]
pub struct Panel {
    title: &'static str,
    pub rows: Vec<Vec<Mark>>,
    /// Where the key and the lock lie, if the panel shows them.
    pub key: Option<Extent>,
    pub lock: Option<Extent>,
}

impl Panel {
    fn plain(title: &'static str, grid: &Grid, bump: Mark) -> Self {
        let rows = (0..grid.rows()).filter_map(|row| grid.row(row));
        let rows = rows.map(|row| row.map(|cell| if cell { bump } else { Mark::Hole }).collect());
        let whole = |of: Mark| (bump == of).then(|| [0..grid.rows(), 0..grid.cols()]);
        Self { title, rows: rows.collect(), key: whole(Mark::KeyBump), lock: whole(Mark::LockBump) }
    }

    /// The key on the lock at any `placement`.
    pub fn in_place(Puzzle { key, lock }: &Puzzle, placement: Placement) -> Self {
        let key = key.turned(Cpu::detect(), placement.turn());
        let extent = |grid: &Grid, row: i32, col: i32| -> Extent {
            let (top, left) = (row.max(0) as usize, col.max(0) as usize);
            [top..top + grid.rows(), left..left + grid.cols()]
        };
        let key_extent = extent(&key, placement.row(), placement.col());
        let lock_extent = extent(lock, -placement.row(), -placement.col());
        let cell = |grid: &Grid, [rows, cols]: &Extent, row: usize, col: usize| {
            grid.get(row.checked_sub(rows.start)?, col.checked_sub(cols.start)?)
        };
        let mark = |row, col| {
            Mark::of(cell(&key, &key_extent, row, col), cell(lock, &lock_extent, row, col))
        };
        let [height, width] = [0, 1].map(|axis| key_extent[axis].end.max(lock_extent[axis].end));
        let rows = (0..height).map(|row| (0..width).map(|col| mark(row, col)).collect()).collect();
        Self { title: "key in place", rows, key: Some(key_extent), lock: Some(lock_extent) }
    }

    fn width(&self) -> usize {
        self.rows[0].len()
    }
}

#[derive(Debug)]
pub struct Picture {
    /// Lines that are safe to print. The last is the verdict.
    pub headings: Vec<String>,
    /// The key, the lock, and the key in place.
    pub panels: [Panel; 3],
}

impl Picture {
    /// `None` if a side is over 64.
    pub fn new(puzzle @ Puzzle { key, lock }: &Puzzle) -> Option<Self> {
        let (placement, score) = nearest(key, lock)?;
        let in_place = Panel::in_place(puzzle, placement);
        let headings = vec![verdict(placement, score, has_holes(lock))];
        let key = Panel::plain("key", key, Mark::KeyBump);
        Some(Self { headings, panels: [key, Panel::plain("lock", lock, Mark::LockBump), in_place] })
    }

    /// The marks in use, and their names.
    fn legend(&self) -> impl Iterator<Item = (Mark, &'static str)> {
        let used =
            |mark| self.panels.iter().any(|panel| panel.rows.iter().any(|row| row.contains(&mark)));
        Mark::NAMED.into_iter().filter(move |&(mark, _)| used(mark))
    }
}

fn verdict(placement: Placement, score: Score, has_holes: bool) -> String {
    let counted = |count: usize, one: &str, many: &str| {
        format!("{count} {}", if count == 1 { one } else { many })
    };
    let turns = counted(placement.turns().into(), "turn", "turns");
    let place = format!("{turns}, row {}, col {}", placement.row(), placement.col());
    match [score.clashes(), score.unfilled()] {
        [0, 0] if !has_holes => "Opens: the lock has no holes, so the key stays off it.".to_owned(),
        [0, 0] => format!("Opens: {place}."),
        [clashes, unfilled] => format!(
            "Stays shut. Nearest: {place}, with {} and {}.",
            counted(clashes, "clash", "clashes"),
            counted(unfilled, "unfilled hole", "unfilled holes"),
        ),
    }
}
