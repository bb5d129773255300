//! What one line of the rows form is.

use crate::cli::input::names::{self, Name};
use crate::grid::text::{Builder, Flaw, parse_cell};

/// More than the longest row in the longest spelling, which is `numpy.savetxt`'s.
const LONGEST: usize = 1 << 20;

#[derive(Clone, Copy, Debug)]
pub enum Line<'a> {
    Blank,
    /// A title, a label, a comment or a rule.
    Words {
        text: &'a [u8],
        name: Option<Name>,
        is_comment: bool,
    },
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
    /// How many empty fields come first.
    pub indent: usize,
    /// What a comment after the cells calls them.
    pub name: Option<Name>,
}

pub fn classify(line: &[u8]) -> Line<'_> {
    let is_filler = |byte: &u8| byte.is_ascii_whitespace() || b",;".contains(byte);
    let (content, comment) = line.split_at(comment_start(line));
    let Some(start) = content.iter().position(|byte| !is_filler(byte) && *byte != b'"') else {
        return match comment {
            [] => Line::Blank,
            _ => Line::Words { text: comment, name: names::name(comment), is_comment: true },
        };
    };
    let start = content[..start].iter().rposition(is_filler).map_or(0, |last| last + 1);
    let end = content.iter().rposition(|byte| !is_filler(byte)).map_or(start, |last| last + 1);
    let (cells, is_list) = match &content[start..end] {
        [b'[', cells @ .., b']'] => (cells.trim_ascii(), true),
        cells => (cells, false),
    };
    let start_of_cells = &cells[..cells.len().min(LONGEST)];
    let separator = b";,\t".iter().copied().find(|separator| start_of_cells.contains(separator));
    let indent = content[..start].iter().filter(|&&byte| Some(byte) == separator).count();
    let row = Row { cells, separator, is_list, indent, name: names::name(comment) };

    if let Some((first, second)) = row.sizes() {
        Line::Sizes(first, second)
    } else if row.is_words() {
        Line::Words { text: cells, name: names::name(cells), is_comment: false }
    } else {
        Line::Row(row)
    }
}

/// A comment starts a line or follows a space. `#N/A` is a spreadsheet's bad cell.
pub fn comment_start(line: &[u8]) -> usize {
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
    fn fields(self) -> impl Iterator<Item = &'a [u8]> + Clone {
        let splits =
            move |byte: &u8| self.separator.map_or(*byte == b' ', |separator| *byte == separator);
        let fields =
            self.cells[..self.cells.len().min(LONGEST)].split(splits).map(<[u8]>::trim_ascii);
        fields.filter(move |field| self.separator.is_some() || !field.is_empty())
    }

    fn sizes(self) -> Option<(usize, usize)> {
        let mut fields = self.fields();
        let sides = (whole_number(fields.next()?)?, whole_number(fields.next()?)?);
        (fields.next().is_none() && sides != (1, 1)).then_some(sides)
    }

    /// Where it could be either, a line counts as a row: a bad row is reported, a title is dropped.
    fn is_words(self) -> bool {
        let is_plain = |byte: &u8| matches!(byte, b'0' | b'1' | b' ' | b'\t' | b',' | b';');
        if matches!(self.cells, [b'0' | b'1', ..]) && self.cells.iter().all(is_plain) {
            return false;
        }
        let tokens =
            self.cells[..self.cells.len().min(LONGEST)].split(|byte| b" \t,;:=".contains(byte));
        let (mut all, mut cells, mut lettered) = (0, 0, 0);
        let (mut has_word, mut has_digit) = (false, false);
        for token in tokens.filter(|token| !token.is_empty()) {
            all += 1;
            if parse_cell(token).is_some() {
                cells += 1;
            } else if token.len() > 2 && token.iter().all(|digit| b"01".contains(digit)) {
                cells += token.len();
            } else {
                let text = String::from_utf8_lossy(token);
                let text = text.trim_matches('"');
                let is_missing = ["nan", "na", "null", "none"]
                    .iter()
                    .any(|word| text.eq_ignore_ascii_case(word));
                let is_letter =
                    |letter: char| letter.is_alphabetic() || letter == char::REPLACEMENT_CHARACTER;
                has_word |=
                    !is_missing && text.split(|letter| !is_letter(letter)).any(|run| run.len() > 1);
                has_digit |= is_missing || text.chars().any(char::is_numeric);
                lettered += usize::from(!is_missing && text.starts_with(is_letter));
            }
        }
        let is_header = all > 1 && lettered == all;
        is_header || has_word && 2 * cells <= all || cells == 0 && !has_digit
    }

    /// The whole number that it is, if it is one.
    pub fn number(self) -> Option<usize> {
        whole_number(self.cells)
    }

    /// A lone `true` or `false` is the expected answer that follows a puzzle.
    pub fn is_an_answer(self) -> bool {
        self.cells.first().is_some_and(u8::is_ascii_alphabetic) && parse_cell(self.cells).is_some()
    }

    pub fn add_to(self, builder: &mut Builder) {
        let mut fields = self.fields();
        match (fields.next(), fields.next()) {
            (Some(only), None) if parse_cell(only).is_none() => {
                builder.joined_cells(
                    String::from_utf8_lossy(only).trim_matches(['"', '\'']).as_bytes(),
                );
            }
            _ => self.fields().for_each(|field| builder.cell(field)),
        }
        if self.cells.len() > LONGEST {
            builder.fail(Flaw::Other("has a row of over 1 MiB, which is the limit".into()));
        }
        builder.end_row();
    }
}

/// Digits that start with 0 are cells.
fn whole_number(text: &[u8]) -> Option<usize> {
    str::from_utf8(text).ok().filter(|text| !text.starts_with('0'))?.parse().ok()
}

/// The most cells that stand side by side among `words`, joined or apart.
pub fn cells_among(words: &[u8]) -> usize {
    let tokens = words.split(|byte| b" \t,;:=".contains(byte)).filter(|token| !token.is_empty());
    let runs = tokens.scan(0, |run, token| {
        *run = if token.iter().all(|digit| b"01".contains(digit)) { *run + token.len() } else { 0 };
        Some(*run)
    });
    runs.max().unwrap_or(0)
}
