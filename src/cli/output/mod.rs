//! What several commands write: files, progress bars and tables.

mod file;
mod progress;

pub use file::{Kind, OutputFile};
pub use progress::progress_bar;
