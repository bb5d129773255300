//! Which words, among all those in pasted code or prose, name a grid.

use std::collections::HashMap;

use memchr::memmem;

use super::literal::comment_len;
use super::names::{self, Name, Order};
use crate::Part;
use crate::format::lines;

/// What the words so far say about the grids to come.
#[derive(Debug, Default)]
pub struct Naming<'a> {
    /// The variables that are passed to `solution`, and as what; `None` if as both.
    arguments: HashMap<&'a [u8], Option<Part>>,
    /// The last line that had words but no grid, if no grid has come since.
    caption: &'a [u8],
    /// From the last list of both names, wherever it stood.
    order: Order,
    /// From a line such as `def solution(lock, key)`.
    call_order: Order,
    /// From `lock, key =`, for the second grid after it.
    next: Option<Name>,
}

impl<'a> Naming<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        /// Far more than any test file has, and still little memory.
        const MOST_CALLS: usize = 100_000;
        let mut arguments = HashMap::new();
        for at in memmem::find_iter(text, b"solution(").take(MOST_CALLS) {
            let mut rest = &text[at + SOLUTION.len() + 1..];
            for (mut part, end) in [(Part::Key, b","), (Part::Lock, b")")] {
                let (mut variable, mut after) = split_identifier(rest.trim_ascii_start());
                if let (Some(keyword), Some(value)) =
                    (names::name(variable), after.trim_ascii_start().strip_prefix(b"="))
                {
                    (part, (variable, after)) =
                        (keyword.part, split_identifier(value.trim_ascii_start()));
                }
                let Some(after) = after.trim_ascii_start().strip_prefix(end) else { break };
                let known = arguments.entry(variable).or_insert(Some(part));
                *known = known.filter(|&known| known == part);
                rest = after;
            }
        }
        Self { arguments, ..Self::default() }
    }

    /// Takes note of words that no grid follows on their line.
    pub fn note(&mut self, words: &'a [u8]) {
        let parts = [std::mem::replace(&mut self.caption, words), words]
            .map(|it| names::name(it).filter(|name| name.is_sure));
        if let [Some(Name { part: Part::Lock, .. }), Some(Name { part: Part::Key, .. })] = parts {
            // Two labels in a row are a header that has come apart.
            self.caption = b"";
            self.doubt(Order::LockFirst);
        }
        if let Some(order) = names::listed(words) {
            self.doubt(order);
            if words.windows(SOLUTION.len()).any(|word| word.eq_ignore_ascii_case(SOLUTION)) {
                self.call_order = order.doubted();
            }
        }
    }

    /// Takes note of an order that may not be about the grids to come.
    pub fn doubt(&mut self, order: Order) {
        self.order = order.doubted();
    }

    /// The name of a grid that `lead` comes before on its line, and `rest` after.
    pub fn name(&mut self, lead: &[u8], rest: &[u8], is_argument: bool) -> Option<Name> {
        let caption = std::mem::take(&mut self.caption);
        let target = lead.iter().rposition(|byte| b"=:".contains(byte)).map(|end| &lead[..end]);
        if let Some(order) = target.and_then(names::listed).filter(|_| !is_argument) {
            self.next = order.name(1);
            return order.name(0);
        }
        if let Some(order) = names::listed(lead).filter(|_| !is_argument) {
            self.doubt(order);
        }
        let variable = target.and_then(|it| it.rsplit(|byte| b",(;{".contains(byte)).next());
        let assigned = variable.and_then(|words| {
            names::name(words)
                .filter(|name| name.is_sure)
                .or_else(|| self.passed_as(words))
                .or_else(|| names::name(words))
                .or_else(|| by_ending(words))
        });
        let own = self.next.take().or(assigned).or_else(|| inline_comment(lead));
        let own = if is_argument {
            own.or_else(|| remark(rest, b" \t,"))
        } else {
            let mention = |name: Name| if is_call(lead) { Name::mention(name.part) } else { name };
            // A comment at its start is about the grid before.
            let lead = lead.trim_ascii_start();
            own.or_else(|| names::name(&lead[comment_len(lead)..]).map(mention))
                .or_else(|| remark(rest, b" \t,;)"))
                .or_else(|| names::name(caption))
        };
        own.or((if is_argument { self.call_order } else { self.order }).name(0))
    }

    /// The name that a call such as `solution(a, b)` gives a variable among `words`.
    fn passed_as(&self, words: &[u8]) -> Option<Name> {
        let mut variables =
            words.split(|byte| !is_identifier(byte)).filter(|word| !word.is_empty());
        match *variables.find_map(|variable| self.arguments.get(variable))? {
            Some(part) => Some(Name { is_sure: true, ..Name::mention(part) }),
            None => Order::Unclear.name(0),
        }
    }
}

pub fn is_identifier(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'_'
}

pub fn split_identifier(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(text.iter().position(|byte| !is_identifier(byte)).unwrap_or(text.len()))
}

/// The function whose arguments are a key and a lock, in that order.
pub const SOLUTION: &[u8] = b"solution";

/// For a variable whose words run together, as in `mylock`.
fn by_ending(variable: &[u8]) -> Option<Name> {
    let stem = variable.iter().rposition(u8::is_ascii_alphabetic).map(|last| &variable[..=last])?;
    let mut endings = [(&b"key"[..], Part::Key), (b"lock", Part::Lock)].into_iter();
    endings.find(|(ending, _)| stem.ends_with(ending)).map(|(_, part)| Name::mention(part))
}

/// The name in a `/* */` that stands right before a grid.
fn inline_comment(lead: &[u8]) -> Option<Name> {
    let before = lead.trim_ascii_end().strip_suffix(b"*/")?;
    names::name(&before[memmem::rfind(before, b"/*")?..])
}

/// The name in a comment, in parentheses or after an arrow that follows a grid past any of `between`.
fn remark(rest: &[u8], between: &[u8]) -> Option<Name> {
    let (gap, rest) = rest.split_at(rest.iter().position(|byte| !between.contains(byte))?);
    let words = match rest {
        // After the comma, this belongs to the next grid.
        [b'/', b'*', ..] | [b'(', ..] if gap.contains(&b',') => return None,
        [b'(', words @ ..] => words.split(|byte| !byte.is_ascii_alphabetic()).next()?,
        [b'<', b'-', words @ ..] => lines::split_first(words).0,
        _ => &rest[..comment_len(rest)],
    };
    names::name(words)
}

/// Whether a word runs into a parenthesis, as a function's name does.
pub fn is_call(words: &[u8]) -> bool {
    words.windows(2).any(|pair| pair[0].is_ascii_alphanumeric() && pair[1] == b'(')
}
