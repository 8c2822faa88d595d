//! Draws leewave's grids, paths and fields as terminal cells, pixels or SVG.
