//! `lockfit match`: for each lock, the keys that open it.

use std::num::NonZero;
use std::path::{Path, PathBuf};

use rayon::ThreadPoolBuilder;

use super::files;
use super::outcome::{Failure, Status};
use super::solve::{Answer, Output, Pipeline, Tally, thread_count};
use crate::cli::input::{Batch, Form, Wanted};
use crate::{Cpu, Grids, Keyring, Lock, Part};

const EXAMPLES: &str = "\
Examples:
  lockfit match keys.jsonl locks.jsonl > answers.jsonl
  echo '{\"lock\":[[1,1,1],[1,1,0],[1,0,1]]}' | lockfit match keys.csv --first";

/// Tells for each lock which of many keys open it, and how
///
/// Indexes the keys, then writes a line for each lock. Reads the forms that `solve` reads, and in
/// JSON and CSV a record needs only its key, or only its lock. A bad key ends the run before any
/// answer. A bad lock gets an error line, and the exit status is then 2.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A file of keys; - is standard input
    keys: PathBuf,
    /// Files of locks; none, or -, is standard input
    locks: Vec<PathBuf>,
    /// List at most one key: the first that opens
    #[arg(long)]
    first: bool,
    /// The form of the files of locks, instead of telling it from their content
    #[arg(long)]
    form: Option<Form>,
    /// The form of the file of keys, likewise
    #[arg(long, value_name = "FORM", hide_possible_values = true)]
    keys_form: Option<Form>,
    /// How many threads to use [default: every core]
    #[arg(long, value_name = "N", value_parser = crate::cli::parse_count)]
    threads: Option<NonZero<usize>>,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let Arguments { keys, locks, .. } = arguments;
    let stdin = Path::new("-");
    if keys == stdin && (locks.is_empty() || locks.iter().any(|path| path == stdin)) {
        return Err(Failure::new("the keys and the locks cannot both come from standard input"));
    }
    let (keys, ids) = read_keys(keys, arguments.keys_form)?;
    let count = keys.len();
    let ring = build(keys, arguments.threads).ok_or_else(|| no_room(count))?;
    let matcher = Matcher { ring, ids, most: if arguments.first { 1 } else { usize::MAX } };
    let locks = files::Arguments::files(locks.clone(), arguments.form);
    Pipeline::new(Cpu::detect(), arguments.threads).answer_all(&locks, &matcher)
}

/// Builds on this thread if no other can start.
fn build(keys: Grids, threads: Option<NonZero<usize>>) -> Option<Keyring> {
    match ThreadPoolBuilder::new().num_threads(thread_count(threads)).build() {
        Ok(pool) => pool.install(|| Keyring::try_new(keys, true, &|| Some(()), has_room)),
        Err(_) => Keyring::try_new(keys, false, &|| Some(()), has_room),
    }
}

/// Whether there is room for so many bytes, and some more for answering.
fn has_room(bytes: usize) -> bool {
    crate::keyring::can_allocate(bytes.saturating_add(16 << 20))
}

fn no_room(keys: usize) -> Failure {
    Failure::new(format_args!("there is not enough memory for {keys} keys; split their file"))
}

/// The JSON text of each key's `id`, if it has one.
type Ids = Vec<Option<Box<str>>>;

/// Reports every bad key before it fails. To go on without one would shift the later indexes.
fn read_keys(path: &Path, form: Option<Form>) -> Result<(Grids, Ids), Failure> {
    let (mut keys, mut ids) = (Grids::new(), Ids::new());
    // About how many bytes they take, and up to how many there is known to be room.
    let (mut held, mut room) = (0, 0);
    let status = files::Arguments::files(vec![path.to_owned()], form).for_each_record(
        Wanted::Only(Part::Key),
        |batch, at| batch.keys.get(at),
        |_, record| {
            let rows = record.puzzle.as_ref().map_or(0, |key| key.rows() * key.cols().div_ceil(32));
            held += 32 + 4 * rows + record.id.as_ref().map_or(0, |id| 32 + id.len());
            if held > room {
                // Each of the lists may double before the next look.
                room = held + held / 8;
                has_room(room).then_some(()).ok_or_else(|| no_room(keys.len() + 1))?;
            }
            keys.extend(&record.puzzle);
            ids.push(record.id.map(String::into_boxed_str));
            Ok(())
        },
    )?;
    match status {
        Status::Done => Ok((keys, ids)),
        _ => Err(Failure::new("no lock was answered, since not every key could be read")),
    }
}

struct Matcher {
    ring: Keyring,
    ids: Ids,
    /// The most keys to list for a lock.
    most: usize,
}

impl Answer for Matcher {
    fn wanted(&self) -> Wanted {
        Wanted::Only(Part::Lock)
    }

    fn answer(&self, batch: &Batch<'_>, out: &mut Output<'_>, tally: &mut Tally) {
        for (label, lock) in batch.labels.iter().zip(batch.locks.iter()) {
            out.open_object(label.id.as_deref());
            out.push(br#""keys":["#);
            tally.open += u64::from(self.list_keys(&Lock::new(&lock), out));
            out.push(b"]}\n");
        }
    }
}

impl Matcher {
    /// Returns whether there were any.
    fn list_keys(&self, lock: &Lock, out: &mut Output<'_>) -> bool {
        let mut any = false;
        for (index, placement) in self.ring.matches(lock).take(self.most) {
            out.push(if any { br#",{"index":"# } else { br#"{"index":"# });
            out.push(itoa::Buffer::new().format(index).as_bytes());
            if let Some(id) = &self.ids[index] {
                out.push(br#","id":"#);
                out.push(id.as_bytes());
            }
            out.placement(placement, [r#","turns":"#, r#","row":"#, r#","col":"#]);
            out.push(b"}");
            out.drain();
            any = true;
        }
        any
    }
}
