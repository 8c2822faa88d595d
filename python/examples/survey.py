"""An analyst's job, from GeoTIFF to GeoTIFF: walks from three huts over hilly ground.

python survey.py [FOLDER]

It reads a height map and the cost of the land cover, and writes three rasters in their frame:

hours.tif       the hours on foot from the nearest hut
allocation.tif  which hut that is, counted from 1
corridor.tif    the extra hours for passing each cell between the first two huts, where they are few
"""

import sys
from pathlib import Path
from typing import Any

import numpy as np

import leewave

MAPS = Path(__file__).parents[2] / "maps"
# Eastings and northings in UTM zone 32N.
HUTS = [(500_225, 5_200_975), (501_725, 5_200_885), (500_705, 5_200_135)]
# Tobler's hiker walks this many metres in an hour on the level.
SPEED = 5037


def survey(folder: Path) -> None:
    land = leewave.load(MAPS / "cover.tif", costs=True, heights=MAPS / "hills.tif", world=True)
    world = land.world
    assert world is not None
    huts = [world.cell(x, y) for x, y in HUTS]
    walker: dict[str, Any] = {"moves": 8, "cost_rule": "mean", "slope_cost": "tobler"}

    effort = land.field(huts, **walker)
    land.save_raster(folder / "hours.tif", np.asarray(effort) / SPEED)

    nearest = effort.nearest()
    allocation = np.full(land.shape, np.nan)
    for number, hut in enumerate(huts, 1):
        served = (nearest == hut).all(axis=-1)
        allocation[served] = number
        print(f"Hut {number} serves {served.sum() * world.resolution**2 / 10_000:.0f} hectares.")
    land.save_raster(folder / "allocation.tif", allocation)

    # Uphill is harder than downhill, so the second field must lead to its hut, not from it.
    through = np.add(land.field(huts[0], **walker), land.field(to=huts[1], **walker)) / SPEED
    best = through.min()
    land.save_raster(
        folder / "corridor.tif", np.where(through <= 1.05 * best, through - best, np.nan)
    )
    print(f"The quickest walk from hut 1 to hut 2 takes {60 * best:.0f} minutes.")


if __name__ == "__main__":
    survey(Path(sys.argv[1] if len(sys.argv) > 1 else "."))
