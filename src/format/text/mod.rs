//! The forms that are not JSON. Each finds grids, and [`pair`] makes puzzles of them.

mod literal;
mod names;
mod naming;
mod operation;
mod pair;
mod pasted;
mod row_line;
mod rows;
mod table;

use std::fmt::Display;

use super::builder::Flaw;
use super::{Form, REST_IS_LOST, json};
use crate::generate::Puzzle;
use crate::{Grid, Part};
use names::Name;

const NO_GRID: &str = "there is no grid here: write one as [[0,1],[1,0]], or as lines of 0 and 1";

const FLAT_LIST: &str = "is one flat list, but a grid is a list of rows, as in [[0,1],[1,0]]";

/// What a form finds in its text.
#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "nearly all are grids")]
enum Found {
    Grid(FoundGrid),
    /// No puzzle reaches across this: it is the end of a record or of a table row.
    Boundary,
    /// A reason to refuse all grids up to the boundaries around it.
    Doubt(Refusal),
    /// Text that spoils the puzzle that it is in. Nothing follows it but a new puzzle.
    Damage(Refusal),
}

#[derive(Debug)]
struct FoundGrid {
    /// Counting from 0.
    line: u64,
    name: Option<Name>,
    grid: Result<Grid, Flaw>,
}

/// Why there is no puzzle at a line, which counts from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub line: u64,
    pub cause: String,
}

impl Refusal {
    pub fn new(line: u64, cause: impl Display) -> Self {
        Self { line, cause: cause.to_string() }
    }
}

/// Passes each puzzle of a whole file to `each`, with its line.
pub fn parse<E>(
    text: &[u8],
    form: Option<Form>,
    mut each: impl FnMut(u64, Result<&Puzzle, &str>) -> Result<(), E>,
) -> Result<(), E> {
    if text.trim_ascii().is_empty() {
        return Ok(());
    }
    let mut puzzles = pair::puzzles(finder(text, form, false)).peekable();
    if puzzles.peek().is_none() {
        return each(0, Err(no_grid(text)));
    }
    puzzles.try_for_each(|puzzle| match puzzle {
        Ok((line, puzzle)) => each(line, Ok(&puzzle)),
        Err(Refusal { line, cause }) => each(line, Err(&cause)),
    })
}

/// Reads a text that is to hold one grid alone.
pub fn one_grid(text: &[u8], part: Part) -> Result<Grid, Refusal> {
    if let Ok(json) = str::from_utf8(text.trim_ascii())
        && let Ok(grid) = json::grid(json)
    {
        return Ok(grid);
    }
    let mut only = None;
    for found in finder(text, None, true)() {
        match found {
            Found::Damage(Refusal { line, cause }) => {
                return Err(Refusal::new(
                    line,
                    cause.trim_end_matches(REST_IS_LOST).trim_end_matches("; "),
                ));
            }
            Found::Grid(FoundGrid { line, .. }) if only.is_some() => {
                let cause = format!("a second grid starts here, but the {part} is to be alone");
                return Err(Refusal::new(line, cause));
            }
            Found::Grid(found) => only = Some(found),
            Found::Boundary | Found::Doubt(_) => {}
        }
    }
    let FoundGrid { line, name, grid } = only.ok_or_else(|| Refusal::new(0, no_grid(text)))?;
    match name {
        Some(Name { part: named, is_sure: true, .. }) if named != part => Err(Refusal::new(
            line,
            format_args!("the grid given as the {part} is named as a {named}"),
        )),
        _ => grid.map_err(|flaw| Refusal::new(line, flaw.describe(part))),
    }
}

type Finds<'a> = Box<dyn Iterator<Item = Found> + 'a>;

/// A way to go through the text's grids any number of times, since they may be too many to keep.
fn finder<'a>(text: &'a [u8], form: Option<Form>, is_one_grid: bool) -> impl Fn() -> Finds<'a> {
    let is_pasted = form.map_or_else(|| pasted::has_literal(text), |form| form == Form::Pasted);
    let by_line = is_pasted && pasted::has_two_on_a_line(text);
    move || {
        if is_pasted {
            Box::new(pasted::find(text, by_line))
        } else {
            Box::new(rows::find(text, is_one_grid))
        }
    }
}

fn no_grid(text: &[u8]) -> &'static str {
    if text.contains(&0) { "this is not a text file: it has zero bytes in it" } else { NO_GRID }
}
