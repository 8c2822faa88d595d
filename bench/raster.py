"""leewave.raster in chunks, beside its peers, and on a small cluster, as Markdown tables.

    pip install '.[raster]' --group bench
    python bench/raster.py [chunks] [peers] [cluster]

Times are the CPU time of all threads, the best of several rounds that take turns, and every answer
is compared with that of the whole raster. `cluster` gives wall time, writes about 3 GB of temporary
files, and compares only with --check.
"""

import argparse
import os
import resource
import tempfile
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

import dask.array as da
import numpy as np
import rioxarray
import xarray as xr
from distributed import Client, Lock
from numpy.typing import NDArray

import leewave
from leewave.raster import cost_distance

Array: TypeAlias = NDArray[Any]

CELL = 30.0


def framed(values: Any) -> xr.DataArray:
    rows, cols = values.shape
    return xr.DataArray(values, coords={"y": -CELL * np.arange(rows), "x": CELL * np.arange(cols)})


def smooth(side: int, chunk: int) -> Any:
    """Friction from 1 to 9, in waves some hundred cells long."""
    y, x = da.indices((side, side), chunks=chunk, dtype=float)
    return 5 + 2 * np.sin(y / 97 + np.cos(x / 211)) + 2 * np.cos(x / 131 + np.sin(y / 173))


def cells(side: int, count: int) -> Array:
    """On odd rows and columns, which are open in a maze."""
    return np.random.default_rng(count).integers(0, side // 2, (count, 2)) * 2 + 1


def points(places: Array) -> Array:
    return places[:, ::-1] * (CELL, -CELL)


def measure(solvers: dict[str, Callable[[], Any]], rounds: int, tolerance: float) -> list[float]:
    """Each one's seconds. The first gives the right answer."""
    right, seconds = np.asarray(next(iter(solvers.values()))()), dict.fromkeys(solvers, np.inf)
    for _ in range(rounds):
        for name, solve in solvers.items():
            began = time.process_time()
            found = np.asarray(solve())
            seconds[name] = min(seconds[name], time.process_time() - began)
            np.testing.assert_allclose(found, right, tolerance, err_msg=name)
    return list(seconds.values())


def chunks(flags: argparse.Namespace) -> None:
    def row(name: str, friction: Array, count: int, **options: Any) -> None:
        whole, sources = framed(friction), points(cells(len(friction), count))
        chunked = whole.chunk(flags.chunk)
        if "slope_cost" in options:
            options["heights"] = whole * 100
        solvers = {
            "whole": lambda: cost_distance(whole, sources, **options),
            "chunked": lambda: cost_distance(chunked, sources, progress=False, **options),
        }
        one, other = measure(solvers, flags.rounds, 1e-9)
        print(
            f"| {name} | {count} | {one:.2f} s | {other:.2f} s | {other / one:.2f}x |", flush=True
        )

    side = flags.side
    print(f"### {side}x{side} cells in chunks of {flags.chunk}\n")
    print("| Friction | Sources | Whole | In chunks | Ratio |\n|---|--:|--:|--:|--:|")
    waves = smooth(side, flags.chunk).compute()
    row("Smooth", waves, 1)
    row("Smooth", waves, 100)
    row("Smooth, with `nearest`", waves, 100, nearest=True)
    row("Smooth, with Tobler's function", waves, 1, slope_cost="tobler")
    row("Noise", np.random.default_rng(1).uniform(1, 9, (side, side)), 1)
    maze = leewave.generate.maze((side | 1, side | 1), seed=1)
    row("A one-cell maze", np.where(maze.walls, np.nan, 1)[:side, :side], 1)
    print()


def peers(flags: argparse.Namespace) -> None:
    # At the top, these would add to the memory of every worker.
    from skimage.graph import MCP_Geometric
    from xrspatial import cost_distance as xrspatial_cost_distance

    side, chunk = flags.side // 2, flags.chunk
    whole, (source,) = framed(smooth(side, chunk).compute()), cells(side, 1)
    marked = xr.zeros_like(whole)
    marked[tuple(source)] = 1

    def ours(friction: xr.DataArray) -> Any:
        return cost_distance(friction, points(source[None]), corners="always", progress=False)

    chunked, chunked_marks = whole.chunk(chunk), marked.chunk(chunk)
    solvers = {
        "leewave, whole": lambda: ours(whole),
        "leewave, in chunks": lambda: ours(chunked),
        "scikit-image's `MCP_Geometric`": lambda: MCP_Geometric(
            whole.values, sampling=(CELL, CELL)
        ).find_costs([source])[0],
        "xarray-spatial, whole": lambda: xrspatial_cost_distance(marked, whole),
        "xarray-spatial, in chunks": lambda: xrspatial_cost_distance(chunked_marks, chunked),
    }
    with warnings.catch_warnings():
        # xarray-spatial advises a cost limit. It is compiled in the first round, and gives float32.
        warnings.simplefilter("ignore", UserWarning)
        seconds = measure(solvers, max(flags.rounds, 2), 1e-5)
    print(f"### {side}x{side} smooth cells, beside the peers\n")
    print("| Package | Time | Over leewave, whole |\n|---|--:|--:|")
    for name, taken in zip(solvers, seconds, strict=True):
        print(f"| {name} | {taken:.2f} s | {taken / seconds[0]:.1f}x |")
    print()


def peak_megabytes() -> float:
    """On Linux."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3


def cluster(flags: argparse.Namespace) -> None:
    side, source = flags.large, points(cells(flags.large, 1))
    with tempfile.TemporaryDirectory() as folder:
        files = Path(folder, "friction.tif"), Path(folder, "cost.tif")
        with Client(
            n_workers=2,
            threads_per_worker=1,
            memory_limit="1GB",
            dashboard_address=None,
            env={"GDAL_CACHEMAX": "64"},
        ) as client:
            workers = client.run(os.getpid)
            friction = framed(smooth(side, flags.chunk).astype("f4")).rio.write_crs(32633)
            friction.rio.to_raster(files[0], tiled=True, lock=Lock("rio"))
            began = time.monotonic()
            friction = rioxarray.open_rasterio(
                files[0], masked=True, chunks=flags.chunk, lock=False
            )
            costs = cost_distance(friction, source)
            searched = time.monotonic()
            costs.astype("f4").rio.to_raster(files[1], tiled=True, lock=Lock("rio"))
            written, peak = time.monotonic(), max(client.run(peak_megabytes).values())
            if client.run(os.getpid) != workers:
                raise SystemExit("a worker ran out of memory")
        print(f"### {side}x{side} cells from GeoTIFF to GeoTIFF, on two workers of 1 GB\n")
        print(
            "| Search | Fill and write | Peak of a worker | Peak of the client |\n|--:|--:|--:|--:|"
        )
        times = f"{searched - began:.0f} s | {written - searched:.0f} s"
        print(f"| {times} | {peak:.0f} MB | {peak_megabytes():.0f} MB |\n")
        if flags.check:
            right = cost_distance(rioxarray.open_rasterio(files[0]), source).values
            with rioxarray.open_rasterio(files[1], cache=False) as found:
                for top in range(0, side, 1000):
                    np.testing.assert_allclose(
                        found[0, top : top + 1000], right[top : top + 1000], 1e-7
                    )


def main() -> None:
    # The cluster comes first, so that the client's peak is its own.
    sections = {section.__name__: section for section in (cluster, chunks, peers)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(sections)}; all by default")
    parser.add_argument("--side", type=int, default=6144, help="the peers get half of it")
    parser.add_argument("--large", type=int, default=20_000, help="the side on the cluster")
    parser.add_argument("--check", action="store_true", help="check the cluster too; needs 16 GB")
    parser.add_argument("--chunk", type=int, default=1024)
    parser.add_argument("--rounds", type=int, default=5)
    flags = parser.parse_args()
    if unknown := set(flags.sections) - sections.keys():
        parser.error(f"there is no section {min(unknown)}; they are {', '.join(sections)}")
    for name in flags.sections or sections:
        sections[name](flags)


if __name__ == "__main__":
    main()
