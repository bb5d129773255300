//! Spotting function definitions in any of the languages, without parsing one.
//!
//! This picks a code block, and words a hint or a call. The real toolchain has the last word.

use crate::cli::runner::language::Language;

/// The words that can come before a function's name, and the language that each points to.
const KEYWORDS: [(&str, Language); 12] = [
    ("def", Language::Python),
    ("function", Language::JavaScript),
    ("const", Language::JavaScript),
    ("let", Language::JavaScript),
    ("var", Language::JavaScript),
    ("bool", Language::Cpp),
    ("int", Language::Cpp),
    ("auto", Language::Cpp),
    ("boolean", Language::Java),
    ("Boolean", Language::Java),
    ("fun", Language::Kotlin),
    ("func", Language::Swift),
];

/// How far past a name its parameters may reach, in characters.
const LONGEST_SIGNATURE: usize = 300;

#[derive(Debug)]
pub struct Definition<'a> {
    pub name: &'a str,
    pub language: Language,
    /// All the text before its keyword.
    pub before: &'a str,
    /// Without Python's `self`.
    pub parameters: Vec<&'a str>,
    takes_self: bool,
}

/// The class, or the like, that has a function as its method.
#[derive(Debug)]
pub struct Owner<'a> {
    pub name: &'a str,
    /// Whether the method is called without an instance.
    pub is_static: bool,
}

impl<'a> Definition<'a> {
    /// How well its parameters suit this puzzle, from 0 for not at all to 3 for a key and a lock.
    pub fn fit(&self) -> usize {
        let has = |initial, names: [&str; 2]| {
            let mut words = self.parameters.iter().flat_map(|it| words(it));
            words.any(|(word, _)| {
                word == initial || names.iter().any(|name| word.to_lowercase().contains(name))
            })
        };
        let named =
            usize::from(has("k", ["key", "열쇠"])) + usize::from(has("l", ["lock", "자물쇠"]));
        if self.takes_two_grids() { 1 + named } else { 0 }
    }

    pub fn starts_line(&self) -> bool {
        self.before.is_empty() || self.before.ends_with('\n')
    }

    /// How many of its parameters have no default.
    fn required(&self) -> usize {
        self.parameters.iter().filter(|parameter| !parameter.contains('=')).count()
    }

    /// The first word of a parameter, which in Swift is its label.
    pub fn label(&self, index: usize) -> Option<&'a str> {
        Some(words(self.parameters.get(index)?).next()?.0)
    }

    pub fn owner(&self) -> Option<Owner<'a>> {
        let modifiers = self.before.rsplit(['\n', '{', '}', ';']).next()?;
        if self.language == Language::Python {
            let header = self.before.lines().rfind(|line| line.starts_with(is_in_word));
            let class = header.filter(|_| !modifiers.is_empty())?.strip_prefix("class ")?;
            return Some(Owner { name: words(class).next()?.0, is_static: !self.takes_self });
        }
        let mut is_static = words(modifiers).any(|(word, _)| matches!(word, "static" | "class"));
        let mut closed = 0_usize;
        for (at, brace) in self.before.rmatch_indices(['{', '}']) {
            if brace == "}" || closed > 0 {
                closed = if brace == "}" { closed + 1 } else { closed - 1 };
                continue;
            }
            let header = self.before[..at].trim_end().rsplit(['\n', '{', '}', ';']).next()?;
            let is_type =
                |word| matches!(word, "class" | "struct" | "enum" | "extension" | "object");
            let (keyword, rest) = words(header).find(|&(word, _)| is_type(word))?;
            is_static |= keyword == "object";
            // Kotlin's companion object has no name, and goes by its class's.
            if let Some((name, _)) = words(rest).next() {
                return Some(Owner { name, is_static });
            }
        }
        None
    }

    pub fn takes_two_grids(&self) -> bool {
        let is_number = |parameter: &str| {
            !parameter.contains(['[', '<'])
                && words(parameter).any(|(word, _)| matches!(word, "int" | "Int" | "number"))
        };
        matches!(&self.parameters[..], [key, lock, ..] if !is_number(key) && !is_number(lock))
            && self.required() <= 2
    }

    /// Whether a parameter has a type after a colon, which tells TypeScript from JavaScript.
    pub fn is_annotated(&self) -> bool {
        self.parameters.iter().any(|parameter| parameter.contains(':'))
    }
}

pub fn definitions(text: &str) -> impl Iterator<Item = Definition<'_>> {
    words(text).filter_map(|(keyword, rest)| {
        let &(_, language) = KEYWORDS.iter().find(|&&(word, _)| word == keyword)?;
        let before = &text[..text.len() - rest.len() - keyword.len()];
        let rest = rest.trim_start();
        let (name, rest) = rest.split_at(rest.find(|c| !is_in_word(c)).filter(|&end| end > 0)?);
        let is_variable = matches!(keyword, "const" | "let" | "var");
        let mut parameters =
            if is_variable { assigned_parameters(rest)? } else { parameters(rest)?.0 };
        let takes_self = matches!(parameters.first(), Some(&("self" | "cls")));
        parameters.drain(..usize::from(takes_self));
        Some(Definition { name, language, before, parameters, takes_self })
    })
}

/// The last of the definitions of `function` that fit this puzzle best.
pub fn best<'a>(function: &str, text: &'a str) -> Option<Definition<'a>> {
    named(function, text).max_by_key(Definition::fit)
}

/// The definitions of `function` that are not commented out.
pub fn named<'a>(function: &str, text: &'a str) -> impl Iterator<Item = Definition<'a>> {
    let is_comment = |found: &Definition<'_>| {
        let line = found.before.rsplit('\n').next().unwrap_or_default();
        let is_open = |quotes| found.before.matches(quotes).count() % 2 == 1;
        line.trim_start().starts_with(['#', '/', '*'])
            || match found.language {
                Language::Python => is_open("\"\"\"") || is_open("'''"),
                _ => found.before.rfind("/*") > found.before.rfind("*/"),
            }
    };
    definitions(text).filter(move |found| found.name == function && !is_comment(found))
}

/// Whether `name` is followed by a bracket or `=` anywhere, as it is in any kind of definition.
pub fn is_named(name: &str, text: &str) -> bool {
    words(text)
        .any(|(word, rest)| word == name && rest.trim_start().starts_with(['(', '<', '=', ':']))
}

/// From ` = (a, b) => ...` or ` = function (a, b) ...`.
fn assigned_parameters(text: &str) -> Option<Vec<&str>> {
    let value = text.trim_start().strip_prefix('=')?.trim_start();
    match value.strip_prefix("function") {
        Some(rest) => Some(parameters(rest)?.0),
        None => {
            let (parameters, rest) = parameters(value)?;
            rest.trim_start().starts_with(['=', ':']).then_some(parameters)
        }
    }
}

/// Splits the `(a, b)` at the start of `text`, and gives what follows it.
fn parameters(text: &str) -> Option<(Vec<&str>, &str)> {
    let list = text.trim_start().strip_prefix('(')?;
    let (mut parameters, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    for (at, c) in list.char_indices().take(LONGEST_SIGNATURE) {
        match c {
            ',' | ')' if depth == 0 => {
                parameters.extend(Some(list[start..at].trim()).filter(|text| !text.is_empty()));
                start = at + 1;
                if c == ')' {
                    return Some((parameters, &list[start..]));
                }
            }
            '(' | '[' | '<' => depth += 1,
            ')' | ']' | '>' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    None
}

/// Each identifier, with all the text after it.
pub fn words(mut text: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let from_word = &text[text.find(is_in_word)?..];
        let word;
        (word, text) =
            from_word.split_at(from_word.find(|c| !is_in_word(c)).unwrap_or(from_word.len()));
        Some((word, text))
    })
}

pub fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_takes_two_grids_is_told_from_helpers_and_calls() {
        let text = "
            def turn(key): pass
            def 열다(key: list[list[int]], lock, debug=False,): pass
            def fits(key, lock, top): return solution(key, lock)
            const sum = (a + b) * 2, unused = 1;
            const arrow = (key, lock) => true; let old = function (key, lock) {};
            bool inside(int row, int col); bool cpp(vector<vector<int>> key, const Grid& lock) {}
            static boolean java (int[][] key, int[][] lock) {}
            fun kotlin(key: Array<IntArray>, lock: Array<IntArray>) = true
            func swift(_ key: [[Int]],
                       _ lock: [[Int]]) -> Bool {}";
        let names = definitions(text).filter(Definition::takes_two_grids).map(|found| found.name);
        assert_eq!(
            Vec::from_iter(names),
            ["열다", "arrow", "old", "cpp", "java", "kotlin", "swift"]
        );
    }
}
