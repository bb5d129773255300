//! Names that come from afar: from what a variable is passed as, or from the list that a grid is in.

use std::collections::BTreeSet;

use super::calls::Uses;
use super::lexer::Kind;
use super::rules::{self, Site};
use super::tree::{NEAR, Tree};
use crate::Part;
use crate::format::names::{self, Name};

pub fn name_by_use(tree: &Tree<'_>, sites: &mut [Site<'_>], uses: &Uses<'_>) {
    let own_part = |site: &Site<'_>| Some(names::identifier(site.variable?)?.part);
    let is_own = |part: Part| sites.iter().any(|site| own_part(site) == Some(part));
    // Where variables have names of their own, a title above some other variable does not name it.
    if is_own(Part::Key) && is_own(Part::Lock) {
        for site in sites.iter_mut().filter(|it| it.variable.is_some() && own_part(it).is_none()) {
            site.name = site.name.filter(|name| name.is_sure);
        }
    }

    let used_as = |variable: &[u8]| uses.get(variable).copied().flatten().map(Name::mention);
    let together = |a: &Site<'_>, b: &Site<'_>| a.expression.record == b.expression.record;
    // Two lists of bare grids may be the keys and the locks, unless they are `case1` and `case2`.
    let stems = sites.chunk_by(together).filter_map(|it| bare_list(tree, it, uses));
    let has_two_stems = BTreeSet::from_iter(stems).len() == 2;
    let mut last_list: Option<(usize, Name)> = None;
    for members in sites.chunk_by_mut(together) {
        if let Some((open, close)) = members[0].expression.record {
            let is_zipped = tree.parent(open).and_then(|it| tree.callee(it.0)) == Some(b"zip");
            let is_suspect = is_zipped || has_two_stems && bare_list(tree, members, uses).is_some();
            let name = (members[0].list)
                .and_then(|it| names::identifier(it).or_else(|| used_as(rules::variable(it)?)))
                .or(last_list.filter(|last| last.0 + 2 == open).map(|last| last.1))
                .or(is_suspect.then_some(Name::mention(Part::Key)));
            last_list = name.map(|name| (close, name));
            if let Some(name) = name {
                name_members(members, name.part);
            }
        }
        for site in members {
            site.name = site.name.or_else(|| used_as(site.variable?));
        }
    }
}

/// A list of keys or of locks is no record. Members that have names of their own show it is neither.
fn name_members(members: &mut [Site<'_>], part: Part) {
    if members.iter().all(|it| it.target.is_empty() && it.name.is_none_or(|it| it.part == part)) {
        for site in members {
            site.name = Some(Name { is_plural: true, ..Name::mention(part) });
            site.expression.record = None;
        }
    }
}

/// The variable, without its digits, of a list that has only unnamed grids and is passed nowhere.
fn bare_list(tree: &Tree<'_>, members: &[Site<'_>], uses: &Uses<'_>) -> Option<Vec<u8>> {
    let (open, close) = members[0].expression.record?;
    let variable = members[0].list.and_then(rules::variable).filter(|it| !uses.contains_key(it))?;
    let mut after_last = (members.last()?.expression.last + 1..close).take(NEAR);
    let is_bare = tree.kind(open) != Kind::Open(b'(')
        && tree.kind(open - 1) != Kind::Mark(b':')
        && tree.parent(open).is_none_or(|(outer, _)| tree.kind(outer) == Kind::Open(b'{'))
        && after_last.all(|at| tree.kind(at) != Kind::Word)
        && members.iter().all(|site| site.name.is_none());
    is_bare.then(|| variable.iter().copied().filter(|byte| !byte.is_ascii_digit()).collect())
}
