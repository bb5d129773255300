//! Running `lockfit` in a folder of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const LOCKFIT: &str = env!("CARGO_BIN_EXE_lockfit");

pub fn solution(path: &str) -> String {
    format!("{}/tests/check/solutions/{path}", env!("CARGO_MANIFEST_DIR"))
}

/// A working folder, with a temporary folder inside it that lockfit must leave empty.
pub struct Desk(TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Desk {
    pub fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        fs::create_dir(desk.path("tmp")).unwrap();
        desk
    }

    pub fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        let desk = Self::new();
        fs::write(desk.path(name), content).unwrap();
        desk
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(LOCKFIT);
        command.args(arguments).current_dir(&self.0).env("TMPDIR", self.path("tmp"));
        command.env_remove("CLICOLOR_FORCE").stdin(Stdio::null());
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        self.finish(&mut self.command(arguments))
    }

    pub fn finish(&self, command: &mut Command) -> Run {
        let output = command.output().unwrap();
        self.assert_tidy();
        let [out, err] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        Run { status: output.status.code(), out, err }
    }

    pub fn assert_tidy(&self) {
        let left: Vec<_> = fs::read_dir(self.path("tmp")).unwrap().collect();
        assert!(left.is_empty(), "{left:?}");
    }
}

impl Run {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    /// The status is `status`, and one of the two outputs has each of `parts`.
    #[track_caller]
    pub fn assert(&self, status: i32, parts: &[&str]) {
        let Self { out, err, .. } = self;
        assert_eq!(self.status, Some(status), "{out}{err}");
        for part in parts {
            assert!(out.contains(part) || err.contains(part), "no {part:?} in:\n{out}{err}");
        }
    }
}
