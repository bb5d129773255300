//! Python, JavaScript and TypeScript, whose drivers load each section of the code themselves.

use std::ffi::OsString;
use std::{env, io};

use super::launch::Launch;
use crate::cli::runner::build::{BuildDir, Tool};
use crate::cli::runner::code::{Role, SourceCode};
use crate::cli::runner::error::Error;
use crate::cli::runner::process::stack_size;

pub fn python(dir: &mut BuildDir, code: &SourceCode) -> Result<Launch, Error> {
    let names =
        if cfg!(windows) { &["python", "py", "python3"][..] } else { &["python3", "python"] };
    let chosen = env::var_os("LOCKFIT_PYTHON").map(|program| Tool { name: "python", program });
    let python = dir.first_working(chosen.into_iter().chain(Tool::all(names)), names[0])?;
    let driver = dir.write("driver.py", include_str!("../drivers/driver.py"))?;
    Ok(Launch::interpreted(python, [vec![driver], copy_sections(dir, code)?].concat()))
}

pub fn node(dir: &mut BuildDir, code: &SourceCode) -> Result<Launch, Error> {
    let node = Tool::find(&["node", "nodejs"])?;
    dir.write("load.cjs", include_str!("../drivers/load.cjs"))?;
    let driver = dir.write("driver.cjs", include_str!("../drivers/driver.cjs"))?;
    // V8 takes our word for the stack, in KiB, and would crash if it ran past the real one.
    let stack = stack_size().map(|bytes| format!("--stack-size={}", bytes / 4 / 1024).into());
    let flags =
        Vec::from_iter(stack.into_iter().chain(["--max-old-space-size=2048".into(), driver]));
    Ok(Launch::interpreted(node, [flags, copy_sections(dir, code)?].concat()))
}

/// A file for each section, whose name tells the driver its role.
fn copy_sections(dir: &mut BuildDir, code: &SourceCode) -> io::Result<Vec<OsString>> {
    let extension = &code.extension;
    let mut paths = Vec::new();
    for (index, section) in code.sections.iter().enumerate() {
        paths.push(match section.role {
            Role::Main => dir.copy(&format!("submitted.{extension}"), "", &code.joined(false))?,
            Role::Extra => {
                let place = format!(", block at line {}", section.lines_before + 1);
                dir.copy(&format!("extra-{index}.{extension}"), &place, &section.text)?
            }
            Role::Cell(number) => {
                let place = format!(", cell {number}");
                dir.copy(&format!("cell-{number}.{extension}"), &place, &section.text)?
            }
        });
    }
    Ok(paths)
}
