//! How long a command would have taken on a calm machine.
//!
//! Its CPU time alone would leave out work that a server or a container does for it. So this is the
//! time on the wall, less what it and lockfit spent waiting for a core, where the system tells us.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::usage::{Meter, Scheduled};

#[derive(Debug)]
pub struct Stopwatch {
    /// The command's processes, and lockfit's own.
    processes: [Vec<PathBuf>; 2],
    before: [Scheduled; 2],
    start: Instant,
}

impl Stopwatch {
    pub fn start(group: u32) -> Self {
        let members = Meter::new(group).members().map(|(folder, _)| folder).collect();
        let processes = [members, vec!["/proc/self".into()]];
        let before = processes.each_ref().map(|it| Scheduled::read(it));
        Self { processes, before, start: Instant::now() }
    }

    pub fn stop(self) -> Duration {
        let wall = self.start.elapsed();
        let [its, ours] = [0, 1].map(|at| (self.before[at], Scheduled::read(&self.processes[at])));
        let running = its.1.running.saturating_sub(its.0.running);
        let queued = (its.1.queued + ours.1.queued).saturating_sub(its.0.queued + ours.0.queued);
        // Waits overlap, so their sum may be too much.
        wall.saturating_sub(queued).max(running).min(wall)
    }
}
