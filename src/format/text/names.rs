//! Words that say which grid is the key and which is the lock.

use crate::Part;

/// What the words beside a grid call it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name {
    pub part: Part,
    /// Whether it is a name, as in `lock =`, and not just a mention, as in `A lock puzzle`.
    pub is_sure: bool,
    /// Whether it names many, as in `keys =`.
    pub is_plural: bool,
}

impl Name {
    pub fn mention(part: Part) -> Self {
        Self { part, is_sure: false, is_plural: false }
    }
}

/// 열쇠 and 자물쇠, in UTF-8 and in CP949.
const KOREAN: [(&[u8], Part); 4] = [
    ("열쇠".as_bytes(), Part::Key),
    ("자물쇠".as_bytes(), Part::Lock),
    (b"\xbf\xad\xbc\xe8", Part::Key),
    (b"\xc0\xda\xb9\xb0\xbc\xe8", Part::Lock),
];

/// Words that leave a name a name.
const FILLERS: &str = "the grid matrix array data x int integer bool boolean byte char uint t u i \
    vector vec list intarray std const static final public private let val var auto mut new np numpy";

/// No name is longer than this, so no more of a line is searched.
const LONGEST: usize = 400;

/// Runs of letters, split also where a capital follows a small letter.
fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
    let runs = text.split(move |byte| !is_letter(byte)).filter(|run| !run.is_empty());
    runs.flat_map(|run| run.chunk_by(|a, b| !(a.is_ascii_lowercase() && b.is_ascii_uppercase())))
}

fn part_of(word: &[u8]) -> Option<Part> {
    let is = |name: &str| word.eq_ignore_ascii_case(name.as_bytes());
    if is("key") || is("keys") || word == "키".as_bytes() {
        Some(Part::Key)
    } else if is("lock") || is("locks") {
        Some(Part::Lock)
    } else {
        KOREAN.iter().find(|&&(name, _)| word == name).map(|&(_, part)| part)
    }
}

/// The name in `text`. `None` if it mentions neither grid, or both, as the puzzle's title does.
pub fn name(text: &[u8]) -> Option<Name> {
    let text = &text[text.len().saturating_sub(LONGEST)..];
    match text.trim_ascii().strip_suffix(b":").unwrap_or(text.trim_ascii()) {
        b"k" | b"K" => return Some(Name::mention(Part::Key)),
        b"l" | b"L" => return Some(Name::mention(Part::Lock)),
        _ => {}
    }
    // Korean joins particles to its nouns, so those are looked for inside words.
    let korean =
        KOREAN.iter().filter(|(name, _)| text.windows(name.len()).any(|bytes| bytes == *name));
    let mut parts = words(text).filter_map(part_of).chain(korean.map(|&(_, part)| part));
    let part = parts.next().filter(|&first| parts.all(|part| part == first))?;
    let is_sure = words(text).all(|word| {
        part_of(word).is_some()
            || FILLERS.split(' ').any(|filler| word.eq_ignore_ascii_case(filler.as_bytes()))
    });
    let is_plural = words(text).any(|word| part_of(word).is_some() && word.ends_with(b"s"));
    Some(Name { part, is_sure, is_plural })
}

/// What words say about the order of two grids that have no names of their own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    #[default]
    KeyFirst,
    LockFirst,
    /// Something suggests the lock first, but not surely.
    Unclear,
}

impl Order {
    /// The name for a record's grid at `index`. Two locks make a pair that is refused.
    pub fn name(self, index: usize) -> Option<Name> {
        match (self, index % 2) {
            (Self::KeyFirst, _) => None,
            (Self::Unclear, _) | (_, 0) => Some(Name::mention(Part::Lock)),
            _ => Some(Name::mention(Part::Key)),
        }
    }

    /// For words that may be about something else.
    pub fn doubted(self) -> Self {
        if self == Self::KeyFirst { self } else { Self::Unclear }
    }
}

/// The order of the two names where they stand side by side, as in `lock, key`. The puzzle's
/// title does not count, since it has "and" or `&` between them.
pub fn listed(text: &[u8]) -> Option<Order> {
    let items = text[..text.len().min(LONGEST)].split(|byte| b" \t,;|()[]\"'`:".contains(byte));
    let mut items = items.filter(|item| !item.is_empty());
    let mut last = part_of(items.next()?);
    items.find_map(|item| match (std::mem::replace(&mut last, part_of(item))?, last) {
        (Part::Key, Some(Part::Lock)) => Some(Order::KeyFirst),
        (Part::Lock, Some(Part::Key)) => Some(Order::LockFirst),
        (Part::Lock, None) if item.eq_ignore_ascii_case(b"first") => Some(Order::LockFirst),
        _ => None,
    })
}

/// A line that has the key in one cell and the lock in another.
#[derive(Clone, Copy, Debug)]
pub struct Header {
    pub order: Order,
    pub delimiter: u8,
    /// How many such cells there are.
    pub grids: usize,
    /// Whether those cells are names, and not just mentions.
    pub is_sure: bool,
}

pub fn header(line: &[u8]) -> Option<Header> {
    b"|\t;,".iter().find_map(|&delimiter| {
        let cells = line.split(|&byte| byte == delimiter).take(LONGEST);
        // A remark, as in `key (M x M)`, leaves a name a name.
        let names = cells.filter_map(|cell| name(cell.split(|&byte| byte == b'(').next()?));
        [true, false].into_iter().find_map(|is_sure| {
            let names = names.clone().filter(|name| name.is_sure || !is_sure);
            let parts: Vec<Part> = names.map(|name| name.part).collect();
            let all_are = |pair: [Part; 2]| parts.chunks(2).all(|parts| parts == pair);
            let order = if all_are([Part::Key, Part::Lock]) {
                Order::KeyFirst
            } else if all_are([Part::Lock, Part::Key]) && is_sure {
                Order::LockFirst
            } else {
                Order::Unclear
            };
            let has_both = parts.iter().any(|&part| part != parts[0]);
            has_both.then_some(Header { order, delimiter, grids: parts.len(), is_sure })
        })
    })
}
