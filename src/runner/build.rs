//! From a contest file to a program that answers puzzles, with the user's own toolchain.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use encoding_rs::{EUC_KR, UTF_8};

use super::process::{Folder, Heard, Process, Wiring};

/// The name of the solution's copy, whatever its file is called.
const STEM: &str = "submitted";
const LARGEST_SOURCE: u64 = 16 << 20;
const COMPILE_LIMIT: Duration = Duration::from_secs(300);
/// A JVM that starts fast, and leaves no file behind when it is killed.
const JVM_FLAGS: [&str; 2] = ["-XX:+UseSerialGC", "-XX:-UsePerfData"];

/// Why a file cannot be run.
#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    #[error(
        "only .py, .js, .cpp, .java and .kt files can be loaded. For any other, use \
         `lockfit check -- COMMAND`, with a command that reads a JSON puzzle a line and prints \
         true or false a line"
    )]
    Language,
    #[error("it is over {} MiB, too large for a solution", LARGEST_SOURCE >> 20)]
    TooLarge,
    #[error("it needs {0}, which is not on the PATH")]
    MissingTool(&'static str),
    #[error("it does not compile:\n{0}")]
    Compile(String),
    #[error("it was still compiling after {} s", COMPILE_LIMIT.as_secs())]
    SlowCompile,
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// A solution and its driver, ready to start.
#[derive(Debug)]
pub struct Build {
    /// The driver's command line, up to its `SOLUTION`.
    pub words: Vec<OsString>,
    workshop: Workshop,
}

impl Build {
    pub fn new(file: &Path) -> Result<Self, BuildError> {
        let extension = file.extension().and_then(OsStr::to_str).map(str::to_ascii_lowercase);
        let (extension, recipe): (_, fn(&Workshop) -> _) = match extension.as_deref() {
            Some("py") => ("py", Workshop::python),
            Some("js") => ("js", Workshop::javascript),
            Some("cpp" | "cc" | "cxx") => ("cpp", Workshop::cpp),
            Some("java") => ("java", Workshop::java),
            Some("kt") => ("kt", Workshop::kotlin),
            _ => return Err(BuildError::Language),
        };
        let workshop = Workshop {
            folder: Folder::new()?,
            copy: format!("{STEM}.{extension}"),
            original: file.display().to_string(),
        };
        workshop.write(&workshop.copy, &read_source(file)?)?;
        Ok(Self { words: recipe(&workshop)?, workshop })
    }

    /// `message`, naming the user's file where it named the copy.
    pub fn as_users(&self, message: &str) -> String {
        self.workshop.as_users(message)
    }
}

/// Reads UTF-8, UTF-16 with a BOM, or else CP949.
fn read_source(file: &Path) -> Result<String, BuildError> {
    let mut bytes = Vec::new();
    if File::open(file)?.take(LARGEST_SOURCE + 1).read_to_end(&mut bytes)? as u64 > LARGEST_SOURCE {
        return Err(BuildError::TooLarge);
    }
    let encoding = if str::from_utf8(&bytes).is_ok() { UTF_8 } else { EUC_KR };
    Ok(encoding.decode(&bytes).0.replace("\r\n", "\n"))
}

/// The first of `names` that is on the PATH.
fn tool(names: &[&'static str]) -> Result<OsString, BuildError> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let on_path = |name: &&&str| std::env::split_paths(&path).any(|dir| dir.join(name).is_file());
    names.iter().find(on_path).map(OsString::from).ok_or(BuildError::MissingTool(names[0]))
}

/// The folder in which a solution is built.
#[derive(Debug)]
struct Workshop {
    folder: Folder,
    copy: String,
    original: String,
}

type Words = Result<Vec<OsString>, BuildError>;

impl Workshop {
    fn python(&self) -> Words {
        let driver = self.write("driver.py", include_str!("drivers/driver.py"))?;
        Ok(vec![tool(&["python3", "python"])?, driver, self.path(&self.copy)])
    }

    fn javascript(&self) -> Words {
        let driver = self.write("driver.cjs", include_str!("drivers/driver.cjs"))?;
        Ok(vec![tool(&["node", "nodejs"])?, driver, self.path(&self.copy)])
    }

    fn cpp(&self) -> Words {
        let compiler = tool(&["g++", "clang++", "c++"])?;
        let adapter = self.write("adapter.cpp", include_str!("drivers/adapter.cpp"))?;
        let driver = self.write("driver.cpp", include_str!("drivers/driver.cpp"))?;
        let program = self.path("driver");
        let compile_as = |standard| {
            let mut command = Command::new(&compiler);
            command.args([standard, "-O2", "-w", "-o"]).args([&program, &adapter, &driver]);
            self.compile(command)
        };
        // The older first: each standard adds names to `std` that a solution may use for its own.
        compile_as("-std=gnu++17").or_else(|error| compile_as("-std=gnu++20").or(Err(error)))?;
        Ok(vec![program, self.path(&self.copy)])
    }

    fn java(&self) -> Words {
        let words = self.jvm_driver()?;
        let mut command = Command::new(tool(&["java"])?);
        command.args(JVM_FLAGS).arg("-cp").arg(self.folder.path()).arg("lockfit.Compile");
        command.args([self.path(&self.copy), self.jar()]);
        self.compile(command)?;
        Ok(words)
    }

    fn kotlin(&self) -> Words {
        let mut command = Command::new(tool(&["kotlinc"])?);
        let words = self.jvm_driver()?;
        let mut temporary = OsString::from("-Djava.io.tmpdir=");
        temporary.push(self.folder.path());
        command.arg(temporary).args(JVM_FLAGS.map(|flag| format!("-J{flag}")));
        command.args(["-nowarn", "-include-runtime", "-d"]);
        command.args([self.jar(), self.path(&self.copy)]);
        self.compile(command)?;
        Ok(words)
    }

    fn jvm_driver(&self) -> Words {
        let mut command = Command::new(tool(&["javac"])?);
        command.args(JVM_FLAGS.map(|flag| format!("-J{flag}"))).arg("-d").arg(self.folder.path());
        command.arg(self.write("Driver.java", include_str!("drivers/Driver.java"))?);
        command.arg(self.write("Compile.java", include_str!("drivers/Compile.java"))?);
        self.compile(command)?;

        let class_path = std::env::join_paths([self.folder.path(), &PathBuf::from(self.jar())]);
        let mut words = vec![tool(&["java"])?];
        words.extend(JVM_FLAGS.map(OsString::from));
        words.extend(["-cp".into(), class_path.map_err(io::Error::other)?]);
        words.extend(["lockfit.Driver".into(), self.jar()]);
        Ok(words)
    }

    fn compile(&self, mut command: Command) -> Result<(), BuildError> {
        // A compiler that is killed cannot remove its own temporary files.
        command.env("TMPDIR", self.folder.path());
        let mut compiler = Process::start(command, Wiring::Compiler)?;
        match compiler.listen(COMPILE_LIMIT)? {
            Heard::End(status) if status.success() => Ok(()),
            Heard::Nothing => Err(BuildError::SlowCompile),
            _ => Err(BuildError::Compile(self.as_users(&compiler.error_text()))),
        }
    }

    fn write(&self, name: &str, text: &str) -> io::Result<OsString> {
        fs::write(self.path(name), text).map(|()| self.path(name))
    }

    fn path(&self, name: &str) -> OsString {
        self.folder.path().join(name).into()
    }

    fn jar(&self) -> OsString {
        self.path(&format!("{STEM}.jar"))
    }

    fn as_users(&self, message: &str) -> String {
        let folder = format!("{}/", self.folder.path().display());
        message.replace(&folder, "").replace(&self.copy, &self.original)
    }
}
