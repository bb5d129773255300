//! The grids of a text that has no call: their names, their records, and what is done to them.

use super::lexer::{Lexer, Token, TokenKind};
use crate::cli::input::pairs::{Found, Name};
use crate::cli::input::{MAX_NESTING, TOO_DEEP, lines, names};

/// What has been found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    Literal,
    /// One that is the value of an assignment.
    Assigned,
    /// One that an operator or a function is applied to, or a `null` in the place of one.
    Changed,
    /// The value of a field `id`.
    Id,
    Table,
}

/// A pair of brackets, or the text outside all.
#[derive(Clone, Copy, Default)]
struct Brackets {
    record: u32,
    /// The index of the first finding inside it.
    first: usize,
    /// Whether it holds a function's arguments, or is inside such.
    is_call: bool,
    /// What it is assigned to, or is the value of.
    name: Option<Name>,
    /// The variable that holds it, at any depth.
    variable: Option<Name>,
    /// Where the words before it start.
    head: usize,
}

#[derive(Default)]
struct GridSearch<'a> {
    text: &'a [u8],
    found: Vec<Found<Finding>>,
    level: Brackets,
    around: Vec<Brackets>,
    records: u32,
    /// Where the words before the next grid start, and where the last grid ended.
    head: usize,
    grid_end: usize,
    /// The second name of `a, b =`.
    second: Option<Name>,
    /// The name of the first list of unnamed grids.
    list: Option<Name>,
}

/// A place in the text, and why all of the text is refused.
type Refusal = (u32, &'static str);

pub fn find(mut lexer: Lexer<'_>, are_pairs: bool) -> Result<Vec<Found<Finding>>, Refusal> {
    let mut search = GridSearch { text: lexer.reader.text, ..GridSearch::default() };
    let (mut last, mut line_first, mut was_row) = (Token::NONE, 0, false);
    while let Some(token) = lexer.next() {
        match (token.kind, token.text) {
            (TokenKind::Grid | TokenKind::Broken, _) => search.grid(token, lexer, are_pairs)?,
            (TokenKind::Open, _) => search.open(token, last)?,
            (TokenKind::Close, _) => search.close(token, last, lexer)?,
            (TokenKind::Table, _) => {
                search.end_record();
                search.push(token.at, Name::default(), Finding::Table);
                search.end_record();
            }
            (_, b":" | b"=")
                if names::words(search.before(token))
                    .map(<[u8]>::to_ascii_lowercase)
                    .eq([b"id"]) =>
            {
                search.push(token.end(), Name::default(), Finding::Id);
            }
            (_, b":") if lexer.peek().is("null None ~ \"\" ''") => {
                let name = Name::label(search.text, search.before(token));
                name.into_iter().for_each(|name| search.push(token.at, name, Finding::Changed));
            }
            (_, b"```") => search.level = search.around.drain(..).next().unwrap_or(search.level),
            (_, b"tr") if last.text == b"<" => search.end_record(),
            _ => {}
        }
        let is_line_end = token.kind == TokenKind::LineEnd;
        if is_line_end || lexer.reader.rest().trim_ascii_start().is_empty() {
            was_row = search.end_line(line_first, was_row);
            line_first = search.found.len();
        }
        // A comma inside `a, b =` parts no words.
        let is_parted = token.text == b","
            && (search.grid_end == search.head && search.head > 0 || !search.around.is_empty());
        if is_line_end && last.text != b"=" || is_parted || token.text == b";" {
            search.head = token.end() as usize;
        }
        last = token;
    }
    Ok(search.found)
}

impl<'a> GridSearch<'a> {
    fn push(&mut self, at: u32, name: Name, form: Finding) {
        // Doubling would take more memory than the text itself.
        if self.found.len() == self.found.capacity() {
            self.found.reserve_exact(16 + self.found.len() / 4);
        }
        self.found.push(Found { at, record: self.level.record, name, form });
    }

    fn end_record(&mut self) {
        self.records += 1;
        self.level.record = self.records;
    }

    /// A line with two grids is a record. So is one with an unnamed grid and other cells, or under
    /// such a line. Returns whether it was a row of unnamed grids.
    fn end_line(&mut self, first: usize, was_row: bool) -> bool {
        let (record, first) = (self.level.record, first.min(self.found.len()));
        let mut grids =
            self.found[first..].iter().filter(|it| it.record == record && it.form != Finding::Id);
        let Some(grid) = grids.next().filter(|_| self.around.is_empty()) else { return false };
        let before = lines::before(self.text, grid.at as usize, names::LONGEST).trim_ascii();
        let after = lines::after(self.text, self.grid_end, names::LONGEST);
        let after = after.split(|byte| b"#/<(".contains(byte)).next().unwrap_or_default();
        let has_cells =
            matches!(before, [b',' | b'|', ..] | [b'0'..=b'9'] | [b'0'..=b'9', .., b'0'..=b'9'])
                || after.iter().any(|byte| !b" \t,;.`*$".contains(byte))
                || self.text[..self.grid_end].ends_with(b"\"") && after.starts_with(b",");
        let is_unnamed = grid.name.part.is_none() && !grid.name.is_variable;
        let is_row = grids.next().is_some() || is_unnamed && (has_cells || was_row);
        if is_row {
            self.records += 1;
            let on_line = self.found[first..].iter_mut().filter(|it| it.record == record);
            on_line.for_each(|found| found.record = self.records);
            self.end_record();
        }
        is_row && is_unnamed
    }

    fn open(&mut self, token: Token<'a>, last: Token<'a>) -> Result<(), Refusal> {
        let before = self.before(token);
        let makes_list = last.text.ends_with(b"Of") || last.is("of Pair asList");
        let follows_function =
            last.kind == TokenKind::Word && (last.end() == token.at || before.contains(&b'='));
        let is_call = token.text == b"(" && !makes_list && (follows_function || last.text == b">");
        let name = self.target(before).filter(|it| it.part.is_some() || !is_call);
        let outer = self.level.name.filter(|it| it.part.is_some());
        let variable = self.level.variable.or(name.filter(|_| before.ends_with(b"=")));
        let (first, is_call) = (self.found.len(), is_call || self.level.is_call);
        self.around.push(self.level);
        self.level =
            Brackets { record: 0, first, is_call, name: name.or(outer), variable, head: self.head };
        self.end_record();
        self.head = token.end() as usize;
        if self.around.len() > MAX_NESTING { Err((token.at, TOO_DEEP)) } else { Ok(()) }
    }

    fn close(
        &mut self,
        token: Token<'a>,
        last: Token<'a>,
        lexer: Lexer<'a>,
    ) -> Result<(), Refusal> {
        let Some(outer) = self.around.pop() else {
            let is_stray = last.kind != TokenKind::LineEnd && token.text == b"]";
            return if is_stray {
                Err((token.at, "this bracket closes nothing; mend the grid before it"))
            } else {
                Ok(())
            };
        };
        let Brackets { first, head, .. } = std::mem::replace(&mut self.level, outer);
        // An id outside every record is none of a puzzle's.
        if self.found[first..].iter().all(|it| it.form == Finding::Id) {
            self.found.truncate(first);
            // As in `int a[3] =`, these brackets are part of the words before a grid.
            self.head = if token.text == b"}" { self.head } else { head };
        } else if token.text == b"]" && !ends_plainly(token, lexer, true) {
            self.found[first..].iter_mut().for_each(|found| found.form = Finding::Changed);
        }
        Ok(())
    }

    /// The words from the last grid, comma or line end up to `token`.
    fn before(&self, token: Token<'_>) -> &'a [u8] {
        let at = token.at as usize;
        self.text[self.head.max(at.saturating_sub(names::LONGEST))..at].trim_ascii()
    }

    /// The name in `a =`, `T a[3] =`, `a: T =` or `"a":`, and the first in `a, b =`.
    fn target(&mut self, before: &'a [u8]) -> Option<Name> {
        let variable = |words: &'a [u8]| {
            let mut identifiers = words.rsplit(|byte| !names::is_letter(byte));
            let last = identifiers.find(|it| it.first().is_some_and(|it| !it.is_ascii_digit()));
            last.map(|last| Name::variable(self.text, last))
        };
        let Some(end) = before.iter().rposition(|&byte| byte == b'=') else {
            let field = before.strip_suffix(b":").filter(|_| !self.around.is_empty())?;
            return variable(field);
        };
        let mut targets = before[..end].rsplit(|&byte| byte == b',').filter_map(|target| {
            let mut names = target.rsplit(|&byte| byte == b':').take(2).filter_map(variable);
            names.clone().find(|it| it.part.is_some()).or_else(|| names.next())
        });
        let (last, first) = (targets.next(), targets.next().filter(|_| !before.contains(&b'<')));
        self.second = first.and(last);
        first.or(last).filter(|_| targets.next().is_none())
    }

    fn grid(&mut self, token: Token<'a>, lexer: Lexer<'a>, are_pairs: bool) -> Result<(), Refusal> {
        let before = self.before(token);
        let second = self.second.take().filter(|_| before.is_empty());
        let target = self.target(before).or(second);
        let is_assigned = before.contains(&b'=') || second.is_some();
        let after = lines::after(self.text, token.end() as usize, names::LONGEST).trim_ascii();
        let label = || {
            let words = before
                .rsplit(|byte| b",>".contains(byte))
                .find(|it| it.iter().any(names::is_letter));
            let words = words.filter(|_| !is_assigned);
            let label = words.and_then(|words| Name::label(self.text, words));
            label.or_else(|| self.label_after(after)).or_else(|| self.label_above(token, words))
        };
        let own = target.filter(|it| it.part.is_some()).or_else(label);
        let list = self.level.name.filter(|_| target.is_none());
        let mut holder = self.level.variable.unwrap_or_default();
        (holder.part, holder.is_variable) = (None, false);
        let name = own.or(list.filter(|it| it.part.is_some())).or(target).unwrap_or(holder);
        if let Some(list) = list.filter(|_| name.part.is_none() && are_pairs)
            && self.list.get_or_insert(list).words(self.text) != list.words(self.text)
        {
            return Err((
                token.at,
                "these may be lists of keys and of locks; write one list of (KEY, LOCK)",
            ));
        }

        let is_plain = starts_plainly(before, is_assigned)
            && (!self.level.is_call || own.is_some())
            && (token.kind == TokenKind::Broken || ends_plainly(token, lexer, is_assigned));
        let piece = if is_assigned { Finding::Assigned } else { Finding::Literal };
        self.push(token.at, name, if is_plain { piece } else { Finding::Changed });
        (self.head, self.grid_end) = (token.end() as usize, token.end() as usize);
        Ok(())
    }

    /// `# lock`, `(lock)`, `<- lock` or `is the lock`.
    fn label_after(&self, after: &'a [u8]) -> Option<Name> {
        let words = match after {
            [b',' | b';', comment @ ..] if !comment.trim_ascii().starts_with(b"/*") => {
                comment.trim_ascii()
            }
            _ => after,
        };
        let starts =
            ["#", "//", "/*", "(", "<-", "is "].iter().any(|it| words.starts_with(it.as_bytes()));
        Name::label(self.text, words.split(|byte| b",[{".contains(byte)).next().filter(|_| starts)?)
    }

    /// The nearest line above that has words, if it is a label and no `words` are nearer.
    fn label_above(&self, token: Token<'_>, words: Option<&[u8]>) -> Option<Name> {
        let since_grid = &self.text[self.grid_end..token.at as usize];
        let has_words =
            |line: &&[u8]| !line.trim_ascii().is_empty() && !line.trim_ascii().starts_with(b"```");
        let line = lines::above(since_grid, since_grid.len()).find(has_words)?;
        let follows_grid = self.grid_end > 0 && line.as_ptr() == since_grid.as_ptr();
        Name::label(self.text, line)
            .filter(|_| words.is_none() && !follows_grid && !line.contains(&b'='))
    }
}

/// Whether no operator ends the words before a grid. In prose, some marks only part grids.
fn starts_plainly(before: &[u8], is_assigned: bool) -> bool {
    let last_word = before.rsplit(|&byte| byte == b' ').next().unwrap_or_default();
    match before {
        [.., b'=' | b'`'] => !before.ends_with(b"=="),
        _ if is_assigned => before.is_empty() || before.ends_with(b"[") || before.ends_with(b"("),
        [.., b'~' | b'^' | b'%' | b'@'] | [.., b'0'..=b'9', b' ', b'*' | b'+'] => false,
        _ => !matches!(last_word, b"in" | b"of" | b"return"),
    }
}

/// Whether no operator, subscript, method or stray row follows what has just ended.
fn ends_plainly(token: Token<'_>, mut ahead: Lexer<'_>, is_assigned: bool) -> bool {
    let has_stray_row = ahead.has_stray_row();
    let is_on_line = ahead.peek().kind != TokenKind::LineEnd;
    let (next, after) = (ahead.next_past_lines(), ahead.peek());
    let is_operand = after.kind == TokenKind::Word && names::named(after.text).is_none();
    match next.kind {
        _ if has_stray_row => false,
        TokenKind::Mark if next.text == b"." => {
            after.kind != TokenKind::Word || after.at > next.end()
        }
        _ if !is_on_line => !next.is("^ %"),
        TokenKind::Word => !next.is("if for"),
        TokenKind::Open => next.at > token.end(),
        TokenKind::Mark if next.is("| / <") => !is_assigned || !is_operand,
        TokenKind::Mark if next.is("& + - *") => !is_assigned && !is_operand,
        TokenKind::Mark => next.is(", ; : ` ``` ** -> => <- \\ $ \" ' ...") || next.text.len() > 2,
        _ => true,
    }
}
