"""Metres and cells."""

from __future__ import annotations

from dataclasses import asdict, astuple, dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _inputs, _native
from ._pickling import Versioned

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from ._types import Cell, Cells


@dataclass(frozen=True)
class World(Versioned):
    """Where a ROS map or a raster lies. Its y axis points up, against the rows.

    >>> world = World(shape=(4, 6), resolution=0.5, origin=(-1.0, 0.0, 0.0))
    >>> world.cell(0.2, 0.1)
    (3, 2)
    >>> world.centres([(3, 2)]).tolist()
    [[0.25, 0.25]]
    """

    shape: tuple[int, int]
    """The map's rows and columns."""
    resolution: float
    """The side of a cell: in metres, or in a raster's own unit."""
    origin: tuple[float, float, float]
    """The x and y of the bottom-left corner, and the yaw in radians, anticlockwise."""
    resolution_y: float | None = None
    """The height of a cell, if it differs from its width."""
    unit: str | float | None = field(default=None, compare=False)
    """The unit of x and y: "metres", "degrees", the metres in any other, or None if unknown."""
    south_up: bool = False
    """Whether y grows with the rows. The origin is then at the first row."""
    is_raster: bool = field(default=False, compare=False)
    """Whether a point between two rows is in the later one, as in GDAL, or above, as in ROS."""

    def cell(self, x: float, y: float) -> Cell:
        """The cell that holds a point. Off the map, `IndexError`."""
        return self._placed().cell(x, y)

    def centres(self, cells: Cells) -> NDArray[np.float64]:
        """The x and y of the centres of cells, or of a path, as an (N, 2) array."""
        return self._placed().centres(_inputs.cells(cells, "cells"))

    def locate(self, points: ArrayLike) -> NDArray[np.float64]:
        """The x and y of a path's `points`, which may lie between centres, as an (N, 2) array.

        >>> World((4, 6), 0.5, (-1.0, 0.0, 0.0)).locate([(2.5, 2.5)]).tolist()
        [[0.5, 0.5]]
        """
        by_axis = _inputs.stacked_axes(points, "points", 2)
        given = _inputs.numeric(points if by_axis is None else by_axis, "points")
        listed = np.atleast_2d(given).tolist()
        return np.array(list(map(self._placed().locate, listed)), np.float64)

    def to_cells(self, metres: float) -> float:
        """A length in cells, with the division's rounding undone, for a map that counts cells."""
        return self._placed().to_cells(metres)

    def _placed(self) -> _native.World:
        return _native.World.place(*astuple(self))

    def _state(self) -> dict[str, Any]:
        return asdict(self)
