//! Process groups and folders that go when they are dropped, or when a signal ends lockfit.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod os;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, io};

use process_wrap::std::{ChildWrapper, CommandWrap};
use tempfile::TempDir;

pub use os::{exit_status, grow_stack, is_trap, stack_size};

/// What a signal has to clean up, since no destructor will run.
struct Registry {
    watching: bool,
    /// By the process id of each one's first member.
    groups: BTreeMap<u32, Members>,
    folders: Vec<PathBuf>,
}

fn registry() -> MutexGuard<'static, Registry> {
    static REGISTRY: Mutex<Registry> =
        Mutex::new(Registry { watching: false, groups: BTreeMap::new(), folders: Vec::new() });
    REGISTRY.lock().unwrap_or_else(PoisonError::into_inner)
}

fn watched_registry() -> io::Result<MutexGuard<'static, Registry>> {
    let mut registry = registry();
    if !registry.watching {
        os::before_fatal_signal(clean_up)?;
        registry.watching = true;
    }
    Ok(registry)
}

/// Keeps the registry locked, so that nothing more is started, and no solution blamed for dying.
fn clean_up() -> MutexGuard<'static, Registry> {
    let mut registry = registry();
    registry.groups.clear();
    for folder in &registry.folders {
        let _ = fs::remove_dir_all(folder);
    }
    registry
}

/// A child and all that it starts: a process group on Unix, and a job on Windows.
#[derive(Debug)]
pub struct Group(u32);

impl Group {
    pub fn spawn(command: Command) -> io::Result<Self> {
        let mut registry = watched_registry()?;
        let (leader, watchdog) = os::spawn_group(CommandWrap::from(command))?;
        let id = leader.id();
        registry.groups.insert(id, Members { leader, watchdog });
        Ok(Self(id))
    }

    pub fn id(&self) -> u32 {
        self.0
    }

    /// How the child itself ended, if it has.
    pub fn status(&self) -> io::Result<Option<ExitStatus>> {
        registry().groups.get_mut(&self.0).map_or(Ok(None), |it| it.leader.inner_mut().try_wait())
    }

    pub fn kill(&self) {
        registry().groups.entry(self.0).and_modify(Members::kill);
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        registry().groups.remove(&self.0);
    }
}

struct Members {
    leader: Box<dyn ChildWrapper>,
    /// Kills the group if lockfit is itself killed, where the system does not.
    watchdog: Option<Child>,
}

impl Members {
    /// Each step fails only if there is nothing left to kill.
    fn kill(&mut self) {
        let _ = self.leader.start_kill();
        // The leader may have left its group.
        let _ = self.leader.inner_mut().start_kill();
    }
}

impl Drop for Members {
    fn drop(&mut self) {
        self.kill();
        let _ = self.watchdog.as_mut().map(Child::wait);
        let _ = self.leader.wait();
    }
}

/// A temporary folder.
#[derive(Debug)]
pub struct TempFolder(TempDir);

impl TempFolder {
    pub fn new() -> io::Result<Self> {
        let mut registry = watched_registry()?;
        let folder = TempDir::with_prefix("lockfit-")?;
        registry.folders.push(folder.path().to_owned());
        Ok(Self(folder))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }
}

impl Drop for TempFolder {
    fn drop(&mut self) {
        // Removed before it is unregistered, so that no signal can come between the two.
        let mut registry = registry();
        let _ = fs::remove_dir_all(self.path());
        registry.folders.retain(|folder| folder != self.path());
    }
}
