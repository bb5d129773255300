//! `lockfit solve` on a cached file of 20×20 puzzles, beside `wc -l` and serde_json; its peak
//! memory; and `lockfit gen`. Needs Linux, and 600 MB of room for a temporary file.

use std::fs::{self, File};
use std::io::{self, BufRead, BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use lockfit::generate::{Dice, Family};

const LOCKFIT: &str = env!("CARGO_BIN_EXE_lockfit");

fn generate(family: Family, count: usize) -> Command {
    let mut command = Command::new(LOCKFIT);
    command.args(["gen", "--key-size", "20", "--lock-size", "20", "--family", family.name()]);
    command.args(["--count", &count.to_string()]);
    command
}

/// The five families, shuffled together.
fn puzzles(count: usize) -> io::Result<Vec<String>> {
    let mut lines = Vec::new();
    for family in Family::TIMED {
        for line in generate(family, count / 5).output()?.stdout.lines() {
            lines.push(line?);
        }
    }
    let mut dice = Dice::new(1);
    lines.sort_by_cached_key(|_| dice.word());
    Ok(lines)
}

/// Rewrites a line of `lockfit gen`, which is compact and starts with an id.
type Layout = fn(&str) -> String;

const LAYOUTS: [(&str, Layout); 6] = [
    ("compact", without_id),
    ("compact, ids", str::to_owned),
    ("spaced", |line| spaced(&without_id(line))),
    ("spaced, ids", spaced),
    ("a nested field", |line| line.replacen('{', r#"{"meta":{"score":0.5},"#, 1)),
    ("off the fast path", |line| line.replace("[[", "[ [")),
];

fn without_id(line: &str) -> String {
    format!("{{{}", line.split_once(',').unwrap().1)
}

fn spaced(line: &str) -> String {
    line.replace(',', ", ").replace(':', ": ")
}

fn write(path: &Path, lines: &[String], layout: Layout) -> io::Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    for line in lines {
        writeln!(file, "{}", layout(line))?;
    }
    // So that no write-back runs beside the measurements.
    file.into_inner()?.sync_all()
}

fn millis(command: &mut Command) -> f64 {
    let start = Instant::now();
    assert!(command.stdout(Stdio::null()).status().unwrap().success());
    start.elapsed().as_secs_f64() * 1e3
}

/// The median of each command, run in turn so that they meet the same noise. Slow ones run less.
fn medians<const N: usize>(mut commands: [Command; N], runs: usize) -> [f64; N] {
    let start = Instant::now();
    let in_time = (0..runs).take_while(|_| start.elapsed().as_secs() < 20);
    let rounds: Vec<_> = in_time.map(|_| commands.each_mut().map(millis)).collect();
    std::array::from_fn(|index| {
        let mut times: Vec<f64> = rounds.iter().map(|round| round[index]).collect();
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    })
}

/// Checks the syntax and builds nothing, which is the least that serde_json can do.
fn serde_millis(path: &Path) -> io::Result<f64> {
    let text = fs::read_to_string(path)?;
    let start = Instant::now();
    for line in text.lines() {
        serde_json::from_str::<serde::de::IgnoredAny>(line)?;
    }
    Ok(start.elapsed().as_secs_f64() * 1e3)
}

/// The peak resident memory, read while the command still waits for the end of its last input.
fn peak_memory(
    files: &[&Path],
    feed: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<String> {
    let mut command = Command::new(LOCKFIT);
    command.arg("solve").args(files).arg("-").stdin(Stdio::piped()).stdout(Stdio::null());
    let mut child = command.spawn()?;
    let mut input = BufWriter::new(child.stdin.take().unwrap());
    feed(&mut input)?;
    input.flush()?;
    let status = fs::read_to_string(format!("/proc/{}/status", child.id()))?;
    drop(input);
    assert!(child.wait()?.success());
    Ok(status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap().trim().to_owned())
}

fn main() -> io::Result<()> {
    let is_timed = std::env::args().any(|argument| argument == "--bench");
    let (count, runs) = if is_timed { (200_000, 31) } else { (500, 1) };
    let (lines, folder) = (puzzles(count)?, tempfile::tempdir()?);
    let path = folder.path().join("puzzles.jsonl");

    println!("{count} puzzles, milliseconds  wc -l  1 thread  ratio  2 threads  ratio  serde_json");
    for (name, layout) in LAYOUTS {
        write(&path, &lines, layout)?;
        let commands = [
            &["wc", "-l"][..],
            &[LOCKFIT, "solve", "--threads", "1"],
            &[LOCKFIT, "solve", "--threads", "2"],
        ];
        let commands = commands.map(|words| {
            let mut command = Command::new(words[0]);
            command.args(&words[1..]).arg(&path);
            command
        });
        let [wc, one, two] = medians(commands, runs);
        let (serde, [one_ratio, two_ratio]) = (serde_millis(&path)?, [one / wc, two / wc]);
        println!("{name:28}{wc:7.1}{one:10.1}{one_ratio:7.2}{two:11.1}{two_ratio:7.2}{serde:12.0}");
    }

    write(&path, &lines, spaced)?;
    let as_lines = |times: usize| {
        let lines = &lines;
        move |input: &mut dyn Write| {
            lines.iter().cycle().take(times).try_for_each(|line| writeln!(input, "{line}"))
        }
    };
    // More than a pipe holds, so that the file before it is done when the last of this is taken.
    println!("peak memory, the file: {}", peak_memory(&[&path], as_lines(500))?);
    println!("peak memory, ten times the lines: {}", peak_memory(&[], as_lines(10 * count))?);
    let as_array = |input: &mut dyn Write| {
        write!(input, "[{}", lines[0])?;
        lines.iter().cycle().take(10 * count).try_for_each(|line| write!(input, ",{line}"))?;
        write!(input, "]")
    };
    println!("peak memory, as many in one array: {}", peak_memory(&[], as_array)?);

    for family in Family::TIMED {
        let [time] = medians([generate(family, count)], runs.min(3));
        println!("gen, {family}: {:.0} puzzles a second", count as f64 / time * 1e3);
    }
    Ok(())
}
