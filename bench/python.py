"""leewave beside the Python packages for grid paths, as Markdown tables.

    pip install . --group bench
    LEEWAVE_DATA=path/to/data python bench/python.py [SECTION ...]

Each package gets its own form of the map, built outside the timing, and returns a NumPy array.
Only scikit-image's paths include its set-up.
Times are CPU time, the best of several rounds, and every answer is compared with leewave's.
Without LEEWAVE_DATA, generated maps stand in for the six benchmark maps.
"""

import argparse
import os
import statistics
import time
import timeit
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeAlias

import dijkstra3d
import numpy as np
import pyastar2d
import skfmm
import tcod.constants
import tcod.map
import tcod.path
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra
from skimage.graph import MCP, MCP_Geometric, route_through_array

import leewave

Array: TypeAlias = NDArray[Any]
Cell: TypeAlias = tuple[Any, ...]
Solver: TypeAlias = Callable[[Cell, Cell], Any]
Seconds: TypeAlias = dict[str, float]

MAPS = ["brc202d", "AR0011SR", "Berlin_0_1024", "maze512-4-0", "16room_000", "random512-10-0"]


def maps() -> Iterator[tuple[str, leewave.Grid, Array]]:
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


def edges(free: Array) -> csr_array:
    numbers = np.arange(free.size).reshape(free.shape)
    across, down = free[:, :-1] & free[:, 1:], free[:-1] & free[1:]
    first = np.concatenate([numbers[:, :-1][across], numbers[:-1][down]])
    second = np.concatenate([numbers[:, 1:][across], numbers[1:][down]])
    ends = np.concatenate([first, second]), np.concatenate([second, first])
    return csr_array((np.ones(len(ends[0])), ends), shape=(free.size, free.size))


class Solvers:
    """One map in each package's form. A path is an (N, 2) array, a field a (rows, cols) one."""

    def __init__(self, grid: leewave.Grid) -> None:
        free = ~grid.walls
        self.grid = grid
        self.weights = np.where(free, 1, np.inf).astype(np.float32)
        self.passable = free.astype(np.int8)
        self.mcp = MCP(self.weights.astype(float), fully_connected=False)
        self.edges = edges(free)

    def paths(self) -> dict[str, Solver]:
        astar = tcod.path.AStar(self.passable, diagonal=0)
        return {
            "leewave": lambda start, goal: self.grid.path(start, goal).cells,
            "pyastar2d": lambda start, goal: pyastar2d.astar_path(self.weights, start, goal),
            "tcod": lambda start, goal: np.array([start, *astar.get_path(*start, *goal)]),
            "scikit-image": self.skimage_path,
            "SciPy": self.scipy_path,
        }

    def fields(self) -> dict[str, Solver]:
        return {
            "leewave": lambda start, _: self.grid.field(start).values,
            "leewave, float64": lambda start, _: np.asarray(self.grid.field(start)),
            "tcod": self.tcod_field,
            # It charges for the first cell too.
            "scikit-image": lambda start, _: self.mcp.find_costs([start])[0] - 1,
            "SciPy": lambda start, _: self.scipy_search(start)[0].reshape(self.grid.shape),
        }

    def skimage_path(self, start: Cell, goal: Cell) -> Array:
        # An MCP object that has stopped at a goal misses cells in its next search, so none is kept.
        cells, _ = route_through_array(self.weights, start, goal, False, geometric=False)
        return np.array(cells)

    def scipy_search(self, start: Cell) -> Any:
        source = np.ravel_multi_index(start, self.grid.shape)
        return dijkstra(self.edges, indices=source, return_predecessors=True)

    def scipy_path(self, start: Cell, goal: Cell) -> Array:
        before, nodes = self.scipy_search(start)[1], [np.ravel_multi_index(goal, self.grid.shape)]
        while before[nodes[-1]] >= 0:
            nodes.append(before[nodes[-1]])
        return np.column_stack(np.unravel_index(nodes[::-1], self.grid.shape))

    def tcod_field(self, start: Cell, _: Cell) -> Array:
        distances = tcod.path.maxarray(self.grid.shape, dtype=np.int32)
        distances[start] = 0
        return tcod.path.dijkstra2d(distances, self.passable, 1, None, out=distances)


def field_digest(field: Array) -> tuple[int, float]:
    reached = field[field < 2**31 - 1]
    return len(reached), float(reached.sum(dtype=np.float64))


def measure(
    solvers: dict[str, Solver],
    pairs: list[tuple[Cell, Cell]],
    digest: Callable[[Array], Any],
    rounds: int,
    tolerance: float = 0,
) -> Seconds:
    """Each solver's seconds for one query."""
    expected = [digest(solvers["leewave"](*pair)) for pair in pairs]
    seconds: Seconds = {}
    for _ in range(rounds):
        for name, solve in solvers.items():
            total = 0.0
            for pair, answer in zip(pairs, expected, strict=True):
                began = time.process_time()
                result = solve(*pair)
                total += time.process_time() - began
                if not np.allclose(digest(result), answer, rtol=tolerance, atol=0):
                    raise SystemExit(f"{name} disagrees on {pair}: {digest(result)}, not {answer}")
            seconds[name] = min(seconds.get(name, np.inf), total / len(pairs))
    return seconds


def duration(seconds: float) -> str:
    if seconds < 1e-5:
        return f"{seconds * 1e6:.1f} us"
    return f"{seconds * 1e6:.0f} us" if seconds < 0.01 else f"{seconds * 1e3:.0f} ms"


def print_table(title: str, rows: dict[str, Seconds]) -> None:
    peers = [name for name in next(iter(rows.values())) if name != "leewave"]
    print(f"### {title}\n\nleewave's time for one query, and each other's as a multiple of it.\n")
    print("| Map | leewave | " + " | ".join(peers) + " |\n|---" + "|--:" * (len(peers) + 1) + "|")
    ratios = {peer: [row[peer] / row["leewave"] for row in rows.values()] for peer in peers}
    for at, (name, row) in enumerate(rows.items()):
        cells = " | ".join(f"{ratios[peer][at]:.1f}x" for peer in peers)
        print(f"| {name} | {duration(row['leewave'])} | {cells} |")
    means = " | ".join(f"{statistics.geometric_mean(ratios[peer]):.1f}x" for peer in peers)
    print(f"| Geometric mean | | {means} |\n")


def spread(pairs: Array, count: int) -> list[tuple[Cell, Cell]]:
    chosen = pairs[((np.arange(count) + 0.5) * len(pairs) / count).astype(int)]
    return [(tuple(start), tuple(goal)) for start, goal in chosen.tolist()]


def paths(flags: argparse.Namespace) -> None:
    rows = {
        name: measure(Solvers(grid).paths(), spread(pairs, flags.paths), len, flags.rounds)
        for name, grid, pairs in maps()
    }
    print_table("4-way paths", rows)


def fields(flags: argparse.Namespace) -> None:
    rows = {}
    for name, grid, pairs in maps():
        sources = spread(pairs, flags.fields)
        rows[name] = measure(Solvers(grid).fields(), sources, field_digest, flags.rounds)
    print_table("4-way fields", rows)


def views(flags: argparse.Namespace) -> None:
    """tcod's rules differ from leewave's and from each other, so no answers are compared."""
    names = ["BASIC", "DIAMOND", "SHADOW", "RESTRICTIVE", "SYMMETRIC_SHADOWCAST"]
    methods = {name: getattr(tcod.constants, f"FOV_{name}") for name in names}

    def row(grid: leewave.Grid, viewers: list[Cell], radius: int | None) -> Seconds:
        clear = ~grid.walls

        def best(look: Callable[[Cell], object]) -> float:
            def look_round() -> None:
                for viewer in viewers:
                    look(viewer)

            rounds = timeit.repeat(look_round, number=1, repeat=flags.rounds)
            return min(rounds) / len(viewers)

        def theirs(method: int) -> float:
            return best(lambda cell: tcod.map.compute_fov(clear, cell, radius or 0, True, method))

        seconds = {name: theirs(method) for name, method in methods.items()}
        ours = best(lambda cell: grid.visible(cell, radius))
        return {"leewave": ours, "default": seconds["RESTRICTIVE"], "best": min(seconds.values())}

    screens = [
        (f"50x80, {walls // 40}% walls", leewave.generate.field((50, 80), walls, seed=1))
        for walls in (0, 200, 1000)
    ]
    grids: list[tuple[str, leewave.Grid]] = [*screens, *((name, it) for name, it, _ in maps())]
    for radius in (8, 40, None):
        rows = {}
        for name, grid in grids:
            viewers = np.random.default_rng(1).choice(np.argwhere(~grid.walls), flags.paths)
            rows[name] = row(grid, list(map(tuple, viewers.tolist())), radius)
        print_table(f"Fields of view of radius {radius}, beside tcod's methods", rows)


def mean(flags: argparse.Namespace) -> None:
    def solvers(walls: Array) -> dict[str, Solver]:
        cost = np.where(walls, np.inf, np.random.default_rng(1).uniform(1, 9, walls.shape))
        grid, mcp = leewave.Grid(cost=cost), MCP_Geometric(cost)
        rules: Any = {"moves": 8, "corners": "always", "cost_rule": "mean"}
        return {
            "leewave": lambda start, _: grid.field(start, **rules).values,
            "MCP_Geometric": lambda start, _: mcp.find_costs([start])[0],
        }

    rows = {}
    for name, grid, pairs in maps():
        sources = spread(pairs, flags.fields)
        rows[name] = measure(solvers(grid.walls), sources, field_digest, flags.rounds, 1e-9)
    print_table("8-way fields by the mean rule, over fractional costs from 1 to 9", rows)


def marched(cost: Array, source: Cell) -> Callable[[], Array]:
    """scikit-fmm's first-order field. A level of 0 in one cell is a point source to it."""
    level, speed = np.ones(cost.shape), 1 / cost
    level[source] = 0
    return lambda: np.asarray(skfmm.travel_time(level, speed, order=1))


def continuous(flags: argparse.Namespace) -> None:
    rng, side = np.random.default_rng(1), 2048
    shape, source = (side, side), (side // 3, side // 2)
    terrains = {
        "Even": np.ones(shape),
        "Random costs 1 to 9": rng.uniform(1, 9, shape),
        "Patches of 32 cells": np.kron(rng.integers(1, 10, (side // 32,) * 2), np.ones((32, 32))),
    }

    def solvers(cost: Array) -> dict[str, Solver]:
        grid, march = leewave.Grid(cost=cost), marched(cost, source)
        return {
            "leewave": lambda start, _: grid.field(start, moves="continuous").values,
            "leewave, 8-way": lambda start, _: grid.field(start, moves=8).values,
            "scikit-fmm": lambda *_: march(),
        }

    # Each has its own error, so they only have to agree roughly.
    rows = {
        name: measure(solvers(cost), [(source, source)], field_digest, flags.rounds, 0.5)
        for name, cost in terrains.items()
    }
    print_table(f"Continuous fields on {side}x{side} cells", rows)

    offsets = np.indices(shape) - np.reshape(source, (2, 1, 1))
    line, gain = np.hypot(*offsets), 1 / side
    speed = 1 + gain * offsets[0]
    truths = {
        "Even": (terrains["Even"], line),
        "A speed that grows linearly": (
            1 / speed,
            np.arccosh(1 + (gain * line) ** 2 / (2 * speed)) / gain,
        ),
    }
    print("The largest and the mean error, from 100 cells out.\n")
    print("| Map | leewave | leewave, 8-way | scikit-fmm |\n|---|--:|--:|--:|")
    # Rays curve, and the closed form holds only for those that stay on the map.
    counted = (line >= 100) & (line <= side / 2)
    for name, (cost, truth) in truths.items():
        fields = (solve(source, source) for solve in solvers(cost).values())
        errors = (np.abs(field[counted] / truth[counted] - 1) for field in fields)
        print(
            f"| {name} | " + " | ".join(f"{it.max():.2%}, {it.mean():.2%}" for it in errors) + " |"
        )
    print()


def voxels(flags: argparse.Namespace) -> None:
    def row(cost: Array, moves: int) -> Seconds:
        grid, weights = leewave.Grid(cost=cost), np.asfortranarray(cost, np.float32)
        solvers: dict[str, Solver] = {
            "leewave": lambda start, _: grid.field(start, moves=moves, corners="always").values,
            "dijkstra3d": lambda start, _: dijkstra3d.distance_field(
                weights, start, connectivity=6
            ),
        }
        if moves == 26:
            # Only this call gives a diagonal its length, and it takes no costs.
            free = np.isfinite(weights)
            solvers["dijkstra3d"] = lambda start, _: dijkstra3d.euclidean_distance_field(
                free, start
            )
        # dijkstra3d takes seconds, and sums in float32.
        return measure(solvers, [(source, source)], field_digest, 1, 1e-5)

    rng, shape = np.random.default_rng(1), (flags.side,) * 3
    source = flags.side // 4, flags.side // 3, flags.side // 2
    plain = np.where(rng.random(shape) < 0.1, np.inf, 1)
    plain[source] = 1
    volumes = {
        "Open": np.ones(shape),
        "10% walls": plain,
        "Costs 1 to 9": rng.integers(1, 10, shape),
    }
    title = f"-way fields in a cube of side {flags.side}"
    print_table(f"6{title}", {name: row(cost, 6) for name, cost in volumes.items()})
    print_table(f"26{title}", {"10% walls": row(plain, 26)})


def loops(flags: argparse.Namespace) -> None:
    def best(call: Callable[[], object]) -> float:
        return min(timeit.repeat(call, timer=time.process_time, number=1, repeat=flags.rounds))

    rng, shape, middle = np.random.default_rng(1), (3000, 3000), (1500, 1500)
    grid, cells = leewave.Grid(cost=rng.integers(1, 10, shape)), rng.integers(0, 3000, (300, 2))
    calls: dict[str, Callable[[], object]] = {
        "The cells within a cost of 50": lambda: grid.field(middle, max_cost=50).cells,
        "`is_free` of 300 cells": lambda: grid.is_free(cells),
        "`distances` from one start to 300 goals": lambda: grid.distances(middle, cells, threads=1),
        "A field to 300 targets and its `nearest()`": lambda: grid.field(to=cells).nearest(),
    }
    field = best(lambda: grid.field(middle))
    print(f"### Everyday calls\n\nOn 3000x3000 terrain, where a field takes {duration(field)}.\n")
    print("| Call | Time | In fields |\n|---|--:|--:|")
    for name, call in calls.items():
        seconds = best(call)
        print(f"| {name} | {duration(seconds)} | {seconds / field:.2g} |")
    print()


def main() -> None:
    every = paths, fields, views, mean, continuous, voxels, loops
    sections = {section.__name__: section for section in every}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(sections)}; all by default")
    parser.add_argument("--paths", type=int, default=20, help="paths for each map")
    parser.add_argument("--fields", type=int, default=4, help="fields for each map")
    parser.add_argument("--side", type=int, default=256, help="the side of the cube of voxels")
    parser.add_argument("--rounds", type=int, default=3)
    flags = parser.parse_args()
    if unknown := set(flags.sections) - sections.keys():
        parser.error(f"there is no section {min(unknown)}; they are {', '.join(sections)}")
    # A large field uses every core that it may, and the peers use one.
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    for name in flags.sections or sections:
        sections[name](flags)


if __name__ == "__main__":
    main()
