"""The digests here come from `openssl dgst`, following docs/formats.md."""

from collections import Counter

import pytest

from games.core import DrawKey, InputError, Seed

SEED = Seed.from_text("42")
ROLLS = [(f"{first}-{second}", 1) for first in range(1, 7) for second in range(1, 7)]


def test_draws_are_as_specified():
    key = DrawKey("dice", 1, 0, 0)
    assert SEED.word(key) == 0x4B7D9A04AADAD63A3465305CFB9AE09B652C905448D4820C19B7C0DEF2842810
    assert SEED.pick(key, ROLLS) == "2-5"
    assert SEED.commitment == "0a28e9ffef0073f9a6a674cf57ee77307f38f0f1bebb087888d9011ed0eeefdf"
    assert SEED.child(3).hex == "81c0ac66cc0ef9c3af736cf8bd1e5c4637d160976560d67532dd5f63385864ed"
    phrase = Seed.from_text("lesson one")
    assert phrase.hex == "3bbfb25f8e65fc8ac76dee019bb5026b4dac20484bef4745e079d363457c7234"


@pytest.mark.parametrize("text", [" 42\n", "042", "0x2a", "0X2A", SEED.hex, SEED.hex.upper()])
def test_spellings_of_one_seed(text):
    assert Seed.from_text(text) == SEED


def test_accents_read_alike_however_they_were_typed():
    assert Seed.from_text("caf\u00e9") == Seed.from_text("cafe\u0301")


@pytest.mark.parametrize("text", ["", "  ", "x" * 201])
def test_seeds_of_bad_length(text):
    with pytest.raises(InputError, match="1 to 200 characters"):
        Seed.from_text(text)


def test_a_seed_does_not_show_in_logs():
    assert repr(Seed.random()) == "Seed()"


def test_draws_follow_their_weights():
    outcomes = [("two", 9), ("never", 0), ("four", 1)]
    counts = Counter(SEED.pick(DrawKey("tile", 0, 0, turn), outcomes) for turn in range(10_000))
    assert set(counts) == {"two", "four"}
    assert abs(counts["four"] - 1000) < 4 * 30


def test_dice_are_fair():
    counts = Counter(SEED.pick(DrawKey("dice", 1, 0, turn), ROLLS) for turn in range(36_000))
    chi_squared = sum((counts[roll] - 1000) ** 2 / 1000 for roll, _ in ROLLS)
    assert chi_squared < 66.6  # 35 degrees of freedom, p = 0.001
