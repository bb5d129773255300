//! A call of the function in its own language, for a driver or for its author to debug with.

use super::definitions::Definition;
use crate::Grid;
use crate::cli::runner::language::Language;

/// What a call of the function is made of.
#[derive(Debug)]
pub struct Callee<'a> {
    pub language: Language,
    pub name: &'a str,
    /// `None` if only the toolchain can tell where it is.
    pub definition: Option<Definition<'a>>,
}

impl Callee<'_> {
    /// For a method, its class or a new instance of that.
    pub fn receiver(&self) -> Option<String> {
        let owner = self.definition.as_ref()?.owner()?;
        Some(match self.language {
            Language::Cpp | Language::JavaScript | Language::TypeScript => return None,
            _ if owner.is_static => owner.name.to_owned(),
            Language::Java => format!("new {}()", owner.name),
            _ => format!("{}()", owner.name),
        })
    }

    /// The call from the function's name on, with the labels that Swift asks for.
    pub fn applied_to(&self, first: &str, second: &str) -> String {
        let labelled = self.definition.as_ref().filter(|_| self.language == Language::Swift);
        let label = |index| match labelled.and_then(|definition| definition.label(index)) {
            None | Some("_") => String::new(),
            Some(label) => format!("{label}: "),
        };
        format!("{}({}{first}, {}{second})", self.name, label(0), label(1))
    }

    /// A statement that prints the answer for one puzzle.
    pub fn statement(&self, [first, second]: [&Grid; 2]) -> String {
        let receiver = self.receiver().map(|receiver| receiver + ".").unwrap_or_default();
        let call = receiver + &self.applied_to(&self.literal(first), &self.literal(second));
        match self.language {
            Language::Python | Language::Swift => format!("print({call})"),
            Language::JavaScript | Language::TypeScript => format!("console.log({call});"),
            Language::Java => format!("System.out.println({call});"),
            Language::Kotlin => format!("println({call})"),
            // Named grids, since the function may take them by reference.
            Language::Cpp => format!(
                "std::vector<std::vector<int>> a = {}, b = {}; std::cout << {};",
                self.literal(first),
                self.literal(second),
                self.applied_to("a", "b")
            ),
        }
    }

    fn literal(&self, grid: &Grid) -> String {
        let (open, open_row, close) = match self.language {
            Language::Cpp => ("{", "{", "}"),
            Language::Java => ("new int[][]{", "{", "}"),
            Language::Kotlin => ("arrayOf(", "intArrayOf(", ")"),
            _ => ("[", "[", "]"),
        };
        let text = grid.to_string().replace(' ', ",");
        let rows = Vec::from_iter(text.lines().map(|row| format!("{open_row}{row}{close}")));
        format!("{open}{}{close}", rows.join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::runner::code::definitions::definitions;
    use Language::*;

    #[test]
    fn a_call_is_written_as_its_language_and_its_definition_ask() {
        let (key, lock) = ("[[0],[1]]".parse().unwrap(), "[[1,0]]".parse().unwrap());
        for (language, text, statement) in [
            (Python, "class A: pass\ndef f(k, l):", "print(f([[0],[1]], [[1,0]]))"),
            (Python, "class A:\n  def f(self, k, l):", "print(A().f([[0],[1]], [[1,0]]))"),
            (Python, "class A:\n  def f(k, l):", "print(A.f([[0],[1]], [[1,0]]))"),
            (JavaScript, "const f = (k, l) => 1", "console.log(f([[0],[1]], [[1,0]]));"),
            (
                Java,
                "class A { class B {} boolean f(int[][] k, int[][] l) {} }",
                "System.out.println(new A().f(new int[][]{{0},{1}}, new int[][]{{1,0}}));",
            ),
            (
                Kotlin,
                "class A { companion object { fun f(k: G, l: G) = true } }",
                "println(A.f(arrayOf(intArrayOf(0),intArrayOf(1)), arrayOf(intArrayOf(1,0))))",
            ),
            (
                Swift,
                "enum A {\n static func f(_ k: G, in l: G) -> Bool {} }",
                "print(A.f([[0],[1]], in: [[1,0]]))",
            ),
            (
                Cpp,
                "bool f(G& k, G& l) {}",
                "std::vector<std::vector<int>> a = {{0},{1}}, b = {{1,0}}; std::cout << f(a, b);",
            ),
        ] {
            let callee = Callee { language, name: "f", definition: definitions(text).next() };
            assert_eq!(callee.statement([&key, &lock]), statement);
        }
    }
}
