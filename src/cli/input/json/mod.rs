//! JSON: a fast path for what programs write, and a slow one for everything else. Whatever the fast
//! one takes, the slow one reads in the same way. A record is slow if a field's name is not plain
//! ASCII, an ignored value is over 16 KiB, or a cell is not spelt as `1`, `1.0`, `true` or `"1"`.

mod fast;
pub(super) mod frame;
mod slow;

use std::borrow::Cow;
use std::ops::Range;

use super::decode::UTF8_BOM;
use super::record::{Label, Parsed, Sink};
use super::{ENDS_FILE, lines, offset, pasted};
use crate::grid::text::{Scanner, Syntax};
use frame::{Damage, Framer};
use slow::Object;
pub use slow::has_grid_field;

/// Reads the JSON Lines in the first `len` bytes of `padded`.
pub fn lines<'a>(
    padded: &'a [u8],
    len: usize,
    scanner: &mut Scanner,
    sink: &mut Sink<'_, 'a>,
) -> Parsed {
    let (text, scanner) = (&padded[..len], scanner.expect(Syntax::JsonLine));
    let (mut at, mut line) = (0, 0);
    while at < len {
        let mut label = Label::at(line);
        if let Some(rest) = fast::object(&padded[at..], scanner, sink, &mut label)
            && let end = padded.len() - Syntax::JsonLine.skip_space(rest).len()
            && matches!(text.get(end..), Some([] | [b'\n' | b'\r', ..]))
        {
            sink.accept(label);
            at = end;
        } else {
            sink.discard_partial();
            let json = lines::split_first(&text[at..]).0;
            // Files that were joined keep their byte order marks.
            let start = at + if json.starts_with(UTF8_BOM) { UTF8_BOM.len() } else { 0 };
            at += json.len();
            match text[start..at].trim_ascii() {
                [] | [0x1a] | [b'#', b' ', ..] | [b'/', b'/', b' ', ..] => {}
                [b'`', b'`', b'`', name @ ..] if name.iter().all(u8::is_ascii_alphabetic) => {}
                _ => _ = parse_slow(padded, start..at, line, scanner, sink),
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
    scanner: &mut Scanner,
    sink: &mut Sink<'_, 'a>,
) -> Parsed {
    let mut counter = lines::Counter::new(padded, 0);
    let is_whole = each(padded, objects, damage, &mut counter, scanner.expect(Syntax::Json), sink);
    Parsed { lines: counter.at(len), ends_the_file: !is_whole }
}

/// Reads objects until one is not JSON, which leaves its end in doubt. Tells whether all were.
fn each<'a>(
    padded: &'a [u8],
    objects: &[Range<usize>],
    damage: Option<&Damage>,
    counter: &mut lines::Counter<'_>,
    scanner: &mut Scanner,
    sink: &mut Sink<'_, 'a>,
) -> bool {
    for object in objects {
        let mut label = Label::at(counter.at(object.start));
        let rest = fast::object(&padded[object.start..], scanner, sink, &mut label);
        if rest.is_some_and(|rest| padded.len() - rest.len() == object.end) {
            sink.accept(label);
            continue;
        }
        sink.discard_partial();
        if !parse_slow(padded, object.clone(), label.line, scanner, sink) {
            return false;
        }
    }
    damage.inspect(|damage| sink.refuse(counter.at(damage.at), &damage.cause)).is_none()
}

/// Reads any object: a puzzle, a wrapper of puzzles or a notebook. Tells whether it was JSON.
#[cold]
fn parse_slow<'a>(
    padded: &'a [u8],
    at: Range<usize>,
    line: u64,
    scanner: &mut Scanner,
    sink: &mut Sink<'_, 'a>,
) -> bool {
    let text = &padded[at];
    let (object, syntax) = Object::read(text, sink.wanted);
    let mut label = Label { id: object.id.map(Cow::Borrowed), ..Label::at(line) };
    if let Err(cause) = syntax {
        let end = if scanner.syntax() == Syntax::Json { ENDS_FILE } else { "" };
        sink.add(label, Err(cause + end));
        return false;
    }
    match object.arrays[..] {
        _ if object.has_grid_field() => {
            let reading = object.puzzle(&mut label);
            sink.add(label, reading);
        }
        [array] => {
            let line = line + lines::count(&text[..offset(text, array)]);
            let (padded, mut objects) = (&padded[offset(padded, array)..], Vec::new());
            let damage = Framer::default().scan(&padded[..array.len()], &mut objects).err();
            let counter = &mut lines::Counter::new(padded, line);
            each(padded, &objects, damage.as_ref(), counter, scanner, sink);
        }
        [] => match object.has_cells.then(|| String::from_utf8_lossy(text).parse()) {
            Some(Ok(notebook)) => pasted::read_notebook(&notebook, line, sink),
            _ => sink.add(label, Err("there is no \"key\" and no \"lock\" field".into())),
        },
        _ => {
            sink.add(label, Err("more than one field holds puzzles; put them in one array".into()))
        }
    }
    true
}
