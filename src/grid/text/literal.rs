//! The one grammar of a grid literal: for `FromStr`, Arrow text, CSV cells, JSON and pasted code.
//!
//! ```text
//! grid = list of rows             [[0, 1], [1, 0]]    {{0, 1}}    listOf(listOf(0, 1))
//! row  = list of cells | string   [0 1]    new int[]{0, 1}    "01"
//! cell = 0 or 1, however spelt    1    1.0    True    "1"    np.True_
//! ```
//!
//! Commas are optional, and a list may end with one. Each of the three may stand in a conversion, as
//! numpy prints it: `array([0, 1], dtype=int8)`, `np.int64(1)`.

use super::builder::{Builder, Flaw};

/// What is passed over besides ASCII white space.
pub trait Blanks: Copy {
    /// The length of the blank that starts at `at`; 0 if none does.
    fn len_at(&self, text: &[u8], at: usize) -> usize;
}

/// The spaces that come along from web pages and word processors.
#[derive(Clone, Copy, Debug)]
pub struct UnicodeSpaces;

impl Blanks for UnicodeSpaces {
    fn len_at(&self, text: &[u8], at: usize) -> usize {
        let start = text[at..text.len().min(at + 3)].utf8_chunks().next();
        let is_blank = |it: &char| it.is_whitespace() || matches!(it, '\u{200b}' | '\u{feff}');
        start.and_then(|it| it.valid().chars().next()).filter(is_blank).map_or(0, char::len_utf8)
    }
}

/// What should have come where a literal broke off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expected {
    Row,
    Cell,
    /// The end of a conversion.
    Parenthesis,
    /// The end of the text.
    End,
}

/// A place in a text. A copy of it looks ahead.
#[derive(Clone, Copy, Debug)]
pub struct Reader<'a, B = UnicodeSpaces> {
    pub text: &'a [u8],
    pub at: usize,
    pub blanks: B,
    /// Where the builder's flaw is, if that is a bad cell.
    pub bad_cell: Option<usize>,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, at: 0, blanks: UnicodeSpaces, bad_cell: None }
    }

    /// Reads a text that is one grid and nothing else, but for quotes around it or a last comma.
    pub fn whole_grid(&mut self, builder: &mut Builder) -> Result<(), Expected> {
        let quote = b"\"'`".iter().find(|&&quote| self.eat(quote));
        self.converted(|reader| reader.grid(builder))?;
        let is_closed = quote.is_none_or(|&quote| self.eat(quote));
        _ = self.eat(b',') || self.eat(b';');
        if is_closed && self.skip_blanks().rest().is_empty() { Ok(()) } else { Err(Expected::End) }
    }
}

impl<'a, B: Blanks> Reader<'a, B> {
    /// Reads a list of rows. A bad cell or a ragged row is a flaw in `builder`, and the reading goes
    /// on. After an error the list's end is not known, and the reader is where it broke off.
    pub fn grid(&mut self, builder: &mut Builder) -> Result<(), Expected> {
        let is_bare = self.rest().starts_with(b"(");
        let closer = self.open_list().ok_or(Expected::Row)?;
        let has_bare_rows = !self.skip_blanks().rest().first().is_some_and(u8::is_ascii_alphabetic);
        let mut has_comma = false;
        while !self.eat(closer) {
            self.row(builder)?;
            has_comma |= self.eat(b',');
        }
        // Parentheses around one list, as in `([0, 1])`, make no list of it.
        if is_bare && has_bare_rows && builder.rows == 1 && !has_comma {
            builder.fail(Flaw::Flat);
        }
        Ok(())
    }

    pub fn row(&mut self, builder: &mut Builder) -> Result<(), Expected> {
        self.converted(|reader| match reader.rest() {
            [b'"' | b'\'', ..] => reader.string(builder),
            _ => reader.cells(builder),
        })?;
        builder.end_row();
        Ok(())
    }

    fn string(&mut self, builder: &mut Builder) -> Result<(), Expected> {
        let (quote, inside) = (self.text[self.at], &self.rest()[1..]);
        let end = inside.iter().position(|&byte| byte == quote || byte == b'\n' || byte == b'\r');
        let len = end.filter(|&end| inside[end] == quote).ok_or(Expected::Row)?;
        builder.joined_cells(&inside[..len]);
        if let Some(Flaw::Cell { col, .. }) = builder.flaw {
            self.bad_cell.get_or_insert(self.at + col);
        }
        self.at += len + 2;
        Ok(())
    }

    fn cells(&mut self, builder: &mut Builder) -> Result<(), Expected> {
        let closer = self.open_list().ok_or(Expected::Row)?;
        loop {
            // Nearly every cell is written so.
            let mut rest = self.rest();
            while let [digit @ (b'0' | b'1'), b',', after @ ..] = rest {
                builder.push(*digit == b'1');
                rest = after.strip_prefix(b" ").unwrap_or(after);
            }
            self.at = self.text.len() - rest.len();
            if let [digit @ (b'0' | b'1'), next, ..] = *rest
                && next == closer
            {
                builder.push(digit == b'1');
                self.at += 1;
            }
            if self.eat(closer) {
                return Ok(());
            }
            let (start, mut cell) = (self.at, self.token());
            if self.rest().starts_with(b"(") && is_conversion(cell) {
                self.at = start;
                cell = self.converted(|reader| Ok(reader.token()))?;
            }
            if !self.eat(b',') && cell.is_empty() {
                return Err(Expected::Cell);
            }
            builder.cell(match cell {
                b"np.True_" => b"1",
                b"np.False_" => b"0",
                _ => cell,
            });
            if let Some(Flaw::Cell { .. }) = builder.flaw {
                self.bad_cell.get_or_insert(start);
            }
        }
    }

    /// Reads what `read` does, inside any conversions.
    pub fn converted<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, Expected>,
    ) -> Result<T, Expected> {
        let depth = self.open_conversions();
        let value = read(self)?;
        for _ in 0..depth {
            // As in `, dtype=int8`.
            if self.eat(b',') && self.skip_blanks().rest().first().is_some_and(|&it| it >= b'a') {
                self.take_while(|byte| !b"[]{}()".contains(byte));
            }
            self.eat(b')').then_some(()).ok_or(Expected::Parenthesis)?;
        }
        Ok(value)
    }

    /// Passes the start of any conversions, as in `np.array(`, and counts them.
    pub fn open_conversions(&mut self) -> usize {
        /// Limits that keep a look ahead short: to their number, and to the length of a name.
        const MOST: usize = 32;
        let mut depth = 0;
        while depth < MOST && self.skip_blanks().rest().first().is_some_and(u8::is_ascii_alphabetic)
        {
            let is_name = |byte: &&u8| byte.is_ascii_alphanumeric() || b"._".contains(byte);
            let len = self.rest().iter().take(MOST).take_while(is_name).count();
            let mut ahead = Self { at: self.at + len, ..*self };
            if !(is_conversion(&self.rest()[..len]) && ahead.eat(b'(')) {
                break;
            }
            (*self, depth) = (ahead, depth + 1);
        }
        depth
    }

    /// Passes a list's opening bracket and any type before it, and returns the closing one.
    #[inline]
    pub fn open_list(&mut self) -> Option<u8> {
        /// More than the longest type that is ever written there.
        const LONGEST: usize = 48;
        let (text, mut len) = (self.rest(), 0);
        if let Some(closer) = closer_of(*text.first()?) {
            self.at += 1;
            return Some(closer);
        }
        let closer = loop {
            match text.get(len..).filter(|_| len < LONGEST)? {
                // The brackets of `new int[]`.
                [b'[', b']', ..] if len > 0 => len += 2,
                [b'_' | b'.' | b':' | b'<' | b'>' | b'!' | b'&' | b' ', ..] => len += 1,
                [byte, ..] if byte.is_ascii_alphanumeric() => len += 1,
                rest => break closer_of(*rest.first()?)?,
            }
        };
        let maker = text[..len].trim_ascii_end();
        let is_list = match closer {
            _ if maker.is_empty() => true,
            b']' => matches!(maker, b"&" | b"vec!"),
            b'}' => maker.starts_with(b"new ") || maker.ends_with(b">"),
            _ => makes_list(maker.split(|&byte| byte == b'<').next()?),
        };
        is_list.then(|| self.at += len + 1).map(|()| closer)
    }

    /// All that stands in a cell's place: `1.0e+00`, `"1"`, or something bad.
    pub fn token(&mut self) -> &'a [u8] {
        let start = self.at;
        let ends = |at: usize| match self.text[at] {
            b',' | b'[' | b']' | b'{' | b'}' | b'(' | b')' | b'|' | b'#' | b'/' => true,
            0x80.. => self.blanks.len_at(self.text, at) > 0,
            byte => byte.is_ascii_whitespace(),
        };
        self.at = (start..self.text.len()).find(|&at| ends(at)).unwrap_or(self.text.len());
        &self.text[start..self.at]
    }

    /// Passes blanks, and then `mark` if it comes next.
    #[inline]
    pub fn eat(&mut self, mark: u8) -> bool {
        let is_next = self.skip_blanks().rest().first() == Some(&mark);
        self.at += usize::from(is_next);
        is_next
    }

    #[inline(always)]
    pub fn skip_blanks(&mut self) -> &mut Self {
        loop {
            self.at += match self.rest() {
                [] | [b'0'..=b'9' | b',' | b'(' | b')' | b'[' | b']' | b'a'..=b'z', ..] => {
                    return self;
                }
                [byte, ..] if byte.is_ascii_whitespace() => 1,
                _ => match self.blanks.len_at(self.text, self.at) {
                    0 => return self,
                    len => len,
                },
            };
        }
    }

    pub fn take_while(&mut self, belongs: impl Fn(&u8) -> bool) {
        self.at += self.rest().iter().take_while(|byte| belongs(byte)).count();
    }

    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        &self.text[self.at..]
    }
}

fn closer_of(opener: u8) -> Option<u8> {
    match opener {
        b'[' => Some(b']'),
        b'{' => Some(b'}'),
        b'(' => Some(b')'),
        _ => None,
    }
}

/// Whether a function makes a list of its arguments, as `arrayOf` and `List.of` do.
fn makes_list(function: &[u8]) -> bool {
    ["Of", ".of", "asList", ">"].iter().any(|name| function.ends_with(name.as_bytes()))
}

/// Whether a function only gives its argument another type, as `np.array` and `np.int64` do.
fn is_conversion(function: &[u8]) -> bool {
    let name = function.rsplit(|&byte| byte == b'.').next().unwrap_or_default();
    let stem = name.iter().rposition(u8::is_ascii_alphabetic).map_or(name, |last| &name[..=last]);
    matches!(stem, b"array" | b"asarray" | b"matrix" | b"tensor" | b"list" | b"tuple")
        || matches!(stem, b"int" | b"uint" | b"float" | b"bool" | b"str")
}
