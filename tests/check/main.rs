//! `lockfit check` and `lockfit show`, run as a user runs them.
//!
//! The tests that need another language's toolchain are ignored; `.ci/toolchains` runs them.

#![cfg(unix)]

mod commands;
mod documents;
mod drivers;
mod faults;
mod library;
mod listed;
mod many;
mod output_files;
mod run;
mod sets;
mod show;
#[cfg(target_os = "linux")]
mod time;
