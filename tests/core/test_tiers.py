"""The page file and the copier thread."""

import os
import sys
import threading

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from membridge._io.tiers import Tiers
from membridge._memory import host
from tests.scripts import run_code

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


def read(page, start=0, size=None):
    page.read_into(memoryview(buffer := bytearray(size or page.size - start)), start)
    return bytes(buffer)


def file_size(page):
    return os.fstat(page._file._file.fileno()).st_size


@given(st.lists(st.binary(max_size=40) | st.integers(0, 9), min_size=1, max_size=60))
def test_pages_keep_their_bytes_and_the_file_is_no_larger_than_they_ever_were(events):
    tiers, pages, most = Tiers(None), [], 0
    for event in events:
        if isinstance(event, bytes):
            pages.append((event, tiers.write([memoryview(event[:7]), memoryview(event[7:])])))
            most = max(most, sum(len(data) for data, _ in pages))
            assert file_size(pages[-1][1]) == most
        elif pages:
            del pages[event % len(pages)]
        assert all(read(page, len(data) // 3) == data[len(data) // 3 :] for data, page in pages)


def test_arrays_of_any_shape_are_written_and_read_where_they_are(tmp_path):
    tiers = Tiers(tmp_path / "new")
    for array in (np.arange(35.0).reshape(5, 7), np.zeros((0, 3)), np.array(3, np.int16)):
        tiers.write(array.data).read_into((back := np.empty_like(array)).data)
        np.testing.assert_array_equal(back, array)
    assert list((tmp_path / "new").iterdir()) == []
    with pytest.raises(ValueError, match="Cannot read 9 bytes"):
        read(tiers.write(memoryview(b"short")), size=9)


@linux
@given(st.lists(st.integers(-9, 9), min_size=1, max_size=30))
def test_a_view_keeps_its_bytes_whatever_is_paged_after_it(events):
    tiers, views = Tiers(None), []
    for number, event in enumerate(events):
        data = bytes([number]) * (event % 3 * 140_001 + 7)
        if event < 0:
            del views[event : event + 1]
        elif (view := (page := tiers.write(memoryview(data))).view()) is not None:
            page.load(view)
            view[0] = 255
            assert read(page) == data
            views.append((data, view))
        else:
            assert len(data) == 7
        assert all(view[1:] == data[1:] for data, view in views)


@linux
def test_views_give_their_space_back():
    tiers, sizes = Tiers(None), set()
    for _ in range(3):
        pages = [tiers.write(memoryview(bytes(size))) for size in (9, 200_001, 300_000, 5)]
        views = [page.view() for page in pages]
        sizes.add(file_size(pages[0]))
        del pages, views
    assert len(sizes) == 1


def test_a_device_pages_to_the_host_only_while_that_has_room(monkeypatch, tmp_path):
    monkeypatch.setattr(host, "free", lambda: 3 * 10**9)
    assert [Tiers(None).choose(n * 10**9, True) for n in (1, 3)] == ["host", "file"]
    assert Tiers(True).choose(1, False) == Tiers(tmp_path).choose(1, True) == "file"
    assert Tiers(False).choose(1, True) is Tiers(False).link(True) is None


def test_the_link_follows_the_recent_copies():
    tiers = Tiers(None)
    for speed in (1e8, 2e10):
        for _ in range(40):
            tiers.timed("out", True, 10**9, 10**9 / speed)
        assert tiers.link(True).out == pytest.approx(speed, rel=0.01)


def test_copies_run_in_order_on_one_other_thread():
    tiers, seen = Tiers(None), []
    for number in range(50):
        last = tiers.background(lambda n=number: seen.append((n, threading.get_ident())))
    last.result()
    assert [number for number, _ in seen] == list(range(50))
    assert len({thread for _, thread in seen} - {threading.get_ident()}) == 1


@linux
def test_a_full_disk_is_a_clear_error_that_loses_no_page(tmp_path):
    message, kept = run_code(
        """
        import json, resource, sys
        from membridge._io.tiers import Tiers
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
        tiers, buffer = Tiers(sys.argv[1]), bytearray(600)
        first = tiers.write(memoryview(b"a" * 600))
        try:
            tiers.write(memoryview(b"b" * 600))
        except OSError as error:
            message = str(error)
        tiers.write(memoryview(b"c" * 400))
        first.read_into(memoryview(buffer))
        print(json.dumps([message, buffer == b"a" * 600]))
        """,
        tmp_path,
    )
    assert f"Cannot spill tensors to {tmp_path}: File too large, with 1.2 kB" in message
    assert kept


@linux
def test_a_forked_worker_neither_holds_nor_overwrites_the_file():
    assert run_code("""
        import json, os, psutil
        from membridge._io.tiers import Tiers
        tiers, buffer = Tiers(None), bytearray(6)
        page = tiers.background(lambda: tiers.write(memoryview(b"parent"))).result()
        descriptor = page._file._file.fileno()
        if not os.fork():
            held = os.path.exists(f"/proc/self/fd/{descriptor}")
            del page
            tiers.background(lambda: tiers.write(memoryview(b"worker"))).result()
            os._exit(held)
        status = os.wait()[1]
        page.read_into(memoryview(buffer))
        print(json.dumps([status, buffer.decode()]))
    """) == [0, "parent"]


@linux
@pytest.mark.parametrize("headroom", ["1MB", "9MB"])
def test_paging_needs_next_to_no_memory(headroom):
    assert run_code(
        """
        import json, sys, numpy as np, membridge
        from membridge._io.tiers import Tiers
        tiers, array = Tiers(None), np.ones(5_000_000)
        with membridge.limit(headroom=sys.argv[1]):
            page = tiers.background(lambda: tiers.write(array.data)).result()
            array[:] = 0
            tiers.background(lambda: page.read_into(array.data)).result()
        print(json.dumps(array.sum() == len(array), default=bool))
        """,
        headroom,
    )
