//! The evidence that comes from afar: what a variable is passed as, which list a grid is in, and
//! whether the file has any use for it.

use memchr::memmem;

use super::calls::Calls;
use super::expression::Doubt;
use super::site::{List, Site, Target};
use super::tree::{State, Tree};
use crate::Part;
use crate::cli::input::error::Reason;
use crate::cli::input::names::{self, Name, Weight};

/// Names a variable that has no name of its own after what it is passed as.
pub fn name_variables(tree: &Tree<'_>, sites: &mut [Site], calls: &Calls<'_>) {
    let own_part = |site: &Site| Some(names::identifier(site.variable(tree)?)?.part);
    let is_own = |part: Part| sites.iter().any(|site| own_part(site) == Some(part));
    // Where variables have names of their own, a title above some other variable does not name it.
    let have_names = is_own(Part::Key) && is_own(Part::Lock);
    for site in sites.iter_mut().filter(|site| site.has_variable()) {
        site.name.take_if(|name| have_names && name.weight == Weight::Prose);
        if site.name.is_none()
            && let Some(part) = used_as(site.variable(tree), calls)
        {
            site.name = Some(Name::new(part, Weight::Prose));
        }
    }
}

fn used_as(variable: Option<&[u8]>, calls: &Calls<'_>) -> Option<Part> {
    *calls.uses.get(variable?)?
}

/// A list of keys or of locks is no record, and one of several unnamed lists may be either.
pub fn name_lists(tree: &Tree<'_>, sites: &mut [Site], lists: &[List<'_>], calls: &Calls<'_>) {
    let part_of = |it: &List<'_>| it.name.map(|name| name.part).or(used_as(it.variable, calls));
    let has = |part: Part| {
        lists.iter().any(|list| part_of(list) == Some(part))
            || sites.iter().any(|site| {
                site.name.is_some_and(|it| it.part == part && site.target != Target::None)
            })
    };
    let (has_keys, has_locks) = (has(Part::Key), has(Part::Lock));
    let (mut lists_left, mut first) = (lists.iter().peekable(), 0);
    // Where a list that is assigned along with the last would open, as in `a, b = [..], [..]`.
    let mut next_in_tuple = None;
    for members in sites.chunk_by_mut(|a, b| a.record == b.record) {
        let open = members[0].record as usize;
        first += members.len();
        let list = std::iter::from_fn(|| lists_left.next_if(|it| it.first < first)).last();
        let is_zipped =
            open > 0 && tree.parent(open).is_some_and(|it| tree.callee(it.0) == Some(b"zip"));
        let follower = next_in_tuple.filter(|&(at, _)| at == open).map(|(_, part)| part);
        if list.is_none() && follower.is_none() && !is_zipped {
            continue;
        }
        let next = tree.partner(open).map_or(0, |close| close + 2);
        let has_follower = tree.is(next - 1, b',') && tree.token(next) == tree.token(open);
        // `key_case = [KEY, LOCK]` is a puzzle, unless there are locks to go with it.
        let is_list_of = |&part: &Part| {
            let has_other = if part == Part::Key { has_locks } else { has_keys };
            has_other || has_follower || list.and_then(|it| it.name).is_some_and(Name::is_label)
        };
        let own = list.and_then(part_of).filter(is_list_of);
        let part = own.or(follower.flatten()).or(is_zipped.then_some(Part::Key));
        next_in_tuple = Some((next, part.map(names::other)));
        // Members that have names of their own show that it is a puzzle.
        let fits =
            |it: &Site| it.target == Target::None && it.name.is_none_or(|it| Some(it.part) == part);
        match part {
            _ if !members.iter().all(fits) => {}
            Some(part) => members.iter_mut().for_each(|site| {
                site.name = Some(Name { is_plural: true, ..Name::new(part, Weight::Code) });
                site.record = 0;
            }),
            None if lists.len() > 1 || has_follower || follower.is_some() => {
                members.iter_mut().for_each(|site| {
                    site.doubt.get_or_insert(Doubt::new(Reason::Pairs, open));
                });
            }
            None => {}
        }
    }
}

/// Programs have other lists of lists in them, such as directions. These get a note, not an error.
pub fn mark_unused(tree: &Tree<'_>, sites: &mut [Site], calls: &Calls<'_>) {
    let part = |site: &Site| site.name.map(|name| name.part);
    // How the file's puzzles are written: as calls, with names, or as literals in place.
    let has_calls = calls.iter().any(|(_, arguments)| arguments.len() > 1);
    let has_names =
        [Part::Key, Part::Lock].iter().all(|&it| sites.iter().any(|site| part(site) == Some(it)));
    let has_bare = sites.iter().filter(|site| !site.has_variable()).count() > 1;

    let next_left =
        |sites: &[Site], from: usize| (from..sites.len()).find(|&it| sites[it].calls == 0);
    let mut from = 0;
    while let Some(index) = next_left(sites, from) {
        from = index + 1;
        let (site, literal) = (&sites[index], &tree.literals[index]);
        let is_in_code = site.has_variable() || site.is_in_code;
        if literal.state == State::Broken || literal.column.is_some() || !is_in_code {
            continue;
        }
        let (written, is_flawed) =
            (tree.token(literal.node as usize), literal.state == State::Flawed);
        let is_other = written == b"{{0}}" || is_flawed && memmem::find(written, b"-1").is_some();
        let is_labelled = site.name.is_some_and(Name::is_label) || site.target == Target::Named;
        // Two in a row may be a puzzle.
        let neighbours = [index.wrapping_sub(1), index + 1].map(|at| sites.get(at));
        let any_neighbour = |is: fn(&Site) -> bool| neighbours.into_iter().flatten().any(is);
        let may_pair = any_neighbour(Site::has_variable) && calls.uses.is_empty();
        sites[index].is_unused = match part(site) {
            _ if is_other && !is_labelled => true,
            Some(own) if has_calls => {
                let is_partner = |&it: &usize| {
                    part(&sites[it]) == Some(names::other(own))
                        && !calls.any_opens_in(literal.node..tree.literals[it].node)
                };
                let partner = next_left(sites, from).filter(is_partner);
                from = partner.map_or(from, |it| it + 1);
                partner.is_none()
            }
            Some(_) => false,
            None if has_names => {
                has_calls || has_bare || is_flawed || !any_neighbour(|it| it.name.is_none())
            }
            None => has_calls || has_bare && site.has_variable() && !may_pair,
        };
    }
}
