import collections
import gc
import itertools
import sys
import tracemalloc
import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import membridge
from membridge._growth import after_reset, changes, gauge, trends
from membridge._growth.history import History
from membridge._growth.holders import find_holder
from membridge._growth.monitor import StepMonitor
from membridge._growth.steps import Cycle
from membridge._growth.watcher import Watcher
from tests.scripts import run_code
from tests.watching import finding_of, findings_of, source_at

CENSUS_STEPS = [1, 3, 10, 47, 88, 135, 147]


def rate(figure):
    return trends.steady_rate([(step, figure(step)) for step in CENSUS_STEPS], trends.STEADY)


@given(st.integers(1, 10**9), st.integers(0, 10**9))
def test_a_straight_line_is_steady_at_its_slope(slope, start):
    assert rate(lambda step: start + slope * step) == slope


@given(st.integers(1, 140))
def test_a_buffer_that_fills_is_not_steady(capacity):
    assert rate(lambda step: min(step, capacity)) == 0


@given(st.integers(2, 140))
def test_what_is_emptied_at_each_epoch_is_not_steady(epoch):
    assert rate(lambda step: step % epoch) == 0


@given(st.lists(st.integers(0, 10), min_size=1, max_size=500))
def test_eleven_buckets_in_any_order_are_not_growth(buckets):
    repeats = trends.Repeats("recompile")
    for bucket in dict.fromkeys(buckets):
        repeats.add(buckets.index(bucket))
        assert not repeats.is_growth(transient=False)


@given(st.integers(1, 10))
def test_a_compile_every_few_steps_is_growth_within_150(period):
    repeats = trends.Repeats("recompile")
    assert any(repeats.add(step) and repeats.is_growth(False) for step in range(1, 150, period))


def test_a_change_is_told_against_the_nearest_earlier_call():
    def call(length, mode):
        return {"x": changes.array("int8", [length]), "mode": changes.value(mode)}

    fixes = {"shape": "pad", "value": "wrap"}
    change = changes.compare([call(1, "a"), call(2, "b")], call(3, "b"), fixes)
    assert change == ("shape", "`x` changed from int8[2] to int8[3]", "pad")


def test_calls_that_come_in_turn_make_one_step():
    cycle = Cycle()
    calls = ["initialize", *["critic", "generator"] * 10]
    assert sum(map(cycle.begins_step, calls)) == 10


def test_a_long_runs_samples_are_thinned_evenly():
    history = History()
    for history.steps in range(1, 5001):
        if history.steps % history.stride == 0:
            history.sample(0)
    assert [sample.step for sample in history.samples] == list(range(8, 5001, 8))


def keep_arrays(steps):
    kept = []
    for _ in steps:
        kept.append(np.ones(1000))


def test_a_finding_names_the_holder_the_line_and_the_rate():
    finding = finding_of(keep_arrays)
    assert (finding.kind, finding.holder) == ("leak", "kept")
    assert source_at(finding.location) == "kept.append(np.ones(1000))"
    assert finding.bytes_per_step == pytest.approx(8000, rel=0.05)
    assert isinstance(finding.warning(), membridge.LeakWarning)


@pytest.mark.parametrize("steps", [20, 60, 100])
def test_a_short_loop_is_judged_at_its_end(steps):
    assert [(each.holder, each.step) for each in findings_of(keep_arrays, steps)] == [
        ("kept", steps)
    ]


def test_a_loop_that_is_left_early_is_judged_too():
    def loop(steps):
        kept = []
        for step in steps:
            kept.append(np.ones(1000))
            if step == 70:
                break

    assert finding_of(loop).holder == "kept"


def test_a_leak_that_begins_later_is_found_within_150_steps_of_that():
    def loop(steps):
        kept = []
        for step in steps:
            if step >= 60:
                kept.append(np.ones(1000))

    assert finding_of(loop, steps=210).holder == "kept"


class Registry:
    seen = collections.defaultdict(list)  # noqa: RUF012


def test_class_attributes_closures_and_defaults_are_searched():
    def recorder():
        inner = []
        return lambda array: inner.append(array)

    def loop(steps):
        def remember(array, memo=[]):  # noqa: B006
            memo.append(array)

        record = recorder()
        for _ in steps:
            for keep in (record, remember, Registry.seen["a"].append):
                keep(np.ones(1000))
        Registry.seen.clear()

    holders = {finding.holder for finding in findings_of(loop)}
    assert holders == {"record.<closure inner>", "remember.<default memo>", "Registry.seen['a']"}


def test_strict_raises_the_warning():
    with pytest.raises(membridge.LeakWarning, match="`kept`"):
        keep_arrays(membridge.watch(range(150), strict=True))


def test_the_watch_passes_items_and_length_through_and_can_be_iterated_again():
    watched = membridge.watch("abc")
    assert (len(watched), list(watched), list(watched)) == (3, list("abc"), list("abc"))
    assert list(membridge.watch(iter(range(3)))) == [0, 1, 2]


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: membridge.watch(print),
        lambda: membridge.finalize("graph"),
        lambda: StepMonitor("step", watch=True, finalize_after=-1),
        lambda: StepMonitor("step", watch=True, finalize_after=True),
    ],
)
def test_misuse_is_refused(misuse):
    with pytest.raises(membridge.UsageError):
        misuse()


def test_looking_runs_none_of_the_users_code_and_leaves_locals_alone():
    touched = []

    class Touchy(list):
        def __getattribute__(self, name):
            touched.append(name)
            raise AttributeError(name)

        __iter__ = __len__ = __reversed__ = __getitem__ = lambda *args: touched.append(args)

    class Lazy:
        __getattribute__ = __getattr__ = Touchy.__getattribute__

    things = [Touchy(range(100)), Lazy()]
    snapshot = locals()
    for _ in membridge.watch(range(12)):
        pass
    assert touched == []
    assert snapshot["things"] is things


def test_growth_that_no_python_object_explains_has_no_holder():
    found = run_code("""
        import json, warnings, membridge, numpy as np
        warnings.simplefilter("ignore")
        def run(step):
            for _ in (watched := membridge.watch(range(150))):
                step()
            return [(f.kind, f.holder, f.bytes_per_step) for f in watched.findings]

        import ctypes
        bystander, blobs, malloc = [np.ones(100_000)], [], ctypes.pythonapi.PyMem_RawMalloc
        malloc.restype = ctypes.c_void_p
        kept = run(lambda: ctypes.memset(malloc(1_000_000), 1, 1_000_000))

        def garbage():
            cycle = [b"x" * 1_000_000 + bytes(len(blobs))]
            cycle.append(cycle)

        import gc; gc.disable()
        print(json.dumps([kept, run(garbage)]))
    """)
    assert found == [
        [["unexplained", None, pytest.approx(1_000_000, rel=0.1)]],
        [["leak", None, 0]],
    ]


def test_a_native_leak_is_not_blamed_on_a_librarys_nested_calls():
    found = run_code("""
        import copy, ctypes, json, warnings, membridge, numpy as np
        warnings.simplefilter("ignore")
        malloc = ctypes.pythonapi.PyMem_RawMalloc
        malloc.restype = ctypes.c_void_p

        class Loop:
            def __deepcopy__(self, memo):
                for _ in (watched := membridge.watch(range(150))):
                    ctypes.memset(malloc(1_000_000), 1, 1_000_000)
                print(json.dumps([(f.kind, f.holder) for f in watched.findings]))

        class Outer:
            def __deepcopy__(self, memo):
                copy.deepcopy([Loop()])

        # The two calls hold lists of different lengths under one name.
        copy.deepcopy([Outer(), *(np.zeros(1_000_000) for _ in range(5))])
    """)
    assert found == [["unexplained", None]]


def test_a_leak_that_will_soon_exhaust_memory_is_reported_early(monkeypatch):
    monkeypatch.setattr(gauge, "free", lambda pool: 50_000_000)

    def loop(steps):
        kept = []
        for _ in steps:
            kept.append(np.ones(125_000))

    finding = finding_of(loop, steps=30)
    assert finding.step < 20
    assert finding.steps_left == 49
    assert "runs out in about 49 steps" in str(finding)


def test_guards_within_guards_within_a_watch_report_a_leak_once():
    outer, inner = (StepMonitor(name, watch=True, finalize_after=None) for name in "ab")
    kept = []
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        for _ in (watched := membridge.watch(range(150))):
            with outer, inner:
                kept.append(np.ones(1000))
    assert [each.category for each in caught] == [membridge.LeakWarning]
    assert [each.findings[0].holder for each in (outer, inner, watched)] == ["kept"] * 3


def test_a_reset_makes_the_watch_forget_its_trend():
    def loop(steps):
        kept = []
        for step in steps:
            kept.append(np.ones(1000))
            if step % 100 == 99:
                after_reset()

    assert findings_of(loop, steps=300) == []


@pytest.mark.parametrize(
    ("sizes", "holder"),
    [
        ([1_000_000] * 5, "kept"),
        ([1_000_000], None),
        ([0, 5_000_000, 0, 0, 0], None),
        ([10] * 50, None),
    ],
    ids=["a leak", "one step", "grew once", "too small to blame"],
)
def test_running_out_of_memory_is_blamed_only_on_a_real_leak(monkeypatch, sizes, holder):
    monkeypatch.setattr(gauge, "free", lambda pool: 1_000_000)
    monitor = StepMonitor("step", watch=True, finalize_after=None)
    large, kept = np.ones(2_000_000), []
    for size in sizes:
        with monitor:
            kept += [np.ones(size, np.uint8)] if size else []
    assert getattr(monitor.leak(), "holder", None) == holder
    assert large.size


def test_a_monitors_own_memory_is_flat():
    monitor = StepMonitor("step", watch=True, finalize_after=3)
    sizes = []
    tracemalloc.start()
    try:
        for calls in (10_000, 40_000):
            for _ in itertools.repeat(None, calls):
                with monitor:
                    pass
            gc.collect()
            sizes.append(tracemalloc.get_traced_memory()[0])
    finally:
        tracemalloc.stop()
    assert sizes[1] - sizes[0] < 30_000


def test_a_holder_is_named_by_its_shortest_path_and_not_kept_alive():
    class Model:
        pass

    registry = {"best": [Model()], "all": [[[]]]}
    registry["all"][0][0].append(registry["best"][0])
    assert find_holder(iter(registry["best"])).startswith("`registry['best'][0]` in ")
    assert find_holder([Model()]) is None


def test_a_routine_guarded_call_costs_the_monitor_three_python_calls():
    monitor, calls = StepMonitor("step", watch=True, finalize_after=None), []
    sys.setprofile(lambda frame, event, _: calls[-1].append(1) if event == "call" else None)
    try:
        for _ in range(500):
            calls.append([])
            with monitor:
                pass
    finally:
        sys.setprofile(None)
    assert min(map(len, calls)) == 3


def test_keyword_only_defaults_are_searched():
    def loop(steps):
        hooks = []
        for _ in steps:
            hooks.append(lambda *args, kept=np.ones(1000): kept)  # noqa: B008

    assert finding_of(loop).holder == "hooks"


def test_an_array_that_is_extended_along_any_axis_is_found():
    def loop(steps):
        past = np.ones((2, 0, 80))
        for _ in steps:
            longer = np.concatenate([past, np.ones((2, 1, 80))], axis=1)
            past = longer

    finding = finding_of(loop)
    assert (finding.holder, finding.bytes_per_step) == ("past", 2 * 80 * 8)


@pytest.mark.parametrize("axis", [0, 1])
def test_batches_that_are_sorted_by_length_are_silent(axis):
    def batches(steps):
        for step in steps:
            yield {"tokens": np.ones((8, 10 + step)).swapaxes(1, axis)}

    def loop(steps):
        for batch in batches(steps):
            batch = {name: array + 1 for name, array in batch.items()}
            hidden = batch["tokens"] * 2
            hidden = hidden + 1

    assert findings_of(loop, steps=300) == []


def test_a_leak_at_an_uneven_pace_is_found():
    def loop(steps):
        random, kept = np.random.default_rng(seed), []
        for _ in steps:
            kept.extend(np.ones(1000) for _ in range(random.choice([0, 0, 1, 30])))

    for seed in range(10):  # noqa: B007
        assert [finding.holder for finding in findings_of(loop, steps=400)] == ["kept"]


def test_items_of_one_container_that_all_grow_are_one_finding():
    def loop(steps):
        logs = collections.defaultdict(list)
        for _ in steps:
            for name in "abcdef":
                logs[name].append(np.ones(1000))

    assert finding_of(loop).holder == "logs"


def test_a_preallocated_buffer_whose_pages_come_into_use_is_silent():
    found = run_code("""
        import membridge, numpy as np
        replay = np.zeros((200, 100_000))
        for step in (watched := membridge.watch(range(200))):
            replay[step] = 1
        print(len(watched.findings))
    """)
    assert found == 0


def test_an_object_of_the_users_that_only_a_library_holds_is_searched():
    class Model:
        def __init__(self):
            self.outputs = []

        def training_step(self):
            self.outputs.append(np.ones(1000))

    library = {}
    source = "def fit(model, steps):\n  for _ in steps: model.training_step()"
    exec(compile(source, "/site-packages/trainer.py", "exec"), library)
    finding = finding_of(lambda steps: library["fit"](Model(), steps))
    assert finding.holder == "Model(...).outputs"
    assert source_at(finding.location) == "self.outputs.append(np.ones(1000))"


def test_a_change_within_a_tuple_is_named():
    old, new = (changes.values("options", (print, ("adam", rate))) for rate in (1, 2))
    change = changes.compare([old], new, {"value": ""})
    assert change.text == "`options[1][1]` changed from 1 to 2"


@pytest.mark.parametrize(("size", "is_blamed"), [(1009, False), (1_000_003, True)])
def test_a_few_kilobytes_that_grew_do_not_explain_a_full_memory(monkeypatch, size, is_blamed):
    watcher, kept = Watcher(), []
    for _ in range(11):
        kept.append(np.ones(size, np.uint8))
        watcher.step()
    monkeypatch.setattr("membridge._growth.gauge.free", lambda pool: 0)
    assert (watcher.leak() is not None) == is_blamed
