//! Runs the Rust in the README and in `docs/recipes.md` as documentation tests.
#![cfg_attr(doctest, doc = include_str!("../README.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/recipes.md"))]
