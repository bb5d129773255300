//! Finding [`Pattern`]s in a solution's replies to many cases.
//!
//! A feature is named only if every failure of one direction has it, and if so many of the other
//! cases lack it that luck does not explain this. Features go together: a large key can hang over
//! further, say. So the rarest is named first, and a second must stand out among the cases that
//! have the first.

use super::features::{Facts, candidates};
use super::pattern::{Direction, Feature, Pattern};
use super::subject::{Reply, Symptom};
use crate::generate::Puzzle;
use crate::generate::cells::{has_holes, opens};

/// The most chance that failures at random may have of all sharing any one of the candidates.
const LUCK: f64 = 1e-4;
/// A rule for all the answers must explain at least so many failures.
const FEWEST_FAILURES: usize = 20;

/// The patterns in `replies`, whose locks all have holes.
pub fn diagnose(replies: &[(Puzzle, Reply)]) -> Vec<Pattern> {
    // Under either rule, features of the failures would be true but beside the point.
    if let Some(rule) = constant(replies).or_else(|| swapped(replies)) {
        return vec![rule];
    }
    let directions = [Direction::Crashed, Direction::Opened, Direction::LeftShut];
    let [crashed, opened, mut left_shut] = directions.map(|direction| shared(direction, replies));
    // Too few offsets open no lock wrongly, so an unexplained opening shows another mistake.
    let opens_wrongly = replies.iter().any(|(puzzle, reply)| *reply == Ok(true) && !opens(puzzle));
    if opens_wrongly && opened.is_empty() {
        left_shut
            .retain(|it| !matches!(it, Pattern::Shared { feature: Feature::Overhang(..), .. }));
    }
    nearly_constant(replies).into_iter().chain([crashed, opened, left_shut].concat()).collect()
}

/// Whether one answer for all would be far from right.
fn is_telling(replies: &[(Puzzle, Reply)]) -> bool {
    let open = replies.iter().filter(|(puzzle, _)| opens(puzzle)).count();
    open.min(replies.len() - open) >= FEWEST_FAILURES
}

/// One answer on 19 cases in 20, or more.
fn nearly_constant(replies: &[(Puzzle, Reply)]) -> Option<Pattern> {
    [false, true].into_iter().find_map(|answer| {
        let (count, cases) =
            (replies.iter().filter(|it| it.1 == Ok(answer)).count(), replies.len());
        (20 * count >= 19 * cases && is_telling(replies)).then_some(Pattern::NearlyConstant {
            answer,
            count,
            cases,
        })
    })
}

fn constant(replies: &[(Puzzle, Reply)]) -> Option<Pattern> {
    let answer = |reply: &Reply| match reply {
        Ok(opens) => Some(opens.to_string()),
        Err(Symptom::Wrong(text)) => Some(text.clone()),
        Err(_) => None,
    };
    let first = answer(&replies.first()?.1);
    (is_telling(replies) && replies.iter().all(|(_, reply)| answer(reply) == first))
        .then_some(Pattern::Constant { answer: first, cases: replies.len() })
}

fn swapped(replies: &[(Puzzle, Reply)]) -> Option<Pattern> {
    // To such a solver any other case breaks the contest's sizes, or has a lock with no holes.
    let is_fair = |Puzzle { key, lock }: &Puzzle| key.rows() == lock.rows() && has_holes(key);
    let (mut cases, mut failures) = (0, [0, 0]);
    for (puzzle, reply) in replies.iter().filter(|(puzzle, _)| is_fair(puzzle)) {
        let answer = crate::solve(&puzzle.lock, &puzzle.key).is_some();
        if *reply != Ok(answer) {
            return None;
        }
        cases += 1;
        failures[usize::from(answer)] += usize::from(answer != opens(puzzle));
    }
    // A solver that merely opens too little fails in one direction only.
    (!failures.contains(&0) && failures[0] + failures[1] >= FEWEST_FAILURES)
        .then_some(Pattern::Swapped { cases })
}

fn shared(direction: Direction, replies: &[(Puzzle, Reply)]) -> Vec<Pattern> {
    let (mut failed, mut others) = (Vec::new(), Vec::new());
    for (puzzle, reply) in replies {
        match has_failed(direction, puzzle, reply) {
            Some(true) => failed.push(Facts::new(puzzle)),
            Some(false) => others.push(Facts::new(puzzle)),
            None => {}
        }
    }
    let mut features = candidates(direction);
    let most_chance = LUCK / features.len() as f64;
    features.retain(|&feature| !failed.is_empty() && failed.iter().all(|case| case.has(feature)));

    let (count, mut patterns) = (failed.len(), Vec::new());
    // A search that ends early loses the last offsets most, but unlike a short range only at times.
    if features.contains(&Feature::EarlyClash) {
        let mostly_passes =
            |feature| others.iter().filter(|case| case.has(feature)).count() > count;
        features.retain(|&it| !(matches!(it, Feature::Overhang(..)) && mostly_passes(it)));
    }
    loop {
        let having = |feature| others.iter().filter(|case| case.has(feature)).count();
        let rarest = features.iter().copied().min_by_key(|&feature| having(feature));
        let stands_out = |&feature: &_| chance(count, having(feature), others.len()) < most_chance;
        let Some(feature) = rarest.filter(stands_out) else { return patterns };
        patterns.push(Pattern::Shared { direction, count, feature });
        others.retain(|case| case.has(feature));
        features.retain(|other| other.kind() != feature.kind());
    }
}

/// Whether a case failed in `direction`, or `None` if it could not have.
fn has_failed(direction: Direction, puzzle: &Puzzle, reply: &Reply) -> Option<bool> {
    match (direction, reply) {
        (Direction::Crashed, _) => Some(matches!(reply, Err(Symptom::Crash(_)))),
        (Direction::Opened, &Ok(answer)) if !opens(puzzle) => Some(answer),
        (Direction::LeftShut, &Ok(answer)) if opens(puzzle) => Some(!answer),
        _ => None,
    }
}

/// The chance that `failed` cases, drawn at random, are all among those with a feature that they
/// and `having` of the `others` have.
fn chance(failed: usize, having: usize, others: usize) -> f64 {
    (1..=failed).map(|drawn| (having + drawn) as f64 / (others + drawn) as f64).product()
}
