//! The flags that say where puzzles come from, and the messages about them.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use super::outcome::{Failure, Status, refuse, warn};
use crate::cli::input::{Batch, Cause, Form, Input, Parser, Record, Wanted, literal};
use crate::visible::visible;
use crate::{Cpu, Grid, Part};

/// Where the puzzles come from.
#[derive(Debug, Default, clap::Args)]
#[command(
    group = clap::ArgGroup::new("one_key").requires("one_lock").conflicts_with_all(["files", "form"]),
    group = clap::ArgGroup::new("one_lock").requires("one_key").conflicts_with_all(["files", "form"]),
)]
#[group(skip)]
pub struct Arguments {
    /// Files of puzzles; none, or -, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The key, as a grid literal
    #[arg(long, value_name = "K", group = "one_key")]
    key: Option<String>,
    /// The lock, as a grid literal
    #[arg(long, value_name = "L", group = "one_lock")]
    lock: Option<String>,
    /// A file that holds the key alone
    #[arg(long, value_name = "FILE", group = "one_key")]
    key_file: Option<PathBuf>,
    /// A file that holds the lock alone
    #[arg(long, value_name = "FILE", group = "one_lock")]
    lock_file: Option<PathBuf>,
    /// The form of the files, instead of telling it from their content
    #[arg(long)]
    form: Option<Form>,
}

/// clap's own would show `--key` and `FILE` in one line, though they do not go together.
pub fn usage(command: &str) -> String {
    format!(
        "lockfit {command} [OPTIONS] [FILE]...\n       \
        lockfit {command} [OPTIONS] <--key K|--key-file FILE> <--lock L|--lock-file FILE>"
    )
}

impl Arguments {
    /// One file, whose form is told from its content.
    pub fn file(path: &Path) -> Self {
        Self::files(vec![path.to_owned()], None)
    }

    /// None at all is standard input.
    pub fn files(files: Vec<PathBuf>, form: Option<Form>) -> Self {
        Self { files, form, ..Self::default() }
    }

    /// Every file that is named, `-` included.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().chain(&self.key_file).chain(&self.lock_file).map(PathBuf::as_path)
    }

    /// Whether any of it comes from a terminal.
    pub fn is_typed(&self) -> bool {
        let mut paths = self.paths().peekable();
        let is_default = paths.peek().is_none() && self.key.is_none();
        (is_default || paths.any(is_stdin)) && io::stdin().is_terminal()
    }

    /// Passes every puzzle to `each`, in order and with the name of its file, and
    /// tells the user about the bad ones.
    pub fn for_each(
        &self,
        each: impl FnMut(&str, Record) -> Result<(), Failure>,
    ) -> Result<Status, Failure> {
        self.for_each_record(Wanted::Puzzles, |batch, at| batch.puzzle(at), each)
    }

    /// As [`Arguments::for_each`], with what `take` makes of each record's grids.
    pub fn for_each_record<T>(
        &self,
        wanted: Wanted,
        take: impl Fn(&Batch<'_>, usize) -> Option<T>,
        mut each: impl FnMut(&str, Record<T>) -> Result<(), Failure>,
    ) -> Result<Status, Failure> {
        self.for_each_input(wanted, |name, input| {
            let (mut status, mut count) = (Status::Done, 0);
            input.for_each(&mut Parser::new(Some(Cpu::detect())), &take, |record| {
                count += 1;
                if let Err(cause) = &record.puzzle {
                    refuse(format_args!("{name}:{}: {cause}", record.line));
                    status = Status::BadInput;
                }
                each(name, record)
            })?;
            Ok((status, count))
        })
    }

    /// Passes each input and its name to `read`, which returns how it went and how many records it
    /// found. An input that cannot be read is reported, and the next one is tried.
    pub fn for_each_input(
        &self,
        wanted: Wanted,
        mut read: impl FnMut(&str, &mut Input<'_>) -> Result<(Status, u64), Failure>,
    ) -> Result<Status, Failure> {
        if self.key.is_some() || self.key_file.is_some() {
            let (key_name, key) = one_grid(Part::Key, &self.key, &self.key_file)?;
            let (lock_name, lock) = one_grid(Part::Lock, &self.lock, &self.lock_file)?;
            let name = if key.is_ok() { lock_name } else { key_name };
            let puzzle = key.and_then(|key| Ok([key, lock?]));
            return Ok(read(&name, &mut Input::ready(puzzle))?.0);
        }
        let stdin = [PathBuf::from("-")];
        let mut overall = Status::Done;
        for path in if self.files.is_empty() { &stdin[..] } else { &self.files } {
            let name = name(path);
            let outcome =
                match open(path, wanted).map(|reader| Input::new(reader, self.form, wanted)) {
                    Ok(mut input) => read(&name, &mut input)
                        .map(|done| input.take_error().map_or(Ok(done), Err))?,
                    Err(error) => Err(error),
                };
            match outcome {
                Ok((Status::Done, 0)) => {
                    warn(format_args!("{name}: warning: there is no {wanted} in it"))
                }
                Ok((status, _)) => overall = overall.max(status),
                Err(error) => {
                    let is_literal =
                        name.starts_with('[') && error.kind() == io::ErrorKind::NotFound;
                    let hint = if is_literal {
                        "; this argument is a file's name, not a grid"
                    } else {
                        ""
                    };
                    refuse(format_args!("{name}: {error}{hint}"));
                    overall = Status::BadInput;
                }
            }
        }
        Ok(overall)
    }
}

/// A grid, or the line and the cause of its refusal.
type OneGrid = Result<Grid, (u64, Cause)>;

/// Reads the grid that one of a pair of flags gives, and names where it came from.
fn one_grid(
    part: Part,
    literal: &Option<String>,
    file: &Option<PathBuf>,
) -> Result<(String, OneGrid), Failure> {
    let text = literal.as_deref().unwrap_or_default().as_bytes();
    let name = file.as_deref().map_or_else(|| format!("--{part}"), name);
    if let Ok(grid) = literal::whole(text, part) {
        return Ok((name, Ok(grid)));
    }
    let failure = |error: io::Error| Failure::new(format_args!("{name}: {error}"));
    let reader: Box<dyn Read + Send> = match file {
        Some(path) => open(path, Wanted::Only(part)).map_err(failure)?,
        None => Box::new(text),
    };
    let (mut input, mut grid) = (Input::new(reader, None, Wanted::Only(part)), None);
    let take = |batch: &Batch<'_>, at: usize| batch.keys.get(at).or_else(|| batch.locks.get(at));
    let outcome = input.for_each(&mut Parser::new(Some(Cpu::detect())), take, |record| match grid
        .replace(record.puzzle.map_err(|cause| (record.line, cause))?)
    {
        Some(_) => {
            Err((record.line, format!("a second grid starts here, but the {part} is to be alone")))
        }
        None => Ok(()),
    });
    input.take_error().map_or(Ok(()), |error| Err(failure(error)))?;
    Ok((name, outcome.and_then(|()| grid.ok_or((1, format!("there is no grid for the {part}"))))))
}

fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn name(path: &Path) -> String {
    if is_stdin(path) { "<stdin>".to_owned() } else { visible(&path.to_string_lossy()) }
}

fn open(path: &Path, wanted: Wanted) -> io::Result<Box<dyn Read + Send>> {
    if !is_stdin(path) {
        return Ok(Box::new(File::open(path)?));
    }
    if io::stdin().is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
        let what = match wanted {
            Wanted::Puzzles | Wanted::Claims(_) => "a key and a lock".to_owned(),
            Wanted::Only(part) => format!("a {part}"),
        };
        warn(format_args!("lockfit: waiting for input. Paste {what}, then press {end}."));
    }
    Ok(Box::new(io::stdin()))
}
