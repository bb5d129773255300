//! Finding this puzzle among a document's attempts and other problems.

use std::collections::{HashMap, HashSet};

use super::definitions::{Definition, best, definitions, is_in_word, named, words};
use super::document::CodeBlock;
use crate::cli::runner::error::Error;
use crate::cli::runner::language::Language;

/// The block to check.
#[derive(Debug)]
pub struct Choice {
    pub index: usize,
    pub language: Language,
    /// Says what is run.
    pub note: String,
    /// The functions that it calls but only the part cut off defines, each with its place.
    left_out: HashMap<String, String>,
}

/// The last block with a definition of `function` that fits this puzzle best. Failing that, the last
/// with any function that would fit, so that the user is told of those.
///
/// A later definition that fits worse is another problem's, and `blocks` is cut off there.
pub fn choose(blocks: &mut Vec<CodeBlock>, function: &str) -> Option<Choice> {
    let numbered = || blocks.iter().map(|block| &block.text).enumerate();
    let attempts = numbered().filter_map(|(at, text)| Some((at, best(function, text)?)));
    let mut others = numbered()
        .filter_map(|(at, text)| Some((at, definitions(text).find(Definition::takes_two_grids)?)));
    let (index, chosen) = attempts.max_by_key(|(_, it)| it.fit()).or_else(|| others.next_back())?;
    let (language, offset) = (language(&blocks[index], &chosen), chosen.before.len());

    let all = numbered().flat_map(|(at, text)| named(function, text).map(move |it| (at, it)));
    let all = Vec::from_iter(all);
    let mut note = match (all.len(), blocks[index].place()) {
        (0, _) => String::new(),
        (1, place) => format!("taking {function} from {place}"),
        (count, place) => format!(
            "{function} is defined {count} times; taking the last whose parameters fit, in {place}"
        ),
    };
    let is_later = |(at, it): &&(usize, Definition<'_>)| {
        *at > index || *at == index && it.before.len() > offset && it.starts_line()
    };
    let mut left_out = HashMap::new();
    if let Some((at, end)) = all.iter().find(is_later).map(|(at, it)| (*at, it.before.len())) {
        for block in &blocks[at..] {
            let defined = definitions(&block.text).filter(Definition::starts_line);
            left_out.extend(defined.map(|it| (it.name.to_owned(), block.place())));
        }
        note += &format!("; stopping at another problem's, in {}", blocks[at].place());
        blocks[at].text.truncate(if at == index { end } else { 0 });
        blocks[at].is_cut = true;
        blocks.truncate(at + 1);
        blocks
            .iter()
            .flat_map(|it| not_only_called(&it.text))
            .for_each(|it| _ = left_out.remove(it));
    }
    Some(Choice { index, language, note, left_out })
}

/// The names that `text` may define or import, or that are methods.
fn not_only_called(text: &str) -> impl Iterator<Item = &str> {
    let others = words(text).filter(|(word, rest)| {
        !rest.starts_with('(') || text[..text.len() - rest.len() - word.len()].ends_with('.')
    });
    others.map(|(word, _)| word).chain(definitions(text).map(|it| it.name))
}

/// Refuses a document that changes a name which `function` uses, further down than the chosen
/// block, or defines it only in the part cut off. That may be a correction, or belong to another problem.
///
/// If that block `prevails`, as in a write-up, what it defines itself is never replaced.
pub fn refuse_redefinitions(
    blocks: &[CodeBlock],
    &Choice { index, ref left_out, .. }: &Choice,
    function: &str,
    prevails: bool,
) -> Result<(), Error> {
    // Only a block that holds two problems can be of two minds by itself.
    let start = best(function, &blocks[index].text).filter(|_| blocks[index].is_cut);
    let ours = (index, start.map_or(usize::MAX, |it| it.before.len()));
    let mut bindings = HashMap::<_, Vec<_>>::new();
    for (at, block) in blocks.iter().enumerate() {
        for (offset, statement) in statements(&block.text) {
            bound_by(statement)
                .for_each(|name| bindings.entry(name).or_default().push(((at, offset), statement)));
        }
    }

    let main =
        statements(&blocks[index].text).filter(|(_, it)| named(function, it).next().is_some());
    let mut waiting = Vec::from_iter(main.map(|(_, statement)| statement));
    let mut seen = HashSet::from([function]);
    while let Some(statement) = waiting.pop() {
        let parameters =
            definitions(statement).flat_map(|it| it.parameters).filter_map(|it| names(it).next());
        let inner = statement.lines().skip(1).flat_map(|line| bound_by(line.trim_start()));
        let locals = HashSet::<_>::from_iter(parameters.chain(inner));
        for name in names(statement).filter(|name| !locals.contains(name) && seen.insert(name)) {
            if let Some(place) = left_out.get(name) {
                return Err(Error::LeftOut { name: name.to_owned(), place: place.clone() });
            }
            let mut all = bindings.remove(name).unwrap_or_default();
            if prevails && all.iter().any(|((at, _), _)| *at == index) {
                all.retain(|((at, _), _)| *at == index);
            }
            let differs = |pair: &&[(_, &str)]| {
                !pair[0].1.split_whitespace().eq(pair[1].1.split_whitespace())
            };
            if let Some(pair) = all.windows(2).filter(|pair| pair[1].0 > ours).find(differs) {
                let [first, second] = [0, 1].map(|at| blocks[pair[at].0.0].place());
                return Err(Error::Redefined { name: name.to_owned(), first, second });
            }
            waiting.extend(all.last().map(|(_, statement)| statement));
        }
    }
    Ok(())
}

/// What starts at the margin with a word, each with its offset and the lines that go on from it.
fn statements(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1));
    let starts =
        Vec::from_iter(lines.filter(|&at| text[at..].starts_with(is_in_word)).chain([text.len()]));
    (1..starts.len()).map(move |next| (starts[next - 1], &text[starts[next - 1]..starts[next]]))
}

/// The name that a statement defines, or those that it assigns or loops over.
fn bound_by(statement: &str) -> impl Iterator<Item = &str> {
    let line = statement.lines().next().unwrap_or_default();
    let (keyword, rest) = words(line).next().unwrap_or_default();
    let targets = match keyword {
        "def" | "function" => {
            definitions(statement).next().filter(|it| it.before.is_empty()).map(|it| it.name)
        }
        "class" => names(rest).next(),
        "for" => rest.split(" in ").next(),
        "const" | "let" | "var" => rest.split(['=', ':']).next(),
        _ => line
            .split_once('=')
            .map(|it| it.0)
            .filter(|it| it.chars().all(|c| is_in_word(c) || " ,".contains(c))),
    };
    names(targets.unwrap_or_default())
}

fn names(text: &str) -> impl Iterator<Item = &str> {
    words(text).map(|(word, _)| word)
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
