//! Answering a stream on many threads, in order and in bounded memory.
//!
//! Every thread does the same: read a chunk, answer it, wait until the chunks before it have been
//! written, and write. So a chunk stays in one core's cache, and there is no queue to grow.

use std::io::{self, Write};
use std::num::NonZero;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::{fmt, mem, thread};

use super::progress::{Progress, Tally};
use crate::cli::files;
use crate::cli::input::{Batch, Chunk, Entry, Input, Parsed, Parser, Wanted};
use crate::cli::outcome::{self, Failure, Status, refuse};
use crate::{Cpu, Placement};

/// While a chunk is larger than this no other is read, so that only one such is ever in memory.
const HUGE_CHUNK: usize = 64 << 20;
/// A thread that has this much to write waits for its turn before it goes on.
const FULL_OUTPUT: usize = 1 << 20;

/// What a command says of valid records. The pipeline writes the lines for the bad ones.
pub trait Answer: Sync {
    fn wanted(&self) -> Wanted;

    /// Whether an error line is the bare word `error`.
    fn is_brief(&self) -> bool {
        false
    }

    /// Writes the records' lines, and counts those that open and those that are wrong.
    fn answer(&self, batch: &Batch<'_>, out: &mut Output<'_>, tally: &mut Tally);
}

/// How many threads the command runs when it is asked for so many. `None` is one for every core.
pub fn thread_count(asked: Option<NonZero<usize>>) -> usize {
    // Far more threads than cores would only take memory.
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    asked.map_or(cores, NonZero::get).min(cores.max(16))
}

#[derive(Debug)]
pub struct Pipeline {
    pub(super) cpu: Cpu,
    pub(super) threads: usize,
}

impl Pipeline {
    pub fn new(cpu: Cpu, threads: Option<NonZero<usize>>) -> Self {
        Self { cpu, threads: thread_count(threads) }
    }

    /// Answers every input on standard output.
    pub(in crate::cli) fn answer_all(
        &self,
        input: &files::Arguments,
        answer: &impl Answer,
    ) -> Result<Status, Failure> {
        // Time spent waiting for someone to paste does not make a run long.
        let mut progress = if input.is_typed() { Progress::default() } else { Progress::new() };
        let status = input.for_each_input(answer.wanted(), |name, source| {
            let tally = self.run(name, source, answer, &mut io::stdout(), &mut progress);
            let status = match tally {
                Tally { errors: 1.., .. } => Status::BadInput,
                Tally { wrong: 1.., .. } => Status::Fault,
                _ => Status::Done,
            };
            Ok((status, tally.puzzles))
        });
        progress.finish(answer.wanted());
        status
    }

    /// Answers all of `source`. If `out` fails or a thread panics the process ends, because another
    /// thread may be waiting for input that never comes.
    pub fn run(
        &self,
        name: &str,
        source: &mut Input<'_>,
        answer: &impl Answer,
        out: &mut (dyn Write + Send),
        progress: &mut Progress,
    ) -> Tally {
        let tally = Tally::default();
        let writer = Writer { out, progress, turn: 0, first_line: 1, has_ended: false, tally };
        let sequencer = Sequencer { name, writer: Mutex::new(writer), passed: Condvar::new() };
        let input = Mutex::new((source, 0));
        let work = || {
            if catch_unwind(AssertUnwindSafe(|| self.work(&input, &sequencer, answer))).is_err() {
                outcome::exit(Failure::new(
                    "stopped by a fault in lockfit; the answers so far are right",
                ));
            }
        };
        thread::scope(|scope| {
            // Threads that cannot be started are done without.
            (1..self.threads).for_each(|_| _ = thread::Builder::new().spawn_scoped(scope, work));
            work();
        });
        lock(&sequencer.writer).tally
    }

    fn work(
        &self,
        input: &Mutex<(&mut Input<'_>, u64)>,
        sequencer: &dyn InOrder,
        answer: &impl Answer,
    ) {
        let (mut chunk, mut parser) = (Chunk::default(), Parser::new(Some(self.cpu)));
        let mut out = Output { text: Vec::new(), lines: Vec::new(), sequencer, turn: 0 };
        loop {
            let mut input = lock(input);
            if !input.0.read(&mut chunk) {
                return;
            }
            out.turn = input.1;
            input.1 += 1;
            let _held = (chunk.text().len() > HUGE_CHUNK).then_some(input);

            let mut tally = Tally::default();
            let parsed = chunk.parse(&mut parser, &mut |entry| {
                match &entry {
                    Entry::Valid(batch) => {
                        tally.puzzles += batch.labels.len() as u64;
                        answer.answer(batch, &mut out, &mut tally);
                    }
                    Entry::Refused(label, cause) => {
                        (tally.puzzles, tally.errors) = (tally.puzzles + 1, tally.errors + 1);
                        let line = sequencer.report(out.turn, label.line, cause);
                        if answer.is_brief() {
                            out.push(b"error\n");
                        } else {
                            let cause = serde_json::Value::from(cause.as_str());
                            out.open_object(label.id.as_deref());
                            out.push(format!("\"error\":{cause},\"line\":{line}}}\n").as_bytes());
                        }
                    }
                }
                out.drain();
            });
            chunk.shrink();
            out.flush();
            if sequencer.pass(out.turn, parsed, tally) {
                return;
            }
        }
    }
}

/// The text that one thread has yet to write.
pub struct Output<'a> {
    text: Vec<u8>,
    /// The places in `text` that lack a line's number, and those lines, counted within the chunk.
    lines: Vec<(usize, u64)>,
    sequencer: &'a dyn InOrder,
    /// The number of the chunk that it answers.
    turn: u64,
}

impl Output<'_> {
    #[inline(always)]
    pub fn push(&mut self, text: &[u8]) {
        self.text.extend_from_slice(text);
    }

    /// Writes `{`, and the `id` field with its comma if there is one.
    #[inline(always)]
    pub fn open_object(&mut self, id: Option<&[u8]>) {
        let Some(id) = id else { return self.push(b"{") };
        self.push(br#"{"id":"#);
        if id.len() < FULL_OUTPUT {
            self.push(id);
        } else {
            self.flush();
            self.sequencer.write(self.turn, id);
        }
        self.push(b",");
    }

    /// Writes the number of a label's line. That is not known until the chunks before are done.
    pub fn line(&mut self, line: u64) {
        self.lines.push((self.text.len(), line));
    }

    /// Writes turns, row and column, each after its own text.
    #[inline(always)]
    pub fn placement(&mut self, placement: Placement, before: [&str; 3]) {
        let numbers = [i32::from(placement.turns()), placement.row(), placement.col()];
        for (text, number) in before.into_iter().zip(numbers) {
            self.push(text.as_bytes());
            self.push(itoa::Buffer::new().format(number).as_bytes());
        }
    }

    /// To be called now and then in a line that may be longer than fits in memory.
    #[inline]
    pub fn drain(&mut self) {
        if self.text.len() >= FULL_OUTPUT {
            self.flush();
        }
    }

    fn flush(&mut self) {
        if !self.lines.is_empty() {
            let (first_line, gapped) =
                (self.sequencer.first_line(self.turn), mem::take(&mut self.text));
            let mut copied = 0;
            for (at, line) in mem::take(&mut self.lines) {
                self.push(&gapped[mem::replace(&mut copied, at)..at]);
                self.push(itoa::Buffer::new().format(first_line + line).as_bytes());
            }
            self.push(&gapped[copied..]);
        }
        self.sequencer.write(self.turn, &self.text);
        self.text.clear();
    }
}

impl fmt::Debug for Output<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Output").field("turn", &self.turn).finish_non_exhaustive()
    }
}

/// What a thread may do once the chunks before number `turn` are done. Each step waits for that.
trait InOrder: Sync {
    fn write(&self, turn: u64, text: &[u8]);

    fn first_line(&self, turn: u64) -> u64;

    /// Tells the user of a refusal at a line of the chunk, and returns that line in the file.
    fn report(&self, turn: u64, line: u64, cause: &str) -> u64;

    /// Lets the next chunk write, and tells whether the file has ended.
    fn pass(&self, turn: u64, parsed: Parsed, tally: Tally) -> bool;
}

struct Sequencer<'a> {
    name: &'a str,
    writer: Mutex<Writer<'a>>,
    passed: Condvar,
}

struct Writer<'a> {
    out: &'a mut (dyn Write + Send),
    progress: &'a mut Progress,
    /// The number of the chunk that may write.
    turn: u64,
    /// The line on which that chunk starts.
    first_line: u64,
    /// Whether damage has ended the file, so that later chunks are dropped.
    has_ended: bool,
    tally: Tally,
}

impl<'a> Sequencer<'a> {
    fn wait(&self, turn: u64) -> MutexGuard<'_, Writer<'a>> {
        let waited = self.passed.wait_while(lock(&self.writer), |writer| writer.turn != turn);
        waited.unwrap_or_else(PoisonError::into_inner)
    }
}

impl InOrder for Sequencer<'_> {
    fn write(&self, turn: u64, text: &[u8]) {
        let Writer { out, progress, has_ended: false, .. } = &mut *self.wait(turn) else { return };
        if let Err(error) = progress.aside(|| out.write_all(text).and_then(|()| out.flush())) {
            progress.clear();
            outcome::exit(Failure::Output(error));
        }
    }

    fn first_line(&self, turn: u64) -> u64 {
        self.wait(turn).first_line
    }

    fn report(&self, turn: u64, line: u64, cause: &str) -> u64 {
        let writer = self.wait(turn);
        let line = writer.first_line + line;
        if !writer.has_ended {
            writer.progress.aside(|| refuse(format_args!("{}:{line}: {cause}", self.name)));
        }
        line
    }

    fn pass(&self, turn: u64, parsed: Parsed, tally: Tally) -> bool {
        let mut writer = self.wait(turn);
        if !writer.has_ended {
            writer.tally += tally;
            writer.progress.add(tally);
        }
        writer.turn += 1;
        writer.first_line += parsed.lines;
        writer.has_ended |= parsed.ends_the_file;
        self.passed.notify_all();
        writer.has_ended
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
