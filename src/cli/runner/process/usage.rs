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
    /// The bytes that its largest member has in memory.
    pub memory: u64,
}

/// How long some threads have run, and how long they have waited for a core.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scheduled {
    pub running: Duration,
    pub queued: Duration,
}

impl Scheduled {
    /// For all the threads of the processes with these folders. It is zero if Linux does not tell.
    pub fn read(processes: &[PathBuf]) -> Self {
        let threads = processes.iter().flat_map(|folder| numbered(&folder.join("task")));
        let lines = threads.filter_map(|(_, it)| fs::read_to_string(it.join("schedstat")).ok());
        lines.fold(Self::default(), |Self { running, queued }, line| {
            let mut times = line.split(' ').flat_map(str::parse).map(Duration::from_nanos);
            let mut next = || times.next().unwrap_or_default();
            Self { running: running + next(), queued: queued + next() }
        })
    }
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

    /// The folder of each process in the group, and its [`Usage::cpu`]. Only Linux has any.
    pub fn members(&mut self) -> impl Iterator<Item = (PathBuf, Duration)> {
        let known = std::mem::take(&mut self.strangers);
        let processes = cfg!(target_os = "linux").then(|| numbered(Path::new("/proc")));
        processes.into_iter().flatten().filter_map(move |(id, folder)| {
            let stat = if known.contains(&id) { None } else { Some(Stat::read(&folder)?) };
            let Some(Stat { ticks, .. }) = stat.filter(|stat| stat.group == self.group) else {
                self.strangers.insert(id);
                return None;
            };
            Some((folder, TICK * ticks))
        })
    }

    /// `None` if the group has no member left, or this is not Linux.
    pub fn read(&mut self) -> Option<Usage> {
        let members = self.members().map(|(folder, cpu)| {
            let mut threads = numbered(&folder.join("task")).filter_map(|(_, it)| Stat::read(&it));
            let awake = threads.any(|thread| matches!(thread.state, 'R' | 'D'));
            Usage { cpu, awake, memory: memory(&folder).unwrap_or(0) }
        });
        members.reduce(|all, one| Usage {
            cpu: all.cpu + one.cpu,
            awake: all.awake || one.awake,
            memory: all.memory.max(one.memory),
        })
    }
}

/// Not the address space, of which a JVM or a sanitizer reserves far more than it uses.
fn memory(folder: &Path) -> Option<u64> {
    let status = fs::read(folder.join("status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let sizes =
        status.lines().filter_map(|it| it.strip_prefix("RssAnon:").or(it.strip_prefix("VmSwap:")));
    sizes.map(|size| Some(size.split_whitespace().next()?.parse::<u64>().ok()? << 10)).sum()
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
