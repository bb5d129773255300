//! `lockfit show`: each puzzle as a picture.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::output::{Kind, OutputFile};
use super::{Failure, Status, files, refuse};
use crate::check::picture::terminal::{Colour, InCharacters};
use crate::check::picture::{Picture, svg};
use crate::visible::visible;

const EXAMPLES: &str = "\
Examples:
  lockfit show --key '[[0,0,0],[1,0,0],[0,1,1]]' --lock '[[1,1,1],[1,1,0],[1,0,1]]'
  lockfit gen --count 3 --family near-miss | lockfit show
  lockfit show puzzle.txt --svg puzzle.svg";

/// More would make a file that no browser opens with ease.
const MOST_IN_SVG: usize = 100;

/// Draws the key, the lock and the key in place
///
/// For a lock that stays shut, it draws the placement with the fewest wrong cells.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, override_usage = files::usage("show"))]
pub struct Arguments {
    #[command(flatten)]
    input: files::Arguments,
    /// Write the pictures to an SVG file instead
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    match &arguments.svg {
        Some(path) => to_svg(&arguments.input, path),
        None => to_terminal(&arguments.input),
    }
}

fn to_terminal(input: &files::Arguments) -> Result<Status, Failure> {
    let mut out = anstream::stdout().lock();
    let mut gap = "";
    for_each_picture(input, |picture| {
        let text =
            format!("{}{}", std::mem::replace(&mut gap, "\n"), InCharacters(&picture, Colour::On));
        out.write_all(text.as_bytes()).map_err(Failure::Output)
    })
}

fn to_svg(input: &files::Arguments, path: &Path) -> Result<Status, Failure> {
    let file = OutputFile::new(path, Kind::Svg, input.paths())?;
    let mut pictures = Vec::new();
    let status = for_each_picture(input, |picture| {
        if pictures.len() == MOST_IN_SVG {
            return Err(
                file.failure(format_args!("one SVG file takes at most {MOST_IN_SVG} puzzles"))
            );
        }
        pictures.push(picture);
        Ok(())
    })?;
    if !pictures.is_empty() {
        file.write(&svg::Page(&pictures).to_string())?;
    }
    Ok(status)
}

/// A puzzle that is too large is told of and passed over, like a bad one.
fn for_each_picture(
    input: &files::Arguments,
    mut each: impl FnMut(Picture) -> Result<(), Failure>,
) -> Result<Status, Failure> {
    let mut all_drawn = true;
    let status = input.for_each(|name, record| {
        let Ok(puzzle) = &record.puzzle else { return Ok(()) };
        let Some(mut picture) = Picture::new(puzzle) else {
            let [key, lock] =
                [&puzzle.key, &puzzle.lock].map(|it| format!("{}x{}", it.rows(), it.cols()));
            refuse(format_args!(
                "{name}: the puzzle at line {} is too large to draw: the key is {key} and the lock \
                 {lock}, but a picture takes sides up to 64. `lockfit solve` can answer it",
                record.line
            ));
            all_drawn = false;
            return Ok(());
        };
        picture.headings.splice(..0, record.id.map(|id| format!("Puzzle {}", visible(&id))));
        each(picture)
    })?;
    Ok(if all_drawn { status } else { Status::BadInput })
}
