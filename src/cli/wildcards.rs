//! Expanding `*` and `?` in arguments, which the shells of Windows leave to the program.

use std::ffi::OsString;

use glob::{MatchOptions, glob_with};

/// A word that matches no file stays as it is, and so does the command after a `--`.
pub fn expand(arguments: Vec<OsString>) -> Vec<OsString> {
    let own = arguments.iter().position(|word| word == "--").unwrap_or(arguments.len());
    let expanded = arguments.into_iter().enumerate().flat_map(|(at, word)| {
        let files = word.to_str().filter(|_| at < own).and_then(matches);
        files.unwrap_or_else(|| vec![word])
    });
    expanded.collect()
}

fn matches(word: &str) -> Option<Vec<OsString>> {
    if !word.contains(['*', '?']) {
        return None;
    }
    // Brackets mean nothing to Windows, and are common in the names of solutions.
    let pattern = word.replace('[', "[[]");
    let options = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
    let files = Vec::from_iter(glob_with(&pattern, options).ok()?.flatten().map(OsString::from));
    (!files.is_empty()).then_some(files)
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_words_that_match_files_are_expanded() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name).into_os_string();
        for name in ["[1] b.py", "[1] 가.PY", "1 c.py"] {
            std::fs::write(path(name), "").unwrap();
        }
        let rest = [path("*.js"), "[[1]]".into(), "--".into(), path("*")];
        assert_eq!(
            super::expand([&[path("[1] *.py")], &rest[..]].concat()),
            [&[path("[1] b.py"), path("[1] 가.PY")], &rest[..]].concat()
        );
    }
}
