//! Format detection, character grids, number matrices and MovingAI maps.
#![no_main]

use leewave_formats::{Format, Reader};
use leewave_fuzz::read_map;

libfuzzer_sys::fuzz_target!(|content: &[u8]| {
    let new = Reader::new;
    read_map(
        content,
        None,
        [new(), new().wall("1").inside(true), new().free("."), new().costs(true)],
    );
    read_map(content, Some(Format::Matrix), [new().costs(true).wall("0")]);
    read_map(content, Some(Format::Text), [new().wall(" ")]);
});
