//! Which of a function's two parameters is the key.

/// Whether to call `function` with the lock first, since its `parameters` are named so.
///
/// The contest's site gives `solution` the key first, whatever its parameters are called.
pub fn takes_lock_first(function: &str, parameters: &[impl AsRef<str>]) -> bool {
    let role = |at: usize| {
        let words = words(parameters.get(at)?.as_ref());
        let is_any = |names: [&str; 3]| words.split(' ').any(|word| names.contains(&word));
        Some((is_any(["key", "keys", "열쇠"]), is_any(["lock", "locks", "자물쇠"])))
    };
    function != "solution" && [role(0), role(1)] == [Some((false, true)), Some((true, false))]
}

/// The parts of `snake_case` and `camelCase` in lower case, with spaces between them.
fn words(name: &str) -> String {
    let (mut words, mut after_lower) = (String::new(), false);
    for c in name.chars() {
        if !c.is_alphabetic() || after_lower && c.is_uppercase() {
            words.push(' ');
        }
        words.extend(c.to_lowercase().filter(|c| c.is_alphabetic()));
        after_lower = c.is_lowercase();
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_lock_and_then_a_key_turn_the_order_round() {
        for pair in [["lock", "key"], ["int[][] theLock", "KEY_2"], ["_ 자물쇠: G", "_ 열쇠: G"]]
        {
            assert!(takes_lock_first("opens", &pair) && !takes_lock_first("solution", &pair));
        }
        for pair in [["key", "lock"], ["block", "key"], ["lock", "monkey"], ["lock_key", "key"]] {
            assert!(!takes_lock_first("opens", &pair), "{pair:?}");
        }
    }
}
