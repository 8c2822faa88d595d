"""Dijkstra's algorithm over chunks, which keeps only the totals on their borders.

1. Queue the chunks with sources.
2. Visit the cheapest few at once. A visit reads its chunk, sweeps it and its halo from the totals
   that have come in, and gives back what that offers the borders.
3. Keep each offer that is better. If its cell is another chunk's, queue that chunk.

When the queue is empty, no move improves any cell, so the borders are final. One more sweep then
fills a chunk, or finds the part of a path that crosses it.
"""

from __future__ import annotations

import math
from collections import defaultdict
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from tqdm import tqdm

from .. import _inputs
from ._blocks import Blocks
from ._borders import Borders, beside
from ._window import NO_SEEDS, Known, Window

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    import dask.array as da
    from numpy.typing import NDArray

    from ._blocks import Chunk, Job
    from ._box import Box
    from ._sources import Mask, Points
    from ._terrain import Terrain

# Totals within this share of each other differ by rounding, which is worth no visit.
_ROUNDING = 1e-13

# A search shows its progress once it has taken so many seconds.
_QUIET = 2


class Search:
    """The borders of one field, with each cell's source if it is `ranked`.

    With a goal it ends as soon as that is final, and its row counts as a border.
    """

    def __init__(
        self,
        terrain: Terrain,
        arrays: Sequence[Any],
        sources: Points | Mask,
        ranked: bool = False,
        goal: NDArray[np.int64] | None = None,
    ) -> None:
        self._terrain, stride = terrain, terrain.stride()
        self._blocks = blocks = Blocks(arrays, len(terrain.bands), stride + terrain.reach())
        self._sources = sources.by_chunk(blocks)
        rows, cols = map(beside, blocks.cuts, stride)
        rows = rows if goal is None else np.union1d(rows, goal[0])
        self._borders = Borders(terrain.whole.shape, rows, cols)
        self._goal = [] if goal is None else [self._borders.place(goal)]
        self._totals = np.full(self._borders.size, np.inf)
        self._ranks = np.zeros(self._borders.size, np.int64) if ranked else None
        # For each border cell, the visit that last lowered it. Visits are counted from 1.
        self._stamps = np.zeros(self._borders.size, np.uint32)
        self._visited: list[Chunk] = [(-1, -1)]
        self._visits: dict[Chunk, list[int]] = defaultdict(list)

    def settle(self, progress: bool) -> None:
        """Visits chunks until the borders are final."""
        blocks, queue = self._blocks, dict.fromkeys(self._sources, 0.0)
        bar = tqdm(
            desc="leewave",
            total=len(blocks),
            unit="chunk",
            delay=_QUIET,
            miniters=0,
            disable=not progress,
        )
        with bar:
            while chunks := self._cheapest(queue):
                blocks.read_halos(chunks)
                offers = blocks.run(map(self._visit, chunks))
                for chunk, (totals, ranks) in zip(chunks, offers, strict=True):
                    del queue[chunk]
                    for other, total in self._keep(chunk, totals, ranks).items():
                        queue[other] = min(total, queue.get(other, total))
                bar.set_postfix(visits=len(self._visited) - 1, queued=len(queue), refresh=False)
                bar.update(len(self._visits) - bar.n)

    def filled(self, name: str, fill: Callable[..., NDArray[np.float64]]) -> da.Array:
        """The lazy array in which a method of `Window` fills each chunk that is reached."""
        blocks, reach = self._blocks, self._terrain.reach()

        def job(chunk: Chunk) -> Job:
            # A way enters a chunk on its border, so the halo need only show the walls nearby.
            box = blocks.core(chunk).grown(*reach) & self._terrain.whole
            window = self._window(chunk, box, lambda places: self._stamps[places] > 0)
            return chunk, partial(fill, window), len(blocks.arrays)

        return blocks.lazy(name, map(job, self._visits))

    def check_end(self, cell: NDArray[np.int64], role: str) -> None:
        """Refuses a goal in a wall now, not once the whole raster has been searched for it."""
        blocks = self._blocks
        (chunk,) = blocks.owners(cell[None])
        blocks.read_halos([chunk])
        box = blocks.window(chunk)
        window = Window(
            self._terrain.part(box), blocks.core(chunk), blocks.halo(chunk, box), NO_SEEDS
        )
        blocks.run([(chunk, partial(window.check_end, cell, role), blocks.bands)])

    def trace(
        self, start: NDArray[np.int64], goal: NDArray[np.int64]
    ) -> tuple[NDArray[np.int64], float] | None:
        """The line and the cost of a path, which is found a chunk at a time from its end."""
        if self._totals[self._goal] == np.inf:
            return None
        cell, parts, costs = goal, [], []
        while (cell != start).any():
            cells, cost = self._last_part(cell)
            cell = cells[0]
            parts.append(cells[1:])
            costs.append(cost)
        return np.vstack([start, *parts[::-1]]), math.fsum(costs)

    def _last_part(self, cell: NDArray[np.int64]) -> Any:
        """Repeats the visit that gave a border cell its total, and follows that field back."""
        blocks, place = self._blocks, self._borders.place(cell)
        total, stamp = self._totals[place], self._stamps[place]
        chunk = self._visited[stamp]

        def leads_back(places: NDArray[np.int64]) -> NDArray[np.bool_]:
            # Where moves are free, only the order of the visits tells which way that is.
            is_before = (self._totals[places] < total) | (self._stamps[places] < stamp)
            has_come_in = ~np.isin(self._stamps[places], [0, *self._visits[chunk]])
            return np.asarray(is_before & has_come_in)

        window = self._window(chunk, blocks.window(chunk), leads_back)
        return blocks.run([(chunk, partial(window.trace, cell, total), blocks.bands)])[0]

    def _cheapest(self, queue: dict[Chunk, float]) -> list[Chunk]:
        """The next round's. A chunk waits for a cheaper neighbour, which may improve it.

        So no two are neighbours, and none lowers a cell of another while that is being visited.
        """
        chosen: list[Chunk] = []
        waiting: set[Chunk] = set()
        most, bound = self._blocks.width(), self._totals[self._goal].min(initial=np.inf)
        for chunk in sorted(queue, key=queue.__getitem__):
            if len(chosen) == most or queue[chunk] >= bound:
                break
            if chunk not in waiting:
                chosen.append(chunk)
            # Chunks with sources all tie, and would otherwise go one at a time.
            if queue[chunk] > 0 or chunk not in waiting:
                waiting.update(self._blocks.neighbours(chunk))
        return chosen

    def _visit(self, chunk: Chunk) -> Job:
        """It sweeps from what has come in since the chunk's last visit, or else from all."""
        blocks, last = self._blocks, self._visits.get(chunk, [0])[-1]
        # A continuous front blends what is new with what came in before.
        last = 0 if self._terrain.is_continuous else last
        window = self._window(
            chunk,
            blocks.window(chunk),
            lambda places: self._stamps[places] > last,
            with_sources=not last,
        )
        return chunk, window.offers, blocks.bands if last else len(blocks.arrays)

    def _keep(
        self, chunk: Chunk, totals: NDArray[np.float64], ranks: NDArray[np.int64] | None
    ) -> dict[Chunk, float]:
        """Keeps a visit's better offers, and gives the least of those for each other chunk."""
        places, cells = self._borders.of(self._blocks.window(chunk))
        known = self._totals[places]
        better = totals < known * (1 - _ROUNDING)
        if self._ranks is not None and ranks is not None:
            is_tie = (totals <= known * (1 + _ROUNDING)) & (totals < np.inf)
            better |= is_tie & (ranks < self._ranks[places])
            self._ranks[places[better]] = ranks[better]
        places, totals = places[better], np.minimum(totals, known)[better]
        self._totals[places], self._stamps[places] = totals, len(self._visited)
        self._visits[chunk].append(len(self._visited))
        self._visited.append(chunk)
        owners = self._blocks.owners(cells[better])
        return {other: totals[its].min() for other, its in owners.items() if other != chunk}

    def _window(
        self,
        chunk: Chunk,
        box: Box,
        is_seed: Callable[[NDArray[np.int64]], NDArray[np.bool_]],
        with_sources: bool = True,
    ) -> Window:
        """Its seeds are those of the chunk's own border cells that `is_seed` picks.

        A continuous front may enter between one of those and a neighbour's, so it takes both.
        """
        core, (places, cells) = self._blocks.core(chunk), self._borders.of(box)
        ranks = None if self._ranks is None else self._ranks[places]
        is_own = _inputs.on_grid(cells - core.corner, core.shape) | self._terrain.is_continuous
        known = Known(self._borders, self._totals[places], ranks, is_seed(places) & is_own)
        sources = self._sources.get(chunk, NO_SEEDS) if with_sources else NO_SEEDS
        return Window(self._terrain.part(box), core, self._blocks.halo(chunk, box), sources, known)
