"""Spread a large batch of queries over a Dask cluster.

python dask_batch.py [SCHEDULER_ADDRESS]

With no address it starts two worker processes on this machine.
"""

import sys

import numpy as np
from distributed import Client
from numpy.typing import NDArray

import leewave


def answer(grid: leewave.Grid, pairs: NDArray[np.int64]) -> NDArray[np.float64]:
    # Dask already runs one task for each core.
    return grid.distances(pairs[:, 0], pairs[:, 1], moves=8, threads=1)


def distances(
    client: Client, grid: leewave.Grid, pairs: NDArray[np.int64], chunk: int = 5000
) -> NDArray[np.float64]:
    """The cost of each of `pairs`, an (N, 2, 2) array of starts and goals, in order."""
    # The grid travels to each worker once, not with every task.
    shared = client.scatter(grid, broadcast=True)
    chunks = np.split(pairs, range(chunk, len(pairs), chunk))
    tasks = [client.submit(answer, shared, part) for part in chunks]
    return np.concatenate(client.gather(tasks))


def main() -> None:
    grid = leewave.generate.field((256, 256), walls=12_000, seed=1)
    pairs = np.random.default_rng(1).choice(np.argwhere(~grid.walls), size=(20_000, 2))
    if len(sys.argv) > 1:
        client = Client(sys.argv[1])
    else:
        client = Client(n_workers=2, threads_per_worker=1, dashboard_address=None)
    with client:
        costs = distances(client, grid, pairs)
    found = costs[np.isfinite(costs)]
    print(f"{len(found)} of {len(costs)} pairs have a path; the mean cost is {found.mean():.2f}")


if __name__ == "__main__":
    main()
