"""Distance fields."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING, Any, overload

import numpy as np

from . import _inputs, _native
from ._errors import StaleError
from ._path import Path, counted
from ._pickling import Versioned
from ._pictures import Drawn

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, DTypeLike, NDArray

    from ._base import BaseGrid
    from ._types import Cell, Cells, OneCell, Shape


class Field(Versioned, Drawn):
    """A cost for every cell, from `Grid.field`.

    ``np.asarray(field)`` is a new float64 array with infinity where a cell is unreachable. That
    array, `values`, `reachable` and `cells` hold the field as it was last computed. Everything else
    raises `StaleError` once the grid has been edited, until `repair` is called. ``field[cells]`` is
    the cost of one cell, or of each in a list or a mask.

    >>> import leewave
    >>> grid = leewave.Grid(walls=[[0, 0, 0], [0, 1, 0], [0, 0, 0]])
    >>> field = grid.field(to=(0, 0))
    >>> field.next_steps((0, 2)).tolist()
    [[0, 1]]
    >>> grid.set_wall((0, 1))
    >>> field.repair()
    >>> field[0, 2]
    6.0
    """

    __slots__ = ("_flee_factors", "_grid", "_native", "_recipe")

    def __init__(
        self,
        grid: BaseGrid,
        seeds: Cell | NDArray[np.int64],
        toward: bool,
        values: NDArray[np.float64] | None,
        options: dict[str, Any],
    ) -> None:
        self._grid = grid
        self._recipe = seeds, toward, values, options
        self._flee_factors: tuple[float, ...] = ()
        self._native = self._compute()

    @property
    def shape(self) -> Shape:
        """The grid's shape."""
        return self._grid.shape

    @property
    def values(self) -> NDArray[np.uint32] | NDArray[np.float64]:
        """The engine's own row-major array: read-only, with no copy, and never changed later.

        It is uint32 with 4294967295 where a cell is unreachable, or float64 with infinity there.
        `reachable` masks either.
        """
        return np.asarray(self._native.values()).reshape(self.shape)

    @property
    def reachable(self) -> NDArray[np.bool_]:
        """True where a cell is reachable."""
        values = self.values
        return values < (np.iinfo(np.uint32).max if values.dtype == np.uint32 else np.inf)

    @property
    def cells(self) -> NDArray[np.int64]:
        """The reachable cells, row by row. Under `max_cost` this takes time for those alone.

        >>> import leewave
        >>> field = leewave.Grid(cost=[[1, 2, 1, 1]]).field((0, 2), max_cost=2)
        >>> field.cells.tolist(), field[field.cells].tolist()
        ([[0, 1], [0, 2], [0, 3]], [2.0, 0.0, 1.0])
        """
        return _inputs.unstacked(self._native.cells(), self.shape)

    @property
    def is_current(self) -> bool:
        """Whether the grid is as it was when the field was computed or last repaired."""
        return self._native.is_current(self._grid._native)

    @property
    def approximate(self) -> bool:
        """Whether it has ``moves="continuous"``. All other fields are exact."""
        return self._native.is_approximate()

    def repair(self) -> None:
        """Follow the grid's edits, in time that depends on how much of the field they change."""
        self._native.repair(self._grid._native)

    @overload
    def nearest(self) -> NDArray[np.int64]: ...
    @overload
    def nearest(self, cell: OneCell) -> Cell | None: ...
    @overload
    def nearest(self, cell: Cells) -> Any: ...
    def nearest(self, cell: Cells | None = None) -> Any:
        """The target or source that gives a cell its cost, or None if it is unreachable.

        For many cells it is an (N, 2) array, and for none a (rows, cols, 2) array of every cell's.
        Those hold -1 where a cell is unreachable.

        >>> import leewave
        >>> leewave.Grid(walls=[[0, 0, 0, 0, 1]]).field([(0, 0), (0, 3)]).nearest().tolist()
        [[[0, 0], [0, 0], [0, 3], [0, 3], [-1, -1]]]
        """
        if cell is None:
            return self._by_cell(self._native.nearest_all(self._grid._native))
        cells = self._grid._cells(cell, "cell")
        found = _inputs.unstacked(self._native.nearest(self._grid._native, cells), self.shape)
        if not isinstance(cells, tuple):
            return found
        return None if found[0, 0] < 0 else tuple(found[0].tolist())

    def path(self, cell: ArrayLike) -> Path | None:
        """The path from a cell to its nearest target, or from the nearest source to the cell."""
        found = self._native.path(self._grid._native, self._cell(cell))
        return None if found is None else Path(found, None, self._grid)

    def next_steps(self, cell: ArrayLike) -> NDArray[np.int64]:
        """Every cell that is a best step downhill, as an (N, 2) array.

        It is empty at a target and where the cell is unreachable.
        """
        steps = self._native.next_steps(self._grid._native, self._cell(cell))
        return _inputs.unstacked(steps, self.shape)

    def flow(self) -> NDArray[np.int8]:
        """One best step for every cell, as a (rows, cols, 2) array of what to add to the cell.

        It is (0, 0) where `next_steps` is empty. It refuses leaps, links and voxel moves, which
        `next_cells` takes.

        >>> import leewave
        >>> flow = leewave.Grid(walls=np.zeros((1, 5))).field(to=(0, 2)).flow()
        >>> agents = np.array([(0, 0), (0, 2), (0, 4)])
        >>> (agents + flow[tuple(agents.T)]).tolist()
        [[0, 1], [0, 2], [0, 3]]
        """
        offsets = self._native.flow(self._grid._native).reshape(*self.shape, 2)
        return np.insert(offsets, 0, 0, axis=-1) if len(self.shape) == 3 else offsets

    def direction(self, positions: ArrayLike) -> NDArray[np.float64]:
        """The unit vector downhill at a fractional (row, col), or at each in an (..., 2) array.

        Centres of cells are whole numbers, and the vector is in rows and columns. It is (0, 0) in a
        cell where `next_steps` is empty. Steps of under half a cell along it enter no wall.

        >>> import leewave
        >>> field = leewave.Grid(walls=np.zeros((50, 50))).field(to=(0, 0), moves="continuous")
        >>> field.direction([(30.3, 40.4), (0.2, 0.1)]).round(1).tolist()
        [[-0.6, -0.8], [0.0, 0.0]]
        """
        by_axis = _inputs.stacked_axes(positions, "positions", 2)
        given = _inputs.numeric(positions if by_axis is None else by_axis, "positions")
        given = given.reshape(0, 2) if given.shape == (0,) else given
        if given.shape[-1:] != (2,) or given.dtype == bool:
            found = f"{given.dtype} of the shape {given.shape}"
            raise ValueError(
                f"positions must be numbers of the shape (2,) or (..., 2), not {found}"
            )
        listed = _inputs.floats(given.reshape(-1, 2), "positions")
        return self._native.direction(self._grid._native, listed).reshape(given.shape)

    def next_cells(self) -> NDArray[np.int64]:
        """Where one best step leads from every cell, as a (rows, cols, 2) array, on any grid.

        It is the cell itself where `next_steps` is empty.

        >>> import leewave
        >>> ring = leewave.Grid(walls=np.zeros((1, 5)), wrap="cols")
        >>> ring.field(to=(0, 0)).next_cells()[0, 4].tolist()
        [0, 0]
        """
        return self._by_cell(self._native.next_cells(self._grid._native))

    def flee(self, factor: float = -1.2) -> Field:
        """A new field that leads away: past a threat to open space, not into the nearest corner.

        `factor` is negative, and a lower one is bolder. Unreachable cells stay unreachable.
        """
        fleeing = Field.__new__(Field)
        fleeing._native = self._native.flee(self._grid._native, factor)
        fleeing._grid, fleeing._recipe = self._grid, self._recipe
        fleeing._flee_factors = *self._flee_factors, factor
        return fleeing

    @overload
    def __getitem__(self, cell: OneCell) -> float: ...
    @overload
    def __getitem__(self, cell: Cells) -> Any: ...
    def __getitem__(self, cell: Cells) -> Any:
        return self._native.cost_at(self._grid._native, self._grid._cells(cell, "cell"))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is not False:
            return np.asarray(self._native.floats().reshape(self.shape), dtype)
        if not self.values.dtype == np.dtype(dtype) == np.float64:
            raise ValueError(f"this field becomes {np.dtype(dtype)} by a copy; values needs none")
        return self.values

    def __repr__(self) -> str:
        size, (count, highest) = _inputs.size(self.shape), self._native.extent()
        most = "" if highest is None else f", max {highest:.10g}"
        most += " (approximate)" * self.approximate
        stale = "" if self.is_current else ", stale"
        return f"<Field {size}: {counted(count, 'reachable cell')}{most}{stale}>"

    def _picture(self) -> _native.Picture:
        if not self.is_current:
            raise StaleError("the grid has changed since this field was computed; repair the field")
        return _native.Picture.of_field(self._grid._native, self._native)

    def _cell(self, cell: ArrayLike) -> Cell:
        return _inputs.cell(cell, "cell", self.shape)

    def _by_cell(self, cells: NDArray[np.int64]) -> NDArray[np.int64]:
        return _inputs.unstacked(cells, self.shape).reshape(*self.shape, -1)

    def _state(self) -> dict[str, Any]:
        # Computing a field again is quicker than sending it.
        if not self.is_current:
            raise StaleError("the grid has changed; repair the field before it is pickled")
        return {"grid": self._grid, "recipe": self._recipe, "flights": self._flee_factors}

    def _restore(self, state: dict[str, Any]) -> None:
        self._grid, self._recipe = state["grid"], state["recipe"]
        self._flee_factors = state["flights"]
        # If its options are no longer taken, the rest of the pickle must still open.
        with suppress(ValueError):
            self._native = self._compute()

    def _compute(self) -> _native.Field:
        (seeds, toward, values, options), grid = self._recipe, self._grid._native
        field = _native.Field.spread(grid, seeds, toward, values, options)
        for factor in self._flee_factors:
            field = field.flee(grid, factor)
        return field

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> _native.Field:
            # Only such a restored field lacks this slot, and its first use says why.
            if name != "_native":
                return object.__getattribute__(self, name)
            self._native = self._compute()
            return self._native
