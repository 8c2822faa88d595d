"""What a grid holds: how it is built, read, edited, compared and pickled."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Literal, overload

import numpy as np

from . import _facts, _inputs, _native, _spacing
from ._path import counted
from ._pickling import Versioned, added_attributes, restore_attributes

if TYPE_CHECKING:
    from collections.abc import Callable

    from numpy.typing import ArrayLike, NDArray
    from typing_extensions import Self, Unpack

    from ._types import Cell, Cells, EdgeCosts, Facts, Hex, OneCell, Shape, Sizes, Spacing, Wrap
    from ._world import World


class BaseGrid(Versioned):
    """The half of `Grid` that asks no questions."""

    __slots__ = ("_arrays", "_native", "_shape")

    def __init__(
        self,
        *,
        walls: ArrayLike | None = None,
        cost: ArrayLike | None = None,
        heights: ArrayLike | None = None,
        kinds: ArrayLike | None = None,
        edge_cost: EdgeCosts | None = None,
        hex: Hex | None = None,
        wrap: Wrap | None = None,
        spacing: Spacing | None = None,
        zero: Literal["error", "free"] = "error",
    ) -> None:
        self._adopt(_facts.build(walls, cost, heights, kinds, edge_cost, hex, wrap, spacing, zero))

    @property
    def shape(self) -> Shape:
        """The rows and the columns, after the layers if there are any."""
        return self._shape

    @property
    def walls(self) -> NDArray[np.bool_]:
        """The walls, as a read-only array that is made once between edits. See also `is_free`."""
        return self._array("walls", self._native.walls)

    @property
    def cost(self) -> NDArray[np.float64]:
        """The costs likewise, infinity at walls. See also `cost_at`."""
        return self._array("cost", self._native.costs)

    @property
    def heights(self) -> NDArray[np.float64] | None:
        """The heights likewise, if there are any."""
        return self._array("heights", self._native.heights) if self._native.has_heights() else None

    @property
    def kinds(self) -> NDArray[np.uint8] | None:
        """The kinds of ground likewise, if there are any."""
        return self._array("kinds", self._native.kinds) if self._native.has_kinds() else None

    @property
    def hex(self) -> Hex | None:
        """The layout of the hexagons, or None for squares."""
        return self._native.kind()["hex"]

    @property
    def wrap(self) -> Wrap | None:
        """Which opposite borders adjoin, if any."""
        return self._native.kind()["wrap"]

    @property
    def spacing(self) -> Sizes | None:
        """The size of a cell, or None if that is 1. A size that differs by row is a new array."""
        return _spacing.given(self._native.spacing())

    @property
    def edges(self) -> dict[tuple[Cell, Cell], float]:
        """What `set_edge` has set, as a new dict from (start, end) to the cost."""
        *sides, costs = self._native.edges()
        starts, ends = (map(tuple, _inputs.unstacked(side, self._shape).tolist()) for side in sides)
        return dict(zip(zip(starts, ends, strict=True), costs.tolist(), strict=True))

    @overload
    def is_free(self, cells: OneCell) -> bool: ...
    @overload
    def is_free(self, cells: Cells) -> Any: ...
    def is_free(self, cells: Cells) -> Any:
        """Whether a cell, or each of many, is on the grid and not a wall.

        >>> import leewave
        >>> leewave.Grid(walls=[[0, 1]]).is_free([(0, -1), (0, 0), (0, 1)]).tolist()
        [False, True, False]
        """
        if isinstance(cells, Iterator):
            cells = list(cells)
        try:
            return self.cost_at(cells) < math.inf
        except IndexError:
            listed = _inputs.coordinates(cells, "cells", self._shape)
        if listed.ndim == 1:
            return False
        free = _inputs.on_grid(listed, self._shape)
        free[free] = self.is_free(listed[free])
        return free

    @overload
    def cost_at(self, cells: OneCell) -> float: ...
    @overload
    def cost_at(self, cells: Cells) -> Any: ...
    def cost_at(self, cells: Cells) -> Any:
        """The cost of a cell, or of each of many; infinity for a wall."""
        return self._native.cost_at(self._cells(cells, "cells"))

    def set_wall(self, cells: Cells, wall: bool = True) -> None:
        """Close or open cells. An opened cell has the last finite cost that it was given, or 1.

        The next search is right with no further call. A `Field` needs `Field.repair`. Every edit is
        whole: after an error or Ctrl-C, nothing has changed.

        >>> import leewave
        >>> grid = leewave.Grid(cost=[[1, 9, 1]])
        >>> grid.set_wall(grid.cost > 5)
        >>> grid.path((0, 0), (0, 2)) is None
        True
        """
        self._edit(self._native.set_wall, self._cells(cells, "cells"), wall)

    def set_cost(self, cells: Cells, cost: ArrayLike) -> None:
        """Give cells one cost, or one each.

        Infinity closes a cell until it gets a finite cost again. A wall stays a wall, and has this
        cost once `set_wall` opens it.

        >>> import leewave
        >>> grid = leewave.Grid(walls=[[0, 1, 0]])
        >>> grid.set_cost([(0, 0), (0, 1)], 5)
        >>> grid.cost
        array([[ 5., inf,  1.]])
        """
        places = _inputs.cell_array(cells, "cells", self._shape)
        self._edit(self._native.set_cost, places, _inputs.one_each(cost, len(places), "cost"))

    def set_height(self, cells: Cells, height: ArrayLike) -> None:
        """Give cells one height, or one each. NaN makes a wall."""
        places = _inputs.cell_array(cells, "cells", self._shape)
        self._edit(self._native.set_height, places, _inputs.one_each(height, len(places), "height"))

    def set_kind(self, cells: Cells, kind: ArrayLike | str) -> None:
        """Give cells one kind of ground, or one each. A wall stays a wall.

        >>> import leewave
        >>> grid = leewave.Grid(kinds=[[0, 0, 0]])
        >>> grid.set_kind((0, 1), 2)
        >>> grid.path((0, 0), (0, 2), kind_costs={0: 1, 2: 3.5}).cost
        4.5
        """
        if isinstance(kind, str):
            if (code := _native.Grid.kind_of(kind)) is None:
                raise ValueError(f"kind must be one character of code 0 to 255, not {kind!r}")
            kind = code
        places = _inputs.cell_array(cells, "cells", self._shape)
        kinds = _inputs.kinds(_inputs.one_each(kind, len(places), "kind"), "kind")
        self._edit(self._native.set_kind, places, kinds)

    def set_edge(self, p: Cells, q: Cells, cost: ArrayLike | None, both_ways: bool = False) -> None:
        """Set the whole cost of the move from `p` to `q`, or of each such pair.

        It replaces the grid's own move, or adds one between any two cells: a portal, or stairs.
        Infinity closes the move, for a thin wall or a one-way street. None undoes the setting.

        >>> import leewave
        >>> grid = leewave.Grid(walls=[[0, 1, 0]])
        >>> grid.set_edge((0, 0), (0, 2), 5)
        >>> grid.distances([(0, 0), (0, 2)], [(0, 2), (0, 0)])
        array([ 5., inf])
        """
        starts, ends = _inputs.pairs(p, q, self._shape)
        costs = None if cost is None else _inputs.one_each(cost, len(starts), "cost")
        self._native.set_edges((starts, ends), costs, both_ways)

    def replace(self, **facts: Unpack[Facts]) -> Self:
        """A new grid with these arguments of `Grid`, and all else as it is here.

        Every cell in `walls` stays closed unless that argument is given, and keeps the cost that it
        would have once opened.

        >>> import leewave
        >>> room = leewave.Grid(walls=[[1, 0, 0]])
        >>> room.replace(cost=1 + 4 * (room.clearance() < 2)).cost
        array([[inf,  5.,  1.]])
        """
        native = self._native.copy()
        arguments: dict[str, Any] = {**_facts.arguments(native), **facts}
        infinite = None if "walls" in facts else _facts.infinite(native)
        made = self._around(_facts.build(**arguments, like=native, infinite=infinite))
        if made.shape != self._shape:
            raise ValueError(
                f"the arrays must have the grid's shape {self._shape}, not {made.shape}"
            )
        starts, ends, costs = native.edges()
        made._native.set_edges((starts, ends), costs, False)
        restore_attributes(made, added_attributes(self, BaseGrid))
        return made

    def __eq__(self, other: object) -> bool:
        """Whether both have the same cells and moves."""
        if not isinstance(other, BaseGrid):
            return NotImplemented
        return self._native.equals(other._native)

    def __hash__(self) -> int:
        # A grid can be edited, so as a key in a dict or a cache it stands for itself alone.
        return object.__hash__(self)

    def __copy__(self) -> Self:
        # The two share their memory until one is edited.
        twin = self._around(self._native.copy())
        restore_attributes(twin, added_attributes(self, BaseGrid))
        return twin

    def __repr__(self) -> str:
        native, spacing = self._native, self.spacing
        traits = [
            counted(native.free_count(), "free cell"),
            self.hex and f"{self.hex} hexagons",
            self.wrap and f"wrap={self.wrap}",
            spacing and _spacing.described(spacing),
            native.has_costs() and "with costs",
            native.has_heights() and "with heights",
            native.has_kinds() and "with kinds",
            native.has_edges() and "with edges",
        ]
        listed = ", ".join(trait for trait in traits if isinstance(trait, str))
        return f"<{type(self).__name__} {_inputs.size(self._shape)}: {listed}>"

    @classmethod
    def _around(cls, native: _native.Grid) -> Self:
        grid = cls.__new__(cls)
        grid._adopt(native)
        return grid

    def _adopt(self, native: _native.Grid) -> None:
        self._native, self._shape = native, native.shape()
        self._arrays: dict[str, NDArray[Any]] = {}

    def _frame(self) -> World | None:
        return None

    def _cells(self, value: Cells, name: str) -> Cell | NDArray[np.int64]:
        return _inputs.cells(value, name, self._shape)

    # The same for the ends of a question, which a `Map` checks.
    _ends = _cells

    def _check_ends(self, cells: Cell | NDArray[np.int64]) -> None:
        pass

    def _pairs(self, starts: Cells, goals: Cells) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        pairs = _inputs.pairs(starts, goals, self._shape)
        for side in pairs:
            self._check_ends(side)
        return pairs

    def _array(self, name: str, read: Callable[[], NDArray[Any]]) -> NDArray[Any]:
        # If another thread edits meanwhile, the array goes into a dict that is no longer used.
        arrays = self._arrays
        if name not in arrays:
            array = read()
            array.flags.writeable = False
            arrays[name] = array
        return arrays[name].reshape(self._shape)

    def _edit(self, change: Callable[..., None], *arguments: object) -> None:
        try:
            change(*arguments)
        finally:
            self._arrays = {}

    def _state(self) -> dict[str, Any]:
        return {**_facts.state(self._native.copy()), "attributes": added_attributes(self, BaseGrid)}

    def _restore(self, state: dict[str, Any]) -> None:
        self._adopt(_facts.restore(state))
        restore_attributes(self, state.get("attributes", {}))
