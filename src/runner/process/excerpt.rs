//! The two ends of an output of any length.

use std::fmt;

/// A compiler's cause comes first and a traceback's last, so this much of each end is kept.
const KEPT: usize = 2000;

#[derive(Debug, Default)]
pub struct Excerpt {
    bytes: Vec<u8>,
    cut: bool,
}

impl Excerpt {
    pub fn push(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
        if self.bytes.len() > 2 * KEPT {
            self.bytes.drain(KEPT..self.bytes.len() - KEPT);
            self.cut = true;
        }
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.cut {
            let (head, tail) = self.bytes.split_at(KEPT);
            write!(f, "{}\n[...]\n{}", String::from_utf8_lossy(head), String::from_utf8_lossy(tail))
        } else {
            f.write_str(&String::from_utf8_lossy(&self.bytes))
        }
    }
}
