//! Cutting code, prose and tables into tokens. A whole grid is one token, and comments are none.

use memchr::{memchr2, memchr3_iter, memmem};

use super::table;
use crate::cli::input::names::is_letter;
use crate::cli::input::record::{Cause, Wanted};
use crate::cli::input::{lines, literal};
use crate::grid::text::{Blanks, Builder, Expected, Flaw, Reader};
use crate::{Grid, Part};

/// What may stand around a literal, besides the conversions that any literal may have. The last
/// is a plain pair of parentheses.
#[rustfmt::skip]
const COPIES: [&str; 7] = [
    "copy.deepcopy(", "deepcopy(", "json.loads(", "JSON.parse(", "structuredClone(", "Object.freeze(", "(",
];
/// What may follow a literal.
const METHODS: [&str; 6] =
    [" as const", ".tolist()", ".copy()", ".clone()", ".astype(int)", ".astype(bool)"];
/// The marks of more than one byte, besides those that end in `=`.
const LONG_MARKS: [&str; 8] = ["...", "```", "=>", "->", "<-", "::", "**", "//"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A name or a number.
    Word,
    /// Punctuation, or a string with no bracket in it.
    Mark,
    Open,
    Close,
    LineEnd,
    /// A literal with its copies and conversions. Its cells may be bad.
    Grid,
    /// The start of a literal that breaks off. It has no text, and the literal's own tokens follow.
    Broken,
    /// A header that names the columns, and its rows.
    Table,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub at: u32,
    pub text: &'a [u8],
}

impl Token<'_> {
    /// Stands before the first token, and after the last.
    pub const NONE: Self = Self { kind: TokenKind::LineEnd, at: 0, text: b"" };

    pub fn end(self) -> u32 {
        self.at + self.text.len() as u32
    }

    /// How it changes the depth of brackets.
    pub fn nesting(self) -> i32 {
        i32::from(self.kind == TokenKind::Open) - i32::from(self.kind == TokenKind::Close)
    }

    /// Whether it is among `words`, which are parted by spaces.
    #[inline(always)]
    pub fn is(self, words: &str) -> bool {
        matches!(self.text.len(), 1..=9)
            && words.as_bytes().split(|&it| it == b' ').any(|it| it == self.text)
    }
}

/// Where a comment may start.
#[derive(Clone, Copy, Debug)]
pub struct Comments {
    /// None starts before this, the end of the current string.
    string_end: usize,
    /// Where the last `*/`, `'''` and `"""` are, so that an unclosed comment searches nothing.
    last_ends: [usize; 3],
}

const BLOCK_COMMENTS: [(&str, &str); 3] = [("/*", "*/"), ("'''", "'''"), ("\"\"\"", "\"\"\"")];

impl Blanks for Comments {
    /// A comment, Python's prompt or a continued line. `#1`, `C#` and `https://` start no comment.
    fn len_at(&self, text: &[u8], at: usize) -> usize {
        let (before, rest) = text.split_at(at);
        let is_in_word = matches!(before, [.., b'a'..=b'z' | b'A'..=b'Z' | b'2'..=b'9' | b':']);
        match rest {
            [b'\\', end @ ..] if !before.ends_with(b"\\") && lines::end_len(end) > 0 => {
                1 + lines::end_len(end)
            }
            [0 | b'\x0b', ..] => 1,
            [b'>', b'>', b'>', b' ', ..] if matches!(before, [] | [.., b'\n' | b'\r']) => 4,
            _ if at < self.string_end => 0,
            [b'#', b'0'..=b'9', ..] => 0,
            [b'#', ..] | [b'/', b'/', ..] if !is_in_word => {
                memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())
            }
            [b'/', ..] if is_in_word => 0,
            [b'/' | b'\'' | b'"', ..] => {
                let mut kinds = BLOCK_COMMENTS.into_iter().zip(self.last_ends);
                let len = kinds.find_map(|((open, close), last)| {
                    let inside =
                        rest.strip_prefix(open.as_bytes()).filter(|_| at + open.len() <= last)?;
                    Some(open.len() + memmem::find(inside, close.as_bytes())? + close.len())
                });
                len.unwrap_or(0)
            }
            _ => 0,
        }
    }
}

/// A place in a text. A copy of it looks ahead.
#[derive(Clone, Copy, Debug)]
pub struct Lexer<'a> {
    pub reader: Reader<'a, Comments>,
    wanted: Wanted,
    previous: Token<'a>,
    /// How many brackets are open, and how many of them are from this line.
    depth: [u32; 2],
    /// No literal starts before this, where the last one broke off.
    broken_until: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a [u8], wanted: Wanted) -> Self {
        let last_ends =
            BLOCK_COMMENTS.map(|(_, close)| memmem::rfind(text, close.as_bytes()).unwrap_or(0));
        let reader =
            Reader { text, at: 0, blanks: Comments { string_end: 0, last_ends }, bad_cell: None };
        Self { reader, wanted, previous: Token::NONE, depth: [0; 2], broken_until: 0 }
    }

    /// A lexer for the token at `at`, which is in no string and starts no table.
    pub fn moved_to(mut self, at: u32) -> Self {
        (self.reader.at, self.reader.blanks.string_end) = (at as usize, 0);
        Self {
            previous: Token { kind: TokenKind::Mark, ..Token::NONE },
            depth: [1, 0],
            broken_until: 0,
            ..self
        }
    }

    /// A lexer that takes comments for code.
    pub fn without_comments(mut self) -> Self {
        self.reader.blanks.string_end = usize::MAX;
        self
    }

    pub fn is_in_string(&self) -> bool {
        self.reader.at < self.reader.blanks.string_end
    }

    pub fn peek(mut self) -> Token<'a> {
        self.next().unwrap_or(Token::NONE)
    }

    pub fn next_if(&mut self, test: impl FnOnce(&Token<'a>) -> bool) -> Option<Token<'a>> {
        let mut ahead = *self;
        ahead.next().filter(test).inspect(|_| *self = ahead)
    }

    /// Passes line ends, and gives the token after them.
    pub fn next_past_lines(&mut self) -> Token<'a> {
        self.find(|token| token.kind != TokenKind::LineEnd).unwrap_or(Token::NONE)
    }

    /// Reads the [`TokenKind::Grid`] or [`TokenKind::Broken`] at `at`.
    pub fn grid(self, at: u32, part: Part) -> Result<Grid, Cause> {
        let (mut reader, mut builder) = (self.moved_to(at).reader, Builder::default());
        match read_literal(&mut reader, &mut builder) {
            Some(Err(expected)) => Err(literal::broken(part, reader.rest(), expected)),
            _ => builder.finish().map_err(|flaw| format!("{part} {flaw}")),
        }
    }

    /// Whether a row, or the end of one, comes next. A bracket too many has then cut a grid short.
    pub fn has_stray_row(mut self) -> bool {
        let has_comma = self.reader.eat(b',');
        match self.reader.skip_blanks().rest() {
            [b'0' | b'1', b',', ..] => !has_comma || self.depth[0] == 0,
            [b'[' | b'{', ..] => literal::is_flat(self.reader) && !literal::is_next(self.reader),
            _ => false,
        }
    }

    /// Whether nothing more is done to the value that has just been passed.
    pub fn ends_statement(mut self) -> bool {
        let next = (!self.has_stray_row()).then(|| self.next().unwrap_or(Token::NONE));
        next.is_some_and(|next| match next.text {
            _ if next.kind == TokenKind::LineEnd => !self.next_past_lines().is(". ? + * ^ &"),
            b"," => self.next_past_lines().kind == TokenKind::Word && self.peek().text == b"=",
            _ => next.is("; } ` ```"),
        })
    }

    /// Passes the opening bracket of a list or a tuple, with its maker, and gives its place.
    pub fn open_list(&mut self) -> Option<u32> {
        let at = self.reader.skip_blanks().at as u32;
        self.reader.at += if self.reader.rest().starts_with(b"Pair(") { 4 } else { 0 };
        self.reader.open_list()?;
        *self = self.moved_to(self.reader.at as u32);
        Some(at)
    }

    /// Passes a list that has a grid in it, and gives its place.
    pub fn skip_list(&mut self) -> Option<u32> {
        let (at, mut depth, mut has_grid) = (self.open_list()?, 1, false);
        while depth > 0 {
            let token = self.next().filter(|it| !it.is("solution for"))?;
            (depth, has_grid) =
                (depth + token.nesting(), has_grid || token.kind == TokenKind::Grid);
        }
        has_grid.then_some(at)
    }

    /// Python's `n // 2` is no comment.
    fn is_division(&self) -> bool {
        let Some(after) = self.reader.rest().strip_prefix(b"//") else { return false };
        let mut number = after.trim_ascii_start().split(|it| !is_letter(it) && *it != b'.');
        let is_number =
            number.next().is_some_and(|it| !it.is_empty() && it.iter().all(u8::is_ascii_digit));
        let follows_operand =
            matches!(self.previous.kind, TokenKind::Word | TokenKind::Close | TokenKind::Grid);
        follows_operand && (is_number || self.depth[1] > 0 && self.previous.kind != TokenKind::Grid)
    }

    /// The kind and the length of a literal that starts here.
    fn literal(&mut self) -> Option<(TokenKind, usize)> {
        let (start, rest) = (self.reader.at, self.reader.rest());
        let is_attached = self.previous.end() as usize == start
            && matches!(self.previous.kind, TokenKind::Word | TokenKind::Close);
        let may_start = match rest[0] {
            // C++ declares with `vector<vector<int>> key({{0, 1}})`.
            b'(' => {
                !is_attached
                    || rest.starts_with(b"({")
                        && self.reader.text[..self.previous.at as usize].ends_with(b">> ")
            }
            b'[' | b'{' | b'&' | b'"' | b'\'' => true,
            // A function, a type or a macro, and not the last word of `np.rot90`.
            b'a'..=b'z' | b'A'..=b'Z' => {
                let next = rest.iter().find(|byte| !is_letter(byte));
                self.previous.text != b"."
                    && (rest.starts_with(b"new ") || next.is_some_and(|it| b"(<!.:".contains(it)))
                    && (next != Some(&b':') || rest.starts_with(b"std::"))
            }
            _ => false,
        };
        if !may_start || start < self.broken_until {
            return None;
        }
        // With a flaw from the start, the builder only counts.
        let (mut reader, mut builder) = (self.reader, Builder::default());
        builder.fail(Flaw::NoRows);
        match read_literal(&mut reader, &mut builder)? {
            Ok(()) => Some((TokenKind::Grid, reader.at - start)),
            // One cell is too little to go by: `[[0] * n]` and `[(1, KEY, LOCK)]` start so.
            Err(Expected::Row | Expected::Cell)
                if builder.rows * builder.cols + builder.col > 1 =>
            {
                self.broken_until = reader.at;
                Some((TokenKind::Broken, 0))
            }
            Err(_) => None,
        }
    }

    /// The length of a string that closes on its line. If it has a bracket, and so may hold a grid
    /// or code, only its quote is taken.
    fn string(&mut self) -> usize {
        let (before, rest) = self.reader.text.split_at(self.reader.at);
        let is_apostrophe = rest[0] == b'\''
            && before.strip_suffix(b"f").unwrap_or(before).last().is_some_and(is_letter);
        if self.is_in_string() || is_apostrophe || before.ends_with(b"\\") {
            return 1;
        }
        let mut ends = memchr3_iter(rest[0], b'\n', b'\r', rest).skip(1);
        match ends.find(|&at| rest[at] != rest[0] || rest[at - 1] != b'\\') {
            Some(end) if rest[end] == rest[0] && memchr2(b'[', b'{', &rest[..end]).is_none() => {
                end + 1
            }
            end => {
                let is_closed = |&end: &usize| rest[end] == rest[0];
                self.reader.blanks.string_end =
                    self.reader.at + end.filter(is_closed).map_or(0, |it| it + 1);
                1
            }
        }
    }

    fn kind_and_len(&mut self) -> Option<(TokenKind, usize)> {
        let starts_line = self.previous.kind == TokenKind::LineEnd && self.depth[0] == 0;
        if let Some(len) =
            starts_line.then(|| table::len(self.reader.rest(), self.wanted)).flatten()
        {
            return Some((TokenKind::Table, len));
        }
        loop {
            self.reader.take_while(|byte| b" \t\x0c".contains(byte));
            match self.reader.blanks.len_at(self.reader.text, self.reader.at) {
                len if len == 0 || self.is_division() => break,
                len => self.reader.at += len,
            }
        }
        let rest = self.reader.rest();
        let first = *rest.first()?;
        Some(self.literal().unwrap_or_else(|| match first {
            b'\n' | b'\r' => (TokenKind::LineEnd, lines::end_len(rest)),
            b'[' | b'{' | b'(' => (TokenKind::Open, 1),
            b']' | b'}' | b')' => (TokenKind::Close, 1),
            b',' | b';' => (TokenKind::Mark, 1),
            b'"' | b'\'' => (TokenKind::Mark, self.string()),
            _ if is_letter(&first) => {
                (TokenKind::Word, rest.iter().take_while(|it| is_letter(it)).count())
            }
            _ => {
                let long = LONG_MARKS.iter().find(|mark| rest.starts_with(mark.as_bytes()));
                (
                    TokenKind::Mark,
                    long.map_or(1 + usize::from(rest.get(1) == Some(&b'=')), |it| it.len()),
                )
            }
        }))
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let (kind, len) = self.kind_and_len()?;
        let token = Token { kind, at: self.reader.at as u32, text: &self.reader.rest()[..len] };
        self.depth = match kind {
            TokenKind::Open => self.depth.map(|depth| depth + 1),
            TokenKind::Close => self.depth.map(|depth| depth.saturating_sub(1)),
            TokenKind::LineEnd => [self.depth[0], 0],
            _ if token.text == b"```" => [0; 2],
            _ => self.depth,
        };
        (self.reader.at, self.previous) = (self.reader.at + len, token);
        Some(token)
    }
}

/// Reads a literal with its copies, quotes and methods. `None` if none starts here.
fn read_literal(
    reader: &mut Reader<'_, Comments>,
    builder: &mut Builder,
) -> Option<Result<(), Expected>> {
    let eat = |reader: &mut Reader<'_, Comments>, words: &[&str]| {
        let word = words.iter().find(|word| reader.rest().starts_with(word.as_bytes()));
        word.map(|word| reader.at += word.len()).is_some()
    };
    let is_next = |mut ahead: Reader<'_, Comments>| {
        ahead.open_conversions();
        literal::is_next(*ahead.skip_blanks())
    };
    let is_bare = is_next(*reader);
    let is_copy = !is_bare && eat(reader, &COPIES);
    let quote = b"\"'".iter().find(|&quote| reader.rest().first() == Some(quote));
    reader.at += usize::from(quote.is_some());
    let is_wrapped = is_copy || quote.is_some() && !reader.rest().starts_with(b" ");
    if !(is_bare || is_wrapped && is_next(*reader)) {
        return None;
    }
    Some(reader.converted(|reader| reader.grid(builder)).and_then(|()| {
        let is_closed =
            quote.is_none_or(|&quote| reader.eat(quote)) && (!is_copy || reader.eat(b')'));
        while eat(reader, &METHODS) {}
        is_closed.then_some(()).ok_or(Expected::Parenthesis)
    }))
}
