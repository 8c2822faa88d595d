//! Runs the Rust in `docs/recipes.md` as documentation tests.
#![cfg_attr(doctest, doc = include_str!("../docs/recipes.md"))]
