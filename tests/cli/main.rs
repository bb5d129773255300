//! The command, as a user meets it, and its parsers.

mod bench;
mod calls;
mod csv;
mod decoys;
mod expect;
mod filter;
mod generate;
mod json;
mod matching;
mod pasted;
mod properties;
mod readings;
mod rows;
mod run;
mod singles;
mod solve;
