"""Spoils valid samples, and holds a parser to its promise: a value, or a refusal in one line.

`PLAYGROUND_FUZZ=100 pytest tests/fuzz` tries a hundred times as many inputs, fresh ones each time,
and fails any that takes seconds.
"""

import contextlib
import io
import os
import re
import time
import tracemalloc
import zipfile

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from games.core import InputError

FACTOR = int(os.environ.get("PLAYGROUND_FUZZ") or 1)
_SLOW_SECONDS = 3
_LONGEST_MESSAGE = 500

ODD_NUMBERS = [
    *("0", "1", "2", "3", "6", "7", "16", "25", "26", "64", "99", "255", "9999", "32768", "999999"),
    *("-1", "-0", "+1", "007", "1.5", "1e999", "nan", "inf", "1_0", "0x10", "٣", "３", "²", "½"),
    *(str(2**31), str(2**63), str(2**64), str(2**200), "9" * 5000),
]
ODD_TEXTS = [
    *"\0\t\n\r\x0b\x1a\x1b\x1c\x7f\x85\xa0\u0301\u200b\u2028\u202e\ufeff\ud800\udc80ſİßﷺ😀",
    *" \"'`\\/|,;:=.-_*#@%?()[]{}<>",
]


def fuzz(examples):
    return settings(
        max_examples=examples * FACTOR,
        derandomize=FACTOR == 1,
        suppress_health_check=list(HealthCheck),
    )


def read_or_refuse(parse, *given, refusal=InputError):
    """What `parse` gives, or None if it refuses as it should."""
    started = time.process_time()
    try:
        return parse(*given)
    except refusal as error:
        message = str(error)
        assert 0 < len(message) <= _LONGEST_MESSAGE, message[:_LONGEST_MESSAGE]
        assert is_storable(message) and not re.search("[\x00-\x1f\x7f-\x9f]", message), message
        return None
    finally:
        assert FACTOR == 1 or time.process_time() - started < _SLOW_SECONDS


def is_storable(value):
    """PostgreSQL refuses NUL, and UTF-8 has no lone surrogates."""
    if isinstance(value, dict):
        return all(map(is_storable, value.items()))
    if isinstance(value, list | tuple):
        return all(map(is_storable, value))
    return not (isinstance(value, str) and re.search("[\0\ud800-\udfff]", value))


@contextlib.contextmanager
def within_memory(megabytes):
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < megabytes * 1e6
    finally:
        tracemalloc.stop()


# Hypothesis favours small numbers, so a place is scattered over the text by a large prime.
_places = st.integers(0, 1 << 16).map(lambda place: place * 2_654_435_761)
_units = st.sampled_from([r"(?s).", r"[0-9]+", r"[0-9]+", r"\S+", r".*\n?", r"\A|\Z"])
_times = st.sampled_from([1, 1, 1, 1, 1, 1, 0, 2, 40, 3000])


def spoilt(samples, words=()):
    """A sample in which a few characters, numbers, words or lines were replaced or added to."""
    # A number stands for another part of the sample itself.
    news = st.one_of(*map(st.sampled_from, filter(None, (words, ODD_NUMBERS, ODD_TEXTS))), _places)
    edits = st.lists(st.tuples(_units, _places, news, _times, st.booleans()), max_size=3)
    return st.builds(_edited, st.sampled_from(samples), edits)


def _edited(text, edits):
    for unit, place, new, times, keeps in edits:
        if parts := list(re.finditer(unit, text)):
            old = parts[place % len(parts)]
            new = new if isinstance(new, str) else parts[new % len(parts)][0]
            text = (
                text[: old.end() if keeps else old.start()]
                + (new * times)[:50_000]
                + text[old.end() :]
            )
    return text


def garbage(words):
    return st.lists(st.sampled_from([*words, *words, *ODD_NUMBERS, *ODD_TEXTS])).map("".join)


def saved(texts):
    """As files, in the encodings that editors use."""
    encodings = st.sampled_from(["utf-8", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
    return st.builds(lambda text, encoding: text.encode(encoding, "replace"), texts, encodings)


def damaged(data):
    """The bytes with a few of them overwritten."""

    def overwrite(edits):
        changed = bytearray(data)
        for place, new in edits:
            changed[place % len(data) : place % len(data) + len(new)] = new
        return bytes(changed)

    news = st.binary(min_size=1, max_size=2) | st.sampled_from([b"\xff" * 4, bytes(4), b"\x0c\0"])
    return st.lists(st.tuples(_places, news), min_size=1, max_size=3).map(overwrite)


odd_json = st.recursive(
    st.sampled_from([None, True, 0, 1, -1, 2, 5, 0.5, 1e308, 2**63, 10**999, "", "x" * 5000])
    | st.sampled_from(ODD_TEXTS + ODD_NUMBERS),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(ODD_TEXTS), inner),
    max_leaves=4,
)


def spoilt_json(samples):
    """A sample in which one value, at any depth, was replaced or dropped, or got a neighbour."""
    names = st.sampled_from([None, None, None, "", "\0", "\x1b[2J", "\ud800", "x" * 5000])
    path = st.lists(_places, min_size=1, max_size=4)
    return st.builds(_changed, st.sampled_from(samples), path, names, odd_json)


def _changed(value, path, name, new):
    if not (path and value and isinstance(value, dict | list)):
        return new
    keys = list(value) if isinstance(value, dict) else range(len(value))
    key, copy = keys[path[0] % len(keys)], value.copy()
    if name is None or (path[1:] and isinstance(value[key], dict | list)):
        copy[key] = _changed(value[key], path[1:], name, new)
    elif not name:
        del copy[key]
    elif isinstance(copy, dict):
        copy[name] = new
    else:
        copy.insert(key, new)
    return copy


def zipped(members, method=zipfile.ZIP_STORED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return data.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
