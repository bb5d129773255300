//! Java and Kotlin, which are compiled to a jar for one driver.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::io;
use std::path::Path;

use super::launch::Launch;
use crate::cli::runner::build::{BuildDir, Tool};
use crate::cli::runner::code::SourceCode;
use crate::cli::runner::error::Error;

const JAR: &str = "submitted.jar";
/// A JVM that starts fast, and leaves no file behind when it is killed.
const JVM: &str = "-XX:+UseSerialGC -XX:-UsePerfData";
/// The same, for a compiler to pass on to its own.
const COMPILERS_JVM: &str = "-J-XX:+UseSerialGC -J-XX:-UsePerfData";

pub fn java(dir: &mut BuildDir, source: &str, _: &SourceCode) -> Result<Launch, Error> {
    let launch = driver(dir)?;
    dir.copy("submitted.java", "", source)?;
    dir.compile(&launch.tool, &format!("{JVM} -cp @. lockfit.Compile @submitted.java @{JAR}"))?;
    Ok(launch)
}

pub fn kotlin(dir: &mut BuildDir, source: &str, _: &SourceCode) -> Result<Launch, Error> {
    let kotlinc = Tool::find(&["kotlinc"])?;
    let launch = driver(dir)?;
    dir.copy("submitted.kt", "", source)?;
    let flags = "-Djava.io.tmpdir=@. -nowarn -include-runtime";
    dir.compile(&kotlinc, &format!("{COMPILERS_JVM} {flags} -d @{JAR} @submitted.kt"))?;
    Ok(launch)
}

fn driver(dir: &BuildDir) -> Result<Launch, Error> {
    let javac = Tool::find(&["javac"])?;
    dir.write("Driver.java", include_str!("../drivers/Driver.java"))?;
    dir.write("Compile.java", include_str!("../drivers/Compile.java"))?;
    let flags = "-J-XshowSettings:properties -d @. @Driver.java @Compile.java";
    let settings = match dir.compile(&javac, &format!("{COMPILERS_JVM} {flags}")) {
        Err(Error::Compile { output, .. }) => Err(Error::BrokenTool { tool: javac.name, output }),
        other => other,
    }?;
    // The `java` on the PATH may be older than `javac`, or have no compiler.
    let home = settings.lines().find_map(|line| line.trim().strip_prefix("java.home = "));
    let java = match home.map(|home| Path::new(home).join(format!("bin/java{EXE_SUFFIX}"))) {
        Some(program) if program.is_file() => Tool { name: "java", program: program.into() },
        _ => Tool::find(&["java"])?,
    };

    let jar = dir.path(JAR);
    let class_path =
        std::env::join_paths([dir.root(), Path::new(&jar)]).map_err(io::Error::other)?;
    let flags = JVM.split(' ').chain(["-Xss64m", "-Xmx2g", "-cp"]).map(OsString::from);
    let arguments = flags.chain([class_path, "lockfit.Driver".into(), jar]);
    Ok(Launch::interpreted(java, arguments.collect()))
}
