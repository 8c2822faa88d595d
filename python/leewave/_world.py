"""Metres and cells."""

from __future__ import annotations

from dataclasses import asdict, astuple, dataclass, field
from typing import TYPE_CHECKING, Any, overload

import numpy as np

from . import _inputs, _native
from ._path import Path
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

    @overload
    def cell(self, x: float, y: float) -> Cell: ...
    @overload
    def cell(self, x: ArrayLike, y: ArrayLike | None = None) -> NDArray[np.int64]: ...
    def cell(self, x: Any, y: Any = None) -> Cell | NDArray[np.int64]:
        """The cell that holds a point, or those of many as an (N, 2) array.

        Many points are an array of x and one of y, or one (N, 2) array as `centres` gives.

        Raises:
            IndexError: If a point is off the map.

        >>> World((4, 6), 0.5, (-1.0, 0.0, 0.0)).cell([0.2, 1.9], [0.1, 1.9]).tolist()
        [[3, 2], [0, 5]]
        """
        if y is None:
            return self._placed().cells(_points(x))
        if np.ndim(x) == np.ndim(y) == 0:
            return self._placed().cell(x, y)
        x, y = _inputs.numeric(x, "x"), _inputs.numeric(y, "y")
        if x.ndim and y.ndim and x.shape != y.shape:
            raise ValueError(f"x and y must have one shape, not {x.shape} and {y.shape}")
        return self.cell(np.stack(np.broadcast_arrays(x, y), axis=-1).reshape(-1, 2))

    def centres(self, cells: Cells) -> NDArray[np.float64]:
        """The x and y of the centres of cells, or of a path, as an (N, 2) array."""
        return self._placed().centres(_inputs.cells(cells, "cells"))

    def locate(self, points: ArrayLike) -> NDArray[np.float64]:
        """The x and y of a path's `points`, which may lie between centres, as an (N, 2) array.

        >>> World((4, 6), 0.5, (-1.0, 0.0, 0.0)).locate([(2.5, 2.5)]).tolist()
        [[0.5, 0.5]]
        """
        return self._placed().locate(_points(points))

    def poses(self, path: Path, *, waypoints: bool = False) -> NDArray[np.float64]:
        """The x, y and yaw of a path's `points`, or else of its cells, as an (N, 3) array.

        A yaw is in radians on the ground, anticlockwise from the x axis, above -pi and up to pi.
        It points along the next move, and at the end along the last. Without a move it is NaN.
        With `waypoints`, only the ends and the turns are listed.

        >>> import leewave
        >>> path = leewave.Grid(walls=[[0, 0], [1, 0]]).path((1, 1), (0, 0))
        >>> World((2, 2), 0.5, (0.0, 0.0, 0.0)).poses(path).round(2).tolist()
        [[0.75, 0.25, 1.57], [0.75, 0.75, 3.14], [0.25, 0.75, 3.14]]
        """
        if not isinstance(path, Path):
            raise TypeError(f"path must be a Path, not {type(path).__name__}")
        cells = path.waypoints if _inputs.switch(waypoints, "waypoints") else path.cells
        line = cells if path.points is None else path.points
        rows, cols = (path._grid_periods() or (0, 0))[-2:]
        wrap = "both" if rows and cols else "rows" if rows else "cols" if cols else None
        return self._placed().poses(_points(line), wrap)

    def to_cells(self, metres: float) -> float:
        """A length in cells, with the division's rounding undone, for a map that counts cells."""
        return self._placed().to_cells(metres)

    def _placed(self) -> _native.World:
        return _native.World.place(*astuple(self))

    def _state(self) -> dict[str, Any]:
        return asdict(self)


def _points(value: object) -> NDArray[np.float64]:
    """One pair of numbers or many, as an (N, 2) array."""
    by_axis = _inputs.stacked_axes(value, "points", 2)
    given = _inputs.numeric(value if by_axis is None else by_axis, "points")
    if given.shape != (0,) and (given.ndim > 2 or given.shape[-1:] != (2,)):
        raise ValueError(f"points must have the shape (2,) or (N, 2), not {given.shape}")
    return _inputs.floats(given.reshape(-1, 2), "points")
