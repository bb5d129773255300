//! The stored form of a grid: a sequence of rows, each a sequence of 0 and 1.

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use serde::de::{self, Deserialize, Deserializer, SeqAccess, Unexpected, Visitor};
use serde::ser::{Serialize, Serializer};

use super::Grid;

/// Writes a sequence of rows, each a sequence of `u8`: in JSON, `[[0,1],[1,0]]`. The form is the
/// same in every format, and will not change.
impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq((0..self.rows()).map(|row| StoredRow { grid: self, row }))
    }
}

/// In a format that describes itself, a row may also be a string such as `"011"`.
///
/// Validates as [`Grid::from_rows`] does. A side over [`Grid::MAX_SIDE`] is refused as soon as the
/// format declares it, or else at the first row or cell too many.
impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Side(rows) = Side::<Side<u8>>::deserialize(deserializer)?;
        Self::from_rows(&rows).map_err(de::Error::custom)
    }
}

struct StoredRow<'a> {
    grid: &'a Grid,
    row: usize,
}

impl Serialize for StoredRow<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let view = self.grid.view();
        let cells = (0..self.grid.cols()).map(|col| u8::from(view.is_bump(self.row, col)));
        serializer.collect_seq(cells)
    }
}

/// A sequence no longer than a grid's side.
struct Side<T>(Vec<T>);

/// What a [`Side`] holds.
trait Counted {
    const PLURAL: &str;
    /// How one is made of a digit's value, if a string may hold a side of them.
    const FROM_DIGIT: Option<fn(u8) -> Self> = None;
}

impl Counted for u8 {
    const PLURAL: &str = "columns";
    const FROM_DIGIT: Option<fn(u8) -> Self> = Some(|cell| cell);
}

impl Counted for Side<u8> {
    const PLURAL: &str = "rows";
}

impl AsRef<[u8]> for Side<u8> {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl<'de, T: Counted + Deserialize<'de>> Deserialize<'de> for Side<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // A binary format may not say what comes next, and then cannot be asked.
        if T::FROM_DIGIT.is_some() && deserializer.is_human_readable() {
            deserializer.deserialize_any(SideVisitor(PhantomData))
        } else {
            deserializer.deserialize_seq(SideVisitor(PhantomData))
        }
    }
}

fn too_long<T: Counted, E: de::Error>() -> E {
    E::custom(format_args!("grid has more than {} {}", Grid::MAX_SIDE, T::PLURAL))
}

struct SideVisitor<T>(PhantomData<T>);

impl<'de, T: Counted + Deserialize<'de>> Visitor<'de> for SideVisitor<T> {
    type Value = Side<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a sequence of a grid's {}", T::PLURAL)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Side<T>, E> {
        let is_row = text.bytes().all(|digit| matches!(digit, b'0' | b'1'));
        match T::FROM_DIGIT {
            Some(_) if text.len() > Grid::MAX_SIDE => Err(too_long::<T, E>()),
            Some(cell) if is_row => {
                Ok(Side(text.bytes().map(|digit| cell(digit - b'0')).collect()))
            }
            Some(_) => Err(E::invalid_value(Unexpected::Str(text), &"a row of the digits 0 and 1")),
            None => Err(E::invalid_type(Unexpected::Str(text), &self)),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut sequence: A) -> Result<Side<T>, A::Error> {
        let declared = sequence.size_hint().unwrap_or(0);
        if declared > Grid::MAX_SIDE {
            return Err(too_long::<T, _>());
        }
        let mut items = Vec::with_capacity(declared);
        while let Some(item) = sequence.next_element()? {
            if items.len() == Grid::MAX_SIDE {
                return Err(too_long::<T, _>());
            }
            items.push(item);
        }
        Ok(Side(items))
    }
}
