"""The committed files of format version 1, and the page that describes it.

Those files are never written again. Each framework's tests load its own.
"""

import collections
import dataclasses
import enum
import json
import math
import random
import re
import shutil
import threading
import types
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest
import xxhash
from safetensors import safe_open

import membridge
from membridge._checkpoint import archive
from tests.core.test_checkpoint_files import Counter, same
from tests.scripts import ROOT

FIXTURE = ROOT / "tests" / "fixtures" / "checkpoint-v1"
FILES = sorted(FIXTURE.glob("**/*.safetensors"))
PAGE = (ROOT / "docs" / "checkpoint-format.md").read_text(encoding="utf-8")


def version_1_state():
    return {
        "weights": np.arange(6, dtype="float32").reshape(2, 3),
        "half": np.array([1.5, -2], ml_dtypes.bfloat16),
        "names": np.array(["cat", "dog"]),
        "plain": [None, True, 2**70, 0.1, math.inf, 1j, "é", b"\0", (1, 2), {3}, {4: np.int8(5)}],
    }


def test_a_file_of_version_1_still_loads():
    state = dict.fromkeys(version_1_state()) | {"rng": np.random.default_rng(0)}
    membridge.load(FIXTURE / "state.safetensors", state)
    assert state.pop("rng").random() == np.random.default_rng(1).random()
    assert same(state, version_1_state())


Phase = enum.Enum("Phase", "WARM MAIN")
Pair = collections.namedtuple("Pair", "a b")


@dataclasses.dataclass
class Progress:
    best: float


def version_1_objects(n):
    return {
        "containers": [
            collections.OrderedDict(b=n, a=-n),
            collections.Counter("ab" * n),
            collections.deque([n], maxlen=3),
            frozenset([n]),
        ],
        "classes": [Phase(n), Pair(n, Path(str(n))), Progress(n / 4), types.SimpleNamespace(n=n)],
        "arrays": [np.full(2, n, dtype) for dtype in (">i4", "M8[s]", [("a", "u1"), ("b", "f4")])],
        "tied": [np.full(2, n)] * 2,
        "loader": Counter(at=n),
        "generators": [random.Random(n), np.random.RandomState(n)],
    }


def test_the_objects_of_version_1_still_load():
    expected = version_1_objects(2)
    state = membridge.load(FIXTURE / "objects.safetensors", version_1_objects(1))
    for each in (state, expected):
        each["loader"] = each["loader"].state
        each["generators"] = [generator.random() for generator in each["generators"]]
    assert same(state, expected)


class Threads:
    """Two ranks in one process."""

    size = 2

    def __init__(self):
        self._own, self._barrier, self._values = threading.local(), threading.Barrier(2), [0, 0]

    @property
    def rank(self):
        return self._own.rank

    def run(self, work):
        def as_rank(rank):
            self._own.rank = rank
            return work(rank)

        with ThreadPoolExecutor(2) as pool:
            return list(pool.map(as_rank, range(2)))

    def exchange(self, value):
        self._values[self.rank] = value
        self._barrier.wait(60)
        values = list(self._values)
        self._barrier.wait(60)
        return values

    def collect(self, value):
        return self.exchange(value)[: 0 if self.rank else 2]

    def ranks(self):
        return self


def two_arrays():
    return {"shared": np.zeros(2), "own": np.zeros(2)}


def test_each_rank_of_version_1_gets_its_own_part(tmp_path, monkeypatch):
    def resume(rank):
        with membridge.Session(two_arrays, tmp_path / "run") as session:
            return session["shared"].tolist(), session["own"].tolist()

    shutil.copytree(FIXTURE / "ranks", tmp_path / "run")
    threads = Threads()
    monkeypatch.setattr(archive, "resetters", lambda: [threads])
    assert threads.run(resume) == [([7, 7], [1, 1]), ([7, 7], [2, 2])]


@pytest.mark.parametrize("path", FILES, ids=lambda path: str(path.relative_to(FIXTURE)))
def test_the_checksums_are_where_the_page_says(path):
    whole = path.read_bytes()
    start = 8 + int.from_bytes(whole[:8], "little")
    header = json.loads(whole[8:start])
    del header["__metadata__"]
    *tensors, table = (whole[start:][slice(*entry["data_offsets"])] for entry in header.values())
    assert list(header)[-2:] == ["membridge.manifest", "membridge.checksums"]
    expected = [xxhash.xxh3_64_intdigest(data) for data in (whole[:start], *tensors)]
    assert np.frombuffer(table, "<u8").tolist() == expected


def nodes(tree):
    if isinstance(tree, dict) and "type" in tree:
        yield tree
    if isinstance(tree, dict | list):
        for child in tree.values() if isinstance(tree, dict) else tree:
            yield from nodes(child)


def first_column(heading):
    """The names that a section's table describes."""
    section = PAGE.split(f"# {heading}\n")[1].split("\n#")[0]
    cells = [
        line.split("|")[1] for line in section.split("|---")[-1].splitlines()[1:] if "|" in line
    ]
    return set(re.findall("`(.+?)`", " ".join(cells)))


def test_the_files_and_the_page_cover_each_other():
    found = []
    for path in FILES:
        with safe_open(path, "numpy") as opened:
            found += nodes(json.loads(opened.get_tensor("membridge.manifest").tobytes()))
    kinds = {node["kind"] for node in found if node["type"] == "object"}
    patterns = {kind: re.escape(kind).replace("NAME", r"\w+") for kind in first_column("Objects")}

    assert {node["type"] for node in found} == first_column("Nodes")
    assert not [k for k in kinds if not any(re.fullmatch(p, k) for p in patterns.values())]
    assert not [k for k, p in patterns.items() if not any(re.fullmatch(p, each) for each in kinds)]
    fields = {field for node in found for field in (*node, *node.get("traits", ()))}
    assert not [field for field in fields if f"`{field}`" not in PAGE]
