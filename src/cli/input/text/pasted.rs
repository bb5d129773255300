//! The pasted form: grid literals among words, and what those words say about them.

use std::collections::VecDeque;
use std::iter;

use super::literal::{self, closer_of, comment_len};
use super::names::{self, Name, Order};
use super::{Found, FoundGrid, Refusal};
use crate::Part;
use crate::cli::input::{MAX_NESTING, REST_IS_LOST, TOO_DEEP, lines};

pub fn has_literal(text: &[u8]) -> bool {
    let mut scanner = Scanner::new(text, false);
    while scanner.grids == 0 && scanner.step() {
        scanner.found.clear();
    }
    scanner.grids > 0
}

/// Whether some line holds a whole puzzle, so that the others are meant to as well.
pub fn has_two_on_a_line(text: &[u8]) -> bool {
    let mut scanner = Scanner::new(text, false);
    while scanner.grids_on_line < 2 && scanner.step() {
        scanner.found.clear();
    }
    scanner.grids_on_line >= 2
}

/// With `by_line`, unnamed grids are not paired across lines, except inside brackets.
pub fn find(text: &[u8], by_line: bool) -> impl Iterator<Item = Found> {
    let mut scanner = Scanner::new(text, by_line);
    iter::from_fn(move || {
        while scanner.found.is_empty() && scanner.step() {}
        scanner.found.pop_front()
    })
}

/// A line here runs on over the line ends inside a grid.
struct Scanner<'a> {
    text: &'a [u8],
    by_line: bool,
    at: usize,
    line: u64,
    line_start: usize,
    /// Where the words since the last grid or line end start.
    words_start: usize,
    /// The last line that had words but no grid, if no grid has come since.
    caption: &'a [u8],
    /// The brackets that are open around the grids.
    depth: usize,
    /// The table that this is in.
    header: Option<Order>,
    /// The name of the next grid, from a list such as `lock, key =`.
    next_name: Option<Name>,
    grids: usize,
    grids_on_line: usize,
    /// Whether the line is a row of a table, or holds a puzzle of its own in some other way.
    is_record: bool,
    found: VecDeque<Found>,
}

impl<'a> Scanner<'a> {
    fn new(text: &'a [u8], by_line: bool) -> Self {
        Self {
            text,
            by_line,
            at: 0,
            line: 0,
            line_start: 0,
            words_start: 0,
            caption: b"",
            depth: 0,
            header: None,
            next_name: None,
            grids: 0,
            grids_on_line: 0,
            is_record: false,
            found: VecDeque::new(),
        }
    }

    /// Reads a grid, a comment, a line end or a byte. `false` once the text has ended.
    fn step(&mut self) -> bool {
        let Some(rest) = self.text.get(self.at..) else { return false };
        match rest.first() {
            None | Some(b'\n' | b'\r') => self.end_line(),
            Some(b'#' | b'/') if self.may_start_comment() => self.advance(comment_len(rest).max(1)),
            Some(&byte) if closer_of(byte).is_some() => self.open(rest),
            Some(&byte @ (b']' | b'}' | b')')) => self.close(byte, &rest[1..]),
            Some(_) => self.at += 1,
        }
        true
    }

    fn advance(&mut self, len: usize) {
        self.line += lines::count(&self.text[self.at..][..len]);
        self.at += len;
    }

    /// In a table `#` and `//` are plain text, as they are in an address.
    fn may_start_comment(&self) -> bool {
        let before = self.text[self.line_start..self.at].trim_ascii_end();
        let is_own_line = before.is_empty() && !self.text[self.at..].starts_with(b"#,");
        is_own_line || !self.in_table() && !self.text[..self.at].ends_with(b":")
    }

    fn in_table(&self) -> bool {
        self.header.is_some() || self.text.get(self.line_start) == Some(&b'|')
    }

    fn open(&mut self, rest: &'a [u8]) {
        if literal::starts_grid(rest) {
            self.grid(rest);
        } else if literal::starts_loose_rows(rest) {
            self.damage("these rows have no brackets around them all".to_owned());
        } else if self.depth == MAX_NESTING {
            self.grids += 1;
            self.damage(TOO_DEEP.to_owned());
        } else {
            self.depth += 1;
            self.at += 1;
        }
    }

    /// `}` ends a record, and so does the end of a tuple or list that another follows.
    fn close(&mut self, closer: u8, after: &[u8]) {
        let next = after.trim_ascii_start().strip_prefix(b",").map(<[u8]>::trim_ascii_start);
        let is_item = next.is_some_and(|next| {
            next.first().copied().and_then(closer_of) == Some(closer) && !literal::starts_grid(next)
        });
        if closer == b'}' || is_item {
            self.found.push_back(Found::Boundary);
        }
        self.depth = self.depth.saturating_sub(1);
        self.at += 1;
    }

    fn grid(&mut self, rest: &'a [u8]) {
        let lead = &self.text[self.words_start..self.at];
        let (line, is_first) = (self.line, self.grids_on_line == 0);
        self.grids += 1;
        let read = literal::grid(rest);
        let after = read.as_ref().map_or(&[][..], |(len, _)| &rest[*len..]);
        let name = self.name(lead, after);

        let is_cell = self.in_table() || lead.ends_with(b"\"");
        let is_named = name.is_some() && self.header.is_none();
        let is_own_puzzle = self.by_line && self.depth == 0 || is_cell;
        if is_first && is_own_puzzle && !is_named {
            self.is_record = true;
            self.found.push_back(Found::Boundary);
        }
        match read {
            Ok((len, grid)) => {
                self.found.push_back(Found::Grid(FoundGrid { line, name, grid }));
                self.advance(len);
                (self.words_start, self.caption) = (self.at, b"");
                self.grids_on_line += 1;
            }
            Err(cause) => self.damage(cause),
        }
    }

    /// The name of a grid, from the words that `lead` to it or else from a comment `after` it.
    fn name(&mut self, lead: &[u8], after: &[u8]) -> Option<Name> {
        // `lock, key = …` names this grid and the next, and so does a header.
        let target = lead.iter().rposition(|byte| b"=:".contains(byte)).map(|end| &lead[..end]);
        if let Some(header) = self.header {
            let assigned = target.and_then(names::name).filter(|name| name.is_sure);
            if assigned.is_none() || lead.contains(&header.delimiter) || self.grids_on_line > 0 {
                return (self.grids_on_line == 0).then_some(header.first);
            }
            self.header = None;
        }
        if let Some(name) = self.next_name.take() {
            return Some(name);
        }
        if let Some(Order { first, .. }) =
            target.and_then(names::order).filter(|order| order.first.is_sure)
        {
            let part = if first.part == Part::Key { Part::Lock } else { Part::Key };
            self.next_name = Some(Name { part, ..first });
            return Some(first);
        }

        let last_item =
            |text: &[u8]| names::name(text.rsplit(|byte| b",(;{".contains(byte)).next()?);
        let remark =
            after.iter().position(|byte| !b" \t,;)".contains(byte)).map(|start| &after[start..]);
        let mention = |name: Name| Name { is_sure: false, ..name };
        target
            .and_then(last_item)
            .or_else(|| {
                names::name(lead).map(|name| if is_call(lead) { mention(name) } else { name })
            })
            .or_else(|| remark.and_then(|remark| names::name(&remark[..comment_len(remark)])))
            .or_else(|| names::name(self.caption))
    }

    /// In a table the next row is a fresh start. Elsewhere there is none.
    fn damage(&mut self, cause: String) {
        if self.is_record || self.in_table() {
            self.found.push_back(Found::Damage(Refusal::new(self.line, cause)));
            self.at += lines::split_first(&self.text[self.at..]).0.len();
            (self.is_record, self.depth) = (true, 0);
            self.grids_on_line = self.grids_on_line.max(1);
        } else {
            let cause = format_args!("{cause}; {REST_IS_LOST}");
            self.found.push_back(Found::Damage(Refusal::new(self.line, cause)));
            self.at = self.text.len() + 1;
        }
    }

    fn end_line(&mut self) {
        let words = self.text[self.words_start..self.at].trim_ascii();
        if self.grids_on_line == 0 {
            self.line_without_grid(words);
        } else if !self.is_record && words.last().is_some_and(|byte| b"=:".contains(byte)) {
            self.caption = words;
        }
        if self.is_record {
            self.found.push_back(Found::Boundary);
        }
        if self.in_table() {
            self.depth = 0;
        }
        self.at += lines::end_len(&self.text[self.at..]).max(1);
        self.line += 1;
        (self.line_start, self.words_start) = (self.at, self.at);
        (self.is_record, self.grids_on_line) = (false, 0);
    }

    fn line_without_grid(&mut self, words: &'a [u8]) {
        let has_words = words.iter().any(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii());
        if !has_words || words.starts_with(b"```") {
            return;
        }
        let is_code = is_call(words) || words.contains(&b'=') || self.depth > 0;
        match (names::order(words).filter(|_| !is_code), self.header) {
            (Some(order), _) if order.first.is_sure || self.by_line && self.header.is_none() => {
                self.header = Some(order)
            }
            (_, Some(header)) if words.contains(&header.delimiter) && comment_len(words) == 0 => {
                let refusal = Refusal::new(self.line, "this row of the table has no grid");
                self.found.extend([Found::Damage(refusal), Found::Boundary]);
            }
            _ => self.caption = words,
        }
    }
}

/// Whether a word runs into a parenthesis, as a function's name does.
fn is_call(words: &[u8]) -> bool {
    words.windows(2).any(|pair| pair[0].is_ascii_alphanumeric() && pair[1] == b'(')
}
