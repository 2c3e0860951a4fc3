"""`protect` and the ways to start a script under it. A pretend pager does the paging."""

import concurrent.futures
import contextlib
import dataclasses
import json
import os
import sys
import threading
import weakref

import numpy as np
import pytest

import membridge
from membridge._io.pagefile import SpillError
from membridge._memory import process
from membridge._paging import protocol
from membridge._paging.protect.account import Account
from tests.scripts import run_code, run_python

TOO_LARGE = "import numpy\nbatch = numpy.ones((7, 3))\nnumpy.empty((len(batch), 10**15))\n"


class Pagers:
    def __init__(self):
        self.rooms = {}

    @contextlib.contextmanager
    def pager(self, room):
        assert self.room() is None
        self.rooms[threading.get_ident()] = room
        yield
        del self.rooms[threading.get_ident()]

    def room(self):
        return self.rooms.get(threading.get_ident())


@pytest.fixture
def pagers(monkeypatch):
    pagers = Pagers()
    monkeypatch.setattr(protocol, "backends", lambda: (pagers,))
    return pagers


def test_it_lasts_for_a_block_or_until_lifted_and_leaves_nothing_patched(pagers):
    before = list(sys.meta_path), sys.excepthook, threading.Thread.start
    with pytest.raises(KeyError), membridge.protect():
        raise KeyError(pagers.room().name)
    protection = membridge.protect()
    with membridge.protect():
        pass
    assert pagers.room() is not None
    protection.lift(), protection.lift()
    assert (pagers.rooms, (sys.meta_path, sys.excepthook, threading.Thread.start)) == ({}, before)


def test_a_block_counts_only_what_happened_in_it(pagers):
    with membridge.protect() as outer:
        pagers.room().count(paged=5)
        with membridge.protect() as inner:
            pagers.room().count(paged=2, recomputed=3)
        pagers.room().count(offloaded=1)
    assert [(p.paged, p.recomputed, p.offloaded) for p in (outer, inner)] == [(7, 3, 1), (2, 3, 0)]


def test_the_users_threads_are_protected_too(pagers):
    with membridge.protect() as protection, concurrent.futures.ThreadPoolExecutor(1) as pool:
        pool.submit(lambda: pagers.room().count(paged=1)).result()
        thread = threading.Thread(target=lambda: pagers.room().count(paged=2))
        thread.start(), thread.join()
        assert pagers.room().tiers.background(pagers.room).result() is None
    assert (protection.paged, pagers.rooms) == (3, {})


def test_ranks_share_the_free_memory_of_their_machine(pagers, monkeypatch):
    monkeypatch.setenv("LOCAL_WORLD_SIZE", "4")
    monkeypatch.setattr("membridge._memory.host.available", lambda: 8 * 10**9)
    with membridge.protect():
        assert pagers.room().free("host") == pytest.approx(2 * 10**9, rel=0.05)


def test_the_account_says_what_it_cost_and_what_would_be_faster():
    account = Account(paged=6 * 10**9, offloaded=10**6, copy_seconds=4, lacked=3 * 10**8)
    what, cost, faster = account.sentences(seconds=12)
    assert "paged 6 GB of activations, offloaded 1 MB" in what
    assert "took 4.0 s, so the run was about 1.5 times as long" in cost
    assert "about 300 MB more memory" in faster
    assert "at least 1.5 times" in dataclasses.replace(account, tiled=1).sentences(12)[1]
    assert Account().sentences(12) == []


def test_one_line_says_when_paging_begins_where_to_and_at_what_cost(pagers, caplog, tmp_path):
    with membridge.protect(spill=tmp_path):
        pagers.room().count(recovered=1)
        assert not caplog.messages
        for _ in range(30):
            pagers.room().count(paged=5)
    (line,) = caplog.messages
    assert f"moves activations to a file in {tmp_path}. Each GB that moves takes about" in line


def test_a_spill_folder_that_cannot_be_made_is_refused_at_once(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(membridge.UsageError, match="spill must be a folder"):
        membridge.protect(spill=tmp_path / "file" / "below")


def test_a_full_spill_folder_gets_the_diagnosis():
    with pytest.raises(SpillError) as caught, membridge.protect():
        raise SpillError("Cannot spill tensors to /scratch: No space left on device.")
    assert "What to change: Free space in the spill folder" in caught.value.__notes__[0]


def test_an_error_that_ends_the_block_keeps_its_class_and_gains_the_diagnosis():
    with pytest.raises(MemoryError) as caught, membridge.protect():
        exec(TOO_LARGE, {})
    assert not isinstance(caught.value, membridge.Error)
    assert "Cause: data.\nData needs 56 PB" in caught.value.__notes__[0]


@pytest.mark.parametrize("options", [[], ["--no-protect"]])
def test_a_script_that_dies_for_lack_of_memory_gets_the_diagnosis(tmp_path, options):
    (tmp_path / "train.py").write_text(TOO_LARGE)
    command = ["-m", "membridge", "run", *options, "--report", "r.json", "train.py"]
    done = run_python(*command, cwd=tmp_path, check=False)
    report = json.loads((tmp_path / "r.json").read_text())
    assert (done.returncode, report["out_of_memory"]["cause"]) == (1, "data")
    assert (report["protection"] is None) == bool(options)
    assert done.stderr.count("ran out of memory") == 1
    assert "train.py:3" in done.stderr
    assert "Nothing grew" not in done.stderr


def test_a_script_that_calls_protect_gets_it_too():
    done = run_python("-c", f"import membridge; membridge.protect()\n{TOO_LARGE}", check=False)
    assert "Cause: data" in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps host memory")
def test_a_death_by_a_leak_is_put_down_to_it(tmp_path):
    source = (
        "import numpy, time\nkept = []\nwhile 1: kept.append(numpy.ones(10**5)); time.sleep(0.005)"
    )
    (tmp_path / "train.py").write_text(source)
    done = run_python(
        "-m", "membridge", "run", "--limit=400MB", "train.py", cwd=tmp_path, check=False
    )
    assert "Cause: leak.\n  `kept` in train.py:3" in done.stderr


@pytest.mark.parametrize(("module", "options"), [("job", []), ("job.__main__", ["--restarts=1"])])
def test_a_module_sees_what_python_would_show_it(tmp_path, module, options):
    (tmp_path / "job").mkdir()
    (tmp_path / "job" / "__init__.py").write_text("VALUE = 5")
    source = (
        "import sys; from . import VALUE; print(__name__, __spec__.name, sys.argv, sys.path[0])"
    )
    (tmp_path / "job" / "__main__.py").write_text(source)
    arguments = ["-m", module, "--limit", "3", "--", "-m"]
    done = run_python("-m", "membridge", "run", *options, *arguments, cwd=tmp_path)
    assert done.stdout == run_python(*arguments, cwd=tmp_path).stdout
    assert f"membridge: {module} ran for" in done.stderr


@pytest.mark.skipif(not hasattr(os, "fork"), reason="forks")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_child_gets_a_page_file_of_its_own(pagers):
    with membridge.protect():
        tiers = pagers.room().tiers
        if not (child := os.fork()):
            os._exit(pagers.room() is None or pagers.room().tiers is tiers)
        assert os.waitpid(child, 0)[1] == 0


@pytest.mark.skipif(process.glibc() is None, reason="only glibc's allocator can be tuned")
def test_what_is_freed_makes_room_under_a_cap_that_was_set_outside():
    code = """
        import json, resource, numpy as np, membridge
        from membridge._memory import process
        from membridge._paging.protect import scope

        np.ones(30_000_000, np.uint8)  # glibc now takes smaller blocks from its heap.
        resource.setrlimit(resource.RLIMIT_DATA, (process.footprint().data + 400_000_000, -1))
        with membridge.protect():
            room = scope.current().context
            before = room.free("host")
            blocks = [np.ones(10_000_000, np.uint8) for _ in range(20)]
            del blocks[:-1]
            print(json.dumps(before - room.free("host")))
    """
    assert run_code(code) < 20_000_000


def test_the_diagnosis_lets_go_of_what_the_failed_functions_held():
    held = []

    def step():
        activations = np.ones(100_000)
        held.append(weakref.ref(activations))
        np.empty(10**15)

    with pytest.raises(MemoryError) as caught, membridge.protect():
        step()
    assert "`activations` (100000,)" in caught.value.__notes__[0]
    assert held[0]() is None
