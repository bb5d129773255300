//! The calls of `solution`: what their arguments stand for, and the puzzles that they make.

use super::WRITE_A_CALL;
use super::code::Code;
use super::lexer::{Lexer, Token, TokenKind};
use super::scope::{Holds, Scopes, Unknown, Value};
use crate::Part;
use crate::cli::input::lines::{self, Text};
use crate::cli::input::record::{Cause, Label, Sink};
use crate::cli::input::{literal, names};
use crate::grid::text::{Flaw, quote};

/// One of a call's arguments, or of a record's items.
pub struct Item<'a> {
    /// The grid that a keyword before it names.
    keyword: Option<Part>,
    /// Its first few, and never none.
    pub tokens: Vec<Token<'a>>,
    pub end: u32,
}

impl Item<'_> {
    /// Whether it is more than a name, a literal or `*name`.
    pub fn is_computed(&self) -> bool {
        self.tokens.len() > 1 + usize::from(self.tokens[0].is("* ..."))
    }

    fn grid(&self) -> Option<u32> {
        match self.tokens[..] {
            [Token { kind: TokenKind::Grid, at, .. }] => Some(at),
            _ => None,
        }
    }
}

/// Passes all up to the bracket that closes one just opened. `None` if another call comes first.
pub fn items<'a>(lexer: &mut Lexer<'a>) -> Option<Vec<Item<'a>>> {
    const KEPT: usize = 16;
    let (mut items, mut tokens, mut depth) = (Vec::new(), Vec::new(), 0);
    while depth >= 0 {
        let token = lexer.next_if(|it| it.text != b"solution")?;
        depth += token.nesting();
        if depth > 0 || depth == 0 && token.text != b"," {
            let is_kept = token.kind != TokenKind::LineEnd && tokens.len() < KEPT;
            tokens.extend(is_kept.then_some(token));
            continue;
        }
        let (mut tokens, mut keyword) = (std::mem::take(&mut tokens), None);
        if let [name, Token { text: b"=" | b":", .. }, _, ..] = tokens[..] {
            keyword = names::label(name.text).inspect(|_| _ = tokens.drain(..2));
        }
        if !tokens.is_empty() && items.len() < KEPT {
            items.push(Item { keyword, tokens, end: token.at });
        }
    }
    Some(items)
}

/// Why a call is refused. It is put in words only when it is told, since there may be millions.
#[derive(Clone, Copy, Debug)]
pub enum Problem {
    Unclosed,
    NotTwo,
    Unclear,
    /// With the place of the argument, here and in the next.
    Computed(u32),
    Unknown(u32, Unknown),
    ChangedEarly(u32),
}

pub struct Call {
    pub at: u32,
    /// The key and the lock.
    pub operands: Result<[Value; 2], Problem>,
    /// Whether it is right only if `solution` takes the lock first, or only if it does not.
    needs_lock_first: Option<bool>,
}

impl Call {
    pub fn new<'a>(
        name: Token<'a>,
        items: Option<&[Item<'a>]>,
        text: &[u8],
        scopes: &mut Scopes<'a>,
    ) -> Self {
        let mut needs_lock_first = Some(false);
        let operands = match items {
            None => Err(Problem::Unclosed),
            Some([first, second]) => {
                let words = &text[name.end() as usize..second.end as usize];
                order([first, second], words).and_then(|([key, lock], needs)| {
                    needs_lock_first = needs;
                    Ok([operand(key, scopes)?, operand(lock, scopes)?])
                })
            }
            Some([spread]) if spread.tokens[0].is("* ...") => {
                let records = spread.tokens.get(1).filter(|_| !spread.is_computed());
                match records.map(|&name| scopes.get(name)) {
                    Some(Ok(Value { at, holds: Holds::Records })) => {
                        Ok([0, 1].map(|index| Value { at, holds: Holds::Items(index) }))
                    }
                    _ => Err(Problem::Computed(spread.tokens[0].at)),
                }
            }
            Some(_) => Err(Problem::NotTwo),
        };
        Self { at: name.at, operands, needs_lock_first }
    }

    /// Adds its puzzle, or those of its loop.
    pub fn add(&self, code: &Code<'_>, lexer: Lexer<'_>, text: &Text<'_>, sink: &mut Sink<'_, '_>) {
        let operands = self.operands.and_then(|operands| {
            match operands.iter().find_map(|it| code.scopes.changed_early.get(&it.at)) {
                Some(&at) => Err(Problem::ChangedEarly(at)),
                None if self.needs_lock_first == Some(!code.takes_lock_first) => {
                    Err(Problem::Unclear)
                }
                None => Ok(operands.map(|it| (it.at, it.holds))),
            }
        });
        let line = text.line(self.at);
        match operands {
            Ok([(key, Holds::Grid), (lock, Holds::Grid)]) => add(lexer, line, [key, lock], sink),
            Ok([(list, Holds::Items(key)), (other, Holds::Items(lock))]) if list == other => {
                add_records(lexer.moved_to(list), [key, lock], text, sink);
            }
            Ok(_) => {
                sink.refuse(line, format!("this loop is over no list of pairs; {WRITE_A_CALL}"))
            }
            Err(problem) => sink.refuse(line, describe(problem, lexer, text)),
        }
    }
}

/// The key's argument and the lock's, and what that needs of `solution`. `words` are all of the call.
fn order<'i, 'a>(
    items: [&'i Item<'a>; 2],
    words: &[u8],
) -> Result<([&'i Item<'a>; 2], Option<bool>), Problem> {
    const KEY: Option<Part> = Some(Part::Key);
    const LOCK: Option<Part> = Some(Part::Lock);
    let name = |item: &Item<'_>| {
        let word = Some(item.tokens[0]).filter(|it| it.kind == TokenKind::Word);
        names::named(word.filter(|_| !item.is_computed())?.text)
    };
    let has_comments = memchr::memchr2(b'#', b'/', words).is_some();
    let mut mentions = names::mentions(if has_comments { words } else { b"" }).map(|it| it.1);
    let is_lock_first = mentions.next() == LOCK && mentions.any(|part| part == Part::Key);
    match (items.map(|it| it.keyword), items.map(name)) {
        ([KEY, LOCK | None] | [None, LOCK], _) => Ok((items, None)),
        ([LOCK, KEY | None] | [None, KEY], _) => Ok(([items[1], items[0]], None)),
        ([None, None], [LOCK, KEY]) => Ok(([items[1], items[0]], Some(true))),
        ([None, None], [KEY | None, LOCK | None]) if !is_lock_first => Ok((items, Some(false))),
        _ => Err(Problem::Unclear),
    }
}

fn operand<'a>(item: &Item<'a>, scopes: &mut Scopes<'a>) -> Result<Value, Problem> {
    match item.tokens[..] {
        [name @ Token { kind: TokenKind::Word, at, .. }] => {
            let value = scopes.get(name).map_err(|why| Problem::Unknown(at, why))?;
            Some(value)
                .filter(|it| it.holds != Holds::List)
                .ok_or(Problem::Unknown(at, Unknown::NotSet))
        }
        _ => Ok(Value {
            at: item.grid().ok_or(Problem::Computed(item.tokens[0].at))?,
            holds: Holds::Grid,
        }),
    }
}

fn add(lexer: Lexer<'_>, line: u64, [key, lock]: [u32; 2], sink: &mut Sink<'_, '_>) {
    let read = |part: Part| lexer.grid(if part == Part::Key { key } else { lock }, part);
    sink.add(Label::at(line), sink.wanted.read(read));
}

/// Adds a puzzle for each record of the list that comes next, from the items at `indexes`.
fn add_records(mut lexer: Lexer<'_>, indexes: [u8; 2], text: &Text<'_>, sink: &mut Sink<'_, '_>) {
    let is_closed = |lexer: &mut Lexer<'_>| {
        lexer.reader.skip_blanks().rest().first().is_none_or(|it| b"]})".contains(it))
    };
    lexer.open_list();
    while !is_closed(&mut lexer) {
        let line = text.line(lexer.reader.at as u32);
        let record = lexer.open_list().and_then(|_| items(&mut lexer));
        let Some(record) = record.filter(|_| lexer.reader.eat(b',') || is_closed(&mut lexer))
        else {
            return sink.refuse(line, "this is no pair, so the list ends here; write (KEY, LOCK)");
        };
        let item = |index: u8| record.get(usize::from(index)).filter(|it| it.keyword.is_none());
        match indexes.map(|index| item(index)?.grid()) {
            [Some(key), Some(lock)] => add(lexer, line, [key, lock], sink),
            _ => sink.refuse(line, "this pair is not two literals; write (KEY, LOCK)"),
        }
    }
}

fn describe(problem: Problem, lexer: Lexer<'_>, text: &Text<'_>) -> Cause {
    let line = |at: u32| text.line(at) + 1;
    let cause = match problem {
        Problem::Unclosed => "this call is cut short".into(),
        Problem::NotTwo => "this call does not have two arguments".into(),
        Problem::Unclear => {
            return "a name puts the lock first, so it is unclear which is the key; write solution(key=KEY, lock=LOCK)".into();
        }
        Problem::ChangedEarly(at) => {
            format!("line {} may change a grid before this call runs", line(at))
        }
        Problem::Computed(at) if literal::is_flat(lexer.moved_to(at).reader) => {
            format!("an argument {}", Flaw::Flat)
        }
        Problem::Computed(at) => {
            let argument = quote(lines::after(text.bytes, at as usize, names::LONGEST));
            format!("the argument at `{argument}` is computed, or is no whole literal")
        }
        Problem::Unknown(at, why) => match (why, quote(lexer.moved_to(at).peek().text)) {
            (Unknown::NotSet, name) => format!("`{name}` is not set to a literal above this call"),
            (Unknown::Parameter, name) => format!("`{name}` is a function's parameter"),
            (Unknown::Closed, name) => format!("`{name}` was last set in a block that has closed"),
            (Unknown::Mentioned(at), name) => format!("line {} may change `{name}`", line(at)),
        },
    };
    format!("{cause}; {WRITE_A_CALL}")
}
