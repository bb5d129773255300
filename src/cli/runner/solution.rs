//! [`Solution`]: someone's solver, running in a process of its own.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use super::build::runnable;
use super::error::Error;
use super::process::{self, Heard, Process, ReplyLine, Wiring};
use super::toolchain::Program;
use crate::Grid;
use crate::check::{Clues, Symptom};
use crate::cli::input::literal;
use crate::generate::Puzzle;

/// The least time that a driver is given to start and load its file.
const LOAD_LIMIT: Duration = Duration::from_secs(10);
/// How long a silent command is given to speak up once its input is closed.
const FLUSH_LIMIT: Duration = Duration::from_millis(300);
/// How long a puzzle is run again to see what it prints.
const WATCH_LIMIT: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug)]
pub(super) struct TimedAnswer {
    pub opens: bool,
    /// A file's CPU time in the call, where there is one. A command's on the wall, from line to line.
    pub took: Duration,
}

pub(super) type TimedReply = Result<TimedAnswer, Symptom>;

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
    /// The time that it has taken to start again, which [`Self::spent`] leaves out.
    pub(super) starting: Duration,
    notes: Vec<String>,
    // Dropped before the folder that it runs from.
    process: Option<Process>,
    origin: Origin,
}

impl Solution {
    /// Compiles and loads a contest file. `timeout` is for one puzzle.
    pub fn from_file(file: &Path, function: &str, timeout: Duration) -> Result<Self, Error> {
        let program = Program::build(file, function)?;
        let mut solution = Self::new(Origin::File(Box::new(program)), timeout);
        let error = match solution.load() {
            Ok(()) => return Ok(solution),
            Err(error) => error,
        };
        // If its own trial of the function is what crashes or hangs, a puzzle should show that.
        let program = solution.program().filter(|_| matches!(error, Error::Load { .. }));
        let Some(program) = program.and_then(Program::without_trials) else { return Err(error) };
        let mut solution = Self::new(Origin::File(Box::new(program)), timeout);
        solution.load().or(Err(error))?;
        solution.notes.push(format!("passing over its own call of {function}, which fails"));
        Ok(solution)
    }

    /// Starts a program that reads a JSON puzzle a line, and prints `true` or `false` a line.
    pub fn from_command(words: &[OsString], timeout: Duration) -> Result<Self, Error> {
        let mut solution = Self::new(Origin::Command(words.to_vec()), timeout);
        solution.load().map(|()| solution)
    }

    fn new(origin: Origin, timeout: Duration) -> Self {
        let (mode, [spent, starting]) = (Mode::Isolated, [Duration::ZERO; 2]);
        Self { timeout, mode, spent, starting, notes: Vec::new(), process: None, origin }
    }

    fn load(&mut self) -> Result<(), Error> {
        let (mut process, notes) = self.start()?;
        process.take_spent();
        self.notes = self.program().map(|it| it.code.notes.clone()).unwrap_or_default();
        self.notes.extend(notes);
        self.process = Some(process);
        Ok(())
    }

    fn program(&self) -> Option<&Program> {
        match &self.origin {
            Origin::File(program) => Some(program),
            Origin::Command(_) => None,
        }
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
        self.program().is_some()
    }

    pub(super) fn is_running(&self) -> bool {
        self.process.is_some()
    }

    /// The time that all its puzzles have been charged, which is chiefly CPU time.
    pub(super) fn spent(&self) -> Duration {
        self.spent
    }

    /// Ends the process and its group. The next puzzle starts another, in `mode`.
    pub(super) fn restart(&mut self, mode: Mode) {
        (self.process, self.mode) = (None, mode);
    }

    pub(super) fn ask(&mut self, puzzle: &Puzzle, limit: Duration) -> Result<TimedReply, Error> {
        let is_last =
            self.mode == Mode::Isolated && self.program().is_some_and(Program::answers_once);
        let mut process = match self.process.take() {
            Some(process) => process,
            None => {
                let (mut process, _) = self.start()?;
                *if is_last { &mut self.spent } else { &mut self.starting } += process.take_spent();
                process
            }
        };
        let request = self.request(puzzle);
        let (before, asked_at) = (process.spent(), Instant::now());
        let heard = process.ask(&request, limit)?;
        // A sample can correct the process's own total downward.
        self.spent = (self.spent + process.spent()).saturating_sub(before);

        let (reply, usable) = match (heard, self.program()) {
            (Heard::Line(line), Some(program)) => {
                (self.read_driver_reply(program, line)?, !is_last)
            }
            (Heard::Line(line), None) => {
                let reply = read_command_reply(&line, asked_at);
                let in_step = reply.is_ok();
                (reply, in_step)
            }
            (Heard::Exit(status), _) => {
                return Ok(Err(self.crash(&process.finish().stderr, status)));
            }
            (Heard::OutOfMemory, _) => (Err(Symptom::Crash(out_of_memory())), false),
            (Heard::Timeout, None)
                if limit == self.timeout && self.holds_back(&mut process, &request)? =>
            {
                return Err(Error::Unflushed);
            }
            (Heard::Timeout, _) => (Err(Symptom::Timeout(limit)), false),
        };
        self.process = usable.then_some(process);
        Ok(reply)
    }

    /// Sends all of `puzzles` at once, and gives the answers and their time, unless anything goes
    /// wrong. `limit` is for each answer.
    pub(super) fn ask_all(
        &mut self,
        puzzles: &[Puzzle],
        limit: Duration,
    ) -> Option<(Vec<bool>, Duration)> {
        let mut process = self.process.take().or_else(|| Some(self.start().ok()?.0))?;
        let requests = Vec::from_iter(puzzles.iter().map(|puzzle| self.request(puzzle))).concat();
        let (mut answers, mut in_calls) = (Vec::with_capacity(puzzles.len()), Duration::ZERO);
        // A file's driver times its calls.
        let stopwatch = (!self.is_file()).then(|| process.stopwatch());
        process.send(requests);
        while answers.len() < puzzles.len() {
            let Heard::Line(line) = process.listen(limit).ok()? else { return None };
            answers.push(match self.program() {
                Some(program) => {
                    let answer = self.read_driver_reply(program, line).ok()?.ok()?;
                    in_calls += answer.took;
                    answer.opens
                }
                None => command_answer(&line.text)?,
            });
        }
        let took = stopwatch.map_or(in_calls, |it| it.stop());
        self.process = Some(process);
        Some((answers, took))
    }

    /// Runs a puzzle again in a new process, to tell more of a fault. It judges nothing.
    pub(super) fn inspect(&self, puzzle: &Puzzle) -> Clues {
        let (printed, has_ended) = self.watch(puzzle).unwrap_or_default();
        let sanitizer = has_ended.then(|| self.check(puzzle)).flatten().unwrap_or_default();
        let call = self.program().map(|Program { code, .. }| {
            code.callee().statement(code.in_order(&puzzle.key, &puzzle.lock))
        });
        Clues { printed, sanitizer, call: call.unwrap_or_default() }
    }

    /// What it prints on `puzzle`, but for the error of a crash, and whether it comes to an end.
    fn watch(&self, puzzle: &Puzzle) -> Option<(String, bool)> {
        let (mut process, _) = match self.program() {
            Some(program) => self.start_driver(program, program.command(), "watched").ok()?,
            None => self.start().ok()?,
        };
        let heard = process.ask(&self.request(puzzle), WATCH_LIMIT).ok()?;
        if self.is_file() && matches!(heard, Heard::Line(_)) {
            // At its end it empties the buffers that a driver cannot reach, such as `cout`'s.
            process.close_input();
            process.listen(FLUSH_LIMIT).ok()?;
        }
        let (remains, has_ended) =
            (process.finish(), matches!(heard, Heard::Line(_) | Heard::Exit(_)));
        let stderr = match heard {
            Heard::Line(line) if line.text == "crash" => String::new(),
            Heard::Line(line) if self.is_file() => line.preamble,
            Heard::Exit(_) => String::new(),
            _ => remains.stderr,
        };
        Some((format!("{}\n{stderr}", remains.stdout).trim_matches('\n').to_owned(), has_ended))
    }

    fn check(&self, puzzle: &Puzzle) -> Option<String> {
        let program = self.program()?;
        let (mut process, _) =
            self.start_driver(program, program.checked_command()?, "shared").ok()?;
        process.ask(&self.request(puzzle), LOAD_LIMIT).ok()?;
        program.finding(&process.finish().stderr)
    }

    fn request(&self, puzzle: &Puzzle) -> Vec<u8> {
        let Puzzle { key, lock } = puzzle;
        match self.program() {
            Some(program) => driver_request(program.code.in_order(key, lock)),
            None => json_request(key, lock),
        }
    }

    /// Whether a silent command has its answer in a buffer, or waits for all of its input.
    fn holds_back(&self, silent: &mut Process, request: &[u8]) -> Result<bool, Error> {
        let answers_at_end = |process: &mut Process, request, limit| {
            let early = process.ask(request, Duration::ZERO);
            process.close_input();
            matches!(early, Ok(Heard::Timeout))
                && matches!(process.listen(limit), Ok(Heard::Line(_)))
        };
        // One that is merely slow may finish just now, but not in half the time on a second try.
        Ok(answers_at_end(silent, &[], FLUSH_LIMIT)
            && answers_at_end(&mut self.start()?.0, request, self.timeout / 2))
    }

    /// Gives the process, and its driver's notes.
    fn start(&self) -> Result<(Process, Vec<String>), Error> {
        let mode = if self.mode == Mode::Shared { "shared" } else { "isolated" };
        match &self.origin {
            Origin::File(program) => self.start_driver(program, program.command(), mode),
            Origin::Command(words) => Ok((start_command(words)?, Vec::new())),
        }
    }

    fn start_driver(
        &self,
        program: &Program,
        mut command: Command,
        mode: &str,
    ) -> Result<(Process, Vec<String>), Error> {
        command.arg(mode);
        let wiring = Wiring::Driver { watched: mode == "watched" };
        let mut process = Process::start(command, wiring).map_err(Error::Start)?;
        let (limit, mut notes) = (self.timeout.max(LOAD_LIMIT), Vec::new());
        let ending = loop {
            let ReplyLine { text, preamble, .. } = match process.listen(limit)? {
                Heard::Line(line) => line,
                Heard::Exit(status) => break format!("it ended with {status}"),
                Heard::OutOfMemory => break out_of_memory(),
                Heard::Timeout => {
                    break format!("its top level still ran after {} s", limit.as_secs());
                }
            };
            match text.split_once(' ').unwrap_or((&text, "")) {
                ("note", note) => notes.push(program.with_users_names(note)),
                ("ready", _) => return Ok((process, notes)),
                ("missing", _) => {
                    return Err(program.code.no_function(self.error_text(&preamble, "")));
                }
                _ => return Err(program.load_error(self.error_text(&preamble, ""))),
            }
        };
        Err(program.load_error(self.error_text(&process.finish().stderr, &ending)))
    }

    fn read_driver_reply(&self, program: &Program, line: ReplyLine) -> Result<TimedReply, Error> {
        let (word, rest) = line.text.split_once(' ').unwrap_or((&line.text, ""));
        let numbers: Vec<u64> = rest.split(' ').map_while(|it| it.parse().ok()).collect();
        Ok(match (word, word.parse(), &numbers[..]) {
            (_, Ok(opens), &[wall, cpu]) => {
                // The wall's clock is the finer, and the CPU's leaves out waiting for a core. On
                // Windows that moves in steps of 16 ms.
                let took = if cfg!(windows) { wall } else { wall.min(cpu) };
                Ok(TimedAnswer { opens, took: Duration::from_nanos(took) })
            }
            ("returned", ..) => Err(Symptom::Wrong(rest.to_owned())),
            ("ended", _, &[status]) => {
                Err(self.crash(&line.preamble, process::exit_status(status as i32)))
            }
            ("unloadable", ..) => {
                return Err(program.load_error(self.error_text(&line.preamble, "")));
            }
            _ => Err(Symptom::Crash(self.error_text(&line.preamble, ""))),
        })
    }

    fn crash(&self, stderr: &str, status: ExitStatus) -> Symptom {
        let mut text = self.error_text(stderr, &format!("it ended with {status}"));
        if let Some(program) = self.program() {
            text.extend(program.explain(status).lines().map(|line| format!("\n{line}")));
        } else if status.success() {
            text.push_str("\nA command must answer each line of its input. A contest file goes before the --.");
        }
        Symptom::Crash(text)
    }

    fn error_text(&self, stderr: &str, ending: &str) -> String {
        let text = format!("{stderr}\n{ending}");
        let text = text.trim_matches('\n');
        self.program().map_or_else(|| text.to_owned(), |program| program.with_users_names(text))
    }
}

fn out_of_memory() -> String {
    format!("it took over {} GiB of memory, and was stopped", process::MOST_MEMORY >> 30)
}

fn start_command(words: &[OsString]) -> Result<Process, Error> {
    let empty = || Error::Start(io::Error::other("the command is empty"));
    let (program, arguments) = words.split_first().ok_or_else(empty)?;
    let mut command = Command::new(runnable(program));
    command.args(arguments);
    Process::start(command, Wiring::Command).map_err(Error::Start)
}

fn driver_request([first, second]: [&Grid; 2]) -> Vec<u8> {
    let text = |grid: &Grid| grid.to_string().replace(' ', "").replace('\n', ",");
    format!("{} {}\n", text(first), text(second)).into_bytes()
}

fn json_request(key: &Grid, lock: &Grid) -> Vec<u8> {
    let mut line = br#"{"key":"#.to_vec();
    literal::write(&mut line, key);
    line.extend_from_slice(br#","lock":"#);
    literal::write(&mut line, lock);
    line.extend_from_slice(b"}\n");
    line
}

fn command_answer(text: &str) -> Option<bool> {
    text.to_ascii_lowercase().parse().ok()
}

fn read_command_reply(line: &ReplyLine, asked_at: Instant) -> TimedReply {
    let ReplyLine { text, read_at, .. } = line;
    match command_answer(text) {
        Some(_) if line.is_followed => {
            Err(Symptom::Crash("it printed more than one line for one puzzle".to_owned()))
        }
        Some(opens) => Ok(TimedAnswer { opens, took: read_at.saturating_duration_since(asked_at) }),
        None => Err(Symptom::Crash(format!("it printed neither true nor false: {text:.200}"))),
    }
}
