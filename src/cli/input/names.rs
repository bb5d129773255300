//! The words that say which grid is the key and which is the lock.

use memchr::memmem;

use super::offset;
use crate::Part;

/// No label is longer, so no more of a line is searched for one.
pub const LONGEST: usize = 200;

/// 열쇠 and 자물쇠, in UTF-8 and in CP949. Korean joins particles to them, so they count inside words.
const KOREAN: [(&[u8], Part); 4] = [
    ("열쇠".as_bytes(), Part::Key),
    (b"\xbf\xad\xbc\xe8", Part::Key),
    ("자물쇠".as_bytes(), Part::Lock),
    (b"\xc0\xda\xb9\xb0\xbc\xe8", Part::Lock),
];

/// What may stand beside the name in a label. The last few are HTML tags.
const FILLERS: &str = "the is grid matrix array data input test case sample example x 배열 입력 \
    b strong code pre p h li td th tr";

pub fn other(part: Part) -> Part {
    if part == Part::Key { Part::Lock } else { Part::Key }
}

pub fn is_letter(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii()
}

/// Runs of letters, split also where `snake_case` and `camelCase` are.
pub fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let runs = text.split(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic());
    runs.flat_map(|run| run.chunk_by(|a, b| !(a.is_ascii_lowercase() && b.is_ascii_uppercase())))
}

/// The grid that one word names.
pub fn part(word: &[u8]) -> Option<Part> {
    let singular = word.strip_suffix(b"s").or(word.strip_suffix(b"S")).unwrap_or(word);
    if singular.eq_ignore_ascii_case(b"key") || word == "키".as_bytes() || word == b"\xc5\xb0" {
        Some(Part::Key)
    } else if singular.eq_ignore_ascii_case(b"lock") {
        Some(Part::Lock)
    } else if word.is_ascii() {
        None
    } else {
        KOREAN.iter().find(|(name, _)| memmem::find(word, name).is_some()).map(|it| it.1)
    }
}

/// The grid that a variable or a column is named for, if it names just one. `k` and `l` count.
pub fn named(text: &[u8]) -> Option<Part> {
    let mut all = words(text);
    match (all.next()?, all.next()) {
        (b"k" | b"K", None) => Some(Part::Key),
        (b"l" | b"L", None) => Some(Part::Lock),
        _ => {
            let mut parts = words(text).filter_map(part);
            parts.next().filter(|&first| parts.all(|part| part == first))
        }
    }
}

/// `text` up to a remark such as the one in `key (M x M)`.
pub fn without_remark(text: &[u8]) -> &[u8] {
    let start = text.iter().position(is_letter).unwrap_or(0);
    &text[..text[start..].iter().position(|&byte| byte == b'(').map_or(text.len(), |at| start + at)]
}

/// The grid that `text` is a label of: one identifier, or a name with only fillers beside it.
/// Other words may be about anything, as `opens the lock` is.
pub fn label(text: &[u8]) -> Option<Part> {
    let text = without_remark(text);
    let part = named(text)?;
    let mut runs = text.split(|byte| !is_letter(byte)).filter(|run| !run.is_empty());
    (runs.nth(1).is_none() || has_only_fillers(text)).then_some(part)
}

pub fn has_only_fillers(text: &[u8]) -> bool {
    let is_filler =
        |word: &[u8]| FILLERS.split(' ').any(|it| word.eq_ignore_ascii_case(it.as_bytes()));
    words(text).all(|word| named(word).is_some() || is_filler(word))
}

/// Each name in `text` and its place, but for those of the puzzle's title.
pub fn mentions(text: &[u8]) -> impl Iterator<Item = (usize, Part)> {
    let mut names = words(text).filter_map(|word| Some((word, part(word)?))).peekable();
    std::iter::from_fn(move || {
        loop {
            let (word, part) = names.next()?;
            let is_title = |&(next, next_part): &(&[u8], Part)| {
                let between = &text[offset(text, word) + word.len()..offset(text, next)];
                // In prose, `lock and key` may well be the order.
                let is_joined = match between {
                    b" " => word.ends_with("와".as_bytes()) || word.ends_with(b"\xbf\xcd"),
                    b" and " => word != b"lock",
                    _ => matches!(between, b"And" | b" And " | b"_and_" | b"-and-"),
                };
                is_joined && (part, next_part) == (Part::Lock, Part::Key)
            };
            if names.next_if(is_title).is_none() {
                return Some((offset(text, word), part));
            }
        }
    })
}

/// Whether a word that only has `lock` in it comes before one that only has `key` in it. They are
/// no names, as `block` shows, but `lockgrid` and `keygrid` leave too much doubt.
pub fn hints_at_lock_first(text: &[u8]) -> bool {
    let has =
        |word: &[u8], name: &[u8]| word.windows(name.len()).any(|it| it.eq_ignore_ascii_case(name));
    let mut hints = words(text).filter(|word| part(word).is_none());
    hints.find(|word| has(word, b"lock") || has(word, b"key")).is_some_and(|it| has(it, b"lock"))
        && hints.any(|word| has(word, b"key"))
}
