//! The planner and the crowd step, against rules and a search that share no code with them.

mod brute_force;
mod crowds;
mod plans;
mod refusals;
mod traffic;
mod world;
