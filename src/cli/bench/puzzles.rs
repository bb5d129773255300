//! The flags that say which puzzles to time.

use std::num::NonZero;
use std::path::{Path, PathBuf};

use super::workload::{OutOfMemory, Workload};
use crate::cli::files;
use crate::cli::generate::{Draws, family_parser, parse_size};
use crate::cli::outcome::{Failure, Status, warn};
use crate::generate::{Family, Generator, Size};

const DEFAULT_SIZE: Size = (20, 20);

#[derive(Debug, clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// Time your own puzzles, in any form that solve reads
    #[arg(long, value_name = "FILE", conflicts_with_all = ["family", "seed", "key_size", "lock_size"])]
    puzzles: Option<PathBuf>,
    /// How many puzzles of each family, or of the file [default: 8192, or fewer large ones]
    #[arg(long, value_name = "N", value_parser = crate::cli::parse_count)]
    count: Option<NonZero<usize>>,
    /// The kind of puzzle; may be repeated [default: the first five]
    #[arg(long, value_name = "F", value_parser = family_parser())]
    family: Vec<Family>,
    /// Sizes to time one after another, each as key/lock, as in 3/3,10/20,8x4/64
    #[arg(long, value_name = "K/L,...", value_delimiter = ',', value_parser = parse_sizes)]
    #[arg(conflicts_with_all = ["puzzles", "key_size", "lock_size"])]
    sizes: Vec<[Size; 2]>,
    #[command(flatten)]
    draws: Draws,
}

type Workloads<'a> = Box<dyn Iterator<Item = Result<Workload, Failure>> + 'a>;

impl Arguments {
    pub fn file(&self) -> Option<&Path> {
        self.puzzles.as_deref()
    }

    pub fn sizes(&self) -> usize {
        self.sizes.len().max(1)
    }

    /// How many workloads there are of each size.
    pub fn families(&self) -> usize {
        if self.puzzles.is_some() { 1 } else { self.chosen_families().len() }
    }

    /// Refuses a bad file or size at once, but makes each family only when its turn comes. None is
    /// empty.
    pub fn workloads(&self) -> Result<Workloads<'_>, Failure> {
        if let Some(path) = &self.puzzles {
            return Ok(Box::new([Ok(self.read(path)?)].into_iter()));
        }
        let sizes = match [self.draws.key_size, self.draws.lock_size] {
            _ if !self.sizes.is_empty() => self.sizes.iter().map(|it| it.map(Some)).collect(),
            [None, None] => vec![[Some(DEFAULT_SIZE); 2]],
            given => vec![given],
        };
        let generators = sizes.into_iter().flat_map(|[key, lock]| {
            let generator =
                move |&family| Ok((family, Generator::new(family, key, lock, self.draws.seed)?));
            self.chosen_families().iter().map(generator)
        });
        let generators: Result<Vec<_>, crate::Error> = generators.collect();
        let generators = generators.map_err(Failure::new)?.into_iter();
        Ok(Box::new(generators.map(|(family, generator)| Ok(self.make(family, generator)?))))
    }

    fn chosen_families(&self) -> &[Family] {
        if self.family.is_empty() { Family::TIMED } else { &self.family }
    }

    fn make(&self, family: Family, mut generator: Generator) -> Result<Workload, OutOfMemory> {
        let mut workload = Workload::new(family.name());
        if let Some(count) = self.count {
            workload.make_room(count.get(), &generator.clone().next_puzzle())?;
        }
        while !self.is_full(&workload) {
            workload.push(&generator.next_puzzle())?;
        }
        Ok(workload)
    }

    fn read(&self, path: &Path) -> Result<Workload, Failure> {
        let (mut workload, mut has_more) = (Workload::new("file"), false);
        let status = files::Arguments::file(path).for_each(|_, record| {
            match record.puzzle {
                Ok(_) if self.is_full(&workload) => has_more = true,
                Ok(puzzle) => workload.push(&puzzle)?,
                Err(_) => {}
            }
            Ok(())
        })?;
        if status != Status::Done || workload.keys.is_empty() {
            return Err(Failure::new("nothing was timed: that takes a file of sound puzzles"));
        }
        if has_more {
            let kept = workload.len();
            warn(format_args!("lockfit: timing the first {kept} puzzles; --count takes more"));
        }
        Ok(workload)
    }

    fn is_full(&self, workload: &Workload) -> bool {
        self.count.map_or(workload.has_enough(), |count| workload.len() >= count.get())
    }
}

fn parse_sizes(text: &str) -> Result<[Size; 2], &'static str> {
    let (key, lock) =
        text.split_once('/').ok_or("write the key's size and the lock's, as in 10/20")?;
    Ok([parse_size(key.trim())?, parse_size(lock.trim())?])
}

impl From<OutOfMemory> for Failure {
    fn from(_: OutOfMemory) -> Self {
        Self::new("there is not enough memory for so many puzzles; try a smaller --count")
    }
}
