import io
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.core.weights import WeightFile, load_weights, save_weights
from games.core import InputError
from tests.support.server import ROOT

ARRAYS = {"hidden": np.arange(12, dtype=np.float32).reshape(3, 4), "bias": np.int16([-1, 7])}
SAMPLE = WeightFile("sample/1", ARRAYS, {"rate": 0.1}, 5, {"games": 100})


@pytest.fixture
def path(tmp_path):
    save_weights(SAMPLE, tmp_path / "sample.npz")
    return tmp_path / "sample.npz"


def add_member(path, name, data):
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr(name, data)


def test_round_trip(path):
    loaded = load_weights(path, "sample/1")
    assert (loaded.recipe, loaded.seed, loaded.strength) == ({"rate": 0.1}, 5, {"games": 100})
    for name, array in ARRAYS.items():
        np.testing.assert_array_equal(loaded.arrays[name], array, strict=True)
        np.testing.assert_array_equal(np.load(path)[name], array, strict=True)


def test_a_failed_save_keeps_the_old_file(path):
    with pytest.raises(ValueError, match="pickle"):
        save_weights(WeightFile("sample/1", {"bad": np.array([{}])}), path)
    assert load_weights(path).seed == 5
    assert list(path.parent.iterdir()) == [path]


def test_the_wrong_kind(path):
    with pytest.raises(InputError, match="holds 'sample/1', not 'other/1'"):
        load_weights(path, "other/1")


def test_a_newer_format(tmp_path):
    add_member(tmp_path / "new.npz", "header.json", '{"version": 2}')
    with pytest.raises(InputError, match="version 2; upgrade"):
        load_weights(tmp_path / "new.npz")


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError, match="cannot read"):
        load_weights(tmp_path / "absent.npz")


def test_pickles_are_never_loaded(path):
    pickled = io.BytesIO()
    np.save(pickled, np.array([{}]), allow_pickle=True)
    add_member(path, "pickled.npy", pickled.getvalue())
    with pytest.raises(InputError, match="not a Playground weight file"):
        load_weights(path)


def test_an_array_that_claims_more_than_it_holds(path):
    header = io.BytesIO()
    claim = {"descr": "<f8", "fortran_order": False, "shape": (10**13,)}
    np.lib.format.write_array_header_1_0(header, claim)
    add_member(path, "huge.npy", header.getvalue())
    with pytest.raises(InputError, match="damaged"):
        load_weights(path)


@given(data=st.data())
def test_damage_is_noticed_or_harmless(tmp_path_factory, data):
    path = tmp_path_factory.getbasetemp() / "damaged.npz"
    save_weights(SAMPLE, path)
    damaged = bytearray(path.read_bytes())
    damaged[data.draw(st.integers(0, len(damaged) - 1))] ^= data.draw(st.integers(1, 255))
    path.write_bytes(damaged)
    try:
        loaded = load_weights(path)
    except InputError as error:
        assert path.name in str(error)
    else:
        for name, array in loaded.arrays.items():
            np.testing.assert_array_equal(array, ARRAYS[name])


def test_shipped_weights_are_small_and_say_how_they_were_made():
    shipped = list((ROOT / "agents").rglob("*.npz"))
    sizes = [path.stat().st_size for path in shipped]
    assert max(sizes) < 30e6
    assert sum(sizes) < 45e6
    for weights in map(load_weights, shipped):
        assert weights.recipe
        assert weights.strength
