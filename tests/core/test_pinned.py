"""The pool of pinned memory, over ordinary arrays and a pretend host."""

import contextlib
import itertools
import os

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import membridge
from membridge._io import pinned
from membridge._io.pagefile import SpillError
from membridge._memory import host, process
from membridge._memory.protocol import Reading

MB, GB = 1 << 20, 10**9


def untouched(size):
    """An array that takes no memory, however long it is."""
    return np.broadcast_to(np.uint8(0), (size,))


def pools_on_a_host(monkeypatch, free, ranks=1):
    pools = [pinned.PinnedPool(untouched) for _ in range(ranks)]
    monkeypatch.setenv("LOCAL_WORLD_SIZE", str(ranks))
    monkeypatch.setattr(
        host, "reading", lambda: Reading(0, 0, free - sum(p.pinned for p in pools), 2 * free)
    )
    return pools


@given(st.lists(st.tuples(st.integers(1, 3 * MB), st.booleans(), st.integers(0, 99)), max_size=40))
def test_parts_never_overlap_and_all_their_space_comes_back(steps):
    pool, parts = pinned.PinnedPool(lambda size: np.empty(size, np.uint8)), []
    for size, frees, index in steps:
        parts.append(pool.take(size))
        assert len(parts[-1]) == size
        if frees:
            del parts[index % len(parts)]
        spans = sorted((part.ctypes.data, part.ctypes.data + len(part)) for part in parts)
        assert all(one[1] <= other[0] for one, other in itertools.pairwise(spans))
    before = pool.pinned
    parts.clear()
    assert sum(map(len, pool.release())) == before
    assert pool.pinned == 0


def test_a_buffer_that_holds_anything_stays():
    pool = pinned.PinnedPool(untouched)
    part = pool.take(7)
    assert pool.release() == []
    del part
    assert len(pool.release()) == 1


def test_the_state_of_a_large_model_pins_little_more_than_its_size(monkeypatch):
    (pool,) = pools_on_a_host(monkeypatch, 200 * GB)
    layer = [4 * 4096 * 4096] * 4 + [4 * 4096 * 11008] * 3
    parts = [pool.take(size) for size in 2 * (32 * layer + [4 * 4096 * 32000] * 2)]
    assert pool.pinned < 1.08 * sum(map(len, parts))


@pytest.mark.parametrize("ranks", [1, 8])
def test_a_full_host_keeps_its_reserve_and_serves_the_next_step_as_well(monkeypatch, ranks):
    pools, size = pools_on_a_host(monkeypatch, 40 * GB, ranks), 180_000_000

    def step():
        parts = []
        for pool in 300 * pools:
            with contextlib.suppress(SpillError):
                parts.append(pool.take(size))
        return parts

    count, parts = len(step()), step()
    assert len(parts) == count > 30 * GB / size
    assert sum(pool.pinned for pool in pools) <= 39 * GB
    with pytest.raises(SpillError, match=r"Cannot move 180 MB .* more host memory"):
        pools[0].take(size)


def test_a_refused_pin_is_not_taken_for_a_full_device():
    def refuse(size):
        raise RuntimeError("CUDA error: out of memory")

    with pytest.raises(SpillError, match="refused to pin") as caught:
        pinned.PinnedPool(refuse).take(MB)
    assert not membridge.is_oom(caught.value)


@pytest.mark.parametrize(
    ("name", "value", "ranks"),
    [
        ("LOCAL_WORLD_SIZE", "8", 8),
        ("OMPI_COMM_WORLD_LOCAL_SIZE", "3", 3),
        ("SLURM_STEP_TASKS_PER_NODE", "4(x12),3", 4),
        ("LOCAL_WORLD_SIZE", "many", 1),
    ],
)
def test_each_launcher_says_how_many_ranks_share_the_host(monkeypatch, name, value, ranks):
    monkeypatch.setattr(os, "environ", {name: value})
    assert process.local_ranks() == ranks
