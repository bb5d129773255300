//! The Python module. `lockfit.pyi` holds its types.

mod array;
mod arrow;
mod batch;
mod bits;
mod buffer;
mod error;
mod keyring;
mod lists;
mod puzzle;
mod stack;
mod workers;

use pyo3::prelude::*;

use keyring::Keyring;
use puzzle::{Key, Lock, Placement, Placements};

/// A fast, exact solver for the Lock and Key puzzle.
#[pymodule(name = "lockfit")]
mod module {
    #[pymodule_export]
    use super::{
        Key, Keyring, Lock, Placement,
        arrow::{ArrowAnswers, solve_arrow},
        batch::solve_batch,
        puzzle::{placements, solution, solve},
    };

    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "Python's name for it")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}

// Python aligns an object for two words at most, and vector loads fault on less than they ask for.
// Every class belongs in this check, and what needs more goes in a `Box`.
const _: () = assert!(
    align_of::<(Key, Keyring, Lock, Placement, Placements, arrow::ArrowAnswers)>()
        <= 2 * size_of::<usize>()
);
