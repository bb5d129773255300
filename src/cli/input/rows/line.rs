//! What one line of the rows form is.

use crate::grid::text::{Builder, Flaw, parse_cell};

/// More than the longest row in the longest spelling, which is `numpy.savetxt`'s.
const LONGEST: usize = 1 << 20;

#[derive(Clone, Copy, Debug)]
pub enum Line<'a> {
    Blank,
    /// A title, a label or a rule.
    Words(&'a [u8]),
    Comment(&'a [u8]),
    /// A lone `true` or `false`, as follows a puzzle.
    Answer,
    Sizes(usize, usize),
    Row(Row<'a>),
}

/// A line that is meant as cells, though some may be bad.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    cells: &'a [u8],
    /// `None` for spaces.
    separator: Option<u8>,
    /// Whether it stands in square brackets.
    pub is_list: bool,
    /// How many a spreadsheet would show before the others, and after them.
    pub empty_cells: [usize; 2],
    pub comment: &'a [u8],
}

impl<'a> Line<'a> {
    pub fn of(line: &'a [u8]) -> Self {
        let is_filler = |byte: &u8| byte.is_ascii_whitespace() || b",;".contains(byte);
        let (content, comment) = line.split_at(comment_start(line));
        if content.iter().all(|byte| is_filler(byte) || *byte == b'"') {
            return if comment.is_empty() { Self::Blank } else { Self::Comment(comment) };
        }
        let start = content.iter().take_while(|byte| is_filler(byte)).count();
        let end = content.len() - content.iter().rev().take_while(|byte| is_filler(byte)).count();
        let (cells, is_list) = match &content[start..end] {
            [b'[', cells @ .., b']'] => (cells.trim_ascii(), true),
            cells => (cells, false),
        };
        let separator = b";,\t".iter().copied().find(|separator| cells.contains(separator));
        let empty_cells = [&content[..start], &content[end..]].map(|side| {
            // Tabs that part no cells, and have none after them, only indent.
            let has_tabs = separator == Some(b'\t') || separator.is_none() && cells.len() == 1;
            side.iter().filter(|&&it| it == b',' || it == b';' || it == b'\t' && has_tabs).count()
        });
        let row = Row { cells, separator, is_list, empty_cells, comment };

        if let Some((first, second)) = row.sizes() {
            Self::Sizes(first, second)
        } else if cells.first().is_some_and(u8::is_ascii_alphabetic) && parse_cell(cells).is_some()
        {
            Self::Answer
        } else if row.is_words() {
            Self::Words(cells)
        } else {
            Self::Row(row)
        }
    }
}

/// A comment starts a line or follows a space. `#N/A` is a spreadsheet's bad cell.
fn comment_start(line: &[u8]) -> usize {
    let starts = |&at: &usize| {
        let is_mark = line[at] == b'#' || line[at..].starts_with(b"//");
        let is_bad_cell = ["#N/A", "#REF", "#VALUE", "#DIV", "#NAME", "#NUM"]
            .iter()
            .any(|error| line[at..].starts_with(error.as_bytes()));
        is_mark && !is_bad_cell && (at == 0 || line[at - 1].is_ascii_whitespace())
    };
    memchr::memchr2_iter(b'#', b'/', line).find(starts).unwrap_or(line.len())
}

impl<'a> Row<'a> {
    fn fields(self) -> impl Iterator<Item = &'a [u8]> {
        let separator = self.separator.unwrap_or(b' ');
        let fields = self.cells[..self.cells.len().min(LONGEST)].split(move |&it| it == separator);
        fields.map(<[u8]>::trim_ascii).filter(move |it| self.separator.is_some() || !it.is_empty())
    }

    /// Its cells, if they are joined as in `011`.
    fn joined(self) -> Option<&'a [u8]> {
        let mut fields = self.fields();
        let only = fields.next().filter(|&it| fields.next().is_none() && parse_cell(it).is_none());
        only.map(|it| if let [b'"' | b'\'', cells @ .., b'"' | b'\''] = it { cells } else { it })
    }

    pub fn len(self) -> usize {
        self.joined().map_or_else(|| self.fields().count(), <[u8]>::len)
    }

    /// Whether it starts with a cell, as no line of code or prose does.
    pub fn is_plain(self) -> bool {
        let is_cell = |it: &[u8]| parse_cell(it).is_some() || it.iter().all(u8::is_ascii_digit);
        self.joined().or_else(|| tokens(self.cells).next()).is_some_and(is_cell)
    }

    /// Whether digits that are parted by one space are parted by more somewhere.
    pub fn has_gap(self) -> bool {
        let gaps = self.cells.split(|&byte| byte != b' ').map(<[u8]>::len).filter(|&len| len > 0);
        self.separator.is_none()
            && self.fields().all(|it| it.len() == 1)
            && gaps.clone().min() != gaps.max()
    }

    fn sizes(self) -> Option<(usize, usize)> {
        let mut fields = self.fields();
        let sides = (whole_number(fields.next()?)?, whole_number(fields.next()?)?);
        (fields.next().is_none() && sides != (1, 1)).then_some(sides)
    }

    /// The whole number that it is, if it is one.
    pub fn number(self) -> Option<usize> {
        whole_number(self.cells)
    }

    /// Where it could be either, a line counts as a row: a bad row is reported, a title is dropped.
    fn is_words(self) -> bool {
        let is_plain = |byte: &u8| matches!(byte, b'0' | b'1' | b' ' | b'\t' | b',' | b';');
        if !self.cells.is_empty() && self.cells.iter().all(is_plain) {
            return false;
        }
        let (mut all, mut cells, mut lettered) = (0, 0, 0);
        let (mut has_word, mut has_digit) = (false, false);
        for token in tokens(&self.cells[..self.cells.len().min(LONGEST)]) {
            all += 1;
            if parse_cell(token).is_some() {
                cells += 1;
            } else if token.len() > 2 && is_digits(token) {
                cells += token.len();
            } else {
                let text = String::from_utf8_lossy(token).trim_matches('"').to_lowercase();
                let is_missing = matches!(&*text, "nan" | "na" | "null" | "none");
                let is_letter = |it: char| it.is_alphabetic() || it == char::REPLACEMENT_CHARACTER;
                has_word |= !is_missing && text.split(|it| !is_letter(it)).any(|run| run.len() > 1);
                has_digit |= is_missing || text.chars().any(char::is_numeric);
                lettered += usize::from(!is_missing && text.starts_with(is_letter));
            }
        }
        let is_header = all > 1 && lettered == all;
        is_header || has_word && 2 * cells <= all || cells == 0 && !has_digit
    }

    pub fn add_to(self, builder: &mut Builder) {
        match self.joined() {
            Some(cells) => builder.joined_cells(cells),
            None => self.fields().for_each(|field| builder.cell(field)),
        }
        if self.cells.len() > LONGEST {
            builder.fail(Flaw::TooWide);
        }
        builder.end_row();
    }
}

fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| b" \t,;:=".contains(byte)).filter(|token| !token.is_empty())
}

fn is_digits(token: &[u8]) -> bool {
    token.iter().all(|digit| b"01".contains(digit))
}

/// Digits that start with 0 are cells.
fn whole_number(text: &[u8]) -> Option<usize> {
    str::from_utf8(text).ok().filter(|text| !text.starts_with('0'))?.parse().ok()
}

/// The most cells that stand side by side among `words`, joined or apart.
pub fn cells_among(words: &[u8]) -> usize {
    let runs = tokens(words).scan(0, |run, token| {
        *run = if is_digits(token) { *run + token.len() } else { 0 };
        Some(*run)
    });
    runs.max().unwrap_or(0)
}
