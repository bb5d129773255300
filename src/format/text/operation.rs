//! Code around a literal that makes another grid of it. It is not run, so the literal is refused.

use super::naming::{is_identifier, split_identifier};

/// How the names of such functions and methods start.
const CHANGES: [&str; 9] =
    ["rot", "flip", "mirror", "transpose", "zip", "revers", "invert", "logical_not", "reshape"];

/// What is wrong with a literal that stands between `before` and `after`, if anything.
pub fn flaw(before: &[u8], after: &[u8]) -> Option<&'static str> {
    if is_repeated(before, after) {
        Some("is repeated with *, but its rows must be written out")
    } else if is_changed_before(before) || is_changed_after(after) {
        Some("is changed by the code around it, which is not run; write out the result")
    } else {
        None
    }
}

fn is_repeated(before: &[u8], after: &[u8]) -> bool {
    let times_before =
        before.trim_ascii_end().strip_suffix(b"*").and_then(|it| it.trim_ascii_end().last());
    let times_after =
        after.trim_ascii_start().strip_prefix(b"*").and_then(|it| it.trim_ascii_start().first());
    times_before.is_some_and(u8::is_ascii_digit)
        || times_after.is_some_and(u8::is_ascii_alphanumeric)
}

/// As by `np.rot90(np.array(`, `zip(*` or `1 - np.array(`.
fn is_changed_before(before: &[u8]) -> bool {
    let mut rest = before.strip_suffix(b"*").unwrap_or(before).trim_ascii_end();
    while let Some(call) = rest.strip_suffix(b"(") {
        let len =
            call.iter().rev().take_while(|&byte| is_identifier(byte) || *byte == b'.').count();
        let (outside, path) = call.split_at(call.len() - len);
        rest = outside.trim_ascii_end();
        let is_negated = matches!(rest, [.., b'~'] | [.., b'1', b'-'] | [.., b'1', b' ', b'-']);
        if len > 0 && (is_negated || path.rsplit(|&byte| byte == b'.').next().is_some_and(changes))
        {
            return true;
        }
    }
    false
}

/// As by `[::-1]`, `).T` or `.reverse()`.
fn is_changed_after(after: &[u8]) -> bool {
    let closers = after.iter().take_while(|&&byte| byte == b')').count();
    match &after[closers..] {
        [b'[', b':' | b'-' | b'0'..=b'9', ..] => true,
        [b'.', rest @ ..] => {
            let (name, _) = split_identifier(rest);
            name == b"T" || changes(name)
        }
        _ => false,
    }
}

fn changes(name: &[u8]) -> bool {
    CHANGES.iter().any(|start| name.starts_with(start.as_bytes()))
}
