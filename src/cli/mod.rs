//! The `lockfit` command: its arguments, and a module for each subcommand.

mod generate;
mod literal;
mod outcome;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use outcome::{Failure, Status, tell};

/// Solves the Lock and Key puzzle: can a 0/1 key, turned and shifted, fill every hole of a lock
/// and touch none of its bumps?
#[derive(Debug, Parser)]
#[command(name = "lockfit", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    Gen(generate::Arguments),
}

/// Runs the command on the process's own arguments.
pub fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Gen(arguments) => generate::run(&arguments),
    };
    outcome::exit_code(outcome)
}
