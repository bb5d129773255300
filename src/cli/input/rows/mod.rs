//! The rows form: a line a row, and blank lines, labels or a line of sizes to part the grids.

mod line;

use std::iter::{self, Peekable};

use super::error::{Assumption, Cause, LineNotes, Note, Refusal};
use super::glance::{is_plain_row, shows_grid};
use super::lines;
use super::names::{self, Name};
use super::pair::{Evidence, Finder, Found, Item};
use crate::grid::text::{Builder, Flaw, quote};
use crate::{Grid, Part};
use line::{Line, cells_among, classify};

pub struct Rows<'a> {
    pub text: &'a [u8],
    /// Where grids are not in pairs, a line of sizes gives the next one's rows and columns.
    pub are_single: bool,
}

impl Finder for Rows<'_> {
    type Grid = Builder;

    fn items(&self) -> impl Iterator<Item = Item<Builder>> {
        items(self.text, self.are_single)
    }

    fn read(&self, grid: Builder) -> Result<Grid, Flaw> {
        grid.finish()
    }

    fn order_doubt(&self) -> Option<Assumption> {
        names::order_doubt(self.text)
    }

    fn notes(&self) -> LineNotes {
        commented_grids(self.text)
    }
}

fn items(text: &[u8], are_single: bool) -> impl Iterator<Item = Item<Builder>> {
    let all_lines = || (0..).zip(lines::split(text).map(classify));
    let count_line = count_of_puzzles(all_lines());
    let numbered = || all_lines().filter(move |&(number, _)| Some(number) != count_line);
    let lines = numbered().peekable();
    let mut reader = Reader {
        lines,
        are_single,
        sides: Vec::new(),
        sides_line: 0,
        listed_first: None,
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

fn commented_grids(text: &[u8]) -> LineNotes {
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
            Line::Words { name: Some(name), .. } if name.is_label() => labels += 1,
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
    /// Which came first in the last title that stood right above a grid and listed both.
    listed_first: Option<Part>,
    /// Whether `true` or `false` stood right under the last grid.
    is_answered: bool,
}

impl<'a, I: Iterator<Item = (u64, Line<'a>)>> Reader<I> {
    fn grid(&mut self) -> Result<Option<Found<Builder>>, Refusal> {
        let (mut name, mut last_line): (Option<Name>, u64) = (None, 0);
        let (mut above, mut listed_first) = (None, None);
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
                        .filter(|it| it.is_label())
                        .map_or(Ok(None), |it| Err(empty(last_line, it)));
                }
                Some((line, Line::Sizes(a, b))) => {
                    (self.sides, self.sides_line) = (vec![a, b], line)
                }
                Some((line, Line::Words { name: Some(next), .. })) => {
                    match name.filter(|it| it.is_label()) {
                        Some(label) if next.is_label() && label != next => {
                            return Err(empty(line, label));
                        }
                        label => name = label.or(Some(next)),
                    }
                }
                _ => {}
            }
            if let Some((_, Line::Words { text, .. })) = next
                && (text == b"---" || text.iter().any(names::is_letter))
            {
                listed_first = names::listed_first(text, b"");
            }
            above = next.map(|(_, line)| line);
            last_line = self.lines.next().map_or(last_line, |(line, _)| line);
        };

        self.listed_first = listed_first.or(self.listed_first);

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
                let words = format!("row {} starts in another column than row 1", builder.rows);
                builder.fail(Flaw::Other(words));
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
            let words = format!("may start in the line above ({}), among words", quote(text));
            builder.fail(Flaw::Other(words));
        }
        let name = name.or(first_row.name);
        let checked =
            self.check_sides(builder.rows, builder.cols, name).and_then(|()| self.check_end());
        checked.map_err(|cause| cause.ending_file().at(line))?;
        let is_contested =
            name.is_none() && !self.are_single && self.listed_first == Some(Part::Lock);
        let is_one_cell = (builder.rows, builder.cols) == (1, 1) && builder.flaw.is_none();
        let evidence = Evidence { name, is_contested, assumption: None };
        Ok(Some(Found { line, evidence, is_one_cell, grid: builder }))
    }

    fn check_sides(&mut self, rows: usize, cols: usize, name: Option<Name>) -> Result<(), Cause> {
        let is_named = name.is_some_and(|name| name.is_label());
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
        let is_unlabelled = |(_, line): &(u64, Line<'_>)| matches!(line, Line::Words { name, .. } if !name.is_some_and(Name::is_label));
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
