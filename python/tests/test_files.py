"""The readers and the command."""

import io
import json
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import leewave

MAPS = Path(__file__).parents[2] / "maps"


@pytest.mark.parametrize("dtype", ["?", ">i2", "<u8", "f2", ">f8"])
@pytest.mark.parametrize("order", "CF")
def test_what_numpy_saves(dtype, order, tmp_path):
    walls = np.array([[0, 1, 1], [0, 0, 1]], dtype, order=order)
    np.save(tmp_path / "walls.npy", walls)
    np.testing.assert_array_equal(leewave.load(tmp_path / "walls.npy", wall=True).walls, walls)


def test_a_picture_has_its_ends():
    with open(MAPS / "maze.png", "rb") as file:
        maze = leewave.load(file, inside=True)
    assert maze.format == "image"
    assert maze.path(*maze.ends()).status == "found"


def test_a_ros_map_has_a_world():
    office = leewave.load(MAPS / "office.yaml")
    cell = tuple(np.argwhere(~office.walls)[0].tolist())
    assert office.world.cell(*office.world.centres(cell)[0]) == cell
    with pytest.raises(IndexError, match="outside"):
        office.world.cell(1e9, 0)


def test_messages_name_keywords():
    with pytest.raises(ValueError, match="wall=1 or wall=0"):
        leewave.load(io.StringIO("0 1\n"))
    with pytest.raises(ValueError, match="give goal="):
        leewave.load(io.StringIO("S.\n")).ends()
    with pytest.raises(FileNotFoundError, match="--wall"):
        leewave.load("--wall")
    with pytest.warns(leewave.ReadingWarning, match="title"):
        assert leewave.load(io.StringIO("My title\n0 1 2\n"), free=[0, 2]).notes


def test_queries():
    starts, goals, lengths = leewave.load_queries(io.StringIO("version 1\n0 a 5 4 1 0 3 2 2.5\n"))
    assert (starts.tolist(), goals.tolist(), lengths.tolist()) == ([[0, 1]], [[2, 3]], [2.5])


def command(*arguments, given=""):
    line = [sys.executable, "-m", "leewave", *arguments]
    return subprocess.run(line, input=given, capture_output=True, text=True)


def test_the_command():
    assert json.loads(command("path", "-", "--json", given="S.E\n").stdout)["steps"] == 2
    assert command("path", "-", given="S#E\n").returncode == 1
    printed = command("generate", "field", "--size", "6x7", "--walls", "9", "--seed", "4").stdout
    generated = leewave.generate.field((6, 7), 9, seed=4)
    np.testing.assert_array_equal(leewave.load(io.StringIO(printed)).walls, generated.walls)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(
    ("inherited", "exit_code"), [(signal.SIG_DFL, -signal.SIGINT), (signal.SIG_IGN, 2)]
)
def test_ctrl_c_ends_the_command_unless_it_is_a_background_job(inherited, exit_code):
    with subprocess.Popen(
        [sys.executable, "-m", "leewave", "lee"],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, inherited),
    ) as process:
        assert process.stderr.read(5) == b"Rows:"
        process.send_signal(signal.SIGINT)
        process.communicate(timeout=60)
    assert process.returncode == exit_code


def test_a_derived_map_keeps_its_frame():
    office = leewave.load(MAPS / "office.yaml")
    careful = office.replace(cost=1 + (office.clearance() < 3))
    assert (type(careful), careful.world, careful.format) == (leewave.Map, office.world, "ros")
    np.testing.assert_array_equal(careful.walls, office.walls)
    assert (set(careful.cost.flat), set(office.cost.flat)) == ({1, 2, np.inf}, {1, np.inf})
    assert set(careful.replace(walls=None).cost.flat) == {1, 2}
    for facts in ({"walls": [[0]]}, {"cost": [[1]]}):
        with pytest.raises(ValueError, match="shape"):
            office.replace(**facts)


def test_an_end_in_the_closed_margin_is_refused():
    walls = np.pad(leewave.load(MAPS / "maze.png").walls, 2)
    rows, cols = walls.shape
    content = f"P1 {cols} {rows} {' '.join(map(str, walls.astype(int).flat))}".encode()
    maze = leewave.load(io.BytesIO(content))
    assert maze.path(*maze.ends()).steps == 454
    questions = [
        lambda: maze.path((0, 0), maze.goals),
        lambda: maze.distances(maze.starts, [(0, 0)]),
        lambda: maze.field(to=(rows - 1, cols - 1)),
        lambda: leewave.Index(maze.replace()).path(maze.starts, (0, 0)),
    ]
    for ask in questions:
        with pytest.raises(ValueError, match="outside=True"):
            ask()
    assert maze.path((2, 2), maze.goals) is None
    assert leewave.load(io.BytesIO(content), outside=True).path((0, 0), (0, 9)).steps == 9
