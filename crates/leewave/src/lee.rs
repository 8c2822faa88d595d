//! Lee's wave with its labels.

/// Lee's wave with its labels.
pub struct Lee {}
