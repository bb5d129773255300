//! Python, JavaScript and TypeScript, whose drivers load each section of the code themselves.

use std::ffi::OsString;
use std::io;

use super::launch::Launch;
use crate::cli::runner::build::{BuildDir, Tool};
use crate::cli::runner::code::{Code, Role};
use crate::cli::runner::error::Error;

pub fn python(dir: &mut BuildDir, code: &Code) -> Result<Launch, Error> {
    let python = if cfg!(windows) {
        // Windows comes with stand-ins of these names, which only advertise its store.
        let mut found = Tool::all(&["python", "py", "python3"]);
        found
            .find(|&it| dir.compile(it, &[&"--version"]).is_ok())
            .ok_or(Error::MissingTool("python"))
    } else {
        Tool::find(&["python3", "python"])
    }?;
    let driver = dir.write("driver.py", include_str!("../drivers/driver.py"))?;
    Ok(Launch::interpreted(python, [vec![driver], copy_sections(dir, code)?].concat()))
}

pub fn node(dir: &mut BuildDir, code: &Code) -> Result<Launch, Error> {
    let node = Tool::find(&["node", "nodejs"])?;
    dir.write("load.cjs", include_str!("../drivers/load.cjs"))?;
    let driver = dir.write("driver.cjs", include_str!("../drivers/driver.cjs"))?;
    Ok(Launch::interpreted(node, [vec![driver], copy_sections(dir, code)?].concat()))
}

/// A file for each section, whose name tells the driver its role.
fn copy_sections(dir: &mut BuildDir, code: &Code) -> io::Result<Vec<OsString>> {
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
