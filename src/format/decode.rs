//! From a file's bytes to text that is a superset of ASCII.
//!
//! Only UTF-16 is converted. Everything that has a meaning here is ASCII, so UTF-8 and CP949 are
//! both read as they are.

use std::io::{self, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

pub const UTF8_BOM: &[u8] = b"\xef\xbb\xbf";

/// How files that are not text begin.
const NOT_TEXT: [(&[u8], &str); 7] = [
    (b"\x1f\x8b", "this is a gzip file; unpack it first, as with gunzip"),
    (b"\x28\xb5\x2f\xfd", "this is a zstd file; unpack it first, as with unzstd"),
    (b"PK\x03\x04", "this is an xlsx or zip file; save the sheet as CSV, or unpack it"),
    (b"\xd0\xcf\x11\xe0", "this is an xls file; save the sheet as CSV"),
    (b"\x93NUM", "this is a .npy file; save the array with numpy.savetxt"),
    (b"\xff\xfe\0\0", "this is UTF-32; save it as UTF-8"),
    (b"\0\0\xfe\xff", "this is UTF-32; save it as UTF-8"),
];

pub type Reader<'a> = Box<dyn Read + Send + 'a>;

/// The text without its byte order mark, or why the file is not text.
pub fn decode(mut reader: Reader<'_>) -> io::Result<Result<Reader<'_>, &'static str>> {
    // No further than a line end: whoever wrote that may be waiting for its answer.
    let mut head = Vec::new();
    while head.len() < 4 && head.last() != Some(&b'\n') {
        if reader.by_ref().take(1).read_to_end(&mut head)? == 0 {
            reader = Box::new(io::empty());
            break;
        }
    }
    if let Some((_, cause)) = NOT_TEXT.iter().find(|(magic, _)| head.starts_with(magic)) {
        return Ok(Err(cause));
    }
    Ok(if head.starts_with(b"\xff\xfe") || head.starts_with(b"\xfe\xff") {
        let utf16 = Cursor::new(head).chain(reader);
        Ok(Box::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(utf16)))
    } else if matches!(head[..], [0, 1..=255, 0, _] | [1..=255, 0, _, 0]) {
        Err("this looks like UTF-16 with no byte order mark; save it as UTF-8")
    } else {
        let head = head.strip_prefix(UTF8_BOM).unwrap_or(&head).to_vec();
        Ok(Box::new(Cursor::new(head).chain(reader)))
    })
}

/// Overwrites the blanks that come along from web pages and word processors with plain spaces.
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
}
