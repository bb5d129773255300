//! The rows form: a line a row, and blank lines, labels or a line of sizes to part the grids.

use std::iter::{self, Peekable};

use super::names::{self, Name, Order};
use super::row_line::{Line, cells_among, classify};
use super::{FLAT_LIST, Found, FoundGrid, Refusal};
use crate::Grid;
use crate::format::builder::Builder;
use crate::format::cell::quote;
use crate::format::{REST_IS_LOST, lines};

/// In a text that `is_one_grid`, a line of sizes gives that grid's rows and columns.
pub fn find(text: &[u8], is_one_grid: bool) -> impl Iterator<Item = Found> {
    let all_lines = || (0..).zip(lines::split(text).map(classify));
    let count_line = count_of_puzzles(all_lines()).filter(|_| !is_one_grid);
    let numbered = || all_lines().filter(move |&(number, _)| Some(number) != count_line);
    let mut reader = Reader {
        lines: numbered().peekable(),
        is_one_grid,
        sides: Vec::new(),
        sides_line: 0,
        order: Order::KeyFirst,
    };
    let mut refusal = double_spacing(numbered());
    let mut has_ended = false;
    let finds = iter::from_fn(move || {
        if has_ended {
            return None;
        }
        let next = refusal.take().map_or_else(|| reader.grid(), Err);
        has_ended = next.is_err();
        // A line of sizes starts a puzzle, whatever came before it.
        let boundary = (!has_ended && reader.sides.len() == 1).then_some(Found::Boundary);
        Some(
            boundary.into_iter().chain([next.transpose()?.map_or_else(Found::Damage, Found::Grid)]),
        )
    });
    finds.flatten()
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
    let cause = "every row stands alone, so it is unclear where the grids end; \
        remove the blank lines inside them, or label each \"key\" or \"lock\"";
    first.filter(|_| rows > labels.max(2)).map(|line| Refusal::new(line, cause))
}

struct Reader<I: Iterator> {
    lines: Peekable<I>,
    is_one_grid: bool,
    /// The sides that a line of sizes has promised, and that have not come yet.
    sides: Vec<usize>,
    sides_line: u64,
    /// What a title has said of the order.
    order: Order,
}

impl<'a, I: Iterator<Item = (u64, Line<'a>)>> Reader<I> {
    fn grid(&mut self) -> Result<Option<FoundGrid>, Refusal> {
        let (mut name, mut last_line): (Option<Name>, u64) = (None, 0);
        let mut above = None;
        let (line, first_row) = loop {
            let next = self.lines.peek().copied();
            if let Some((_, Line::Words { text, .. })) = next
                && let Some(order) = names::listed(text)
            {
                self.order = order.doubted();
            }
            match next {
                Some((line, Line::Row(row))) if !row.is_an_answer() => break (line, row),
                None if self.sides.is_empty() => {
                    let label = name.filter(|name| name.is_sure);
                    return label.map_or(Ok(None), |label| Err(empty(last_line, label)));
                }
                None | Some((_, Line::Sizes(..))) if !self.sides.is_empty() => {
                    return Err(lost(
                        self.sides_line,
                        "a line of sizes promises a grid that is missing",
                    ));
                }
                Some((line, Line::Sizes(first, second))) => {
                    (self.sides, self.sides_line) = (vec![first, second], line);
                }
                Some((line, Line::Words { name: Some(next), .. })) => match name {
                    Some(label) if label.is_sure && next.is_sure && label != next => {
                        return Err(empty(line, label));
                    }
                    Some(label) if label.is_sure => {}
                    _ => name = Some(next),
                },
                _ => {}
            }
            above = next.map(|(_, line)| line);
            last_line = self.lines.next().map_or(last_line, |(line, _)| line);
        };

        let mut builder = Builder::default();
        let is_square = !self.sides.is_empty() && !self.is_one_grid;
        while let Some(&(_, Line::Row(row))) = self.lines.peek() {
            row.add_to(&mut builder);
            let (rows, cols) = builder.size();
            if rows > Grid::MAX_SIDE {
                let cause =
                    format!("this grid has more than {} rows, which is the limit", Grid::MAX_SIDE);
                return Err(lost(line, &cause));
            }
            if row.indent != first_row.indent {
                builder.fail(|| format!("row {rows} starts in another column than row 1"));
            }
            self.lines.next();
            if is_square && rows == cols && self.sides.len() == 2 {
                break;
            }
        }
        let (rows, cols) = builder.size();
        if first_row.is_list && rows == 1 {
            builder.fail(|| FLAT_LIST.to_owned());
        }
        if let Some(Line::Words { text, is_comment: false, .. }) = above
            && cols > 1
            && cells_among(text) == cols
        {
            builder.fail(|| format!("may start in the line above ({}), among words", quote(text)));
        }
        let name = name.or(first_row.name).or(self.order.name(0));
        self.check_sides(builder.size(), name).map_err(|cause| lost(line, &cause))?;
        self.check_end().map_err(|cause| lost(line, &cause))?;
        Ok(Some(FoundGrid { line, name, grid: builder.finish() }))
    }

    fn check_sides(
        &mut self,
        (rows, cols): (usize, usize),
        name: Option<Name>,
    ) -> Result<(), String> {
        let is_named = name.is_some_and(|name| name.is_sure);
        match self.sides[..] {
            [] => {}
            [first, second] if self.is_one_grid && (first, second) == (rows, cols) => {
                self.sides.clear()
            }
            _ if self.is_one_grid || rows != cols || !self.sides.contains(&rows) => {
                return Err(format!(
                    "this grid is {rows}x{cols}, which is not what the line of sizes says"
                ));
            }
            [first, second] if rows > first.min(second) && !is_named => {
                return Err(
                    "after the line of sizes the larger grid comes first, so it is unclear \
                    which is the key; label them \"key\" and \"lock\""
                        .to_owned(),
                );
            }
            [first, second] => self.sides = vec![first + second - rows],
            _ => self.sides.clear(),
        }
        Ok(())
    }

    /// Words right under a row may be a damaged row, or part one grid or two.
    fn check_end(&mut self) -> Result<(), String> {
        let is_unlabelled = |(_, line): &(u64, Line<'_>)| {
            matches!(line, Line::Words { name: None | Some(Name { is_sure: false, .. }), .. })
        };
        while let Some((line, Line::Words { text, is_comment, .. })) =
            self.lines.next_if(is_unlabelled)
        {
            let is_rule = text.len() > 2 && text.iter().all(|byte| b"-=`".contains(byte));
            let is_inside = matches!(self.lines.peek(), Some((_, Line::Row(_))));
            if !is_rule && (!is_comment || is_inside) {
                return Err(format!(
                    "line {} is not a row ({}), and no blank line parts it from the grid",
                    line + 1,
                    quote(text)
                ));
            }
        }
        Ok(())
    }
}

fn lost(line: u64, cause: &str) -> Refusal {
    Refusal::new(line, format_args!("{cause}; {REST_IS_LOST}"))
}

fn empty(line: u64, label: Name) -> Refusal {
    lost(
        line,
        &format!(
            "the label \"{}\" has no rows under it, and no grid such as [[0,1],[1,0]]",
            label.part
        ),
    )
}
