//! [`Dimensions`], [`Point`] and [`Turn`].

use core::fmt;
use core::ops::{Add, Neg, Sub};

use crate::cpu::{NARROW_SIDE, WORD};

/// How many rows and columns a rectangle has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Dimensions {
    pub rows: usize,
    pub cols: usize,
}

impl Dimensions {
    pub const CELL: Self = Self { rows: 1, cols: 1 };

    #[inline(always)]
    pub fn longest(self) -> usize {
        self.rows.max(self.cols)
    }

    /// Whether a `u32` holds a row, however the grid is turned.
    #[inline(always)]
    pub fn is_narrow(self) -> bool {
        self.longest() <= NARROW_SIDE
    }

    /// Whether a `u64` does.
    #[inline(always)]
    pub fn is_small(self) -> bool {
        self.longest() <= WORD
    }

    #[inline(always)]
    pub fn turned(self, turn: Turn) -> Self {
        if turn.is_sideways() { Self { rows: self.cols, cols: self.rows } } else { self }
    }

    /// The step from the top-left corner to the bottom-right one.
    #[inline(always)]
    pub fn diagonal(self) -> Point {
        Point { row: self.rows as i32, col: self.cols as i32 }
    }
}

/// A cell, which may be outside its grid, or a step between cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Point {
    pub row: i32,
    pub col: i32,
}

impl Point {
    /// Where the top-left cell is of a rectangle of `size` that starts here, once the `frame`
    /// around it has been turned.
    #[inline]
    pub fn turned(self, size: Dimensions, frame: Dimensions, turn: Turn) -> Self {
        let beyond = frame.diagonal() - size.diagonal() - self;
        let once = Self { row: self.col, col: beyond.row };
        let thrice = Self { row: beyond.col, col: self.row };
        [self, once, beyond, thrice][turn.index()]
    }
}

impl Add for Point {
    type Output = Self;

    #[inline(always)]
    fn add(self, step: Self) -> Self {
        Self { row: self.row + step.row, col: self.col + step.col }
    }
}

impl Sub for Point {
    type Output = Self;

    #[inline(always)]
    fn sub(self, step: Self) -> Self {
        self + -step
    }
}

impl Neg for Point {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { row: -self.row, col: -self.col }
    }
}

/// So many quarter turns clockwise.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Turn {
    #[default]
    Zero,
    One,
    Two,
    Three,
}

impl Turn {
    pub const ALL: [Self; 4] = [Self::Zero, Self::One, Self::Two, Self::Three];

    /// Four quarters make no turn.
    #[inline(always)]
    pub fn new(quarters: usize) -> Self {
        match quarters % 4 {
            0 => Self::Zero,
            1 => Self::One,
            2 => Self::Two,
            _ => Self::Three,
        }
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self as usize
    }

    /// Whether it trades rows for columns.
    #[inline(always)]
    pub fn is_sideways(self) -> bool {
        self.index() % 2 == 1
    }
}

impl Add for Turn {
    type Output = Self;

    #[inline(always)]
    fn add(self, further: Self) -> Self {
        Self::new(self.index() + further.index())
    }
}

/// The turn that undoes this one.
impl Neg for Turn {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self::new(self.index().wrapping_neg())
    }
}

/// A number, as users see it in a [`Placement`](crate::Placement).
impl fmt::Debug for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.index().fmt(f)
    }
}
