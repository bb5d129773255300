//! Programs have other lists of lists in them, such as directions. These get a note, not an error.

use memchr::memmem;

use super::calls::Calls;
use super::rules::Site;
use super::tree::Tree;
use crate::Part;
use crate::format::names;

/// Those of the literals `left` by the calls that are no key and no lock.
pub fn find(tree: &Tree<'_>, sites: &[Site<'_>], calls: &Calls<'_>, left: &[usize]) -> Vec<usize> {
    let part = |index: usize| sites[index].name.map(|name| name.part);
    let is_variable = |index: usize| sites.get(index).is_some_and(|site| site.variable.is_some());
    let all = || 0..sites.len();
    // How the file's puzzles are written: as calls, with names, or as literals in place.
    let has_calls = calls.calls.iter().any(|call| call.arguments.len() > 1);
    let has_names = [Part::Key, Part::Lock].iter().all(|&it| all().any(|at| part(at) == Some(it)));
    let has_bare = all().filter(|&index| !is_variable(index)).count() > 1;
    let is_unnamed = |index: usize| sites.get(index).is_some_and(|site| site.name.is_none());

    let (mut left, mut unused) = (left.iter().copied().peekable(), Vec::new());
    while let Some(index) = left.next() {
        let (site, literal) = (&sites[index], &tree.literals[index]);
        let is_looped_over = tree.word(site.expression.first - 1) == Some(b"in");
        let is_in_code = is_variable(index) || site.expression.is_in_code || is_looped_over;
        let (Ok(grid), None, true) = (&literal.value, literal.column, is_in_code) else { continue };

        let written = tree.span(literal.node..literal.node + 1);
        let is_other =
            written == b"{{0}}" || grid.is_err() && memmem::find(written, b"-1").is_some();
        let is_labelled =
            site.name.is_some_and(|it| it.is_sure) || names::identifier(site.target).is_some();
        // Two in a row may be a puzzle.
        let neighbours = [index.wrapping_sub(1), index + 1];
        let may_pair = neighbours.into_iter().any(is_variable) && calls.uses.is_empty();
        let is_unused = match part(index) {
            _ if is_other && !is_labelled => true,
            Some(own) => {
                has_calls && left.next_if(|&it| part(it).is_some_and(|it| it != own)).is_none()
            }
            None if has_names => {
                has_calls || has_bare || grid.is_err() || !neighbours.into_iter().any(is_unnamed)
            }
            None => has_calls || has_bare && is_variable(index) && !may_pair,
        };
        unused.extend(is_unused.then_some(index));
    }
    unused
}
