//! `lockfit check` and `lockfit show`, run as a user runs them.
//!
//! The tests that need another language's toolchain are ignored; `.ci/toolchains` runs them.

#![cfg(unix)]

mod commands;
mod drivers;
mod faults;
mod run;
mod show;
