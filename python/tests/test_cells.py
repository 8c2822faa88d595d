"""Masks and arrays of cells, and grids and paths as Python values."""

import copy
import io
import pickle
import tracemalloc
from collections.abc import Sequence

import dask.array as da
import numpy as np
import pytest

import leewave
from leewave import Grid

COST = np.array([[1, 2, np.inf, 1], [3, 1, 1, 4]])
MASK = np.array([[0, 0, 0, 1], [1, 0, 0, 1]], bool)

USES = {
    "path": lambda grid, cells: grid.path((0, 0), cells).cells,
    "paths": lambda grid, cells: [path.cost for path in grid.paths(cells, (0, 0))],
    "field": lambda grid, cells: grid.field(cells).values,
    "field to": lambda grid, cells: grid.field(to=cells, values=[0, 9, 1]).values,
    "field[]": lambda grid, cells: grid.field((0, 0))[cells],
    "distances": lambda grid, cells: grid.distances((0, 0), cells),
    "costs_to": lambda grid, cells: grid.costs_to((0, 0), cells),
    "nearest_goals": lambda grid, cells: grid.nearest_goals((0, 0), cells),
    "cost_at": lambda grid, cells: grid.cost_at(cells),
    "is_free": lambda grid, cells: grid.is_free(cells),
    "set_wall": lambda grid, cells: grid.set_wall(cells) or grid.walls,
    "set_cost": lambda grid, cells: grid.set_cost(cells, [5, 6, 7]) or grid.cost,
    "lee": lambda grid, cells: leewave.lee(Grid(walls=grid.walls), (0, 0), cells).labels,
    "index": lambda grid, cells: leewave.Index(Grid(walls=grid.walls)).distances(cells, (0, 0)),
}


@pytest.mark.parametrize("use", USES.values(), ids=USES)
def test_a_mask_stands_for_its_cells(use):
    expected = use(Grid(cost=COST), [(0, 3), (1, 0), (1, 3)])
    for mask in (MASK, np.asfortranarray(MASK), MASK.tolist(), np.where(MASK)):
        np.testing.assert_array_equal(use(Grid(cost=COST), mask), expected)
    with pytest.raises(ValueError, match=r"mask .* \(2, 4\), not \(4, 2\)"):
        use(Grid(cost=COST), MASK.T)


def test_queries_take_one_cell_or_many():
    grid = Grid(cost=COST)
    field = grid.field((0, 0))
    assert (field[1, 2], field[0, 2], type(field[[0, 1]])) == (4, np.inf, float)
    assert field[[(1, 2), (0, 2)]].tolist() == [4, np.inf]
    assert field[grid.path((0, 0), (1, 2))].tolist() == [0, 2, 3, 4]
    assert field[[]].shape == (0,)
    assert (grid.cost_at((1, 3)), grid.cost_at((0, 2))) == (4, np.inf)
    cells, free = [(0, 0), (0, 2), (0, 4), (-1, 0), (0, 10**30)], [True] + [False] * 4
    assert [grid.is_free(cell) for cell in cells] == grid.is_free(iter(cells)).tolist() == free
    for read in (grid.cost_at, field.__getitem__):
        with pytest.raises(IndexError, match="0,4"):
            read([(0, 0), (0, 4)])
    goals = [(1, 3), (0, 2)]
    for asked in (grid, leewave.Index(Grid(walls=grid.walls))):
        assert asked.paths((0, 0), goals) == [asked.path((0, 0), goals[0]), None]
        assert asked.paths((0, 0), goals, closest=True)[1].status == "partial"


def test_reading_a_cell_or_a_small_range_makes_no_array_of_the_map():
    grid = Grid(walls=np.zeros((2000, 2000), bool))
    field = grid.field((9, 9), max_cost=2)
    tracemalloc.start()
    assert (grid.is_free((9, 9)), grid.cost_at((9, 9))) == (True, 1)
    assert np.bincount(field[field.cells].astype(int)).tolist() == [1, 4, 8]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100_000


def test_the_arrays_of_a_grid_are_made_once_between_edits():
    grid = Grid(cost=COST)
    walls, cost = grid.walls, grid.cost
    assert np.shares_memory(walls, grid.walls)
    assert np.shares_memory(cost, grid.cost)
    with pytest.raises(ValueError, match="WRITEABLE"):
        cost.flags.writeable = True
    grid.set_cost((0, 2), 8)
    assert (walls[0, 2], cost[0, 2], grid.walls[0, 2], grid.cost[0, 2]) == (1, np.inf, 0, 8)


@pytest.mark.parametrize("shape", [(3, 4), (2, 3, 4)])
@pytest.mark.parametrize("hits", range(5))
def test_a_tuple_of_arrays_is_one_array_for_each_axis(shape, hits):
    mask = np.zeros(shape, bool)
    mask.flat[[2, 4, 7, 11][:hits]] = True
    grid = Grid(walls=np.zeros(shape))
    grid.set_wall(np.where(mask))
    np.testing.assert_array_equal(grid.walls, mask)
    assert grid.is_free(np.where(mask)).tolist() == [False] * hits


def test_axes_broadcast_as_in_numpy():
    for index in [np.ix_([0, 2], [1, 3]), (np.array([0, 2]), 3)]:
        grid, expected = Grid(walls=np.zeros((3, 4))), np.zeros((3, 4), bool)
        grid.set_wall(index)
        expected[index] = True
        np.testing.assert_array_equal(grid.walls, expected)
    world, axes = leewave.World((4, 4), 1.0, (0, 0, 0)), (np.array([0, 1]), np.array([2, 3]))
    assert world.centres(axes).tolist() == world.locate(axes).tolist() == [[2.5, 3.5], [3.5, 2.5]]


def test_a_tuple_that_could_be_cells_is_refused():
    cell, grid = np.array([0, 1]), Grid(walls=np.zeros((3, 4)))
    for doubtful in [(cell,), (cell, cell, cell), (cell, (1, 2)), (cell[None], cell[None])]:
        with pytest.raises(TypeError, match="in a list"):
            grid.set_wall(doubtful)


class Lazy:
    """As a variable of a netCDF file."""

    def __array__(self, dtype=None, copy=None):
        return np.ma.masked_equal([[1, 2]], 2)


class OtherMasked(np.ndarray):
    """As the masked arrays of Astropy."""

    mask = np.array([[False, True]])


@pytest.mark.parametrize(
    "masked",
    [
        [np.ma.masked_equal([1, 2], 2)],
        ([1, np.ma.masked],),
        Lazy(),
        np.array([[1, 2]]).view(OtherMasked),
        da.ma.masked_equal(da.from_array(np.array([[1, 2]])), 2),
        [da.ma.masked_equal(da.from_array(np.array([1, 2])), 2)],
    ],
    ids=["rows", "items", "lazy", "other", "dask", "dask rows"],
)
def test_a_mask_is_never_dropped(masked):
    grid = Grid(walls=np.zeros((3, 3)))
    for use in (lambda a: Grid(cost=a), lambda a: Grid(walls=a), grid.set_wall, leewave.forage):
        with pytest.raises(TypeError, match="masked") as refusal:
            use(masked)
        assert isinstance(refusal.value, ValueError)


def test_a_lazy_array_with_nothing_masked_is_read():
    for lazy in (da.from_array(COST), da.ma.masked_equal(da.from_array(COST), 9)):
        assert Grid(cost=lazy) == Grid(cost=COST)


def test_a_path_is_a_sequence():
    path = Grid(cost=COST).path((0, 0), (1, 3))
    cells = list(path)
    for part in (slice(1, 3), slice(2), slice(None, None, -2), slice(9, None), slice(-2, None)):
        assert path[part] == cells[part]
    assert isinstance(path, Sequence)
    assert (list(reversed(path)), path.index((1, 1)), (0, 1) in path) == (cells[::-1], 2, True)
    with pytest.raises(IndexError):
        path[5]


def test_an_array_with_no_copy_is_lent_or_refused():
    grid = Grid(cost=COST)
    path, whole, real = (
        grid.path((0, 0), (1, 3)),
        grid.field((0, 0)),
        grid.field(to=(0, 0), values=0.5),
    )
    assert path.__array__(copy=False) is path.cells
    assert np.shares_memory(real.__array__(copy=False), real.values)
    assert not np.shares_memory(np.asarray(real), real.values)
    for value, dtype in [(path, float), (whole, None), (real, np.float32)]:
        with pytest.raises(ValueError, match="copy"):
            value.__array__(dtype, copy=False)


def test_grids_compare_by_content_and_are_keys_by_identity():
    grid, twin = Grid(cost=COST), Grid(cost=COST)
    names = {grid: "grid", twin: "twin"}
    assert grid == twin
    twin.set_cost((0, 0), 2)
    assert grid != twin
    assert (names[grid], names[twin]) == ("grid", "twin")
    assert Grid(walls=[[0, 1]]) == Grid(cost=[[1, np.inf]]) != Grid(walls=[[0], [1]])
    assert grid != "grid"


class Level(Grid):
    def __init__(self, name):
        super().__init__(cost=COST)
        self.name, self.itself = [name], self


class Dungeon(Level):
    __slots__ = ("__depth", "unset")

    def __init__(self):
        super().__init__("crypt")
        self.__depth = 3

    def depth(self):
        return self.__depth


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda grid: pickle.loads(pickle.dumps(grid))]
)
def test_a_subclass_keeps_its_attributes(duplicate):
    dungeon = Dungeon()
    twin = duplicate(dungeon)
    assert (type(twin), twin.name, twin.depth(), twin) == (Dungeon, ["crypt"], 3, dungeon)
    assert (twin.itself is twin) == (twin.name is not dungeon.name) == (duplicate is not copy.copy)
    twin.set_wall((0, 0))
    assert dungeon.is_free((0, 0))


def test_a_whole_float_is_a_count():
    grid = Grid(walls=np.zeros((2, 6)))
    assert grid.path((0, 0), (0, 4), within=2.0, unit=np.float32(2))[-1] == (0, 1)
    for unit, error in [(1.5, TypeError), (-1.0, ValueError), (np.inf, TypeError)]:
        with pytest.raises(error, match="unit must be a whole number"):
            grid.path((0, 0), (0, 4), unit=unit)


def test_lee_takes_the_marks_of_a_map():
    assert list(leewave.lee(leewave.load(io.StringIO("S.E.\n....\n"))).path)[::2] == [
        (0, 0),
        (0, 2),
    ]
    assert leewave.lee(leewave.load(io.StringIO("S..\n...\n"))).path[::2] == [(0, 0), (0, 2)]
