"""A raster on Dask: its chunks, the tasks that read them, and their halos."""

from __future__ import annotations

import itertools
import uuid
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

import dask.array as da
import dask.config
import numpy as np
from dask.base import get_scheduler
from dask.core import get_dependencies
from dask.highlevelgraph import HighLevelGraph
from dask.system import CPU_COUNT
from dask.task_spec import Task, TaskRef

from ._box import Box, Patch, cut

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence

    from numpy.typing import NDArray

Chunk: TypeAlias = tuple[int, int]
Job: TypeAlias = "tuple[Chunk, Callable[..., Any], int]"
"""A function, and of how many of the arrays it takes that chunk's block."""


# A visit sees this much more of its neighbours than it must. A way that only dips over a border is
# then found at once, which on noise or in a maze saves two visits in three.
_OVERLAP = 16

# The overlap narrows, so that the rims that are kept for it take at most so many bytes.
_OVERLAP_BYTES = 2**27


class Blocks:
    """Arrays with the same chunks. The first `bands` have halos, of at least a `margin`."""

    def __init__(self, arrays: Sequence[Any], bands: int, margin: NDArray[np.int64]) -> None:
        chunks = next(array.chunks for array in arrays if isinstance(array, da.Array))
        # Dask's other way to rechunk works through the whole array for any one block.
        self.arrays = [
            da.asarray(it, chunks=chunks).rechunk(chunks, method="tasks") for it in arrays
        ]
        self.cuts = [np.cumsum([0, *sizes]) for sizes in chunks]
        self._whole, self.bands = Box(0, 0, *arrays[0].shape), bands
        ring = 2 * np.dot(self.arrays[0].numblocks, self._whole.shape[::-1])
        affordable = _OVERLAP_BYTES // (ring * sum(array.itemsize for array in arrays[:bands]))
        overlap = [min(_OVERLAP, affordable, max(sizes) // 2) for sizes in chunks]
        self._margin: list[int] = (margin + overlap).tolist()
        self._get = get_scheduler(collections=self.arrays)
        # A round would otherwise take time for the whole graph, and send all of it to a cluster.
        self._graph: dict[Any, Any] = {}
        for array in self.arrays:
            self._graph.update(array.__dask_optimize__(array.dask, array.__dask_keys__()))
        self._rims: dict[Chunk, list[Patch]] = {}

    def __len__(self) -> int:
        return int(self.arrays[0].npartitions)

    def __iter__(self) -> Iterator[Chunk]:
        rows, cols = self.arrays[0].numblocks
        return itertools.product(range(rows), range(cols))

    def core(self, chunk: Chunk) -> Box:
        (rows, cols), (row, col) = self.cuts, chunk
        return Box(*map(int, (rows[row], cols[col], rows[row + 1], cols[col + 1])))

    def window(self, chunk: Chunk) -> Box:
        """What a visit sweeps."""
        return self.core(chunk).grown(*self._margin) & self._whole

    def owners(self, cells: NDArray[np.int64]) -> dict[Chunk, NDArray[np.intp]]:
        """Which of the cells each chunk holds."""
        rows, cols = (
            cuts.searchsorted(at, "right") - 1 for cuts, at in zip(self.cuts, cells.T, strict=True)
        )
        numbers = rows * len(self.cuts[1]) + cols
        order = numbers.argsort(kind="stable")
        groups = np.split(order, np.unique(numbers[order], return_index=True)[1])[1:]
        return {(int(rows[group[0]]), int(cols[group[0]])): group for group in groups}

    def width(self) -> int:
        """How many tasks to run at once."""
        if client := getattr(self._get, "__self__", None):
            # A second one for each thread hides some of the time that messages take.
            return max(2 * sum(client.nthreads().values()), 1)
        return int(dask.config.get("num_workers", None) or CPU_COUNT)

    def run(self, jobs: Iterable[Job]) -> list[Any]:
        """The result of each, from the scheduler that Dask would use."""
        name = f"leewave-{uuid.uuid4().hex}"
        tasks = [self._task((name, at), *job) for at, job in enumerate(jobs)]
        graph: dict[Any, Any] = {task.key: task for task in tasks}
        needed = [key for task in tasks for key in task.dependencies]
        for key in needed:
            # What a cluster holds already is in no graph.
            if key in self._graph and key not in graph:
                graph[key] = self._graph[key]
                needed += get_dependencies(self._graph, key)
        # A progress bar of Dask's would start anew in every round, and wait at its end.
        return list(self._get(graph, [task.key for task in tasks], callbacks=())) if tasks else []

    def lazy(self, name: str, jobs: Iterable[Job]) -> da.Array:
        """The array whose blocks the jobs make, with NaN in all others."""
        name = f"{name}-{uuid.uuid4().hex}"
        blank: list[Job] = [
            (chunk, partial(np.full, self.core(chunk).shape, np.nan), 0) for chunk in self
        ]
        tasks = (self._task((name, *job[0]), *job) for job in itertools.chain(blank, jobs))
        graph = HighLevelGraph.from_collections(name, {it.key: it for it in tasks}, self.arrays)
        return da.Array(graph, name, self.arrays[0].chunks, meta=np.empty((0, 0)))

    def read_halos(self, chunks: Iterable[Chunk]) -> None:
        """Keeps the rims of the chunks round these, so that a visit reads no chunk but its own."""
        unread = sorted({*itertools.chain(*map(self.neighbours, chunks))} - self._rims.keys())
        jobs = ((it, partial(_rim, self.core(it), self._margin), self.bands) for it in unread)
        self._rims.update(zip(unread, self.run(jobs), strict=True))

    def halo(self, chunk: Chunk, box: Box) -> list[Patch]:
        """What a box within its window holds of other chunks, after `read_halos`."""
        rims = (patch for other in self.neighbours(chunk) for patch in self._rims[other])
        return [cut(patch, box) for patch in rims if (patch[0] & box).size]

    def neighbours(self, chunk: Chunk) -> list[Chunk]:
        """The other chunks that reach into its window."""
        top, left, bottom, right = self.window(chunk)
        rows, cols = (
            range(cuts.searchsorted(first, "right") - 1, cuts.searchsorted(end))
            for cuts, first, end in zip(self.cuts, (top, left), (bottom, right), strict=True)
        )
        return [other for other in itertools.product(rows, cols) if other != chunk]

    def _task(self, key: Any, chunk: Chunk, work: Callable[..., Any], count: int) -> Task:
        return Task(key, work, *(TaskRef((array.name, *chunk)) for array in self.arrays[:count]))


def _rim(core: Box, margin: list[int], *blocks: NDArray[Any]) -> list[Patch]:
    return [cut((core, blocks), strip) for strip in core.around(core.grown(-margin[0], -margin[1]))]
