//! `lockfit solve` between pipes, and at its limits.

use std::io::{self, BufRead, BufReader, Read, Write};

use crate::run::*;

/// A child that another test is just starting may hold the other end for a moment, so this waits.
fn closed_pipe() -> io::PipeWriter {
    let (_, mut writer) = io::pipe().unwrap();
    while writer.write_all(&[0; 4096]).is_ok() {}
    writer
}

#[test]
fn a_line_is_answered_before_the_next_is_sent() {
    for (flags, first) in [
        (&["solve"][..], &*sample()),
        (&["solve", "--threads", "1"], &sample()),
        (&["solve", "--form", "jsonl"], "x\n"),
    ] {
        let mut child = command(flags).spawn().unwrap();
        let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let mut answers = BufReader::new(stdout).lines();
        for line in [first, &sample(), "{\"key\":[[\n", &sample()] {
            stdin.write_all(line.as_bytes()).unwrap();
            let answer = answers.next().unwrap().unwrap();
            assert_eq!(answer == OPENS.trim(), line == sample(), "{answer}");
        }
        drop(stdin);
        assert_eq!(child.wait().unwrap().code(), Some(2));
    }
}

#[test]
fn a_damaged_first_line_holds_up_no_answer() {
    for first in ["x", "{\"key\":[[", "{\"id\":1,\"ke", "ey\":[[1]],\"lock\":[[0]]}", "[1]"] {
        let mut child = command(&["solve", "--brief"]).spawn().unwrap();
        let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        stdin.write_all(format!("{first}\n{}", sample()).as_bytes()).unwrap();
        let answers = BufReader::new(stdout).lines().take(2).map(Result::unwrap);
        assert_eq!(Vec::from_iter(answers), ["error", "true"], "{first}");
        drop(stdin);
        assert_eq!(child.wait().unwrap().code(), Some(2));
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly_though_input_is_still_open() {
    let grid = |cell: &str, side: usize| format!("{:?}", vec![cell.repeat(side); side]);
    let endless = format!("{{\"key\":{},\"lock\":{}}}\n", grid("1", 3000), grid("0", 2));
    for (flags, input) in [
        (&["solve"][..], sample()),
        (&["solve", "--all"], endless),
        (&["gen", "--count", "99999999999"], String::new()),
    ] {
        let mut child = command(flags).stdout(closed_pipe()).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(input.as_bytes()).unwrap();
        let output = finish(child);
        assert_eq!((output.status, &*output.stderr), (0, ""));
    }
}

#[test]
fn a_closed_pipe_does_not_hide_bad_input_that_was_reported() {
    for flags in [&["solve", "--form", "jsonl"][..], &["show", "--form", "jsonl"]] {
        let mut child = command(flags).stdout(closed_pipe()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(format!("{{bad\n{}", sample()).as_bytes()).unwrap();
        let output = finish(child);
        assert_eq!((output.status, output.stderr.lines().count()), (2, 1), "{output:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported() {
    for flags in [&["solve"][..], &["gen"], &["completions", "zsh"]] {
        let full = std::fs::File::create("/dev/full").unwrap();
        let output = feed(command(flags).stdout(full), sample());
        assert_eq!(output.status, 2);
        assert!(output.stderr.contains("No space left"), "{output:?}");
    }
}

#[test]
#[cfg(target_pointer_width = "64")]
fn it_runs_on_one_thread_if_no_other_can_start() {
    let no_such_stack = (1_u64 << 60).to_string();
    let large = lockfit(
        &["gen", "--count", "1", "--key-size", "1100", "--family", "planted", "--lock-size", "9"],
        "",
    )
    .stdout;
    let output = feed(
        command(&["solve", "--brief", "--threads", "2"]).env("RUST_MIN_STACK", no_such_stack),
        sample() + &large,
    );
    assert_eq!((output.status, &*output.stdout, &*output.stderr), (0, "true\ntrue\n", ""));
}

#[test]
fn sides_and_nesting_have_limits() {
    let wide = format!("[[{}1]]", "1,".repeat(8192));
    let tall = format!("[{}[1]]", "[1],".repeat(8192));
    assert_reads(&format!("{{\"key\":{wide},\"lock\":$L}}"), &["key has more than 8192 columns"]);
    assert_reads(&format!("{{\"key\":$K,\"lock\":{tall}}}"), &["lock has more than 8192 rows"]);
    assert_reads(&format!("$K {wide}"), &["lock has more than 8192 columns"]);
    assert_reads(&format!("{}\n\n1", "1".repeat(8193)), &["key has more than 8192 columns"]);

    assert_reads(&"1\n".repeat(8193), &["more than 8192 rows"]);

    let nested = |depth: usize| {
        format!(
            "{{\"note\":{}{},\"key\":$K,\"lock\":$L}}",
            "[".repeat(depth - 1),
            "]".repeat(depth - 1)
        )
    };
    assert_reads(&nested(64), &["ok"]);
    assert_reads(&nested(65), &["more than 64 deep"]);
    assert_reads(&"[".repeat(100_000), &["more than 64 deep"]);
}

#[test]
fn bytes_have_a_limit() {
    let flood = || io::repeat(b'1').take(513 << 20);
    let sample = format!("\r\n{}x", sample());
    let records = records_from(
        b"{\"key\":".chain(flood()).chain(sample.as_bytes()),
        Some(lockfit::cli::input::Form::Jsonl),
    );
    assert!(records[0].puzzle.as_ref().unwrap_err().to_string().contains("512 MiB"));
    assert_eq!((records[1].line, records[1].puzzle.is_ok(), records[2].line), (2, true, 3));

    for start in ["", "[{\"key\":"] {
        let records = records_from(start.as_bytes().chain(flood()), None);
        assert!(
            matches!(&records[..], [only] if only.puzzle.as_ref().unwrap_err().to_string().contains("512 MiB"))
        );
    }
}

#[test]
fn files_that_are_not_text_are_named() {
    for (bytes, cause) in [
        (&b"\x1f\x8b\x08\0"[..], "gzip"),
        (b"PK\x03\x04", "xlsx"),
        (b"{\0\"\0k\0", "UTF-16"),
        (b"\x7fELF\0\0", "not a text file"),
    ] {
        let output = lockfit(&["solve"], bytes);
        assert!(output.status == 2 && output.stdout.contains(cause), "{output:?}");
    }
}

#[test]
fn a_row_that_is_too_long_spoils_only_its_puzzle() {
    let wide = format!("[[{}1]]", "1,".repeat(1 << 20));
    assert_reads(&format!("{{\"key\":{wide},\"lock\":$L}}\n{}", sample()), &["8192 columns", "ok"]);
    assert_reads(&format!("key,lock\n\"{wide}\",\"$L\"\n\"$K\",\"$L\""), &["8192 columns", "ok"]);
    assert_reads(&format!("solution({wide}, $L)\nsolution($K, $L)"), &["8192 columns", "ok"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_huge_id_is_not_copied_in_memory() {
    let id = "x".repeat(100 << 20);
    let mut capped = std::process::Command::new("sh");
    capped.args([
        "-c",
        "ulimit -v 200000; exec \"$0\" solve --threads 1",
        env!("CARGO_BIN_EXE_lockfit"),
    ]);
    let piped = || std::process::Stdio::piped();
    let output = feed(
        capped.stdin(piped()).stdout(piped()),
        format!("{{\"id\":\"{id}\",{}", &sample()[1..]),
    );
    assert!(output.status == 0 && output.stdout == format!("{{\"id\":\"{id}\",{}", &OPENS[1..]));
}

#[test]
fn an_id_that_would_be_kept_has_a_limit() {
    let text = format!("{{\"id\":\"{}\",{}", "x".repeat(17 << 20), &sample()[1..]);
    let output = lockfit(&["show"], text);
    assert!(output.status == 2 && output.stderr.contains("16 MiB"), "{}", output.stderr);
}

#[test]
fn a_panic_in_one_thread_ends_the_run() {
    use lockfit::cli::input::{Batch, Input, Wanted};
    use lockfit::cli::solve::{Answer, Output, Pipeline, Progress, Tally};

    struct Faulty;
    impl Answer for Faulty {
        fn wanted(&self) -> Wanted {
            Wanted::Puzzles
        }

        fn answer(&self, batch: &Batch<'_>, _: &mut Output<'_>, _: &mut Tally) {
            assert!(batch.labels.iter().all(|label| label.id.is_none()), "on purpose");
        }
    }

    // The run ends its process, so the test starts itself again to be that process.
    const NAME: &str = "filter::a_panic_in_one_thread_ends_the_run";
    if std::env::var_os("IS_FAULTY_RUN").is_some() {
        let text = format!("{{\"id\":1,{}{}", &sample()[1..], sample().repeat(1000));
        let source =
            &mut Input::new(Box::new(Trickle(text.as_bytes(), 100)), None, Wanted::Puzzles);
        let pipeline = Pipeline::new(lockfit::Cpu::detect(), std::num::NonZero::new(3));
        pipeline.run("", source, &Faulty, &mut io::sink(), &mut Progress::default());
    } else {
        let mut again = std::process::Command::new(std::env::current_exe().unwrap());
        let output = again.args(["--exact", NAME]).env("IS_FAULTY_RUN", "1").output().unwrap();
        assert_eq!(output.status.code(), Some(2));
    }
}

#[test]
fn slips_on_the_command_line_are_named() {
    for (flags, cause) in [
        (&["solve", KEY, LOCK][..], "a file's name, not a grid"),
        (&["solve", "--threads", "0"], "1 or more"),
        (&["bench", "--count", "0"], "1 or more"),
    ] {
        let output = lockfit(flags, "");
        assert!(output.status == 2 && output.stderr.contains(cause), "{output:?}");
    }
}

#[test]
fn control_characters_in_a_file_name_are_spelled_out() {
    let output = lockfit(&["solve", "no\u{1b}[2J\nfile"], "");
    assert!(output.stderr.starts_with("no\\u{1b}[2J\\nfile: "), "{output:?}");
}
