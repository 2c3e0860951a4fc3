"""What a step does besides computing happens once, or the guard raises and nothing is lost."""

import collections
import contextlib
import csv
import io
import multiprocessing
import os
import queue
import random
import sqlite3
import threading
import types
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import membridge
from membridge._guard.execution.attempt import running
from tests import unseen
from tests.conformance.guard_jobs import batches, distance
from tests.unseen import Unseen

SPLIT, X = ("x", "y"), np.random.default_rng(0).normal(size=(13, 4))
calls = 0


def run_out(wanted=True):
    np.empty(bool(wanted) << 42, np.uint8)


def is_unpaged(x):
    return len(x) > 9 and not running.attempt.plan.paged


class Evaluator:
    __slots__ = ("rows",)
    seen = []  # noqa: RUF012


def count_in_a_global():
    global calls
    calls += 1
    return calls


def effects():
    """Each changes some state, and returns what that holds now."""
    global calls
    calls, flag, evaluator = 0, False, Evaluator()
    Evaluator.seen, evaluator.rows = [], 0
    replay, schedule, ids = collections.deque(maxlen=3), list(range(40)), set()
    tables, options = collections.defaultdict(list), types.SimpleNamespace(phase="")
    by_class, by_pair, local = [[] for _ in range(100)], {(1, 2): []}, threading.local()
    add, draw = [].append, random.Random(0).random

    def flip():
        nonlocal flag
        return (flag := not flag)

    def count_in_a_slot():
        evaluator.rows += 1
        return evaluator.rows

    return {
        "global": count_in_a_global,
        "flag": flip,
        "slot": count_in_a_slot,
        "class's list": lambda: evaluator.seen.append(1.0) or len(evaluator.seen),
        "deque": lambda: replay.append(sum(replay) + 1) or sum(replay),
        "pop": lambda: schedule.pop(0),
        "set": lambda: ids.add(len(ids)) or len(ids),
        "text": lambda: setattr(options, "phase", options.phase + "x") or len(options.phase),
        "bound append": lambda: add(1) or len(add.__self__),
        "bound draw": lambda: int(10 * draw()),
        "late item": lambda: by_class[90].append(1) or len(by_class[90]),
        "tuple key": lambda: by_pair[1, 2].append(1) or len(by_pair[1, 2]),
        "thread's own": lambda: setattr(local, "n", getattr(local, "n", 0) + 1) or local.n,
        "new table": lambda: tables[sum(map(len, tables.values())) // 5].append(0) or len(tables),
    }


@pytest.mark.parametrize("failing_call", [0, 3, 6])
@pytest.mark.parametrize("name", effects())
def test_a_second_run_starts_from_the_state_that_the_first_met(name, failing_call):
    plain = effects()[name]
    expected = [plain() for _ in range(12)]
    effect, failures = effects()[name], Unseen(index == failing_call for index in range(13))
    step = membridge.guard(lambda: (effect(), run_out(failures.pop(0)))[0])
    assert [step() for _ in range(12)] == expected
    assert step.stats.ooms == 1


def test_an_effect_that_only_a_late_call_has_is_put_back():
    saved, failures = [], Unseen([False] * 6 + [True, False])

    @membridge.guard
    def step(index):
        if index == 6:
            saved.append(index)
        run_out(failures.pop(0))

    [step(index) for index in range(7)]
    assert (saved, step.last.retries) == ([6], 1)


def test_a_long_list_that_only_a_late_call_adds_to_forbids_a_second_run():
    history = [0] * 5000
    step = membridge.guard(lambda late: late and (history.append(1), run_out()))
    [step(False) for _ in range(6)]
    with pytest.raises(membridge.OutOfMemory, match="`history`"):
        step(True)
    assert len(history) == 5001


@pytest.mark.parametrize("name", [name for name in effects() if name != "bound draw"])
def test_a_function_that_counts_its_runs_is_paged_or_refused(name):
    plain = effects()[name]
    expected = [plain() for _ in range(4)]
    effect, can_page = effects()[name], Unseen([True])

    @membridge.guard(split="x")
    def step(x):
        value = effect()
        run_out(is_unpaged(x) or (len(x) > 9 and not can_page))
        return x.mean(), float(value)

    assert [step(X)[1] for _ in range(3)] == expected[:3]
    assert step.last == ("whole", [13], 0, True, None)
    can_page.clear()
    with pytest.raises(membridge.InexactSplit, match=r'does not fit whole.*inexact="allow"'):
        step(X)
    assert effect() == expected[3]


@pytest.mark.parametrize("max_slice", [None, 8])
def test_totals_and_predictions_count_each_row_once(job, max_slice):
    guarded, predictions, totals = job(), [], {"rows": 0, "labels": np.zeros(3, int)}
    guarded.room = 9

    @membridge.guard(split=SPLIT, max_slice=max_slice)
    def step(x, y):
        predictions.extend(y.tolist())
        totals["rows"] += len(y)
        np.add.at(totals["labels"], y, 1)
        return guarded.function(*guarded.tensors((x, y)))

    data = batches(5)
    [step(*batch) for batch in data]
    labels = np.concatenate([y for _, y in data])
    assert (step.last.outcome, step.last.exact, totals["rows"]) == ("split", True, 5 * 37)
    assert predictions == labels.tolist()
    assert totals["labels"].tolist() == np.bincount(labels).tolist()


def test_a_slow_warm_up_is_refused_under_max_slice_unless_it_is_allowed(job):
    guarded, schedule = job(), types.SimpleNamespace(steps=100_000)

    def step(x, y):
        schedule.steps += 1
        return guarded.function(x, y)

    with pytest.raises(membridge.InexactSplit, match=r"`schedule.steps` once for each slice"):
        guarded.train(membridge.guard(step, split=SPLIT, max_slice=8), batches(1)[0])
    assert schedule.steps == 100_000
    guarded.train(membridge.guard(step, split=SPLIT, max_slice=8, inexact="allow"), batches(1)[0])
    assert schedule.steps == 100_005


def test_under_max_slice_a_log_gets_each_slice_and_none_of_the_check():
    log = []
    step = membridge.guard(split="x", max_slice=5)(lambda x: log.append(len(x)) or x.mean())
    with pytest.warns(membridge.GuardWarning, match="other values in `log`"):
        step(X)
    assert (log, step.last.exact) == ([5, 5, 3], False)


@pytest.fixture(params=["opened", "open", "descriptor", "csv", "queue", "pool", "sql", "shared"])
def sink(request, tmp_path):
    """What writes a line somewhere that cannot be put back, and what counts the lines."""
    path, lines, text, jobs = tmp_path / "log", queue.Queue(), io.StringIO(), Unseen()
    table, shared = csv.writer(text), multiprocessing.Value("i", 0)
    with (
        path.open("w", buffering=1) as file,
        ThreadPoolExecutor(1) as pool,
        contextlib.closing(sqlite3.connect(":memory:")) as database,
    ):
        descriptor = file.fileno()
        database.execute("create table lines(x)")

        def append():
            with open(path, "a") as opened:
                opened.write("line\n")

        def count():
            written = len((path.read_text() + text.getvalue()).split()) + database.total_changes
            return written + lines.qsize() + len(jobs) + shared.value

        writers = {
            "opened": append,
            "open": lambda: file.write("line\n"),
            "descriptor": lambda: os.write(descriptor, b"line\n"),
            "csv": lambda: table.writerow(["line"]),
            "queue": lambda: lines.put(1),
            "pool": lambda: pool.submit(jobs.append, 1).result(),
            "sql": lambda: database.execute("insert into lines values (1)"),
            "shared": lambda: setattr(shared, "value", shared.value + 1),
        }
        yield writers[request.param], count


@pytest.mark.parametrize("earlier_calls", [0, 6])
def test_a_function_that_has_written_somewhere_is_not_run_again(sink, earlier_calls):
    write, count = sink
    step = membridge.guard(lambda writes: writes and (write(), run_out()))
    [step(False) for _ in range(earlier_calls)]
    with pytest.raises(membridge.OutOfMemory, match=r"nothing more, since it "):
        step(True)
    assert count() == 1


def test_a_function_that_writes_somewhere_is_not_checked_or_sliced(sink):
    (write, count), is_short = sink, Unseen()

    @membridge.guard(split="x")
    def step(x):
        run_out(is_short and is_unpaged(x))
        write()
        return x.mean()

    step(X), is_short.append(True), step(X), step(X)
    assert (count(), step.last.outcome) == (3, "whole")
    step.max_slice = 4
    with pytest.raises(membridge.InexactSplit, match="Each slice would do that again"):
        step(X)
    assert count() == 3


def test_the_guards_own_patch_of_open_is_no_effect_of_the_step():
    step = membridge.guard(split="x", max_slice=5)(lambda x: unseen.Unseen and x.mean())
    assert (step(X), step.last.exact) == (pytest.approx(X.mean()), True)
    assert not step._step.finder.changing


class Loader:
    """A thread that loads when it is asked to, so that it does so during a step."""

    membridge_holds = ()

    def __init__(self, load):
        self._asked, self._done = threading.Semaphore(0), threading.Semaphore(0)
        self.loaded, self._ends = [], False
        self._thread = threading.Thread(target=self._serve, args=[load])

    def _serve(self, load):
        while self._asked.acquire() and not self._ends:
            self.loaded.append(load())
            self._done.release()

    def __call__(self):
        self._asked.release(), self._done.acquire()

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *error):
        self._ends = True
        self._asked.release(), self._thread.join()


@pytest.mark.parametrize("draw", [random.random, np.random.rand])
def test_a_generator_that_a_loader_has_drawn_from_is_not_rewound(job, draw):
    plain, guarded = job(), job()
    with Loader(draw) as loader:
        guarded.room, guarded.after_forward = 9, lambda rows: loader()
        guarded.train(membridge.guard(split=SPLIT)(guarded.function), batches(1)[0])
    plain.train(plain.function, batches(1)[0])
    assert len(set(loader.loaded)) == len(loader.loaded) > 5
    assert distance(guarded.weights(), plain.weights()) < 1e-9


def test_a_generator_that_both_threads_draw_from_forbids_a_second_run():
    with Loader(np.random.rand) as loader:
        with pytest.raises(membridge.OutOfMemory, match="another thread may have drawn"):
            membridge.guard(lambda: (np.random.rand(), loader(), run_out()))()
        loader()
    assert loader.loaded[0] != loader.loaded[1]


def test_what_another_thread_adds_to_a_shared_list_stays():
    ready, own, failures = [], [], Unseen([True, False])
    with Loader(lambda: ready.append("batch")) as loader:
        with pytest.raises(membridge.OutOfMemory, match="may have changed `ready`"):
            membridge.guard(lambda: (len(ready), loader(), run_out()))()
        assert ready == ["batch"]
        membridge.guard(lambda: (own.append(1), loader(), run_out(failures.pop(0))))()
    assert own == [1]
