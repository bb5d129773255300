//! Process groups and folders that go when they are dropped, or when a signal ends lockfit.

use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, io};

use tempfile::TempDir;

use super::os;

/// What a signal has to clear away, since no destructor will run.
struct Ledger {
    watching: bool,
    leaders: Vec<u32>,
    folders: Vec<PathBuf>,
}

fn ledger() -> MutexGuard<'static, Ledger> {
    static LEDGER: Mutex<Ledger> =
        Mutex::new(Ledger { watching: false, leaders: Vec::new(), folders: Vec::new() });
    LEDGER.lock().unwrap_or_else(PoisonError::into_inner)
}

fn watched_ledger() -> io::Result<MutexGuard<'static, Ledger>> {
    let mut ledger = ledger();
    if !ledger.watching {
        os::before_fatal_signal(clear_away)?;
        ledger.watching = true;
    }
    Ok(ledger)
}

/// Keeps the ledger locked, so that nothing more is started, and no solution blamed for dying.
fn clear_away() -> MutexGuard<'static, Ledger> {
    let ledger = ledger();
    ledger.leaders.iter().copied().for_each(os::kill_group);
    for folder in &ledger.folders {
        let _ = fs::remove_dir_all(folder);
    }
    ledger
}

/// A child and all that it starts.
#[derive(Debug)]
pub struct Group(Child);

impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let mut ledger = watched_ledger()?;
        let leader = os::spawn_group(command)?;
        ledger.leaders.push(leader.id());
        Ok(Self(leader))
    }

    /// How the child ended, if it has.
    pub fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.try_wait()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let mut ledger = ledger();
        os::kill_group(self.0.id());
        // The child may have left its group.
        let _ = self.0.kill();
        let _ = self.0.wait();
        ledger.leaders.retain(|&leader| leader != self.0.id());
    }
}

/// A temporary folder.
#[derive(Debug)]
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> io::Result<Self> {
        let mut ledger = watched_ledger()?;
        let folder = TempDir::with_prefix("lockfit-")?;
        ledger.folders.push(folder.path().to_owned());
        Ok(Self(folder))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        // Removed before it is struck out, so that no signal can come between the two.
        let mut ledger = ledger();
        let _ = fs::remove_dir_all(self.path());
        ledger.folders.retain(|folder| folder != self.path());
    }
}
