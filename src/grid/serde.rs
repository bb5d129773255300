//! The stored form of a grid: a sequence of rows, each a sequence of 0 and 1.

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};
use serde::ser::{Serialize, Serializer};

use super::Grid;

/// Writes a sequence of rows, each a sequence of `u8`: in JSON, `[[0,1],[1,0]]`. The form is the
/// same in every format, and will not change.
impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq((0..self.rows()).map(|row| Row { grid: self, row }))
    }
}

/// Validates as [`Grid::from_rows`] does. A side over [`Grid::MAX_SIDE`] is refused as soon as the
/// format declares it, or else at the first row or cell too many.
impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Side(rows) = Side::<Side<u8>>::deserialize(deserializer)?;
        Self::from_rows(&rows).map_err(de::Error::custom)
    }
}

struct Row<'a> {
    grid: &'a Grid,
    row: usize,
}

impl Serialize for Row<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let view = self.grid.view();
        let cells = (0..self.grid.cols()).map(|col| u8::from(view.is_bump(self.row, col)));
        serializer.collect_seq(cells)
    }
}

/// A sequence no longer than a grid's side.
struct Side<T>(Vec<T>);

/// What a [`Side`] holds.
trait Item {
    const PLURAL: &str;
}

impl Item for u8 {
    const PLURAL: &str = "columns";
}

impl Item for Side<u8> {
    const PLURAL: &str = "rows";
}

impl AsRef<[u8]> for Side<u8> {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl<'de, T: Item + Deserialize<'de>> Deserialize<'de> for Side<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(SideVisitor(PhantomData))
    }
}

struct SideVisitor<T>(PhantomData<T>);

impl<'de, T: Item + Deserialize<'de>> Visitor<'de> for SideVisitor<T> {
    type Value = Side<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a sequence of a grid's {}", T::PLURAL)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut sequence: A) -> Result<Side<T>, A::Error> {
        const LIMIT: usize = Grid::MAX_SIDE;
        let too_long =
            || de::Error::custom(format_args!("grid has more than {LIMIT} {}", T::PLURAL));
        let declared = sequence.size_hint().unwrap_or(0);
        if declared > LIMIT {
            return Err(too_long());
        }
        let mut items = Vec::with_capacity(declared);
        while let Some(item) = sequence.next_element()? {
            if items.len() == LIMIT {
                return Err(too_long());
            }
            items.push(item);
        }
        Ok(Side(items))
    }
}
