"""Sources as points or as a mask, and which of them each chunk has."""

from __future__ import annotations

from collections.abc import Iterator, Set
from typing import TYPE_CHECKING, Any

import numpy as np

from .. import _inputs
from .._errors import refusal
from ._window import Seeds

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from ._blocks import Blocks, Chunk
    from ._frame import Frame


class Points:
    """A list of (x, y). Of several in one cell, the first counts."""

    def __init__(self, points: object, name: str, frame: Frame) -> None:
        cells = _cells(_listed(points, name), name, frame)
        _, numbers = np.unique(cells[:, 0] * frame.x.size + cells[:, 1], return_index=True)
        self._name, self.count = name, len(cells)
        self._seeds = Seeds.of_sources(
            cells[numbers], np.arange(len(numbers)) * self.count + numbers
        )

    def cell(self) -> NDArray[np.int64]:
        if self.count > 1:
            raise TypeError(f"{self._name} must be one (x, y), not a list of {self.count}")
        return self._seeds.cells.reshape(2)

    def whole(self) -> Seeds:
        return self._seeds

    def by_chunk(self, blocks: Blocks) -> dict[Chunk, Seeds]:
        owners = blocks.owners(self._seeds.cells)
        return {chunk: self._seeds.pick(its) for chunk, its in owners.items()}


class Mask:
    """True at each source. They are numbered row by row, but listed only a chunk at a time.

    What stands for them is the number of the first source in each row of a chunk.
    """

    def __init__(self, mask: Any) -> None:
        if mask.dtype != bool:
            raise TypeError(
                f"a mask of sources must hold booleans, not {mask.dtype}; compare it with "
                "something, as in sources > 0"
            )
        self._mask = mask
        # A bound serves as well, and needs no pass over the mask.
        self.count = mask.size

    def whole(self) -> NDArray[np.int64]:
        return _firsts(_row_counts(self._mask))[:, 0]

    def by_chunk(self, blocks: Blocks) -> dict[Chunk, NDArray[np.int64]]:
        mask, meta = blocks.arrays[-1], np.empty((0, 0), np.int64)
        counts = mask.map_blocks(_row_counts, chunks=(mask.chunks[0], 1), meta=meta).compute()
        firsts = _firsts(counts)
        parts = {chunk: (slice(*blocks.core(chunk)[::2]), chunk[1]) for chunk in blocks}
        return {chunk: firsts[part].copy() for chunk, part in parts.items() if counts[part].any()}


def _firsts(counts: NDArray[np.int64]) -> NDArray[np.int64]:
    if not counts.any():
        raise ValueError("sources is empty: the mask is False everywhere")
    return np.asarray(counts.cumsum().reshape(counts.shape) - counts)


def _row_counts(mask: NDArray[np.bool_]) -> NDArray[np.int64]:
    return np.asarray(np.ma.filled(mask, False).sum(axis=1, keepdims=True, dtype=np.int64))


def _listed(points: object, name: str) -> NDArray[np.float64]:
    points = list(points) if isinstance(points, Set | Iterator) else points
    by_axis = _inputs.stacked_axes(points, name, 2)
    listed = np.atleast_2d(_inputs.numeric(points if by_axis is None else by_axis, name))
    if listed.size == 0:
        raise ValueError(f"{name} is empty")
    if listed.dtype == bool:
        raise TypeError(f"a mask for {name} must be a DataArray, as from friction.copy(data=mask)")
    if listed.shape[1:] != (2,):
        raise ValueError(f"{name} must hold (x, y), but has the shape {listed.shape}")
    return listed.astype(np.float64)


def _cells(points: NDArray[np.float64], name: str, frame: Frame) -> NDArray[np.int64]:
    y, x = frame.y, frame.x
    cells = np.column_stack([y.indexes(points[:, 1]), x.indexes(points[:, 0])])
    for east, north in points[~_inputs.on_grid(cells, (y.size, x.size))][:1]:
        is_swapped = 0 <= y.indexes(east) < y.size and 0 <= x.indexes(north) < x.size
        hint = ", and this one may be (y, x)" if is_swapped else ""
        raise refusal(
            f"the point ({east:.10g}, {north:.10g}) of {name} is outside the raster, whose x runs "
            f"{x} and whose y runs {y}; points are (x, y) in the raster's own coordinates{hint}"
        )
    return cells.astype(np.int64)
