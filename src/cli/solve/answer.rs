//! The line that is written for a puzzle.

use crate::generate::Puzzle;
use crate::{Key, Lock, Placement};

/// How much an answer says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Brief,
    First,
    All,
}

/// A key of fewer cells is solved before another thread would be awake.
const LARGE_KEY: usize = 1 << 20;

/// Appends the answer to `out`, and tells whether the lock opens. `drain` is called between
/// placements, which may be more than fit in memory.
#[inline]
pub fn write(
    out: &mut Vec<u8>,
    style: Style,
    id: Option<&[u8]>,
    puzzle: &Puzzle,
    mut drain: impl FnMut(&mut Vec<u8>),
) -> bool {
    let first = solve(puzzle);
    if style == Style::Brief {
        out.extend_from_slice(if first.is_some() { b"true\n" } else { b"false\n" });
        return first.is_some();
    }
    open_object(out, id);
    match first {
        Some(first) => {
            numbers(out, first, [r#""opens":true,"turns":"#, r#","row":"#, r#","col":"#])
        }
        None => out.extend_from_slice(br#""opens":false"#),
    }
    if style == Style::All {
        out.extend_from_slice(br#","placements":["#);
        if first.is_some() {
            let (key, lock) = (Key::new(&puzzle.key), Lock::new(&puzzle.lock));
            for (index, placement) in key.placements(&lock).enumerate() {
                numbers(out, placement, [if index == 0 { "[" } else { ",[" }, ",", ","]);
                out.push(b']');
                drain(out);
            }
        }
        out.push(b']');
    }
    out.extend_from_slice(b"}\n");
    first.is_some()
}

pub fn write_error(out: &mut Vec<u8>, style: Style, id: Option<&[u8]>, cause: &str, line: u64) {
    if style == Style::Brief {
        return out.extend_from_slice(b"error\n");
    }
    open_object(out, id);
    let cause = serde_json::Value::from(cause);
    out.extend_from_slice(format!("\"error\":{cause},\"line\":{line}}}\n").as_bytes());
}

#[inline]
fn solve(Puzzle { key, lock }: &Puzzle) -> Option<Placement> {
    // Outside a pool, `par_fit` would start the global one.
    if key.rows() * key.cols() >= LARGE_KEY && rayon::current_thread_index().is_some() {
        Key::new(key).par_fit(&Lock::new(lock))
    } else {
        crate::solve(key, lock)
    }
}

#[inline(always)]
fn open_object(out: &mut Vec<u8>, id: Option<&[u8]>) {
    out.push(b'{');
    if let Some(id) = id {
        out.extend_from_slice(br#""id":"#);
        out.extend_from_slice(id);
        out.push(b',');
    }
}

/// Appends turns, row and column, each after its own text.
#[inline(always)]
fn numbers(out: &mut Vec<u8>, placement: Placement, before: [&str; 3]) {
    let numbers = [i32::from(placement.turns()), placement.row(), placement.col()];
    for (text, number) in before.into_iter().zip(numbers) {
        out.extend_from_slice(text.as_bytes());
        out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
    }
}
