//! Swift, as one script: the solution inside its driver.

use super::launch::Launch;
use crate::cli::runner::build::{BuildDir, Tool};
use crate::cli::runner::code::SourceCode;
use crate::cli::runner::error::Error;

const COPY: &str = "submitted.swift";
/// What Xcode's templates import. All that a solution uses of them is in Foundation.
const APPLE_ONLY: [&str; 5] = ["UIKit", "AppKit", "Cocoa", "SwiftUI", "Darwin"];

pub fn build(dir: &mut BuildDir, source: &str, code: &SourceCode) -> Result<Launch, Error> {
    let swiftc = Tool::find(&["swiftc"])?;
    let source = Vec::from_iter(source.lines().map(portable)).join("\n");
    dir.copy(COPY, "", &source)?;
    dir.write("driver.h", include_str!("../drivers/driver.h"))?;
    let script = include_str!("../drivers/driver.swift")
        .replace("LOCKFIT_FUNCTION", &function(code))
        .replace("LOCKFIT_SOURCE", &source);
    dir.write("main.swift", &script)?;
    // Optimised code would otherwise trap without saying "Index out of range".
    let flags = "-O -assert-config Debug -module-name submitted -import-objc-header @driver.h";
    let compiled =
        dir.compile(&swiftc, &format!("{flags} -suppress-warnings -o @driver @main.swift"));
    if let Err(Error::Compile { .. }) = compiled {
        // The errors of the file by itself quote nothing of ours.
        dir.compile(&swiftc, &format!("-suppress-warnings -o @driver @{COPY}"))?;
        return Err(code.no_function(format!(
            "It must be func {}(_ key: [[Int]], _ lock: [[Int]]) -> Bool, at the top level or in \
             a type that is made with no arguments.",
            code.function
        )));
    }
    compiled?;
    // A backtrace takes seconds, and shrinking a crash would wait for hundreds.
    let environment = &[("SWIFT_BACKTRACE", "enable=no")];
    Ok(Launch { environment, ..Launch::native(swiftc, dir.path("driver")) })
}

fn portable(line: &str) -> &str {
    let mut words = line.split([' ', '\t', ';', '/']).filter(|word| !word.is_empty());
    match (words.next(), words.next()) {
        _ if line.starts_with("#!") => "",
        (Some("import"), Some(module)) if APPLE_ONLY.contains(&module) => "import Foundation",
        _ => line,
    }
}

/// The function as a value, or a closure that calls the method.
fn function(code: &SourceCode) -> String {
    let callee = code.callee();
    let call = callee.applied_to("$0", "$1");
    match callee.receiver() {
        // A variable, since the method may be `mutating`.
        Some(new) if new.ends_with(')') => format!("{{ var it = {new}; return it.{call} }}"),
        Some(class) => format!("{{ {class}.{call} }}"),
        None => code.function.clone(),
    }
}
