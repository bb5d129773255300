//! C++, with clang as on the contest site, or else with g++.

use std::env::consts::EXE_SUFFIX;
use std::fs;

use super::launch::Launch;
use crate::cli::runner::build::{BuildDir, Tool};
use crate::cli::runner::code::SourceCode;
use crate::cli::runner::error::Error;

const COMPILERS: [&str; 3] = ["clang++", "g++", "c++"];
const COPY: &str = "submitted.cpp";
/// The older comes first: each adds names to `std` that a solution may use for its own.
const STANDARDS: [&str; 2] = ["-std=gnu++17", "-std=gnu++20"];
/// Without the trap, a function that ends with no `return` runs on into other code.
const OPTIMISED: &str = "-O2 -fsanitize=return -fsanitize-undefined-trap-on-error";
const CHECKED: &str = "-g -fsanitize=address,undefined -fno-sanitize-recover=all \
    -D_GLIBCXX_ASSERTIONS -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG";
/// Any death prints the stack, as bare `file:line` so that an excerpt holds enough of it.
const CHECK_OPTIONS: &str = "handle_abort=1:handle_sigill=1:handle_sigtrap=1:detect_leaks=0:\
    print_stacktrace=1:print_legend=0:allow_addr2line=1:stack_trace_format='at %s:%l'";

pub fn build(dir: &mut BuildDir, source: &str, code: &SourceCode) -> Result<Launch, Error> {
    let preferred = dir.first_working(Tool::all(&COMPILERS), "clang++ or g++")?;
    let fallback = Tool::all(&["g++"]).find(|_| preferred.name == "clang++");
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
        for compiler in [&preferred].into_iter().chain(&fallback) {
            match link(dir, compiler, &format!("{standard} {OPTIMISED}"), "driver") {
                Ok(launch) => return Ok(launch),
                Err(Error::Compile { output, .. }) => first_error = first_error.or(Some(output)),
                Err(_) => {}
            }
        }
    }
    // Each step that passes rules out a cause. The errors of the file by itself quote nothing of ours.
    let flags = format!("{} -w -fsyntax-only -idirafter @include", STANDARDS[0]);
    let parse = |file| dir.compile(&preferred, &format!("{flags} @{file}"));
    let output = first_error.unwrap_or_default();
    let undefined = Vec::from_iter(output.lines().filter_map(undefined_name)).join("\n");
    Err(if parse("driver.cpp").is_err() {
        Error::BrokenTool { tool: preferred.name, output }
    } else if let Err(error) = parse(COPY) {
        with_library_clash(error)
    } else if parse("adapter.cpp").is_err() {
        code.no_function(format!(
            "It must be bool {}(vector<vector<int>> key, vector<vector<int>> lock), in no class.",
            code.function
        ))
    } else {
        let output = if undefined.is_empty() { output } else { undefined };
        Error::Compile { version: dir.version(&preferred)?, output }
    })
}

/// The part of a line of GNU's, LLVM's or Apple's linker that names what is never defined.
fn undefined_name(line: &str) -> Option<String> {
    let by_apple = line.trim().strip_suffix(", referenced from:");
    let by_others =
        || line.split_once("undefined reference to ").or(line.split_once("undefined symbol: "));
    Some(format!("{} is declared, but never defined", by_apple.or_else(|| Some(by_others()?.1))?))
}

/// libc++'s headers bring in more of `std` than the site's do, such as `std::lock`.
fn with_library_clash(mut error: Error) -> Error {
    if let Error::Compile { output, .. } = &mut error
        && let Some((name, _)) =
            output.split_once("reference to '").and_then(|it| it.1.split_once("' is ambiguous"))
        && output.contains("c++/v1/")
    {
        *output = format!(
            "error: its name {name} clashes with std::{name}, which libc++ declares here. The site's \
             library may not. Rename it to check the solution here.\n{output}"
        );
    }
    error
}

fn link(dir: &BuildDir, compiler: &Tool, flags: &str, name: &str) -> Result<Launch, Error> {
    let (program, sources) = (format!("{name}{EXE_SUFFIX}"), "@adapter.cpp @driver.cpp");
    dir.compile(compiler, &format!("{flags} -w -idirafter @include -o @{program} {sources}"))?;
    Ok(Launch::native(compiler.clone(), dir.path(&program)))
}

/// The same program with the compiler's checks on, if one here has them.
pub fn build_checked(dir: &BuildDir) -> Option<Launch> {
    // g++ comes first, since clang's checks and their line numbers are often packaged apart.
    let launch = Tool::all(&["g++", "clang++", "c++"]).find_map(|compiler| {
        let link = |standard| link(dir, &compiler, &format!("{standard} {CHECKED}"), "checked");
        STANDARDS.into_iter().find_map(|standard| link(standard).ok())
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
    let out_of_bounds = || {
        let check = after("Assertion '__").map(|check| format!("'__{check}"));
        let check = check.or(after(" failed: ").map(String::from))?;
        Some(format!("a container was used out of its bounds or while empty ({check})"))
    };
    // The sanitizer's name for any abort says nothing.
    let by_address =
        after("AddressSanitizer: ").and_then(|it| it.split(' ').next()).filter(|&it| it != "ABRT");
    let said =
        ["runtime error: ", "what():  ", "uncaught exception of type "].into_iter().find_map(after);
    let cause = out_of_bounds().or(said.or(by_address).map(String::from));
    let cause = cause.unwrap_or("it aborted here".to_owned());
    let source = fs::read_to_string(dir.path(COPY)).ok()?;
    let line = source.lines().nth(number.checked_sub(1)?)?.trim();
    Some(format!("{}\n    {line:.200}", dir.with_users_names(&format!("{COPY}:{number}: {cause}"))))
}

/// The compiler's warnings about functions that can end with no `return`.
pub fn missing_returns(dir: &BuildDir, compiler: &Tool) -> String {
    // The copy is compiled by itself, since the adapter's renamed `main` would be one of them.
    let flags = "-Wno-everything -Wreturn-type -idirafter @include -c -o @warned.o";
    let warnings = |standard: &str| {
        let output = dir.compile(compiler, &format!("{standard} {flags} @{COPY}")).ok()?;
        let lines: Vec<_> = output.lines().filter(|line| line.contains("[-Wreturn-")).collect();
        (!lines.is_empty()).then(|| lines.join("\n"))
    };
    STANDARDS.into_iter().find_map(warnings).unwrap_or_default()
}
