"""`save` and `load` with numpy and plain values, and what the disk can do to a file."""

import collections
import copy
import dataclasses
import enum
import errno
import json
import os
import random
import subprocess
import sys
import threading
import time
import tracemalloc
import types
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp
from safetensors import safe_open
from safetensors.numpy import save_file

import membridge
from membridge._checkpoint import disk, layout
from membridge._checkpoint.errors import Damaged, InUse, Mismatch
from tests.scripts import ROOT, run_code


@pytest.fixture
def path(tmp_path):
    return tmp_path / "state.safetensors"


def same(a, b):
    if type(a) is not type(b):
        return False
    if isinstance(a, np.ndarray | np.generic):
        return (a.dtype, a.shape, a.tobytes()) == (b.dtype, b.shape, b.tobytes())
    if isinstance(a, dict):
        return list(a) == list(b) and all(same(a[key], b[key]) for key in a)
    if isinstance(a, list | tuple):
        return len(a) == len(b) and all(map(same, a, b))
    return a == b or repr(a) == repr(b)


class Counter:
    def __init__(self, **state):
        self.state = state

    def state_dict(self):
        return dict(self.state)

    def load_state_dict(self, state):
        self.state = state


keys = st.text() | st.integers() | st.tuples(st.integers(), st.text()) | st.none()
arrays = hnp.arrays(
    hnp.scalar_dtypes() | hnp.byte_string_dtypes() | hnp.array_dtypes(),
    hnp.array_shapes(min_dims=0, min_side=0, max_side=3),
)
leaves = st.one_of(
    *(st.none(), st.booleans(), st.integers(), st.floats(), st.complex_numbers(), st.text()),
    *(st.binary(), st.sets(keys), arrays, arrays.map(np.transpose)),
)
trees = st.recursive(
    leaves,
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(keys, inner),
    max_leaves=6,
)


@settings(max_examples=60)
@given(trees)
def test_any_tree_of_plain_values_and_arrays_comes_back(tmp_path_factory, tree):
    path = tmp_path_factory.getbasetemp() / "any.safetensors"
    membridge.save(path, tree)
    assert same(membridge.load(path, None), tree)
    assert same(membridge.load(path, copy.deepcopy(tree)), tree)


def test_the_safetensors_library_reads_the_same_values(path):
    grid = np.arange(12.0).reshape(3, 4)
    state = {
        "odd": np.arange(3, dtype="uint8"),
        "strided": grid[:, ::2],
        "transposed": grid.T,
        "half": grid.astype(ml_dtypes.bfloat16),
    }
    membridge.save(path, state)
    with safe_open(path, "numpy") as opened:
        assert opened.metadata() == {"format": "membridge", "version": "1"}
        assert all(same(opened.get_tensor(name), state[name]) for name in state)
        assert json.loads(opened.get_tensor("membridge.manifest").tobytes())["state"]["keys"] == [
            *state
        ]


def test_mutable_objects_are_filled_in_place(path):
    @dataclasses.dataclass
    class Progress:
        best: float
        phase: enum.Enum

    Phase, Pair = enum.Enum("Phase", "WARM MAIN"), collections.namedtuple("Pair", "a b")

    def make(n):
        return {
            "array": np.full((2, 3), n).T,
            "history": [0.5] * n,
            "recent": collections.deque([n], maxlen=3),
            "seen": {n},
            "progress": Progress(n / 2, Phase(n)),
            "options": types.SimpleNamespace(rate=n),
            "loader": Counter(position=n),
            "pair": Pair(np.float32(n), Path(str(n))),
        }

    membridge.save(path, make(2))
    state = make(1)
    before = dict(state)
    assert membridge.load(path, state) is state
    assert [name for name in state if state[name] is not before[name]] == ["pair"]
    assert state.pop("loader").state == {"position": 2}
    assert same(state, {name: make(2)[name] for name in state})


@pytest.mark.parametrize("make", [random.Random, np.random.RandomState, np.random.default_rng])
def test_generators_continue_their_sequence(path, make):
    original, other = make(1), make(2)
    original.random()
    membridge.save(path, original)
    membridge.load(path, other)
    assert other.random() == original.random()


def test_what_is_shared_here_and_not_in_the_checkpoint_is_separated(path):
    membridge.save(path, {"now": {"w": np.ones(2)}, "best": {"w": np.full(2, 7.0)}})
    shared = {"w": np.zeros(2)}
    state = membridge.load(path, {"now": shared, "best": shared})
    assert (state["now"]["w"][0], state["best"]["w"][0]) == (1, 7)


def test_every_difference_is_listed_and_nothing_changes(path):
    saved = {"fine": np.ones(2), "shape": np.ones(2), "type": np.ones(2), "gone": 1, "text": "a"}
    membridge.save(path, saved | {"loader": Counter(order=np.ones(2))})
    loader = Counter(order=np.zeros(3), seed=0)
    state = {
        "fine": np.zeros(2),
        "shape": np.zeros(3),
        "type": np.zeros(2, "f4"),
        "new": 1,
        "text": 1,
    }
    with pytest.raises(Mismatch) as caught:
        membridge.load(path, state | {"loader": loader})
    assert caught.value.differences == [
        "state['shape']: float64[2] in the checkpoint, float64[3] here",
        "state['type']: float64[2] in the checkpoint, float32[2] here",
        "state['gone']: in the checkpoint, but not here",
        "state['text']: str in the checkpoint, int here",
        "state['loader']: 'seed' is not in the checkpoint",
        "state['loader']: ['order'] has shape (2,) in the checkpoint and (3,) here",
        "state['new']: here, but not in the checkpoint",
    ]
    assert not state["fine"].any()


@pytest.mark.parametrize("value", [object(), Counter().state_dict, np.array([None]), iter([])])
def test_what_cannot_be_saved_is_named_and_the_old_file_stays(path, value):
    membridge.save(path, 1)
    with pytest.raises(membridge.UsageError, match=r"state\['a'\]\[1\]"):
        membridge.save(path, {"a": [0, value]})
    assert membridge.load(path, None) == 1


def test_bad_paths_and_cycles_are_explained(path):
    cycle = []
    cycle.append(cycle)
    with pytest.raises(membridge.UsageError, match="contains itself"):
        membridge.save(path, cycle)
    with pytest.raises(membridge.UsageError, match="must be a path"):
        membridge.save({"a": 1}, path)
    with pytest.raises(membridge.UsageError, match="one file"):
        membridge.save(path.parent, 1)
    for missing in (path, path.parent):
        with pytest.raises(FileNotFoundError) as caught:
            membridge.load(missing, None)
        assert isinstance(caught.value, membridge.Error)


def test_any_cut_and_any_changed_byte_is_caught_before_anything_changes(path):
    membridge.save(path, {"a": np.ones(2), "b": np.ones(3, "f4")})
    whole, state = path.read_bytes(), {"a": np.zeros(2), "b": np.zeros(3, "f4")}
    for at in range(len(whole)):
        for data in (whole[:at], whole[:at] + bytes([whole[at] ^ 3]) + whole[at + 1 :]):
            path.write_bytes(data)
            with pytest.raises(Damaged):
                membridge.load(path, state)
    assert not state["a"].any()


def test_a_large_file_is_checked_in_full_and_needs_one_tensor_of_memory(path):
    state = [np.full((2000, 1250), n, "f4").T for n in range(8)]
    tracemalloc.start()
    try:
        membridge.save(path, state)
        membridge.load(path, state)
        assert tracemalloc.get_traced_memory()[1] < 1.1 * state[0].nbytes
    finally:
        tracemalloc.stop()
    with open(path, "r+b") as opened:
        opened.seek(79_999_000)
        opened.write(b"?")
    with pytest.raises(Damaged, match="'7'"):
        membridge.load(path, state)


@pytest.mark.parametrize("threads", [0, 1, 7])
def test_a_load_uses_as_many_threads_as_can_start_and_leaves_none(path, monkeypatch, threads):
    started, start = [], threading.Thread.start

    def start_a_few(thread):
        if len(started) == threads:
            raise RuntimeError("can't start new thread")
        started.append(thread)
        start(thread)

    saved = [np.random.default_rng(n).random(300_001 * n) for n in range(5)]
    membridge.save(path, saved)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(8), raising=False)
    monkeypatch.setattr(threading.Thread, "start", start_a_few)
    assert same(membridge.load(path, None), saved)
    assert not any(thread.is_alive() for thread in started)


def test_foreign_and_newer_files_are_told_apart(path, monkeypatch):
    save_file({"a": np.ones(2)}, path)
    with pytest.raises(Damaged, match="not a membridge checkpoint"):
        membridge.load(path, None)
    with monkeypatch.context() as patch:
        patch.setattr(layout, "VERSION", 2)
        membridge.save(path, 1)
    with pytest.raises(membridge.UsageError, match="Upgrade"):
        membridge.load(path, None)


def test_the_file_is_synced_before_it_is_renamed_and_the_folder_after(path, monkeypatch):
    events, sync = [], os.fsync
    monkeypatch.setattr(os, "fsync", lambda fd: (events.append(path.exists()), sync(fd)))
    membridge.save(path, 1)
    assert events == [False, True]


def test_permissions_are_those_of_any_new_file_and_then_stay(path):
    (other := path.with_name("other")).touch()
    membridge.save(path, 1)
    assert path.stat().st_mode == other.stat().st_mode
    path.chmod(0o640)
    membridge.save(path, 2)
    assert path.stat().st_mode & 0o777 == 0o640


def test_a_second_writer_of_a_file_is_refused(path):
    lock = disk.Lock(path.with_name(f".{path.name}.lock"), "")
    with pytest.raises(InUse):
        membridge.save(path, 1)
    lock.close()
    membridge.save(path, 1)


def test_a_disk_that_takes_no_more_loses_nothing(path):
    code = """
        import json, resource, sys, numpy as np, membridge
        membridge.save(sys.argv[1], np.ones(10))
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))
        try:
            membridge.save(sys.argv[1], np.zeros(100_000))
        except membridge.Error as error:
            print(json.dumps([error.errno, str(error)]))
    """
    number, message = run_code(code, path)
    assert number == errno.EFBIG
    assert "800 kB" in message
    assert os.listdir(path.parent) == [path.name]
    assert same(membridge.load(path, None), np.ones(10))


SAVING_FOR_EVER = """
import itertools, sys, numpy as np, membridge
for n in itertools.count():
    membridge.save(sys.argv[1], [n, *(np.full(100_000, n) for _ in range(8))])
    print(n, flush=True)
"""


def test_kills_at_random_moments_leave_the_last_checkpoint_or_the_next(path):
    moments = random.Random(0)
    for _ in range(6):
        command = [sys.executable, "-c", SAVING_FOR_EVER, path]
        with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as writer:
            finished = [writer.stdout.readline()]
            time.sleep(moments.uniform(0, 0.05))
            writer.kill()
            finished += writer.stdout.read().split()
        n, *arrays = membridge.load(path, None)
        assert n - int(finished[-1]) in (0, 1)
        assert [set(array) for array in arrays] == [{n}] * 8
    path.with_name(f".{path.name}.partial").write_bytes(b"left by a kill")
    membridge.save(path, 1)
    assert os.listdir(path.parent) == [path.name]
