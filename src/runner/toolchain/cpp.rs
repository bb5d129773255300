//! C++, with clang as on the contest site, or else with g++.

use std::fs;

use super::launch::Launch;
use crate::runner::build::{BuildDir, Tool};
use crate::runner::error::Error;

const COPY: &str = "submitted.cpp";
/// The older comes first: each adds names to `std` that a solution may use for its own.
const STANDARDS: [&str; 2] = ["-std=gnu++17", "-std=gnu++20"];

pub fn build(dir: &mut BuildDir, source: &str, function: &str) -> Result<Launch, Error> {
    let mut compilers: Vec<_> = Tool::all(&["clang++", "g++"]).collect();
    if compilers.is_empty() {
        compilers.push(Tool::find(&["c++"]).or(Err(Error::MissingTool("clang++ or g++")))?);
    }
    dir.copy(COPY, "", source)?;
    fs::create_dir_all(dir.path("include/bits"))?;
    dir.write("include/bits/stdc++.h", include_str!("../drivers/stdc++.h"))?;
    dir.write("driver.h", include_str!("../drivers/driver.h"))?;
    let adapter = dir.write("adapter.cpp", include_str!("../drivers/adapter.cpp"))?;
    let driver = dir.write("driver.cpp", include_str!("../drivers/driver.cpp"))?;
    let (program, include) = (dir.path("driver"), dir.path("include"));
    let function = format!("-DLOCKFIT_FUNCTION={function}");

    let compile = |compiler, standard: &str| {
        // Without the trap, a function that ends with no `return` runs on into other code.
        let (check, trap) = ("-fsanitize=return", "-fsanitize-undefined-trap-on-error");
        let outcome = dir.compile(
            compiler,
            &[
                &standard,
                &"-O2",
                &"-w",
                &check,
                &trap,
                &function,
                &"-idirafter",
                &include,
                &"-o",
                &program,
                &adapter,
                &driver,
            ],
        );
        outcome.map(|()| Launch::native(compiler, program.clone()))
    };
    let attempts =
        STANDARDS.iter().flat_map(|standard| compilers.iter().map(move |&tool| (tool, standard)));
    // The preferred compiler's error is the one to show.
    let first = compile(compilers[0], STANDARDS[0]);
    attempts.skip(1).fold(first, |outcome, (compiler, standard)| {
        outcome.or_else(|error| compile(compiler, standard).or(Err(error)))
    })
}

/// The compiler's warnings about functions that can end with no `return`.
pub fn missing_returns(dir: &BuildDir, compiler: Tool) -> String {
    // The copy is compiled by itself, since the adapter's renamed `main` would be one of them.
    let (copy, include, object) = (dir.path(COPY), dir.path("include"), dir.path("warned.o"));
    let warnings = |standard: &str| {
        let (quiet, wanted) = ("-Wno-everything", "-Wreturn-type");
        let output = dir.diagnostics(
            compiler,
            &[&standard, &quiet, &wanted, &"-idirafter", &include, &"-c", &"-o", &object, &copy],
        )?;
        let lines: Vec<_> = output.lines().filter(|line| line.contains("[-Wreturn-")).collect();
        (!lines.is_empty()).then(|| lines.join("\n"))
    };
    STANDARDS.into_iter().find_map(warnings).unwrap_or_default()
}
