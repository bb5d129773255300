//! Finding this puzzle among a document's attempts and other problems.

use std::collections::{HashMap, HashSet};

use super::definitions::{Definition, best, definitions, named, top_level, words};
use super::document::Block;
use crate::runner::language::Language;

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
pub fn choose(blocks: &mut Vec<Block>, function: &str) -> Option<Choice> {
    let numbered = || blocks.iter().map(|block| &block.text).enumerate();
    let attempts = numbered().filter_map(|(at, text)| Some((at, best(function, text)?)));
    let mut others = numbered()
        .filter_map(|(at, text)| Some((at, definitions(text).find(Definition::takes_two_grids)?)));
    let (index, chosen) = attempts.max_by_key(|(_, it)| it.fit()).or_else(|| others.next_back())?;
    let (language, offset) = (language(&blocks[index], &chosen), chosen.before.len());

    let all = numbered().flat_map(|(at, text)| named(function, text).map(move |it| (at, it)));
    let all = Vec::from_iter(all);
    let earlier_problem = all.iter().rfind(|(at, it)| *at < index && it.fit() < chosen.fit());
    let first = earlier_problem.map_or(0, |(at, _)| at + 1);
    let is_later = |(at, it): &&(usize, Definition<'_>)| {
        *at > index || *at == index && it.before.len() > offset && it.starts_line()
    };
    let next_problem = all.iter().find(is_later).map(|&(at, _)| at);
    let mut notes = Vec::from_iter((all.len() > 1).then(|| {
        let which =
            if next_problem.is_some() { "the last whose parameters fit" } else { "the last" };
        let (count, place) = (all.len(), blocks[index].place());
        format!("{function} is defined {count} times; taking {which}, in {place}")
    }));

    let rest = blocks.split_off(next_problem.unwrap_or(blocks.len()).max(index + 1));
    if next_problem == Some(index) {
        cut_at_first_repeat(&mut blocks[index].text, offset);
    }
    let mut later = blocks.split_off(index + 1);
    let their_solution = rest.first().map_or("", |block| &block.text);
    for (at, helper) in redefinitions(&blocks[first..], &later, their_solution) {
        let place = later.remove(at).place();
        notes.push(format!(
            "skipping {place}, which seems to redefine {helper:.40} for another problem"
        ));
    }
    blocks.append(&mut later);
    Some(Choice { index, language, notes })
}

/// Within one block, the next problem starts where a name is defined again after `offset`.
fn cut_at_first_repeat(text: &mut String, offset: usize) {
    let mut seen = HashSet::new();
    let starts = definitions(text).filter(|it| it.starts_line() || it.before.len() == offset);
    let repeats = starts.filter(|it| !seen.insert(it.name));
    let end = repeats.map(|it| it.before.len()).find(|&start| start > offset);
    text.truncate(end.unwrap_or(text.len()));
}

/// Those of the `later` blocks that take over a helper of `ours`, last first, each with its name.
///
/// A helper that is defined again is a correction, unless its number of parameters has changed, or
/// it is then used by a function that our solution does not need.
fn redefinitions(ours: &[Block], later: &[Block], their_solution: &str) -> Vec<(usize, String)> {
    let names = |text| words(text).map(|(word, _)| word);
    let helpers = ours.iter().flat_map(|block| top_level(&block.text));
    let helpers: HashMap<_, _> = helpers.map(|(it, _)| (it.name, it.parameter_count())).collect();
    let mut needed: HashSet<_> = ours.iter().flat_map(|block| names(&block.text)).collect();
    for (definition, body) in later.iter().flat_map(|block| top_level(&block.text)) {
        if needed.contains(definition.name) {
            needed.extend(names(body));
        }
    }

    let (mut theirs, mut found) = (names(their_solution).collect::<HashSet<_>>(), Vec::new());
    for (at, block) in later.iter().enumerate().rev() {
        let defined = top_level(&block.text);
        let unneeded = defined.iter().filter(|(it, _)| !needed.contains(it.name));
        theirs.extend(unneeded.flat_map(|(_, body)| names(body)));
        let is_taken_over = |it: &&Definition<'_>| {
            let count = helpers.get(it.name);
            count.is_some_and(|&count| count != it.parameter_count() || theirs.contains(it.name))
        };
        if let Some(helper) = defined.iter().map(|(it, _)| it).find(is_taken_over) {
            found.push((at, helper.name.to_owned()));
            theirs.extend(names(&block.text));
        }
    }
    found
}

/// The definition's own keyword counts for more than the tag, which blog editors often guess.
fn language(block: &Block, definition: &Definition<'_>) -> Language {
    let is_typed =
        definition.is_annotated() || Language::named(&block.tag) == Some(Language::TypeScript);
    match definition.language {
        Language::JavaScript if is_typed => Language::TypeScript,
        language => language,
    }
}
