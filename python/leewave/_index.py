"""Indexes."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

from . import _inputs, _native
from ._grid import Grid, checked_grid
from ._path import Path
from ._pickling import Versioned
from ._types import Movement

if TYPE_CHECKING:
    from os import PathLike

    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Unpack

    from ._types import BatchOptions, Cells, PathOptions


class Index(Versioned):
    """A grid prepared for many queries. Threads can share one.

    Queries take the index's movement rules without being told again. Once the grid has been
    edited they raise `StaleError`.

    Args:
        grid: A grid of any kind.
        max_bytes: The most memory to use. The default is 64 bytes a cell.
        effort: A multiple of the default work. Under either budget, a build settles for something
            cheaper and never fails.
        options: Those of `Grid.path` from `moves` to `other_cost`, but not ``moves="any"``
            or ``"continuous"``.

    >>> index = Index(Grid(walls=[[0, 1, 0], [0, 0, 0]]), moves=8)
    >>> index.path((0, 0), (0, 2)).steps
    4
    """

    __slots__ = ("_grid", "_native")

    def __init__(
        self,
        grid: Grid,
        *,
        max_bytes: int | None = None,
        effort: float = 1.0,
        **options: Unpack[Movement],
    ) -> None:
        if others := options.keys() - Movement.__optional_keys__:
            raise TypeError(f"an index is built for movement rules, which {min(others)} is not")
        if max_bytes is not None:
            max_bytes = _inputs.whole(max_bytes, "max_bytes", 0, sys.maxsize)
        self._grid = checked_grid(grid)
        self._native = _native.Index.build(grid._native, max_bytes, effort, grid._options(options))

    @classmethod
    def load(cls, file: str | PathLike[str], grid: Grid) -> Index:
        """Read what `save` or the command ``leewave index`` wrote.

        Raises:
            ValueError: If the file is damaged, cut off, newer, or for another grid.
        """
        index = cls.__new__(cls)
        with open(file, "rb") as stored:
            index._restore({"grid": checked_grid(grid), "stored": stored.read()})
        return index

    def save(self, file: str | PathLike[str], *, overwrite: bool = False) -> None:
        """Write the index, whole or not at all; over the map's own file only with `overwrite`."""
        self._native.save(self._grid._native, file, overwrite)

    @property
    def nbytes(self) -> int:
        """The size of the saved index, which is also about the memory that it takes."""
        return self._native.size()

    def path(self, start: Cells, goal: Cells, **options: Unpack[PathOptions]) -> Path | None:
        """As `Grid.path`. A question that the index cannot serve takes the ordinary search."""
        grid = self._grid
        ends = grid._ends(start, "start"), grid._ends(goal, "goal")
        found, reason = self._native.path(grid._native, *ends, grid._options(options))
        return None if found is None else Path(found, reason, grid)

    def paths(
        self, starts: Cells, goals: Cells, **options: Unpack[PathOptions]
    ) -> list[Path | None]:
        """As `Grid.paths`."""
        grid, pairs = self._grid, self._grid._pairs(starts, goals)
        answers = self._native.paths(grid._native, pairs, grid._options(options))
        return [None if found is None else Path(found, why, grid) for found, why in answers]

    def distances(
        self,
        starts: Cells,
        goals: Cells,
        *,
        threads: int | None = None,
        **options: Unpack[BatchOptions],
    ) -> NDArray[np.float64]:
        """As `Grid.distances`."""
        grid, workers = self._grid, _inputs.threads(threads)
        pairs = grid._pairs(starts, goals)
        return self._native.distances(grid._native, pairs, workers, grid._options(options))

    def __repr__(self) -> str:
        return f"<Index of a {_inputs.size(self._grid.shape)} grid: {self.nbytes} bytes>"

    def _state(self) -> dict[str, Any]:
        return {"grid": self._grid, "stored": self._native.to_bytes()}

    def _restore(self, state: dict[str, Any]) -> None:
        self._grid = state["grid"]
        self._native = _native.Index.from_bytes(state["stored"], self._grid._native)
