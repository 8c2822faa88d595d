//! The growing-shark simulation.
