//! The ways in which people write a cell.

/// Whether `text` is exactly 1 or exactly 0: `1`, `1.0`, `1.000e+00`, `true`, `"1"` and so on.
#[inline]
pub fn parse(text: &[u8]) -> Option<bool> {
    match text {
        b"0" => Some(false),
        b"1" => Some(true),
        [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] => bare(inner),
        _ => bare(text),
    }
}

fn bare(text: &[u8]) -> Option<bool> {
    match text {
        _ if text.eq_ignore_ascii_case(b"true") => Some(true),
        _ if text.eq_ignore_ascii_case(b"false") => Some(false),
        [b'-', rest @ ..] => number(rest).filter(|&one| !one),
        [b'+', rest @ ..] => number(rest),
        _ => number(text),
    }
}

/// Reads the digits themselves, since as a float 1.00000000000000001 would pass for 1.
fn number(text: &[u8]) -> Option<bool> {
    let text = str::from_utf8(text).ok()?;
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let exponent: i32 = exponent.parse().ok()?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    // `01` may be two cells.
    if whole.is_empty() || whole.len() > 1 && whole.starts_with('0') {
        return None;
    }
    let mut others =
        whole.bytes().chain(fraction.bytes()).enumerate().filter(|&(_, digit)| digit != b'0');
    match (others.next(), others.next()) {
        (None, _) => Some(false),
        (Some((at, b'1')), None) => {
            (whole.len() as i64 - 1 - at as i64 + i64::from(exponent) == 0).then_some(true)
        }
        _ => None,
    }
}

/// The start of a user's text, safe to put in a message.
pub fn quote(text: &[u8]) -> String {
    const SHOWN: usize = 24;
    let start = String::from_utf8_lossy(&text[..text.len().min(4 * SHOWN + 4)]);
    let mut shown = String::new();
    for (index, letter) in start.chars().enumerate() {
        match letter {
            _ if index == SHOWN => return shown + "...",
            '"' | '\'' | '\\' => shown.push(letter),
            _ => shown.extend(letter.escape_debug()),
        }
    }
    if shown.is_empty() { "empty".to_owned() } else { shown }
}

/// Whether text that is not read, such as a comment, seems to hold a grid or a row of one.
pub fn shows_grid(text: &[u8]) -> bool {
    memchr::memchr3_iter(b'[', b'{', b'(', text).any(|at| {
        let (before, inside) = (text[..at].trim_ascii_end(), text[at + 1..].trim_ascii_start());
        let is_doubled = before.last() == Some(&text[at]);
        let is_list = text[at] != b'(' || before.ends_with(b"Of") || before.ends_with(b".of");
        let is_row = is_list || matches!(before.last(), Some(b'[' | b'{' | b'('));
        let len = inside.iter().position(|byte| b", \t\r\n[]{}()".contains(byte));
        let (first, rest) = inside.split_at(len.unwrap_or(inside.len()));
        let second = rest.strip_prefix(b",").unwrap_or(rest).trim_ascii_start();
        let has_second = second.first().is_some_and(|byte| b"01tfTF".contains(byte));
        is_list && is_string_row(first)
            || (is_doubled || is_row && has_second) && parse(first).is_some()
    })
}

/// Whether `text` is two or more cells in quotes, as `"011"` is.
pub fn is_string_row(text: &[u8]) -> bool {
    matches!(text, [open @ (b'"' | b'\''), cells @ .., close]
        if open == close && cells.len() > 1 && cells.iter().all(|cell| b"01".contains(cell)))
}
