//! Swift, as one script: the solution, and then the driver.

use super::launch::Launch;
use crate::runner::build::{BuildDir, Tool};
use crate::runner::error::Error;

pub fn build(dir: &mut BuildDir, source: &str, function: &str) -> Result<Launch, Error> {
    let swiftc = Tool::find(&["swiftc"])?;
    let header = dir.write("driver.h", include_str!("../drivers/driver.h"))?;
    let driver = include_str!("../drivers/driver.swift").replace("LOCKFIT_FUNCTION", function);
    let script = dir.copy("submitted.swift", "", &format!("{source}\n{driver}"))?;
    let program = dir.path("driver");
    // Optimised code would otherwise trap without saying "Index out of range".
    let (messages, kept) = ("-assert-config", "Debug");
    dir.compile(
        swiftc,
        &[
            &"-O",
            &messages,
            &kept,
            &"-suppress-warnings",
            &"-module-name",
            &"submitted",
            &"-import-objc-header",
            &header,
            &"-o",
            &program,
            &script,
        ],
    )?;
    // A backtrace takes seconds, and shrinking a crash would wait for hundreds.
    let environment = &[("SWIFT_BACKTRACE", "enable=no")];
    Ok(Launch { environment, ..Launch::native(swiftc, program) })
}
