//! A keyring of a million 20×20 keys beside a loop of `solve` over them, on one thread; and, with
//! the feature `cli`, `lockfit match` beside `lockfit solve`.
//!
//! An argument picks one part: `look-up`, `hard`, `build` or `command`.

use std::hint::black_box;
use std::time::Instant;

use lockfit::generate::{Dice, Family, Generator};
use lockfit::{Grid, Grids, Keyring, Lock, Placement, solve};

const SIDE: usize = 20;

type Found = Vec<(usize, Placement)>;

fn seconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = black_box(work());
    (start.elapsed().as_secs_f64(), result)
}

fn keys_of(family: Family, count: usize) -> Vec<Grid> {
    let puzzles = Generator::squares(family, SIDE, SIDE, 1).unwrap();
    puzzles.take(count).map(|puzzle| puzzle.key).collect()
}

fn draw(is_bump: impl Fn(usize, usize) -> bool) -> Grid {
    let mask = |row: usize| (0..SIDE).map(|col| u64::from(is_bump(row, col)) << col).sum();
    Grid::from_masks(SIDE, &std::array::from_fn::<u64, SIDE, _>(mask)).unwrap()
}

/// A lock with a hole, stamped from a random key at a random turn, with up to `overhang` cells of
/// the key past an edge each way. Returns the key's index too.
fn stamp(keys: &[Grid], overhang: usize, dice: &mut Dice) -> (usize, Grid) {
    loop {
        let (index, turns) = (dice.below(keys.len()), dice.below(4));
        let [down, right] = [(); 2].map(|()| dice.between(0, 2 * overhang).wrapping_sub(overhang));
        let lock = draw(|row, col| {
            let cell = (row.wrapping_sub(down), col.wrapping_sub(right));
            let (row, col) =
                (0..turns).fold(cell, |(row, col), _| ((SIDE - 1).wrapping_sub(col), row));
            keys[index].get(row, col) != Some(true)
        });
        if lock != draw(|_, _| true) {
            return (index, lock);
        }
    }
}

fn by_loop(keys: &[Grid], lock: &Grid, found: &mut Found) {
    found.clear();
    found.extend(
        keys.iter().enumerate().filter_map(|(index, key)| Some((index, solve(key, lock)?))),
    );
}

/// Preparing the lock is part of the time.
fn by_ring(ring: &Keyring, lock: &Grid, found: &mut Found) {
    found.clear();
    found.extend(ring.matches(&Lock::new(lock)));
}

/// The seconds that the loop and the keyring take for one lock, on which they must agree.
fn both_ways(keys: &[Grid], ring: &Keyring, lock: &Grid, runs: usize) -> (f64, f64) {
    let (mut expected, mut found) = (Vec::new(), Vec::new());
    let (mut looping, mut looking) = (f64::MAX, f64::MAX);
    // They take turns, so that noise hits both alike.
    for _ in 0..runs {
        looping = looping.min(seconds(|| by_loop(keys, lock, &mut expected)).0);
        looking = looking.min(seconds(|| by_ring(ring, lock, &mut found)).0);
    }
    assert!(found == expected, "the keyring and the loop differ on\n{lock}");
    (looping, looking)
}

fn look_ups(count: usize) {
    let keys = keys_of(Family::Planted, count);
    let ring = Keyring::new(keys.iter().collect());
    let mut dice = Dice::new(2);
    println!("{count} keys\noverhang    locks  keys that open  loop, ms  look-up, µs     ratio");
    for (overhang, locks) in
        [(8, count / 10), (12, count / 50), (16, count / 500), (19, count / 1000)]
    {
        let locks: Vec<_> = (0..locks).map(|_| stamp(&keys, overhang, &mut dice)).collect();
        let (mut found, mut opened) = (Vec::new(), 0);
        let (total, ()) = seconds(|| {
            for (index, lock) in &locks {
                by_ring(&ring, lock, &mut found);
                assert!(found.binary_search_by_key(index, |&(index, _)| index).is_ok());
                opened += found.len();
            }
        });
        let loops: Vec<_> =
            locks.iter().take(6).map(|(_, lock)| both_ways(&keys, &ring, lock, 1).0).collect();
        let looping = loops.iter().sum::<f64>() / loops.len() as f64;
        let [look_up, opened] = [total, opened as f64].map(|sum| sum / locks.len() as f64);
        let (locks, ratio) = (locks.len(), looping / look_up);
        let (looping, look_up) = (looping * 1e3, look_up * 1e6);
        println!("{overhang:8}{locks:9}{opened:16.1}{looping:10.1}{look_up:13.2}{ratio:10.0}");
    }
}

/// Keys that look alike to the index, on locks that they open, nearly open, or all open.
fn hard_keys(count: usize) {
    let all = |key: Grid| (Family::NearMiss, Some(key));
    let kinds = [
        ("sparse", (Family::Sparse, None)),
        ("periodic", (Family::Periodic, None)),
        ("all equal", all(keys_of(Family::Planted, 1).remove(0))),
        ("all diagonal", all(draw(|row, col| row == col))),
    ];
    println!("keys          bytes a key  look-up ÷ loop: all locks  the worst lock");
    let mut dice = Dice::new(3);
    for (name, (family, key)) in kinds {
        let keys = key.map_or_else(|| keys_of(family, count), |key| vec![key; count]);
        let (bytes, ring) = weigh(&keys);
        let mut locks = vec![draw(|_, _| true), draw(|row, col| (row, col) != (0, 0))];
        locks.extend([8, 19, 19, 19].map(|overhang| stamp(&keys, overhang, &mut dice).1));
        locks.extend(Generator::squares(family, SIDE, SIDE, 1).unwrap().take(2).map(|it| it.lock));
        let times: Vec<_> = locks.iter().map(|lock| both_ways(&keys, &ring, lock, 3)).collect();
        let (looping, looking) =
            times.iter().fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        let worst = times.iter().map(|(looping, looking)| looking / looping).fold(0.0, f64::max);
        println!("{name:14}{bytes:11}{:27.2}{worst:16.2}", looking / looping);
    }
}

/// A keyring, and its bytes for each key, those of the keys included.
fn weigh(keys: &[Grid]) -> (i64, Keyring) {
    let mut ring = None;
    let used = allocation_counter::measure(|| ring = Some(Keyring::new(keys.iter().collect())));
    (used.bytes_current / keys.len() as i64, ring.unwrap())
}

fn building(most: usize) {
    println!("   keys  bytes a key  µs a key  loops  µs a key on all threads");
    for count in [most / 10, most] {
        let keys = keys_of(Family::Planted, count);
        let (bytes, ring) = weigh(&keys);
        let mut dice = Dice::new(4);
        let loops = (0..5).map(|_| both_ways(&keys, &ring, &stamp(&keys, 8, &mut dice).1, 1).0);
        let looping = loops.sum::<f64>() / 5.0;
        let [alone, pooled] =
            [Keyring::new, Keyring::par_new].map(|build: fn(Grids) -> Keyring| {
                let keys = ring.keys().clone();
                seconds(|| build(keys)).0
            });
        let [each, each_pooled] = [alone, pooled].map(|time| time * 1e6 / count as f64);
        println!("{count:7}{bytes:13}{each:10.2}{:7.1}{each_pooled:25.2}", alone / looping);
    }
}

/// All pairs of `count` keys and as many locks, beside `lockfit solve` on 50 times `count` puzzles.
#[cfg(feature = "cli")]
fn command(count: usize) {
    use std::process::{Command, Stdio};

    let keys = keys_of(Family::Planted, count);
    let mut dice = Dice::new(5);
    let locks: Vec<_> = (0..count).map(|_| stamp(&keys, 8, &mut dice)).collect();
    let field =
        |name: &str, grid: &Grid| format!("\"{name}\":{:?}", grid.to_rows()).replace(' ', "");
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str, fields: &dyn Fn(usize) -> String| {
        let path = folder.path().join(name);
        let text: String = (0..count).map(|at| format!("{{{}}}\n", fields(at))).collect();
        std::fs::write(&path, text).unwrap();
        path
    };
    let key_file = save("keys.jsonl", &|at| field("key", &keys[at]));
    let lock_file = save("locks.jsonl", &|at| field("lock", &locks[at].1));
    let puzzle_file = save("puzzles.jsonl", &|at| {
        format!("{},{}", field("key", &keys[locks[at].0]), field("lock", &locks[at].1))
    });

    println!("threads  match {count} × {count}, s  solve {}, s  ratio", 50 * count);
    for threads in ["1", "2"] {
        let lockfit = |name: &str| {
            let mut command = Command::new(env!("CARGO_BIN_EXE_lockfit"));
            command.args([name, "--threads", threads]);
            command
        };
        let (mut matching, mut solving) = (lockfit("match"), lockfit("solve"));
        matching.args([&key_file, &lock_file]);
        solving.args([&puzzle_file; 50]);

        let lines = String::from_utf8(matching.output().unwrap().stdout).unwrap();
        assert_eq!(lines.lines().count(), count);
        for (line, (index, _)) in lines.lines().zip(&locks) {
            assert!(line.contains(&format!("\"index\":{index},")), "{line}");
        }
        let [matching, solving] = [matching, solving].map(|mut command| {
            let mut run = || assert!(command.stdout(Stdio::null()).status().unwrap().success());
            seconds(&mut run).0.min(seconds(run).0)
        });
        println!("{threads:>7}{matching:26.2}{solving:18.2}{:7.2}", matching / solving);
    }
}

fn main() {
    let (flags, parts): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|it| it.starts_with('-'));
    let count = if flags.iter().any(|flag| flag == "--bench") { 1_000_000 } else { 2_000 };
    let run = |name: &str, part: fn(usize)| {
        if parts.is_empty() || parts.iter().any(|part| part == name) {
            part(count);
            println!();
        }
    };
    run("look-up", look_ups);
    run("hard", hard_keys);
    run("build", building);
    #[cfg(feature = "cli")]
    run("command", |count| command(count / 10));
}
