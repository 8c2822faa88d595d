import os
import pickle
import signal
import threading

import numpy as np
import pytest

import leewave
from leewave import Grid


def crowd(side=12, count=60, seed=0):
    rng = np.random.default_rng(seed)
    cells = np.argwhere(np.ones((side, side), bool))
    starts, goals = (rng.permutation(cells)[:count] for _ in range(2))
    return Grid(walls=np.zeros((side, side))), starts, goals


def assert_legal(before, after):
    assert np.abs(after - before).sum(axis=1).max() <= 1
    assert len(np.unique(after, axis=0)) == len(after)
    assert len(np.unique(before + after, axis=0)) == len(after), "two swap"


def test_a_plan_is_legal_and_its_effort_gives_it_again():
    grid, starts, goals = crowd()
    plan = leewave.agents(grid, starts, goals, time=0.05, seed=3)
    assert plan.status == "solved"
    assert plan.lower_bound == np.abs(starts - goals).sum() <= plan.sum_of_costs
    assert (plan.positions(0) == starts).all()
    assert (plan.positions(10**9) == goals).all()
    for time in range(plan.makespan):
        assert_legal(plan.positions(time), plan.positions(time + 1))
    again = leewave.agents(grid, starts, goals, effort=plan.effort, seed=3)
    for copy in again, pickle.loads(pickle.dumps(plan)):
        assert [path.tolist() for path in copy.paths] == [path.tolist() for path in plan.paths]


def test_one_plan_is_the_moving_others_of_the_next():
    grid, starts, goals = crowd(count=30)
    first = leewave.agents(grid, starts[:10], goals[:10], effort=50)
    second = leewave.agents(grid, starts[10:], goals[10:], effort=50, moving=first.paths)
    times = range(max(first.makespan, second.makespan) + 1)
    places = [np.vstack([first.positions(time), second.positions(time)]) for time in times]
    assert (places[-1] == goals).all()
    for time in times[1:]:
        assert_legal(places[time - 1], places[time])


def test_an_agent_waits_for_a_lift_to_pass():
    grid, lift = Grid(walls=np.zeros((3, 1, 3))), [(0, 0, 1), (1, 0, 1), (2, 0, 1)]
    plan = leewave.agents(grid, [(1, 0, 0)], [(1, 0, 2)], moving=[lift])
    assert (plan.sum_of_costs, plan.optimal) == (3, True)
    assert leewave.agents(grid, [(1, 0, 0)], [(2, 0, 1)], moving=[lift]).cut_off == 0


def test_bodies_keep_apart():
    corners = [(1, 1), (1, 10), (10, 10), (10, 1)]
    plan = leewave.agents(crowd()[0], corners, corners[2:] + corners[:2], effort=50, radius=1.5)
    for time in range(plan.makespan + 1):
        at = plan.positions(time)
        assert np.linalg.norm(at[:, None] - at, axis=2)[np.triu_indices(4, 1)].min() > 3


def test_no_plan_is_false_and_says_why():
    ends = [(0, 0), (0, 2)]
    plan = leewave.agents(Grid(walls=[[0, 0, 0]]), ends, ends[::-1])
    assert (bool(plan), plan.status, plan.paths, plan.sum_of_costs) == (
        False,
        "impossible",
        [],
        None,
    )
    assert leewave.agents(Grid(walls=[[0, 1, 0]]), *ends).cut_off == 0
    assert leewave.agents(*crowd(30, 400), timeout=0).status == "timeout"


def test_layers_have_three_coordinates():
    grid = Grid(walls=np.zeros((2, 1, 2)))
    plan = leewave.agents(grid, [(0, 0, 0)], [(1, 0, 0)])
    assert plan.paths[0].tolist() == [[0, 0, 0], [1, 0, 0]]
    assert leewave.advance(grid.field(to=(1, 0, 0)), [(0, 0, 0)]).tolist() == [[1, 0, 0]]


@pytest.mark.parametrize(
    ("change", "error", "words"),
    [
        ({"goals": [(0, 1), (0, 1)]}, ValueError, "share the goal 0,1"),
        ({"goals": [(0, 1)]}, ValueError, "2 starts and 1 goal"),
        ({"goals": [(0, 1), (0, 9)]}, IndexError, "outside"),
        ({"grid": Grid(cost=[[1, 2, 1]])}, ValueError, "costs"),
        ({"time": -1}, ValueError, "time"),
        ({"timeout": float("nan")}, ValueError, "timeout"),
        ({"time": 1, "effort": 5}, ValueError, "time and effort"),
        ({"unit": 2}, ValueError, "unit"),
        ({"moving": [(0, 1), (0, 2)]}, TypeError, r"moving\[0\].*give \[path\]"),
        ({"moving": [{(0, 1), (0, 2)}]}, TypeError, "for each time"),
        ({"moving": [np.ones((1, 3), bool)]}, TypeError, "for each time"),
        ({"moving": 3}, TypeError, "list of paths"),
        ({"moving": [[]]}, ValueError, "path 0 is empty"),
        ({"moving": [[(0, 3)]]}, IndexError, "outside"),
        ({"radius": 0.5}, ValueError, "goals of agents 0 and 1.*too near"),
        ({"max_memory": 0}, MemoryError, "limit"),
    ],
)
def test_bad_questions_are_refused(change, error, words):
    usual = {"grid": Grid(walls=[[0, 0, 0]]), "starts": [(0, 0), (0, 2)], "goals": [(0, 1), (0, 2)]}
    with pytest.raises(error, match=words):
        leewave.agents(**usual | change)


def test_ctrl_c_returns_the_best_plan_so_far():
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT))
    try:
        question = crowd()
        timer.start()
        plan = leewave.agents(*question, time=30)
    finally:
        timer.join()
        signal.signal(signal.SIGINT, before)
    assert plan
    assert plan.interrupted


def test_a_crowd_surrounds_its_target():
    grid, hero = Grid(walls=np.zeros((5, 12))), (2, 2)
    field, orcs = grid.field(to=hero), np.array([(2, col) for col in range(8, 12)])
    for _ in range(20):
        before, orcs = orcs, leewave.advance(field, orcs, blocked=hero)
        assert_legal(before, orcs)
    assert sorted(orcs.tolist()) == [[1, 2], [2, 1], [2, 3], [3, 2]]


def test_groups_pass_each_other():
    grid = Grid(walls=np.zeros((2, 6)))
    fields, groups = [grid.field(to=(0, 5)), grid.field(to=(0, 0))], [[(0, 0)], [(0, 5)]]
    for _ in range(8):
        groups = leewave.advance(fields, groups)
    assert [group.tolist() for group in groups] == [[[0, 5]], [[0, 0]]]
    grid.set_wall((1, 1))
    with pytest.raises(leewave.StaleError):
        leewave.advance(fields, groups)
