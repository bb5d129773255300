//! The time that a child is charged for, which does not depend on how busy the machine is.
//!
//! It is the CPU time of the child's process group, plus a third of any time in which the whole
//! group sleeps while we wait for it. Time in the queue for a core is free. Where the system does
//! not tell, it is the time on the wall.

use std::time::Duration;

use super::usage::{Meter, Usage};

/// A sample reads a few files for each thread of the group, so it is not taken for every puzzle.
const SAMPLE_EVERY: Duration = Duration::from_millis(50);
/// A sleeping child gets this many times its limit.
const SLEEP_ALLOWANCE: u32 = 3;

#[derive(Debug)]
pub struct Clock {
    meter: Meter,
    /// The most CPU time that a sample has shown.
    cpu: Duration,
    /// Up to the last sample.
    charged: Duration,
    /// How long we have waited since then.
    unsampled: Duration,
    /// The [`Usage::memory`] of the last sample.
    pub memory: u64,
}

impl Clock {
    pub fn new(group: u32) -> Self {
        let [cpu, charged, unsampled] = [Duration::ZERO; 3];
        Self { meter: Meter::new(group), cpu, charged, unsampled, memory: 0 }
    }

    /// Starts again from nothing.
    pub fn reset(&mut self) {
        self.cpu = self.meter.read().map_or(self.cpu, |usage| usage.cpu);
        (self.charged, self.unsampled) = (Duration::ZERO, Duration::ZERO);
    }

    /// All that has been charged. The moments since the last sample count as on the wall.
    pub fn total(&self) -> Duration {
        self.charged + self.unsampled
    }

    /// Counts a wait for the child, and gives the total if that made a sample due.
    ///
    /// A child that has `answered` sleeps because we have not yet asked again, which is free.
    pub fn waited(&mut self, wait: Duration, answered: bool) -> Option<Duration> {
        self.unsampled += wait;
        if self.unsampled < SAMPLE_EVERY {
            return None;
        }
        let interval = std::mem::take(&mut self.unsampled);
        match self.meter.read() {
            Some(Usage { cpu, awake, memory }) => {
                self.memory = memory;
                self.charged += cpu.saturating_sub(self.cpu);
                self.cpu = self.cpu.max(cpu);
                if !awake && !answered {
                    // A long interval means that lockfit itself was held up.
                    self.charged += interval.min(2 * SAMPLE_EVERY) / SLEEP_ALLOWANCE;
                }
            }
            None => self.charged += interval,
        }
        Some(self.charged)
    }
}
