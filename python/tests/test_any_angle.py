import math
import pickle
from contextlib import nullcontext

import numpy as np
import pytest

import leewave


@pytest.fixture
def grid():
    return leewave.Grid(walls=np.random.default_rng(1).random((30, 70)) < 0.1)


def test_points_give_the_cost_and_survive_a_pickle(grid):
    start, goal = np.argwhere(~grid.walls)[[40, -40]]
    path = grid.path(start, goal, moves="any")
    assert np.hypot(*np.diff(path.points, axis=0).T).sum() == pytest.approx(path.cost)
    assert (path.points[1:-1] % 1 == 0.5).all()
    assert path.cost < grid.path(start, goal, moves=8, smooth=True).cost
    assert grid.distances(start, [goal], moves="any").tolist() == [path.cost]
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(path)).points, path.points)
    assert pickle.loads(pickle.dumps(grid.path(start, goal))).points is None


def test_a_door_that_opens_is_used():
    grid = leewave.Grid(walls=[[0, 1, 0], [0, 1, 0], [0, 0, 0]])
    assert grid.path((0, 0), (0, 2), moves="any").cost == pytest.approx(1 + math.sqrt(10))
    grid.set_wall((0, 1), False)
    assert grid.path((0, 0), (0, 2), moves="any").points.tolist() == [[0, 0], [0, 2]]


def test_sees_takes_arrays_and_masks(grid):
    eye = tuple(np.argwhere(~grid.walls)[900].tolist())
    seen = grid.sees(eye, np.ones(grid.shape, bool)).reshape(grid.shape)
    assert seen.dtype == bool
    assert seen[eye]
    assert not seen[grid.walls].any()
    cells = list(np.ndindex(grid.shape))
    assert [grid.is_free(it) and grid.sees(it, eye) for it in cells] == seen.ravel().tolist()
    with pytest.raises(IndexError):
        grid.sees(eye, [(0, 0), (30, 0)])
    with pytest.raises(ValueError, match="2 starts but 3 goals"):
        grid.sees(cells[:2], cells[:3])


def test_costs_are_smoothed_and_refuse_any_angle():
    swamp = leewave.Grid(cost=[[1, 9, 1], [1, 1, 1]])
    assert swamp.path((0, 0), (0, 2), smooth=True).points.tolist() == [[0, 0], [1, 1], [0, 2]]
    with pytest.raises(ValueError, match="smooth"):
        swamp.path((0, 0), (0, 2), moves="any")


@pytest.mark.parametrize(
    ("call", "ends"),
    [
        (leewave.Grid.path, 2),
        (leewave.Grid.paths, 2),
        (leewave.Grid.distances, 2),
        (leewave.Grid.why_no_path, 2),
        (leewave.Grid.all_cheapest, 2),
        (leewave.Grid.costs_to, 2),
        (leewave.Grid.nearest_goals, 2),
        (leewave.Grid.field, 1),
        (leewave.Grid.components, 0),
        (leewave.Index, 0),
        (leewave.agents, 2),
    ],
)
def test_a_call_refuses_any_angle_only_if_its_docstring_says_so(call, ends):
    arguments = leewave.Grid(walls=[[0, 0]]), *[[(0, 0)], [(0, 1)]][:ends]
    is_refused = 'not ``moves="any"``' in call.__doc__
    with pytest.raises(ValueError, match="moves any") if is_refused else nullcontext():
        call(*arguments, moves="any")
