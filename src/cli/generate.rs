//! `lockfit gen`: seeded puzzles as JSON Lines.

use std::io::{self, Write};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::outcome::{Failure, Status};
use crate::cli::input::literal;
use crate::generate::{Family, Generator, Puzzle, Size};

const EXAMPLES: &str = "\
Examples:
  lockfit gen --count 3 --answers
  lockfit gen --count 200000 --family near-miss --key-size 20 --lock-size 20 > batch.jsonl
  lockfit gen --key-size 100x30 --lock-size 64 --family planted | lockfit solve";

/// Writes seeded puzzles as JSON Lines
///
/// The same flags and version give the same bytes on every machine.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// How many puzzles to write
    #[arg(long, value_name = "N", default_value_t = 10)]
    count: u64,
    /// The kind of puzzle
    #[arg(long, value_name = "F", default_value = "mixed", value_parser = family_parser())]
    family: Family,
    #[command(flatten)]
    draws: Draws,
    /// Add "opens", the right answer, to each puzzle
    #[arg(long)]
    answers: bool,
}

/// The flags that `gen` and `bench` share.
#[derive(Debug, clap::Args)]
pub struct Draws {
    /// The seed of the random draws
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,
    /// The key's rows and columns; one number for a square
    #[arg(long, value_name = "R[xC]", value_parser = parse_size)]
    pub key_size: Option<Size>,
    /// The lock's rows and columns; one number for a square
    #[arg(long, value_name = "R[xC]", value_parser = parse_size)]
    pub lock_size: Option<Size>,
}

pub fn family_parser() -> impl TypedValueParser<Value = Family> {
    let values =
        Family::ALL.iter().map(|&family| PossibleValue::new(family.name()).help(about(family)));
    PossibleValuesParser::new(values).try_map(|name| {
        Family::ALL.iter().copied().find(|family| family.name() == name).ok_or("no such family")
    })
}

fn about(family: Family) -> &'static str {
    match family {
        Family::Random => "Every cell a fair coin; almost never opens",
        Family::Planted => "A key of 10 to 90% bumps, stamped at a random turn and offset; opens",
        Family::NearMiss => "Planted, then one lock cell on or beside a hole is flipped",
        Family::Sparse => "Near-miss with a key of 2% bumps",
        Family::Periodic => "Near-miss with a solid, striped or chequered key",
        Family::Edge => {
            "No holes, all holes, an empty or full key, one-cell overlaps at each corner"
        }
        Family::Mixed => "All of the above",
        Family::Hard => "Half open, mostly in one placement; the others stay shut by a hair",
    }
}

pub fn parse_size(text: &str) -> Result<Size, &'static str> {
    let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let size = rows.parse().ok().zip(cols.parse().ok());
    size.ok_or("write one side, as in 20, or rows and columns, as in 20x30")
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let Draws { seed, key_size, lock_size } = arguments.draws;
    let generator = Generator::new(arguments.family, key_size, lock_size, seed);
    let puzzles = (1..=arguments.count).zip(generator.map_err(Failure::new)?);
    write_all(puzzles, arguments.answers).map_err(Failure::Output)?;
    Ok(Status::Done)
}

fn write_all(puzzles: impl Iterator<Item = (u64, Puzzle)>, answers: bool) -> io::Result<()> {
    const WRITE_SIZE: usize = 64 << 10;
    let mut stdout = io::stdout().lock();
    let mut text = Vec::new();
    for (id, Puzzle { key, lock }) in puzzles {
        write!(text, r#"{{"id":{id},"key":"#)?;
        literal::write(&mut text, &key);
        text.extend_from_slice(br#","lock":"#);
        literal::write(&mut text, &lock);
        if answers {
            write!(text, r#","opens":{}"#, crate::solve(&key, &lock).is_some())?;
        }
        text.extend_from_slice(b"}\n");
        if text.len() >= WRITE_SIZE {
            stdout.write_all(&text)?;
            text.clear();
        }
    }
    stdout.write_all(&text)?;
    stdout.flush()
}
