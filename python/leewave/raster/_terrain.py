"""The rules of one question, which make a grid of any part of its rasters."""

from __future__ import annotations

import copy
from collections.abc import Iterator, Set
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from .. import _native
from .._errors import refusal
from .._grid import Grid
from ._box import Box
from ._conventions import metres_of

if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping
    from typing import Literal

    from numpy.typing import NDArray

    from ._box import Patch
    from ._frame import Frame

_DEFAULTS = {"moves": 8, "cost_rule": "mean", "corners": "one"}


class Band(NamedTuple):
    """How to read the numbers that a raster stores."""

    name: str
    no_data: list[float]
    scale: float = 1
    offset: float = 0

    @staticmethod
    def of(frame: Frame) -> Band:
        """A raster that was read without masking says in its attributes what is no data."""
        attrs, names = frame.array.attrs, ("_FillValue", "missing_value", "nodata")
        stated = np.hstack([[], *(attrs[name] for name in names if attrs.get(name) is not None)])
        return Band(frame.name, stated[~np.isnan(stated)].tolist())

    @staticmethod
    def of_heights(frame: Frame, metres: float | None) -> Band:
        """They take their scale and offset, and are converted to the unit of lengths."""
        attrs, vertical = frame.array.attrs, frame.crs.axis_info[2:] if frame.crs else []
        own = metres_of(frame.array) or (vertical[0].unit_conversion_factor if vertical else None)
        factor = own / metres if own and metres else 1
        scale, offset = float(attrs.get("scale_factor", 1)), float(attrs.get("add_offset", 0))
        return Band.of(frame)._replace(scale=scale * factor, offset=offset * factor)

    def read(self, stored: NDArray[Any], into: NDArray[np.float64]) -> None:
        """Infinity stands for no data."""
        numbers = np.ma.getdata(stored)
        np.fmin(numbers, np.inf, out=into, dtype=np.float64)
        if (self.scale, self.offset) != (1, 0):
            into[...] = into * self.scale + self.offset
        for value in self.no_data:
            into[numbers == value] = np.inf
        if np.ma.is_masked(stored):
            into[np.ma.getmask(stored)] = np.inf


class Terrain:
    """The rules within a box, which at first is the whole raster."""

    def __init__(
        self,
        friction: Frame,
        heights: Frame | None,
        zero: Literal["error", "free"],
        toward: bool,
        options: Mapping[str, Any],
    ) -> None:
        self.options, self.toward, self._zero = _options(options), toward, zero
        self.is_continuous = self.options["moves"] == "continuous"
        self._y, self._x, self._spacing = friction.y, friction.x, friction.spacing()
        self.whole = self.box = Box(0, 0, friction.y.size, friction.x.size)
        self.bands = [Band.of(friction)]
        if heights:
            self.bands.append(Band.of_heights(heights, friction.metres))
        # The engine checks the options, on a single column.
        column = np.ones((friction.y.size, 1))
        self._build([column] * len(self.bands)).field((0, 0), **self.options)

    def part(self, box: Box) -> Terrain:
        """The same within a box. It has the sizes of those rows alone, so it is cheap to send."""
        part, (rows, _) = copy.copy(self), box.within(self.box)
        part.box = box
        part._spacing = tuple(side[rows] if np.ndim(side) else side for side in self._spacing)
        return part

    def stride(self) -> NDArray[np.int64]:
        """The most rows and columns that one move goes."""
        own = [(2, 2) if self.options["moves"] == "knight" else (1, 1)]
        leaps = np.abs([leap[:2] for leap in self.options.get("step", own)])
        return np.asarray(leaps.max(axis=0).clip(1, self.whole.shape), np.int64)

    def reach(self) -> NDArray[np.int64]:
        """How many rows and columns away a wall bears on a cell, with one to spare."""
        length = max(self.options.get("radius", 0), self.options.get("inflate", 0))
        cells = np.ceil([length / np.min(side) for side in self._spacing]) + (length > 0)
        cells = np.minimum(cells + self.options.get("unit", 1) - 1, self.whole.shape)
        return np.asarray(cells, np.int64)

    def point(self, cell: NDArray[np.int64]) -> str:
        return f"({self._x.centres(cell[1]):.10g}, {self._y.centres(cell[0]):.10g})"

    def grid(self, patches: Iterable[Patch]) -> Grid:
        """That of its box, which the patches cover."""
        box, arrays = self.box, [np.empty(self.box.shape) for _ in self.bands]
        for place, parts in patches:
            for band, part, array in zip(self.bands, parts, arrays, strict=False):
                band.read(part, array[place.within(box)])
        cost = arrays[0]
        if (least := cost.min()) < 0 or (least == 0 and self._zero != "free"):
            cell = np.add(np.unravel_index(cost.argmin(), cost.shape), box.corner)
            cure = "if that means free, give zero='free'" if least == 0 else "it must be above 0"
            raise refusal(
                f"friction is {least:.10g} at {self.point(cell)}; {cure}; for a wall or no data, "
                "give NaN, as with friction.where(friction > 0)"
            )
        if self.options.get("inflate"):
            # A wall may lie just beyond the box, so its rim must count as one.
            inner = Box(*np.where(np.equal(box, self.whole), box, box.grown(-1, -1)))
            for strip in box.around(inner):
                cost[strip.within(box)] = np.inf
        return self._build(arrays)

    def _build(self, arrays: list[NDArray[np.float64]]) -> Grid:
        heights = arrays[1] if len(arrays) > 1 else None
        return Grid(cost=arrays[0], heights=heights, spacing=self._spacing, zero=self._zero)


def _options(given: Mapping[str, Any]) -> dict[str, Any]:
    options = {name: value for name, value in given.items() if value is not None}
    for name, scope in _native.option_scopes():
        if name in options and scope != "Movement" and name != "max_cost":
            cure = "; make those cells NaN" * (name == "avoid")
            raise refusal(f"{name} does not apply to leewave.raster{cure}", name)
    if str(options.get("moves")) == "any":
        raise refusal("moves any does not apply to leewave.raster; use continuous", "moves")
    listed = {name: list(it) for name, it in options.items() if isinstance(it, Set | Iterator)}
    # A lazy result reads them later, when the caller's lists may have changed.
    return copy.deepcopy(_DEFAULTS | options | listed)
