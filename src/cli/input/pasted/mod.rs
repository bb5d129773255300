//! The pasted form: grid literals among code, prose and tables. The text is data, and is never run.
//!
//! The [`lexer`]'s tokens become a [`tree`] of brackets. Evidence about each literal is gathered at
//! its [`site`], from the [`calls`] of `solution` and from its other [`uses`]. The literals are then
//! sorted into [`records`], and [`pair`](super::pair) alone decides what they mean.

mod calls;
mod expression;
mod lexer;
mod literal;
mod records;
mod site;
mod table;
mod tree;
mod uses;

use super::error::MAX_NESTING;
use lexer::{Kind, Lexer};
pub use records::Records;

/// Whether the text is of this form. It keeps nothing, since a large file of rows comes here too.
pub fn has_literal(text: &[u8]) -> bool {
    let (mut lexer, mut depth) = (Lexer::for_code(text), 0_usize);
    let end = memchr::memrchr3(b'[', b'{', b'(', text).map_or(0, |last| last + 1);
    while let Some((kind, at)) = lexer.next_token().filter(|token| token.1 < end) {
        match kind {
            Kind::Open(_)
                if depth == MAX_NESTING || literal::start(Lexer { at, ..lexer }).is_some() =>
            {
                return true;
            }
            Kind::Open(_) => depth += 1,
            Kind::Close(_) => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    false
}
