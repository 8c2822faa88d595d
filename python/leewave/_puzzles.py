"""Lee's wave and the growing shark."""

from __future__ import annotations

import numbers
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np

from . import _inputs, _native, generate
from ._files import Map
from ._grid import Grid, counting_grid
from ._path import Path, counted
from ._pickling import Versioned
from ._pictures import Lesson

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from ._types import Cell, Cells, Reason

_LARGEST_SIZE = 2**32 - 1


class Lee(Versioned, Lesson):
    """Lee's wave, from `lee`."""

    labels: NDArray[np.int32]
    """-1 for a wall, 0 where the wave did not come, 1 at the start, and one more for each ring."""
    path: Path | None
    """The backtrace, from start to finish, if the wave got there."""
    reason: Reason | None
    """Why it did not, as in `Grid.why_no_path`."""

    def __init__(self, native: _native.Lee, grid: Grid) -> None:
        found, self.reason = native.answer()
        self.labels = native.labels(grid._native)
        self.path = None if found is None else Path(found, None, grid)
        self._drawn: tuple[_native.Lee, Grid] | None = native, grid

    def __repr__(self) -> str:
        result = counted(self.path.steps, "step") if self.path else f"no path ({self.reason})"
        return "<Lee {}x{}: {}>".format(*self.labels.shape, result)

    def explain(self) -> str:
        """The lesson as text: the array before the wave and after each ring, and the backtrace.

        Raises:
            ValueError: For a grid of over 2500 cells.
        """
        return self._picture().explanation()

    def _picture(self, origin: str = "") -> _native.Picture:
        if self._drawn is None:
            raise ValueError("an unpickled wave has no grid to be shown on; call lee() again")
        wave, grid = self._drawn
        return _native.Picture.of_lee(grid._native, wave, origin)

    def _worksheet(self) -> _native.Picture:
        return self._picture(_origin(self._drawn[1]) if self._drawn else "")

    def _state(self) -> dict[str, Any]:
        return {**vars(self), "_drawn": None}


def _origin(grid: Grid) -> str:
    """For a worksheet, the call that made a random map, unless its walls have changed since."""
    if not isinstance(grid, Map) or grid._recipe is None:
        return ""
    name, given = grid._recipe
    if not np.array_equal(getattr(generate, name)(**given).walls, grid.walls):
        return ""
    shown = {key: value for key, value in given.items() if value is not None and value is not False}
    return f"Field: generate.{name}({', '.join(f'{key}={it!r}' for key, it in shown.items())})"


def lee(
    grid: Grid,
    start: Cells | None = None,
    goal: Cells | None = None,
    *,
    moves: Literal[4, 6, 8, "knight"] | None = None,
    corners: Literal["never", "one", "always"] = "never",
) -> Lee:
    """Lee's algorithm as it is taught: every move is one step, in whole rings up to the finish's.

    The moves default to the grid's own: 4, or 6 on hexagons. `corners` is as in `Grid.path`.
    The ends default to a `Map`'s own, and otherwise to the bottom-left and the top-right cell.

    Raises:
        ValueError: If a cell or a move costs other than 1, which the wave could not weigh.

    >>> lee(Grid(walls=[[0, 1, 0],
    ...                 [0, 0, 0]])).labels.tolist()
    [[2, -1, 4], [1, 2, 3]]
    """
    rows, cols = counting_grid(grid, "lee").shape[-2:]
    if start is None:
        start = grid.starts if isinstance(grid, Map) and len(grid.starts) else (rows - 1, 0)
    if goal is None:
        goal = grid.goals if isinstance(grid, Map) and len(grid.goals) else (0, cols - 1)
    starts, goals = grid._ends(start, "start"), grid._ends(goal, "goal")
    unchanging = grid.__copy__()
    is_number = isinstance(moves, numbers.Integral)
    named = None if moves is None else str(moves) if is_number else _inputs.word(moves, "moves")
    return Lee(_native.Lee.spread(unchanging._native, starts, goals, named, corners), unchanging)


class Meal(NamedTuple):
    """One fish eaten."""

    cell: Cell
    steps: int
    """The moves from the meal before, or from the start."""
    size: int
    """The shark's size after this meal."""
    time: int
    """The moves since the start."""


class Forage(Versioned, Lesson):
    """How the shark fared, from `forage`."""

    time: int
    """The moves up to the last meal."""
    size: int
    """The shark's size at the end."""

    # The board and the first size. Pickles of form 1 lack them.
    _start: tuple[NDArray[np.uint32], int] | None = None

    def __init__(self, board: NDArray[np.uint32], start_size: int) -> None:
        self._start = board, start_size
        self._meals = meals = _native.forage(board, start_size)
        self.size, self.time = meals[-1, 3:].tolist() if len(meals) else (start_size, 0)

    @cached_property
    def meals(self) -> tuple[Meal, ...]:
        """The meals in order."""
        return tuple(Meal((row, col), *rest) for row, col, *rest in self._meals.tolist())

    @cached_property
    def ties(self) -> tuple[tuple[Cell, ...], ...]:
        """For each meal, every edible fish at its distance: topmost, then leftmost.

        >>> forage([[1, 0, 1],
        ...         [0, 9, 0]]).ties
        (((0, 0), (0, 2)), ((0, 2),))
        """
        ties: list[list[Cell]] = [[] for _ in self._meals]
        for meal, row, col in _native.forage_ties(*self._known_start()).tolist():
            ties[meal].append((row, col))
        return tuple(map(tuple, ties))

    def _picture(self) -> _native.Picture:
        return _native.Picture.of_hunt(*self._known_start())

    def _known_start(self) -> tuple[NDArray[np.uint32], int]:
        if self._start is None:
            raise ValueError("this hunt was pickled without its board; call forage() again")
        return self._start

    def __repr__(self) -> str:
        return f"<Forage: time {self.time}, size {self.size}, {counted(len(self._meals), 'meal')}>"

    def _state(self) -> dict[str, Any]:
        return {"time": self.time, "size": self.size, "_meals": self._meals, "_start": self._start}


def forage(board: ArrayLike, start_size: int = 2) -> Forage:
    """The growing shark of Baekjoon problem 16236.

    On the board, 0 is water, 9 the shark, and any other number a fish of that size. The shark
    passes fish up to its own size and eats smaller ones, the nearest first; ties go to the topmost,
    then the leftmost. After as many meals as its size it grows by one.

    Raises:
        ValueError: Unless the board holds whole numbers from 0 up, with exactly one 9.

    >>> hunt = forage([[0, 0, 1],
    ...                [0, 0, 0],
    ...                [0, 9, 0]])
    >>> hunt.time, hunt.meals
    (3, (Meal(cell=(0, 2), steps=3, size=2, time=3),))
    """
    start_size = _inputs.whole(start_size, "start_size", 1, _LARGEST_SIZE)
    given = _inputs.table(board, "board")
    with np.errstate(invalid="ignore"):
        sizes = np.array(given, np.uint32, order="C")
    if (changed := sizes != given).any():
        raise ValueError(
            f"cell {_inputs.first_cell(changed)} of the board is {given[changed][0]}; "
            f"give whole numbers from 0 to {_LARGEST_SIZE}"
        )
    return Forage(sizes, start_size)
