//! The module that answers every question.

mod agents;
mod field;
mod grid;
mod heap;
mod index;
mod lessons;
mod options;
mod outcome;
mod searcher;
