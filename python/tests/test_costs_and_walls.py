"""A cell's cost and its wall are separate facts."""

import copy
import pickle

import numpy as np
import pytest

import leewave
from leewave import Grid

INF = np.inf
DUPLICATES = {
    "itself": lambda grid: grid,
    "copy": copy.copy,
    "pickle": lambda grid: pickle.loads(pickle.dumps(grid)),
    "replace": lambda grid: grid.replace(),
    "replace wrap": lambda grid: grid.replace(wrap="cols"),
}


@pytest.fixture(params=DUPLICATES.values(), ids=DUPLICATES)
def grid(request):
    """Floor, two walls as built, one set later, a cell closed as built, and one closed later."""
    made = Grid(walls=[[0, 1, 1, 0, 0, 0]], cost=[[2, 3, np.nan, 4, INF, 6]])
    made.set_wall((0, 3))
    made.set_cost((0, 5), INF)
    return request.param(made)


def test_a_cost_opens_only_what_a_cost_closed(grid):
    everywhere = np.ones(grid.shape, bool)
    grid.set_cost(everywhere, 9)
    assert grid.cost.tolist() == [[9, INF, INF, INF, 9, 9]]
    grid.set_wall(everywhere, False)
    assert grid.cost.tolist() == [[9] * 6]


def test_a_closed_cell_keeps_its_cost(grid):
    grid.set_wall(grid.walls, False)
    assert grid.cost.tolist() == [[2, 3, 1, 4, 1, 6]]


def test_new_costs_open_nothing(grid):
    assert grid.replace(cost=np.full(grid.shape, 7)).cost.tolist() == [[7] + [INF] * 5]


def test_no_way_leads_through_an_avoided_goal():
    goals = [(0, 1), (0, 2)]
    assert Grid(walls=[[0, 0, 0]]).costs_to((0, 0), goals, avoid=goals).tolist() == [1, INF]
    assert Grid(walls=np.zeros((2, 3))).costs_to((0, 0), goals, avoid=goals).tolist() == [1, 4]


def test_lee_refuses_costs_that_it_could_not_weigh():
    toll, portal = Grid(walls=[[0, 0, 0]]), Grid(walls=[[0, 1, 0]])
    toll.set_edge((0, 0), (0, 1), 5)
    portal.set_edge((0, 0), (0, 2), 1)
    for costly in (Grid(cost=[[1, 9, 1]]), Grid(edge_cost={(0, 1): [[1, 2, 1]]}), toll):
        with pytest.raises(ValueError, match="costs"):
            leewave.lee(costly)
    assert leewave.lee(portal).path.steps == 1
