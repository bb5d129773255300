//! A file's own trials of its function. One that hangs keeps the file from loading.

/// `text` without the top-level statements that call `function` or print, if any calls it. Lines
/// keep their numbers.
pub fn without_trials(text: &str, function: &str) -> Option<String> {
    let call = format!("{function}(");
    let is_call = |line: &&str| !line.trim_start().starts_with(['#', '/']) && line.contains(&call);
    let goes_on = |line: &str| {
        line.starts_with(|c: char| c.is_whitespace() || "()[]{}".contains(c))
            || matches!(first_word(line), "else" | "elif" | "except" | "finally")
    };
    let lines = Vec::from_iter(text.split_inclusive('\n'));
    let (mut kept, mut had_any) = (String::new(), false);
    for statement in lines.chunk_by(|_, next| goes_on(next)) {
        let is_trial = !is_definition(statement[0]) && statement.iter().any(is_call);
        had_any |= is_trial;
        if is_trial || matches!(first_word(statement[0]), "print" | "console") {
            kept += &"\n".repeat(statement.len());
        } else {
            kept.extend(statement.iter().copied());
        }
    }
    had_any.then_some(kept)
}

/// A comment counts as one too, since it may stand in the middle of a function.
fn is_definition(line: &str) -> bool {
    match first_word(line) {
        "" | "def" | "func" | "function" | "class" | "struct" | "export" => true,
        "const" | "let" | "var" => line.split_once('=').is_some_and(|(_, value)| {
            let value = value.trim_start();
            value.starts_with('(') || first_word(value) == "function"
        }),
        _ => false,
    }
}

fn first_word(line: &str) -> &str {
    line.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn trials_go_and_lines_keep_their_numbers() {
        let (before, after) = ("def f(k, l):\n  print(k)\n# turn\n  f(l, k)\n", "N = 4\n");
        for trial in [
            "x = f([[1]],\n[[0]])\nprint(x)\n",
            "assert f(a, b)\n",
            "for k, l in cases:\n\n  print(f(k, l))\n",
            "if f(a, b):\n  x = 1\nelse:\n  x = 2\n",
            "const x = f(a, b); // the function\n",
            "cases.forEach(([k, l]) => {\n  f(k, l);\n});\n",
        ] {
            let blank = "\n".repeat(trial.lines().count());
            let kept = without_trials(&[before, trial, after].concat(), "f");
            assert_eq!(kept, Some([before, &blank, after].concat()), "{trial}");
        }
        for text in [before, "const g = (k) => f(k, k);\nconsole.log(1);", "while x:\n  # f(k, l)"]
        {
            assert_eq!(without_trials(text, "f"), None);
        }
    }
}
