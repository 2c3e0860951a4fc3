"""`usage`, `release` and `limit` on the host."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import membridge
from membridge._io import filesystems
from membridge._memory import host
from membridge._sizes import format_size, parse_size
from tests.scripts import run_code

CAPS = """
    import contextlib, gc, json, resource, threading, numpy as np, membridge

    def fits(megabytes):
        try:
            return bool(np.ones(megabytes * 10**6, np.uint8)[-1])
        except MemoryError:
            return False

    report, before = {}, resource.getrlimit(resource.RLIMIT_DATA)
    with membridge.limit(headroom="100MB"):
        free = round(membridge.usage().host.free / 1e7)
        report["headroom"] = [fits(80), fits(80), fits(120), free]
        with membridge.limit(headroom="20MB"):
            report["nested"] = fits(40)
        report["outer again"] = fits(40)
    report["lifted"] = [fits(300), resource.getrlimit(resource.RLIMIT_DATA) == before]

    # Freed blocks in the middle of the heap are address space that the kernel has counted.
    blocks = [np.ones(10**7, np.uint8) for _ in range(21)]
    del blocks[:-1]
    with membridge.limit(headroom="50MB"):
        report["holes"] = fits(90)

    # After a failure, glibc moves a process with threads to another arena.
    (thread := threading.Thread(target=bytearray, args=[1000])).start(), thread.join()
    for _ in range(3):
        blocks = [np.ones(2 * 10**7, np.uint8) for _ in range(4)]
        del blocks[:-1]
        with membridge.limit(headroom="30MB"), contextlib.suppress(MemoryError):
            report["holes"] |= bool([np.ones(2 * 10**7, np.uint8) for _ in range(3)])

    gc.disable()
    cycle = [np.ones(10**8, np.uint8)]
    cycle.append(cycle)
    report["used"] = membridge.usage().host.peak >= membridge.usage().host.used > 10**8
    del cycle
    report["released"] = membridge.release() > 9 * 10**7

    membridge.limit(membridge.usage().host.used + 10**8)
    gc.collect()
    report["statement"] = [fits(80), fits(120)]
    print(json.dumps(report))
"""


def test_a_limit_gives_errors_that_can_be_caught_and_is_lifted_afterwards():
    assert run_code(CAPS) == {
        "headroom": [True, True, False, 10],
        "nested": False,
        "outer again": True,
        "lifted": [True, True],
        "holes": False,
        "used": True,
        "released": True,
        "statement": [True, False],
    }


@pytest.mark.parametrize("size", [600_000, 1_100_000, 3_000_000, 7_000_000])
def test_holes_of_a_tensors_size_add_no_headroom_in_a_process_with_threads(size):
    code = """
        import contextlib, json, sys, threading, numpy as np, membridge
        size, reached = int(sys.argv[1]), []
        (thread := threading.Thread(target=bytearray, args=[1000])).start(), thread.join()
        np.ones(2 * 10**7, np.uint8)  # From now on, glibc puts smaller blocks in the heap.
        kept = [np.ones(size, np.uint8) for _ in range(2 * 10**8 // size)][::2]
        for _ in range(2):
            blocks = []
            with membridge.limit(headroom="30MB"), contextlib.suppress(MemoryError):
                for _ in range(2 * 10**8 // size):
                    blocks.append(np.ones(size, np.uint8))
            reached.append(len(blocks) * size)
        print(json.dumps(reached))
    """
    assert run_code(code, size) == pytest.approx([30e6] * 2, abs=4e6)


def test_what_was_freed_at_the_top_of_a_threads_arena_adds_no_headroom():
    free = run_code("""
        import threading, numpy as np, membridge

        membridge.usage()

        def limited():
            np.ones(3 * 10**7, np.uint8)  # From now on, glibc puts smaller blocks in the heap.
            [np.ones(10**6, np.uint8) for _ in range(41)].reverse()
            with membridge.limit(headroom="30MB"):
                print(membridge.usage().host.free)

        (thread := threading.Thread(target=limited)).start(), thread.join()
    """)
    assert free == pytest.approx(30e6, abs=4e6)


def test_a_refused_limit_leaves_none_behind():
    assert run_code("""
        import contextlib, json, resource, numpy as np, membridge
        before, report = resource.getrlimit(resource.RLIMIT_DATA), []
        with membridge.limit(headroom="30MB"):
            with contextlib.suppress(membridge.UsageError):
                membridge.limit("1MB")
            report.append(round(membridge.usage().host.free / 1e7))
        with contextlib.suppress(membridge.UsageError):
            membridge.limit("1MB")
        report += [resource.getrlimit(resource.RLIMIT_DATA) == before, membridge.usage().host.limit]
        print(json.dumps(report))
    """) == [3, True, None]


def test_only_memory_in_use_counts_and_not_what_is_reserved():
    assert run_code("""
        import json, mmap, time, numpy as np, membridge

        def fits(megabytes):
            try:
                return bool(np.ones(megabytes * 10**6, np.uint8)[-1])
            except MemoryError:
                return False

        def soon(condition):
            return any(condition() or time.sleep(0.02) for _ in range(3000))

        with membridge.limit(headroom="100MB"):
            pools = [mmap.mmap(-1, 90_000_000, mmap.MAP_PRIVATE)]
            report = [round(membridge.usage().host.free / 1e7), fits(80), fits(120)]
            # With no reading in between, a thread notices what is reserved, and what is filled.
            pools.append(mmap.mmap(-1, 70_000_000, mmap.MAP_PRIVATE))
            report.append(soon(lambda: fits(80)))
            np.frombuffer(pools[1], np.uint8)[:] = 1
            report += [soon(lambda: not fits(50)), fits(20)]
        print(json.dumps(report))
    """) == [10, True, False, True, True, True]


def test_work_without_the_cap_counts_afterwards_and_is_refused_once_the_limit_is_passed():
    free, small, refusal, again = run_code("""
        import json, numpy as np, membridge
        from membridge.backend import uncapped
        with membridge.limit(headroom="30MB"):
            with uncapped():
                kept = np.ones(60_000_000, np.uint8)
            report = [membridge.usage().host.free, len(bytearray(5_000_000))]
            try:
                with uncapped():
                    report.append("ran")
            except MemoryError as error:
                report.append(str(error))
            del kept
            with uncapped():
                print(json.dumps([*report, membridge.usage().host.free]))
    """)
    assert (free, small) == (0, 5_000_000)
    assert "is in use, and the limit is" in refusal
    assert again == pytest.approx(30e6, abs=3e6)


@pytest.mark.parametrize("bound", ["limit", "container", "ulimit"])
def test_our_mapped_files_take_room_while_they_are_resident_and_the_users_do_not(bound, tmp_path):
    code = """
        import json, mmap, resource, sys, tempfile, numpy as np, membridge
        from membridge._memory import host, mapped, process

        def filled(size):
            file = tempfile.TemporaryFile(dir=sys.argv[2])
            file.truncate(size)
            memory = mmap.mmap(file.fileno(), size)
            return memory, np.frombuffer(memory, np.uint8)

        if sys.argv[1] == "limit":
            membridge.limit(headroom="100MB")
        elif sys.argv[1] == "container":
            size = host.used() + 10**8
            host.container = lambda: (size, host.used())
        else:
            resource.setrlimit(resource.RLIMIT_DATA, (process.footprint().data + 10**8, -1))
        (ours, tensor), (_, theirs) = filled(60_000_000), filled(30_000_000)
        mapped.register(tensor.ctypes.data, tensor.nbytes, ours)
        report = [host.free()]
        theirs[:] = 1
        report.append(membridge.usage().host.free)
        tensor[:] = 1
        report += [host.free(), membridge.usage().host.free]
        ours.madvise(mmap.MADV_DONTNEED)
        print(json.dumps([*report, host.free()]))
    """
    if filesystems.is_in_memory(str(tmp_path)):
        pytest.skip("the folder for temporary files is in memory")
    expected = [100e6, 100e6, 40e6, 40e6, 100e6]
    assert run_code(code, bound, tmp_path) == pytest.approx(expected, abs=4e6)


def test_a_limit_stays_under_one_that_was_set_outside():
    assert run_code("""
        import json, resource, membridge
        from membridge._memory import process
        outside = (process.footprint().data + 50_000_000, -1)
        resource.setrlimit(resource.RLIMIT_DATA, outside)
        with membridge.limit(headroom="500MB"):
            report = [membridge.usage().host.free < 50e6, resource.getrlimit(resource.RLIMIT_DATA)]
        report.append(resource.getrlimit(resource.RLIMIT_DATA))
        print(json.dumps(report == [True, outside, outside]))
    """)


def test_shared_memory_is_counted_as_used_and_against_the_cap():
    grown, free = run_code("""
        import json, mmap, membridge
        with membridge.limit(headroom="100MB"):
            before, block = membridge.usage().host.used, mmap.mmap(-1, 70_000_000)
            block[::4096] = b"x" * len(range(0, len(block), 4096))
            now = membridge.usage().host
        print(json.dumps([now.used - before, now.free]))
    """)
    assert (grown, free) == pytest.approx((70e6, 30e6), abs=3e6)


def test_the_quick_reading_follows_the_cap_in_a_forked_process_too():
    assert run_code("""
        import json, os, numpy as np, membridge
        from membridge._memory.readings import free
        with membridge.limit(headroom="100MB"):
            first = free("host")
            if not os.fork():
                kept = np.ones(60_000_000, np.uint8)
                os._exit(round(free("host") / 1e7))
            child = os.waitstatus_to_exitcode(os.wait()[1])
            print(json.dumps([round(first / 1e7), child, round(free("host") / 1e7)]))
    """) == [10, 4, 10]


def test_a_frameworks_threads_can_start_with_next_to_no_memory_left():
    assert (
        run_code("""
        import ctypes, json, membridge
        c, threads = ctypes.CDLL(None), [ctypes.c_ulong() for _ in range(29)]
        with membridge.limit(headroom="2MB"):
            errors = [c.pthread_create(ctypes.byref(t), None, c.getpid, None) for t in threads]
        print(json.dumps(errors))
    """)
        == [0] * 29
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "takes one of"),
        ({"size": "1GB", "headroom": "1GB"}, "takes one of"),
        ({"size": "lots"}, "'lots'"),
        ({"size": -1}, "-1"),
        ({"size": "1kB"}, "already in use"),
        ({"size": "1GB", "device": "cuda:99"}, "no imported framework has that device"),
        ({"size": "1GB", "device": "a b"}, "device must be"),
    ],
)
def test_a_cap_that_cannot_be_applied_is_an_error(arguments, message):
    with pytest.raises(membridge.UsageError, match=message):
        membridge.limit(**arguments)


@pytest.mark.parametrize(
    ("membership", "folder", "files", "cache"),
    [
        ("0::/jobs/one", "jobs", ("memory.max", "memory.current"), "inactive_file"),
        ("0::/jobs/one", "jobs", ("memory.high", "memory.current"), "active_file"),
        (
            "4:memory:/one",
            "memory",
            ("memory.limit_in_bytes", "memory.usage_in_bytes"),
            "total_active_file",
        ),
    ],
)
def test_auto_stays_under_the_containers_limit(
    tmp_path, monkeypatch, membership, folder, files, cache
):
    (group := tmp_path / folder).mkdir()
    (tmp_path / "cgroup").write_text(membership)
    for name, text in zip(
        (*files, "memory.stat"), (3 * 10**9, 2 * 10**9, f"{cache} {10**9}"), strict=True
    ):
        (group / name).write_text(f"{text}\n")
    monkeypatch.setattr(host, "_CGROUPS", tmp_path)
    monkeypatch.setattr(host, "_MEMBERSHIP", tmp_path / "cgroup")
    reading = membridge.usage().host
    assert (reading.total, reading.free) == (3 * 10**9, 2 * 10**9)
    with membridge.limit("auto"):
        assert 1.8e9 < membridge.usage().host.free < 1.99e9


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("16GB", 16 * 10**9),
        ("1.5GiB", 3 * 2**29),
        (" 200 mb ", 2 * 10**8),
        ("512", 512),
        (1e3, 1000),
    ],
)
def test_sizes_are_read(text, size):
    assert parse_size(text) == size


@given(st.integers(0, 10**16))
def test_a_size_that_was_printed_reads_back(size):
    assert parse_size(format_size(size)) == pytest.approx(size, rel=0.006)
