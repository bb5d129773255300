//! From code to a program that answers puzzles, with the user's own toolchain.
//!
//! Each language joins the code to its driver; `../drivers/README.md` says what a driver does.

mod cpp;
mod jvm;
mod launch;
mod script;
mod swift;

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};

use super::build::BuildDir;
use super::code::SourceCode;
use super::error::Error;
use super::language::Language;
use super::process;
use launch::Launch;

/// A solution and its driver, ready to start.
#[derive(Debug)]
pub struct Program {
    pub code: SourceCode,
    file: PathBuf,
    launch: Launch,
    checked: OnceCell<Option<Launch>>,
    dir: BuildDir,
    trap_warnings: OnceCell<String>,
}

impl Program {
    pub fn build(file: &Path, function: &str) -> Result<Self, Error> {
        Self::from_code(file, SourceCode::read(file, function)?)
    }

    /// The same without the file's own trials of its function, if it has any and then builds.
    pub fn without_trials(&self) -> Option<Self> {
        Self::from_code(&self.file, self.code.without_trials()?).ok()
    }

    fn from_code(file: &Path, code: SourceCode) -> Result<Self, Error> {
        let mut dir = BuildDir::new(file)?;
        let launch = match code.language {
            Language::Python => script::python(&mut dir, &code),
            Language::JavaScript | Language::TypeScript => script::node(&mut dir, &code),
            Language::Cpp => compile(&mut dir, &code, cpp::build),
            Language::Java => compile(&mut dir, &code, jvm::java),
            Language::Kotlin => compile(&mut dir, &code, jvm::kotlin),
            Language::Swift => compile(&mut dir, &code, swift::build),
        }?;
        let (checked, trap_warnings) = Default::default();
        Ok(Self { code, file: file.to_owned(), launch, checked, dir, trap_warnings })
    }

    /// The driver's command line, up to its mode.
    pub fn command(&self) -> Command {
        self.launch.command(&self.code.function)
    }

    /// For C++, the command line of a second build, which has the compiler's checks on.
    pub fn checked_command(&self) -> Option<Command> {
        let is_cpp = self.code.language == Language::Cpp;
        let launch = self.checked.get_or_init(|| is_cpp.then(|| cpp::build_checked(&self.dir))?);
        Some(launch.as_ref()?.command(&self.code.function))
    }

    /// The line and the cause in the `report` with which a checked build has died.
    pub fn finding(&self, report: &str) -> Option<String> {
        cpp::finding(&self.dir, report)
    }

    /// Whether its driver can isolate a puzzle only by ending after it.
    pub fn answers_once(&self) -> bool {
        cfg!(windows) && self.code.language == Language::Cpp
    }

    /// The error for a driver that has given up on the file, and printed `output`.
    pub fn load_error(&self, output: String) -> Error {
        self.dir
            .version(&self.launch.tool)
            .map_or_else(|broken| broken, |version| Error::Load { version, output })
    }

    pub fn with_users_names(&self, message: &str) -> String {
        self.dir.with_users_names(message)
    }

    /// What the compiler knows about a crash that ended with `status`.
    pub fn explain(&self, status: ExitStatus) -> &str {
        if self.code.language != Language::Cpp || !process::is_trap(status) {
            return "";
        }
        self.trap_warnings.get_or_init(|| cpp::missing_returns(&self.dir, &self.launch.tool))
    }
}

/// Compiles the main section alone, and then, in case it needs them, with a document's other blocks.
fn compile(
    dir: &mut BuildDir,
    code: &SourceCode,
    build: fn(&mut BuildDir, &str, &SourceCode) -> Result<Launch, Error>,
) -> Result<Launch, Error> {
    let (alone, together) = (code.joined(false), code.joined(true));
    match build(dir, &alone, code) {
        Err(Error::Compile { .. }) if code.lacks_function() => Err(code.no_function(String::new())),
        Err(error @ Error::Compile { .. }) if together != alone => {
            build(dir, &together, code).or(Err(error))
        }
        outcome => outcome,
    }
}
