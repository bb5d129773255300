//! The command, as a user meets it, and its parsers.

mod bench;
mod filter;
mod forms;
mod generate;
mod json;
mod properties;
mod run;
mod solve;
