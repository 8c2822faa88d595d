"""What a game's turn takes: kinds of ground, sight, bottlenecks, stops and a path's first part."""

import io
import itertools
import math
import pickle
from types import MappingProxyType

import numpy as np
import pytest

import leewave
from leewave import Grid

TABLES = [{0: 1, 1: 2.5, 2: math.inf}, {0: 3, 1: 1, 2: 1}]


def cells(grid):
    return list(np.ndindex(grid.shape))


def test_each_table_gives_its_own_grid_after_every_edit():
    rng = np.random.default_rng(1)
    grid = Grid(kinds=rng.integers(0, 3, (2, 9, 12)), walls=rng.random((2, 9, 12)) < 0.1)
    for table in TABLES * 3:
        own = Grid(cost=np.array(list(table.values()))[grid.kinds], walls=grid.walls)
        sources = cells(grid)[::50]
        field = grid.field(sources, kind_costs=MappingProxyType(table))
        assert np.array_equal(field, own.field(sources))
        grid.set_kind(rng.integers(0, 2, (3, 3)) * (1, 8, 11), rng.integers(0, 3, 3))
        field.repair()
        assert np.array_equal(pickle.loads(pickle.dumps(field)), field)
        assert np.array_equal(field, grid.field(sources, kind_costs=table))
    assert pickle.loads(pickle.dumps(grid)) == grid == grid.replace() != grid.replace(kinds=None)


def test_characters_and_digits_are_kinds():
    level = leewave.load(io.StringIO("S~~E\n.#3.\n"), kinds=True)
    assert level.kinds.tolist() == [[83, 126, 126, 69], [46, 35, 3, 46]]
    assert level.path(*level.ends(), kind_costs={"~": 4}, other_cost=1).cost == 9
    level.set_kind((0, 1), "3")
    assert level.path(*level.ends(), kind_costs={"~": 4, 3: 2}, other_cost=1).cost == 7
    with pytest.raises(ValueError, match=r"lacks kind 83.*other_cost"):
        level.path(*level.ends(), kind_costs={"~": 4})


@pytest.mark.parametrize("kind", [256, -1, 0.5, math.nan])
def test_a_kind_never_wraps_round(kind):
    with pytest.raises(ValueError, match="0 to 255"):
        Grid(kinds=[[0, kind]])
    grid = Grid(kinds=[[0, 0]])
    with pytest.raises(ValueError, match="0 to 255"):
        grid.set_kind([(0, 0), (0, 1)], [1, kind])
    with pytest.raises(ValueError, match="0 to 255"):
        grid.path((0, 0), (0, 1), kind_costs={kind: 1})
    assert not grid.kinds.any()


def test_the_view_agrees_with_sees():
    grid = Grid(walls=np.random.default_rng(2).random((15, 70)) < 0.1)
    near = np.hypot(*(np.indices(grid.shape) - np.reshape((7, 30), (2, 1, 1)))) <= 6
    seen = grid.sees((7, 30), cells(grid)).reshape(grid.shape)
    assert np.array_equal(grid.visible((7, 30)) & ~grid.walls, seen)
    assert np.array_equal(grid.visible((7, 30), radius=6) & ~grid.walls, seen & near)
    both = grid.visible((0, 0), 9) | grid.visible((7, 30), 9)
    assert np.array_equal(grid.visible([(0, 0), (7, 30)], 9), both)


def test_bottlenecks_are_where_no_tower_may_stand():
    grid = Grid(walls=[[[0, 0, 1], [0, 0, 0]], [[1, 1, 0], [1, 1, 0]]])
    mask = grid.bottlenecks((0, 0, 0), (1, 0, 2))
    for cell in cells(grid):
        built = grid.replace()
        built.set_wall(cell)
        assert mask[cell] == (built.path((0, 0, 0), (1, 0, 2)) is None)


def test_the_best_order_is_the_least_of_all_orders():
    grid = Grid(cost=np.random.default_rng(3).integers(1, 9, (10, 10)))
    stops = [(9, 9), (0, 5), (7, 1), (4, 4)]
    tour = grid.path((0, 0), (0, 0), via=stops, best_order=True)
    costs = grid.matrix([*stops, (0, 0)])
    rounds = {it: costs[[4, *it], [*it, 4]].sum() for it in itertools.permutations(range(4))}
    assert tour.cost == rounds[tuple(tour.order)] == min(rounds.values())
    copy = pickle.loads(pickle.dumps(tour))
    assert (copy.order, copy.optimal) == (tour.order, True)
    given = grid.path((0, 0), (0, 0), via=stops)
    assert (given.cost, given.order, given.optimal) == (rounds[0, 1, 2, 3], None, None)
    assert grid.matrix(stops, []).shape == (4, 0)
    assert np.array_equal(grid.matrix((0, 0), stops), costs[4:, :4])


def test_one_turn_of_a_path():
    grid = Grid(walls=[[[0, 0], [1, 0]]])
    path = grid.path((0, 0, 0), (0, 1, 1), turn_cost=2, turn_rule="angle", heading="left")
    parts = [path.until(cost) for cost in (4.9, 5, 7.9, 8)]
    assert [(part[-1], part.cost, part.turns) for part in parts] == [
        ((0, 0, 0), 0, 0),
        ((0, 0, 1), 5, 1),
        ((0, 0, 1), 5, 1),
        ((0, 1, 1), 8, 2),
    ]
    with pytest.raises(ValueError, match="0 or more"):
        path.until(-1)
    with pytest.raises(ValueError, match="unpickled"):
        pickle.loads(pickle.dumps(path)).until(1)


def test_a_world_gives_cells_and_poses_for_arrays():
    world = leewave.World((4, 6), 0.5, (-1.0, 2.0, 0.3))
    grid = Grid(walls=np.zeros((4, 6)))
    points = world.centres(cells(grid))
    assert list(map(tuple, world.cell(points))) == cells(grid)
    assert np.array_equal(world.cell(*points.T), world.cell(points))
    with pytest.raises(IndexError, match="index 1"):
        world.cell([points[0], (99, 99)])
    poses = world.poses(grid.path((3, 0), (0, 5), moves=8))
    dx, dy = np.diff(poses[:, :2], axis=0).T
    assert poses[:-1, 2] == pytest.approx(np.arctan2(dy, dx))
    assert poses[-1, 2] == poses[-2, 2]


def test_a_worksheet_names_its_seed_until_the_field_is_edited(tmp_path):
    field, sheet = leewave.generate.field((4, 5), 3, seed=77), tmp_path / "sheet.svg"
    leewave.lee(field).save_worksheet(sheet)
    assert "seed=77" in sheet.read_text()
    field.set_wall(field.walls, False)
    leewave.lee(field).save_worksheet(sheet)
    assert "seed=77" not in sheet.read_text()
