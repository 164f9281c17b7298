"""Weight files from their bytes to each learner's arrays, and checkpoints."""

import dataclasses
import functools
import itertools
import json
import struct
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.backgammon import network as backgammon
from agents.core import Budget, make_learner
from agents.core.weights import WeightFile, load_weights, save_weights
from agents.lab import get_subject
from agents.td_gammon.versions import VERSIONS
from agents.twenty48 import network as twenty48
from agents.twenty48.ntuple_td import Recipe, TupleLearner
from agents.twenty48.tuples import exact_patterns, table_size
from games.core import InputError, Seed, get_game, resolve_chance
from tests.support.fuzzing import (
    damaged,
    fuzz,
    is_storable,
    read_or_refuse,
    spoilt,
    spoilt_json,
    within_memory,
    zipped,
)
from tests.support.server import ROOT

HEADER = {"version": 1, "kind": "sample/1", "recipe": {"rate": 0.1}, "seed": 5, "strength": {}}
ARRAY_HEADER = "{'descr': '<f4', 'fortran_order': False, 'shape': (3, 4), }"
ARRAY_WORDS = ["'V0'", "'<U0'", "'O'", "'<c8'", "[('a', '<f4', (9,))]", "{[]: 1}", "True", "L"]
SHAPES = ((0, 1, 2), (0, 1))


def npy(header=ARRAY_HEADER):
    text = header.encode(errors="replace")[:60_000]
    return b"\x93NUMPY\x01\x00" + struct.pack("<H", len(text)) + text + bytes(48)


def archive(array=None, header=HEADER, method=zipfile.ZIP_STORED):
    return zipped({"header.json": json.dumps(header), "table.npy": array or npy()}, method)


@pytest.fixture(scope="module")
def new_path(tmp_path_factory):
    """Networks are cached by their path."""
    folder, numbers = tmp_path_factory.mktemp("weights"), itertools.count()

    def make(content):
        for old in folder.iterdir():
            old.unlink()
        path = folder / f"{next(numbers)}.npz"
        if isinstance(content, bytes):
            path.write_bytes(content)
        else:
            save_weights(content, path, compress=False)
        return path

    return make


@fuzz(120)
@given(
    damaged(archive())
    | damaged(archive(method=zipfile.ZIP_DEFLATED))
    | damaged(npy()).map(archive)
    | spoilt([ARRAY_HEADER], ARRAY_WORDS).map(npy).map(archive)
    | spoilt_json([HEADER]).map(lambda header: archive(header=header))
)
def test_a_file_reads_back(new_path, data):
    if weights := read_or_refuse(load_weights, new_path(data), "sample/1"):
        again = load_weights(new_path(weights))
        assert dataclasses.replace(again, arrays={}) == dataclasses.replace(weights, arrays={})
        for name, array in weights.arrays.items():
            assert max(array.shape, default=0) <= len(data)
            assert again.arrays[name].tobytes() == array.tobytes()


@pytest.mark.parametrize(
    "header",
    [
        "{'descr': '<f4', 'shape': (3, ",
        "{[]: 1}",
        pytest.param("-" * 9000 + "1", id="deep"),
        ARRAY_HEADER.replace("<f4", "<,4"),
        ARRAY_HEADER.replace("3, 4", f"{10**12}, 0"),
        ARRAY_HEADER.replace("3, 4", f"-1, {2**64}"),
        ARRAY_HEADER.replace("3, 4", "True, 4"),
        ARRAY_HEADER.replace("3, 4", f"{10**12},").replace("<f4", "V0"),
    ],
)
def test_arrays_with_impossible_headers_are_refused(new_path, header):
    with pytest.raises(InputError, match="damaged"):
        load_weights(new_path(archive(npy(header))))


@pytest.mark.parametrize("method", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_member_that_understates_its_size_is_not_unpacked(new_path, method):
    data = zipped({"header.json": bytes(5_000_000)}, method)
    path = new_path(data.replace(struct.pack("<I", 5_000_000), struct.pack("<I", 50)))
    with within_memory(1), pytest.raises(InputError, match="Deflate"):
        load_weights(path)


def test_a_file_of_countless_arrays_is_refused(new_path):
    members = {"header.json": json.dumps(HEADER)} | {f"{n}.npy": b"" for n in range(2001)}
    with pytest.raises(InputError, match="more than 2,000 arrays"):
        load_weights(new_path(zipped(members)))


@functools.cache
def sound_weights(name):
    random = np.random.default_rng(0)
    if name == "2048":
        table = random.normal(0, 100, table_size(exact_patterns(SHAPES))).astype(np.float32)
        return WeightFile(twenty48.KIND, twenty48.encode(SHAPES, table))
    if name in ("ase-ace", "anderson"):
        return make_learner(name).weights()
    files = {
        "td-gammon": VERSIONS["0.0"].weights,
        "samuel": ROOT / "agents/checkers/weights.npz",
        "klent": ROOT / "tests/stored/othello-klent-1.npz",
    }
    return load_weights(files[name])


def with_first(value):
    def change(array):
        changed = array.copy()
        changed.flat[0] = np.array(value).astype(array.dtype)
        return changed

    return change


ARRAY_CHANGES = [
    *map(with_first, (np.nan, np.inf, -1, 0, 1e30, 65535, 1 << 40)),
    *(
        functools.partial(np.asarray, dtype=each)
        for each in ("f2", "f8", ">f8", "i8", "u1", "?", "c8", "S3")
    ),
    np.ravel,
    np.transpose,
    np.zeros_like,
    lambda array: np.ravel(array)[1:],
    lambda array: np.ravel(array)[:0],
    lambda array: array[..., None],
    lambda array: np.stack([array, array]),
    lambda array: np.array(np.ravel(array)[0]),
    None,
]


@st.composite
def spoilt_weights(draw, weights):
    if weights.recipe and draw(st.integers(0, 2)) == 0:
        recipes = spoilt_json([weights.recipe])
        recipe = draw(recipes.filter(lambda each: "\\ud" not in json.dumps(each)))
        return dataclasses.replace(weights, recipe=recipe)
    arrays, name = dict(weights.arrays), draw(st.sampled_from(list(weights.arrays)))
    array = arrays.pop(name)
    if change := draw(st.sampled_from(ARRAY_CHANGES)):
        with np.errstate(all="ignore"):
            arrays[name] = change(array)
    return dataclasses.replace(weights, arrays=arrays)


@pytest.mark.parametrize("name", ["2048", "td-gammon", "klent", "samuel", "ase-ace", "anderson"])
@fuzz(20)
@given(data=st.data())
def test_weights_that_the_lab_imports_can_play(new_path, name, data):
    subject, path = get_subject(name), new_path(data.draw(spoilt_weights(sound_weights(name))))
    experiment = subject.experiment_class()
    if not read_or_refuse(lambda: experiment.check_weights(path) or "sound"):
        return
    if not (board := subject.board_of(path)):
        assert is_storable(json.loads(json.dumps(experiment.replay(path), allow_nan=False)))
        return
    game = get_game(board.game)
    state, _ = resolve_chance(game, game.start(board.settings), Seed.from_text("1"))
    decision = experiment.make_agent(path, 0).decide(state, Budget(plies=1))
    assert is_storable(board.settings) and decision.action in game.legal_actions(state)
    assert all(np.isfinite(each.value) for each in decision.candidates)


@fuzz(20)
@given(data=st.data())
def test_a_backgammon_network_fits_the_kernels(new_path, data):
    layers = backgammon.named_arrays(backgammon.empty_refined_layers(backgammon.BLOCK))
    path = new_path(data.draw(spoilt_weights(WeightFile(backgammon.REFINED_KIND, layers))))
    if loaded := read_or_refuse(backgammon.load_layers, path):
        for name, array in backgammon.named_arrays(loaded).items():
            assert (array.shape, array.dtype) == (layers[name].shape, np.float32)
            assert np.isfinite(array).all()


def test_a_2048_network_counts_its_shapes_before_it_lists_them(new_path):
    weights = sound_weights("2048")
    arrays = weights.arrays | {"shapes": np.full(1_000_000, 255, np.uint8)}
    path = new_path(dataclasses.replace(weights, arrays=arrays))
    with within_memory(10), pytest.raises(InputError, match="damaged"):
        twenty48.load_network(path)


def test_the_lab_imports_no_2048_network_that_would_fill_the_memory(new_path):
    shapes = [range(6)] * 12
    arrays = sound_weights("2048").arrays | {
        "shapes": np.full(len(shapes), 0b111111, np.uint16),
        "present": np.zeros(-(-table_size(exact_patterns(shapes)) // 8), np.uint8),
        "low": np.zeros(0, np.uint8),
        "high": np.zeros(0, np.uint8),
    }
    path = new_path(WeightFile(twenty48.KIND, arrays))
    with pytest.raises(InputError, match="more than 100,000,000 weights"):
        get_subject("2048").experiment_class().check_weights(path)


def test_a_klent_network_whose_layers_overflow_together_is_refused(new_path):
    weights = load_weights(ROOT / "agents/klent/weights/hex.npz")
    arrays = {name: np.full_like(array, 9000) for name, array in weights.arrays.items()}
    path = new_path(dataclasses.replace(weights, arrays=arrays))
    with pytest.raises(InputError, match="outputs overflow"):
        get_subject("klent").experiment_class().check_weights(path)


def new_learner(name):
    if name == "2048":
        return TupleLearner(Recipe(SHAPES, moves=1), seed=0)
    return make_learner(name, preset="lab")


@pytest.mark.parametrize("name", ["2048", "td-gammon", "samuel", "anderson"])
@fuzz(15)
@given(data=st.data())
def test_a_checkpoint_resumes_whole_or_changes_nothing(name, data):
    learner = new_learner(name)
    before = learner.checkpoint()
    arrays = {name: array.copy() for name, array in before.arrays.items()}
    checkpoint = data.draw(spoilt_weights(dataclasses.replace(before, arrays=dict(arrays))))
    if read_or_refuse(lambda: learner.resume(checkpoint) or "resumed"):
        arrays = checkpoint.arrays
    for key, array in learner.checkpoint().arrays.items():
        assert np.array_equal(array, arrays[key]) and np.isfinite(array).all()


@pytest.mark.parametrize(
    ("name", "array", "value"),
    [
        ("td-gammon", "totals", np.nan),
        ("td-gammon", "totals", -5),
        ("samuel", "totals", -5),
        ("2048", "lengths", 1 << 16),
        ("2048", "starts", -1),
        ("2048", "recent_exponents", -1),
        ("2048", "weights", np.inf),
    ],
)
def test_a_checkpoint_with_impossible_numbers_is_refused(name, array, value):
    checkpoint = new_learner(name).checkpoint()
    checkpoint.arrays[array].flat[0] = value
    with pytest.raises(InputError, match=f"damaged.*{array}"):
        new_learner(name).resume(checkpoint)
