//! Records that each give only a key, or only a lock.

use lockfit::cli::input::{Cause, Input, Parser, Wanted};
use lockfit::{Cpu, Part};

use crate::run::*;

/// For each record, `Ok` if it is the sample's key.
fn keys(text: &str) -> Vec<Result<(), Cause>> {
    let (text, mut found) = (expand(text), Vec::new());
    let Ok(()) = Input::new(Box::new(text.as_bytes()), None, Wanted::Only(Part::Key))
        .for_each::<_, std::convert::Infallible>(
        &mut Parser::new(Some(Cpu::detect())),
        |batch, at| batch.keys.get(at).filter(|_| batch.locks.is_empty()),
        |record| {
            found.push(record.puzzle.map(|key| assert_eq!(key, KEY.parse().unwrap(), "{text}")));
            Ok(())
        },
    );
    found
}

#[test]
fn every_form_gives_keys_alone() {
    for text in [
        "{\"key\":$K}\n{\"lock\":$L,\"key\":$K}",
        "{\"key\":$K,\"lock\":[[7]]}\n{\"key\":$K,\"lock\":null}",
        "{\"keys\": [{\"key\":$K}, {\"key\":$K}]}",
        "id,key\n1,\"$K\"\n2,\"$K\"",
        "key\n\"$K\"\n\"$K\"",
        "lock,key\n,\"$K\"\n\"$L\",\"$K\"",
        "$K\n$K",
        "keys = [$K, $K]",
        "solution($K, $L)\nb = $L\na = $K\nsolution(a, b)",
        "| lock | key |\n| $L | $K |\n| $L | $K |",
        "000\n100\n011\n\n3 3\n000\n100\n011",
        "key\n000\n100\n011\nlock\n1\nkey\n000\n100\n011",
    ] {
        assert_eq!(keys(text), [Ok(()), Ok(())], "{text}");
    }
}

#[test]
fn what_may_be_a_lock_is_no_key() {
    assert_eq!(
        keys("{\"lock\":$L}\n{\"key\":$K}"),
        [Err("there is a lock but no \"key\" field".into()), Ok(())]
    );
    assert_eq!(
        keys("{\"key\":$K}\n{\"lock\":$L,\"key\":[\"000\",[1,0,0e0],\"011\"]}"),
        [Ok(()), Ok(())]
    );
    assert_eq!(keys("lock = $L"), [Err("the grid given as the key is named as a lock".into())]);
    assert_eq!(
        keys("$K, $L\n$K, $L"),
        vec![Err("it is unclear which grids are keys; put \"key:\" before each".into()); 4]
    );
}

#[test]
fn a_key_that_no_call_takes_is_refused() {
    let found = keys("solution($K, $L)\nspare_key = $K");
    assert!(matches!(&found[..], [Ok(()), Err(cause)] if cause.contains("no call")), "{found:?}");
}
