"""A raster on Dask gives what the engine gives for the whole, and keeps little in memory."""

import itertools
import os
import pickle
import tracemalloc
from collections import Counter

import dask
import dask.array as da
import distributed
import numpy as np
import pytest
import xarray as xr
from numpy.testing import assert_allclose, assert_array_equal

import leewave
from leewave.raster import _blocks, _search, cost_distance, least_cost_path

CASES = int(float(os.environ.get("LEEWAVE_CASES", 1)) * 120)


def raster(values, dy=-30.0, dx=30.0):
    rows, cols = values.shape
    return xr.DataArray(values, coords={"y": dy * np.arange(rows), "x": dx * np.arange(cols)})


def places(friction, cells):
    y, x = (friction[dim].values for dim in friction.dims)
    return [(x[col], y[row]) for row, col in cells]


class Case:
    """A random question, with the engine's grid for it."""

    def __init__(self, seed, monkeypatch):
        self.rng = rng = np.random.default_rng(seed)
        monkeypatch.setattr(_blocks, "_OVERLAP", self.pick(0, 0, 2, 16))
        shape = tuple(rng.integers(2, 40, 2))
        cost = self.pick(
            np.ones(shape),
            rng.integers(1, 4, shape),
            rng.uniform(1, 9, shape),
            rng.integers(0, 2, shape),
        ).astype(float)
        walls = rng.random(shape) < self.pick(0, 0.02, 0.1, 0.35)
        if rng.random() < 0.2:
            walls = leewave.generate.maze(np.add(shape, 4) | 1, seed=seed).walls
            walls = walls[: shape[0], : shape[1]]
        walls = walls & ~np.eye(*shape, dtype=bool)
        self.friction, spacing, side = self.framed(np.where(walls, np.nan, cost))
        self.rules = self.draw_rules(side)
        heights = rng.normal(0, side / 4, shape) if rng.random() < 0.4 else None
        if heights is not None:
            self.rules |= self.pick(
                {"slope_cost": "tobler"},
                {"slope_cost": [(-0.4, 2), (0, 1), (0.3, 3)]},
                {"max_climb": side / 3, "drop_cost": 2},
            )
        self.heights = None if heights is None else self.friction.copy(data=heights)
        self.grid = leewave.Grid(
            cost=cost, walls=walls, heights=heights, spacing=spacing, zero="free"
        )
        body = {name: self.rules[name] for name in ("radius", "unit") if name in self.rules}
        if (self.grid.components(**body) < 0).all():
            self.rules, body = {"moves": 8}, {}
        self.rules = {"moves": 8, "cost_rule": "mean", "corners": "one"} | self.rules
        self.floor = np.argwhere(self.grid.components(**body) >= 0)

    def pick(self, *choices):
        return choices[self.rng.integers(len(choices))]

    def framed(self, cost):
        if self.rng.random() < 0.7:
            dy, dx = self.pick((-1, 1), (-30, 30), (20, -30))
            return raster(cost, dy, dx), (abs(dy), abs(dx)), abs(dx)
        lat, lon = 70 - np.arange(len(cost)) / 2, np.arange(cost.shape[1]) / 2
        world = leewave.World(cost.shape, 0.5, (0, lat[-1] - 0.25, 0), unit="degrees")
        return (
            xr.DataArray(cost, coords={"lat": lat, "lon": lon}),
            world._placed().spacing()[1:],
            3e4,
        )

    def draw_rules(self, side):
        choices = [
            (0.3, {"corners": self.pick("never", "always")}),
            (0.3, {"cost_rule": "enter"}),
            (0.2, {"max_cost": side * self.rng.uniform(0, 40)}),
            (
                0.3,
                self.pick(
                    {"moves": 4}, {"moves": "knight"}, {"step": [(0, 3), (-2, -1), (1, 0, 2)]}
                ),
            ),
            (0.15, {"radius": side * self.pick(0.7, 1, 1.6)}),
            (0.15, {"inflate": side * self.pick(1.5, 3, 5.5)}),
            (0.1, {"unit": self.pick(2, 3)}),
        ]
        return {
            k: v for share, rules in choices if self.rng.random() < share for k, v in rules.items()
        }

    def chunked(self, array):
        """In uneven chunks, of which some are one cell wide."""
        cuts = (
            np.unique([0, *self.rng.integers(1, n, self.pick(0, 1, 2, 5)), n]) for n in array.shape
        )
        return array.chunk(dict(zip(array.dims, (tuple(np.diff(it)) for it in cuts), strict=True)))

    def arguments(self, wrap):
        heights = None if self.heights is None else wrap(self.heights)
        return {"heights": heights, "zero": "free", **self.rules}

    def make_continuous(self):
        taken = "corners", "cost_rule", "max_cost", "radius", "inflate", "unit"
        self.rules = {k: v for k, v in self.rules.items() if k in taken} | {"moves": "continuous"}

    def cells(self, count):
        return self.floor[self.rng.integers(len(self.floor), size=count)]


@pytest.fixture(autouse=True)
def _rounds_of_three():
    with dask.config.set(scheduler="synchronous", num_workers=3):
        yield


@pytest.mark.parametrize("seed", range(CASES))
def test_costs_and_nearest_sources_are_the_engines(seed, monkeypatch):
    case = Case(seed, monkeypatch)
    cells, to = case.cells(case.pick(1, 2, 5, 40)), case.pick(False, True)
    sources = places(case.friction, cells)
    if is_mask := case.pick(False, True):
        cells, mask = np.unique(cells, axis=0), np.zeros(case.grid.shape, bool)
        mask[tuple(cells.T)] = True
        sources = case.friction.copy(data=mask)
    field = case.grid.field(**{"to" if to else "sources": cells}, **case.rules)
    is_its = (field.nearest()[:, :, None] == cells).all(axis=-1)
    right = {False: np.asarray(field), True: is_its.argmax(axis=-1)}

    for wrap, nearest in itertools.product((xr.DataArray.copy, case.chunked), (False, True)):
        friction, its = wrap(case.friction), wrap(sources) if is_mask else sources
        found = cost_distance(friction, its, to=to, nearest=nearest, **case.arguments(wrap))
        assert found.chunks == friction.chunks
        assert_allclose(found, np.where(field.reachable, right[nearest], np.nan), rtol=1e-11)


@pytest.mark.parametrize("seed", range(CASES))
def test_a_path_is_legal_and_cheapest(seed, monkeypatch):
    case = Case(seed + 10**6, monkeypatch)
    ends = case.cells(2)
    right = case.grid.path(*ends, **case.rules)
    y, x = (case.friction.get_index(dim) for dim in case.friction.dims)

    for wrap in (xr.DataArray.copy, case.chunked):
        points = places(case.friction, ends)
        route = least_cost_path(wrap(case.friction), *points, **case.arguments(wrap))
        assert (route is None) == (right is None)
        if route is None:
            continue
        cells = np.column_stack([y.get_indexer(route.line[:, 1]), x.get_indexer(route.line[:, 0])])
        assert_array_equal(cells[[0, -1]], ends)
        apart = {tuple(it) for it in np.diff(cells, axis=0).tolist()}
        if "step" not in case.rules and case.rules["moves"] != "knight":
            assert apart <= set(itertools.product((-1, 0, 1), repeat=2)) - {(0, 0)}
        walked = case.grid.distances(cells[:-1], cells[1:], **case.rules).sum()
        assert (route.cost, walked) == pytest.approx((right.cost, right.cost), rel=1e-11)


@pytest.mark.parametrize("seed", range(CASES // 2))
def test_a_continuous_front_crosses_the_chunks(seed, monkeypatch):
    case = Case(seed + 2 * 10**6, monkeypatch)
    case.make_continuous()
    cells, to = case.cells(case.pick(2, 5, 40)), case.pick(False, True)
    field = case.grid.field(**{"to" if to else "sources": cells}, **case.rules)
    right, points = case.grid.path(*cells[:2], **case.rules), places(case.friction, cells)

    for wrap in (xr.DataArray.copy, case.chunked):
        friction, arguments = wrap(case.friction), case.arguments(wrap)
        costs = cost_distance(friction, points, to=to, **arguments)
        assert_allclose(costs, np.where(field.reachable, field, np.nan), rtol=1e-11)
        assert costs.attrs["approximate"]
        route = least_cost_path(friction, *points[:2], **arguments)
        assert (route is None) == (right is None)
        if route is not None:
            assert_array_equal(route.line[[0, -1]], points[:2])
            assert route.cost == pytest.approx(right.cost, rel=1e-11)
            assert route.approximate
            assert route.__geo_interface__["properties"]["approximate"]


def test_continuous_districts_and_lines_keep_their_course_across_chunks():
    friction, cells = raster(np.ones((240, 300))), np.array([(100, 140), (125, 150), (20, 280)])
    points, chunked = places(friction, cells), friction.chunk(y=70, x=55)
    lines = np.hypot(*(np.indices(friction.shape)[..., None] - cells.T[:, None, None]))
    nearest = cost_distance(chunked, points, nearest=True, moves="continuous").values.astype(int)
    assert (np.take_along_axis(lines, nearest[..., None], -1)[..., 0] < lines.min(-1) + 1.5).all()
    line, cost = least_cost_path(chunked, (0, -7000), points[2], moves="continuous")
    assert np.hypot(*np.diff(line, axis=0).T).sum() == pytest.approx(cost, rel=0.005)


def test_a_maze_that_winds_through_the_chunks():
    maze = leewave.generate.maze((151, 151), seed=3)
    friction, ends = raster(np.where(maze.walls, np.nan, 0.1)), [(1, 1), (149, 149)]
    start, goal = places(friction, ends)
    chunked = friction.chunk(y=23, x=40)
    assert_allclose(cost_distance(chunked, start), cost_distance(friction, start), rtol=1e-11)
    assert_array_equal(*(least_cost_path(it, start, goal).line for it in (chunked, friction)))


def test_chunks_without_cells():
    friction = raster(np.random.default_rng(0).uniform(1, 9, (6, 7)))
    chunked = friction.copy(data=da.from_array(friction.data, ((0, 3, 0, 3), (4, 3, 0))))
    found = cost_distance(chunked, (0, 0))
    assert found.chunks == chunked.chunks
    assert_allclose(found, cost_distance(friction, (0, 0)))


def counting(side, chunk):
    """A smooth raster that is made a chunk at a time, and how often each has been."""
    reads = Counter()

    def make(block_id):
        reads[block_id] += 1
        rows, cols = (np.arange(chunk) + at * chunk for at in block_id)
        return 3 + np.sin(rows / 90)[:, None] + np.cos(cols / 70)

    chunks = ((chunk,) * (side // chunk),) * 2
    return raster(da.map_blocks(make, chunks=chunks, meta=np.empty((0, 0)))), reads


def test_the_result_is_lazy_and_few_chunks_are_held_or_read():
    friction, reads = counting(3072, 384)
    tracemalloc.start()
    try:
        found = cost_distance(friction, (30_000, -40_000))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < friction.nbytes / 3
    # Once for its rim, and about once to be visited.
    assert len(reads) == 64
    assert reads.total() < 64 * 2.5
    assert len(pickle.dumps(found.data.dask.layers[found.data.name])) < friction.nbytes / 50
    reads.clear()
    assert np.isfinite(found[:384, -384:]).all()
    assert reads == {(0, 7): 1}


def test_a_limit_or_a_near_goal_leaves_far_chunks_unread():
    friction, reads = counting(2048, 128)
    assert cost_distance(friction, (0, 0), max_cost=5000).count() > 1000
    assert least_cost_path(friction, (0, 0), (4500, 0)).cost > 4500
    assert max(max(chunk) for chunk in reads) <= 3


def test_a_goal_on_a_wall_is_refused_before_the_search():
    friction, reads = counting(2048, 128)
    with pytest.raises(
        ValueError, match=r"the goal in the cell at \(60000, -60000\) lies on a wall"
    ):
        least_cost_path(friction.where(friction.x < 59_000), (0, 0), (60_000, -60_000))
    assert len(reads) <= 8


def test_progress_shows_unless_it_is_turned_off(monkeypatch, capsys):
    friction = raster(np.ones((8, 8))).chunk(4)
    cost_distance(friction, (0, 0))
    monkeypatch.setattr(_search, "_QUIET", 0)
    cost_distance(friction, (0, 0), progress=False)
    assert capsys.readouterr() == ("", "")
    cost_distance(friction, (0, 0))
    assert "4/4" in capsys.readouterr().err


def ask_everything():
    rng = np.random.default_rng(5)
    friction, dem = raster(rng.uniform(1, 9, (70, 90))), raster(rng.normal(0, 3, (70, 90)))
    chunked, rules = friction.chunk(32).persist(), {"heights": dem, "slope_cost": "tobler"}
    for nearest in (False, True):
        both = (
            cost_distance(it, it < 1.02, nearest=nearest, **rules) for it in (chunked, friction)
        )
        assert_allclose(*both, rtol=1e-11)
    routes = [least_cost_path(it, (0, 0), (2600, -2000), **rules) for it in (chunked, friction)]
    assert_array_equal(routes[0].line, routes[1].line)
    with pytest.raises(ValueError, match="lies on a wall") as refused:
        cost_distance(chunked.where(chunked.x > 0), (0, 0))
    assert refused.value.kind == "invalid"


def test_on_threads():
    with dask.config.set(scheduler="threads"):
        ask_everything()


def test_on_a_cluster():
    with distributed.Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        ask_everything()
        counts = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert sum(counts.values()) > 50
