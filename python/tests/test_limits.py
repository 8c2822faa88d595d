"""Ctrl-C stops long calls, and memory that runs out is an exception."""

import _thread
import copy
import gc
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import numpy as np
import pytest

import leewave
from leewave import Grid


@contextmanager
def ctrl_c_soon(handler=signal.default_int_handler):
    """A background job starts with Ctrl-C ignored, so the handler is set here."""
    before = signal.signal(signal.SIGINT, handler)
    timer = threading.Timer(0.05, _thread.interrupt_main)
    # Python drops an interrupt that lands in a callback of the garbage collector.
    gc.disable()
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        gc.enable()
        signal.signal(signal.SIGINT, before)


@pytest.fixture(scope="module")
def terrain():
    return Grid(cost=np.random.default_rng(0).uniform(1, 9, (1000, 1000)))


PAIRS = np.random.default_rng(0).integers(0, 1000, (2, 100_000, 2))
# Thousands of leaps make one search take minutes.
LEAPS = [(a, b, 1 + a * a + b * b) for a in range(-31, 32) for b in range(-31, 32) if a or b]
LONG_CALLS = {
    "distances": lambda grid: grid.distances(*PAIRS, threads=1),
    "distances on threads": lambda grid: grid.distances(*PAIRS, threads=3),
    "long searches on threads": lambda grid: grid.distances(*PAIRS[:, :9], step=LEAPS),
    "paths": lambda grid: grid.paths(*PAIRS),
    "short paths": lambda grid: grid.paths(PAIRS[0], PAIRS[1], max_cost=200),
    "path": lambda grid: grid.path((0, 0), (999, 999), step=LEAPS),
    "field": lambda grid: grid.field((0, 0), step=LEAPS),
    "components": lambda grid: grid.components(step=LEAPS),
    "index": lambda _: leewave.Index(NOISE, moves=8, max_bytes=2**32, effort=1000),
}
NOISE = leewave.generate.field((1000, 1000), 100_000, seed=1)


@pytest.mark.parametrize("call", LONG_CALLS.values(), ids=LONG_CALLS)
def test_ctrl_c_stops_a_long_call(call, terrain):
    began = time.process_time()
    with pytest.raises(KeyboardInterrupt), ctrl_c_soon():
        call(terrain)
    assert time.process_time() - began < 5
    assert terrain.distances((0, 0), [(0, 0), (0, 1)], max_cost=0.5).tolist() == [0, np.inf]
    assert terrain.path((0, 0), (0, 0)).cost == 0


WHOLE_MAP_CALLS = {
    "clearance": lambda grid: grid.clearance(),
    "inflate": lambda grid: grid.path((3, 3), (3, 3), inflate=3),
    "radius": lambda grid: grid.path((3, 3), (3, 3), radius=2),
}


@pytest.mark.parametrize("call", WHOLE_MAP_CALLS.values(), ids=WHOLE_MAP_CALLS)
def test_ctrl_c_stops_work_on_a_whole_map(call):
    grid = Grid(walls=np.zeros((10_000, 10_000), bool), hex="odd-r", wrap="both")
    grid.set_wall((0, 0))
    began = time.process_time()
    with pytest.raises(KeyboardInterrupt), ctrl_c_soon():
        call(grid)
    assert time.process_time() - began < 2


@pytest.fixture
def stale():
    """A field whose repair takes minutes, since the edit lets it out of its first cell."""
    walls = np.zeros((1000, 1000), bool)
    walls[0, 0] = True
    grid = Grid(walls=walls)
    field = grid.field((0, 0), step=LEAPS)
    grid.set_wall((0, 0), False)
    return grid, field


def test_an_interrupted_repair_leaves_the_field_as_it_was(stale):
    grid, field = stale
    began = time.process_time()
    with ThreadPoolExecutor(1) as pool:
        # This reader waits for the repair, and must not keep it from looking for signals.
        reader = pool.submit(lambda: (time.sleep(0.03), field.reachable.sum())[1])
        with pytest.raises(KeyboardInterrupt), ctrl_c_soon():
            field.repair()
        assert reader.result() == 0
    assert time.process_time() - began < 5
    assert not field.is_current
    assert not field.reachable.any()
    grid.set_wall((0, 0), True)
    field.repair()
    assert field.is_current


def test_a_handler_cannot_use_the_field_whose_repair_it_interrupts(stale):
    _, field = stale
    with pytest.raises(RuntimeError, match="being repaired"), ctrl_c_soon(lambda *_: field.values):
        field.repair()
    assert not field.reachable.any()


def test_an_interrupted_edit_changes_nothing():
    grid = Grid(walls=np.zeros((3000, 3000), bool))
    before, cells = copy.copy(grid), np.argwhere(np.ones(grid.shape, bool)).copy()
    # The compiled call alone, so that the signal cannot come while NumPy still lists the cells.
    with pytest.raises(KeyboardInterrupt), ctrl_c_soon():
        grid._native.set_wall(cells, True)
    assert grid == before


def test_a_handler_may_search_and_other_threads_go_on(terrain):
    def handler(*_):
        raise TimeoutError(terrain.path((0, 0), (0, 0)).steps)

    with ThreadPoolExecutor(1) as pool:
        elsewhere = pool.submit(terrain.distances, *PAIRS[:, :4], threads=2)
        for name in ("path", "distances on threads"):
            with pytest.raises(TimeoutError, match="0"), ctrl_c_soon(handler):
                LONG_CALLS[name](terrain)
        assert np.isfinite(elsewhere.result()).all()


CAPPED = """
import copy, resource, numpy as np, leewave

def held():
    return int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()

def refused(call):
    limits = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (held() + 2**21, limits[1]))
    try:
        call()
    except MemoryError:
        return True
    finally:
        resource.setrlimit(resource.RLIMIT_AS, limits)

grid = leewave.Grid(cost=np.full((2300, 2300), 1.5))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limit on address space")
@pytest.mark.parametrize(
    "program",
    [
        "field = grid.field((0, 0)); values = field.values; grid.set_wall((0, 1));"
        "assert refused(field.repair); field.repair();"
        "assert (values[0, 2], field[0, 2]) == (3, 6)",
        "twin = copy.copy(grid); assert refused(lambda: grid.set_cost((0, 0), 2));"
        "assert grid == twin",
        "field = grid.field((0, 0)); before = held(); leewave.free_scratch();"
        "assert held() < before - 2**24; assert grid.path((0, 0), (0, 1)).cost == 1.5",
    ],
    ids=["repair while values are held", "edit of a shared grid", "free_scratch"],
)
def test_memory(program):
    # A thread's own arena is address space that is held already, and would serve past the cap.
    env = {**os.environ, "MALLOC_ARENA_MAX": "1"}
    subprocess.run([sys.executable, "-c", CAPPED + program], check=True, timeout=120, env=env)
