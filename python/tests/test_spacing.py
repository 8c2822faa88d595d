"""Cells with a size, and what slopes cost."""

import copy
import itertools
import math
import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_equal
from scipy.sparse import lil_array
from scipy.sparse.csgraph import dijkstra

import leewave
from leewave import Grid

OPEN = np.zeros((3, 4))
CART = [(-0.3, 2.0), (0.0, 1.0), (0.4, 5.0)]


def tobler(slope):
    """The time on this slope over that on the level, from Tobler's speed in km/h."""
    level, sloped = (6 * math.exp(-3.5 * abs(each + 0.05)) for each in (0, slope))
    return level / sloped


def by_table(slope):
    return np.interp(slope, *zip(*CART, strict=True), left=np.inf, right=np.inf)


def walks(cost, heights, spacing, factor, sources, mean=False):
    """SciPy's field for eight moves that cut no corner."""
    dy, dx = (np.broadcast_to(size, len(cost)) for size in spacing)
    free, number = np.pad(np.isfinite(cost + heights), (0, 1)), np.arange(cost.size)
    number, graph = number.reshape(cost.shape), lil_array((cost.size, cost.size))
    for (row, col), down, right in itertools.product(np.argwhere(free), (-1, 0, 1), (-1, 0, 1)):
        here, there, rows = (row, col), (row + down, col + right), [row, row + down]
        if (down or right) and free[there] and free[row + down, col] and free[row, col + right]:
            length = math.hypot(down * dy[rows].mean(), right * dx[rows].mean())
            terrain = (cost[here] + cost[there]) / 2 if mean else cost[there]
            slope = (heights[there] - heights[here]) / length
            graph[number[here], number[there]] = length * terrain * factor(slope)
    starts = [number[source] for source in sources]
    return dijkstra(graph.tocsr(), indices=starts, min_only=True).reshape(cost.shape)


@pytest.mark.parametrize(
    "spacing",
    [(10, 10), (30, 7.5), (12, np.linspace(5, 20, 18)), [range(5, 23), range(30, 12, -1)]],
)
@pytest.mark.parametrize(
    ("slope_cost", "factor"),
    [(None, lambda _: 1), ("tobler", tobler), (CART, by_table), (np.array(CART[::-1]), by_table)],
)
def test_answers_agree_with_scipy(spacing, slope_cost, factor):
    rng = np.random.default_rng(1)
    cost, heights = rng.uniform(1, 3, (18, 19)), rng.uniform(0, 5, (18, 19))
    grid = Grid(cost=cost, heights=heights, spacing=spacing)
    walker = {"moves": 8, "slope_cost": slope_cost}
    field = grid.field((2, 3), **walker)
    assert_allclose(field, walks(cost, heights, spacing, factor, [(2, 3)]))

    cost[5, 1:], heights[9, 9] = np.inf, 3
    grid.set_wall(np.isinf(cost))
    grid.set_height((9, 9), 3)
    field.repair()
    expected = walks(cost, heights, spacing, factor, [(2, 3)])
    assert np.isfinite(expected).mean() > 0.2
    index, cells = leewave.Index(grid, **walker), np.argwhere(np.isfinite(cost))
    for its_field, its_index in [(field, index), pickle.loads(pickle.dumps((field, index)))]:
        assert_allclose(its_field, expected)
        assert_allclose(its_index.distances((2, 3), cells), expected[np.isfinite(cost)])


def test_limits_are_in_the_unit_of_the_spacing():
    grid = Grid(walls=[[0, 0, 0, 0, 1]], spacing=(0.5, 0.5))
    assert grid.clearance().tolist() == [[2, 1.5, 1, 0.5, 0]]
    assert grid.path((0, 0), (0, 4), within=1.25)[-1] == (0, 2)
    assert grid.why_no_path((0, 0), (0, 3), max_cost=1.4) == "over_limit"


@pytest.mark.parametrize(
    ("shape", "spacing", "shown", "cost"),
    [
        ((3, 4), (3, 0.5), "spacing=(3, 0.5)", 2 * 3 + 3 * 0.5),
        ((3, 4), (2, [3, 2, 1.5]), "spacing=(2, 1.5 to 3)", 2 * 2 + 3 * 1.5),
        ((2, 3, 4), (5, [1, 3, 5], 2), "spacing=(5, 1 to 5, 2)", 5 + (2 + 4) + 3 * 2),
    ],
)
def test_every_copy_keeps_the_spacing(shape, spacing, shown, cost):
    grid = Grid(walls=np.zeros(shape), spacing=spacing)
    for twin in (grid.replace(), copy.copy(grid), pickle.loads(pickle.dumps(grid))):
        assert_equal(twin.spacing, spacing)
        assert twin == grid
        assert shown in repr(twin)
        assert twin.path((0,) * len(shape), np.subtract(shape, 1)).cost == cost
    counted = grid.replace(spacing=None)
    assert counted != grid
    assert counted == grid.replace(spacing=np.ones(len(shape))) == Grid(walls=np.zeros(shape))
    assert counted.spacing is None


def test_a_field_keeps_its_own_table():
    table = np.array([(0.0, 1.0), (1.0, 3.0)])
    field = Grid(heights=[[0, 1]], spacing=(2, 2)).field((0, 0), slope_cost=table)
    table[1, 1] = 9
    assert pickle.loads(pickle.dumps(field))[0, 1] == 2 * 2


@pytest.mark.parametrize(
    ("spacing", "error", "words"),
    [
        (30, TypeError, r"\(dy, dx\)"),
        ("3,4", TypeError, r"\(dy, dx\)"),
        ({3, 4}, TypeError, r"\(dy, dx\)"),
        (("3", 4), TypeError, "numbers"),
        ((3,), ValueError, "length 1"),
        ((1, 2, 3), ValueError, "without layers"),
        (([1, 2], 2, 3), ValueError, "dz"),
        ((1, OPEN), ValueError, "dx .* one for every row"),
        ((1, [1, 2, 3, 4]), ValueError, "each of 3 rows"),
        ((1, []), ValueError, "each of 3 rows"),
        ((-30, 30), ValueError, "above 0"),
        ((1, np.nan), ValueError, "above 0"),
    ],
)
def test_a_bad_spacing_is_refused(spacing, error, words):
    with pytest.raises(error, match=words):
        Grid(walls=OPEN, spacing=spacing)


@pytest.mark.parametrize(
    ("slope_cost", "error"),
    [
        ("naismith", ValueError),
        (True, TypeError),
        (tobler, TypeError),
        (dict(CART), TypeError),
        ([], ValueError),
        ([0, 1], ValueError),
        ([(0, 1)], ValueError),
        ([(0, 1), (1,)], ValueError),
        ([(0, 1), (0, 2)], ValueError),
        ([(0, 1), (1, 0)], ValueError),
        ([(0, 1), (np.nan, 1)], ValueError),
    ],
)
def test_a_bad_slope_cost_is_refused(slope_cost, error):
    with pytest.raises(error, match="slope_cost"):
        Grid(heights=OPEN).path((0, 0), (0, 1), slope_cost=slope_cost)
