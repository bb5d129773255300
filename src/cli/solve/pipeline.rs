//! Answering a stream on many threads, in order and in bounded memory.
//!
//! Every thread does the same: read a chunk, answer it, wait until the chunks before it have been
//! written, and write. So a chunk stays in one core's cache, and there is no queue to grow.

use std::convert::Infallible;
use std::io::Write;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::answer::{self, Style};
use super::progress::{Progress, Tally};
use crate::cli::{Failure, outcome, warn};
use crate::format::json::Parser;
use crate::format::{Chunk, Entry, Parsed, Source};

/// While a chunk is larger than this no other is read, so that only one such is ever in memory.
const HUGE_CHUNK: usize = 64 << 20;
/// A thread that has this much to write waits for its turn before it goes on.
const FULL_OUTPUT: usize = 1 << 20;

#[derive(Debug)]
pub struct Pipeline {
    style: Style,
    /// `None` for the calling thread alone.
    pool: Option<ThreadPool>,
}

impl Pipeline {
    /// Falls back to the calling thread if others cannot be started.
    pub fn new(style: Style, threads: usize) -> Self {
        let pool =
            (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build().ok());
        Self { style, pool: pool.flatten() }
    }

    /// Answers all of `source`. If `out` fails the process ends, because another thread may be
    /// waiting for input that never comes.
    pub fn run(
        &self,
        source: &mut Source<'_>,
        out: &mut (dyn Write + Send),
        progress: &mut Progress,
    ) -> Tally {
        let run = Run {
            style: self.style,
            name: source.name().to_owned(),
            input: Mutex::new((source, 0)),
            output: Mutex::new(Output {
                out,
                progress,
                turn: 0,
                first_line: 1,
                has_ended: false,
                tally: Tally::default(),
            }),
            turn_passed: Condvar::new(),
        };
        match &self.pool {
            Some(pool) => _ = pool.broadcast(|_| run.work()),
            None => run.work(),
        }
        lock(&run.output).tally
    }
}

struct Run<'a, 'source> {
    style: Style,
    name: String,
    /// The source, and how many chunks it has given.
    input: Mutex<(&'a mut Source<'source>, u64)>,
    output: Mutex<Output<'a>>,
    turn_passed: Condvar,
}

struct Output<'a> {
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

impl<'a> Run<'a, '_> {
    fn work(&self) {
        let (mut chunk, mut parser, mut text) = (Chunk::default(), Parser::default(), Vec::new());
        loop {
            let mut input = lock(&self.input);
            if !input.0.read(&mut chunk) {
                return;
            }
            let number = input.1;
            input.1 += 1;
            let _held = (chunk.bytes() > HUGE_CHUNK).then_some(input);

            let mut tally = Tally::default();
            let Ok(parsed) = chunk.parse(&mut parser, |entry| {
                self.answer(number, entry, &mut text, &mut tally);
                Ok::<(), Infallible>(())
            });
            chunk.shrink();
            if self.finish(number, parsed, &mut text, tally) {
                return;
            }
        }
    }

    #[inline]
    fn answer(&self, number: u64, entry: Entry<'_>, text: &mut Vec<u8>, tally: &mut Tally) {
        let drain = |text: &mut Vec<u8>| {
            if text.len() >= FULL_OUTPUT {
                self.wait_for_turn(number).write(text);
            }
        };
        tally.puzzles += 1;
        match entry.puzzle {
            Ok(puzzle) => {
                tally.open += u64::from(answer::write(text, self.style, entry.id, puzzle, drain))
            }
            Err(cause) => {
                // Only when the chunks before are done is it known which line this is.
                let output = self.wait_for_turn(number);
                let line = output.first_line + entry.line;
                tally.errors += 1;
                answer::write_error(text, self.style, entry.id, cause, line);
                if !output.has_ended {
                    output.progress.aside(|| warn(format_args!("{}:{line}: {cause}", self.name)));
                }
            }
        }
        drain(text);
    }

    /// Writes the rest of a chunk's answers, passes the turn, and tells whether the file has ended.
    fn finish(&self, number: u64, parsed: Parsed, text: &mut Vec<u8>, tally: Tally) -> bool {
        let mut output = self.wait_for_turn(number);
        output.write(text);
        if !output.has_ended {
            output.tally += tally;
            output.progress.add(tally);
        }
        output.turn += 1;
        output.first_line += parsed.lines;
        output.has_ended |= parsed.ends_the_file;
        self.turn_passed.notify_all();
        output.has_ended
    }

    fn wait_for_turn(&self, number: u64) -> MutexGuard<'_, Output<'a>> {
        let waited =
            self.turn_passed.wait_while(lock(&self.output), |output| output.turn != number);
        waited.unwrap_or_else(PoisonError::into_inner)
    }
}

impl Output<'_> {
    fn write(&mut self, text: &mut Vec<u8>) {
        if !self.has_ended
            && let Err(error) =
                self.progress.aside(|| self.out.write_all(text).and_then(|()| self.out.flush()))
        {
            self.progress.clear();
            outcome::exit(Failure::Output(error));
        }
        text.clear();
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
