//! Users' text, made safe to print.

use std::fmt::Display;

/// Spells out the characters that would steer a terminal, reorder a line or break XML.
pub fn visible(text: &str) -> String {
    let mut shown = String::new();
    for c in text.chars() {
        let steers = c.is_control() && c != '\t';
        let reorders = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if steers || reorders || matches!(c, '\u{fffe}' | '\u{ffff}') {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// [`visible`], but for the line ends.
pub fn visible_lines(text: impl Display) -> String {
    Vec::from_iter(text.to_string().lines().map(visible)).join("\n")
}
