//! Finding where JSON objects start and end, without parsing them.

use std::ops::Range;

use memchr::{memchr2, memchr3};

use crate::cli::input::decode::UTF8_BOM;
use crate::cli::input::record::Cause;
use crate::cli::input::{ENDS_FILE, MAX_NESTING};
use crate::grid::text::quote;

/// Text after which no puzzle can be found.
#[derive(Clone, Debug)]
pub struct Damage {
    pub at: usize,
    pub cause: Cause,
}

/// Finds the objects in a stream of objects and of arrays of them, a read at a time.
#[derive(Debug, Default)]
pub struct Framer {
    /// How far the text has been scanned.
    at: usize,
    in_array: bool,
    /// The start of the object that is open, and the scan of it.
    open: Option<(usize, Braces)>,
}

impl Framer {
    /// Adds the objects that have ended since the last scan of this text.
    pub fn scan(&mut self, text: &[u8], objects: &mut Vec<Range<usize>>) -> Result<(), Damage> {
        loop {
            if let Some((start, braces)) = &mut self.open {
                let Some(len) = braces.close(&text[*start..]) else { return Ok(()) };
                self.at = *start + len;
                objects.push(*start..self.at);
                self.open = None;
            }
            match text.get(self.at) {
                None => return Ok(()),
                Some(b'{') => self.open = Some((self.at, Braces::default())),
                Some(b'[') if !self.in_array => self.in_array = true,
                Some(b']') if self.in_array => self.in_array = false,
                Some(b' ' | b'\t' | b'\n' | b'\r' | b',' | 0x1a) => {}
                Some(byte) if UTF8_BOM.contains(byte) => {}
                Some(&byte) => {
                    let found = quote(&[byte]);
                    return Err(self.damage(&format!("a puzzle starts with {{, not with {found}")));
                }
            }
            self.at += 1;
        }
    }

    /// Takes note that the text's first `len` bytes, which have been scanned, are gone.
    pub fn discard(&mut self, len: usize) {
        self.at -= len;
        if let Some((start, _)) = &mut self.open {
            *start -= len;
        }
    }

    /// At the end of the file, adds an object that never closed, for its parser to say why.
    pub fn finish(&self, text: &[u8], objects: &mut Vec<Range<usize>>) -> Result<(), Damage> {
        match self.open {
            Some((start, _)) => objects.push(start..text.len()),
            None if self.in_array => return Err(self.damage("the array is cut short")),
            None => {}
        }
        Ok(())
    }

    pub fn damage(&self, cause: &str) -> Damage {
        Damage {
            at: self.open.as_ref().map_or(self.at, |open| open.0),
            cause: [cause, ENDS_FILE].concat(),
        }
    }
}

/// Counts the braces outside strings.
#[derive(Debug, Default)]
struct Braces {
    at: usize,
    depth: usize,
    in_string: bool,
}

impl Braces {
    /// The length of the object that `text` starts with, once `text` has grown to hold it.
    fn close(&mut self, text: &[u8]) -> Option<usize> {
        while let Some(rest) = text.get(self.at..) {
            let found = if self.in_string {
                memchr2(b'"', b'\\', rest)
            } else {
                memchr3(b'"', b'{', b'}', rest)
            };
            let Some(found) = found else {
                self.at = text.len();
                break;
            };
            self.at += found + 1;
            match rest[found] {
                b'"' => self.in_string = !self.in_string,
                b'\\' => self.at += 1,
                b'{' => self.depth += 1,
                _ if self.depth <= 1 => return Some(self.at),
                _ => self.depth -= 1,
            }
        }
        None
    }
}

/// The length of the object that `text` starts with, if it ends.
pub fn object_len(text: &[u8]) -> Option<usize> {
    Braces::default().close(text)
}

/// Where the first bracket past the nesting limit is, in text that starts `depth` brackets deep.
pub fn nests_too_deep(text: &[u8], mut depth: usize) -> Option<usize> {
    let (mut in_string, mut escaped) = (false, false);
    text.iter().position(|&byte| {
        match byte {
            _ if escaped => escaped = false,
            b'"' => in_string = !in_string,
            _ if in_string => escaped = byte == b'\\',
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > MAX_NESTING
    })
}
