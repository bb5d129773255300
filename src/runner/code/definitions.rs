//! Spotting function definitions in any of the languages, without parsing one.
//!
//! This only picks a code block and words a hint. What is called is up to the real toolchain.

use crate::runner::language::Language;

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
    parameters: Vec<&'a str>,
}

impl Definition<'_> {
    pub fn takes_two_grids(&self) -> bool {
        let is_number = |parameter: &str| {
            !parameter.contains(['[', '<'])
                && words(parameter).any(|(word, _)| matches!(word, "int" | "Int" | "number"))
        };
        let required = self.parameters.iter().filter(|parameter| !parameter.contains('='));
        matches!(&self.parameters[..], [key, lock, ..] if !is_number(key) && !is_number(lock))
            && required.count() <= 2
    }

    /// Whether a parameter has a type after a colon, which tells TypeScript from JavaScript.
    pub fn is_annotated(&self) -> bool {
        self.parameters.iter().any(|parameter| parameter.contains(':'))
    }
}

pub fn definitions(text: &str) -> impl Iterator<Item = Definition<'_>> {
    words(text).filter_map(|(keyword, rest)| {
        let &(_, language) = KEYWORDS.iter().find(|&&(word, _)| word == keyword)?;
        let rest = rest.trim_start();
        let (name, rest) = rest.split_at(rest.find(|c| !is_in_word(c)).filter(|&end| end > 0)?);
        let is_variable = matches!(keyword, "const" | "let" | "var");
        let parameters = if is_variable { assigned_parameters(rest)? } else { parameters(rest)?.0 };
        Some(Definition { name, language, parameters })
    })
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
fn words(mut text: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let from_word = &text[text.find(is_in_word)?..];
        let word;
        (word, text) =
            from_word.split_at(from_word.find(|c| !is_in_word(c)).unwrap_or(from_word.len()));
        Some((word, text))
    })
}

fn is_in_word(c: char) -> bool {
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
