"""The cells beside the cuts between chunks: the only ones that are kept between visits."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ._box import Box

if TYPE_CHECKING:
    from numpy.typing import NDArray


class Borders:
    """Gives each cell of some whole rows and columns a place in a flat array."""

    def __init__(
        self, shape: tuple[int, int], rows: NDArray[np.int64], cols: NDArray[np.int64]
    ) -> None:
        self._shape, self._rows, self._cols = shape, rows, cols
        self.size = len(rows) * shape[1] + len(cols) * shape[0]

    def of(self, box: Box) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The places of those in a box, and the cells."""
        (height, width), rows, cols = self._shape, self._rows, self._cols
        across = np.arange(*rows.searchsorted([box.top, box.bottom]))[:, None]
        along = np.arange(*cols.searchsorted([box.left, box.right]))[:, None]
        every_col = np.arange(box.left, box.right)
        other_rows = np.setdiff1d(np.arange(box.top, box.bottom), rows[across], assume_unique=True)
        parts = (
            (across * width + every_col, rows[across], every_col),
            (len(rows) * width + along * height + other_rows, other_rows, cols[along]),
        )
        table = np.hstack([np.reshape(np.broadcast_arrays(*part), (3, -1)) for part in parts])
        return table[0], table[1:].T

    def place(self, cell: NDArray[np.int64]) -> int:
        return int(self.of(Box(*cell, *(cell + 1)))[0][0])


def beside(cuts: NDArray[np.int64], depth: int) -> NDArray[np.int64]:
    """The lines within a depth of each cut. The first and the last cut are the raster's edges."""
    lines = np.unique(cuts[1:-1, None] + np.arange(-depth, depth))
    return lines[lines.searchsorted(0) : lines.searchsorted(cuts[-1])]
