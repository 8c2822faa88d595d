//! The compiled half of the npm package. It passes plain values to the engine and holds no
//! algorithm.
//!
//! It is compiled twice: as the engine, and with the feature `files` as the readers and pictures.
//! The two modules share no memory, so a grid goes from one to the other as plain data.
//!
//! The TypeScript in `js/src` has checked every type before a call arrives here. A cell crosses as
//! its row-major index, and a missing one as -1.

mod arrays;
#[cfg(not(feature = "files"))]
mod engine;
mod error;
#[cfg(feature = "files")]
mod files;
mod grid;
mod lee;
