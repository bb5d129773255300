//! The progress bar of `check` and `bench`.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// It shows only on a terminal, is drawn only when it is told of a change, and leaves no trace.
pub fn progress_bar(steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("[{bar:30}] {percent:>3}%  {wide_msg}");
    let style = style.expect("the template is well formed").progress_chars("=> ");
    ProgressBar::new(steps as u64).with_style(style).with_finish(ProgressFinish::AndClear)
}
