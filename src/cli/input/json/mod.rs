//! JSON: a quick parser for what programs write, and a thorough one for everything else. Whatever
//! the quick one takes, the thorough one reads in the same way.

pub(super) mod frame;
mod quick;
mod thorough;

use std::borrow::Cow;
use std::ops::Range;

use super::decode::UTF8_BOM;
use super::entry::{Label, Parsed, Sink};
use super::error::{Cause, Note};
use super::glance::shows_grid;
use super::lines;
use super::quick::{LONG_RECORD, QuickReader, Syntax};
use frame::{Damage, Framer};
use quick::Seen;
use thorough::Object;

/// Reads the JSON Lines in the first `len` bytes of `padded`.
pub fn lines<'a>(
    padded: &'a [u8],
    len: usize,
    quick: &mut QuickReader,
    sink: &mut Sink<'_, 'a>,
) -> Parsed {
    quick.expect(Syntax::JsonLine);
    let text = &padded[..len];
    let (mut at, mut line) = (0, 0);
    while at < len {
        let mut seen = Seen::default();
        if let Some(rest) = quick::object(&padded[at..], quick, sink, &mut seen)
            && let end = padded.len() - Syntax::JsonLine.skip_space(rest).len()
            && matches!(text.get(end..), Some([] | [b'\n' | b'\r', ..]))
        {
            seen.accept(line, sink);
            at = end;
        } else {
            sink.undo();
            let json = lines::split_first(&text[at..]).0;
            // Files that were joined keep their byte order marks.
            let start = at + if json.starts_with(UTF8_BOM) { UTF8_BOM.len() } else { 0 };
            at += json.len();
            match text[start..at].trim_ascii() {
                [] | [0x1a] => {}
                [b'`', b'`', b'`', name @ ..] if name.iter().all(u8::is_ascii_alphabetic) => {}
                comment @ ([b'#', b' ', ..] | [b'/', b'/', b' ', ..]) => {
                    if shows_grid(comment) {
                        sink.note(line, Note::Commented);
                    }
                }
                _ => _ = thoroughly(padded, start..at, line, seen, quick, sink),
            }
        }
        line += u64::from(at < len);
        at += lines::end_len(&text[at..]);
    }
    Parsed { lines: line, ends_the_file: false }
}

/// Reads the `objects` among the first `len` bytes of `padded`.
pub fn values<'a>(
    padded: &'a [u8],
    len: usize,
    objects: &[Range<usize>],
    damage: Option<&Damage>,
    quick: &mut QuickReader,
    sink: &mut Sink<'_, 'a>,
) -> Parsed {
    quick.expect(Syntax::Json);
    let mut counter = lines::Counter::new(padded, 0);
    let is_valid =
        objects.iter().all(|it| object(padded, it.clone(), counter.at(it.start), quick, sink));
    if let Some(Damage { at, cause }) = damage.filter(|_| is_valid) {
        sink.add(Label::at(counter.at(*at)), Err(cause.clone().ending_file()));
    }
    Parsed { lines: counter.at(len), ends_the_file: !is_valid || damage.is_some() }
}

/// Reads one object, and tells whether it was JSON, so that its end is not in doubt.
fn object<'a>(
    padded: &'a [u8],
    at: Range<usize>,
    line: u64,
    quick: &mut QuickReader,
    sink: &mut Sink<'_, 'a>,
) -> bool {
    let mut seen = Seen::default();
    let rest = quick::object(&padded[at.start..], quick, sink, &mut seen);
    if rest.is_some_and(|rest| padded.len() - rest.len() == at.end) {
        seen.accept(line, sink);
        return true;
    }
    sink.undo();
    thoroughly(padded, at, line, seen, quick, sink)
}

/// As [`object`], after the quick parser has given way.
#[cold]
fn thoroughly<'a>(
    padded: &'a [u8],
    at: Range<usize>,
    line: u64,
    seen: Seen<'a>,
    quick: &mut QuickReader,
    sink: &mut Sink<'_, 'a>,
) -> bool {
    let label = |id: Option<&'a [u8]>| Label { id: id.map(Cow::Borrowed), ..Label::at(line) };
    if let Some(cause) = seen.too_large.filter(|_| at.len() > LONG_RECORD) {
        sink.add(label(seen.id), Err(cause));
        return true;
    }
    let (object, syntax) = Object::read(&padded[at.clone()], sink.wanted);
    if let Err(cause) = syntax {
        let cause = if quick.syntax() == Syntax::Json { cause.ending_file() } else { cause };
        sink.add(label(object.id), Err(cause));
        return false;
    }
    let wrapped = if object.has_grid_field() { &[][..] } else { &object.arrays };
    let grids = object.grids();
    if grids.is_ok() || wrapped.len() == 1 {
        object.ignored.iter().for_each(|name| sink.note(line, Note::field(name)));
    }
    match wrapped {
        [] => sink.add(Label { expected: object.expected(), ..label(object.id) }, grids),
        [array] => {
            let start = array.as_ptr().addr() - padded.as_ptr().addr();
            let line = line + lines::count(&padded[at.start..start]);
            items(&padded[start..], array.len(), line, quick, sink);
        }
        _ => sink.add(label(object.id), Err(Cause::ManyArrays)),
    }
    true
}

/// Reads the array of puzzles in the first `len` bytes of `padded`, which start on `line`.
fn items<'a>(
    padded: &'a [u8],
    len: usize,
    line: u64,
    quick: &mut QuickReader,
    sink: &mut Sink<'_, 'a>,
) {
    let (mut objects, mut counter) = (Vec::new(), lines::Counter::new(padded, line));
    let damage = Framer::default().scan(&padded[..len], &mut objects).err();
    for at in objects {
        object(padded, at.clone(), counter.at(at.start), quick, sink);
    }
    if let Some(Damage { at, cause }) = damage {
        sink.add(Label::at(counter.at(at)), Err(cause.ending_file()));
    }
}
