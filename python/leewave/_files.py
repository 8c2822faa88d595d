"""Maps, boards and queries from files."""

from __future__ import annotations

import io
import numbers
import os
import sys
import warnings
from bisect import bisect
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np

from . import _inputs, _native, _spacing
from ._errors import ReadingWarning, refusal
from ._field import Field
from ._grid import Grid
from ._world import World

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray
    from typing_extensions import Self, Unpack

    from ._types import Cell, Cells, Facts, Source, Spacing

    Values = str | float | range | Iterable[str | float | range]
    File = str | os.PathLike[str]
    Recipe = tuple[str, dict[str, Any]]

# What `Field.values` holds for an unreachable cell, if it is of uint32.
_UNREACHABLE = 2**32 - 1


class Map(Grid):
    """A grid with what else its file or its generator said. `load` makes one."""

    __slots__ = (
        "_has_framed_heights",
        "_no_ends",
        "_outside",
        "_projection",
        "_recipe",
        "_skewed",
        "_unit",
        "format",
        "goals",
        "nets",
        "notes",
        "starts",
        "world",
    )

    format: str | None
    """How the file was understood, such as text, matrix, image or geotiff."""
    starts: NDArray[np.int64]
    """The cells marked as starts; in an image with two openings, the first."""
    goals: NDArray[np.int64]
    """The cells marked as goals; in an image with two openings, the second."""
    nets: dict[str, list[tuple[int, ...]]]
    """After ``letters=True``, the cells of each letter, as the pins for `route`."""
    world: World | None
    """Where a ROS map, an ESRI grid or a GeoTIFF lies."""
    notes: tuple[str, ...]
    """What there is to know about the reading."""
    _has_framed_heights: bool
    _no_ends: str | None
    # Where each run of cells in the closed margin round a pictured maze starts and ends.
    _outside: list[int]
    _projection: tuple[list[int], list[float], str]
    # The function of `generate` that made it, and its arguments.
    _recipe: Recipe | None
    # A frame that no World holds, such as a sheared one.
    _skewed: list[list[float]] | None
    # None if cells are counted only because nothing else was asked for.
    _unit: str | None

    def __init__(self) -> None:
        raise TypeError("a Map comes from leewave.load; for arrays, use leewave.Grid")

    @property
    def unit(self) -> str:
        """What its lengths, costs and limits are in.

        It is "cells", "metres", "feet", or "units" of a given spacing or of a rarer frame.
        """
        return self._unit or "cells"

    def replace(self, **facts: Unpack[Facts]) -> Self:
        """As `Grid.replace`. The new map has the same ends and the same `World`."""
        made = super().replace(**facts)
        if "spacing" in facts:
            made._set_unit(facts["spacing"])
        return made

    def ends(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The `starts` and `goals`, for ``map.path(*map.ends())``.

        Raises:
            ValueError: If the map lacks either.
        """
        if self._no_ends:
            raise ValueError(self._no_ends)
        return self.starts, self.goals

    def save_raster(self, file: File, values: ArrayLike, *, overwrite: bool = False) -> None:
        """Write a number for each cell as a GeoTIFF (.tif) or an ESRI grid (.asc) in this frame.

        Infinity, NaN and the unreachable cells of `Field.values` become no data. A file that the
        map was read from is replaced only with `overwrite`.
        """
        name = os.fsdecode(file)
        if not name.lower().endswith((".tif", ".tiff", ".asc")):
            raise ValueError(f"the name must end in .tif or .asc, not {name!r}")
        given = _inputs.table(values, "values")
        array = _inputs.floats(given, "values")
        if not isinstance(values, Field) and (marked := array == _UNREACHABLE).any():
            if given.dtype != np.uint32:
                raise ValueError(
                    f"values is {_UNREACHABLE} at cell {_inputs.first_cell(marked)}, which stands "
                    "for unreachable in Field.values; start from np.asarray(field) instead"
                )
            array = np.where(marked, np.inf, array)
        if array.shape != self.shape:
            raise ValueError(f"values must have the map's shape {self.shape}, not {array.shape}")
        world = self.world._placed() if self.world else None
        written = array, isinstance(values, Field) and values.approximate
        notes = _native.write_raster(
            name, self._native, world, self._skewed, self._projection, written, overwrite
        )
        for note in notes:
            warnings.warn(note, stacklevel=2)

    @classmethod
    def _with_ends(
        cls, native: _native.Grid, starts: Cells, goals: Cells, recipe: Recipe | None = None
    ) -> Map:
        made = cls._around(native)
        made._recipe = recipe
        made.starts = _inputs.unstacked(_inputs.cell_array(starts, "starts"), made.shape)
        made.goals = _inputs.unstacked(_inputs.cell_array(goals, "goals"), made.shape)
        made.format, made.world, made.notes, made._no_ends = None, None, (), None
        made._projection, made._outside, made._unit = ([], [], ""), [], None
        made._skewed, made._has_framed_heights, made.nets = None, False, {}
        return made

    def _set_unit(self, given: Spacing | None) -> None:
        self._unit = None if given is None else "units" if self.spacing else "cells"

    def _frame(self) -> World | None:
        return self.world

    def _options(self, options: Mapping[str, Any]) -> dict[str, Any]:
        # A GeoTIFF whose frame is sheared has no World.
        has_frame = self.world or self.format == "geotiff" or self._has_framed_heights
        if options.get("slope_cost") is not None and has_frame and not self._unit:
            cures = "world=True, or with " if self.world else ""
            raise refusal(
                "slope_cost needs lengths on the ground, but this map counts its cells; "
                f"load it with {cures}spacing=(dy, dx) in the unit of the heights",
                "slope_cost",
                *(["world"] if self.world else []),
                "spacing",
            )
        return super()._options(options)

    def _ends(self, value: Cells, name: str) -> Cell | NDArray[np.int64]:
        cells = self._cells(value, name)
        self._check_ends(cells)
        return cells

    def _check_ends(self, cells: Cell | NDArray[np.int64]) -> None:
        if not self._outside:
            return
        rows, cols = self._shape[-2:]
        for row, col in [cells] if isinstance(cells, tuple) else cells.tolist():
            is_outside = row < rows and col < cols and bisect(self._outside, row * cols + col) % 2
            if is_outside and not self.is_free((row, col)):
                raise ValueError(
                    f"cell {row},{col} lies in the margin round the maze, which is closed; "
                    "load the picture with it open\ntry: outside=True"
                )

    def _state(self) -> dict[str, Any]:
        return {**super()._state(), **{name: getattr(self, name) for name in Map.__slots__}}

    def _restore(self, state: dict[str, Any]) -> None:
        super()._restore(state)
        state = {"_projection": ([], [], ""), "_outside": [], "nets": {}, "_recipe": None, **state}
        state = {"_skewed": None, "_unit": None, "_has_framed_heights": False, **state}
        for name in Map.__slots__:
            setattr(self, name, state[name])


def load(
    file: Source,
    *,
    format: str | None = None,
    wall: Values = (),
    free: Values = (),
    costs: bool = False,
    cost: Mapping[Any, float] | None = None,
    kinds: bool = False,
    zero: Literal["error", "free"] = "error",
    heights: bool | File = False,
    world: bool = False,
    frame_unit: Literal["degrees", "metres"] | None = None,
    spacing: Spacing | None = None,
    start: Values = (),
    goal: Values = (),
    letters: bool = False,
    mask: File | Iterable[File] = (),
    stack: bool = False,
    thin_walls: bool = False,
    lines: tuple[int, int] | None = None,
    separator: str | None = None,
    skip_cols: int | None = None,
    encoding: str | None = None,
    threshold: int | None = None,
    inside: bool = False,
    outside: bool = False,
    marks: Cells = (),
    unknown: Literal["wall", "free"] = "wall",
    level: str | None = None,
    layer: str | Iterable[str] | None = None,
    wall_property: str | None = None,
    cost_property: str | None = None,
    whole_objects: bool = False,
    max_cells: int | None = None,
) -> Map:
    """Read text, CSV, JSON, an image, a .npy, a raster, or a MovingAI, ROS, Tiled or LDtk map.

    Each of the map's notes is also a `ReadingWarning`. Where a file can be understood in several
    ways, the error ends with a ``try:`` line of arguments for each.

    Args:
        file: A path, or an open file. A map that refers to other files needs a path.
        format: Overrides the format that the content shows; see `Map.format`.
        wall: The characters, numbers, tile ids or ranges that are walls. All others are floor.
        free: The reverse.
        costs: Numbers are cell costs. In a character grid the digits are.
        cost: What some values cost, as in ``{"~": 5}``. Infinity is a wall, and ``"*"``
            stands for all other numbers.
        kinds: Each value is also its cell's kind of ground, and needs no other meaning. A number
            or tile id from 0 to 255 is itself, and any other character is its code.
        zero: Whether a cost of 0 is allowed.
        heights: A file with each cell's height, or True if the map's own numbers are heights.
        world: Measure a ROS map or a raster on the ground: in its own unit, or in metres if it is
            in degrees. A map whose cells' sides differ there by over 1% is measured even without
            this. `Map.unit` says which it is.
        frame_unit: The unit of a frame whose file names no coordinate system.
        spacing: The size of a cell as in `Grid`, whatever the frame says. ``(1, 1)`` counts cells.
        start: The marks of the `Map.starts`: characters, numbers, ``"red"``, ``"green"``,
            ``"blue"``, names of objects, or corners such as ``"top-left"``.
        goal: The same for the `Map.goals`.
        letters: In text, each letter is floor, and a pin of one of the `Map.nets`.
        mask: Map files whose walls are added.
        stack: Grids with blank lines between them, or the layers of a level, make a volume.
        thin_walls: A drawing of posts and bars is cells with walls between them.
        lines: In text, the first and the last line of the grid, counted from 1.
        separator: In text, a character, ``"tab"``, ``"space"``, ``"alternate"`` or ``"none"``.
        skip_cols: In text, how many columns on the left are an indent or labels.
        encoding: For text that is not UTF-8 and has no byte order mark.
        threshold: In an image, a pixel darker than this is a wall. The default is 128.
        inside: Close every cell outside a pictured maze, or else outside the walls' bounding box.
        outside: Keep the margin round a pictured maze open, so that a path may go round it.
        marks: In an image, a patch of one vivid colour under one of these cells is floor.
        unknown: What the unknown cells of a ROS map are.
        level: The level of an LDtk project.
        layer: The layers of a level, or the key of a table in JSON.
        wall_property: In a Tiled map, tiles with this property are walls.
        cost_property: In a Tiled map, this property is a tile's cost.
        whole_objects: An object of a level that `start` or `goal` names marks every free cell
            whose centre it covers, not just the one under its own centre.
        max_cells: A larger map is refused. The default is 2**30.

    Raises:
        OSError: If a file cannot be read.
        ValueError: If it is malformed, too large, or does not say which cells are walls.

    >>> import io
    >>> maze = load(io.StringIO("S#E\\n...\\n"))
    >>> maze.path(*maze.ends()).steps
    4
    """
    _inputs.word(unknown, "unknown", "wall", "free")
    _inputs.word(zero, "zero", "error", "free")
    names = {
        "format": format,
        "separator": separator,
        "encoding": encoding,
        "frame_unit": frame_unit,
        "level": level,
        "wall_property": wall_property,
        "cost_property": cost_property,
    }
    for name, value in names.items():
        if value is not None:
            _inputs.word(value, name)
    if not isinstance(cost, Mapping | None):
        raise TypeError(f"cost must be a dict from values to their costs, not {cost!r}")
    if lines is not None:
        first, last = (_inputs.whole(line, "lines", 1, sys.maxsize) for line in lines)
        lines = first, last
    if skip_cols is not None:
        skip_cols = _inputs.whole(skip_cols, "skip_cols", 0, sys.maxsize)
    if threshold is not None:
        threshold = _inputs.whole(threshold, "threshold", 0, 255)
    if max_cells is not None:
        max_cells = _inputs.whole(max_cells, "max_cells", 1, sys.maxsize)
    source = _source(file)
    if heights is True and isinstance(source, bytes):
        raise ValueError("heights=True needs the map as a path, not as an open file")
    heights_file = None
    if heights is not False and heights is not None:
        heights_file = source if heights is True else os.fsdecode(heights)
    open_name = getattr(file, "name", None) if isinstance(source, bytes) else None
    # An open text file has decoded itself, and its content comes as UTF-8.
    is_decoded = isinstance(file, io.TextIOBase)
    switches = {
        "costs": costs,
        "inside": inside,
        "kinds": kinds,
        "letters": letters,
        "outside": outside,
        "stack": stack,
        "thin_walls": thin_walls,
        "whole_objects": whole_objects,
        "world": world,
        "heights": _is_same_file(heights_file, source),
    }
    single = {
        **names,
        "encoding": None if is_decoded else encoding,
        "zero": zero,
        "unknown": unknown,
        "threshold": threshold,
        "lines": lines and f"{lines[0]}..{lines[1]}",
        "skip_cols": skip_cols,
        "max_cells": max_cells,
    }
    repeated = {
        "wall": _named_values(wall),
        "free": _named_values(free),
        "cost": [f"{_name(value)}={_cost(price)}" for value, price in (cost or {}).items()],
        "from": _marks(start, "start"),
        "to": _marks(goal, "goal"),
        "layer": [] if layer is None else _named_values(layer),
    }
    settings = {
        "flags": [
            *((name, None) for name, on in switches.items() if _inputs.switch(on, name)),
            *((name, str(value)) for name, value in single.items() if value is not None),
            *((name, value) for name, values in repeated.items() for value in values),
        ],
        "name": open_name if isinstance(open_name, str) else None,
        "marks": _inputs.cells(marks, "marks"),
        "heights": heights_file,
        "spacing": _spacing.checked(spacing),
        "masks": [mask] if isinstance(mask, str | os.PathLike) else list(mask),
    }
    read = _native.read_map(source, settings)
    loaded = Map._with_ends(read["grid"], read["starts"], read["goals"])
    loaded.format, loaded._no_ends = read["format"], read["no_ends"]
    loaded.notes, loaded._projection = tuple(read["notes"]), read["projection"]
    loaded._outside, loaded._unit = read["outside"], read["unit"]
    loaded._skewed, loaded._has_framed_heights = read["skewed"], read["has_framed_heights"]
    loaded.nets = _named_pins(read["nets"])
    if spacing is not None:
        loaded._set_unit(spacing)
    elif read["has_unitless_heights"] and loaded.unit in ("feet", "units"):
        loaded.notes += (
            f"the heights name no unit, so they are in {loaded.unit}, as the frame is; "
            "if they are metres, give the cells' size in metres with spacing=",
        )
    if read["world"]:
        loaded.world = World((loaded.shape[0], loaded.shape[1]), *read["world"])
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
    """What a scenario file states for 8 or 26 moves, or a CSV's ``length`` column; else NaN."""


def load_queries(file: Source) -> Queries:
    """Read a MovingAI .scen or .3dscen, or a CSV file with ``from_row,from_col,to_row,to_col``.

    Where the file has layers, the cells are (layer, row, col).
    """
    rows, notes = _native.read_queries(_source(file))
    _warn(notes)
    columns = [0, 1, 2, 3] if np.isnan(rows[:, 5]).all() else [5, 0, 1, 6, 2, 3]
    starts, goals = np.hsplit(rows[:, columns].clip(max=2**62).astype(np.int64), 2)
    return Queries(starts, goals, rows[:, 4].copy())


def load_nets(file: Source) -> dict[str, list[tuple[int, ...]]]:
    """Read the nets for `route` from a CSV file of ``net,row,col,layer``, a row for each pin.

    >>> import io
    >>> load_nets(io.StringIO("net,row,col,layer\\nclock,0,4,1\\nclock,3,2,\\n"))
    {'clock': [(1, 0, 4), (3, 2)]}
    """
    return _named_pins(_native.read_nets(_source(file)))


def _named_pins(nets: list[tuple[str, list[list[int]]]]) -> dict[str, list[tuple[int, ...]]]:
    return {name: [tuple(pin) for pin in pins] for name, pins in nets}


def _source(file: Source) -> str | bytes:
    """A file's name as text, or its content as bytes."""
    if isinstance(file, str | bytes | os.PathLike):
        return os.fsdecode(file)
    if not hasattr(file, "read"):
        raise TypeError(f"file must be a path or an open file, not {type(file).__name__}")
    content = file.read()
    return content.encode() if isinstance(content, str) else content


def _is_same_file(heights: str | bytes | None, source: str | bytes) -> bool:
    if not (isinstance(heights, str) and isinstance(source, str)):
        return False
    return os.path.realpath(heights) == os.path.realpath(source)


def _named_values(values: Values) -> list[str]:
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        return [_name(values)]
    return [_name(value) for value in values]


def _marks(values: Values, name: str) -> list[str]:
    parts = values if isinstance(values, tuple) else ()
    if len(parts) in (2, 3) and all(isinstance(part, numbers.Integral) for part in parts):
        raise TypeError(
            f"{name} names marks in the file, but {values} looks like a cell; "
            "give a cell to path(), or several marks in a list"
        )
    return _named_values(values)


def _cost(price: object) -> float:
    if not isinstance(price, numbers.Real):
        raise TypeError(f"each cost must be a number, not {price!r}")
    return float(price)


def _name(value: object) -> str:
    if isinstance(value, range) and value.step == 1:
        return f"{value.start}..{value.stop - 1}"
    if isinstance(value, Iterable) and not isinstance(value, str):
        raise TypeError(f"a value must be a character, a number or a range, not {value!r}")
    return str(value)


def _warn(notes: Iterable[str]) -> None:
    for note in notes:
        warnings.warn(note, ReadingWarning, stacklevel=3)
