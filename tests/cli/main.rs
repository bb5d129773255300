//! The command, as a user meets it, and its parsers.

mod bench;
mod csv;
mod decoys;
mod expect;
mod filter;
mod forms;
mod generate;
mod json;
mod matching;
mod misreads;
mod pasted;
mod properties;
mod release;
mod run;
mod singles;
mod solve;
