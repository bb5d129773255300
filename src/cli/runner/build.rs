//! The folder in which a solution is built, and the tools that are run there.

use std::ffi::{OsStr, OsString};
use std::path::{MAIN_SEPARATOR, Path};
use std::process::Command;
use std::time::Duration;
use std::{fs, io};

use super::error::Error;
use super::process::{Heard, Process, TempFolder, Wiring};

const COMPILE_LIMIT: Duration = Duration::from_secs(300);
const VERSION_LIMIT: Duration = Duration::from_secs(30);

/// A compiler or an interpreter that is on the PATH.
#[derive(Clone, Copy, Debug)]
pub struct Tool(&'static str);

impl Tool {
    /// Those of `names` that are there, in order.
    pub fn all(names: &[&'static str]) -> impl Iterator<Item = Self> {
        names.iter().copied().filter(|name| which::which(name).is_ok()).map(Self)
    }

    pub fn find(names: &[&'static str]) -> Result<Self, Error> {
        Self::all(names).next().ok_or(Error::MissingTool(names[0]))
    }

    pub fn program(self) -> OsString {
        runnable(self.0.as_ref())
    }
}

/// What to start for `name`. By itself, Windows would find no script, such as `kotlinc.bat`.
pub fn runnable(name: &OsStr) -> OsString {
    let found = cfg!(windows).then(|| which::which(name).ok()).flatten();
    found.map_or_else(|| name.into(), Into::into)
}

/// A temporary folder with copies of the user's code, under names that any tool can take.
#[derive(Debug)]
pub struct BuildDir {
    folder: TempFolder,
    /// The user's file.
    original: String,
    /// Each copy's name, and what to call it in messages.
    copies: Vec<(String, String)>,
}

impl BuildDir {
    pub fn new(original: &Path) -> io::Result<Self> {
        let original = original.display().to_string();
        Ok(Self { folder: TempFolder::new()?, original, copies: Vec::new() })
    }

    pub fn root(&self) -> &Path {
        self.folder.path()
    }

    pub fn path(&self, name: &str) -> OsString {
        self.root().join(name).into()
    }

    pub fn write(&self, name: &str, text: &str) -> io::Result<OsString> {
        fs::write(self.path(name), text).map(|()| self.path(name))
    }

    /// Writes some of the user's code. Messages will call it by their file's name and `place`.
    pub fn copy(&mut self, name: &str, place: &str, text: &str) -> io::Result<OsString> {
        self.copies.push((name.to_owned(), format!("{}{place}", self.original)));
        self.write(name, text)
    }

    /// `message`, naming the user's file wherever it named a copy.
    pub fn with_users_names(&self, message: &str) -> String {
        let folder = format!("{}{MAIN_SEPARATOR}", self.root().display());
        let mut message = message.replace(&folder, "");
        // Through a mark, since the user's file may itself be named like a copy.
        for (copy, name) in &self.copies {
            message = message.replace(copy, &name.replace('.', "\0"));
        }
        message.replace('\0', ".")
    }

    pub fn compile(&self, tool: Tool, arguments: &[&dyn AsRef<OsStr>]) -> Result<(), Error> {
        match self.run(tool, arguments, COMPILE_LIMIT)? {
            (true, _) => Ok(()),
            (false, output) => Err(Error::Compile { version: self.version(tool), output }),
        }
    }

    /// What the compiler prints, whether or not it succeeds.
    pub fn diagnostics(&self, tool: Tool, arguments: &[&dyn AsRef<OsStr>]) -> Option<String> {
        Some(self.run(tool, arguments, COMPILE_LIMIT).ok()?.1)
    }

    /// The tool's name and its own word on its version, as in `node (v24.1.0)`.
    pub fn version(&self, tool: Tool) -> String {
        let flag =
            if matches!(tool.0, "java" | "javac" | "kotlinc") { "-version" } else { "--version" };
        let output = self.run(tool, &[&flag], VERSION_LIMIT).ok().filter(|(success, _)| *success);
        let has_version = |line: &&str| {
            let is_number = |text: &[u8]| matches!(text, [b'0'..=b'9', b'.', b'0'..=b'9']);
            !line.starts_with("Picked up") && line.as_bytes().windows(3).any(is_number)
        };
        match output.as_ref().and_then(|(_, text)| text.lines().find(has_version)) {
            Some(line) => format!("{} ({})", tool.0, line.trim()),
            None => tool.0.to_owned(),
        }
    }

    /// Whether the tool succeeded, and what it printed.
    fn run(
        &self,
        tool: Tool,
        arguments: &[&dyn AsRef<OsStr>],
        limit: Duration,
    ) -> Result<(bool, String), Error> {
        let mut command = Command::new(tool.program());
        // A compiler that is killed cannot remove its own temporary files.
        command.args(arguments).envs(["TMPDIR", "TMP"].map(|name| (name, self.root())));
        let mut process = Process::start(command, Wiring::Tool).map_err(Error::Start)?;
        Ok(match process.listen(limit)? {
            Heard::Exit(status) => {
                (status.success(), self.with_users_names(&process.finish().stderr))
            }
            _ => (false, format!("it was still running after {} s", limit.as_secs())),
        })
    }
}
