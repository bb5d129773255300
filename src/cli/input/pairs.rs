//! Making puzzles of loose grids: those of the rows form, and of pasted text with no call.
//!
//! The grids of a record pair up in order. A pair is named as a key and a lock, in either order, or
//! it is unnamed and the key comes first. Whatever speaks against that is a refusal.

use std::borrow::Cow;

use super::lines::{self, Text};
use super::record::{Cause, Label, Sink, Wanted};
use super::{names, offset};
use crate::grid::text::quote;
use crate::{Grid, Part};

const LABEL_THEM: &str = "put \"key:\" and \"lock:\" before them";

/// The words that a grid goes by. It is small, since a text may be little but grids.
#[derive(Clone, Copy, Debug, Default)]
pub struct Name {
    at: u32,
    len: u8,
    pub part: Option<Part>,
    pub is_variable: bool,
}

impl Name {
    /// `words` are a slice of `text`, and may name neither grid.
    pub fn variable(text: &[u8], words: &[u8]) -> Self {
        let (at, len) = (offset(text, words) as u32, words.len().min(names::LONGEST) as u8);
        Self { at, len, part: names::named(words), is_variable: true }
    }

    pub fn label(text: &[u8], words: &[u8]) -> Option<Self> {
        let part = names::label(words).filter(|_| words.len() <= names::LONGEST);
        part.map(|_| Self { part, is_variable: false, ..Self::variable(text, words) })
    }

    pub fn words(self, text: &[u8]) -> &[u8] {
        &text[self.at as usize..][..self.len.into()]
    }
}

/// A grid, or what stands in a grid's place. `form` is what its form needs to read it.
#[derive(Clone, Copy, Debug)]
pub struct Found<T> {
    pub at: u32,
    /// Neighbours with the same number are one record.
    pub record: u32,
    pub name: Name,
    pub form: T,
}

pub type Id = Option<Cow<'static, [u8]>>;

pub struct Pairer<'a, R> {
    text: &'a Text<'a>,
    read: R,
    /// Whether any grid is named as a key, and any as a lock.
    has_names: [bool; 2],
    /// Whether record after record has two unnamed grids.
    has_unnamed_pairs: bool,
    /// How far the text has been searched for words against the key coming first, and the first such.
    searched: usize,
    doubt: Option<usize>,
}

impl<'a, R> Pairer<'a, R> {
    pub fn new<T>(text: &'a Text<'a>, all: &[Found<T>], read: R) -> Self {
        let has = |part: Part| all.iter().any(|found| found.name.part == Some(part));
        let mut twos = records(all).filter(|it| it.len() == 2 && it[0].name.part.is_none());
        let (has_names, has_unnamed_pairs) =
            ([Part::Key, Part::Lock].map(has), twos.nth(1).is_some());
        Self { text, read, has_names, has_unnamed_pairs, searched: 0, doubt: None }
    }

    /// Adds what a record holds. `id` gives the id that goes with each of its grids.
    pub fn add<T>(&mut self, record: &[Found<T>], id: impl Fn(usize) -> Id, sink: &mut Sink<'_, '_>)
    where
        R: Fn(&Found<T>, Part) -> Result<Grid, Cause>,
    {
        let text = self.text;
        let label =
            |index: usize| Label { id: id(index), ..Label::at(text.line(record[index].at)) };
        if let Wanted::Only(part) = sink.wanted {
            for (index, found) in record.iter().enumerate() {
                if let Some(checked) = self.check_single(found.name, part) {
                    let read = |part: Part| (self.read)(found, part);
                    sink.add(label(index), checked.and_then(|()| sink.wanted.read(read)));
                }
            }
            return;
        }
        let checked = self.check_record(record);
        for (index, pair) in record.chunks(2).enumerate() {
            let reading = checked.clone().and_then(|()| {
                let [key, lock] = self.order(&pair[0], &pair[1], record.len() > 2)?;
                sink.wanted
                    .read(|part| (self.read)(if part == Part::Key { key } else { lock }, part))
            });
            sink.add(label(2 * index), reading);
        }
    }

    /// `None` passes a grid over, where only those that are a `part` are wanted.
    fn check_single(&self, name: Name, part: Part) -> Option<Result<(), Cause>> {
        let has = |part: Part| self.has_names[usize::from(part == Part::Lock)];
        Some(match name.part {
            Some(named) if named != part && has(part) => return None,
            Some(named) if named != part => {
                Err(format!("the grid given as the {part} is named as a {named}"))
            }
            None if has(names::other(part)) || self.has_unnamed_pairs => {
                Err(format!("it is unclear which grids are {part}s; put \"{part}:\" before each"))
            }
            _ => Ok(()),
        })
    }

    /// Where a record does not pair up, any of its grids may be the odd one.
    fn check_record<T>(&self, record: &[Found<T>]) -> Result<(), Cause>
    where
        R: Fn(&Found<T>, Part) -> Result<Grid, Cause>,
    {
        let (pairs, odd) = record.as_chunks::<2>();
        let parts = || pairs.iter().map(|pair| pair.each_ref().map(|found| found.name.part));
        if let [only] = record {
            (self.read)(only, only.name.part.unwrap_or(Part::Grid))?;
            Err(match only.name.part {
                Some(part) => format!("there is a {part} with no {}", names::other(part)),
                None => "there is only one grid: a key with no lock, or a lock with no key".into(),
            })
        } else if !odd.is_empty()
            || parts().any(|[first, second]| first.is_some() && first == second)
        {
            Err(format!(
                "these {} grids do not pair up; write each key beside its lock",
                record.len()
            ))
        } else if parts().any(|it| it == [None; 2]) && parts().any(|it| it != [None; 2]) {
            Err("some grids here are named as key and lock and some are not; name all or none"
                .into())
        } else {
            Ok(())
        }
    }

    /// The key and the lock.
    fn order<'f, T>(
        &mut self,
        first: &'f Found<T>,
        second: &'f Found<T>,
        has_other_pairs: bool,
    ) -> Result<[&'f Found<T>; 2], Cause> {
        let unclear = |why: &str| format!("{why}, so it is unclear which is the key; {LABEL_THEM}");
        let are_variables = first.name.is_variable && second.name.is_variable;
        let words = [first, second].map(|found| found.name.words(self.text.bytes));
        match (first.name.part, second.name.part) {
            (Some(part), Some(_)) if names_match(words, are_variables && has_other_pairs) => {
                Ok(if part == Part::Key { [first, second] } else { [second, first] })
            }
            (Some(_), Some(_)) => {
                let [first, second] = words.map(|it| quote(it.trim_ascii()));
                Err(format!("{first} stands beside {second}; write each key beside its own lock"))
            }
            (None, None) => match self.doubt(first.at as usize, second.at as usize) {
                None => Ok([first, second]),
                Some(at) => Err(unclear(&format!(
                    "the words on line {} may put the lock first",
                    self.text.line(at as u32) + 1
                ))),
            },
            (Some(Part::Key), None) | (None, Some(Part::Lock)) if are_variables => {
                Ok([first, second])
            }
            // One name alone may be a title, as in `Lock 1`, or head a column.
            _ => Err(unclear("only one of these two grids is named")),
        }
    }

    /// Words that put the lock first, in the paragraphs of two unnamed grids or of any before them.
    fn doubt(&mut self, first: usize, second: usize) -> Option<usize> {
        if self.doubt.is_none() && second >= self.searched {
            let rest = &self.text.bytes[self.searched..];
            let start = paragraph_start(rest, first.saturating_sub(self.searched));
            let below = lines::split(&rest[second - self.searched..]);
            let last = below.take_while(|line| !line.trim_ascii().is_empty()).last();
            let end = last.map_or(rest.len(), |line| offset(rest, line) + line.len());
            let start =
                std::mem::replace(&mut self.searched, offset(self.text.bytes, &rest[end..]))
                    + start;
            let words = &self.text.bytes[start..self.searched];
            self.doubt = lock_first(words, first.saturating_sub(start)).map(|at| start + at);
        }
        self.doubt
    }
}

pub fn records<T>(all: &[Found<T>]) -> impl Iterator<Item = &[Found<T>]> {
    all.chunk_by(|a, b| a.record == b.record)
}

/// Whether a key's name and a lock's have the same number, or one has none. Where there are other
/// pairs to choose from, the words of two variables must be the same too.
fn names_match(names: [&[u8]; 2], must_be_alike: bool) -> bool {
    let [first, second] = names.map(|name| {
        let mut numbers = names::without_remark(name).split(|byte| !byte.is_ascii_digit());
        // `3x3` is a size.
        let is_size = name.windows(2).any(|it| it[0].is_ascii_digit() && it[1] == b'x');
        let number = numbers.find(|it| !it.is_empty()).filter(|_| !is_size);
        (number, names::words(name).filter(|word| names::named(word).is_none()))
    });
    match (first.0, second.0) {
        (a, b) if must_be_alike => a == b && first.1.eq(second.1),
        (a, b) => a == b || a.is_none() || b.is_none(),
    }
}

/// A paragraph takes in the line before it if that introduces it: with a word of order, a colon
/// or names alone.
fn paragraph_start(text: &[u8], at: usize) -> usize {
    let is_blank = |line: &[u8]| line.trim_ascii().is_empty();
    let mut above = lines::above(text, at);
    let top = above.by_ref().take_while(|line| !is_blank(line)).last();
    let introduces = |line: &&[u8]| {
        let speaks_of_order = ["first", "then", "order", "먼저", "순서"]
            .iter()
            .any(|word| memchr::memmem::find(line, word.as_bytes()).is_some());
        speaks_of_order
            || line.trim_ascii_end().ends_with(b":")
            || names::words(line).all(|it| names::part(it).is_some())
    };
    let first = above.find(|line| !is_blank(line)).filter(introduces).or(top);
    offset(text, first.unwrap_or_else(|| lines::before(text, at, at)))
}

/// Where the names in `words` stray from key, lock, key, lock. The key alone may head the first grid.
fn lock_first(words: &[u8], first_grid: usize) -> Option<usize> {
    let (mut open_key, mut has_lock) = (None, false);
    for (at, part) in names::mentions(words) {
        match (part, open_key) {
            (Part::Key, _) => open_key = open_key.or(Some(at)),
            (_, None) => return Some(at),
            (_, Some(_)) => (open_key, has_lock) = (None, true),
        }
    }
    let late_key = open_key.filter(|&at| has_lock || at > first_grid);
    late_key.or_else(|| names::hints_at_lock_first(words).then_some(0))
}
