//! What `check` and `bench` share: naming a solution, loading it, and telling of it.

use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::outcome::warn;
use crate::cli::runner::{self, Solution};
use crate::visible::{visible, visible_lines};

pub const DEFAULT_FUNCTION: &str = "solution";

/// A solution as the command line gives it.
#[derive(Clone, Copy, Debug)]
pub enum Submission<'a> {
    File(&'a Path),
    Command(&'a [OsString]),
}

impl<'a> Submission<'a> {
    pub fn all(files: &'a [PathBuf], command: &'a [OsString]) -> Vec<Self> {
        let command = (!command.is_empty()).then_some(Self::Command(command));
        files.iter().map(|file| Self::File(file)).chain(command).collect()
    }

    /// The files that it may read.
    pub fn paths(self) -> Vec<&'a Path> {
        match self {
            Self::File(file) => vec![file],
            Self::Command(words) => words.iter().map(Path::new).collect(),
        }
    }

    /// The file or the command line, safe to print.
    pub fn name(self) -> String {
        match self {
            Self::File(file) => visible(&file.to_string_lossy()),
            Self::Command(words) => shell_line(words),
        }
    }

    pub fn load(self, function: &str, timeout: Duration) -> Result<Solution, runner::Error> {
        match self {
            Self::File(file) => Solution::from_file(file, function, timeout),
            Self::Command(words) => Solution::from_command(words, timeout),
        }
    }

    /// A message about it, safe to print.
    pub fn about(self, message: impl Display) -> String {
        format!("{}: {}", self.name(), visible_lines(message))
    }

    /// Prints the notes on how it was loaded.
    pub fn warn_of_notes(self, solution: &Solution) {
        solution.notes().iter().for_each(|note| warn(self.about(note)));
    }
}

pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("write a number of seconds above 0, as in 2.5")
}

/// The name goes into the source of a driver, so it must be a name and no more.
pub fn parse_function(text: &str) -> Result<String, &'static str> {
    let is_name = text.starts_with(|c: char| !c.is_numeric())
        && text.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '$'));
    is_name.then(|| text.to_owned()).ok_or("write the function's name alone, as in can_open")
}

/// Words as text to paste into a shell. lockfit itself never runs a solution through one.
pub fn shell_line(words: &[impl AsRef<OsStr>]) -> String {
    let quote = if cfg!(windows) { quote_for_windows } else { quote_for_unix };
    Vec::from_iter(words.iter().map(|word| quote(word.as_ref()))).join(" ")
}

/// Both cmd and PowerShell take double quotes. What they would expand in those is quoted for PowerShell.
fn quote_for_windows(word: &OsStr) -> String {
    let text = visible(&word.to_string_lossy());
    let has_only = |signs: &str| text.chars().all(|c| c.is_alphanumeric() || signs.contains(c));
    if !text.is_empty() && has_only(r"_-+./:\") {
        text
    } else if has_only(r"_-+./:\ ,@#=~()[]{}&;'") && !text.ends_with('\\') {
        format!("\"{text}\"")
    } else {
        // PowerShell takes curly quotes for straight ones.
        let doubled = "'‘’‚‛".chars().fold(text, |text, it| text.replace(it, &format!("{it}{it}")));
        format!("'{doubled}'")
    }
}

fn quote_for_unix(word: &OsStr) -> String {
    // shlex would quote every Korean name, and leaves control characters as they are.
    let is_plain = |c: char| c.is_alphanumeric() || "_-+./:,@".contains(c);
    let quoted = word.to_str().filter(|text| visible(text) == *text).and_then(|text| {
        let is_bare = !text.is_empty() && text.chars().all(is_plain);
        if is_bare { Some(text.into()) } else { shlex::try_quote(text).ok() }
    });
    quoted.map_or_else(|| format!("$'{}'", word.as_encoded_bytes().escape_ascii()), String::from)
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_word_stays_one_word_of_text() {
        let words = ["./풀이.py", "it's $(x)", "", "a\x1b'\n"];
        let line = words.map(|word| super::quote_for_unix(word.as_ref())).join(" ");
        assert_eq!(line, r#"./풀이.py "it's "'$(x)' '' $'a\x1b\'\n'"#);

        let words = [r"C:\풀이.py", "[1] a&b.py", "it's $(x)"];
        let line = words.map(|word| super::quote_for_windows(word.as_ref())).join(" ");
        assert_eq!(line, r#"C:\풀이.py "[1] a&b.py" 'it''s $(x)'"#);
    }
}
