//! Reads maps, boards and query lists for leewave.
