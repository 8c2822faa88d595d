"""Any array-like is read right or refused clearly."""

import io

import numpy as np
import pytest

import leewave
from leewave import Grid

COST = np.array([[1, 0, 3, 1, 1, 1, 1, 1, 0], [2, 1, 1, 0, 5, 1, 1, 1, 1]])


def unaligned(array):
    shifted = np.frombuffer(b"\0" + array.astype("f8").tobytes(), "f8", offset=1)
    return shifted.reshape(array.shape)


LAYOUTS = {
    "list": lambda array: array.tolist(),
    "fortran": np.asfortranarray,
    "sliced": lambda array: array.repeat(2, axis=1)[:, ::2],
    "negative strides": lambda array: array[::-1, ::-1].copy()[::-1, ::-1],
    "big-endian": lambda array: array.astype(">i4"),
    "read-only, unaligned": unaligned,
    "objects": lambda array: array.astype(object),
    **{name: lambda array, name=name: array.astype(name) for name in ("u1", "u8", "f2", "g")},
}


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_any_layout_gives_the_same_grid_and_is_left_alone(layout):
    walls, cost = layout(COST == 0), layout(COST)
    np.testing.assert_array_equal(Grid(walls=walls).walls, COST == 0)
    np.testing.assert_array_equal(Grid(walls=walls, cost=cost).cost, np.where(COST, COST, np.inf))
    np.testing.assert_array_equal(cost, COST)


def test_the_grid_keeps_its_own_copy():
    cost = np.ones((1, 3))
    grid = Grid(cost=cost)
    cost[0, 1] = np.inf
    assert grid.path((0, 0), (0, 2)).cost == 2
    with pytest.raises(ValueError, match="read-only"):
        grid.walls[0, 1] = True


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        *[({"cost": [[1, bad]]}, ValueError, "0,1") for bad in (0, -1, np.nan, -np.inf)],
        ({"cost": [[1, 10**400]]}, ValueError, "too large"),
        ({"walls": [[0, np.nan]]}, ValueError, "0,1"),
        ({"walls": np.zeros((0, 3))}, ValueError, "empty"),
        ({"walls": [0, 1]}, ValueError, "2 dimensions"),
        ({"walls": [[0, 1], [0]]}, ValueError, "equal length"),
        ({"walls": np.broadcast_to(False, (10**6, 10**6))}, ValueError, "too large"),
        ({"walls": [[0]], "cost": [[1, 1]]}, ValueError, "shape"),
        ({"cost": np.ma.masked_equal([[1, 2]], 2)}, ValueError, "masked"),
        ({"walls": [["#", "."]]}, TypeError, "real numbers"),
        ({"cost": [[1j]]}, TypeError, "real numbers"),
        ({"cost": [[None]]}, TypeError, "real numbers"),
        ({}, TypeError, "walls="),
    ],
)
def test_bad_grids(arguments, error, words):
    with pytest.raises(error, match=words):
        Grid(**arguments)


@pytest.mark.parametrize(
    "goal",
    [
        [0, 2],
        np.array([0, 2], ">u2"),
        (np.int8(0), np.uint64(2)),
        [(0, 2), (0, 3)],
        ((0, 2), (0, 3)),
        {(0, 2)},
        np.array([[0, 0], [2, 3]]).T,
    ],
    ids=repr,
)
def test_cells_in_any_form(goal):
    assert Grid(walls=np.zeros((1, 4))).path((0, 0), goal)[-1] == (0, 2)


@pytest.mark.parametrize(
    ("goal", "error"),
    [
        *[(cell, IndexError) for cell in [(0, 4), (1, 0), (0, -1), (0, 2**63), (0, 2**64)]],
        ((0, 10**400), IndexError),
        ([(0, 0), (-1, 0)], IndexError),
        *[(cell, TypeError) for cell in [(0, 1.5), (0.0, 1.0), (False, True), "00", None, 3]],
        *[(cell, ValueError) for cell in [(0, 0, 0), [], [[[0, 0]]]]],
    ],
    ids=lambda value: repr(value)[:20],
)
def test_bad_cells(goal, error):
    with pytest.raises(error):
        Grid(walls=np.zeros((1, 4))).path((0, 0), goal)


@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        ("moves", 6, ValueError),
        ("moves", -4, ValueError),
        ("moves", "8", TypeError),
        ("corners", "some", ValueError),
        ("diagonal_cost", np.nan, ValueError),
        ("unit", 0, ValueError),
        ("unit", 1.5, TypeError),
        ("within", -1, ValueError),
        ("radius", -1, ValueError),
        ("closest", "yes", TypeError),
        ("heuristic", 1, TypeError),
    ],
)
def test_bad_options(name, value, error):
    with pytest.raises(error, match=name):
        Grid(walls=[[0]]).path((0, 0), (0, 0), **{name: value})


def test_sums_are_exact_or_refused():
    assert Grid(cost=[[1, 2**32, 2**32 + 1]]).path((0, 0), (0, 2)).cost == 2**33 + 1
    with pytest.raises(leewave.CostOverflowError):
        Grid(cost=[[1, 2**53, 1]]).path((0, 0), (0, 2))


def test_bad_batches():
    grid = Grid(walls=np.zeros((2, 2)))
    assert grid.distances([], np.empty((0, 2))).shape == (0,)
    with pytest.raises(ValueError, match="1 starts but 2 goals"):
        grid.distances([(0, 0)], [(0, 0), (1, 1)])
    with pytest.raises(IndexError):
        grid.distances([(0, 0)], [(2, 0)])
    with pytest.raises(ValueError, match="threads"):
        grid.distances((0, 0), (0, 0), threads=-1)


def text(**keywords):
    return leewave.load(io.StringIO("S.\n.E\n"), **keywords)


LISTS = {
    **{
        f"load {name}": lambda _, name=name, value=value: text(**{name: [value, value]})
        for name, value in {
            "format": "text",
            "costs": False,
            "cost": (".", 2),
            "zero": "free",
            "heights": "a.asc",
            "wall": ["#", "~"],
            "separator": "none",
            "threshold": 9,
            "outside": False,
            "unknown": "free",
            "level": "a",
            "wall_property": "solid",
            "cost_property": "mud",
        }.items()
    },
    "a cell for a mark": lambda _: text(start=(0, 1)),
    "values for a cost": lambda _: text(cost={(".", "~"): 2}),
    "zero": lambda _: Grid(cost=[[1]], zero=["free"]),
    "wall": lambda grid: grid.set_wall([(0, 0), (0, 1)], [True, False]),
    "radius": lambda grid: grid.path((0, 0), (0, 1), radius=[0, 1]),
    "moves": lambda grid: leewave.lee(grid, moves=[4, 8]),
    "cell": lambda grid: grid.field((0, 0)).path([(0, 0), (0, 1)]),
    "crop": lambda grid: grid.save("unwritten.png", crop=[False]),
    "solvable": lambda _: leewave.generate.field((2, 2), 0, seed=1, solvable=[False]),
}


@pytest.mark.parametrize("call", LISTS.values(), ids=LISTS)
def test_a_list_where_one_value_is_taken_is_a_type_error(call):
    with pytest.raises(TypeError):
        call(Grid(walls=[[0, 0]]))
