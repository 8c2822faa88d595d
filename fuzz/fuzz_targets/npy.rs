//! NumPy arrays.
#![no_main]

use leewave_formats::{Format, Reader};
use leewave_fuzz::read_map;

libfuzzer_sys::fuzz_target!(|content: &[u8]| {
    let new = Reader::new;
    read_map(content, Some(Format::Npy), [new(), new().wall("1"), new().costs(true)]);
});
