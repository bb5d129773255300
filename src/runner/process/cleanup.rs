//! Process groups and folders that go when they are dropped, or when a signal ends lockfit.

use std::io::{PipeReader, PipeWriter};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, io};

use tempfile::TempDir;

use super::os;

/// What a signal has to clean up, since no destructor will run.
struct Registry {
    watching: bool,
    leaders: Vec<u32>,
    folders: Vec<PathBuf>,
}

fn registry() -> MutexGuard<'static, Registry> {
    static REGISTRY: Mutex<Registry> =
        Mutex::new(Registry { watching: false, leaders: Vec::new(), folders: Vec::new() });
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
    let registry = registry();
    registry.leaders.iter().copied().for_each(os::kill_group);
    for folder in &registry.folders {
        let _ = fs::remove_dir_all(folder);
    }
    registry
}

/// A child and all that it starts.
#[derive(Debug)]
pub struct Group(Child);

impl Group {
    /// Starts `command`, which also inherits `pipes`.
    pub fn spawn(
        command: &mut Command,
        pipes: Option<(PipeReader, PipeWriter)>,
    ) -> io::Result<Self> {
        // The lock is held until the pipes are closed, or another thread's child would get them too.
        let mut registry = watched_registry()?;
        let leader = os::spawn_group(command, pipes)?;
        registry.leaders.push(leader.id());
        Ok(Self(leader))
    }

    pub fn id(&self) -> u32 {
        self.0.id()
    }

    /// How the child ended, if it has.
    pub fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.try_wait()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let mut registry = registry();
        os::kill_group(self.0.id());
        // The child may have left its group.
        let _ = self.0.kill();
        let _ = self.0.wait();
        registry.leaders.retain(|&leader| leader != self.0.id());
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
