"""The work on one window of a raster, which is in memory: a chunk with its halo, or the whole."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np

from .._errors import refusal
from .._field import Field

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from .._grid import Grid
    from .._path import Path
    from ._borders import Borders
    from ._box import Box, Patch
    from ._terrain import Terrain


class Seeds(NamedTuple):
    """Cells of the raster with their totals, and the ranks of the sources that those come from.

    Ranks order the sources row by row, which settles ties. A rank modulo the count of sources is
    the number that the user knows the source by.
    """

    cells: NDArray[np.int64]
    totals: NDArray[np.float64]
    ranks: NDArray[np.int64]

    @staticmethod
    def of_sources(cells: NDArray[np.int64], ranks: NDArray[np.int64]) -> Seeds:
        return Seeds(cells, np.zeros(len(cells)), ranks)

    def joined(self, other: Seeds, corner: tuple[int, int]) -> Seeds:
        """Both, with their cells counted from a corner."""
        return Seeds(
            np.subtract(np.vstack([self.cells, other.cells]), corner, order="C"),
            np.hstack([self.totals, other.totals]),
            np.hstack([self.ranks, other.ranks]),
        )

    def pick(self, which: NDArray[Any]) -> Seeds:
        return Seeds(*(part[which] for part in self))


NO_SEEDS = Seeds.of_sources(np.empty((0, 2), np.int64), np.empty(0, np.int64))

Sources: TypeAlias = "Seeds | NDArray[np.int64]"
"""Or, if the last block is a mask of sources, the rank of the first in each of its rows."""


class Known(NamedTuple):
    """What is known of the border cells in a window, in the order of `Borders.of`."""

    borders: Borders
    totals: NDArray[np.float64]
    ranks: NDArray[np.int64] | None
    is_seed: NDArray[np.bool_]

    def listed(self, box: Box) -> Seeds:
        ranks = np.zeros(len(self.totals), np.int64) if self.ranks is None else self.ranks
        return Seeds(self.borders.of(box)[1], self.totals, ranks)


@dataclass(frozen=True)
class Window:
    """All that a task needs but the blocks of its core: the friction, any heights, any mask."""

    terrain: Terrain
    core: Box
    halo: list[Patch]
    sources: Sources
    known: Known | None = None
    role: str = "a source"
    """What messages call one."""

    @property
    def box(self) -> Box:
        return self.terrain.box

    def costs(self, *blocks: NDArray[Any]) -> NDArray[np.float64]:
        """The core's costs, with NaN where nothing arrives."""
        field, _ = self._spread(self.grid(*blocks), blocks)
        costs = np.ascontiguousarray(np.asarray(field)[self.core.within(self.box)])
        costs[costs == np.inf] = np.nan
        return costs

    def nearest(self, *blocks: NDArray[Any], count: int) -> NDArray[np.float64]:
        """For each of the core's cells the number of its source, of so many, or NaN."""
        places, ranks = _allocate(*self._spread(self.grid(*blocks), blocks))
        numbers = np.append(ranks % count, np.nan)
        return numbers.take(places[self.core.within(self.box)], mode="clip")

    def offers(self, *blocks: NDArray[Any]) -> tuple[NDArray[np.float64], NDArray[np.int64] | None]:
        """The totals and ranks that its seeds give its border cells, where they could be better."""
        assert self.known
        grid, cells = self.grid(*blocks), self.known.listed(self.box).cells - self.box.corner
        # Past the highest known total nothing improves, so a second visit is often short.
        limit = self.known.totals[grid.is_free(cells)].max(initial=0)
        field, seeds = self._spread(grid, blocks, limit)
        if self.known.ranks is None:
            return field[cells], None
        places, ranks = _allocate(field, seeds)
        return field[cells], np.append(ranks, 0).take(places[tuple(cells.T)], mode="clip")

    def trace(
        self, goal: NDArray[np.int64], total: float, *blocks: NDArray[Any]
    ) -> tuple[NDArray[np.int64], float]:
        """The line from a seed to a goal that has this total, and what it costs."""
        field, _ = self._spread(self.grid(*blocks), blocks, total * (1 + 1e-9))
        path = field.path(goal - self.box.corner)
        if path is None:
            raise RuntimeError("the raster gave other values when it was read again")
        return line_of(path) + self.box.corner, path.cost

    def check_end(
        self, cell: NDArray[np.int64], role: str, *blocks: NDArray[Any], grid: Grid | None = None
    ) -> None:
        """Refuses an end of a path where the walker cannot stand. A grid at hand is used again."""
        alone = Seeds.of_sources(cell[None], np.zeros(1, np.int64))
        window = replace(self, sources=alone, known=None, role=role)
        window._spread(grid or self.grid(*blocks), blocks, 0)

    def grid(self, *blocks: NDArray[Any]) -> Grid:
        return self.terrain.grid([(self.core, blocks), *self.halo])

    def _spread(
        self, grid: Grid, blocks: tuple[NDArray[Any], ...], limit: float = np.inf
    ) -> tuple[Field, Seeds]:
        """The field, and its seeds as cells of the grid."""
        sources, known, corner = self._listed_sources(blocks[-1]), self.known, self.box.corner
        inflow = known.listed(self.box).pick(known.is_seed) if known else NO_SEEDS
        seeds = sources.joined(inflow, corner)
        options = grid._options(self.terrain.options)
        options["max_cost"] = min(limit, options.get("max_cost", np.inf))
        field = Field(grid, seeds.cells, self.terrain.toward, seeds.totals, options)
        for cell in sources.cells[field[sources.cells - corner] > 0][:1]:
            if grid.is_free(cell - corner):
                problem = "is too near a wall or the edge for a walker of this radius or unit"
            else:
                bands = " or ".join(band.name for band in self.terrain.bands)
                problem = f"lies on a wall: {bands} is NaN, infinite or no data there"
            cure = "move it" if sources is self.sources else "leave such cells out of the mask"
            place = self.terrain.point(cell)
            raise refusal(f"{self.role} in the cell at {place} {problem}; {cure}")
        return field, seeds

    def _listed_sources(self, mask: NDArray[Any]) -> Seeds:
        if isinstance(self.sources, Seeds):
            return self.sources
        cells = np.argwhere(np.ma.filled(mask, False))
        rows = cells[:, 0]
        ranks = self.sources[rows] + np.arange(len(rows)) - np.searchsorted(rows, rows)
        return Seeds.of_sources(cells + self.core.corner, ranks)


def line_of(path: Path) -> NDArray[np.int64]:
    """Its cells, or those at the ends of its straight lines if it has any."""
    points = path.points
    return path.cells if points is None else points.astype(np.int64)


def _allocate(field: Field, seeds: Seeds) -> tuple[NDArray[np.uint32], NDArray[np.int64]]:
    """The place of each cell's source in a list of ranks, or a higher number; and that list."""
    # A source on a border may be a seed twice, and only the lower total counts.
    seeds = seeds.pick(seeds.totals <= field[seeds.cells] * (1 + 1e-9))
    ranks, labels = np.unique(seeds.ranks, return_inverse=True)
    return field._native.nearest_labels(field._grid._native, seeds.cells, labels.tolist()), ranks
