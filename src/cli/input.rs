//! The flags that say where puzzles come from, and the messages about them.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use super::{Failure, Status, warn};
use crate::format::{Chunk, Form, Record, Refusal, Source};
use crate::generate::Puzzle;
use crate::{Grid, Part};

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

impl Arguments {
    /// One file, whose form is told from its content.
    pub fn file(path: &Path) -> Self {
        Self { files: vec![path.to_owned()], ..Self::default() }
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

    /// Passes every record to `each`, in order, and tells the user about the bad ones.
    pub fn for_each(
        &self,
        mut each: impl FnMut(Record) -> Result<(), Failure>,
    ) -> Result<Status, Failure> {
        self.for_each_source(|source| {
            let (name, mut status, mut count) = (source.name().to_owned(), Status::Done, 0);
            source.for_each(|record| {
                count += 1;
                if let Err(cause) = &record.puzzle {
                    warn(format_args!("{name}:{}: {cause}", record.line));
                    status = Status::BadInput;
                }
                each(record)
            })?;
            Ok((status, count))
        })
    }

    /// Passes each input to `read`, which returns how it went and how many records it found. An
    /// input that cannot be read is reported, and the next one is tried.
    pub fn for_each_source(
        &self,
        mut read: impl FnMut(&mut Source<'_>) -> Result<(Status, u64), Failure>,
    ) -> Result<Status, Failure> {
        let mut overall = Status::Done;
        for source in self.sources() {
            let mut source = source?;
            let (status, records) = read(&mut source)?;
            if let Some(error) = source.take_error() {
                warn(format_args!("{}: {error}", source.name()));
                overall = Status::BadInput;
            } else if status != Status::Done {
                overall = status;
            } else if records == 0 {
                warn(format_args!("{}: warning: there is no puzzle in it", source.name()));
            }
        }
        Ok(overall)
    }

    fn sources(&self) -> Box<dyn Iterator<Item = Result<Source<'static>, Failure>> + '_> {
        let source = |path: &Path| Ok(Source::new(name(path), open(path), self.form));
        if self.key.is_some() || self.key_file.is_some() {
            Box::new([self.one_puzzle()].into_iter())
        } else if self.files.is_empty() {
            Box::new([source(Path::new("-"))].into_iter())
        } else {
            Box::new(self.files.iter().map(move |path| source(path)))
        }
    }

    fn one_puzzle(&self) -> Result<Source<'static>, Failure> {
        let (key_name, key) = one_grid(Part::Key, &self.key, &self.key_file)?;
        let (lock_name, lock) = one_grid(Part::Lock, &self.lock, &self.lock_file)?;
        Ok(match (key, lock) {
            (Ok(key), Ok(lock)) => Source::ready(key_name, 0, Ok(Puzzle { key, lock })),
            (Err(bad), _) => Source::ready(key_name, bad.line, Err(bad.cause)),
            (_, Err(bad)) => Source::ready(lock_name, bad.line, Err(bad.cause)),
        })
    }
}

/// Reads the grid that one of a pair of flags gives, and names where it came from.
fn one_grid(
    part: Part,
    literal: &Option<String>,
    file: &Option<PathBuf>,
) -> Result<(String, Result<Grid, Refusal>), Failure> {
    let (name, reader): (_, io::Result<Box<dyn Read + Send>>) = match file {
        Some(path) => (name(path), open(path)),
        None => {
            let literal = literal.clone().unwrap_or_default();
            (format!("--{part}"), Ok(Box::new(io::Cursor::new(literal))))
        }
    };
    let mut source = Source::new(name.clone(), reader, Some(Form::Rows));
    let mut chunk = Chunk::default();
    source.read(&mut chunk);
    match source.take_error() {
        Some(error) => Err(Failure::new(format_args!("{name}: {error}"))),
        None => Ok((name, chunk.one_grid(part))),
    }
}

fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn name(path: &Path) -> String {
    if is_stdin(path) { "<stdin>".to_owned() } else { path.display().to_string() }
}

fn open(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    if !is_stdin(path) {
        return Ok(Box::new(File::open(path)?));
    }
    if io::stdin().is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
        warn(format_args!("lockfit: waiting for input. Paste a key and a lock, then press {end}."));
    }
    Ok(Box::new(io::stdin()))
}
