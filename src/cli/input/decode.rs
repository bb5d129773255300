//! From a file's bytes to text that is a superset of ASCII.
//!
//! Only UTF-16 is converted. Everything that has a meaning here is ASCII, so UTF-8 and CP949 are
//! both read as they are.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

pub const UTF8_BOM: &[u8] = b"\xef\xbb\xbf";

pub type Bytes<'a> = Box<dyn Read + Send + 'a>;

/// The text, without its byte order mark.
pub fn decode(reader: Bytes<'_>) -> io::Result<Bytes<'_>> {
    // The decoder waits for three bytes, while whoever sent a shorter line waits for its answer.
    let (mut reader, mut head) = (BufReader::with_capacity(1, reader), Vec::new());
    let len = reader.by_ref().take(3).read_until(b'\n', &mut head)?;
    let text = Cursor::new(head).chain(reader.into_inner());
    Ok(match text.get_ref().0.get_ref()[..] {
        [] => Box::new(io::empty()),
        [.., b'\n'] if len < 3 => Box::new(text),
        _ => Box::new(
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(text),
        ),
    })
}

/// Text has no control bytes, but for one stray, or zeros that pad its end.
pub fn refuse_binary(text: &[u8]) -> Result<(), &'static str> {
    let ends_text = |&at: &usize| b"\r\n]});01".contains(&text[at]);
    let last = text.iter().rposition(|&byte| byte != 0).filter(ends_text);
    let controls = text[..last.unwrap_or(text.len())].iter().filter(|&&byte| byte < b'\t');
    if controls.count() < 2 {
        return Ok(());
    }
    Err("this is not a text file. Unpack a gzip or zip file; save an xlsx or Parquet table as CSV \
        or JSON Lines; and save UTF-32, or UTF-16 with no byte order mark, as UTF-8")
}

/// Overwrites with plain spaces what comes along from web pages, word processors and terminals:
/// other blanks, and colour codes.
pub fn plain_spaces(text: &mut [u8]) {
    const BLANKS: [&str; 7] =
        ["\u{a0}", "\u{2009}", "\u{200b}", "\u{202f}", "\u{3000}", "\u{feff}", "\u{1a}"];
    for blank in BLANKS {
        let finder = memchr::memmem::Finder::new(blank);
        let mut at = 0;
        while let Some(found) = finder.find(&text[at..]) {
            at += found;
            text[at..at + blank.len()].fill(b' ');
        }
    }
    let mut at = 0;
    while let Some(found) = memchr::memmem::find(&text[at..], b"\x1b[") {
        let start = at + found;
        at = start + 2;
        at += text[at..].iter().take_while(|byte| matches!(byte, b'0'..=b'9' | b';')).count();
        if text.get(at) == Some(&b'm') {
            text[start..=at].fill(b' ');
        }
    }
}
