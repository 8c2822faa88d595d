//! Slow, obvious solvers and a path checker for leewave's tests.
