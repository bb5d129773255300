//! What several commands write: files, progress bars, tables and JSON lines.

mod columns;
mod file;

use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::outcome::Failure;
use crate::visible::visible;
pub use columns::{Align, columns};
pub use file::{Kind, OutputFile};

/// Writes part of a verdict, with colour where that is wanted.
///
/// A closed pipe is no failure here: the run goes on, since its exit status is still wanted.
pub fn print_verdict(text: &str) -> Result<(), Failure> {
    let mut out = anstream::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure::Output(error)),
        _ => Ok(()),
    }
}

/// One line of JSON, safe to print.
pub fn json_line(value: &impl serde::Serialize) -> String {
    let json = serde_json::to_string(value).expect("a report has only text for keys");
    // JSON must escape only the first 32 control characters.
    let is_hidden =
        |c: char| !c.is_ascii_graphic() && visible(c.encode_utf8(&mut [0; 4])).starts_with('\\');
    let escaped = |c| if is_hidden(c) { format!("\\u{:04x}", c as u32) } else { String::from(c) };
    json.chars().map(escaped).chain(["\n".to_owned()]).collect()
}

/// The progress bar of `check` and `bench`. It shows only on a terminal, is drawn only when it is
/// told of a change, and leaves no trace.
pub fn progress_bar(steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("[{bar:30}] {percent:>3}%  {wide_msg}");
    let style = style.expect("the template is well formed").progress_chars("=> ");
    ProgressBar::new(steps as u64).with_style(style).with_finish(ProgressFinish::AndClear)
}
