"""Lines as GeoJSON geometries."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from ._types import Shape, Wrap
    from ._world import World


def periods(shape: Shape, wrap: Wrap | None) -> Shape:
    """After how many cells each axis repeats, or 0 if it does not."""
    *layers, rows, cols = shape
    return (
        *(0 for _ in layers),
        rows * (wrap in ("rows", "both")),
        cols * (wrap in ("cols", "both")),
    )


def geometry(line: NDArray[Any], periods: Shape, world: World | None) -> dict[str, Any]:
    """A line through cells or points, in the frame if there is one, and else with x first."""
    # A line needs two positions.
    line = line.astype(np.float64).repeat(2 if len(line) == 1 else 1, axis=0)
    parts = _cut(line, np.array(periods)) if any(periods) else [line]
    placed = [(world.locate(part) if world else part[:, ::-1]).tolist() for part in parts]
    if len(placed) == 1:
        return {"type": "LineString", "coordinates": placed[0]}
    return {"type": "MultiLineString", "coordinates": placed}


def _cut(line: NDArray[np.float64], periods: NDArray[np.int64]) -> list[NDArray[np.float64]]:
    """Ends a part at each wrapped edge, or the move over it would be drawn across the map."""
    moves = np.diff(line, axis=0)
    laps = np.sign(moves) * periods * (abs(moves) > periods / 2)
    parts, begin, entry = [], 0, line[:0]
    for at in np.flatnonzero(laps.any(axis=1)).tolist():
        move, crossed = moves[at] - laps[at], laps[at] != 0
        edges = np.where(move < 0, 0, periods) - 0.5
        leaves = line[at] + move * ((edges - line[at])[crossed] / move[crossed]).min()
        parts.append(np.vstack([entry, line[begin : at + 1], leaves]))
        begin, entry = at + 1, leaves + laps[at]
    return [*parts, np.vstack([entry, line[begin:]])]
