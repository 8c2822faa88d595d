//! An allocator that counts, since only it knows all that searches have derived from a grid.

use std::alloc::System;

use cap::Cap;
use wasm_bindgen::prelude::*;

#[global_allocator]
static HEAP: Cap<System> = Cap::new(System, usize::MAX);

/// The bytes in use.
#[wasm_bindgen]
pub fn allocated() -> usize {
    HEAP.allocated()
}
