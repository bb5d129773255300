//! The Python module. `python/lockfit` is the package around it, with its types.

mod across;
mod array;
mod arrow;
mod batch;
mod bits;
mod buffer;
mod check;
mod error;
mod keyring;
mod lists;
mod puzzle;
mod score;
mod stack;
mod workers;

use pyo3::prelude::*;

use check::{Fault, Pattern, Report};
use keyring::Keyring;
use puzzle::{Key, Lock, Placement, Placements};

/// A fast, exact solver for the Lock and Key puzzle.
#[pymodule(name = "lockfit")]
mod module {
    #[pymodule_export]
    use super::{
        Key, Keyring, Lock, Placement,
        arrow::{ArrowAnswers, ArrowTable, generate, score_arrow, solve_arrow},
        batch::solve_batch,
        check::{Fault, Pattern, Report, check},
        puzzle::{placements, solution, solve},
        score::{Score, nearest, score},
    };

    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "Python's name for it")]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    /// Adds the command for `__main__.py`, and leaves it out of `__all__`. pyo3 calls this even if a
    /// `cfg` on it is false.
    #[pymodule_init]
    fn init(_module: &pyo3::Bound<'_, pyo3::types::PyModule>) -> pyo3::PyResult<()> {
        #[cfg(feature = "cli")]
        {
            use pyo3::prelude::*;
            _module.setattr("_command", wrap_pyfunction!(super::command, _module)?)?;
        }
        Ok(())
    }
}

#[cfg(feature = "cli")]
#[pyfunction]
fn command(py: Python<'_>, words: Vec<std::ffi::OsString>) -> u8 {
    py.detach(|| crate::cli::main(words))
}

// Python aligns an object for two words at most, and vector loads fault on less than they ask for.
// Every class belongs in this check, and what needs more goes in a `Box`.
const _: () = assert!(
    align_of::<(
        Fault,
        Pattern,
        Report,
        Key,
        Keyring,
        Lock,
        Placement,
        Placements,
        score::Score,
        arrow::ArrowAnswers,
        arrow::ArrowTable
    )>() <= 2 * size_of::<usize>()
);
