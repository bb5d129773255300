//! The puzzles that stand beside calls of `solution`, but are given to none.
//!
//! The grammar does not read them, and to pass them over would lose their answers in silence.

use std::collections::BTreeSet;

use super::calls::Call;
use super::code::Code;
use super::lexer::Lexer;
use super::loose::{self, Finding};
use super::scope::Holds;
use crate::Part;
use crate::cli::input::pairs::{self, Found};
use crate::cli::input::record::Wanted;

/// Where each starts, in order: a grid named as a key beside one named as a lock, or two bare
/// grids. Where only keys or only locks are `wanted`, one that is named so is enough.
pub fn find(lexer: Lexer<'_>, code: &Code<'_>, wanted: Wanted) -> Vec<u32> {
    let calls = &code.calls;
    // A call that is refused may take any grid, and already keeps the run from passing.
    if calls.iter().any(|call| call.operands.is_err()) || takes_all(code) {
        return Vec::new();
    }
    let mut found = loose::find(lexer, false).unwrap_or_default();
    found.retain(|it| matches!(it.form, Finding::Literal | Finding::Assigned));
    drop_given(&mut found, lexer, calls);

    let is_bare = |it: &Found<Finding>| {
        it.form == Finding::Literal && !it.name.is_variable && lexer.grid(it.at, Part::Grid).is_ok()
    };
    // C++ clears an array of any size with `{{0}}`.
    let clears = |it: &Found<Finding>| {
        let text = &lexer.reader.text[it.at as usize..];
        text.iter().filter(|byte| !b" ,".contains(byte)).take(5).eq(b"{{0}}")
    };
    found.retain(|it| (it.name.part.is_some() || is_bare(it)) && !clears(it));
    let mut starts = Vec::new();
    for record in pairs::records(&found) {
        let mut grids = record.iter().peekable();
        while let Some(first) = grids.next() {
            let is_partner = |second: &&Found<Finding>| match (first.name.part, second.name.part) {
                (Some(one), Some(other)) => one != other,
                (one, other) => one == other,
            };
            let is_wanted = matches!(wanted, Wanted::Only(part) if first.name.part == Some(part));
            if grids.next_if(is_partner).is_some() || is_wanted {
                starts.push(first.at);
            }
        }
    }
    starts
}

/// Whether the calls plainly take every literal, which spares a second pass over the text.
fn takes_all(code: &Code<'_>) -> bool {
    let outside = code.calls.iter().flat_map(|call| {
        call.operands.into_iter().flatten().map(|it| it.at).filter(|&at| at < call.at)
    });
    let mut taken = Vec::from_iter(outside);
    taken.sort_unstable();
    taken.dedup();
    taken.len() == code.literals
}

/// Drops the grids that a call takes, alone or in the list of its loop.
fn drop_given(found: &mut Vec<Found<Finding>>, lexer: Lexer<'_>, calls: &[Call]) {
    let (mut is_given, mut lists) = (vec![false; found.len()], BTreeSet::new());
    let index = |at: u32| found.partition_point(|it| it.at < at);
    for value in calls.iter().flat_map(|call| call.operands).flatten() {
        let mut end = value.at + 1;
        if value.holds != Holds::Grid && lists.insert(value.at) {
            let mut ahead = lexer.moved_to(value.at);
            ahead.skip_list();
            end = end.max(ahead.reader.at as u32);
        }
        is_given[index(value.at)..index(end)].fill(true);
    }
    let mut is_given = is_given.into_iter();
    found.retain(|_| is_given.next() == Some(false));
}
