//! Every kernel at every width, on heap buffers of exactly the input's size: `.ci/valgrind` runs
//! this to see that none reads past one.

use lockfit::baseline::naive_placements;
use lockfit::format::{Form, Parser, Source, Wanted};
use lockfit::generate::{Family, Generator};
use lockfit::{Cpu, Grid, Key, Lock, Part, solution_on, solve_on};

#[test]
#[cfg(target_arch = "x86_64")]
fn avx2_is_used_where_the_cpu_has_it() {
    assert_eq!(Cpu::detect().name() == "avx2", is_x86_feature_detected!("avx2"));
}

#[test]
fn packing_and_searching() {
    for (cpu, cols) in Cpu::all().flat_map(|cpu| (1..=130).map(move |cols| (cpu, cols))) {
        let size = Some((cols.min(cols % 34 + 1), cols));
        let puzzle = Generator::new(Family::Planted, size, size, 1).unwrap().next_puzzle();
        let [key_rows, lock_rows]: [Vec<Box<[u8]>>; 2] = [&puzzle.key, &puzzle.lock]
            .map(|grid| grid.to_rows().into_iter().map(Box::from).collect());
        let first = naive_placements(&key_rows, &lock_rows).unwrap().first().copied();

        let key = Grid::from_rows_on(cpu, Part::Key, &key_rows).unwrap();
        let cells = lock_rows.concat().into_boxed_slice();
        let lock = Grid::from_cells(lock_rows.len(), cols, &cells).unwrap();
        assert_eq!(solution_on(cpu, &key_rows, &lock_rows), Ok(true));
        assert_eq!(solve_on(cpu, &key, &lock), first);
        let prepared = Box::new((Key::new_on(cpu, &key), Lock::new_on(cpu, &lock)));
        assert_eq!(prepared.0.fit(&prepared.1), first);
    }
}

#[test]
fn reading_json() {
    for (cpu, cols) in Cpu::all().flat_map(|cpu| (1..=70).map(move |cols| (cpu, cols))) {
        let spaced = format!(r#"{{"key": [[1]], "lock": {:?}}}"#, vec![vec![1; cols]; 2]);
        let text =
            [spaced.replace(' ', ""), spaced].map(|json| format!("{json}\n{json}")).join("\n");
        let mut locks = Vec::new();
        let Ok(()) = Source::new(Box::new(text.as_bytes()), Some(Form::Jsonl), Wanted::Puzzles)
            .for_each::<_, std::convert::Infallible>(
            &mut Parser::new(cpu),
            |batch, at| batch.locks.get(at),
            |_, note| panic!("{note}"),
            |record| {
                locks.push(record.puzzle.unwrap().to_rows());
                Ok(())
            },
        );
        assert_eq!(locks, vec![vec![vec![1; cols]; 2]; 4]);
    }
}
