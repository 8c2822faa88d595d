"""Paths."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal, overload

import numpy as np

from . import _geojson, _inputs, _native
from ._pickling import Versioned
from ._pictures import Drawn

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray

    from ._base import BaseGrid
    from ._types import Cell, Reason, Shape
    from ._world import World


class Path(Versioned, Drawn, Sequence["Cell"]):
    """A way from a start to a goal, both included. It is also a sequence of its cells.

    >>> import leewave
    >>> path = leewave.Grid(cost=[[1, 9], [2, 1]]).path((0, 0), (1, 1))
    >>> path
    <Path from (0, 0) to (1, 1): cost 3, 2 steps, 1 turn>
    >>> list(path)
    [(0, 0), (1, 0), (1, 1)]
    >>> path[1:]
    [(1, 0), (1, 1)]
    """

    __slots__ = (
        "_grid",
        "_native",
        "_periods",
        "_points",
        "_tour",
        "_waypoints",
        "_world",
        "approximate",
        "cells",
        "cost",
        "reason",
        "turns",
    )

    cells: NDArray[np.int64]
    """Every cell, as an (N, 2) array. ``array[tuple(path.cells.T)]`` picks them out of an array."""
    cost: float
    """The sum of what each move and turn costs."""
    approximate: bool
    """Whether the cost is that of a field with ``moves="continuous"``. All others are exact."""
    turns: int
    """The number of changes of direction."""
    reason: Reason | None
    """Why a partial path reaches no goal; otherwise None."""
    _periods: Shape
    _points: NDArray[np.float64] | None
    _tour: tuple[list[int] | None, bool | None]
    _waypoints: NDArray[np.int64]
    _world: World | None

    def __init__(self, native: _native.Path, reason: Reason | None, grid: BaseGrid) -> None:
        self.reason, self._grid, self._world = reason, grid._native, grid._frame()
        self._adopt(native, grid.shape)

    def until(self, cost: float) -> Path:
        """Its longest first part that costs at most this much: one turn's walk.

        Raises:
            ValueError: For a path that has `points`, whose lines do not end on cells.

        >>> import leewave
        >>> leewave.Grid(cost=[[1, 2, 3, 1]]).path((0, 0), (0, 3)).until(4)
        <Path from (0, 0) to (0, 1): cost 2, 1 step, 0 turns>
        """
        if self._native is None:
            raise ValueError("an unpickled path has no cost for each move; cut it before pickling")
        part = type(self).__new__(type(self))
        part.reason, part._grid, part._world = self.reason, self._grid, self._world
        part._adopt(self._native.until(cost), self._grid.shape())
        return part

    @property
    def order(self) -> list[int] | None:
        """Under `best_order`, the stops in the order of their visits, by their places in `via`."""
        return self._ordering()[0]

    @property
    def optimal(self) -> bool | None:
        """Whether that order is proved the cheapest, as it is up to 18 stops."""
        return self._ordering()[1]

    @property
    def steps(self) -> int:
        """The number of moves, one less than the number of cells."""
        return len(self.cells) - 1

    @property
    def status(self) -> Literal["found", "partial"]:
        """``"found"``, or ``"partial"`` if ``closest=True`` led only near a goal."""
        return "found" if self.reason is None else "partial"

    @property
    def waypoints(self) -> NDArray[np.int64]:
        """The start, each cell where the path turns, and the end, as an (N, 2) array."""
        if not self._native:
            return self._waypoints.copy()
        return _inputs.unstacked(self._native.waypoints(), self._grid.shape())

    @property
    def points(self) -> NDArray[np.float64] | None:
        """Under the moves "any" and "continuous", or `smooth`, the (N, 2) polyline; else None.

        Centres of cells are whole numbers and corners are halves. `cells` lists those along it.

        >>> import leewave
        >>> grid = leewave.Grid(walls=[[0, 1, 0], [0, 0, 0]])
        >>> grid.path((0, 0), (0, 2), moves="any").points.tolist()
        [[0.0, 0.0], [0.5, 0.5], [0.5, 1.5], [0.0, 2.0]]
        """
        if self._native:
            return self._native.points()
        return None if self._points is None else self._points.copy()

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """A GeoJSON Feature with a LineString, as shapely and geopandas take it.

        On a map with a `World` it has that x and y; otherwise the column, the row and any layer.
        A line needs two positions, so a path of no steps has its cell twice. One that crosses a
        wrapped edge is cut there, into a MultiLineString.

        >>> import leewave
        >>> leewave.Grid(walls=[[0, 0]]).path((0, 0), (0, 1)).__geo_interface__["geometry"]
        {'type': 'LineString', 'coordinates': [[0.0, 0.0], [1.0, 0.0]]}
        """
        points = self.points
        line, periods = (self.cells, self._grid_periods()) if points is None else (points, ())
        properties = {"cost": self.cost, "steps": self.steps, "status": self.status}
        return {
            "type": "Feature",
            "geometry": _geojson.geometry(line, periods, self._world),
            "properties": properties | ({"approximate": True} if self.approximate else {}),
        }

    def __len__(self) -> int:
        return len(self.cells)

    def __iter__(self) -> Iterator[Cell]:
        return map(tuple, self.cells.tolist())

    @overload
    def __getitem__(self, position: int) -> Cell: ...
    @overload
    def __getitem__(self, position: slice) -> list[Cell]: ...
    def __getitem__(self, position: int | slice) -> Cell | list[Cell]:
        if isinstance(position, slice):
            return list(map(tuple, self.cells[position].tolist()))
        return tuple(self.cells[operator.index(position)].tolist())

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False and dtype is not None and np.dtype(dtype) != self.cells.dtype:
            raise ValueError(f"a path's cells are int64, and become {np.dtype(dtype)} by a copy")
        return np.array(self.cells, dtype) if copy else np.asarray(self.cells, dtype)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Path):
            return NotImplemented
        same_cells = np.array_equal(self.cells, other.cells)
        return same_cells and (self.cost, self.reason) == (other.cost, other.reason)

    def __repr__(self) -> str:
        partial = f", partial ({self.reason})" if self.reason else ""
        about = " (approximate)" * self.approximate
        return (
            f"<Path from {self[0]} to {self[-1]}: cost {self.cost:.10g}{about}, "
            f"{counted(self.steps, 'step')}, {counted(self.turns, 'turn')}{partial}>"
        )

    def _adopt(self, native: _native.Path, shape: Shape) -> None:
        cells, self.cost, self.turns, self.approximate = native.parts()
        self.cells = _inputs.unstacked(cells, shape)
        self._native: _native.Path | None = native

    def _ordering(self) -> tuple[list[int] | None, bool | None]:
        return self._native.tour() if self._native else self._tour

    def _grid_periods(self) -> Shape:
        if self._native is None:
            return self._periods
        return _geojson.periods(self._grid.shape(), self._grid.kind()["wrap"])

    def _picture(self) -> _native.Picture:
        if self._native is None:
            raise ValueError("an unpickled path has no grid to be drawn on")
        return _native.Picture.of_path(self._grid, self._native)

    def _state(self) -> dict[str, Any]:
        # The grid stays behind, so that a path is cheap to send.
        names = "cells", "cost", "approximate", "turns", "reason", "_world"
        state = {name: getattr(self, name) for name in names}
        state["_periods"], state["_tour"] = self._grid_periods(), self._ordering()
        return {**state, "_waypoints": self.waypoints, "_points": self.points, "_native": None}

    def _restore(self, state: dict[str, Any]) -> None:
        added = {"_periods": (), "_points": None, "_world": None, "approximate": False}
        super()._restore(added | {"_tour": (None, None)} | state)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
