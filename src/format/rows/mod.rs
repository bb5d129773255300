//! The rows form: a line a row, and blank lines, labels or a line of sizes to part the grids.

mod line;

use std::iter::{self, Peekable};

use super::builder::Builder;
use super::cell::{quote, shows_grid};
use super::error::{Cause, Flaw, Note, Refusal};
use super::lines;
use super::names::{self, Name};
use super::pair::{Found, Item};
use super::whole::LineNotes;
use crate::{Grid, Part};
pub use line::is_plain_row;
use line::{Line, cells_among, classify};

/// Where grids `are_single` and not in pairs, a line of sizes gives the next one's rows and columns.
pub fn items(text: &[u8], are_single: bool) -> impl Iterator<Item = Item> {
    let all_lines = || (0..).zip(lines::split(text).map(classify));
    let count_line = count_of_puzzles(all_lines());
    let numbered = || all_lines().filter(move |&(number, _)| Some(number) != count_line);
    let lines = numbered().peekable();
    let mut reader = Reader {
        lines,
        are_single,
        sides: Vec::new(),
        sides_line: 0,
        doubt: None,
        is_answered: false,
    };
    let (mut refusal, mut has_ended) = (double_spacing(numbered()), false);
    let items = iter::from_fn(move || {
        let follows_answer = reader.is_answered;
        let next = (!has_ended).then(|| refusal.take().map_or_else(|| reader.grid(), Err))?;
        has_ended = next.is_err();
        // A line of sizes starts a puzzle and an answer ends one, whatever else there is.
        let boundary =
            (follows_answer || !has_ended && reader.sides.len() == 1).then_some(Item::Boundary);
        Some(boundary.into_iter().chain([next.transpose()?.map_or_else(Item::Damage, Item::Grid)]))
    });
    items.flatten()
}

/// A note for each grid that is commented out.
pub fn notes(text: &[u8]) -> LineNotes {
    let is_grid = |line: &[u8]| {
        let comment = &line[line::comment_start(line)..];
        let start = comment.iter().position(|byte| !b"#/".contains(byte));
        start.is_some_and(|start| is_plain_row(&comment[start..]) || shows_grid(comment))
    };
    let mut was_grid = false;
    let starts = (0..)
        .zip(lines::split(text).map(is_grid))
        .filter(|it| !std::mem::replace(&mut was_grid, it.1) && it.1);
    starts.map(|(line, _)| (line, Note::Commented)).collect()
}

/// The first line, if it only says how many lines of sizes follow, as in a judge's input.
fn count_of_puzzles<'a>(lines: impl Iterator<Item = (u64, Line<'a>)>) -> Option<u64> {
    let mut lines = lines.filter(|(_, line)| !matches!(line, Line::Blank));
    let ((number, Line::Row(first)), (_, Line::Sizes(..))) = (lines.next()?, lines.next()?) else {
        return None;
    };
    let count = first.number()?;
    let more = lines.filter(|(_, line)| matches!(line, Line::Sizes(..)));
    (count == 1 + more.count()).then_some(number)
}

/// With a blank line after every row, each row would be read as a grid.
fn double_spacing<'a>(lines: impl Iterator<Item = (u64, Line<'a>)>) -> Option<Refusal> {
    let (mut first, mut last) = (None, None);
    let (mut rows, mut labels) = (0_u64, 0);
    for (number, line) in lines {
        match line {
            Line::Row(_) if last.is_some_and(|last| last + 1 == number) => return None,
            Line::Row(_) => (first, last, rows) = (first.or(Some(number)), Some(number), rows + 1),
            Line::Words { name: Some(Name { is_sure: true, .. }), .. } => labels += 1,
            _ => {}
        }
    }
    first.filter(|_| rows > labels.max(2)).map(|line| Cause::DoubleSpaced.at(line))
}

struct Reader<I: Iterator> {
    lines: Peekable<I>,
    are_single: bool,
    /// The sides that a line of sizes has promised, and that have not come yet.
    sides: Vec<usize>,
    sides_line: u64,
    /// The name for unnamed grids, once a title has spoken against the key coming first.
    doubt: Option<Name>,
    /// Whether `true` or `false` stood right under the last grid.
    is_answered: bool,
}

impl<'a, I: Iterator<Item = (u64, Line<'a>)>> Reader<I> {
    fn grid(&mut self) -> Result<Option<Found>, Refusal> {
        let (mut name, mut last_line): (Option<Name>, u64) = (None, 0);
        let mut above = None;
        let empty = |line: u64, label: Name| Cause::EmptyLabel(label.part).ending_file().at(line);
        let (line, first_row) = loop {
            let next = self.lines.peek().copied();
            match next {
                Some((line, Line::Row(row))) if !row.is_an_answer() => break (line, row),
                None | Some((_, Line::Sizes(..))) if !self.sides.is_empty() => {
                    return Err(Cause::MissingGrid.ending_file().at(self.sides_line));
                }
                None => {
                    return name
                        .filter(|it| it.is_sure)
                        .map_or(Ok(None), |it| Err(empty(last_line, it)));
                }
                Some((line, Line::Sizes(a, b))) => {
                    (self.sides, self.sides_line) = (vec![a, b], line)
                }
                Some((line, Line::Words { name: Some(next), .. })) => match name
                    .filter(|it| it.is_sure)
                {
                    Some(label) if next.is_sure && label != next => return Err(empty(line, label)),
                    label => name = label.or(Some(next)),
                },
                _ => {}
            }
            if matches!(next, Some((_, Line::Words { text, .. })) if names::lists_lock_first(text, b""))
            {
                self.doubt = (!self.are_single).then_some(Name::mention(Part::Lock));
            }
            above = next.map(|(_, line)| line);
            last_line = self.lines.next().map_or(last_line, |(line, _)| line);
        };

        let mut builder = Builder::default();
        let ends_as_square = self.sides.len() == 2 && !self.are_single;
        while let Some(&(_, Line::Row(row))) = self.lines.peek() {
            self.is_answered = builder.cols > 1 && row.is_an_answer();
            if self.is_answered || ends_as_square && builder.rows == builder.cols.max(1) {
                break;
            }
            row.add_to(&mut builder);
            if builder.rows > Grid::MAX_SIDE {
                return Err(Cause::Grid(Part::Grid, Flaw::TooTall).ending_file().at(line));
            } else if row.indent != first_row.indent {
                builder.fail(Flaw::Misaligned(builder.rows));
            }
            self.lines.next();
        }
        if first_row.is_list && builder.rows == 1 {
            builder.fail(Flaw::Flat);
        }
        if let Some(Line::Words { text, is_comment: false, .. }) = above
            && builder.cols > 1
            && cells_among(text) == builder.cols
        {
            builder.fail(Flaw::StartsAbove(quote(text)));
        }
        let name = name.or(first_row.name).or(self.doubt);
        let checked =
            self.check_sides(builder.rows, builder.cols, name).and_then(|()| self.check_end());
        checked.map_err(|cause| cause.ending_file().at(line))?;
        Ok(Some(Found { line, name, grid: builder.finish() }))
    }

    fn check_sides(&mut self, rows: usize, cols: usize, name: Option<Name>) -> Result<(), Cause> {
        let is_named = name.is_some_and(|name| name.is_sure);
        match self.sides[..] {
            [] => {}
            [first, second] if self.are_single && (first, second) == (rows, cols) => {
                self.sides.clear()
            }
            _ if self.are_single || rows != cols || !self.sides.contains(&rows) => {
                return Err(Cause::OtherSize(rows, cols));
            }
            [first, second] if rows > first.min(second) && !is_named => {
                return Err(Cause::LargerFirst);
            }
            [first, second] => self.sides = vec![if rows == first { second } else { first }],
            _ => self.sides.clear(),
        }
        Ok(())
    }

    /// Words right under a row may be a damaged row, or part one grid or two.
    fn check_end(&mut self) -> Result<(), Cause> {
        let is_unlabelled = |(_, line): &(u64, Line<'_>)| {
            matches!(line, Line::Words { name: None | Some(Name { is_sure: false, .. }), .. })
        };
        while let Some((line, Line::Words { text, is_comment, .. })) =
            self.lines.next_if(is_unlabelled)
        {
            let is_rule = text.len() > 2 && text.iter().all(|byte| b"-=`".contains(byte));
            let is_inside =
                matches!(self.lines.peek(), Some((_, Line::Row(row))) if !row.is_an_answer());
            if !is_rule && (!is_comment || is_inside) {
                return Err(Cause::NotRow(line + 1, quote(text)));
            }
        }
        Ok(())
    }
}
