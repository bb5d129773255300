//! Cutting code, prose and tables into tokens.

use memchr::{memchr2, memchr3_iter, memmem};

use crate::format::lines;
use crate::format::names::is_letter;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A name or a number.
    Word,
    /// A byte of punctuation.
    Mark(u8),
    Open(u8),
    Close(u8),
    Comment,
    LineEnd,
    /// A whole grid. The lexer gives its tokens, and the tree makes one node of them.
    Literal,
}

/// A place in a text. A clone of it looks ahead.
#[derive(Clone)]
pub struct Lexer<'a> {
    pub text: &'a [u8],
    pub at: usize,
    /// Nothing in a table's row is a comment.
    pub is_in_table: bool,
    /// Nothing before the end of the current string is a comment either.
    string_end: usize,
    /// Where the last `*/` is, so that no `/*` after it searches the rest of the text.
    last_comment_end: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        let last_comment_end = memmem::rfind(text, b"*/").unwrap_or(0);
        Self { text, at: 0, is_in_table: false, string_end: 0, last_comment_end }
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.text[self.at..]
    }

    /// The next token's kind and start. It ends where the lexer then is.
    pub fn token(&mut self) -> Option<(Kind, usize)> {
        self.take_while(|byte| b" \t\x0c\0".contains(byte));
        let (start, rest) = (self.at, self.rest());
        let (kind, len) = match (*rest.first()?, self.comment_len()) {
            (_, len @ 1..) => (Kind::Comment, len),
            (b'\n' | b'\r', _) => (Kind::LineEnd, lines::end_len(rest)),
            (mark @ (b'[' | b'{' | b'('), _) => (Kind::Open(mark), 1),
            (mark @ (b']' | b'}' | b')'), _) => (Kind::Close(mark), 1),
            (byte, _) if is_letter(&byte) => {
                (Kind::Word, rest.iter().take_while(|it| is_letter(it)).count())
            }
            (mark, _) => (Kind::Mark(mark), 1),
        };
        if let Kind::Mark(quote @ (b'"' | b'\'')) = kind {
            self.note_string(quote);
        }
        self.at += len;
        Some((kind, start))
    }

    /// Passes white space, comments, and the backslash of a continued line.
    pub fn skip_blanks(&mut self) -> &mut Self {
        loop {
            self.take_while(u8::is_ascii_whitespace);
            self.at += match (self.comment_len(), self.rest()) {
                (0, [b'\\', b'\n' | b'\r', ..]) => 1,
                (0, _) => return self,
                (len, _) => len,
            };
        }
    }

    /// All that stands in a cell's place, as one token: `1.0e+00`, `"1"`, or something bad.
    pub fn cell(&mut self) -> &'a [u8] {
        self.take_while(|byte| !byte.is_ascii_whitespace() && !b",[]{}()|#/".contains(byte))
    }

    /// Passes blanks, and then `mark` if it comes next.
    pub fn eat(&mut self, mark: u8) -> bool {
        let is_next = self.skip_blanks().rest().first() == Some(&mark);
        self.at += usize::from(is_next);
        is_next
    }

    fn take_while(&mut self, belongs: impl Fn(&u8) -> bool) -> &'a [u8] {
        let (start, rest) = (self.at, self.rest());
        self.at += rest.iter().position(|byte| !belongs(byte)).unwrap_or(rest.len());
        &self.text[start..self.at]
    }

    /// 0 unless a comment starts here. `#1`, `C#`, `https://` and `tests/*.py` start none.
    #[inline]
    fn comment_len(&self) -> usize {
        let (before, rest) = self.text.split_at(self.at);
        let is_in_word = || matches!(before, [.., b'a'..=b'z' | b'A'..=b'Z' | b'2'..=b'9' | b':']);
        match rest {
            [] | [b'#', b'0'..=b'9', ..] => 0,
            [first, ..]
                if !b"#/".contains(first)
                    || self.is_in_table
                    || self.at < self.string_end
                    || is_in_word() =>
            {
                0
            }
            [b'#', ..] | [b'/', b'/', ..] => memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()),
            [b'/', b'*', inside @ ..] if self.at + 2 <= self.last_comment_end => {
                memmem::find(inside, b"*/").map_or(0, |len| len + 4)
            }
            _ => 0,
        }
    }

    /// A string ends at its own quote, or else with its line.
    fn note_string(&mut self, quote: u8) {
        let (before, inside) = (&self.text[..self.at], &self.text[self.at + 1..]);
        let is_apostrophe = quote == b'\''
            && before.strip_suffix(b"f").unwrap_or(before).last().is_some_and(is_letter);
        if self.at >= self.string_end && !is_apostrophe {
            let mut ends = memchr3_iter(quote, b'\n', b'\r', inside);
            let len =
                ends.find(|&at| !inside[..=at].ends_with(&[b'\\', quote])).unwrap_or(inside.len());
            self.string_end = self.at + len + 2;
        }
    }
}
