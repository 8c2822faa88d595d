"""The example programs do their jobs."""

from pathlib import Path

import numpy as np
import pytest
import tifffile

import leewave

EXAMPLES = Path(__file__).parents[1] / "examples"


def test_a_batch_on_two_dask_workers(monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.syspath_prepend(EXAMPLES)
    import dask_batch

    grid = leewave.generate.field((30, 30), 200, seed=2)
    pairs = np.random.default_rng(0).integers(0, 30, (250, 2, 2))
    with distributed.Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        costs = dask_batch.distances(client, grid, pairs, chunk=40)
    np.testing.assert_allclose(costs, grid.distances(pairs[:, 0], pairs[:, 1], moves=8))


def geotiff(file):
    """The values, with NaN for no data, and the frame, as another package reads them."""
    with tifffile.TiffFile(file) as tiff:
        values, frame = tiff.asarray().astype(float), tiff.geotiff_metadata
        values[values == float(tiff.pages[0].tags["GDAL_NODATA"].value)] = np.nan
    return values, [
        frame[key] for key in ("ModelPixelScale", "ModelTiepoint", "ProjectedCSTypeGeoKey")
    ]


def test_the_survey_writes_rasters_in_the_frame_of_its_input(monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(EXAMPLES)
    import survey

    survey.survey(tmp_path)
    heights, frame = geotiff(survey.MAPS / "hills.tif")
    written = [geotiff(tmp_path / f"{name}.tif") for name in ("hours", "allocation", "corridor")]
    (hours, allocation, corridor), frames = zip(*written, strict=True)
    assert frames == (frame,) * 3
    for values in (hours, allocation):
        np.testing.assert_array_equal(np.isnan(values), np.isnan(heights))
    huts = [(15, 7), (18, 57), (43, 23)]
    assert [(hours[hut], allocation[hut]) for hut in huts] == [(0, 1), (0, 2), (0, 3)]
    cover, rise = geotiff(survey.MAPS / "cover.tif")[0], heights[15, 8] - heights[15, 7]
    speed = 6000 * np.exp(-3.5 * abs(rise / 30 + 0.05))
    assert hours[15, 8] == pytest.approx(30 * cover[15, 7:9].mean() / speed, rel=1e-4)
    assert leewave.Grid(walls=~(corridor < 1e-6)).path(*huts[:2], moves=8, corners="always")
    assert np.isfinite(corridor).mean() < 0.5
