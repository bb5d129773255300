//! The `lockfit` command: its arguments, and a module for each subcommand.
//!
//! What is public here is so only for the project's own tests and fuzz targets.

#![allow(missing_docs)]

mod bench;
mod check;
mod files;
mod generate;
pub mod input;
mod matching;
mod notebook;
mod outcome;
mod output;
mod runner;
mod show;
mod solution;
pub mod solve;
mod wildcards;

use std::ffi::OsString;
use std::io::{self, Write};
use std::num::NonZero;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use outcome::{Failure, Status, refuse};

const EXAMPLES: &str = "\
Examples:
  lockfit solve --key '[[0,0,0],[1,0,0],[0,1,1]]' --lock '[[1,1,1],[1,1,0],[1,0,1]]'
  lockfit match keys.jsonl locks.jsonl
  lockfit check my_solution.py
  lockfit gen --count 1 --family planted | lockfit show
  lockfit bench";

/// Solves the Lock and Key puzzle: can a 0/1 key, turned and shifted, fill every hole of a lock
/// and touch none of its bumps?
#[derive(Debug, Parser)]
#[command(name = "lockfit", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    Solve(solve::Arguments),
    Match(matching::Arguments),
    Check(check::Arguments),
    Show(show::Arguments),
    Gen(generate::Arguments),
    Bench(bench::Arguments),
    /// Writes a completion script for a shell
    #[command(after_help = "Example:\n  source <(lockfit completions bash)")]
    Completions {
        shell: Shell,
    },
}

/// Runs the command, whose name is the first of `words`, and gives its exit status.
pub fn main(words: Vec<OsString>) -> u8 {
    let words = if cfg!(windows) { wildcards::expand(words) } else { words };
    let outcome = match Arguments::parse_from(words).command {
        Command::Solve(arguments) => solve::run(&arguments),
        Command::Match(arguments) => matching::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
        Command::Show(arguments) => show::run(&arguments),
        Command::Gen(arguments) => generate::run(&arguments),
        Command::Bench(arguments) => bench::run(&arguments),
        Command::Completions { shell } => completions(shell),
    };
    // Inside Python, nothing else would.
    let _ = io::stdout().flush();
    outcome::exit_code(outcome)
}

fn completions(shell: Shell) -> Result<Status, Failure> {
    // Straight into a closed pipe, clap_complete would panic.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "lockfit", &mut script);
    io::stdout().write_all(&script).map_err(Failure::Output)?;
    Ok(Status::Done)
}

fn parse_count(text: &str) -> Result<NonZero<usize>, &'static str> {
    text.parse().map_err(|_| "write a whole number of 1 or more")
}
