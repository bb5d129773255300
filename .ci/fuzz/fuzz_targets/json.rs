//! Whatever the quick JSON parser takes, the thorough one reads in the same way.

#![no_main]

use lockfit::Cpu;
use lockfit::format::json::{Parser, SLACK};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let padded = [text, &[0; SLACK]].concat();
    for cpu in Cpu::all() {
        let (mut quick, mut thorough) = (Parser::new(cpu), Parser::new(cpu));
        match quick.quickly(&padded) {
            Some((len, id)) => {
                assert_eq!(thorough.thoroughly(&text[..len]), (id, Ok(quick.puzzle())))
            }
            None => _ = thorough.thoroughly(text),
        }
    }
});
