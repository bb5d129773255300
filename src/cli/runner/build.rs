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

/// These hold options for every JVM, which may clash with ours. The site has none of them.
const JVM_OPTIONS: [&str; 4] =
    ["JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS", "JAVA_OPTS"];

/// A compiler or an interpreter.
#[derive(Clone, Debug)]
pub struct Tool {
    pub name: &'static str,
    pub program: OsString,
}

impl Tool {
    /// Those of `names` that are on the PATH, in order.
    pub fn all(names: &[&'static str]) -> impl Iterator<Item = Self> {
        let found = names.iter().filter(|name| which::which(name).is_ok());
        found.map(|name| Self { name, program: runnable(name.as_ref()) })
    }

    pub fn find(names: &[&'static str]) -> Result<Self, Error> {
        Self::all(names).next().ok_or(Error::MissingTool(names[0]))
    }
}

/// A command for a tool, or for what a tool has made.
pub fn command(program: &OsStr) -> Command {
    let mut command = Command::new(program);
    JVM_OPTIONS.iter().for_each(|name| _ = command.env_remove(name));
    command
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

    /// Gives what the compiler printed.
    ///
    /// `arguments` are split at spaces, so no text of the user's may be among them. In each, `@NAME`
    /// is the path of a file in this folder, and `@.` the folder's own.
    pub fn compile(&self, tool: &Tool, arguments: &str) -> Result<String, Error> {
        match self.run(tool, arguments, COMPILE_LIMIT)? {
            (true, output) => Ok(output),
            (false, output) => Err(Error::Compile { version: self.version(tool)?, output }),
        }
    }

    /// The first of `tools` that works. macOS and Windows have stand-ins that only advertise one.
    pub fn first_working(
        &self,
        tools: impl Iterator<Item = Tool>,
        wanted: &'static str,
    ) -> Result<Tool, Error> {
        let mut first_error = None;
        for tool in tools {
            match self.version(&tool) {
                Ok(_) => return Ok(tool),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        Err(first_error.unwrap_or(Error::MissingTool(wanted)))
    }

    /// The tool's name and its own word on its version, as in `node (v24.1.0)`. A tool that cannot
    /// even tell that is broken.
    pub fn version(&self, tool: &Tool) -> Result<String, Error> {
        let is_jvm = matches!(tool.name, "java" | "javac" | "kotlinc");
        let flag = if is_jvm { "-version" } else { "--version" };
        let (works, output) =
            self.run(tool, flag, VERSION_LIMIT).unwrap_or_else(|error| (false, error.to_string()));
        if !works {
            return Err(Error::BrokenTool { tool: tool.name, output });
        }
        let has_version = |line: &&str| {
            let is_number = |text: &[u8]| matches!(text, [b'0'..=b'9', b'.', b'0'..=b'9']);
            line.as_bytes().windows(3).any(is_number)
        };
        let version = output.lines().find(has_version).map(|line| format!(" ({})", line.trim()));
        Ok(format!("{}{}", tool.name, version.unwrap_or_default()))
    }

    /// Whether the tool succeeded, and what it printed.
    fn run(&self, tool: &Tool, arguments: &str, limit: Duration) -> Result<(bool, String), Error> {
        let mut command = command(&tool.program);
        command.args(arguments.split_whitespace().map(|word| match word.split_once('@') {
            Some((flag, name)) => OsString::from_iter([flag.into(), self.path(name)]),
            None => word.into(),
        }));
        // A compiler that is killed cannot remove its own temporary files.
        command.envs(["TMPDIR", "TMP"].map(|name| (name, self.root())));
        let mut process = Process::start(command, Wiring::Tool).map_err(Error::Start)?;
        Ok(match process.listen(limit)? {
            Heard::Exit(status) => {
                (status.success(), self.with_users_names(&process.finish().stderr))
            }
            _ => (false, format!("it was still running after {} s", limit.as_secs())),
        })
    }
}
