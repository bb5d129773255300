//! What a process group has used, as Linux tells it in `/proc`.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The unit of CPU time in `/proc`, which Linux keeps the same whatever its own clock.
const TICK: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, Debug)]
pub struct Usage {
    /// That of its members, and of the children that they have waited for.
    pub cpu: Duration,
    /// Whether any thread is running, or waits only for a core or the disk.
    pub awake: bool,
}

/// Reads the usage of one group.
#[derive(Debug)]
pub struct Meter {
    group: u32,
    /// The other processes at the last reading, whose files need not be read again.
    strangers: HashSet<u32>,
}

impl Meter {
    pub fn new(group: u32) -> Self {
        Self { group, strangers: HashSet::new() }
    }

    /// `None` if the group has no member left, or this is not Linux.
    pub fn read(&mut self) -> Option<Usage> {
        if !cfg!(target_os = "linux") {
            return None;
        }
        let known = std::mem::take(&mut self.strangers);
        let members = numbered(Path::new("/proc")).filter_map(|(id, folder)| {
            let stat = if known.contains(&id) { None } else { Some(Stat::read(&folder)?) };
            let Some(Stat { ticks, .. }) = stat.filter(|stat| stat.group == self.group) else {
                self.strangers.insert(id);
                return None;
            };
            let mut threads = numbered(&folder.join("task")).filter_map(|(_, it)| Stat::read(&it));
            Some((ticks, threads.any(|thread| matches!(thread.state, 'R' | 'D'))))
        });
        let (ticks, awake) = members.reduce(|all, one| (all.0 + one.0, all.1 || one.1))?;
        Some(Usage { cpu: TICK * ticks, awake })
    }
}

/// The processes or threads that `folder` lists.
fn numbered(folder: &Path) -> impl Iterator<Item = (u32, PathBuf)> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| Some((entry.file_name().to_str()?.parse().ok()?, entry.path())))
}

/// Some of the fields that `man proc_pid_stat` describes.
struct Stat {
    state: char,
    group: u32,
    /// User and system time, its own and its finished children's.
    ticks: u32,
}

impl Stat {
    fn read(folder: &Path) -> Option<Self> {
        let line = fs::read(folder.join("stat")).ok()?;
        // The name comes before them, in brackets, and may hold anything.
        let after_name = str::from_utf8(line.rsplit(|&byte| byte == b')').next()?).ok()?;
        let fields: Vec<_> = after_name.split_whitespace().take(15).collect();
        let ticks = fields.get(11..15)?.iter().map(|field| field.parse::<u32>().ok());
        let ticks = ticks.sum::<Option<_>>()?;
        Some(Self { state: fields[0].parse().ok()?, group: fields[2].parse().ok()?, ticks })
    }
}
