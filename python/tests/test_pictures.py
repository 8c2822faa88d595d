"""Pictures, and the two lessons."""

import pickle
import struct

import pytest

import leewave
from leewave import Grid, generate

POND = [[1, 0, 1], [0, 9, 0], [0, 0, 3]]
SIGNATURES = {"png": b"\x89PNG", "svg": b"<svg", "GIF": b"GIF8"}


def size_of(file):
    return struct.unpack(">II", file.read_bytes()[16:24])


@pytest.mark.parametrize("ending", SIGNATURES)
def test_whatever_shows_in_jupyter_is_saved(tmp_path, ending):
    grid = Grid(walls=[[0, 0], [1, 0]])
    results = grid.path((0, 0), (1, 1)), grid.field((0, 0)), leewave.lee(grid, (0, 0))
    for number, shown in enumerate((grid, *results, leewave.forage(POND))):
        file = tmp_path / f"{number}.{ending}"
        shown.save(file, scale=36)
        assert file.read_bytes().startswith(SIGNATURES[ending])


def test_the_saved_png_is_the_one_in_jupyter(tmp_path):
    hunt = leewave.forage(POND)
    hunt.save(str(tmp_path / "hunt.png"))
    assert (tmp_path / "hunt.png").read_bytes() == hunt._repr_png_()


def test_scale_and_crop(tmp_path):
    field = generate.field((50, 60), 0, seed=1).field((20, 20), max_cost=3)
    field.save(tmp_path / "all.png", scale=2, bare=True)
    field.save(tmp_path / "part.png", scale=2, bare=True, crop=True)
    assert [size_of(tmp_path / name) for name in ("all.png", "part.png")] == [(120, 100), (18, 18)]


def test_what_cannot_be_drawn_is_said(tmp_path):
    grid = Grid(walls=[[0, 0]])
    with pytest.warns(UserWarning, match="labels are left out"):
        leewave.lee(grid).save(tmp_path / "small.png", scale=3)
    with pytest.raises(ValueError, match=r"\.png, \.svg or \.gif"):
        grid.save(tmp_path / "map.jpg")
    with pytest.raises(ValueError, match="from 1 to 1000"):
        grid.save(tmp_path / "map.png", scale=10**6)
    with pytest.raises(FileNotFoundError):
        grid.save(tmp_path / "absent" / "map.png")
    field = grid.field((0, 0))
    grid.set_wall((0, 1))
    with pytest.raises(leewave.StaleError):
        field.save(tmp_path / "stale.png")
    assert [file.name for file in tmp_path.iterdir()] == ["small.png"]


def test_lee_explains_itself_and_takes_other_moves(tmp_path):
    grid = generate.field((3, 3), 0, seed=1)
    assert leewave.lee(grid, moves=8).labels.tolist() == [[3, 3, 3], [2, 2, 3], [1, 2, 3]]
    assert leewave.lee(generate.field((3, 3), 0, seed=1, hex="odd-r")).path.steps == 3
    wave = leewave.lee(grid)
    assert "at 0,2 the label is 5: look for 4" in wave.explain()
    wave.save_worksheet(tmp_path / "sheet.svg")
    board = (tmp_path / "sheet.svg").read_text().split("Write 1 at S")[0]
    assert board.count("</text>") <= 3 + 3 + 2 < (tmp_path / "sheet.svg").read_text().count("<text")


def test_a_solvable_field():
    made = generate.field((8, 12), 77, seed=5, solvable=True)
    assert leewave.lee(made).path.steps == 18
    with pytest.raises(ValueError, match="the most is 77"):
        generate.field((8, 12), 78, seed=5, solvable=True)


def test_ties_survive_a_pickle():
    hunt = pickle.loads(pickle.dumps(leewave.forage(POND)))
    assert hunt.ties == (((0, 0), (0, 2)), ((0, 2),))
    assert [ties[0] for ties in hunt.ties] == [meal.cell for meal in hunt.meals]
