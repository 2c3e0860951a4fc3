"""Checks that the tests of `membridge pack` make of each kind of source."""

import contextlib
import random

import numpy as np
import pytest

from membridge import Store
from membridge._pack import SourceError, pack
from membridge._pack.sources import open_source


def found_in(path):
    """What the readers find, without the cost of writing a store."""
    found = {}
    with open_source(path, path.parent, lambda position: None) as entries:
        for entry in entries:
            if entry.size < 1_000_000:  # A changed shape may describe a huge repeating view.
                chunks = [np.empty(0, entry.dtype), *(c.reshape(-1) for c in entry.chunks())]
                found[entry.name] = np.concatenate(chunks).reshape(entry.shape)
    return found


def assert_packs_to(folder, content, expected):
    (folder / "source").write_bytes(content)
    pack(folder / "source", folder / "store")
    store = Store(folder / "store")
    assert list(store) == list(expected)
    for name, value in expected.items():
        np.testing.assert_array_equal(store[name], np.asarray(value), strict=True, err_msg=name)


def assert_survives_damage(folder, content, rounds=600):
    """Every cut is refused. A mutation may go unnoticed, but raises nothing except our error."""
    path, rng = folder / "damaged", random.Random(0)
    for size in range(0, len(content), 1 + len(content) // 300):
        path.write_bytes(content[:size])
        with pytest.raises(SourceError):
            found_in(path)
    for _ in range(rounds):
        changed = bytearray(content)
        for _ in range(rng.choice([1, 1, 3])):
            at = rng.randrange(len(changed))
            patch = rng.choice([rng.randbytes(1), rng.choice(content).to_bytes(), b""])
            changed[at : at + rng.choice([0, 1, 1, 1, 1])] = patch
        path.write_bytes(changed)
        with contextlib.suppress(SourceError):
            found_in(path)
