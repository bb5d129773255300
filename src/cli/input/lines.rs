//! Line ends: LF, CR, CRLF, and the CR CR LF that Windows makes of a CRLF.

use memchr::{memchr_iter, memchr2, memrchr2};

/// The first line without its end, and the text after that end, if it has one.
pub fn split_first(text: &[u8]) -> (&[u8], Option<&[u8]>) {
    match memchr2(b'\n', b'\r', text) {
        Some(end) => (&text[..end], Some(&text[end + end_len(&text[end..])..])),
        None => (text, None),
    }
}

/// The length of the line end that `text` starts with; 0 if there is none.
#[inline]
pub fn end_len(text: &[u8]) -> usize {
    match text {
        [b'\n', ..] => 1,
        [b'\r', b'\n', ..] => 2,
        [b'\r', b'\r', b'\n', ..] => 3,
        [b'\r', ..] => 1,
        _ => 0,
    }
}

/// Every line, without its end.
pub fn split(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let line;
        (line, rest) = split_first(rest.filter(|text| !text.is_empty())?);
        Some(line)
    })
}

/// How many line ends there are.
pub fn count(text: &[u8]) -> u64 {
    // The first line may be most of the text, so it is not searched for LF and for CR in turn.
    let text = &text[split_first(text).0.len()..];
    let lone_returns = memchr_iter(b'\r', text).filter(|&at| end_len(&text[at..]) == 1);
    (memchr_iter(b'\n', text).count() + lone_returns.count()) as u64
}

/// Tells the lines of rising places in a text, in one pass over it.
pub struct Counter<'a> {
    text: &'a [u8],
    counted: usize,
    line: u64,
}

impl<'a> Counter<'a> {
    pub fn new(text: &'a [u8], first_line: u64) -> Self {
        Self { text, counted: 0, line: first_line }
    }

    pub fn at(&mut self, at: usize) -> u64 {
        self.line += count(&self.text[self.counted..at]);
        self.counted = at;
        self.line
    }
}

/// The line that `at` is in, up to `at`. It is cut to its last `most` bytes.
pub fn before(text: &[u8], at: usize, most: usize) -> &[u8] {
    let text = &text[at.saturating_sub(most)..at];
    &text[memrchr2(b'\n', b'\r', text).map_or(0, |end| end + 1)..]
}

/// The line that `at` is in, from `at` on. It is cut to its first `most` bytes.
pub fn after(text: &[u8], at: usize, most: usize) -> &[u8] {
    split_first(&text[at..text.len().min(at + most)]).0
}

/// The lines above the one that `at` is in, from the nearest up, without their ends.
pub fn above(text: &[u8], at: usize) -> impl Iterator<Item = &[u8]> {
    let mut rest = &text[..at - before(text, at, at).len()];
    std::iter::from_fn(move || {
        let end =
            [&b"\r\r\n"[..], b"\r\n", b"\n", b"\r"].iter().find_map(|it| rest.strip_suffix(*it))?;
        let line = before(end, end.len(), end.len());
        rest = &end[..end.len() - line.len()];
        Some(line)
    })
}

/// A text of up to 4 GiB that can tell the line of any place in it.
pub struct Text<'a> {
    pub bytes: &'a [u8],
    /// A place at or just before each step, and its line.
    marks: Vec<(u32, u32)>,
}

impl<'a> Text<'a> {
    const STEP: usize = 256;

    pub fn new(bytes: &'a [u8]) -> Self {
        let mut counter = Counter::new(bytes, 0);
        let mark = |mut at: usize| {
            // Never inside a line end.
            at -= bytes[..at].iter().rev().take(2).take_while(|&&byte| byte == b'\r').count();
            (at as u32, counter.at(at) as u32)
        };
        Self { bytes, marks: (0..=bytes.len()).step_by(Self::STEP).map(mark).collect() }
    }

    /// Counting from 0.
    pub fn line(&self, at: u32) -> u64 {
        let (mark, line) = self.marks[at as usize / Self::STEP];
        u64::from(line) + count(&self.bytes[mark as usize..at as usize])
    }
}
