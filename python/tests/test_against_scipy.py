"""Every kind of answer, against SciPy's Dijkstra on random grids."""

import itertools
import math

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, dijkstra

import leewave

RULES = [{"moves": 4}] + [{"moves": 8, "corners": rule} for rule in ("never", "one", "always")]


def random_costs(rng, kind):
    shape = rng.integers(1, 24, size=2)
    cost = {
        "plain": np.ones(shape),
        "whole": rng.integers(1, 10, shape).astype(float),
        "large": rng.integers(1, 2**40, shape).astype(float),
        "fractional": rng.uniform(0.01, 5, shape),
    }[kind]
    cost[rng.random(shape) < 0.25] = np.inf
    cost[0, 0] = 1
    return cost


def graph(cost, moves, corners="never"):
    free = np.pad(np.isfinite(cost), (0, 1))
    sides_needed = {"never": 2, "one": 1, "always": 0}[corners]
    edges = np.zeros((*cost.shape, *cost.shape))
    offsets = [offset for offset in itertools.product((-1, 0, 1), repeat=2) if any(offset)]
    for (row, col), (down, right) in itertools.product(np.argwhere(free), offsets):
        sides = int(free[row + down, col]) + int(free[row, col + right])
        allowed = not (down and right) or (moves == 8 and sides >= sides_needed)
        if allowed and free[row + down, col + right]:
            entered = row + down, col + right
            edges[(row, col, *entered)] = cost[entered] * math.hypot(down, right)
    return csr_array(edges.reshape(cost.size, cost.size))


@pytest.mark.parametrize("rules", RULES, ids=str)
@pytest.mark.parametrize("kind", ["plain", "whole", "large", "fractional"])
@pytest.mark.parametrize("seed", range(4))
def test_paths_fields_and_batches(seed, kind, rules):
    rng = np.random.default_rng(seed)
    cost = random_costs(rng, kind)
    grid, edges = leewave.Grid(cost=cost), graph(cost, **rules)
    outward = dijkstra(edges, indices=0).reshape(cost.shape)
    inward = dijkstra(edges.T, indices=0).reshape(cost.shape)
    every_cell = np.argwhere(np.ones(cost.shape))

    field = grid.field((0, 0), **rules)
    np.testing.assert_allclose(field, outward, rtol=1e-9)
    np.testing.assert_array_equal(field.reachable, np.isfinite(outward))
    np.testing.assert_allclose(field.values[field.reachable], outward[field.reachable], rtol=1e-9)
    np.testing.assert_allclose(grid.field(to=(0, 0), **rules), inward, rtol=1e-9)
    np.testing.assert_allclose(grid.costs_to((0, 0), every_cell, **rules), outward.flat, rtol=1e-9)
    np.testing.assert_allclose(grid.distances(every_cell, (0, 0), **rules), inward.flat, rtol=1e-9)
    parts = connected_components(edges)[0] - np.isinf(cost).sum()
    assert grid.components(**rules).max() + 1 == parts

    for goal in rng.choice(every_cell, 10):
        path = grid.path((0, 0), goal, **rules)
        assert (path is None) == np.isinf(outward[tuple(goal)])
        if path is not None:
            nodes = np.ravel_multi_index(path.cells.T, cost.shape)
            moves = [edges[move] for move in itertools.pairwise(nodes)]
            assert all(moves)
            assert (path[0], path[-1]) == ((0, 0), tuple(goal))
            assert path.cost == pytest.approx(sum(moves), rel=1e-9)
            assert path.cost == pytest.approx(outward[tuple(goal)], rel=1e-9)
