"""Maps, boards and queries from files."""

from __future__ import annotations

import os
import sys
import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np

from . import _inputs, _native
from ._errors import ReadingWarning
from ._grid import Grid
from ._world import World

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from ._types import Cells, Source


class Map(Grid):
    """A grid with what else its file or its generator said. `load` makes one."""

    __slots__ = ("_no_ends", "format", "goals", "notes", "starts", "world")

    format: str | None
    """How the file was understood: text, matrix, npy, movingai, image, ros or tiled."""
    starts: NDArray[np.int64]
    """The cells marked as starts; in an image with two openings, the first."""
    goals: NDArray[np.int64]
    """The cells marked as goals; in an image with two openings, the second."""
    world: World | None
    """Where a ROS map lies in metres."""
    notes: tuple[str, ...]
    """What there is to know about the reading."""
    _no_ends: str | None

    def __init__(self) -> None:
        raise TypeError("a Map comes from leewave.load; for arrays, use leewave.Grid")

    def ends(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The `starts` and `goals`, for ``map.path(*map.ends())``.

        Raises:
            ValueError: If the map lacks either.
        """
        if self._no_ends:
            raise ValueError(self._no_ends)
        return self.starts, self.goals

    @classmethod
    def _with_ends(cls, native: _native.Grid, starts: Cells, goals: Cells) -> Map:
        made = cls._around(native)
        made.starts = _inputs.cell_array(starts, "starts")
        made.goals = _inputs.cell_array(goals, "goals")
        made.format, made.world, made.notes, made._no_ends = None, None, (), None
        return made

    def _state(self) -> dict[str, Any]:
        return {**super()._state(), **{name: getattr(self, name) for name in Map.__slots__}}

    def _restore(self, state: dict[str, Any]) -> None:
        super()._restore(state)
        for name in Map.__slots__:
            setattr(self, name, state[name])


def load(
    file: Source,
    *,
    format: str | None = None,
    wall: str | float | Iterable[str | float] = (),
    free: str | float | Iterable[str | float] = (),
    costs: bool = False,
    threshold: int | None = None,
    inside: bool = False,
    marks: Cells = (),
    unknown: Literal["wall", "free"] = "wall",
    layer: str | None = None,
    wall_property: str | None = None,
    max_cells: int | None = None,
) -> Map:
    """Read a character grid, number matrix, .npy, MovingAI map, image, ROS map or Tiled map.

    Each of the map's notes is also a `ReadingWarning`.

    Args:
        file: A path, or an open file. A map that refers to other files needs a path.
        format: Overrides the format that the content shows; see `Map.format`.
        wall: The characters, numbers or tile ids that are walls. All others are floor.
        free: The reverse.
        costs: Numbers are cell costs. In a character grid the digits are.
        threshold: In an image, a pixel darker than this is a wall. The default is 128.
        inside: Close every cell outside the bounding box of the walls.
        marks: In an image, a patch of one vivid colour under one of these cells is floor.
        unknown: What the unknown cells of a ROS map are.
        layer: The layer of a Tiled map.
        wall_property: In a Tiled map, tiles with this property are walls.
        max_cells: A larger map is refused. The default is 2**30.

    Raises:
        OSError: If a file cannot be read.
        ValueError: If it is malformed, too large, or does not say which cells are walls.

    >>> import io
    >>> maze = load(io.StringIO("S#E\\n...\\n"))
    >>> maze.path(*maze.ends()).steps
    4
    """
    if unknown not in ("wall", "free"):
        raise ValueError(f"unknown must be 'wall' or 'free', not {unknown!r}")
    if threshold is not None:
        threshold = _inputs.whole(threshold, "threshold", 0, 255)
    if max_cells is not None:
        max_cells = _inputs.whole(max_cells, "max_cells", 1, sys.maxsize)
    settings = {
        "format": format,
        "wall": _named_values(wall),
        "free": _named_values(free),
        "costs": costs,
        "threshold": threshold,
        "inside": inside,
        "marks": _inputs.cells(marks, "marks"),
        "unknown_free": unknown == "free",
        "layer": layer,
        "wall_property": wall_property,
        "max_cells": max_cells,
    }
    read = _native.read_map(_source(file), settings)
    loaded = Map._with_ends(read["grid"], read["starts"], read["goals"])
    loaded.format, loaded._no_ends = read["format"], read["no_ends"]
    loaded.notes = tuple(read["notes"])
    if read["world"]:
        loaded.world = World(loaded.shape, *read["world"])
    _warn(loaded.notes)
    return loaded


def load_board(file: Source) -> NDArray[np.uint32]:
    """Read a board for `forage`, under a header of ``N`` or ``ROWS COLS``, or none.

    >>> import io
    >>> load_board(io.StringIO("2\\n9 1\\n0 3\\n")).tolist()
    [[9, 1], [0, 3]]
    """
    board, notes = _native.read_board(_source(file))
    _warn(notes)
    return board


class Queries(NamedTuple):
    """Starts and goals for `Grid.distances`."""

    starts: NDArray[np.int64]
    goals: NDArray[np.int64]
    lengths: NDArray[np.float64]
    """What a scenario file states for ``moves=8``; NaN for a CSV file."""


def load_queries(file: Source) -> Queries:
    """Read a MovingAI .scen, or a CSV file with ``from_row,from_col,to_row,to_col``."""
    rows, notes = _native.read_queries(_source(file))
    _warn(notes)
    ends = rows[:, :4].clip(max=2**62).astype(np.int64)
    return Queries(ends[:, :2], ends[:, 2:], rows[:, 4].copy())


def _source(file: Source) -> str | bytes:
    """A file's name as text, or its content as bytes."""
    if isinstance(file, str | bytes | os.PathLike):
        return os.fsdecode(file)
    if not hasattr(file, "read"):
        raise TypeError(f"file must be a path or an open file, not {type(file).__name__}")
    content = file.read()
    return content.encode() if isinstance(content, str) else content


def _named_values(values: str | float | Iterable[str | float]) -> list[str]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        return [str(values)]
    return [str(value) for value in values]


def _warn(notes: Iterable[str]) -> None:
    for note in notes:
        warnings.warn(note, ReadingWarning, stacklevel=3)
