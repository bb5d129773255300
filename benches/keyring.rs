//! A keyring of a million 20×20 keys beside a loop of `solve` over them, on one thread; and, with
//! the feature `cli`, `lockfit match` beside `lockfit solve`.
//!
//! An argument picks one part: `look-up`, `range`, `hard` or `command`.

mod timing;

use std::ops::Range;

use lockfit::generate::{Dice, Family, Generator};
use lockfit::{Grid, Keyring, Lock, Placement, solve};
use timing::{race, rival};

const SIDE: usize = 20;

type Found = Vec<(usize, Placement)>;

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

fn by_loop(keys: &[Grid], lock: &Grid, range: Range<usize>) -> Found {
    range.filter_map(|index| Some((index, solve(&keys[index], lock)?))).collect()
}

/// Preparing the lock is part of the time.
fn by_ring(ring: &Keyring, lock: &Grid, range: Range<usize>) -> Found {
    ring.matches_in(&Lock::new(lock), range).collect()
}

/// The nanoseconds that the loop and the keyring take for one lock, on which they must agree.
fn both_ways(keys: &[Grid], ring: &Keyring, lock: &Grid, range: Range<usize>) -> (f64, f64) {
    let (mut expected, mut found) = (Vec::new(), Vec::new());
    let times = race(
        3,
        1,
        &mut [
            rival(|_| expected = by_loop(keys, lock, range.clone())),
            rival(|_| found = by_ring(ring, lock, range.clone())),
        ],
    );
    assert!(found == expected, "the keyring and the loop differ on\n{lock}");
    (times[0], times[1])
}

/// A lock without its last row and column, so that the index covers no key.
fn shrunk((index, lock): (usize, Grid)) -> (usize, Grid) {
    let masks = lock.to_masks().unwrap();
    let masks = Vec::from_iter(masks[..SIDE - 1].iter().map(|mask| mask % (1 << (SIDE - 1))));
    (index, Grid::from_masks(SIDE - 1, &masks).unwrap())
}

fn look_ups(count: usize) {
    const PARTS: usize = 4;
    let keys = keys_of(Family::Planted, count);
    let ((bytes, ring), mut dice) = (weigh(&keys), Dice::new(2));
    println!("{count} keys, at {bytes} bytes each; the loop runs {PARTS} locks");
    println!("lock  overhang    locks  keys that open  loop, ms  look-up, µs     ratio");
    for (side, overhang, share) in
        [(20, 8, 10), (20, 12, 50), (20, 16, 500), (20, 19, 2000), (19, 8, count)]
    {
        let per_part = (count / share).div_ceil(PARTS);
        let locks = (0..per_part * PARTS).map(|_| stamp(&keys, overhang, &mut dice));
        let locks = Vec::from_iter(locks.map(|it| if side < SIDE { shrunk(it) } else { it }));
        let mut opened = [0; PARTS];
        let look_up = |(index, lock): &(usize, Grid)| {
            let found = by_ring(&ring, lock, 0..count);
            assert!(found.binary_search_by_key(index, |&(index, _)| index).is_ok());
            found.len()
        };
        let times = race(
            3,
            PARTS,
            &mut [
                rival(|part| by_loop(&keys, &locks[part].1, 0..count)),
                rival(|part| {
                    opened[part] = locks[part * per_part..][..per_part].iter().map(look_up).sum()
                }),
            ],
        );
        let (locks, looping, look_up) = (locks.len(), times[0], times[1] / per_part as f64);
        let opened = opened.iter().sum::<usize>() as f64 / locks as f64;
        let (ratio, looping, look_up) = (looping / look_up, looping / 1e6, look_up / 1e3);
        println!(
            "{side:4}{overhang:10}{locks:9}{opened:16.1}{looping:10.1}{look_up:13.2}{ratio:10.1}"
        );
    }
}

/// The slowest of many locks, on 1,000 of the keys.
fn ranges(count: usize) {
    let keys = keys_of(Family::Planted, count);
    let (ring, mut dice) = (Keyring::new(keys.iter().collect()), Dice::new(4));
    let mut locks =
        vec![draw(|_, _| true), draw(|_, _| false), draw(|row, col| (row, col) != (0, 0))];
    for overhang in (0..SIDE).cycle().take(100) {
        let lock = stamp(&keys, overhang, &mut dice);
        locks.extend([lock.1.clone(), shrunk(lock).1]);
    }
    let slowest = locks.iter().fold((0.0, 0.0), |slowest: (f64, f64), lock| {
        let start = dice.below(count - 1000);
        let (looping, looking) = both_ways(&keys, &ring, lock, start..start + 1000);
        (slowest.0.max(looping / 1e3), slowest.1.max(looking / 1e3))
    });
    println!("the slowest of {} locks on 1000 of {count} keys", locks.len());
    println!(
        "loop {:.0} µs, matches_in {:.0} µs, ratio {:.2}",
        slowest.0,
        slowest.1,
        slowest.1 / slowest.0
    );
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
        let times: Vec<_> =
            locks.iter().map(|lock| both_ways(&keys, &ring, lock, 0..count)).collect();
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
        let times = race(
            2,
            1,
            &mut [matching, solving].map(|mut command| {
                timing::wall_rival(move |_| {
                    assert!(command.stdout(Stdio::null()).status().unwrap().success())
                })
            }),
        );
        let (matching, solving) = (times[0] / 1e9, times[1] / 1e9);
        println!("{threads:>7}{matching:26.2}{solving:18.2}{:7.2}", matching / solving);
    }
}

fn main() {
    let count = if timing::is_timed() { 1_000_000 } else { 2_000 };
    let run = |name: &str, part: fn(usize)| {
        if timing::runs(name) {
            part(count);
            println!();
        }
    };
    run("look-up", look_ups);
    run("range", ranges);
    run("hard", hard_keys);
    #[cfg(feature = "cli")]
    run("command", |count| command(count / 10));
}
