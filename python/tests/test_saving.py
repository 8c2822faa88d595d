"""What is saved spares the map's own files, and gives no unreachable cell a number."""

import pickle

import numpy as np
import pytest

import leewave

pytestmark = pytest.mark.filterwarnings("ignore::leewave.ReadingWarning")

RASTER = "ncols 3\nnrows 1\nxllcorner 5\nyllcorner 7\ncellsize 2\nNODATA_value 0\n1 1 0\n"

SAVERS = {
    "raster": lambda land, file, **more: land.save_raster(file, [[1, 2, 3]], **more),
    "grid": lambda land, file, **more: land.save(file, **more),
    "path": lambda land, file, **more: land.path((0, 0), (0, 1)).save(file, **more),
    "field": lambda land, file, **more: land.field((0, 0)).flee().save(file, **more),
    "lee": lambda land, file, **more: leewave.lee(land).save(file, **more),
    "worksheet": lambda land, file, **more: leewave.lee(land).save_worksheet(file, **more),
    "index": lambda land, file, **more: leewave.Index(land).save(file, **more),
}


@pytest.mark.parametrize("kind", SAVERS)
def test_the_file_of_a_map_is_replaced_only_if_asked(kind, tmp_path, monkeypatch):
    file = tmp_path / ("land.asc" if kind == "raster" else "land.png")
    file.write_text(RASTER)
    monkeypatch.chdir(tmp_path)
    land = leewave.load(file.name, costs=True)
    monkeypatch.chdir(tmp_path.parent)
    with file.open("rb") as opened:
        from_open_file = leewave.load(opened, costs=True)
    for same in (land, land.replace(), pickle.loads(pickle.dumps(land)), from_open_file):
        with pytest.raises(ValueError, match="overwrite=True"):
            SAVERS[kind](same, file)
    assert file.read_text() == RASTER
    SAVERS[kind](land, file, overwrite=True)
    assert file.read_bytes() != RASTER.encode()


def test_the_files_of_heights_and_masks_are_spared_too(tmp_path):
    land, heights, mask = (tmp_path / f"{name}.asc" for name in ("land", "heights", "mask"))
    for file in (land, heights):
        file.write_text(RASTER)
    mask.write_text("..#\n")
    loaded = leewave.load(land, costs=True, heights=heights, mask=mask)
    for file in (heights, mask):
        with pytest.raises(ValueError, match="overwrite=True"):
            loaded.save_raster(file, [[1, 2, 3]])


@pytest.mark.parametrize("name", ["out.asc", "out.tif"])
def test_an_unreachable_cell_is_no_data(name, tmp_path):
    (tmp_path / "land.asc").write_text(RASTER)
    land = leewave.load(tmp_path / "land.asc", costs=True)
    values = land.field((0, 0)).values
    assert values.dtype == np.uint32
    land.save_raster(tmp_path / name, values)
    saved = leewave.load(tmp_path / name, heights=True).heights
    np.testing.assert_array_equal(saved, [[0, 1, np.nan]])
    with pytest.raises(ValueError, match="unreachable"):
        land.save_raster(tmp_path / name, values.astype(float))
