//! `lockfit solve` on cached files beside `wc -l`, on each code path, and at ten times the size;
//! its peak memory; and `lockfit gen`. Needs Linux, and 300 MB of room for a temporary file.
//!
//! Name sections to run only those: `cargo bench --bench files -- layouts paths`.

mod timing;

use std::fs;
use std::io::{self, BufWriter, Write};
use std::num::NonZero;
use std::path::Path;
use std::process::{Command, Stdio};

use lockfit::Cpu;

use lockfit::cli::input::{Input, Wanted, literal};
use lockfit::cli::solve::{Pipeline, Progress, Solver, Style};
use lockfit::generate::{Dice, Family, Generator, Puzzle};
use timing::runs;

const LOCKFIT: &str = env!("CARGO_BIN_EXE_lockfit");

/// A puzzle's grids as compact JSON, and its answer.
struct Case {
    key: String,
    lock: String,
    opens: bool,
}

/// Puzzles of `families`, shuffled together. With no `side` they are of mixed contest sizes.
fn cases(families: &[Family], side: Option<usize>, count: usize) -> Vec<Case> {
    let size = side.map(|side| (side, side));
    let case = |Puzzle { key, lock }: Puzzle| {
        let opens = lockfit::solve(&key, &lock).is_some();
        let [key, lock] = [key, lock].map(|grid| {
            let mut text = Vec::new();
            literal::write(&mut text, &grid);
            String::from_utf8(text).unwrap()
        });
        Case { key, lock, opens }
    };
    let puzzles = |&family: &Family| {
        Generator::new(family, size, size, 1).unwrap().take(count / families.len())
    };
    let (mut cases, mut dice) =
        (Vec::from_iter(families.iter().flat_map(puzzles).map(case)), Dice::new(1));
    cases.sort_by_cached_key(|_| dice.word());
    cases
}

/// A file's start, a record with `$K` and `$L` for its grids, how those are respelled, and its end.
#[derive(Clone, Copy)]
struct Layout(&'static str, &'static str, fn(&str) -> String, &'static str);

const LINE: &str = "{\"key\":$K,\"lock\":$L}\n";
const SPACED_LINE: &str = "{\"id\": 1234, \"key\": $K, \"lock\": $L}\n";
const COMPACT: Layout = Layout("", LINE, str::to_owned, "");
const WITH_IDS: Layout = Layout("", "{\"id\":1234,\"key\":$K,\"lock\":$L}\n", str::to_owned, "");
const SPACED: Layout = Layout("", SPACED_LINE, spaced, "");
const ARRAY: Layout = Layout("[", "{\"key\":$K,\"lock\":$L},", str::to_owned, "]");
const CSV: Layout = Layout(",id,key,lock\n", "1234,p1234,\"$K\",\"$L\"\n", spaced, "");
const PRETTY: Layout =
    Layout("[\n", "  {\n    \"key\": $K,\n    \"lock\": $L\n  },\n", pretty, "]\n");

const LAYOUTS: [(&str, Layout); 10] = [
    ("compact", COMPACT),
    ("compact, ids", WITH_IDS),
    ("json.dumps, ids", SPACED),
    (
        "a nested field",
        Layout("", "{\"meta\":{\"score\":0.5},\"key\":$K,\"lock\":$L}\n", str::to_owned, ""),
    ),
    ("one array", ARRAY),
    ("rows as strings", Layout("", LINE, strings, "")),
    ("CSV from pandas", CSV),
    ("pretty-printed", PRETTY),
    ("cells as true", Layout("", LINE, |grid| grid.replace('0', "false").replace('1', "true"), "")),
    ("cells as 1.0", Layout("", LINE, |grid| grid.replace('0', "0.0").replace('1', "1.0"), "")),
];

const FORMS: [(&str, Layout); 12] = [
    ("JSON Lines", COMPACT),
    ("a JSON array", ARRAY),
    (
        "wrapped JSON",
        Layout(
            "{\"cases\":[",
            "{\"key\":$K,\"lock\":$L},",
            str::to_owned,
            "{\"key\":[[0]],\"lock\":[[0]]}]}",
        ),
    ),
    ("CSV", CSV),
    ("calls", Layout("", "print(solution($K, $L))\n", spaced, "")),
    ("calls on one line", Layout("", "solution($K, $L); ", spaced, "")),
    ("variables", Layout("", "a = $K\nb = $L\nassert solution(a, b)\n", spaced, "")),
    ("a list of cases", Layout("cases = [\n", "  ($K, $L),\n", spaced, "]")),
    ("a Markdown table", Layout("| key | lock |\n", "| $K | $L |\n", spaced, "")),
    ("unclosed /*", Layout("", "$K $L /* see\n", spaced, "")),
    ("rows", Layout("", "$K\n\n$L\n\n", rows, "")),
    ("labelled rows", Layout("", "lock\n$L\nkey\n$K\n", rows, "")),
];

fn spaced(grid: &str) -> String {
    grid.replace(',', ", ")
}

fn strings(grid: &str) -> String {
    format!("[\"{}\"]", rows(grid).replace(' ', "").replace('\n', "\",\""))
}

fn rows(grid: &str) -> String {
    grid.trim_matches(['[', ']']).replace("],[", "\n").replace(',', " ")
}

/// As `json.dump` with an indent of 2 writes it.
fn pretty(grid: &str) -> String {
    let cells = rows(grid).replace('\n', ";").replace(' ', ",\n        ");
    format!(
        "[\n      [\n        {}\n      ]\n    ]",
        cells.replace(';', "\n      ],\n      [\n        ")
    )
}

impl Layout {
    fn records(self, cases: &[Case]) -> String {
        let record = |case: &Case| {
            self.1.replace("$K", &self.2(&case.key)).replace("$L", &self.2(&case.lock))
        };
        cases.iter().map(record).collect()
    }

    fn write(self, out: &mut dyn Write, records: &str, times: usize) -> io::Result<()> {
        out.write_all(self.0.as_bytes())?;
        (0..times).try_for_each(|_| out.write_all(records.as_bytes()))?;
        out.write_all(self.3.as_bytes())
    }
}

fn open_count(cases: &[Case]) -> usize {
    cases.iter().filter(|case| case.opens).count()
}

/// The least seconds of each of `count` things.
fn race(count: usize, rounds: usize, run: impl Fn(usize)) -> Vec<f64> {
    let run = &run;
    let mut rivals =
        Vec::from_iter((0..count).map(|index| timing::wall_rival(move |_| run(index))));
    timing::race(rounds, 1, &mut rivals).iter().map(|nanoseconds| nanoseconds / 1e9).collect()
}

fn run(mut command: Command) {
    assert!(command.stdout(Stdio::null()).status().unwrap().success());
}

/// Answers `text` on one thread of this process, and checks how many locks open.
fn answer(cpu: Cpu, text: &[u8], opens: usize) {
    let pipeline = Pipeline::new(cpu, NonZero::new(1));
    let source = &mut Input::new(Box::new(text), None, Wanted::Puzzles);
    let (solver, progress) = (
        Solver::new(Style::Json { all: false, nearest: false }, &pipeline),
        &mut Progress::default(),
    );
    let tally = pipeline.run("bench", source, &solver, &mut io::sink(), progress);
    assert_eq!((tally.open, tally.errors), (opens as u64, 0));
}

fn layout_row(
    name: &str,
    layout: Layout,
    cases: &[Case],
    bytes: usize,
    rounds: usize,
) -> io::Result<()> {
    let (records, mut file) = (layout.records(cases), tempfile::NamedTempFile::new()?);
    let times = bytes.div_ceil(records.len());
    layout.write(&mut file, &records, times)?;
    // So that no write-back runs beside the measurements.
    file.as_file().sync_all()?;
    let words = [
        &["wc", "-l"][..],
        &[LOCKFIT, "solve", "--threads", "1"],
        &[LOCKFIT, "solve", "--threads", "2"],
    ];
    let command = |index: usize| {
        let (words, file) = (words[index], file.path());
        let mut command = Command::new(words[0]);
        command.args(&words[1..]).arg(file);
        command
    };
    let answers = String::from_utf8(command(1).output()?.stdout).unwrap();
    let opens = answers.lines().map(|line| line.contains("\"opens\":true"));
    assert!(opens.eq((0..times).flat_map(|_| cases).map(|case| case.opens)));

    let seconds = race(3, rounds, |index| run(command(index)));
    let [wc, one, two] = [0, 1, 2].map(|index| seconds[index] * 1e9 / (times * cases.len()) as f64);
    println!("{name:22}{wc:8.0}{one:10.0}{:7.2}{two:11.0}{:7.2}", one / wc, two / wc);
    Ok(())
}

/// The peak resident memory, read while the command still waits for the end of its input.
fn peak_memory(layout: Layout, records: &str, times: usize) -> io::Result<String> {
    let mut child =
        Command::new(LOCKFIT).arg("solve").stdin(Stdio::piped()).stdout(Stdio::null()).spawn()?;
    let mut input = BufWriter::new(child.stdin.take().unwrap());
    layout.write(&mut input, records, times)?;
    input.flush()?;
    let status =
        fs::read_to_string(Path::new("/proc").join(child.id().to_string()).join("status"))?;
    drop(input);
    assert!(child.wait()?.success());
    Ok(status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap().trim().to_owned())
}

fn main() -> io::Result<()> {
    let (count, bytes, rounds) =
        if timing::is_timed() { (10_000, 200 << 20, 9) } else { (100, 1, 1) };
    let twenty = cases(Family::TIMED, Some(20), count);

    if runs("layouts") {
        println!("ns a puzzle, at 20/20    wc -l  1 thread  ratio  2 threads  ratio");
        for (name, layout) in LAYOUTS {
            layout_row(name, layout, &twenty, bytes, rounds)?;
        }
        let mixed = cases(&[Family::Mixed], None, 5 * count);
        layout_row("mixed contest sizes", WITH_IDS, &mixed, bytes, rounds)?;
    }
    if runs("paths") {
        println!(
            "\nJSON Lines in memory, at 20/20: ns a puzzle, and the multiple of the fastest path"
        );
        let (cpus, text) = (Vec::from_iter(Cpu::all()), COMPACT.records(&twenty));
        let times = race(cpus.len(), 5 * rounds, |at| {
            answer(cpus[at], text.as_bytes(), open_count(&twenty))
        });
        for (cpu, time) in cpus.iter().zip(&times) {
            println!(
                "{:22}{:8.0}{:7.2}",
                cpu.name(),
                time * 1e9 / count as f64,
                time / times[cpus.len() - 1]
            );
        }
    }
    if runs("growth") {
        let small = cases(Family::TIMED, Some(3), count * 4 / 5);
        println!("\nms, at 3/3           {:9}{:9}  ratio", small.len(), 10 * small.len());
        for (name, layout) in FORMS {
            let (records, mut texts) = (layout.records(&small), [Vec::new(), Vec::new()]);
            layout.write(&mut texts[0], &records, 1)?;
            layout.write(&mut texts[1], &records, 10)?;
            let opens = [1, 10].map(|times| times * open_count(&small));
            let times = race(2, rounds.min(3), |at| answer(Cpu::detect(), &texts[at], opens[at]));
            println!(
                "{name:22}{:8.1}{:9.1}{:7.1}",
                times[0] * 1e3,
                times[1] * 1e3,
                times[1] / times[0]
            );
        }
    }
    if runs("memory") {
        println!("\npeak memory, for {} puzzles and for ten times as many", 4 * count);
        for (name, layout) in [("JSON Lines", SPACED), ("a JSON array", ARRAY), ("CSV", CSV)] {
            let records = layout.records(&twenty);
            println!(
                "{name:22}{:>10}{:>10}",
                peak_memory(layout, &records, 4)?,
                peak_memory(layout, &records, 40)?
            );
        }
    }
    if runs("gen") {
        for &family in Family::TIMED {
            let time = race(1, rounds.min(3), |_| {
                let mut command = Command::new(LOCKFIT);
                command.args(["gen", "--key-size", "20", "--lock-size", "20"]);
                command.args(["--family", family.name(), "--count", &(10 * count).to_string()]);
                run(command);
            })[0];
            println!("gen, {family}: {:.0} puzzles a second", 10.0 * count as f64 / time);
        }
    }
    Ok(())
}
