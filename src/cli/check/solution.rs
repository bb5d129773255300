//! [`Solution`]: someone's solver, running in a process of its own.

use std::ffi::OsString;
use std::fmt::{self, Display};
use std::io;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use super::shell;
use crate::Grid;
use crate::cli::outcome::{Failure, warn};
use crate::format::visible;
use crate::generate::Puzzle;
use crate::runner::build::Build;
use crate::runner::process::{Heard, Process, Wiring};

/// The least time that a driver is given to start and load its file.
const LOAD_LIMIT: Duration = Duration::from_secs(10);
/// How long a silent command is given to speak up once its input is closed.
const FLUSH_LIMIT: Duration = Duration::from_millis(300);

/// How a solution failed on a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Symptom {
    /// What it answered.
    Wrong(String),
    /// Its own error text.
    Crash(String),
    /// How long it was given.
    Timeout(Duration),
}

impl Symptom {
    /// The `kind` in JSON.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Wrong(_) => "wrong",
            Self::Crash(_) => "crash",
            Self::Timeout(_) => "timeout",
        }
    }
}

/// Goes on from "the solution", and is safe to print.
impl Display for Symptom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wrong(answer) => write!(f, "answered {}", visible(answer)),
            Self::Timeout(limit) => write!(f, "gave no answer within {} s", limit.as_secs_f64()),
            Self::Crash(error) => {
                f.write_str("crashed:")?;
                error.lines().try_for_each(|line| write!(f, "\n    {}", visible(line)))
            }
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Answer {
    pub opens: bool,
    pub took: Duration,
}

pub(super) type Reply = Result<Answer, Symptom>;

/// Whether a driver keeps a file's puzzles apart. A command is on its own in this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Isolated,
    Shared,
}

/// A contest file or a command, which is started when it is asked and not running.
#[derive(Debug)]
pub struct Solution {
    name: String,
    words: Vec<OsString>,
    pub(super) timeout: Duration,
    mode: Mode,
    // Dropped before the folder that it runs from.
    process: Option<Process>,
    build: Option<Build>,
}

impl Solution {
    /// Compiles and loads a contest file. `timeout` is for one puzzle.
    pub fn from_file(file: &Path, timeout: Duration) -> Result<Self, Failure> {
        let name = visible(&file.to_string_lossy());
        let build = Build::new(file).map_err(|error| failure(&name, error))?;
        let (words, build) = (build.words.clone(), Some(build));
        let mut solution =
            Self { name, words, timeout, mode: Mode::Isolated, process: None, build };
        let (process, passed_over) = solution.start()?;
        if !passed_over.is_empty() {
            let (name, error) = (solution.name(), visible(&passed_over));
            warn(format_args!("{name}: passing over a top-level statement that failed: {error}"));
        }
        solution.process = Some(process);
        Ok(solution)
    }

    /// Starts a program that reads a JSON puzzle a line, and prints `true` or `false` a line.
    pub fn from_command(words: &[OsString], timeout: Duration) -> Result<Self, Failure> {
        let (name, words) = (shell::join(words), words.to_vec());
        let mut solution =
            Self { name, words, timeout, mode: Mode::Isolated, process: None, build: None };
        solution.process = Some(solution.start()?.0);
        Ok(solution)
    }

    /// The file or the command line, safe to print.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn is_file(&self) -> bool {
        self.build.is_some()
    }

    /// Ends the process and its group. The next puzzle starts another, in `mode`.
    pub(super) fn restart(&mut self, mode: Mode) {
        (self.process, self.mode) = (None, mode);
    }

    /// What is wrong with the reply to `puzzle`, if anything.
    pub(super) fn judge(
        &mut self,
        puzzle: &Puzzle,
        limit: Duration,
    ) -> Result<Option<Symptom>, Failure> {
        Ok(match self.ask(puzzle, limit)? {
            Ok(Answer { opens, .. }) if opens == super::opens(puzzle) => None,
            Ok(Answer { opens, .. }) => Some(Symptom::Wrong(opens.to_string())),
            Err(symptom) => Some(symptom),
        })
    }

    /// [`Self::judge`] in a process that sees no other puzzle.
    pub(super) fn judge_afresh(&mut self, puzzle: &Puzzle) -> Result<Option<Symptom>, Failure> {
        self.restart(Mode::Shared);
        let symptom = self.judge(puzzle, self.timeout);
        self.restart(Mode::Isolated);
        symptom
    }

    pub(super) fn ask(&mut self, puzzle: &Puzzle, limit: Duration) -> Result<Reply, Failure> {
        let mut process = match self.process.take() {
            Some(process) => process,
            None => self.start()?.0,
        };
        let request = if self.is_file() { driver_request(puzzle) } else { json_request(puzzle) };
        let start = Instant::now();
        let heard = process.ask(&request, limit).map_err(|error| self.failure(error))?;
        let (took, whole_wait) = (start.elapsed(), limit == self.timeout);
        let (reply, usable) = match heard {
            Heard::Line(line) if self.is_file() => {
                (self.read_driver_reply(&line, &mut process)?, true)
            }
            Heard::Line(line) => {
                let reply = read_command_reply(&line, &process, took);
                let in_step = reply.is_ok();
                (reply, in_step)
            }
            Heard::End(status) => {
                let error = self.last_words(&mut process, format!("it ended with {status}"));
                (Err(Symptom::Crash(error)), false)
            }
            Heard::Nothing
                if whole_wait && !self.is_file() && self.holds_back(&mut process, &request)? =>
            {
                return Err(self.failure(
                    "it answers only when its input ends; it must print and flush each answer \
                     as soon as it has read the puzzle's line",
                ));
            }
            Heard::Nothing => (Err(Symptom::Timeout(limit)), false),
        };
        self.process = usable.then_some(process);
        Ok(reply)
    }

    /// Whether a silent command has its answer in a buffer, or waits for all of its input.
    fn holds_back(&self, silent: &mut Process, request: &[u8]) -> Result<bool, Failure> {
        let answers_at_end = |process: &mut Process, request, limit| {
            let early = process.ask(request, Duration::ZERO);
            process.close_input();
            matches!(early, Ok(Heard::Nothing))
                && matches!(process.listen(limit), Ok(Heard::Line(_)))
        };
        // One that is merely slow may finish just now, but not in half the time on a second try.
        Ok(answers_at_end(silent, &[], FLUSH_LIMIT)
            && answers_at_end(&mut self.start()?.0, request, self.timeout / 2))
    }

    /// Gives the process, and the error of any top-level statement that its driver passed over.
    fn start(&self) -> Result<(Process, String), Failure> {
        let (program, arguments) =
            self.words.split_first().ok_or_else(|| Failure::new("the command is empty"))?;
        let mut command = Command::new(program);
        command.args(arguments);
        let cannot_run = |error: io::Error| self.failure(format_args!("cannot run it: {error}"));
        if !self.is_file() {
            let process = Process::start(command, Wiring::Standard).map_err(cannot_run)?;
            return Ok((process, String::new()));
        }
        let mode = if self.mode == Mode::Shared { "shared" } else { "isolated" };
        let mut process = Process::start(command, Wiring::Driver { mode }).map_err(cannot_run)?;
        let limit = self.timeout.max(LOAD_LIMIT);
        let ending = match process.listen(limit).map_err(cannot_run)? {
            Heard::Line(line) => match line.strip_prefix("ready") {
                Some(passed_over) => return Ok((process, passed_over.trim().to_owned())),
                None => String::new(),
            },
            Heard::End(status) => format!("it ended with {status}"),
            Heard::Nothing => format!("its top level still ran after {} s", limit.as_secs()),
        };
        Err(self.unloadable(&mut process, ending))
    }

    fn read_driver_reply(&self, line: &str, process: &mut Process) -> Result<Reply, Failure> {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        Ok(match (word, word.parse(), rest.parse()) {
            (_, Ok(opens), Ok(nanos)) => Ok(Answer { opens, took: Duration::from_nanos(nanos) }),
            ("returned", ..) => Err(Symptom::Wrong(rest.to_owned())),
            ("unloadable", ..) => return Err(self.unloadable(process, String::new())),
            _ => Err(Symptom::Crash(self.last_words(process, String::new()))),
        })
    }

    /// The process's error text, and then `ending`.
    fn last_words(&self, process: &mut Process, ending: String) -> String {
        let text = format!("{}\n{ending}", process.error_text());
        let text = text.trim_matches('\n');
        self.build.as_ref().map_or_else(|| text.to_owned(), |build| build.as_users(text))
    }

    fn unloadable(&self, process: &mut Process, ending: String) -> Failure {
        self.failure(format_args!("it does not load:\n{}", self.last_words(process, ending)))
    }

    fn failure(&self, cause: impl Display) -> Failure {
        failure(&self.name, cause)
    }
}

fn failure(name: &str, cause: impl Display) -> Failure {
    let lines: Vec<_> = cause.to_string().lines().map(visible).collect();
    Failure::new(format_args!("{name}: {}", lines.join("\n")))
}

fn driver_request(Puzzle { key, lock }: &Puzzle) -> Vec<u8> {
    let text = |grid: &Grid| grid.to_string().replace(' ', "").replace('\n', ",");
    format!("{} {}\n", text(key), text(lock)).into_bytes()
}

fn json_request(Puzzle { key, lock }: &Puzzle) -> Vec<u8> {
    format!("{{\"key\":{},\"lock\":{}}}\n", super::literal(key), super::literal(lock)).into_bytes()
}

fn read_command_reply(line: &str, process: &Process, took: Duration) -> Reply {
    match line.to_ascii_lowercase().parse() {
        Ok(_) if process.said_more() => {
            Err(Symptom::Crash("it printed more than one line for one puzzle".to_owned()))
        }
        Ok(opens) => Ok(Answer { opens, took }),
        Err(_) => Err(Symptom::Crash(format!("it printed neither true nor false: {line:.200}"))),
    }
}
