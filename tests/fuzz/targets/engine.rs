//! A manager's lines, into our end of the Gomocup protocol as an engine.
#![no_main]

use ttt_fuzz::assert_safe;
use ttt_protocol::Level;
use ttt_server::arena::gomocup;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut output = Vec::new();
    // A level that takes little time, whatever time it is given.
    gomocup::serve(Level::Random, 0, bytes, &mut output).unwrap();
    for line in String::from_utf8(output).unwrap().split_terminator('\n') {
        assert_safe(line);
        let is_cell = |word: &str| word.split(',').map(|it| it.parse::<u8>().is_ok()).eq([true; 2]);
        let is_word =
            ["OK", "SWAP", "ERROR ", "UNKNOWN ", "name="].iter().any(|it| line.starts_with(it));
        assert!(line.split(' ').all(is_cell) || is_word, "{line}");
    }
});
