//! Cutting code, prose and tables into tokens.

use memchr::{memchr2, memchr3_iter, memmem};

use crate::cli::input::lines;
use crate::cli::input::names::is_letter;
use crate::grid::text::{Blanks, Reader};

/// What may stand between two tokens.
pub const SPACES: &[u8] = b" \t\x0c\0";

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

/// The reader of literals, with comments as blanks. A copy of it looks ahead.
pub type Lexer<'a> = Reader<'a, Comments>;

/// Where a comment may start.
#[derive(Clone, Copy)]
pub struct Comments {
    /// Nothing in a table's row is a comment.
    pub is_in_table: bool,
    /// Nothing before the end of the current string is a comment either.
    string_end: usize,
    /// Where the last `*/` is, so that no `/*` after it searches the rest of the text.
    last_comment_end: usize,
}

impl Blanks for Comments {
    /// A comment, or the backslash of a continued line.
    fn len_at(&self, text: &[u8], at: usize) -> usize {
        match text[at..] {
            [b'\\', b'\n' | b'\r', ..] => 1,
            _ => self.comment_len(text, at),
        }
    }
}

impl Comments {
    /// 0 unless a comment starts here. `#1`, `C#`, `https://` and `tests/*.py` start none.
    #[inline]
    fn comment_len(&self, text: &[u8], at: usize) -> usize {
        let (before, rest @ [b'#' | b'/', ..]) = text.split_at(at) else { return 0 };
        let is_in_word = matches!(before, [.., b'a'..=b'z' | b'A'..=b'Z' | b'2'..=b'9' | b':']);
        match rest {
            _ if self.is_in_table || at < self.string_end || is_in_word => 0,
            [b'#', b'0'..=b'9', ..] => 0,
            [b'#', ..] | [b'/', b'/', ..] => memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()),
            [b'/', b'*', inside @ ..] if at + 2 <= self.last_comment_end => {
                memmem::find(inside, b"*/").map_or(0, |len| len + 4)
            }
            _ => 0,
        }
    }
}

impl<'a> Lexer<'a> {
    pub fn for_code(text: &'a [u8]) -> Self {
        let last_comment_end = memmem::rfind(text, b"*/").unwrap_or(0);
        let blanks = Comments { is_in_table: false, string_end: 0, last_comment_end };
        Self { text, at: 0, blanks, bad_cell: None }
    }

    /// The next token's kind and start. It ends where the lexer then is.
    pub fn next_token(&mut self) -> Option<(Kind, usize)> {
        self.take_while(|byte| SPACES.contains(byte));
        let (start, rest) = (self.at, self.rest());
        let (kind, len) = match (*rest.first()?, self.blanks.comment_len(self.text, start)) {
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

    /// A string ends at its own quote, or else with its line.
    fn note_string(&mut self, quote: u8) {
        let (before, inside) = (&self.text[..self.at], &self.text[self.at + 1..]);
        let is_apostrophe = quote == b'\''
            && before.strip_suffix(b"f").unwrap_or(before).last().is_some_and(is_letter);
        if self.at >= self.blanks.string_end && !is_apostrophe {
            let mut ends = memchr3_iter(quote, b'\n', b'\r', inside);
            let len =
                ends.find(|&at| !inside[..=at].ends_with(&[b'\\', quote])).unwrap_or(inside.len());
            self.blanks.string_end = self.at + len + 2;
        }
    }
}
