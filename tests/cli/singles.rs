//! Records that each give only a key, or only a lock.

use lockfit::cli::input::{Cause, Parser, Source, Wanted};
use lockfit::{Cpu, Part};

use crate::run::*;

/// For each record, `Ok` if it is the sample's key.
fn keys(text: &str) -> Vec<Result<(), Cause>> {
    let (text, mut found) = (expand(text), Vec::new());
    let Ok(()) = Source::new(Box::new(text.as_bytes()), None, Wanted::Only(Part::Key))
        .for_each::<_, std::convert::Infallible>(
        &mut Parser::new(Cpu::detect()),
        |batch, at| batch.keys.get(at).filter(|_| batch.locks.is_empty()),
        |_, _| {},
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
        "solution($K, $L)\nlock = $L\nkey = $K",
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
        [Err(Cause::MissingField { has: Part::Lock, lacks: Part::Key }), Ok(())]
    );
    assert_eq!(
        keys("{\"key\":$K}\n{\"lock\":$L,\"key\":[\"000\",[1,0,0e0],\"011\"]}"),
        [Ok(()), Ok(())]
    );
    assert_eq!(keys("lock = $L"), [Err(Cause::Misnamed { given: Part::Key, named: Part::Lock })]);
    assert_eq!(keys("$K, $L\n$K, $L"), vec![Err(Cause::Unclear); 4]);
}
