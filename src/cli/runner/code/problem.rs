//! Finding this puzzle among a document's attempts and other problems.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::definitions::{Definition, best, definitions, named, top_level, words};
use super::document::CodeBlock;
use crate::cli::runner::language::Language;

/// The block to check.
#[derive(Debug)]
pub struct Choice {
    pub index: usize,
    pub language: Language,
    pub notes: Vec<String>,
}

/// The last block with a definition of `function` that fits this puzzle best. Failing that, the last
/// with any function that would fit, so that the user is told of those.
///
/// What belongs to a later problem is cut from `blocks`.
pub fn choose(blocks: &mut Vec<CodeBlock>, function: &str) -> Option<Choice> {
    let numbered = || blocks.iter().map(|block| &block.text).enumerate();
    let attempts = numbered().filter_map(|(at, text)| Some((at, best(function, text)?)));
    let mut others = numbered()
        .filter_map(|(at, text)| Some((at, definitions(text).find(Definition::takes_two_grids)?)));
    let (index, chosen) = attempts.max_by_key(|(_, it)| it.fit()).or_else(|| others.next_back())?;
    let language = language(&blocks[index], &chosen);
    let (offset, fit) = (chosen.before.len(), chosen.fit());

    let all = numbered().flat_map(|(at, text)| named(function, text).map(move |it| (at, it)));
    let all = Vec::from_iter(all);
    let earlier_problem = all.iter().rfind(|(at, it)| *at < index && it.fit() < fit);
    let ours = earlier_problem.map_or(0, |(at, _)| at + 1)..index + 1;
    let is_later = |(at, it): &&(usize, Definition<'_>)| {
        *at > index || *at == index && it.before.len() > offset && it.starts_line()
    };
    let next_problem = all.iter().find(is_later).map(|(at, it)| (*at, it.before.len()));
    let mut notes = Vec::from_iter((all.len() > 1).then(|| {
        let which =
            if next_problem.is_some() { "the last whose parameters fit" } else { "the last" };
        let (count, place) = (all.len(), blocks[index].place());
        format!("{function} is defined {count} times; taking {which}, in {place}")
    }));

    let rest = blocks.split_off(next_problem.map_or(blocks.len(), |(at, _)| at.max(index + 1)));
    if let Some((_, theirs)) = next_problem.filter(|&(at, _)| at == index) {
        cut_block(&mut blocks[index].text, offset, theirs);
    }
    let their_block = rest.first().map_or("", |block| &block.text);
    let is_theirs = |it: &Definition<'_>| it.name.starts_with(function) && it.fit() < fit;
    for (at, helper) in redefinitions(blocks, ours, their_block, is_theirs) {
        let place = blocks.remove(at).place();
        notes.push(format!(
            "skipping {place}, which seems to redefine {helper:.40} for another problem"
        ));
    }
    Some(Choice { index, language, notes })
}

fn names(text: &str) -> impl Iterator<Item = &str> {
    words(text).map(|(word, _)| word)
}

/// Cuts a block that has both solutions: at `theirs`, or at a helper that is redefined for it.
fn cut_block(text: &mut String, ours: usize, theirs: usize) {
    let (used, mut seen) = (HashSet::<_>::from_iter(names(&text[theirs..])), HashSet::new());
    let helpers = definitions(&text[..theirs]).filter(Definition::starts_line);
    let repeats = helpers.filter(|it| !seen.insert(it.name) && used.contains(it.name));
    let end = repeats.map(|it| it.before.len()).find(|&start| start > ours);
    text.truncate(end.unwrap_or(theirs));
}

/// The blocks after `ours` that take over a helper, last first, each with that helper's name.
///
/// A helper that is defined again is a correction, unless our calls no longer fit it, or another
/// problem's solution goes on to use it.
fn redefinitions(
    blocks: &[CodeBlock],
    ours: Range<usize>,
    their_block: &str,
    is_their_solution: impl Fn(&Definition<'_>) -> bool,
) -> Vec<(usize, String)> {
    let defined = Vec::from_iter(blocks.iter().map(|block| top_level(&block.text)));
    let places =
        defined.iter().enumerate().flat_map(|(at, all)| all.iter().map(move |it| (it.0.name, at)));
    let first_place: HashMap<_, _> = places.rev().collect();
    let helpers = defined[ours.clone()].iter().flatten();
    let arguments: HashMap<_, _> = helpers.map(|(it, _)| (it.name, it.required())).collect();

    let (mut used, mut found) = (HashSet::<_>::from_iter(names(their_block)), Vec::new());
    for at in (ours.end..blocks.len()).rev() {
        let mut taken = None;
        for (it, body) in defined[at].iter().rev() {
            let is_theirs = used.contains(it.name)
                || is_their_solution(it)
                || arguments.get(it.name).is_some_and(|&count| count != it.required());
            if is_theirs {
                used.extend(names(body));
                taken = taken.or((first_place[it.name] < at).then_some(it.name));
            }
        }
        found.extend(taken.map(|name| (at, name.to_owned())));
    }
    found
}

/// The definition's own keyword counts for more than the tag, which blog editors often guess.
fn language(block: &CodeBlock, definition: &Definition<'_>) -> Language {
    let is_typed =
        definition.is_annotated() || Language::named(&block.tag) == Some(Language::TypeScript);
    match definition.language {
        Language::JavaScript if is_typed => Language::TypeScript,
        language => language,
    }
}
