//! Someone's own answer to a puzzle, from the text of its field or fields.

use super::record::Cause;
use crate::Placement;
use crate::grid::text::{Syntax, parse_cell, quote};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// That the lock opens, or that it stays shut.
    Opens(bool),
    OpensAt(Placement),
}

const NAMES: [&str; 3] = ["turns", "row", "col"];
const RANGES: &str = Placement::RANGES;

impl Claim {
    /// From one field, or from three that hold turns, row and column. A missing one is empty.
    #[inline]
    pub fn parse(fields: &[&[u8]]) -> Result<Self, Cause> {
        match *fields {
            [_, _, _] if fields.iter().all(|it| is_empty(it)) => Ok(Self::Opens(false)),
            [turns, row, col] => placement([turns, row, col]),
            _ => {
                let text = fields.first().copied().unwrap_or_default();
                match compact(text) {
                    Some((claim, [])) => Ok(claim),
                    _ => parse_cell(text).map(Self::Opens).map_or_else(|| spelt_out(text), Ok),
                }
            }
        }
    }
}

/// The claim that `text` starts with and what follows it, if it is JSON as programs write it.
#[inline(always)]
pub fn compact(text: &[u8]) -> Option<(Claim, &[u8])> {
    let (marks, end): ([&[u8]; 3], u8) = match text {
        [b't', b'r', b'u', b'e', rest @ ..] => return Some((Claim::Opens(true), rest)),
        [b'f', b'a', b'l', b's', b'e', rest @ ..] => return Some((Claim::Opens(false), rest)),
        [b'[', ..] => ([b""; 3], b']'),
        [b'{', ..] => ([b"\"turns\":", b"\"row\":", b"\"col\":"], b'}'),
        _ => return None,
    };
    let (mut numbers, mut rest) = ([0; 3], &text[1..]);
    for (at, mark) in marks.into_iter().enumerate() {
        if end == b'}' {
            rest = Syntax::JsonLine.skip_space(rest).strip_prefix(mark)?;
        }
        (numbers[at], rest) = integer(Syntax::JsonLine.skip_space(rest))?;
        rest = rest.strip_prefix(&[if at < 2 { b',' } else { end }])?;
    }
    Some((
        Claim::OpensAt(Placement::new(numbers[0].try_into().ok()?, numbers[1], numbers[2])?),
        rest,
    ))
}

/// The JSON integer of up to four digits that `text` starts with, and what follows those.
#[inline(always)]
pub fn integer(text: &[u8]) -> Option<(i32, &[u8])> {
    let is_negative = text.first() == Some(&b'-');
    let digits = &text[usize::from(is_negative)..];
    let len = digits.iter().take(4).take_while(|byte| byte.is_ascii_digit()).count();
    let size = digits[..len].iter().fold(0, |size, digit| 10 * size + i32::from(digit - b'0'));
    let is_json = len == 1 || len > 1 && digits[0] != b'0';
    is_json.then(|| (if is_negative { -size } else { size }, &digits[len..]))
}

/// As JSON, spreadsheets and pandas leave a field out.
#[inline]
fn is_empty(text: &[u8]) -> bool {
    matches!(text, b"" | b"null" | b"\"\"" | b"None" | b"NaN" | b"nan" | b"NA" | b"<NA>" | b"NULL")
}

/// A list or a tuple of three numbers, or the three by name in any order: in JSON or as Python prints.
#[cold]
fn spelt_out(text: &[u8]) -> Result<Claim, Cause> {
    let bare = if let [b'"', inside @ .., b'"'] = text { inside } else { text };
    let inside = match bare.strip_prefix(b"Placement").unwrap_or(bare) {
        [b'[', inside @ .., b']'] | [b'(', inside @ .., b')'] | [b'{', inside @ .., b'}'] => inside,
        _ => b"",
    };
    let words = inside.split(|byte| byte.is_ascii_whitespace() || b",:=\"'\\".contains(byte));
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()).take(7));
    let named =
        |name: &str| words.chunks_exact(2).find(|it| it[0] == name.as_bytes()).map(|it| it[1]);
    match (&words[..], NAMES.map(named)) {
        (&[turns, row, col], _) if !bare.starts_with(b"{") => placement([turns, row, col]),
        ([_, _, _, _, _, _], [Some(turns), Some(row), Some(col)]) => placement([turns, row, col]),
        _ => Err(format!(
            "the expected answer is {}, but an answer is true, false, 1, 0 or [turns,row,col]",
            quote(text)
        )),
    }
}

#[inline]
fn placement(texts: [&[u8]; 3]) -> Result<Claim, Cause> {
    // pandas writes a column of integers with gaps in it as floats.
    let whole = |at: usize| {
        let bare = if let [b'"', inside @ .., b'"'] = texts[at] { inside } else { texts[at] };
        match integer(bare) {
            Some((number, [] | b".0")) => Ok(number),
            _ => Err(format!("the claimed {} is {}, but {RANGES}", NAMES[at], quote(texts[at]))),
        }
    };

    let [turns, row, col] = [whole(0)?, whole(1)?, whole(2)?];
    let placement = u8::try_from(turns).ok().and_then(|turns| Placement::new(turns, row, col));
    placement
        .map(Claim::OpensAt)
        .ok_or_else(|| format!("the claim is [{turns},{row},{col}], but {RANGES}"))
}
