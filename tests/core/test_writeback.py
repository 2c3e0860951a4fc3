"""Dirty pages of our files, as the kernel counts them, in a container that is nearly full."""

import ctypes
import sys

import numpy as np
import pytest

from membridge._io import writeback
from membridge._io.atomic import Draft
from membridge._io.mappings import Mapping
from membridge._io.tiers import Tiers
from membridge._memory import host
from membridge.backend import PagedArray

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has containers")

SIZE, CACHESTAT = 5 * writeback.BATCH, 451


def unwritten(file):
    whole, pages = (ctypes.c_uint64 * 2)(), (ctypes.c_uint64 * 5)()
    if ctypes.CDLL(None).syscall(CACHESTAT, file.fileno(), whole, pages, 0):
        pytest.skip("needs cachestat, of Linux 6.5")
    return (pages[1] + pages[2]) * 4096


def checkpoint(tiers, folder):
    draft = Draft(folder / "weights")
    draft.file.write(np.ones((5, SIZE // 20), "float32"))
    return draft.file


def paged_out(tiers, folder):
    tiers.write(memoryview(bytes(SIZE)))
    return tiers._opened()._file


def pasted(tiers, folder):
    PagedArray.blank(tiers, [SIZE], "uint8").paste(np.ones(SIZE, "uint8"), 0, 0)
    return tiers._opened()._file


def changed_where_it_lies(tiers, folder):
    array = PagedArray.blank(tiers, [SIZE], "uint8")
    array.lying()[:] = 1
    array.drop()
    return tiers._opened()._file


def mapped_in_place(tiers, folder):
    array = np.ones(SIZE, "uint8")
    mapping = Mapping(array.ctypes.data, SIZE, array)
    assert mapping.page_out(tiers)
    array += 1
    mapping.drop()
    return tiers.file_for_mappings(huge=True)._file  # Only its unaligned ends lie in another.


@pytest.fixture
def container(monkeypatch):
    def with_room(room):
        monkeypatch.setattr(host, "container", lambda: room and (10**15, 10**15 - room))
        writeback._room.cache_clear()

    yield with_room
    writeback._room.cache_clear()


@pytest.mark.parametrize(
    "write", [checkpoint, paged_out, pasted, changed_where_it_lies, mapped_in_place]
)
def test_a_nearly_full_container_holds_few_dirty_pages(write, container, tmp_path):
    if not (tiers := Tiers(tmp_path)).can_map(SIZE):
        pytest.skip("the folder for tests is in memory")
    container(10_000_000)
    with write(tiers, tmp_path) as file:
        assert unwritten(file) <= writeback.BATCH


@pytest.mark.parametrize("room", [None, 10**12])
def test_nobody_waits_for_the_disk_while_there_is_room(room, container, tmp_path, monkeypatch):
    waits = []
    monkeypatch.setattr("os.fdatasync", waits.append)
    container(room)
    paged_out(Tiers(tmp_path), tmp_path)
    assert not waits


def test_room_that_the_process_will_take_again_is_not_for_the_cache(container, monkeypatch):
    container(10**9)
    monkeypatch.setattr(host, "_peak", lambda: host.used() + 600_000_000)
    assert host.room_for_cache() == pytest.approx(400e6, abs=5e6)
    monkeypatch.setattr(host, "_room", lambda now: 900_000_000)
    assert host.room_for_cache() == 100_000_000
