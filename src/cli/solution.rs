//! Command lines as text to paste into a shell. lockfit itself never runs one through a shell.

use std::ffi::OsStr;

use crate::format::visible;

pub fn join(words: &[impl AsRef<OsStr>]) -> String {
    words.iter().map(|word| quote(word.as_ref())).collect::<Vec<_>>().join(" ")
}

fn quote(word: &OsStr) -> String {
    let plain = |c: char| c.is_alphanumeric() || "_-+./:,@".contains(c);
    match word.to_str().filter(|text| visible(text) == *text) {
        Some(text) if !text.is_empty() && text.chars().all(plain) => text.to_owned(),
        Some(text) => format!("'{}'", text.replace('\'', r"'\''")),
        None => format!("$'{}'", word.as_encoded_bytes().escape_ascii()),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_word_stays_one_word_of_text() {
        let line = super::join(&["./풀이.py", "it's $(x)", "", "a\x1b'\n"]);
        assert_eq!(line, r"./풀이.py 'it'\''s $(x)' '' $'a\x1b\'\n'");
    }
}
