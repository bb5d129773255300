//! Java and Kotlin, which are compiled to a jar for one driver.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::io;
use std::path::Path;

use super::launch::Launch;
use crate::cli::runner::build::{BuildDir, Tool};
use crate::cli::runner::code::Code;
use crate::cli::runner::error::Error;

const JAR: &str = "submitted.jar";
/// A JVM that starts fast, and leaves no file behind when it is killed.
const JVM_FLAGS: [&str; 2] = ["-XX:+UseSerialGC", "-XX:-UsePerfData"];

pub fn java(dir: &mut BuildDir, source: &str, _: &Code) -> Result<Launch, Error> {
    let launch = driver(dir)?;
    let copy = dir.copy("submitted.java", "", source)?;
    let [collector, no_file] = JVM_FLAGS;
    dir.compile(
        &launch.tool,
        &[&collector, &no_file, &"-cp", &dir.root(), &"lockfit.Compile", &copy, &dir.path(JAR)],
    )?;
    Ok(launch)
}

pub fn kotlin(dir: &mut BuildDir, source: &str, _: &Code) -> Result<Launch, Error> {
    let kotlinc = Tool::find(&["kotlinc"])?;
    let launch = driver(dir)?;
    let copy = dir.copy("submitted.kt", "", source)?;
    let mut temporary = OsString::from("-Djava.io.tmpdir=");
    temporary.push(dir.root());
    let [collector, no_file] = JVM_FLAGS.map(|flag| format!("-J{flag}"));
    let jar = dir.path(JAR);
    dir.compile(
        &kotlinc,
        &[&temporary, &collector, &no_file, &"-nowarn", &"-include-runtime", &"-d", &jar, &copy],
    )?;
    Ok(launch)
}

fn driver(dir: &BuildDir) -> Result<Launch, Error> {
    let javac = Tool::find(&["javac"])?;
    let driver = dir.write("Driver.java", include_str!("../drivers/Driver.java"))?;
    let compiler = dir.write("Compile.java", include_str!("../drivers/Compile.java"))?;
    let [collector, no_file] = JVM_FLAGS.map(|flag| format!("-J{flag}"));
    let settings = dir
        .compile(
            &javac,
            &[
                &"-J-XshowSettings:properties",
                &collector,
                &no_file,
                &"-d",
                &dir.root(),
                &driver,
                &compiler,
            ],
        )
        .map_err(|error| match error {
            Error::Compile { output, .. } => Error::BrokenTool { tool: javac.name, output },
            other => other,
        })?;
    // The `java` on the PATH may be older than `javac`, or have no compiler.
    let home = settings.lines().find_map(|line| line.trim().strip_prefix("java.home = "));
    let java = match home.map(|home| Path::new(home).join(format!("bin/java{EXE_SUFFIX}"))) {
        Some(program) if program.is_file() => Tool { name: "java", program: program.into() },
        _ => Tool::find(&["java"])?,
    };

    let jar = dir.path(JAR);
    let class_path =
        std::env::join_paths([dir.root(), Path::new(&jar)]).map_err(io::Error::other)?;
    let mut arguments = Vec::from(JVM_FLAGS.map(OsString::from));
    arguments.extend(["-Xss64m", "-Xmx2g"].map(OsString::from));
    arguments.extend(["-cp".into(), class_path, "lockfit.Driver".into(), jar]);
    Ok(Launch::interpreted(java, arguments))
}
