"""leewave beside the Python packages for grid paths, as Markdown tables.

    pip install . --group bench
    LEEWAVE_DATA=path/to/data python bench/python.py

Each package gets its own form of the map, built outside the timing, and returns a NumPy array.
Only scikit-image's paths include its set-up.
Times are CPU time, the best of several rounds, and every answer is compared with leewave's.
Without LEEWAVE_DATA, generated maps stand in for the six benchmark maps.
"""

import argparse
import os
import statistics
import time
from pathlib import Path

import numpy as np
import pyastar2d
import tcod.path
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra
from skimage.graph import MCP, route_through_array

import leewave

MAPS = ["brc202d", "AR0011SR", "Berlin_0_1024", "maze512-4-0", "16room_000", "random512-10-0"]


def maps():
    """Each map's name, its grid, and pairs of connected cells from near to far."""
    if data := os.environ.get("LEEWAVE_DATA"):
        for name in MAPS:
            grid = leewave.load(Path(data, "movingai", f"{name}.map"))
            starts, goals, lengths = leewave.load_queries(
                Path(data, "movingai", f"{name}.map.scen")
            )
            order = np.argsort(lengths, kind="stable")
            yield name, grid, np.stack([starts, goals], axis=1)[order[lengths[order] > 0]]
        return
    print("LEEWAVE_DATA is not set, so the maps are generated.\n")
    for name, grid in [
        ("maze", leewave.generate.maze((511, 511), seed=1)),
        ("noise", leewave.generate.field((512, 512), 26_000, seed=1)),
    ]:
        parts = grid.components()
        largest = np.argwhere(parts == np.bincount(parts[parts >= 0]).argmax())
        yield name, grid, np.random.default_rng(1).choice(largest, (1000, 2))


def edges(free):
    numbers = np.arange(free.size).reshape(free.shape)
    across, down = free[:, :-1] & free[:, 1:], free[:-1] & free[1:]
    first = np.concatenate([numbers[:, :-1][across], numbers[:-1][down]])
    second = np.concatenate([numbers[:, 1:][across], numbers[1:][down]])
    ends = np.concatenate([first, second]), np.concatenate([second, first])
    return csr_array((np.ones(len(ends[0])), ends), shape=(free.size, free.size))


class Solvers:
    """One map in each package's form. A path is an (N, 2) array, a field a (rows, cols) one."""

    def __init__(self, grid):
        free = ~grid.walls
        self.grid = grid
        self.weights = np.where(free, 1, np.inf).astype(np.float32)
        self.passable = free.astype(np.int8)
        self.mcp = MCP(self.weights.astype(float), fully_connected=False)
        self.edges = edges(free)

    def paths(self):
        astar = tcod.path.AStar(self.passable, diagonal=0)
        return {
            "leewave": lambda start, goal: self.grid.path(start, goal).cells,
            "pyastar2d": lambda start, goal: pyastar2d.astar_path(self.weights, start, goal),
            "tcod": lambda start, goal: np.array([start, *astar.get_path(*start, *goal)]),
            "scikit-image": self.skimage_path,
            "SciPy": self.scipy_path,
        }

    def fields(self):
        return {
            "leewave": lambda start, _: self.grid.field(start).values,
            "leewave, float64": lambda start, _: np.asarray(self.grid.field(start)),
            "tcod": self.tcod_field,
            # It charges for the first cell too.
            "scikit-image": lambda start, _: self.mcp.find_costs([start])[0] - 1,
            "SciPy": lambda start, _: self.scipy_search(start)[0].reshape(self.grid.shape),
        }

    def skimage_path(self, start, goal):
        # An MCP object that has stopped at a goal misses cells in its next search, so none is kept.
        cells, _ = route_through_array(self.weights, start, goal, False, geometric=False)
        return np.array(cells)

    def scipy_search(self, start):
        source = np.ravel_multi_index(start, self.grid.shape)
        return dijkstra(self.edges, indices=source, return_predecessors=True)

    def scipy_path(self, start, goal):
        before, nodes = self.scipy_search(start)[1], [np.ravel_multi_index(goal, self.grid.shape)]
        while before[nodes[-1]] >= 0:
            nodes.append(before[nodes[-1]])
        return np.column_stack(np.unravel_index(nodes[::-1], self.grid.shape))

    def tcod_field(self, start, _):
        distances = tcod.path.maxarray(self.grid.shape, dtype=np.int32)
        distances[start] = 0
        return tcod.path.dijkstra2d(distances, self.passable, 1, None, out=distances)


def field_digest(field):
    reached = field[field < 2**31 - 1]
    return len(reached), int(reached.sum(dtype=np.float64))


def measure(solvers, pairs, digest, rounds):
    """Each solver's seconds for one query."""
    expected, seconds = [digest(solvers["leewave"](*pair)) for pair in pairs], {}
    for _ in range(rounds):
        for name, solve in solvers.items():
            total = 0
            for pair, answer in zip(pairs, expected, strict=True):
                began = time.process_time()
                result = solve(*pair)
                total += time.process_time() - began
                if digest(result) != answer:
                    raise SystemExit(f"{name} disagrees on {pair}: {digest(result)}, not {answer}")
            seconds[name] = min(seconds.get(name, np.inf), total / len(pairs))
    return seconds


def print_table(title, rows):
    peers = [name for name in next(iter(rows.values())) if name != "leewave"]
    print(f"### {title}\n\nleewave's time for one query, and each other's as a multiple of it.\n")
    print("| Map | leewave | " + " | ".join(peers) + " |\n|---" + "|--:" * (len(peers) + 1) + "|")
    ratios = {peer: [row[peer] / row["leewave"] for row in rows.values()] for peer in peers}
    for at, (name, row) in enumerate(rows.items()):
        cells = " | ".join(f"{ratios[peer][at]:.1f}x" for peer in peers)
        print(f"| {name} | {row['leewave'] * 1e6:.0f} us | {cells} |")
    means = " | ".join(f"{statistics.geometric_mean(ratios[peer]):.1f}x" for peer in peers)
    print(f"| Geometric mean | | {means} |\n")


def spread(pairs, count):
    chosen = pairs[((np.arange(count) + 0.5) * len(pairs) / count).astype(int)]
    return [(tuple(start), tuple(goal)) for start, goal in chosen.tolist()]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--paths", type=int, default=20, help="paths for each map")
    parser.add_argument("--fields", type=int, default=4, help="fields for each map")
    parser.add_argument("--rounds", type=int, default=3)
    flags = parser.parse_args()
    paths, fields = {}, {}
    for name, grid, pairs in maps():
        solvers = Solvers(grid)
        paths[name] = measure(solvers.paths(), spread(pairs, flags.paths), len, flags.rounds)
        sources = spread(pairs, flags.fields)
        fields[name] = measure(solvers.fields(), sources, field_digest, flags.rounds)
    print_table("4-way paths", paths)
    print_table("4-way fields", fields)


if __name__ == "__main__":
    main()
