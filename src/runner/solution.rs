//! [`Solution`]: someone's solver, running in a process of its own.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::Duration;

use super::error::Error;
use super::process::{self, Event, Process, Wiring};
use super::toolchain::Program;
use crate::Grid;
use crate::check::Symptom;
use crate::format::literal;
use crate::generate::Puzzle;

/// The least time that a driver is given to start and load its file.
const LOAD_LIMIT: Duration = Duration::from_secs(10);
/// How long a silent command is given to speak up once its input is closed.
const FLUSH_LIMIT: Duration = Duration::from_millis(300);

#[derive(Clone, Copy, Debug)]
pub(super) struct Answer {
    pub opens: bool,
    /// On the wall: around the call for a file, and from line to line for a command.
    pub took: Duration,
}

pub(super) type Reply = Result<Answer, Symptom>;

/// Whether a driver keeps a file's puzzles apart. A command has no such choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Isolated,
    Shared,
}

#[derive(Debug)]
enum Origin {
    File(Box<Program>),
    Command(Vec<OsString>),
}

/// A contest file or a command, which is started whenever it is asked and is not running.
#[derive(Debug)]
pub struct Solution {
    pub(super) timeout: Duration,
    mode: Mode,
    spent: Duration,
    notes: Vec<String>,
    // Dropped before the folder that it runs from.
    process: Option<Process>,
    origin: Origin,
}

impl Solution {
    /// Compiles and loads a contest file. `timeout` is for one puzzle.
    pub fn from_file(file: &Path, function: &str, timeout: Duration) -> Result<Self, Error> {
        let program = Program::build(file, function)?;
        let notes = Vec::from_iter(program.code.note.clone());
        Self::new(Origin::File(Box::new(program)), notes, timeout)
    }

    /// Starts a program that reads a JSON puzzle a line, and prints `true` or `false` a line.
    pub fn from_command(words: &[OsString], timeout: Duration) -> Result<Self, Error> {
        Self::new(Origin::Command(words.to_vec()), Vec::new(), timeout)
    }

    fn new(origin: Origin, notes: Vec<String>, timeout: Duration) -> Result<Self, Error> {
        let (mode, spent) = (Mode::Isolated, Duration::ZERO);
        let mut solution = Self { timeout, mode, spent, notes, process: None, origin };
        let (process, passed_over) = solution.start()?;
        if !passed_over.is_empty() {
            let note = format!("passing over a top-level statement that failed: {passed_over}");
            solution.notes.push(note);
        }
        solution.process = Some(process);
        Ok(solution)
    }

    /// What the user should know of how the file was loaded.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Ends its process, to free what that holds until the next puzzle.
    pub fn stop(&mut self) {
        self.process = None;
    }

    pub(super) fn is_file(&self) -> bool {
        matches!(self.origin, Origin::File(_))
    }

    /// The time that all its puzzles have been charged, which is chiefly CPU time.
    pub(super) fn spent(&self) -> Duration {
        self.spent
    }

    /// Ends the process and its group. The next puzzle starts another, in `mode`.
    pub(super) fn restart(&mut self, mode: Mode) {
        (self.process, self.mode) = (None, mode);
    }

    pub(super) fn ask(&mut self, puzzle: &Puzzle, limit: Duration) -> Result<Reply, Error> {
        let mut process = match self.process.take() {
            Some(process) => process,
            None => self.start()?.0,
        };
        let request = if self.is_file() { driver_request(puzzle) } else { json_request(puzzle) };
        let before = process.spent();
        let event = process.ask(&request, limit)?;
        // A sample can correct the process's own total downward.
        self.spent = (self.spent + process.spent()).saturating_sub(before);

        let (reply, usable) = match (event, &self.origin) {
            (Event::Line { text, .. }, Origin::File(program)) => {
                (self.read_driver_reply(program, &text, &mut process)?, true)
            }
            (Event::Line { text, after }, Origin::Command(_)) => {
                let reply = read_command_reply(&text, &process, after);
                let in_step = reply.is_ok();
                (reply, in_step)
            }
            (Event::Exit(status), _) => (Err(self.crash(&mut process, status)), false),
            (Event::Timeout, Origin::Command(_))
                if limit == self.timeout && self.holds_back(&mut process, &request)? =>
            {
                return Err(Error::Unflushed);
            }
            (Event::Timeout, _) => (Err(Symptom::Timeout(limit)), false),
        };
        self.process = usable.then_some(process);
        Ok(reply)
    }

    /// Whether a silent command has its answer in a buffer, or waits for all of its input.
    fn holds_back(&self, silent: &mut Process, request: &[u8]) -> Result<bool, Error> {
        let answers_at_end = |process: &mut Process, request, limit| {
            let early = process.ask(request, Duration::ZERO);
            process.close_input();
            matches!(early, Ok(Event::Timeout))
                && matches!(process.listen(limit), Ok(Event::Line { .. }))
        };
        // One that is merely slow may finish just now, but not in half the time on a second try.
        Ok(answers_at_end(silent, &[], FLUSH_LIMIT)
            && answers_at_end(&mut self.start()?.0, request, self.timeout / 2))
    }

    /// Gives the process, and the error of any top-level statement that its driver passed over.
    fn start(&self) -> Result<(Process, String), Error> {
        let program = match &self.origin {
            Origin::File(program) => program,
            Origin::Command(words) => return Ok((start_command(words)?, String::new())),
        };
        let mode = if self.mode == Mode::Shared { "shared" } else { "isolated" };
        let mut process =
            Process::start(program.command(), Wiring::Driver { mode }).map_err(Error::Start)?;
        let limit = self.timeout.max(LOAD_LIMIT);
        let ending = match process.listen(limit)? {
            Event::Line { text, .. } => match text.strip_prefix("ready") {
                Some(passed_over) => {
                    process.reset_clock();
                    return Ok((process, program.with_users_names(passed_over.trim())));
                }
                None if text == "missing" => {
                    return Err(program.code.no_function(self.stderr(&mut process, "")));
                }
                None => String::new(),
            },
            Event::Exit(status) => format!("it ended with {status}"),
            Event::Timeout => format!("its top level still ran after {} s", limit.as_secs()),
        };
        Err(program.load_error(self.stderr(&mut process, &ending)))
    }

    fn read_driver_reply(
        &self,
        program: &Program,
        line: &str,
        process: &mut Process,
    ) -> Result<Reply, Error> {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        Ok(match (word, word.parse(), rest.parse::<u64>()) {
            (_, Ok(opens), Ok(nanos)) => Ok(Answer { opens, took: Duration::from_nanos(nanos) }),
            ("returned", ..) => Err(Symptom::Wrong(rest.to_owned())),
            ("ended", _, Ok(status)) => {
                Err(self.crash(process, process::exit_status(status as i32)))
            }
            ("unloadable", ..) => return Err(program.load_error(self.stderr(process, ""))),
            _ => Err(Symptom::Crash(self.stderr(process, ""))),
        })
    }

    fn crash(&self, process: &mut Process, status: ExitStatus) -> Symptom {
        let mut text = self.stderr(process, &format!("it ended with {status}"));
        if let Origin::File(program) = &self.origin {
            text.extend(program.explain(status).lines().map(|line| format!("\n{line}")));
        } else if status.success() {
            text.push_str("\nA command must answer each line of its input. A contest file goes before the --.");
        }
        Symptom::Crash(text)
    }

    /// The process's error text, and then `ending`.
    fn stderr(&self, process: &mut Process, ending: &str) -> String {
        let text = format!("{}\n{ending}", process.stderr());
        let text = text.trim_matches('\n');
        match &self.origin {
            Origin::File(program) => program.with_users_names(text),
            Origin::Command(_) => text.to_owned(),
        }
    }
}

fn start_command(words: &[OsString]) -> Result<Process, Error> {
    let empty = || Error::Start(io::Error::other("the command is empty"));
    let (program, arguments) = words.split_first().ok_or_else(empty)?;
    let mut command = Command::new(program);
    command.args(arguments);
    Process::start(command, Wiring::Standard).map_err(Error::Start)
}

fn driver_request(Puzzle { key, lock }: &Puzzle) -> Vec<u8> {
    let text = |grid: &Grid| grid.to_string().replace(' ', "").replace('\n', ",");
    format!("{} {}\n", text(key), text(lock)).into_bytes()
}

fn json_request(Puzzle { key, lock }: &Puzzle) -> Vec<u8> {
    let mut line = br#"{"key":"#.to_vec();
    literal::write(&mut line, key);
    line.extend_from_slice(br#","lock":"#);
    literal::write(&mut line, lock);
    line.extend_from_slice(b"}\n");
    line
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
