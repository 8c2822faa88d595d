//! The module of readers and pictures.

mod picture;
mod read;
