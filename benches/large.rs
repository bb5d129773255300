//! Large grids, and what more cores gain.

#[expect(dead_code, reason = "other benchmarks use the rest")]
mod timing;

use std::hint::black_box;

use lockfit::generate::{Family, Generator, Puzzle};
use lockfit::{Key, Lock, Placement, solve};

use timing::{Pass, is_timed, race};

/// `par_fit`, and its parallel path forced, beside `fit`, on a random puzzle that stays shut. The
/// lock has holes all over, so a small one leaves nearly every offset of a large key to be tried.
fn one_puzzle(key_side: usize, lock_side: usize) {
    let Puzzle { key, lock } =
        Generator::squares(Family::Random, key_side, lock_side, 1).unwrap().next_puzzle();
    let (prepared_key, prepared_lock) = (Key::new(&key), Lock::new(&lock));
    let searches: [&dyn Fn() -> Option<Placement>; 4] = [
        &|| solve(black_box(&key), &lock),
        &|| prepared_key.fit(black_box(&prepared_lock)),
        &|| prepared_key.par_fit_handing_over(black_box(&prepared_lock), None),
        &|| prepared_key.par_fit(black_box(&prepared_lock)),
    ];
    // Enough times over that a pass takes milliseconds.
    let shut = vec![false; if is_timed() { (8192 / key_side).pow(2).min(1000) } else { 1 }];
    let mut passes =
        searches.map(|search| Pass::new(&shut, || shut.iter().filter_map(|_| search()).count()));
    let micros = Vec::from_iter(race(21, &mut passes).iter().map(|nanos| nanos / 1e3));
    let times = String::from_iter(micros.iter().map(|time| format!("{time:>10.2}")));
    println!("{key_side:>5}/{lock_side}{times}{:>7.1}", micros[1] / micros[3]);
}

fn main() {
    println!("microseconds, with {} threads", rayon::current_num_threads());
    println!("key/lock     solve       fit    forced   par_fit   gain");
    for key_side in [20, 64, 128, 256, 512, 768, 1024, 2048] {
        one_puzzle(key_side, 20);
    }
    one_puzzle(4096, 64);
}
