"""The grid and the questions that can be asked of it."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, overload

import numpy as np

from . import _inputs, _native
from ._base import BaseGrid
from ._errors import refusal
from ._field import Field
from ._path import Path
from ._pictures import Drawn

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray
    from typing_extensions import Unpack

    from ._types import (
        BatchOptions,
        BottleneckOptions,
        Cells,
        FieldOptions,
        Movement,
        OneCell,
        PathOptions,
        Reason,
    )


class Grid(BaseGrid, Drawn):
    """A rectangle of free cells and walls, or with 3-D arrays a stack of layers.

    The arrays are copied, and may have any layout. Threads can share a grid: a search releases the
    GIL, and sees the grid as it was when the search began. Ctrl-C stops a long one.

    Args:
        walls: True, or any number but 0, where there is a wall.
        cost: What it costs to enter each cell: above 0, or infinity to close it. A wall
            keeps a valid cost for when it is opened, and ignores any other value.
        heights: The height of each cell, for the options on climbs and drops. NaN is a wall.
        kinds: The kind of ground of each cell, 0 to 255, for the option `kind_costs`.
        edge_cost: For any of the eight offsets ``(down, right)``, the whole cost of that move from
            each cell. It replaces the grid's own move and adds none; see also `set_edge`.
        hex: Hexagons: ``"odd-r"`` or ``"even-r"`` if those rows sit half a cell to the right,
            ``"odd-q"`` or ``"even-q"`` if those columns sit half a cell down.
        wrap: ``"rows"`` if the last row adjoins the first, ``"cols"`` likewise, or ``"both"``.
        spacing: The size of a cell as ``(dy, dx)``, or ``(dz, dy, dx)`` on layers. dy and dx are
            each one number, or one for every row. Every length, cost and limit is then in that
            unit. Without it they count cells.
        zero: ``"free"`` allows a cost of 0.

    Raises:
        ValueError: For an empty grid, shapes that differ, NaN in `walls`, or a cost that is zero,
            negative or NaN.

    >>> cost = np.array([[1, 0, 3], [1, 1, 1]])
    >>> grid = Grid(cost=cost, walls=cost == 0)
    >>> grid
    <Grid 2x3: 5 free cells, with costs>
    >>> grid.path((0, 0), (0, 2)).cost
    6.0
    """

    __slots__ = ()

    def path(self, start: Cells, goal: Cells, **options: Unpack[PathOptions]) -> Path | None:
        """The cheapest path, or None if there is none; `why_no_path` then gives the reason.

        A move costs its length times the cell that it enters, plus its climb. Of equally cheap
        goals the topmost wins, then the leftmost. Options that do not combine raise `ValueError`.

        Args:
            start: One cell, a list of them, a mask, or an array for each axis, as from `np.where`.
            goal: The same.
            moves: 4 (the default), 8 or ``"knight"``. Hexagons have their six. On layers, 6 (the
                default), 18 or 26 are voxel moves, and 4 or 8 stay within a layer. ``"any"``
                gives the shortest line at any angle, as `Path.points`, on a map without costs.
                ``"continuous"`` gives round fields and straight ways over costs, as an
                approximation.
            step: Leaps that replace the moves, each ``(down, right)`` or ``(down, right, length)``.
            corners: A diagonal needs both side cells free (``"never"``, the default), at least
                ``"one"``, or neither (``"always"``).
            diagonal_cost: What a diagonal multiplies the cost by, from 1 to 2. The default is
                the square root of 2.
            unit: The walker covers `unit` by `unit` cells, is placed by its top-left one, and pays
                for the costliest.
            radius: The walker's centre stays more than this from the centre of every wall, and of
                every cell beyond an edge that does not wrap.
            cost_rule: A move costs the cell that it ``"enter"``s, or the ``"mean"`` of its two.
            max_climb: The most that a move may rise, on a grid with heights.
            max_drop: The most that it may fall.
            climb_cost: What each unit of rise adds.
            drop_cost: What each unit of fall adds.
            slope_cost: Multiplies a move's length times terrain by a factor for its slope, the
                rise over the length. ``"tobler"`` is Tobler's hiking function, scaled to 1 on the
                level. A list of ``(slope, factor)`` has straight lines between its rows, and no
                move beyond its ends. The heights must be in the unit of the `spacing`.
            inflate: A cell at a distance d below this from the nearest wall costs
                ``inflate_cost * (1 - d / inflate)`` more.
            inflate_cost: The default is 4.
            kind_costs: On a grid with `kinds`, what each multiplies a cell's cost by, as in
                ``{2: 3.5, "~": math.inf}``. Infinity closes the kind. A character stands for
                its code, and a digit for itself.
            other_cost: The same for all kinds that are not listed, which are otherwise an error.
            max_cost: Nothing costlier is reached.
            within: Any free cell this near a goal counts as a goal. A large `unit` measures from
                its nearest cell.
            avoid: Cells that no path of this question passes through. It may start or end on one.
            escape: If no start is usable, begin with the fewest moves to a cell that is. No move
                enters another wall, or under `radius` comes nearer to one.
            via: Stops, which the path visits in turn. They do not combine with counting turns.
            best_order: Visit them in the cheapest order; see `Path.order` and `Path.optimal`.
            closest: If no goal is reached, give a partial path to the cell nearest one.
            smooth: Straighten the path into `Path.points` wherever a clear line costs no more.
            fewest_turns: Among the cheapest paths, take one with the fewest turns.
            turn_cost: What each change of direction adds to the cost.
            turn_rule: With ``"angle"``, a turn costs `turn_cost` for each 90 degrees. The default
                is ``"each"``.
            heading: ``"up"``, ``"down"``, ``"left"`` or ``"right"``. A first move in another
                direction is a turn.

        >>> grid = Grid(walls=[[0, 0, 1, 0], [0, 0, 1, 0]])
        >>> grid.path((0, 0), (1, 1), moves=8, diagonal_cost=1.5).cost
        1.5
        >>> grid.path((0, 0), (0, 3)) is None
        True
        >>> grid.path((0, 0), (0, 3), closest=True)
        <Path from (0, 0) to (0, 1): cost 1, 1 step, 0 turns, partial (disconnected)>
        """
        found, reason = self._native.path(
            self._ends(start, "start"), self._ends(goal, "goal"), self._options(options)
        )
        return None if found is None else Path(found, reason, self)

    def paths(
        self, starts: Cells, goals: Cells, **options: Unpack[PathOptions]
    ) -> list[Path | None]:
        """The `path` from each start to its goal. One cell on either side serves for all.

        >>> Grid(walls=[[0, 0, 1]]).paths((0, 0), [(0, 1), (0, 2)])
        [<Path from (0, 0) to (0, 1): cost 1, 1 step, 0 turns>, None]
        """
        answers = self._native.paths(self._pairs(starts, goals), self._options(options))
        return [None if found is None else Path(found, why, self) for found, why in answers]

    def why_no_path(
        self, start: Cells, goal: Cells, **options: Unpack[PathOptions]
    ) -> Reason | None:
        """Why `path` reaches no goal with these arguments, or None if it reaches one.

        The reason is ``"start_blocked"``, ``"goal_blocked"``, ``"too_narrow"`` or
        ``"disconnected"``. With `max_cost`, ``"over_limit"`` stands for the last two.

        >>> Grid(walls=[[1, 0]]).why_no_path((0, 0), (0, 1))
        'start_blocked'
        """
        ends = self._ends(start, "start"), self._ends(goal, "goal")
        return self._native.path(*ends, self._options(options))[1]

    def field(
        self,
        sources: Cells | None = None,
        *,
        to: Cells | None = None,
        values: ArrayLike | None = None,
        **options: Unpack[FieldOptions],
    ) -> Field:
        """The cost from the nearest source to every cell, or from every cell to the nearest target.

        The two differ where cells have costs. The field is computed in full by this call.

        Args:
            sources: One cell, a list of them, or a mask.
            to: The targets, instead of sources.
            values: A starting value for each target. The lower it is, the farther it draws from.
            options: Those of `path` from `moves` to `avoid`, but not ``moves="any"``.

        >>> np.asarray(Grid(walls=[[0, 0, 0, 1, 0]]).field([(0, 0)]))
        array([[ 0.,  1.,  2., inf, inf]])
        """
        if sources is not None and to is None and values is None:
            return Field(self, self._ends(sources, "sources"), False, None, self._options(options))
        if sources is not None or to is None:
            raise TypeError("give either sources, or to= with or without values=")
        targets = _inputs.cell_array(to, "to", self._shape)
        self._check_ends(targets)
        starting = None if values is None else _inputs.one_each(values, len(targets), "values")
        return Field(self, targets, True, starting, self._options(options))

    def distances(
        self,
        starts: Cells,
        goals: Cells,
        *,
        threads: int | None = None,
        index: bool = True,
        **options: Unpack[BatchOptions],
    ) -> NDArray[np.float64]:
        """The cost of each start to its goal, infinity where there is no path.

        Pairs with the same start or the same goal share a search.

        Args:
            starts: An (N, 2) array, or one cell for all.
            goals: The same.
            threads: The default is one for each core.
            index: Whether to build an `Index` for this call if the number of pairs repays it.
            options: Those of `path`, except `closest` and the stops.

        >>> Grid(walls=[[0, 0, 1, 0]]).distances([(0, 0), (0, 0)], [(0, 1), (0, 3)])
        array([ 1., inf])
        """
        pairs = self._pairs(starts, goals)
        return self._native.distances(
            pairs, _inputs.threads(threads), index, self._options(options)
        )

    def matrix(
        self,
        starts: Cells,
        goals: Cells | None = None,
        *,
        threads: int | None = None,
        **options: Unpack[BatchOptions],
    ) -> NDArray[np.float64]:
        """The `distances` from every start to every goal, with a row for each start.

        The goals default to the starts.

        >>> Grid(walls=[[0, 0, 1, 0]]).matrix([(0, 0), (0, 1), (0, 3)])
        array([[ 0.,  1., inf],
               [ 1.,  0., inf],
               [inf, inf,  0.]])
        """
        rows = _inputs.cell_array(starts, "starts", self._shape)
        cols = rows if goals is None else _inputs.cell_array(goals, "goals", self._shape)
        self._check_ends(np.concatenate([rows, cols]))
        workers, taken = _inputs.threads(threads), self._options(options)
        return self._native.matrix(rows, cols, workers, taken).reshape(len(rows), len(cols))

    def costs_to(
        self, start: Cells, goals: Cells, **options: Unpack[FieldOptions]
    ) -> NDArray[np.float64]:
        """The cost to each goal, by one search; infinity where there is no path.

        The options are those of `field`, so not ``moves="any"``.

        >>> Grid(walls=[[0, 0, 0]]).costs_to((0, 0), [(0, 2), (0, 1)])
        array([2., 1.])
        """
        ends = self._ends(start, "start"), self._ends(goals, "goals")
        return self._native.costs_to(*ends, self._options(options))

    def nearest_goals(
        self, start: Cells, goals: Cells, **options: Unpack[FieldOptions]
    ) -> NDArray[np.int64]:
        """All goals that tie for nearest, as an (N, 2) array. It is empty if none is reached.

        The options are those of `field`, so not ``moves="any"``.

        >>> Grid(walls=[[0, 0, 0, 0]]).nearest_goals((0, 1), [(0, 3), (0, 2), (0, 0)]).tolist()
        [[0, 0], [0, 2]]
        """
        ends = self._ends(start, "start"), self._ends(goals, "goals")
        nearest = self._native.nearest_goals(*ends, self._options(options))
        return _inputs.unstacked(nearest, self._shape)

    def all_cheapest(
        self, start: Cells, goal: Cells, **options: Unpack[PathOptions]
    ) -> NDArray[np.int64]:
        """Every cell on some cheapest path to the goal that `path` chooses, sorted.

        The options are those of `path`, but not ``moves="any"`` or ``"continuous"``.

        >>> Grid(cost=[[1, 1, 9], [1, 1, 1]]).all_cheapest((0, 0), (1, 2)).tolist()
        [[0, 0], [0, 1], [1, 0], [1, 1], [1, 2]]
        """
        ends = self._ends(start, "start"), self._ends(goal, "goal")
        cells = self._native.all_cheapest(*ends, self._options(options))
        return _inputs.unstacked(cells, self._shape)

    def bottlenecks(
        self, start: Cells, goal: Cells, **options: Unpack[BottleneckOptions]
    ) -> NDArray[np.bool_]:
        """A mask of the cells that would cut the start from the goal if each alone became a wall.

        A lone start or goal is among them. If there is no path, no cell is. The options are
        `avoid` and those of `path` from `moves` to `other_cost`, for a walker of one cell.

        >>> Grid(walls=[[0, 0, 1], [0, 0, 0]]).bottlenecks((0, 0), (1, 2)).astype(int)
        array([[1, 0, 0],
               [0, 1, 1]])
        """
        ends = self._ends(start, "start"), self._ends(goal, "goal")
        cells = self._native.bottlenecks(*ends, self._options(options))
        mask = np.zeros(self._shape, bool)
        mask.reshape(-1, self._shape[-1])[tuple(cells.T)] = True
        return mask

    def visible(self, cell: Cells, radius: float | None = None) -> NDArray[np.bool_]:
        """The field of view from a cell as a new mask, or from several all that any has in view.

        It holds the viewer, and each free cell that it `sees` within `radius`, between centres.
        It holds a wall that touches one of those which is no farther away along either axis.

        >>> Grid(walls=[[0, 0, 1, 0]]).visible((0, 0), radius=8).tolist()
        [[True, True, True, False]]
        """
        reach = math.inf if radius is None else radius
        return self._native.visible(self._cells(cell, "cell"), reach).view(np.bool_)

    @overload
    def sees(self, p: OneCell, q: OneCell) -> bool: ...
    @overload
    def sees(self, p: Cells, q: Cells) -> Any: ...
    def sees(self, p: Cells, q: Cells) -> Any:
        """Whether the line between two cells' centres is clear; for many pairs, an array.

        It may graze a wall, but not enter one or pass between two that touch diagonally. Nothing
        sees a wall, but `p` may be one, such as a tower. One cell on either side serves for all.

        >>> grid = Grid(walls=[[0, 1, 0], [0, 0, 0]])
        >>> grid.sees((0, 0), (0, 2))
        False
        >>> grid.sees((0, 0), [(1, 0), (1, 1), (1, 2)]).tolist()
        [True, True, False]
        """
        start, goal = self._cells(p, "p"), self._cells(q, "q")
        if isinstance(start, tuple) and isinstance(goal, tuple):
            return self._native.sees(start, goal)
        return self._native.sees_each(_inputs.pairs(start, goal))

    def clearance(self) -> NDArray[np.float64]:
        """The distance from each cell's centre to the nearest wall's, as a new array.

        >>> Grid(walls=[[1, 0, 0]]).clearance()
        array([[0., 1., 2.]])
        """
        return self._native.clearance().reshape(self._shape)

    def components(self, **options: Unpack[Movement]) -> NDArray[np.int32]:
        """The connected part of each cell, numbered from 0; -1 where the walker cannot stand.

        >>> Grid(walls=[[0, 1, 0]]).components().tolist()
        [[0, -1, 1]]
        """
        return self._native.components(self._options(options)).reshape(self._shape)

    def _picture(self) -> _native.Picture:
        return _native.Picture.of_grid(self._native)

    def _options(self, options: Mapping[str, Any]) -> dict[str, Any]:
        """The options as the compiled half takes them, safe from later changes by the caller."""
        taken = dict(options)
        if taken.get("avoid") is not None:
            taken["avoid"] = self._cells(taken["avoid"], "avoid")
        if taken.get("via") is not None:
            taken["via"] = self._ends(taken["via"], "via")
        if (table := taken.get("kind_costs")) is not None and isinstance(table, dict | Mapping):
            taken["kind_costs"] = dict(table)
        if taken.get("step") is not None:
            taken["step"] = _inputs.steps(taken["step"])
        if taken.get("slope_cost") is not None:
            taken["slope_cost"] = _inputs.slopes(taken["slope_cost"])
        return taken


def checked_grid(grid: object) -> Grid:
    if not isinstance(grid, Grid):
        raise TypeError(f"grid must be a leewave.Grid, not {type(grid).__name__}")
    return grid


def counting_grid(grid: object, function: str) -> Grid:
    """A grid for a function that counts steps."""
    checked = checked_grid(grid)
    if checked.spacing is not None:
        raise refusal(
            f"{function}() counts steps, but this grid's cells have a size; "
            "give it grid.replace(spacing=None)",
            "spacing",
        )
    return checked
