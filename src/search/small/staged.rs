//! The [outline](super::outline) search on many puzzles, a stage at a time.
//!
//! A search is one long chain of steps, each waiting for the one before, and it ends in branches
//! that cannot be predicted. The CPU does not look far enough ahead to start on the next puzzle
//! meanwhile. But it can overlap the same short stage of several:
//!
//! ```text
//! prepare   A B C D E F G H
//! outline                   A-H                                 all at once, a lock in each lane
//! filter                        A B C D E F G H
//! compare                                       A C D G D D     only those with a choice left
//! ```

use core::hint::select_unpredictable;

use super::grids::LockHoles;
use super::lock_outline::LockOutlines;
use super::outline::{Choices, KeyOutline};
use crate::cpu::{Kernel, NARROW_SIDE};
use crate::grid::Grids;
use crate::search::ahead::Ahead;
use crate::search::placement::Placement;

/// How many puzzles share a stage. They fill half of the first cache.
const GROUP: usize = 8;

/// A puzzle between two stages.
struct Slot<const SIDE: usize> {
    key: Aligned<KeyOutline<u32, SIDE>>,
    lock: Aligned<LockHoles<u32, NARROW_SIDE>>,
    choices: Choices<SIDE>,
}

/// So that no vector of AVX-512 straddles two cache lines.
#[repr(align(64))]
struct Aligned<T>(T);

impl<const SIDE: usize> Slot<SIDE> {
    const BLANK: Self = Self {
        key: Aligned(KeyOutline::BLANK),
        lock: Aligned(LockHoles::BLANK),
        choices: Choices::NONE,
    };
}

/// For each of `places`, answers the pair that is so many past `first`, in that place of `answers`.
/// The outline search takes them all, in narrow rows and with no side of a key over `SIDE`.
#[inline(always)]
pub(crate) fn solve<const SIDE: usize>(
    kernel: impl Kernel,
    [keys, locks]: [&Grids; 2],
    first: usize,
    places: &[u8],
    ahead: &Ahead<'_>,
    answers: &mut [Option<Placement>],
) {
    let mut slots = [Slot::<SIDE>::BLANK; GROUP];
    let mut outlines = LockOutlines::<GROUP>::BLANK;
    for places in places.chunks(GROUP) {
        for (at, (slot, &place)) in slots.iter_mut().zip(places).enumerate() {
            let Slot { key: Aligned(key), lock: Aligned(lock), .. } = slot;
            let index = first + usize::from(place);
            ahead.fetch(kernel, index);
            lock.set(LockHoles::new(kernel, &locks.narrow(index)));
            if !lock.is_empty() {
                outlines.set(at, lock);
            }
            key.set(KeyOutline::new(kernel, &keys.narrow(index)));
        }

        outlines.make_all();

        let mut queue = Queue::default();
        for (at, (slot, &place)) in slots.iter_mut().zip(places).enumerate() {
            let Slot { key: Aligned(key), lock: Aligned(lock), choices } = slot;
            if lock.is_empty() {
                answers[usize::from(place)] = Some(Placement::off_the_lock(key.turns.size));
                continue;
            }
            answers[usize::from(place)] = None;
            *choices = Choices::new(kernel, key, &outlines.get(at));
            queue.push_if(!choices.is_empty(), at);
        }

        while let Some(at) = queue.pop() {
            let Slot { key: Aligned(key), lock: Aligned(lock), choices } = &mut slots[at];
            let (placement, opens) = choices.try_first(kernel, key, lock);
            answers[usize::from(places[at])] = select_unpredictable(opens, Some(placement), None);
            queue.push_if(!opens & !choices.is_empty(), at);
        }
    }
}

/// Slots, first in and first out. Adding one takes no branch.
#[derive(Default)]
struct Queue {
    ring: [u8; 2 * GROUP],
    pushed: usize,
    popped: usize,
}

impl Queue {
    #[inline(always)]
    fn push_if(&mut self, is_wanted: bool, slot: usize) {
        debug_assert!(self.pushed - self.popped < GROUP);
        self.ring[self.pushed % (2 * GROUP)] = slot as u8;
        self.pushed += usize::from(is_wanted);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<usize> {
        let slot = usize::from(self.ring[self.popped % (2 * GROUP)]) % GROUP;
        self.popped += 1;
        (self.popped <= self.pushed).then_some(slot)
    }
}
