"""Without Linux's calls the core still works, and a feature that needs them says so.

macOS and Windows are imitated: the calls that they lack are taken away, and membridge is told
their name. Other libraries are left as they are, since they have builds for those systems.
"""

import sys
import textwrap

import pytest

from tests.scripts import run_code

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="imitates other systems on Linux")

IMITATION = """
import collections, fcntl, json, mmap, os, signal, subprocess, sys, types
import numpy as np, psutil

SYSTEM, FOLDER = sys.argv[1:]

def asker():
    frame = sys._getframe(2)
    while frame.f_back and frame.f_globals["__name__"].split(".")[0] in ("pathlib", "genericpath"):
        frame = frame.f_back
    return frame.f_globals.get("__name__", "")

class Sys(types.ModuleType):
    platform = property(lambda _: SYSTEM if asker().startswith("membridge") else "linux")

def refuse(event, arguments):
    in_kernel = event in ("open", "os.listdir", "os.scandir") and (
        str(arguments[0]).startswith(("/proc/", "/sys/"))
    )
    if (in_kernel or event == "ctypes.dlopen") and asker().startswith("membridge"):
        raise FileNotFoundError(2, "Not on this system", arguments[0])

def remove(module, names):
    for name in names.split():
        vars(module).pop(name, None)

sys.__class__ = Sys
sys.addaudithook(refuse)
Info = collections.namedtuple("Info", "rss vms")
psutil.Process.memory_info = lambda self, real=psutil.Process.memory_info: Info(*real(self)[:2])
remove(os, "O_TMPFILE O_DIRECT posix_fadvise posix_fallocate sched_getaffinity fdatasync")

if SYSTEM == "win32":
    remove(os, "fork register_at_fork pread preadv pwrite getuid sysconf tcgetpgrp getpgrp killpg")
    remove(signal, "SIGKILL SIGHUP SIGQUIT SIGBUS SIGUSR1 SIGUSR2 SIGALRM")
    remove(mmap, "PROT_READ MAP_SHARED MAP_PRIVATE MADV_DONTNEED MADV_RANDOM MADV_SEQUENTIAL")
    sys.modules["resource"] = sys.modules["fcntl"] = None
    sys.modules["msvcrt"] = msvcrt = types.ModuleType("msvcrt")
    msvcrt.LK_NBLCK = fcntl.LOCK_EX | fcntl.LOCK_NB
    msvcrt.locking = lambda descriptor, mode, size: fcntl.flock(descriptor, mode)

import membridge
os.chdir(FOLDER)
"""


@pytest.fixture(params=["darwin", "win32"])
def elsewhere(request, tmp_path):
    """Runs code on the imitated system, and returns its `result`."""

    def run(code):
        script = f"{IMITATION}\n{textwrap.dedent(code)}\nprint(json.dumps(result))"
        return run_code(script, request.param, tmp_path, imports=["numpy"])

    return run


def test_every_module_of_the_core_imports(elsewhere):
    imported = elsewhere("""
        import importlib, pathlib
        root = pathlib.Path(membridge.__file__).parent
        modules = [path.relative_to(root).with_suffix("").parts for path in root.rglob("*.py")]
        for parts in modules:
            if parts[0] not in ("integrations", "__main__"):
                importlib.import_module(".".join(["membridge", *parts]).removesuffix(".__init__"))
        result = list(sys.modules)
    """)
    assert {"membridge._memory.host", "membridge._cli.restarts"} <= set(imported)


def test_a_guard_recovers_with_the_same_result(elsewhere):
    mean, ooms, slices = elsewhere("""
        @membridge.guard(split="x")
        def step(x):
            if len(x) > 4:
                np.empty(1 << 60, np.uint8)
            return x.mean()

        result = float(step(np.arange(10.0))), step.stats.ooms, step.last.slices
    """)
    assert mean == pytest.approx(4.5)
    assert ooms >= 1
    assert sum(slices) == 10


def test_a_step_that_never_fits_gets_its_diagnosis(elsewhere):
    message = elsewhere("""
        @membridge.guard(split="x", wait=0)
        def greedy(x):
            return np.empty(1 << 60, np.uint8)

        try:
            greedy(np.arange(4.0))
        except membridge.OutOfMemory as error:
            result = str(error)
    """)
    assert "greedy" in message


def test_state_is_saved_and_loaded(elsewhere):
    assert elsewhere("""
        # Large enough to be read by several threads, where the system can read at an offset.
        saved = np.arange(12_000_000.0)
        membridge.save("state.safetensors", {"weights": saved})
        loaded = membridge.load("state.safetensors", {"weights": np.zeros_like(saved)})
        result = bool(np.array_equal(loaded["weights"], saved))
    """)


def test_a_session_resets_and_resumes(elsewhere):
    totals = elsewhere("""
        result = []
        for epochs in (1, 2):
            with membridge.Session(lambda: {"total": np.zeros(1)}, "run", reset_every=3) as session:
                steps = 0
                for number in session.steps(range(5), epochs=epochs):
                    session["total"] = session["total"] + number
                    steps += 1
                result.append([steps, float(session["total"][0])])
    """)
    assert totals == [[5, 10], [5, 20]]


def test_a_store_is_written_and_read(elsewhere):
    assert elsewhere("""
        with membridge.Store.create("data.store") as writer:
            writer["a"] = np.arange(3)
        with membridge.Store("data.store") as store:
            result = store["a"].tolist(), os.listdir()
    """) == [[0, 1, 2], ["data.store"]]


def test_memory_is_read_released_and_watched(elsewhere):
    used, free, released = elsewhere("""
        assert list(membridge.watch(range(50))) == list(range(50))
        host = membridge.usage().host
        result = host.used, host.free, membridge.release()
    """)
    assert min(used, free) > 1_000_000
    assert released >= 0


@pytest.mark.parametrize("arguments", ['"auto"', 'headroom="1GB"'])
def test_a_host_limit_says_that_it_needs_linux(elsewhere, arguments):
    message = elsewhere(f"""
        try:
            membridge.limit({arguments})
        except membridge.UsageError as error:
            result = str(error)
    """)
    assert "only Linux" in message


def test_the_command_runs_a_script_and_refuses_a_host_limit(elsewhere, tmp_path):
    (tmp_path / "train.py").write_text("raise SystemExit(7)")
    plain, limited, message = elsewhere("""
        import contextlib, io
        from membridge._cli import main
        plain = main(["run", "train.py"])
        with contextlib.redirect_stderr(io.StringIO()) as errors:
            limited = main(["run", "--limit", "8GB", "train.py"])
        result = plain, limited, errors.getvalue()
    """)
    assert (plain, limited) == (7, 1)
    assert "only Linux" in message
