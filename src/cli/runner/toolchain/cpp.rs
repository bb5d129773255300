//! C++, with clang as on the contest site, or else with g++.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsStr;
use std::fs;

use super::launch::Launch;
use crate::cli::runner::build::{BuildDir, Tool};
use crate::cli::runner::code::Code;
use crate::cli::runner::error::Error;

const COPY: &str = "submitted.cpp";
/// The older comes first: each adds names to `std` that a solution may use for its own.
const STANDARDS: [&str; 2] = ["-std=gnu++17", "-std=gnu++20"];
/// Without the trap, a function that ends with no `return` runs on into other code.
const OPTIMISED: &[&str] = &["-O2", "-fsanitize=return", "-fsanitize-undefined-trap-on-error"];
const CHECKED: &[&str] = &[
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG",
];
/// Any death prints the stack, as bare `file:line` so that an excerpt holds enough of it.
const CHECK_OPTIONS: &str = "handle_abort=1:handle_sigill=1:handle_sigtrap=1:detect_leaks=0:\
    print_stacktrace=1:print_legend=0:allow_addr2line=1:stack_trace_format='at %s:%l'";

pub fn build(dir: &mut BuildDir, source: &str, code: &Code) -> Result<Launch, Error> {
    let mut compilers: Vec<_> = Tool::all(&["clang++", "g++"]).collect();
    if compilers.is_empty() {
        compilers.push(Tool::find(&["c++"]).or(Err(Error::MissingTool("clang++ or g++")))?);
    }
    dir.copy(COPY, "", source)?;
    fs::create_dir_all(dir.path("include/bits"))?;
    dir.write("include/bits/stdc++.h", include_str!("../drivers/stdc++.h"))?;
    dir.write("driver.h", include_str!("../drivers/driver.h"))?;
    dir.write("driver.cpp", include_str!("../drivers/driver.cpp"))?;
    let adapter = include_str!("../drivers/adapter.cpp");
    dir.write("adapter.cpp", &adapter.replace("LOCKFIT_FUNCTION", &code.function))?;

    // The preferred compiler's error is the one to show.
    let mut first_error = None;
    for standard in STANDARDS {
        for &compiler in &compilers {
            match link(dir, compiler, standard, OPTIMISED, "driver") {
                Ok(launch) => return Ok(launch),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
    }
    // The errors of the file by itself quote nothing of ours.
    let (copy, include) = (dir.path(COPY), dir.path("include"));
    let alone: [&dyn AsRef<OsStr>; 6] =
        [&STANDARDS[0], &"-w", &"-fsyntax-only", &"-idirafter", &include, &copy];
    dir.compile(compilers[0], &alone)?;
    let output = first_error.map(|error| error.to_string()).unwrap_or_default();
    Err(match output.lines().find_map(|line| Some(&line[line.find("undefined reference")?..])) {
        Some(cause) => Error::Compile { version: dir.version(compilers[0]), output: cause.into() },
        None => code.no_function(format!(
            "It must be bool {}(vector<vector<int>> key, vector<vector<int>> lock), in no class.",
            code.function
        )),
    })
}

fn link(
    dir: &BuildDir,
    compiler: Tool,
    standard: &str,
    flags: &[&str],
    name: &str,
) -> Result<Launch, Error> {
    let (program, include) = (dir.path(&format!("{name}{EXE_SUFFIX}")), dir.path("include"));
    let (adapter, driver) = (dir.path("adapter.cpp"), dir.path("driver.cpp"));
    let mut arguments: Vec<&dyn AsRef<OsStr>> =
        vec![&standard, &"-w", &"-idirafter", &include, &"-o", &program, &adapter, &driver];
    arguments.extend(flags.iter().map(|flag| flag as &dyn AsRef<OsStr>));
    dir.compile(compiler, &arguments)?;
    Ok(Launch::native(compiler, program.clone()))
}

/// The same program with the compiler's checks on, if one here has them.
pub fn build_checked(dir: &BuildDir) -> Option<Launch> {
    // g++ comes first, since clang's checks and their line numbers are often packaged apart.
    let launch = Tool::all(&["g++", "clang++", "c++"]).find_map(|compiler| {
        STANDARDS.iter().find_map(|standard| link(dir, compiler, standard, CHECKED, "checked").ok())
    })?;
    let environment = &[("ASAN_OPTIONS", CHECK_OPTIONS), ("UBSAN_OPTIONS", CHECK_OPTIONS)];
    Some(Launch { environment, ..launch })
}

/// The solution's line at which a checked build stopped with `report`, and the cause.
pub fn finding(dir: &BuildDir, report: &str) -> Option<String> {
    let after = |start| report.split_once(start).and_then(|(_, rest)| rest.lines().next());
    let place =
        |line: &str| line.split_once(&format!("{COPY}:"))?.1.split(':').next()?.parse().ok();
    let number: usize = report.lines().find_map(place)?;
    let cause = if let Some(check) = after("Assertion '__") {
        format!("a container was used out of its bounds or while empty ('__{check})")
    } else {
        let by_address = || after("AddressSanitizer: ")?.split(' ').next();
        let cause = after("runtime error: ").or_else(|| after("what():  ")).or_else(by_address);
        cause?.to_owned()
    };
    let source = fs::read_to_string(dir.path(COPY)).ok()?;
    let line = source.lines().nth(number.checked_sub(1)?)?.trim();
    Some(format!("{}\n    {line:.200}", dir.with_users_names(&format!("{COPY}:{number}: {cause}"))))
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
