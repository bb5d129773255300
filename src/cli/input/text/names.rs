//! Words that say which grid is the key and which is the lock.

use crate::Part;

/// What the words beside a grid call it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name {
    pub part: Part,
    /// Whether it is a name, as in `lock =`, and not just a mention, as in `A lock puzzle`.
    pub is_sure: bool,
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
        None
    }
}

/// The name in `text`. `None` if it mentions neither grid, or both, as the puzzle's title does.
pub fn name(text: &[u8]) -> Option<Name> {
    let text = &text[text.len().saturating_sub(LONGEST)..];
    // Korean joins particles to its nouns, so those are looked for inside words.
    let korean =
        KOREAN.iter().filter(|(name, _)| text.windows(name.len()).any(|bytes| bytes == *name));
    let mut parts = words(text).filter_map(part_of).chain(korean.map(|&(_, part)| part));
    let part = parts.next().filter(|&first| parts.all(|part| part == first))?;
    let is_sure = words(text).all(|word| {
        part_of(word).is_some()
            || KOREAN.iter().any(|&(name, _)| word == name)
            || FILLERS.split(' ').any(|filler| word.eq_ignore_ascii_case(filler.as_bytes()))
    });
    Some(Name { part, is_sure })
}

/// A list of names that has both grids in it, as a table's header has.
#[derive(Clone, Copy, Debug)]
pub struct Order {
    /// The name of whichever comes first. It is sure only if the other is too.
    pub first: Name,
    pub delimiter: u8,
}

pub fn order(line: &[u8]) -> Option<Order> {
    b"|\t;,".iter().find_map(|&delimiter| {
        let first_and_other = |only_sure: bool| {
            let cells = line.split(|&byte| byte == delimiter).take(LONGEST);
            // A remark, as in `key (M x M)`, leaves a name a name.
            let names = cells.filter_map(|cell| name(cell.split(|&byte| byte == b'(').next()?));
            let mut names = names.filter(|name| name.is_sure || !only_sure);
            let first = names.next()?;
            names
                .any(|other| other.part != first.part)
                .then_some(Name { is_sure: only_sure, ..first })
        };
        let first = first_and_other(true).or_else(|| first_and_other(false))?;
        Some(Order { first, delimiter })
    })
}
