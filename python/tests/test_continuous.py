"""Continuous fields, their paths, and directions from fractional positions."""

import pickle

import numpy as np
import pytest

import leewave

OPEN = leewave.Grid(walls=np.zeros((200, 300)))


def test_a_field_is_round_and_says_that_it_is_approximate():
    field, exact = (OPEN.field((0, 0), moves=moves) for moves in ("continuous", 8))
    line = np.hypot(*np.indices(OPEN.shape))
    ratios = np.asarray(field)[line >= 100] / line[line >= 100]
    assert 1 - 1e-12 < ratios.min() < ratios.max() < 1.005
    assert (field.approximate, exact.approximate) == (True, False)
    assert ("approximate" in repr(field), "approximate" in repr(exact)) == (True, False)
    assert pickle.loads(pickle.dumps(field.flee())).approximate


def test_a_path_is_a_line_at_the_fields_cost():
    field, goal = OPEN.field((0, 0), moves="continuous"), (70, 190)
    path = OPEN.path((0, 0), goal, moves="continuous")
    assert path == field.path(goal)
    assert (path.points.tolist(), path.cost) == ([[0, 0], [70, 190]], field[goal])
    assert OPEN.distances((0, 0), [goal], moves="continuous").tolist() == [path.cost]
    for it in (path, pickle.loads(pickle.dumps(path))):
        assert it.approximate
        assert "(approximate)" in repr(it)
        assert it.__geo_interface__["properties"]["approximate"] is True
    assert not OPEN.path((0, 0), goal, moves="any").approximate


def test_a_geotiff_says_that_it_is_approximate(tmp_path):
    (tmp_path / "room.txt").write_text("S..\n...\n..E")
    level = leewave.load(tmp_path / "room.txt")
    for moves in ("continuous", 8):
        level.save_raster(tmp_path / f"{moves}.tif", level.field((0, 0), moves=moves))
    said = [b"approximate" in (tmp_path / f"{it}.tif").read_bytes() for it in ("continuous", 8)]
    assert said == [True, False]


def test_directions_keep_the_shape_of_the_positions():
    field = OPEN.field(to=(0, 0), moves="continuous")
    positions = np.random.default_rng(1).uniform(100, 199, (4, 5, 2))
    ways = field.direction(positions)
    straight = -positions / np.linalg.norm(positions, axis=-1, keepdims=True)
    np.testing.assert_allclose(ways, straight, atol=0.02)
    assert field.direction(positions[1, 2]).tolist() == ways[1, 2].tolist()
    assert field.direction(tuple(positions[0].T)).tolist() == ways[0].tolist()
    assert field.direction([]).shape == (0, 2)
    assert OPEN.field(to=(0, 0)).direction((0, 7)).tolist() == [0, -1]


@pytest.mark.parametrize(
    ("positions", "words"),
    [
        ((1, 2, 3), "shape"),
        (5, "shape"),
        (np.ones((2, 2), bool), "numbers"),
        ((-1, 2), "must lie on the 200x300 grid, not at -1,2"),
        ([(1, 1), (np.nan, 2)], "not at NaN,2"),
    ],
)
def test_bad_positions_are_refused(positions, words):
    with pytest.raises(ValueError, match=words):
        OPEN.field((0, 0)).direction(positions)


def test_a_crowd_follows_it_and_a_plan_refuses_it():
    field = leewave.Grid(walls=np.zeros((9, 30))).field(to=(0, 0), moves="continuous")
    positions = np.array([(8, 29)])
    for _ in range(29):
        positions = leewave.advance(field, positions)
    assert positions.tolist() == [[0, 0]]
    with pytest.raises(ValueError, match="continuous does not combine with agents"):
        leewave.agents(OPEN, [(0, 0)], [(0, 1)], moves="continuous")
