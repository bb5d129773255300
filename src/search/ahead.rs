//! [`Ahead`]: fetching the next piece of a batch while this one is searched.

use crate::cpu::Kernel;

const CACHE_LINE: usize = 64;

/// Memory that will be packed next, cut into a share for each puzzle that is solved meanwhile.
///
/// Otherwise packing waits for memory, and memory then idles during the search. Asking for it all
/// at once would wait just as long, since only a few lines can be on their way.
#[derive(Default)]
pub(crate) struct Ahead<'a> {
    /// The keys and the locks, each with the length of a share.
    runs: [(&'a [u8], usize); 2],
    /// The cache lines in the longer share.
    lines: usize,
}

impl<'a> Ahead<'a> {
    pub fn new(runs: [&'a [u8]; 2], puzzles: usize) -> Self {
        let runs = runs.map(|run| (run, run.len() / puzzles));
        Self { runs, lines: runs[0].1.max(runs[1].1).div_ceil(CACHE_LINE) }
    }

    /// Asks for the shares of the puzzle at `index` in its piece.
    #[inline(always)]
    pub fn fetch(&self, kernel: impl Kernel, index: usize) {
        for line in 0..self.lines {
            for (run, share) in self.runs {
                kernel.prefetch(run.as_ptr().wrapping_add(index * share + line * CACHE_LINE));
            }
        }
    }
}
