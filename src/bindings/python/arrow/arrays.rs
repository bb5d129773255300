//! The levels that an Arrow array of grids is made of: lists, cells, strings and nulls.
//!
//! arrow has checked that each buffer is as long as its array needs. Where the offsets in a buffer
//! point is checked here, as they are used: a pass of its own would cost a tenth of the time, and
//! far more where a slice is a small part of its level.

use std::fmt;
use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::{Array, GenericListViewArray, OffsetSizeTrait};
use arrow_buffer::{BooleanBuffer, Buffer, NullBuffer, ScalarBuffer};
use arrow_schema::DataType;

use crate::bindings::python::bits::Bits;
use crate::bindings::python::buffer::Integer;
use crate::cpu::{Cpu, dispatch};

/// An offset, a view or a dictionary's index points outside what it refers to.
pub struct OutOfBounds;

impl fmt::Display for OutOfBounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an offset or an index is out of bounds")
    }
}

/// Where the items of each list are, among those of all the lists.
pub enum Lists {
    /// The start of each, which is the end of the one before.
    Small(ScalarBuffer<i32>),
    Large(ScalarBuffer<i64>),
    /// Every list has this many items.
    Fixed(usize),
    /// List views that are out of order, overlap or leave gaps.
    Scattered(Vec<Range<usize>>),
}

impl Lists {
    /// A column with nothing but nulls and empty lists may have `Null` for a type at any level.
    pub fn item_type(list: &DataType) -> Option<&DataType> {
        match list {
            DataType::List(item)
            | DataType::LargeList(item)
            | DataType::ListView(item)
            | DataType::LargeListView(item)
            | DataType::FixedSizeList(item, _) => Some(item.data_type()),
            DataType::Null => Some(list),
            _ => None,
        }
    }

    /// The lists and the items of an array that has an [`item_type`](Self::item_type).
    pub fn of(lists: &dyn Array) -> (Self, &dyn Array) {
        if let Some(lists) = lists.as_list_opt::<i32>() {
            (Self::Small(lists.offsets().inner().clone()), lists.values())
        } else if let Some(lists) = lists.as_list_opt::<i64>() {
            (Self::Large(lists.offsets().inner().clone()), lists.values())
        } else if let Some(views) = lists.as_list_view_opt::<i32>() {
            (Self::of_views(views), views.values())
        } else if let Some(views) = lists.as_list_view_opt::<i64>() {
            (Self::of_views(views), views.values())
        } else if let Some(lists) = lists.as_fixed_size_list_opt() {
            (Self::Fixed(lists.value_length() as usize), lists.values())
        } else {
            (Self::Fixed(0), lists)
        }
    }

    /// Most views lie end to end, and can then be read as quickly as plain lists.
    fn of_views<O: OffsetSizeTrait>(views: &GenericListViewArray<O>) -> Self {
        let lists = (views.offsets().iter().zip(views.sizes()))
            .map(|(start, len)| start.as_usize()..start.as_usize() + len.as_usize());
        let mut end = lists.clone().find(|list| !list.is_empty()).map_or(0, |list| list.start);
        let mut starts = Vec::with_capacity(views.len() + 1);
        starts.push(end as i64);
        for list in lists.clone() {
            if list.start != end && !list.is_empty() {
                return Self::Scattered(lists.collect());
            }
            end += list.len();
            starts.push(end as i64);
        }
        Self::Large(starts.into())
    }

    /// Checks a run of lists that have so many `items` to draw on.
    pub fn check(&self, lists: Range<usize>, items: usize) -> Result<(), OutOfBounds> {
        let is_rising = match self {
            Self::Small(starts) => is_rising(&starts[lists.start..=lists.end]),
            Self::Large(starts) => is_rising(&starts[lists.start..=lists.end]),
            // arrow has checked these.
            Self::Fixed(_) | Self::Scattered(_) => return Ok(()),
        };
        if is_rising && self.start(lists.end) <= items { Ok(()) } else { Err(OutOfBounds) }
    }

    pub fn is_scattered(&self) -> bool {
        matches!(self, Self::Scattered(_))
    }

    /// The items of one list.
    #[inline(always)]
    pub fn get(&self, list: usize) -> Range<usize> {
        match self {
            Self::Scattered(lists) => lists[list].clone(),
            _ => self.span(list..list + 1),
        }
    }

    /// The items of a run of lists, which are not scattered.
    #[inline(always)]
    pub fn span(&self, lists: Range<usize>) -> Range<usize> {
        self.start(lists.start)..self.start(lists.end)
    }

    #[inline(always)]
    pub fn start(&self, list: usize) -> usize {
        match self {
            Self::Small(starts) => starts[list] as usize,
            Self::Large(starts) => starts[list] as usize,
            Self::Fixed(len) => list * len,
            Self::Scattered(lists) => lists[list].start,
        }
    }
}

/// Whether offsets start at 0 or more and never fall. With no early exit, it compiles to vectors.
fn is_rising<O: OffsetSizeTrait>(starts: &[O]) -> bool {
    let pairs = starts.iter().zip(&starts[1..]);
    dispatch!(Cpu::detect(), |_| pairs.fold(starts[0] >= O::zero(), |all, (a, b)| all & (a <= b)))
}

/// Bools, or integers of any type.
pub enum Numbers {
    Bools(BooleanBuffer),
    Integers(Integer, Buffer),
}

impl Numbers {
    pub fn takes(data_type: &DataType) -> bool {
        data_type.is_integer() || matches!(data_type, DataType::Boolean | DataType::Null)
    }

    pub fn of(numbers: &dyn Array) -> Self {
        if let Some(bytes) = numbers.data_type().primitive_width() {
            let integer = Integer::native(bytes, numbers.data_type().is_signed_integer());
            let data = numbers.to_data();
            Self::Integers(integer, data.buffers()[0].slice(data.offset() * bytes))
        } else if let Some(bools) = numbers.as_boolean_opt() {
            Self::Bools(bools.values().clone())
        } else {
            Self::Bools(BooleanBuffer::new_unset(numbers.len()))
        }
    }

    pub fn get(&self, at: usize) -> i128 {
        match self {
            Self::Bools(bools) => bools.value(at).into(),
            Self::Integers(integer, items) => {
                integer.value(integer.bits(&items[at * integer.bytes..][..integer.bytes]))
            }
        }
    }

    /// A run of them as a bit each, unless one is neither 0 nor 1.
    pub fn pack<'a>(&self, range: Range<usize>, words: &'a mut Vec<u64>) -> Option<Bits<'a>> {
        match self {
            Self::Bools(bools) => {
                let bools = bools.inner().bit_chunks(bools.offset() + range.start, range.len());
                Some(Bits::copy(bools.iter_padded(), words))
            }
            Self::Integers(Integer { bytes, .. }, items) => {
                Bits::pack(&items[range.start * bytes..range.end * bytes], *bytes, words)
            }
        }
    }

    /// Appends a byte for each of `positions`, with 2 for a number that is neither 0 nor 1.
    pub fn gather(&self, positions: impl Iterator<Item = usize>, cells: &mut Vec<u8>) {
        match self {
            Self::Bools(bools) => cells.extend(positions.map(|at| u8::from(bools.value(at)))),
            Self::Integers(integer, items) => match integer.bytes {
                1 => gather::<u8>(items.typed_data(), positions, cells),
                2 => gather::<u16>(items.typed_data(), positions, cells),
                4 => gather::<u32>(items.typed_data(), positions, cells),
                _ => gather::<u64>(items.typed_data(), positions, cells),
            },
        }
    }
}

fn gather<T: Copy + Into<u64>>(
    items: &[T],
    positions: impl Iterator<Item = usize>,
    cells: &mut Vec<u8>,
) {
    cells.extend(positions.map(|at| items[at].into().min(2) as u8));
}

/// Strings or binary values, in any of Arrow's layouts.
pub struct Strings {
    len: usize,
    nulls: Nulls,
    layout: StringLayout,
}

enum StringLayout {
    EndToEnd(Lists, Buffer),
    /// The first buffer has 16 bytes for each string: its length, and then either its bytes or
    /// where they are in the other buffers.
    Views(Vec<Buffer>),
    /// Each is an index into the distinct strings.
    Dictionary(Numbers, Box<Strings>),
}

impl Strings {
    pub fn takes(data_type: &DataType) -> bool {
        match data_type {
            DataType::Dictionary(_, values) => Self::takes(values),
            DataType::Binary | DataType::LargeBinary | DataType::BinaryView => true,
            _ => data_type.is_string(),
        }
    }

    pub fn of(array: &dyn Array) -> Self {
        let buffers = || array.to_data().buffers().to_vec();
        let end_to_end = |starts: fn(Buffer) -> Lists| {
            let buffers = buffers();
            StringLayout::EndToEnd(starts(buffers[0].clone()), buffers[1].clone())
        };
        let layout = match array.data_type() {
            DataType::Dictionary(..) => {
                let dictionary = array.as_any_dictionary();
                let distinct = Self::of(dictionary.values());
                StringLayout::Dictionary(Numbers::of(dictionary.keys()), Box::new(distinct))
            }
            DataType::Utf8View | DataType::BinaryView => StringLayout::Views(buffers()),
            DataType::Utf8 | DataType::Binary => end_to_end(|starts| Lists::Small(starts.into())),
            _ => end_to_end(|starts| Lists::Large(starts.into())),
        };
        Self { len: array.len(), nulls: Nulls::of(array), layout }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// The bytes of a string, unless it is null.
    #[inline]
    pub fn get(&self, index: usize) -> Result<Option<&[u8]>, OutOfBounds> {
        Ok(self.get_padded(index)?.map(|(bytes, len)| &bytes[..len]))
    }

    #[inline(never)]
    fn look_up(&self, index: i128) -> Result<Option<(&[u8], usize)>, OutOfBounds> {
        self.get_padded(usize::try_from(index).ok().filter(|&at| at < self.len).ok_or(OutOfBounds)?)
    }

    /// A string with the rest of its buffer after it, for vectors to load, and its own length.
    #[inline(always)]
    pub fn get_padded(&self, index: usize) -> Result<Option<(&[u8], usize)>, OutOfBounds> {
        if self.nulls.has(index) {
            return Ok(None);
        }
        let (bytes, len) = match &self.layout {
            StringLayout::EndToEnd(lists, bytes) => {
                let Range { start, end } = lists.get(index);
                (bytes.get(start..), end.checked_sub(start).ok_or(OutOfBounds)?)
            }
            StringLayout::Views(buffers) => {
                let view = &buffers[0][index * 16..][..16];
                let [len, _, buffer, start] =
                    bytemuck::pod_read_unaligned::<[u32; 4]>(view).map(|field| field as usize);
                let elsewhere = || buffers[1..].get(buffer)?.get(start..);
                (view[4..].get(..len).or_else(elsewhere), len)
            }
            StringLayout::Dictionary(indexes, distinct) => {
                return distinct.look_up(indexes.get(index));
            }
        };
        bytes.filter(|bytes| len <= bytes.len()).map(|bytes| Some((bytes, len))).ok_or(OutOfBounds)
    }
}

/// Which items of a level are null, if any is.
#[derive(Default)]
pub struct Nulls(Option<NullBuffer>);

impl Nulls {
    pub fn of(level: &dyn Array) -> Self {
        let nulls = match level.data_type() {
            // What `Null` is imported as.
            DataType::Struct(_) => Some(NullBuffer::new_null(level.len())),
            _ => level.nulls().cloned(),
        };
        Self(nulls.filter(|nulls| nulls.null_count() > 0))
    }

    #[inline]
    pub fn has(&self, index: usize) -> bool {
        self.0.as_ref().is_some_and(|nulls| nulls.is_null(index))
    }

    #[inline]
    pub fn any(&self, range: Range<usize>) -> bool {
        self.0.as_ref().is_some_and(|nulls| {
            let valid =
                nulls.buffer().count_set_bits_offset(nulls.offset() + range.start, range.len());
            valid < range.len()
        })
    }
}
