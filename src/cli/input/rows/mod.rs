//! The rows form: a line a row, and blank lines, labels or a line of sizes to part the grids.

mod line;

use std::iter::Peekable;

use super::lines::{self, Text};
use super::pairs::{self, Found, Name, Pairer};
use super::record::{Cause, Sink, Wanted};

use super::{ENDS_FILE, names, offset};
use crate::grid::text::{Builder, Flaw, quote};
use crate::{Grid, Part};
use line::{Line, Row, cells_among};

/// A place in the text, and why the file ends there.
type Stop = (u32, Cause);

pub fn has_row(text: &[u8]) -> bool {
    lines::split(text).any(|line| matches!(Line::of(line), Line::Row(row) if row.is_plain()))
}

pub fn read(text: &Text<'_>, sink: &mut Sink<'_, '_>) {
    let bytes = text.bytes;
    let lines = lines::split(bytes).map(|line| (offset(bytes, line) as u32, Line::of(line)));
    let mut finder = GridFinder {
        text,
        lines: lines.clone().peekable(),
        are_single: matches!(sink.wanted, Wanted::Only(_)),
        found: Vec::new(),
        record: 0,
    };
    if let Some(count) = count_of_puzzles(lines) {
        while finder.lines.next_if(|&(at, _)| at <= count).is_some() {}
    }
    let mut stop = finder.find_all().err();
    let GridFinder { mut found, record, are_single, .. } = finder;
    if let Some((at, _)) = &mut stop {
        let unpaired = found.iter().rev().take_while(|it| it.record == record).count() % 2;
        *at = found.pop_if(|_| !are_single && unpaired == 1).map_or(*at, |it| it.at);
    }

    if let Err(cause) = check_layout(&found, are_single) {
        return sink.refuse(text.line(found[0].at), cause);
    }
    let mut pairer = Pairer::new(text, &found, |found: &Found<Shape>, part: Part| {
        grid(bytes, found).map_err(|flaw| format!("{part} {flaw}"))
    });
    pairs::records(&found).for_each(|record| pairer.add(record, |_| None, sink));
    match stop {
        Some((at, cause)) => sink.refuse(text.line(at), cause + ENDS_FILE),
        None if found.is_empty() => sink.refuse(0, super::NO_GRID),
        None => {}
    }
}

/// How many lines a grid takes, and how many cells the first has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Shape(u16, u16);

/// The place of the first line, if it only says how many lines of sizes follow, as in a judge's input.
fn count_of_puzzles<'a>(lines: impl Iterator<Item = (u32, Line<'a>)>) -> Option<u32> {
    let mut lines = lines.filter(|(_, line)| !matches!(line, Line::Blank));
    let ((at, Line::Row(first)), (_, Line::Sizes(..))) = (lines.next()?, lines.next()?) else {
        return None;
    };
    let count = first.number()?;
    let more = lines.filter(|(_, line)| matches!(line, Line::Sizes(..)));
    (count == 1 + more.count()).then_some(at)
}

/// Refuses the layouts in which what look like grids are something else.
fn check_layout(found: &[Found<Shape>], are_single: bool) -> Result<(), &'static str> {
    let is_unnamed = |it: &Found<Shape>| it.name.part.is_none();
    let is_cell = |it: &Found<Shape>| it.form == Shape(1, 1);
    let thirds_are_cells = found.iter().skip(2).step_by(3).all(|it| is_cell(it) && is_unnamed(it));
    if found.len() > 2 && found.iter().all(|it| it.form.0 == 1) && found.iter().any(is_unnamed) {
        Err("every row stands alone, so it is unclear where the grids end; remove the blank lines \
            inside them, or label each \"key\" or \"lock\"")
    } else if !are_single
        && found.len().is_multiple_of(3)
        && thirds_are_cells
        && !found.iter().all(is_cell)
    {
        Err("every third grid is a lone 0 or 1, which may be an expected answer; write answers as \
            true and false, or label each grid \"key\" or \"lock\"")
    } else {
        Ok(())
    }
}

struct GridFinder<'a, I: Iterator> {
    text: &'a Text<'a>,
    lines: Peekable<I>,
    /// Where grids are not in pairs, a line of sizes gives the next one's rows and columns.
    are_single: bool,
    found: Vec<Found<Shape>>,
    record: u32,
}

impl<'a, I: Iterator<Item = (u32, Line<'a>)>> GridFinder<'a, I> {
    fn find_all(&mut self) -> Result<(), Stop> {
        while let Some(name) = self.skip_words()? {
            match self.lines.next_if(|(_, line)| matches!(line, Line::Sizes(..))) {
                Some((at, Line::Sizes(first, second))) => self.sized(at, name, first, second)?,
                _ => _ = self.grid(name, false)?,
            }
        }
        Ok(())
    }

    /// Passes all up to a row or a line of sizes, and gives the label among it. `None` at the end.
    fn skip_words(&mut self) -> Result<Option<Name>, Stop> {
        let mut label: Option<(u32, Name)> = None;
        let empty = |(at, name): (u32, Name)| {
            let words = quote(name.words(self.text.bytes));
            (
                at,
                format!(
                    "the label {words} has no rows under it, and no grid such as [[0,1],[1,0]]"
                ),
            )
        };
        let is_passed =
            |(_, line): &(u32, Line<'_>)| !matches!(line, Line::Row(_) | Line::Sizes(..));
        while let Some((at, line)) = self.lines.next_if(is_passed) {
            match line {
                Line::Answer => self.record += 1,
                Line::Words(words)
                    if words.strip_prefix(b"- ").unwrap_or(words).starts_with(b"id:") =>
                {
                    return Err((at, "plain rows cannot have ids; write the grids as literals, or the file as CSV".into()));
                }
                Line::Words(words) | Line::Comment(words) => {
                    match (label, Name::label(self.text.bytes, words)) {
                        (Some(first), Some(name)) if first.1.part != name.part => {
                            return Err(empty(first));
                        }
                        (_, name) => label = name.map(|name| (at, name)).or(label),
                    }
                }
                _ => {}
            }
        }
        match self.lines.peek() {
            Some(_) => Ok(Some(label.unwrap_or_default().1)),
            None => label.map_or(Ok(None), |label| Err(empty(label))),
        }
    }

    /// Finds the two squares, or the single grid, that a line of sizes at `at` promises.
    fn sized(&mut self, at: u32, mut name: Name, first: usize, second: usize) -> Result<(), Stop> {
        self.record += 1;
        let (mut sides, count) = (Vec::new(), if self.are_single { 1 } else { 2 });
        for index in 0..count {
            let label =
                self.skip_words()?.filter(|_| matches!(self.lines.peek(), Some((_, Line::Row(_)))));
            let label =
                label.ok_or((at, "a line of sizes promises a grid that is missing".into()))?;
            name = if label.part.is_some() || index > 0 { label } else { name };
            let Shape(rows, cols) = self.grid(name, index + 1 < count)?;
            sides.push([rows, cols].map(usize::from));
        }
        let is_named = name.part.is_some();
        let cause = match sides[..] {
            [only] if only == [first, second] => return Ok(()),
            [a, b]
                if [a, b] != [[first; 2], [second; 2]] && [b, a] != [[first; 2], [second; 2]] =>
            {
                None
            }
            [a, b] if a <= b || is_named => return Ok(()),
            [_, _] => Some(
                "after the line of sizes the larger grid comes first, so it is unclear which is \
                the key; label them \"key\" and \"lock\"",
            ),
            _ => None,
        };
        self.found.truncate(self.found.len() - count);
        Err((at, cause.unwrap_or("what follows is not what this line of sizes says").into()))
    }

    /// Passes the rows of a grid, which may have to end once it is a square.
    fn grid(&mut self, mut name: Name, ends_as_square: bool) -> Result<Shape, Stop> {
        let (mut start, mut rows, mut cols) = (0, 0, 0);
        while let Some(&(at, Line::Row(row))) = self.lines.peek() {
            if rows == 0 {
                (start, cols) = (at, row.len().min(u16::MAX.into()));
                let label = || Name::label(self.text.bytes, row.comment.get(1..)?);
                name = name.part.map(|_| name).or_else(label).unwrap_or_default();
            } else if ends_as_square && rows == cols {
                break;
            } else if rows == Grid::MAX_SIDE {
                return Err((start, format!("grid {}", Flaw::TooTall)));
            }
            rows += 1;
            self.lines.next();
        }
        self.check_end().map_err(|cause| (start, cause))?;
        let form = Shape(rows as u16, cols as u16);
        self.found.push(Found { at: start, record: self.record, name, form });
        Ok(form)
    }

    /// Words right under a row may be a damaged row, or part one grid or two.
    fn check_end(&mut self) -> Result<(), Cause> {
        let is_unlabelled = |(_, line): &(u32, Line<'_>)| matches!(line, Line::Words(words) | Line::Comment(words) if names::label(words).is_none());
        while let Some((at, line @ (Line::Words(words) | Line::Comment(words)))) =
            self.lines.next_if(is_unlabelled)
        {
            let is_rule = words.len() > 2 && words.iter().all(|byte| b"-=`".contains(byte));
            let is_inside = matches!(self.lines.peek(), Some((_, Line::Row(_))));
            if !is_rule && (is_inside || matches!(line, Line::Words(_))) {
                let (line, words) = (self.text.line(at) + 1, quote(words));
                return Err(format!(
                    "line {line} is not a row ({words}), and no blank line parts it from the grid"
                ));
            }
        }
        Ok(())
    }
}

/// Reads a grid that has been found. The error follows the grid's name.
fn grid(text: &[u8], found: &Found<Shape>) -> Result<Grid, String> {
    let at = found.at as usize;
    let rows =
        lines::split(&text[at..]).take(found.form.0.into()).filter_map(|line| {
            match Line::of(line) {
                Line::Row(row) => Some(row),
                _ => None,
            }
        });
    let (rows, mut builder) = (Vec::from_iter(rows), Builder::default());
    rows.iter().for_each(|row| row.add_to(&mut builder));
    if let [Row { is_list: true, .. }] = rows[..] {
        builder.fail(Flaw::Flat);
    }
    let above = lines::above(text, at).next().unwrap_or_default();
    let is_indexed = matches!(above, [b',' | b';', ..])
        && rows[0].empty_cells[0] == 0
        && matches!(Line::of(above), Line::Words(_));
    if is_indexed
        || text[at..].starts_with(b"0,1,2")
        || text[at..].starts_with(b",0,1") && rows.len() > 1 && rows[1].empty_cells[0] == 0
    {
        return Err(
            "has a data frame's index or header; save it with index=False, header=False".into()
        );
    }
    let grid = builder.finish().map_err(|flaw| flaw.to_string())?;

    let is_wide = grid.cols() > grid.rows();
    let has_no_hole = || grid.to_rows().iter().flatten().all(|&cell| cell == 1);
    Err(match Line::of(above) {
        _ if rows.iter().any(|row| row.empty_cells[0] != rows[0].empty_cells[0])
            || rows.iter().any(|row| row.empty_cells != [0; 2]) && has_no_hole() =>
        {
            "has empty cells; write 0 for each hole".into()
        }
        Line::Words(words) if grid.cols() > 1 && cells_among(words) == grid.cols() => {
            format!(
                "may start among the words above it ({}); put those on a line of their own",
                quote(words)
            )
        }
        Line::Words(words) | Line::Comment(words) if is_wide && names_both(words) => {
            SIDE_BY_SIDE.into()
        }
        _ if rows.len() > 1 && rows.iter().all(|row| row.has_gap()) => SIDE_BY_SIDE.into(),
        _ => return Ok(grid),
    })
}

const SIDE_BY_SIDE: &str = "looks like two grids side by side; write the lock under the key";

fn names_both(words: &[u8]) -> bool {
    names::has_only_fillers(words)
        && names::mentions(words).count() > 1
        && names::named(words).is_none()
}
