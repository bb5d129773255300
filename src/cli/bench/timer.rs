//! The timer for ratios. `benches/` includes this file too.
//!
//! A shared machine's speed swings by two times within seconds, and only ever downward from its
//! best. So each rival's work is cut into short parts, the rivals are timed alternately, and each
//! part counts with the least time that it took in any round.

use std::hint::black_box;
use std::ops::Range;
use std::time::{Duration, Instant};

/// Does the part with this number, and returns the nanoseconds that count.
pub type Rival<'a> = Box<dyn FnMut(usize) -> f64 + 'a>;

/// What a [`race`] found for one rival.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Time {
    /// The sum of its parts, each in its best round.
    pub nanos: f64,
    /// How much longer they took in their median rounds, as a share of that.
    pub spread: f64,
}

impl Time {
    /// From each part's times, of which it has at least one.
    pub fn of(parts: &mut [Vec<f64>]) -> Self {
        parts.iter_mut().for_each(|times| times.sort_by(f64::total_cmp));
        let least: f64 = parts.iter().map(|times| times[0]).sum();
        let median: f64 = parts.iter().map(|times| times[times.len() / 2]).sum();
        Self { nanos: least, spread: if least > 0.0 { median / least - 1.0 } else { 0.0 } }
    }
}

/// In each round, every rival does each of its parts once.
pub fn race(rounds: usize, parts: usize, rivals: &mut [Rival<'_>]) -> Vec<Time> {
    let mut times = vec![vec![Vec::new(); parts]; rivals.len()];
    for (round, step) in (0..rounds).flat_map(|round| (0..parts).map(move |step| (round, step))) {
        for (index, rival) in rivals.iter_mut().enumerate() {
            // Rivals are at different parts, so that none finds its input put in the cache by the
            // last. Rounds start at different parts, so that no part always meets a cold JIT.
            let part = (step + index * parts / times.len() + round * parts / rounds) % parts;
            times[index][part].push(rival(part));
        }
    }
    times.iter_mut().map(|parts| Time::of(parts)).collect()
}

/// Which of `count` items are in a part. It is empty from part `parts` on.
pub fn part_of(count: usize, parts: usize, part: usize) -> Range<usize> {
    let start = |part: usize| (count as u64 * part.min(parts) as u64 / parts as u64) as usize;
    start(part)..start(part + 1)
}

/// The nanoseconds that `work` takes on this thread, without any wait for a core, and its result.
pub fn on_thread<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let before = thread_time();
    let (wall, result) = on_wall(work);
    let cpu = thread_time().zip(before).map(|(after, before)| (after - before).as_nanos() as f64);
    // The CPU's clock takes a system call to read, so the wall's is the finer if nothing came between.
    (cpu.map_or(wall, |cpu| cpu.min(wall)), result)
}

/// The same for work that other threads or processes do.
pub fn on_wall<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = black_box(work());
    (start.elapsed().as_nanos() as f64, result)
}

#[cfg(any(target_os = "linux", target_os = "macos"))]
fn thread_time() -> Option<Duration> {
    rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime).try_into().ok()
}

/// Windows counts it in steps of 16 ms, which is longer than a part.
#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn thread_time() -> Option<Duration> {
    None
}

#[test]
fn rivals_alternate_and_each_part_counts_with_its_best_round() {
    let calls = &std::cell::RefCell::new(String::new());
    let scripted = |name: char, mut times: [Vec<f64>; 2]| -> Rival<'_> {
        Box::new(move |part| {
            calls.borrow_mut().push(name);
            times[part].pop().unwrap()
        })
    };
    let noisy = scripted('a', [vec![1.0, 9.0, 2.0], vec![4.0, 3.0, 50.0]]);
    let times = race(3, 2, &mut [noisy, scripted('b', [vec![5.0; 3], vec![0.0; 3]])]);
    assert_eq!(times, [Time { nanos: 4.0, spread: 0.5 }, Time { nanos: 5.0, spread: 0.0 }]);
    assert_eq!(*calls.borrow(), "ab".repeat(6));
}
