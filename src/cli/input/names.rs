//! Words that say which grid is the key and which is the lock.

use super::error::{Assumption, Reason};
use super::lines;
use crate::Part;

/// What the words beside a grid call it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name {
    pub part: Part,
    pub weight: Weight,
    /// Whether it is that of a list of grids, as in `keys =`.
    pub is_plural: bool,
}

/// How surely words are about the grid beside them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// `A hard lock`
    Prose,
    /// `old_lock =`, a table's column, or a place in a call.
    Code,
    /// `lock =`, `Lock 1`
    Label,
}

impl Name {
    pub fn new(part: Part, weight: Weight) -> Self {
        Self { part, weight, is_plural: false }
    }

    pub fn is_label(self) -> bool {
        self.weight == Weight::Label
    }

    /// The same name, where its words are a variable's or a column's.
    pub fn in_code(self) -> Self {
        Self { weight: self.weight.max(Weight::Code), ..self }
    }
}

pub fn other(part: Part) -> Part {
    if part == Part::Key { Part::Lock } else { Part::Key }
}

/// 열쇠, 자물쇠 and 키, in UTF-8 and in CP949. The last two are too short to look for inside words.
const KOREAN: [(&[u8], Part); 6] = [
    ("열쇠".as_bytes(), Part::Key),
    (b"\xbf\xad\xbc\xe8", Part::Key),
    ("자물쇠".as_bytes(), Part::Lock),
    (b"\xc0\xda\xb9\xb0\xbc\xe8", Part::Lock),
    ("키".as_bytes(), Part::Key),
    (b"\xc5\xb0", Part::Key),
];

/// Type names, keywords and HTML tags, ignored when reading a label.
#[rustfmt::skip]
const FILLERS: &[&str] = &[
    "the", "is", "grid", "matrix", "array", "data", "x", "int", "integer", "bool", "boolean",
    "byte", "char", "uint", "t", "u", "i", "vector", "vec", "list", "intarray", "ndarray",
    "number", "std", "const", "static", "final", "public", "private", "let", "val", "var", "auto",
    "mut", "new", "np", "numpy", "self", "th", "td", "tr",
];

/// A variable with one of these in its name is about a grid, and is not one.
const MEASURES: &[&str] =
    &["size", "len", "length", "n", "m", "count", "id", "row", "rows", "col", "cols"];

/// No name is longer than this, so no more of a line is searched.
pub const LONGEST: usize = 400;

pub fn is_letter(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii()
}

/// Runs of letters, split also where a capital follows a small letter.
fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let runs = text.split(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic());
    runs.filter(|run| !run.is_empty())
        .flat_map(|run| run.chunk_by(|a, b| !(a.is_ascii_lowercase() && b.is_ascii_uppercase())))
}

/// In any letter case.
pub fn is_among(word: &[u8], list: &[&str]) -> bool {
    list.iter().any(|it| word.eq_ignore_ascii_case(it.as_bytes()))
}

/// Whether each word of `text` names a grid or is a filler.
fn is_label(text: &[u8]) -> bool {
    words(text).all(|word| part_of(word).is_some() || is_among(word, FILLERS))
}

/// Whether a word runs into a parenthesis, as a function's name does.
pub fn is_call(words: &[u8]) -> bool {
    words.windows(2).any(|pair| pair[0].is_ascii_alphanumeric() && pair[1] == b'(')
}

/// The grid that a word stands for, also in the plural or joined to a common word, as in `lockgrid`.
fn part_of(word: &[u8]) -> Option<Part> {
    let is_english = |name: &[u8]| {
        let Some(spare) = word.len().checked_sub(name.len()) else { return false };
        let ((head, after), (before, tail)) = (word.split_at(name.len()), word.split_at(spare));
        head.eq_ignore_ascii_case(name)
            && (spare == 0 || is_among(after, &["s", "grid", "matrix", "array", "data", "board"]))
            || tail.eq_ignore_ascii_case(name)
                && is_among(before, &["my", "the", "input", "test", "sample"])
    };
    let english =
        [(&b"key"[..], Part::Key), (b"lock", Part::Lock)].into_iter().find(|it| is_english(it.0));
    english.or_else(|| KOREAN.into_iter().find(|it| it.0 == word)).map(|(_, part)| part)
}

/// The grids that `text` mentions. Korean joins particles to its nouns, so those count inside words.
fn parts(text: &[u8]) -> impl Iterator<Item = Part> {
    let is_ascii = text.is_ascii();
    let is_inside = move |name: &[u8]| !is_ascii && text.windows(name.len()).any(|it| it == name);
    let korean = KOREAN[..4].iter().filter(move |(name, _)| is_inside(name));
    words(text).filter_map(part_of).chain(korean.map(|&(_, part)| part))
}

/// The name in `text`. `None` if it mentions neither grid, or both, as the puzzle's title does.
pub fn name(text: &[u8]) -> Option<Name> {
    let text = text[text.len().saturating_sub(LONGEST)..].trim_ascii();
    let mut letters = text.iter().filter(|byte| is_letter(byte));
    match (letters.next(), letters.next()) {
        (Some(b'k' | b'K'), None) => return Some(Name::new(Part::Key, Weight::Code)),
        (Some(b'l' | b'L'), None) => return Some(Name::new(Part::Lock, Weight::Code)),
        _ => {}
    }
    let mut parts = parts(text);
    let part = parts.next().filter(|&first| parts.all(|part| part == first))?;
    let is_label = is_label(text);
    let is_plural =
        is_label && words(text).any(|word| part_of(word).is_some() && word.ends_with(b"s"));
    let mut runs = text.split(|byte| !is_letter(byte)).filter(|run| !run.is_empty());
    let weight = match (is_label, runs.nth(1)) {
        (true, _) => Weight::Label,
        (_, None) => Weight::Code,
        _ => Weight::Prose,
    };
    Some(Name { part, weight, is_plural })
}

/// The name of a variable or a column, whose words may be cut short or run together: `ks`, `mylock`.
pub fn identifier(text: &[u8]) -> Option<Name> {
    let text = &text[text.len().saturating_sub(LONGEST)..];
    if parts(text).next().is_some() {
        return name(text).map(Name::in_code);
    }
    let has = |short: &[&str], long: &[u8]| {
        let is_edge = |word: &[u8]| word.starts_with(long) || word.ends_with(long);
        words(text).any(|word| is_among(word, short) || is_edge(&word.to_ascii_lowercase()))
    };
    match (has(&["k", "ks"], b"key"), has(&["l", "ls"], b"lock")) {
        (true, false) => Some(Name::new(Part::Key, Weight::Code)),
        (false, true) => Some(Name::new(Part::Lock, Weight::Code)),
        _ => None,
    }
}

/// The name in a header's cell, which may have a remark, as `key (M x M)` has.
pub fn column(cell: &[u8]) -> Option<Name> {
    identifier(cell.split(|&byte| byte == b'(').next()?)
}

/// Which grid comes first where `text` last lists both: as in `lock, key`, in
/// `<th>lock</th><th>key</th>`, on two lines of their own, or around one of the file's own
/// `separators`. A title such as `Lock and Key` or `Lock/Key` lists nothing.
pub fn listed_first(text: &[u8], separators: &[u8]) -> Option<Part> {
    let (mut listed, mut last, mut words_on_line, mut at, mut tag_end) = (None, None, 0, 0, 0);
    for token in text.chunk_by(|a, b| is_letter(a) && is_letter(b)) {
        at += token.len();
        match token[0] {
            _ if at <= tag_end => {}
            b'<' => tag_end = at + tag_len(&text[at..]),
            b'\n' | b'\r' if std::mem::take(&mut words_on_line) > 1 => last = None,
            b'/' if words_on_line == 0 => {}
            mark if b" \t\n\r,;|:()[]>*`\"'#".contains(&mark) => {}
            mark if separators.contains(&mark) && text.get(at) == Some(&b' ') => {}
            mark if !is_letter(&mark) || mark.is_ascii_digit() => (last, words_on_line) = (None, 2),
            _ => {
                let is_grid = token.is_ascii() && !words(token).any(|it| is_among(it, MEASURES));
                let part = name(token).filter(|it| it.is_label() || is_grid).map(|it| it.part);
                if part.is_none() && token.len() > 1 && is_label(token) {
                    continue;
                }
                words_on_line += 1;
                let is_list = part.map_or(is_among(token, &["first"]), |part| Some(part) != last);
                (listed, last) =
                    if is_list && last.is_some() { (last, None) } else { (listed, part) };
            }
        }
    }
    listed
}

/// Where the mentions of the grids, in all of `text`, first stray from key, lock, key, lock. The
/// puzzle's title does not count.
pub fn order_doubt(text: &[u8]) -> Option<Assumption> {
    let offset = |word: &[u8]| word.as_ptr().addr() - text.as_ptr().addr();
    let mut mentions = words(text).filter_map(|word| Some((name(word)?.part, word)));
    let stray = loop {
        let (part, word) = mentions.next()?;
        let Some((_, next)) = mentions.next().filter(|next| next.0 != part) else { break word };
        let between = &text[offset(word) + word.len()..offset(next)];
        // In prose, `lock and key` may well be the order.
        let is_title = match between.trim_ascii() {
            [] => word.ends_with("와".as_bytes()) || word.ends_with(b"\xbf\xcd"),
            b"and" => word != b"lock",
            joint => is_among(joint, &["&", "&amp;", "And", "_and_", "-and-"]),
        };
        if part == Part::Lock && !is_title {
            break word;
        }
    };
    Some(Assumption::new(Reason::Order, lines::count(&text[..offset(stray)]), stray))
}

/// How far an HTML tag goes on after its `<`; 0 if there is none.
fn tag_len(text: &[u8]) -> usize {
    let end = text.iter().take(LONGEST).position(|byte| b"<>\r\n".contains(byte));
    let is_tag =
        |&end: &usize| text[end] == b'>' && (text[0] == b'/' || text[0].is_ascii_alphabetic());
    end.filter(is_tag).unwrap_or(0)
}
