//! From a file's bytes to text that is a superset of ASCII.
//!
//! Only UTF-16 is converted. Everything that has a meaning here is ASCII, so UTF-8 and CP949 are
//! both read as they are.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::error::Cause;

pub const UTF8_BOM: &[u8] = b"\xef\xbb\xbf";

pub type Input<'a> = Box<dyn Read + Send + 'a>;

/// The text, without its byte order mark.
pub fn decode(reader: Input<'_>) -> io::Result<Input<'_>> {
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

/// Names a kind of file that is not text, by its start.
pub fn binary_kind(head: &[u8]) -> Option<Cause> {
    let extension = match head {
        [b'P', b'A', b'R', b'1', ..] => "parquet",
        [0x93, b'N', b'U', b'M', ..] => "npy",
        _ => infer::get(head)
            .filter(|kind| kind.matcher_type() != infer::MatcherType::Text)?
            .extension(),
    };
    // Some marks, such as a bitmap's BM, could also start a title.
    let is_binary = extension == "pdf" || head.iter().any(|&byte| byte < b'\t');
    is_binary.then(|| {
        Cause::NotText(match extension {
            "gz" => "a gzip file; unpack it first, as with gunzip".to_owned(),
            "zst" => "a zstd file; unpack it first, as with unzstd".to_owned(),
            "zip" | "xlsx" => "an xlsx or zip file; save the sheet as CSV, or unpack it".to_owned(),
            "xls" | "msi" => "an xls file; save the sheet as CSV".to_owned(),
            "npy" => "a .npy file; save the array with numpy.savetxt".to_owned(),
            "parquet" => "a Parquet file; save the table as JSON Lines".to_owned(),
            _ => format!("not a text file, but of the type {extension}"),
        })
    })
}

/// Refuses text with zero bytes in it, other than one stray or as padding at its end.
pub fn zero_bytes(text: &[u8]) -> Option<Cause> {
    memchr::memchr(0, text)?;
    let last =
        text.iter().rposition(|&byte| byte != 0).filter(|&at| b"\r\n]});01".contains(&text[at]));
    let mut controls = text[..last.unwrap_or(text.len())].iter().filter(|&&byte| byte < b'\t');
    let what = "not a text file: it has zero bytes in it. \
        If it is UTF-32, or UTF-16 with no byte order mark, save it as UTF-8";
    controls.nth(1).map(|_| Cause::NotText(what.to_owned()))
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
