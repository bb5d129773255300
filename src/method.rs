//! The names of the baselines. They are apart from their code because an error can name one.

use core::fmt;

/// A textbook way to solve the puzzle.
///
/// ```
/// use lockfit::baseline::Method;
///
/// let key = [[0, 0, 0], [1, 0, 0], [0, 1, 1]];
/// let lock = [[1, 1, 1], [1, 1, 0], [1, 0, 1]];
/// for method in Method::ALL {
///     assert!(method.opens(&key, &lock)?);
/// }
/// # Ok::<(), lockfit::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// The reference: every turn and offset, cell by cell, up to the first wrong one. Any shape.
    Naive,
    /// Adds the key onto a padded board and looks for all ones. Squares, key no larger than lock.
    PaddedSum,
    /// Counts the holes that each placement fills. Squares, key no larger than lock.
    HoleCount,
    /// Trims the key, then slides it inside the lock. Squares, key no larger than lock.
    ShiftAndSlide,
    /// Every turn and offset, a `u64` a row. Sides up to 64.
    RowScan,
    /// Only the offsets that put a bump on the lock's first hole, a `u64` a row. Sides up to 64.
    Anchored,
}

impl Method {
    /// Every method, starting with [`Method::Naive`].
    pub const ALL: &[Self] = &[
        Self::Naive,
        Self::PaddedSum,
        Self::HoleCount,
        Self::ShiftAndSlide,
        Self::RowScan,
        Self::Anchored,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Naive => "naive",
            Self::PaddedSum => "padded-sum",
            Self::HoleCount => "hole-count",
            Self::ShiftAndSlide => "shift-and-slide",
            Self::RowScan => "row-scan",
            Self::Anchored => "anchored",
        }
    }

    /// What the method takes, for messages.
    pub(crate) fn shapes(self) -> &'static str {
        match self {
            Self::Naive => "rectangles",
            Self::RowScan | Self::Anchored => "sides up to 64",
            Self::PaddedSum | Self::HoleCount | Self::ShiftAndSlide => {
                "square grids with the key no larger than the lock"
            }
        }
    }
}

/// The name in lower case, such as `padded-sum`.
impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
