//! The leewave command: exact shortest paths on grids.
