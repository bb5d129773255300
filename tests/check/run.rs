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

/// A command that is wrong on every lock that stays shut.
pub const ALWAYS_TRUE: &str = "while read -r line; do echo true; done";

/// A script that is right unless its puzzle's `$line` matches `pattern`. `$0` must be lockfit.
pub fn right_except(pattern: &str, action: &str) -> String {
    let right = r#"echo "$line" | "$0" solve --brief"#;
    format!("while read -r line; do case $line in {pattern}) {action};; *) {right};; esac; done")
}

/// Checks a shell script, in which `$0` is lockfit.
pub fn check_script(flags: &[&str], script: &str) -> Run {
    Desk::new().check_script(flags, script)
}

/// Checks a file with a small budget.
pub fn check_file(name: &str, source: impl AsRef<[u8]>) -> Run {
    Desk::with(name, source).run(&["check", name, "--budget", "0.5"])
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
        desk.write(name, content);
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

    pub fn check_script(&self, flags: &[&str], script: &str) -> Run {
        self.run(&[&["check"], flags, &["--", "sh", "-c", script, LOCKFIT]].concat())
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs lockfit with a shell script in place of the program `name`.
    pub fn with_tool(&self, name: &str, script: &str, arguments: &[&str]) -> Command {
        fs::create_dir_all(self.path("bin")).unwrap();
        // By a child, since a file that any fork of ours holds open for writing cannot be run.
        let mut install = Command::new("sh");
        install.args(["-c", r#"printf '#!/bin/sh\n%s\n' "$1" >"$0" && chmod +x "$0""#]);
        assert!(install.arg(self.path("bin").join(name)).arg(script).status().unwrap().success());
        let path = std::env::var("PATH").unwrap();
        let mut command = self.command(arguments);
        command
            .env("PATH", format!("{}:{path}", self.path("bin").display()))
            .env("REAL_PATH", path);
        command
    }

    /// Runs with an output pipe that nobody reads.
    pub fn run_unread(&self, arguments: &[&str]) -> Run {
        self.finish(self.command(arguments).stdout(std::io::pipe().unwrap().1))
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

    pub fn json_lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| line.parse().unwrap()).collect()
    }

    /// The status is `status`, and one of the two outputs has each of `parts`. Neither quotes a driver.
    #[track_caller]
    pub fn assert(&self, status: i32, parts: &[&str]) {
        let Self { out, err, .. } = self;
        assert_eq!(self.status, Some(status), "{out}{err}");
        for name in ["driver.", "adapter.", "load.cjs", "Driver", "submitted.", "lockfit_"] {
            assert!(!out.contains(name) && !err.contains(name), "{name} is ours:\n{out}{err}");
        }
        for part in parts {
            assert!(out.contains(part) || err.contains(part), "no {part:?} in:\n{out}{err}");
        }
    }
}
