"""`Session` with numpy: positions, restarts, folders and signals."""

import contextlib
import errno
import functools
import itertools
import logging
import os
import random
import shutil
import signal
import warnings
import weakref

import numpy as np
import pytest

import membridge
from membridge._checkpoint import errors, schedule
from membridge._checkpoint.errors import Damaged, InUse, Mismatch, ResumeWarning, WouldDiffer
from tests.scripts import ROOT

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(autouse=True)
def no_earlier_warnings(monkeypatch):
    monkeypatch.setattr(errors, "_warned", set())


class Crash(Exception):
    pass


def build():
    return {"seen": [], "rate": 1.0, "rng": np.random.default_rng(0)}


def checkpoints(folder):
    return sorted(folder.glob("*.safetensors"))


class Shuffled:
    def __iter__(self):
        return (int(n) + random.random() for n in np.random.permutation(4))


class OwnGenerator:
    def __init__(self):
        self.generator = np.random.default_rng(1)

    def __iter__(self):
        return (self.generator.random() for _ in range(4))


class CountsItsStarts:
    starts = 0

    def __iter__(self):
        self.starts += 1
        return (10 * self.starts + n for n in range(4))


class KnowsItsEpoch:
    def set_epoch(self, epoch):
        self.epoch = epoch

    def __iter__(self):
        return (10 * self.epoch + n for n in range(4))


class Stateful:
    def __init__(self):
        self.at, self.reads = 0, 0

    def __iter__(self):
        while self.at % 5 < 4:
            self.at, self.reads = self.at + 1, self.reads + 1
            yield self.at
        self.at += 1

    def state_dict(self):
        return {"at": self.at}

    def load_state_dict(self, state):
        self.at = state["at"]


def train(session, batches, crash_at):
    for batch in batches:
        if session.step == crash_at:
            raise Crash
        noise = np.random.rand() + random.random() + session["rng"].random()
        session["seen"].append((session.step, session.epoch, batch, noise * session["rate"]))


def epochs_in_one_call(kind):
    def script(session, crash_at):
        train(session, session.steps(kind(), epochs=3), crash_at)

    return pytest.param(script, id=kind.__name__)


def a_call_for_each_epoch(kind):
    def script(session, crash_at):
        data = kind()
        for _ in range(3):
            train(session, session.steps(data), crash_at)
            session["rate"] /= 2

    return pytest.param(script, id=f"calls-{kind.__name__}")


def chunks_with_resets_between(session, crash_at):
    offset = np.random.rand()
    for _ in range(3):
        chunk = (np.random.rand(4) + session["rng"].random() + offset).tolist()
        train(session, session.steps(iter(chunk)), crash_at)
        session["rate"] /= 2
        session.reset()
        session["rate"] += 1


def shuffled_anew_in_each_epoch(session, crash_at):
    for _ in range(3):
        train(session, session.steps(membridge.batches(range(8), 2, shuffle=True)), crash_at)


def saves_before_the_update(session, crash_at):
    for batch in session.steps(Shuffled(), epochs=3):
        if session.step % 3 == 0 and session.step != crash_at:
            session.reset()
        train(session, [batch], crash_at)


KINDS = [Shuffled, OwnGenerator, CountsItsStarts, KnowsItsEpoch, Stateful]
SCRIPTS = [
    *map(epochs_in_one_call, KINDS),
    *map(a_call_for_each_epoch, KINDS),
    chunks_with_resets_between,
    shuffled_anew_in_each_epoch,
    saves_before_the_update,
]


def run(script, folder, crash_at=None, **options):
    random.seed(0)
    np.random.seed(0)
    with membridge.Session(build, folder, **options) as session, contextlib.suppress(Crash):
        script(session, crash_at)
        return session["seen"], session["rate"], session.step, session.epoch


@pytest.mark.parametrize("script", SCRIPTS)
def test_a_crash_at_any_step_changes_nothing(script, tmp_path, monkeypatch):
    monkeypatch.setattr("gc.collect", lambda: 0)  # Most of a reset's time, and not the subject.
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    expected = run(script, tmp_path / "whole")
    assert expected[2:] == (12, 3)
    for crash_at in range(1, 13):
        folder = tmp_path / str(crash_at)
        assert run(script, folder, crash_at, save_every=3) is None
        run(script, folder, crash_at + 2, reset_every=2)
        assert run(script, folder) == expected
    assert run(script, folder) == expected  # Once more, with nothing left to do.


def test_a_loader_with_a_state_dict_is_not_read_again(tmp_path):
    def with_loader():
        return {"loader": Stateful()}

    with membridge.Session(with_loader, tmp_path, reset_every=1) as session:
        batches = session.steps(session["loader"])
        assert [next(batches) for _ in range(3)] == [1, 2, 3]
        batches.close()
    with membridge.Session(with_loader, tmp_path) as session:
        assert list(session.steps(session["loader"])) == [4]
        assert session["loader"].reads == 1


def test_more_epochs_continue_a_finished_run(tmp_path):
    for epochs, expected in [(1, [0, 1, 2, 3]), (1, []), (2, [10, 11, 12, 13])]:
        with membridge.Session(build, tmp_path) as session:
            assert list(session.steps(KnowsItsEpoch(), epochs)) == expected


def test_a_loop_of_ones_own_resumes_with_its_generators(tmp_path):
    with membridge.Session(build, tmp_path) as session:
        session["rate"] = np.ones(3)
        session.save()
        expected = np.random.rand(), session["rng"].random()
    with membridge.Session(build, tmp_path) as session:
        assert (np.random.rand(), session["rng"].random()) == expected
        assert session["rate"].shape == (3,)


def test_a_change_that_is_saved_before_the_loop_stays(tmp_path):
    run(SCRIPTS[0].values[0], tmp_path, crash_at=5, save_every=1)
    with membridge.Session(build, tmp_path) as session:
        session["rate"] = 9.0
        session.save()
        assert [session["rate"] for _ in session.steps(Shuffled(), 2)] == [9.0] * 4


@pytest.mark.parametrize("other", [[4, 3, 2, 1], [1, 3, 2, 4]])
def test_data_that_comes_back_in_another_order_is_refused_unless_allowed(tmp_path, other):
    with membridge.Session(build, tmp_path) as session:
        list(itertools.islice(session.steps([1, 2, 3, 4]), 2))
    with membridge.Session(build, tmp_path) as session, pytest.raises(WouldDiffer, match="Seed"):
        list(session.steps(other))
    allowing = membridge.Session(build, tmp_path, inexact="allow")
    with allowing, pytest.warns(ResumeWarning, match="Seed"):
        assert list(allowing.steps(other)) == other[2:]


def test_what_build_draws_is_the_same_after_a_reset_and_a_restart(tmp_path):
    def with_projection():
        projection = np.random.rand()
        return {"project": lambda: projection}

    with membridge.Session(with_projection, tmp_path) as session:
        first = session["project"]()
        session.reset()
        assert session["project"]() == first
    with membridge.Session(with_projection, tmp_path) as session:
        assert session["project"]() == first


def test_the_old_state_is_gone_before_the_new_is_built_and_the_gain_is_logged(tmp_path, caplog):
    built = []

    def watched():
        assert all(old() is None for old in built)
        built.append(weakref.ref(loader := Stateful()))
        loader.cycle = loader
        return {"loader": loader}

    with membridge.Session(watched, tmp_path) as session, caplog.at_level(logging.INFO):
        session.reset()
    assert len(built) == 2
    assert "Reset after step 0 freed" in caplog.text


def test_a_failed_build_loses_nothing(tmp_path):
    failures = [False, True, False]

    def flaky():
        if failures.pop():
            raise Crash
        return build()

    with membridge.Session(flaky, tmp_path) as session:
        session["rate"] = 0.25
        with pytest.raises(Crash):
            session.reset()
        assert membridge.load(tmp_path, {"rate": 0.0}) == {"rate": 0.25}
        assert session["rate"] == 0.25


def test_another_build_is_refused_with_the_differences(tmp_path):
    with membridge.Session(lambda: {"w": np.ones(2)}, tmp_path) as session:
        session.save()
    with pytest.raises(Mismatch, match=r"float64\[2\] in the checkpoint, float64\[3\] here"):
        membridge.Session(lambda: {"w": np.zeros(3)}, tmp_path)
    with membridge.Session(lambda: {"w": np.zeros(2), "new": print}, tmp_path) as session:
        assert session["w"].all()


def test_state_that_only_training_makes_is_refused_with_the_cure(tmp_path):
    with membridge.Session(lambda: {"parts": [Stateful()]}, tmp_path) as session:
        session["parts"].append(Stateful())
        with pytest.raises(Mismatch, match="Make it in build"):
            session.reset()


def test_a_damaged_checkpoint_gives_way_to_the_one_before(tmp_path, caplog):
    with membridge.Session(build, tmp_path, save_every=1, keep=3) as session:
        list(zip(range(5), session.steps(range(9)), strict=False))
    assert len(checkpoints(tmp_path)) == 3
    os.truncate(newest := checkpoints(tmp_path)[-1], 1000)
    with membridge.Session(build, tmp_path) as session:
        assert session.step == 4
    assert f"{newest.name} is damaged" in caplog.text
    for path in (left := checkpoints(tmp_path)):
        os.truncate(path, 1000)
    with pytest.raises(Damaged, match="No checkpoint"):
        membridge.Session(build, tmp_path)
    assert checkpoints(tmp_path) == left


def test_a_full_disk_loses_neither_the_checkpoint_nor_the_state(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    with membridge.Session(build, tmp_path, keep=1) as session:
        session.save()
        session["rate"] = 0.5
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full)
            with pytest.raises(OSError, match="No space"):
                session.reset()
        assert membridge.load(tmp_path, {"rate": 0.0}) == {"rate": 1.0}
        (tmp_path / ".checkpoint-00000007.safetensors.partial").touch()
        session.reset()
        assert session["rate"] == 0.5
    assert os.listdir(tmp_path) == ["checkpoint-00000002.safetensors"]


def test_a_second_writer_is_refused_until_the_first_is_closed_or_dropped(tmp_path):
    with membridge.Session(build, tmp_path), pytest.raises(InUse, match="Another Session"):
        membridge.Session(build, tmp_path)
    membridge.Session(build, tmp_path)
    membridge.Session(build, tmp_path).close()


@pytest.fixture
def sigterm():
    previous = signal.signal(signal.SIGTERM, signal.SIG_DFL)
    yield lambda: signal.raise_signal(signal.SIGTERM)
    signal.signal(signal.SIGTERM, previous)


def test_sigterm_saves_when_the_step_is_over_and_exits(tmp_path, sigterm):
    def script(session):
        for batch in session.steps("abcd"):
            if batch == "b":
                sigterm()
            session["seen"].append(batch)

    with membridge.Session(build, tmp_path) as session, pytest.raises(SystemExit, match="143"):
        script(session)
    assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL
    with membridge.Session(build, tmp_path) as session:
        assert (session["seen"], list(session.steps("abcd"))) == (["a", "b"], ["c", "d"])


def test_the_users_sigterm_handler_runs_after_the_save_and_is_never_lost(tmp_path, sigterm):
    saved = []
    signal.signal(signal.SIGTERM, lambda *_: saved.append(len(checkpoints(tmp_path))))
    with membridge.Session(build, tmp_path) as session:
        for batch in session.steps("abcd"):
            sigterm()
            if batch == "b":
                break
    assert saved == [1, 2]


def test_a_threshold_that_no_reset_can_meet_does_not_reset_at_every_step():
    plan, resets = schedule.Schedule(None, "1GB", None), []
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        for step, used in enumerate([0.9, 2, 2, 2, 2.1, 2.3], 1):
            if plan.resets_after(step, used * 1e9):
                plan.note_reset(step)
                resets.append(step)
    assert resets == [2, 6]
    assert [warning.category for warning in caught] == [membridge.LeakWarning]


@pytest.mark.parametrize(
    "options",
    [
        {"reset_every": 0},
        {"save_every": 1.5},
        {"reset_above": "a lot"},
        {"keep": 0},
        {"inexact": True},
        {"build": {}},
        {"build": list},
        {"build": lambda: {"file": object()}},
    ],
)
def test_bad_arguments_fail_at_once_and_leave_the_folder_free(tmp_path, options):
    with pytest.raises(membridge.UsageError):
        membridge.Session(**{"build": build, "directory": tmp_path} | options)
    assert not os.listdir(tmp_path)


def test_misuse_of_a_session_is_explained(tmp_path):
    with membridge.Session(build, tmp_path) as session:
        with pytest.raises(KeyError, match="no 'typo'"):
            session["typo"] = 1
        with pytest.raises(membridge.UsageError, match="next reset would undo it"):
            session["rate"] = lambda: 1
        with pytest.raises(membridge.UsageError, match="only once"):
            session.steps(iter([1]), epochs=2)
        session["rate"] = Stateful()
        with pytest.raises(membridge.UsageError, match="Make the object in build"):
            session.reset()
    with pytest.raises(membridge.UsageError, match="closed"):
        session.save()


def test_a_session_of_version_1_still_resumes(tmp_path):
    shutil.copytree(ROOT / "tests/fixtures/checkpoint-v1/session", tmp_path / "old")
    script = SCRIPTS[0].values[0]
    with membridge.Session(build, tmp_path / "old") as session:
        assert session.step == 6
    assert run(script, tmp_path / "old") == run(script, tmp_path / "new")


def test_a_step_that_changes_the_dict_that_build_returned_is_saved(tmp_path):
    def counting():
        state = {"count": 0}
        state["step"] = lambda: state.update(count=state["count"] + 1)
        return state

    with membridge.Session(counting, tmp_path, reset_every=2) as session:
        for _ in session.steps(range(5)):
            session["step"]()
        assert session["count"] == 5


def test_a_value_that_was_assigned_does_not_overwrite_the_one_it_replaced(tmp_path):
    def anchored():
        array, table = np.zeros(2), {"rate": 0}
        return {"array": array, "table": table, "first": lambda: (array.sum(), table["rate"])}

    with membridge.Session(anchored, tmp_path) as session:
        session["array"], session["table"] = np.ones(2), {"rate": 1}
        session.reset()
        assert (session["array"].sum(), session["table"]) == (2, {"rate": 1})
        assert session["first"]() == (0, 0)


def test_a_list_that_the_script_assigns_is_the_one_that_is_resumed(tmp_path):
    def script(stop):
        with membridge.Session(build, tmp_path, save_every=1) as session:
            seen = session["seen"] = []
            for batch in session.steps("abcd"):
                if batch == stop:
                    break
                seen.append(batch)
        return seen

    script(stop="c")
    assert script(stop=None) == list("abcd")


def advance(value):
    if isinstance(value, Stateful):
        value.at += 1
    else:
        value += [1]


@pytest.mark.parametrize("make", [list, lambda: np.zeros(1), Stateful])
@pytest.mark.parametrize("changed", ["the old one", "the new one"])
def test_a_replaced_object_that_is_still_held_is_refused_once_it_differs(tmp_path, make, changed):
    outside = Stateful()
    with membridge.Session(lambda: {"log": make(), "outside": outside}, tmp_path) as session:
        stale_alias = session["log"]
        session.reset()
        session.save()
        advance(stale_alias if changed == "the old one" else session["log"])
        advance(outside)
        with pytest.raises(WouldDiffer, match="stale_alias"):
            session.save()
        del stale_alias
        session.save()


def test_a_variable_that_each_step_reads_again_may_hold_a_replaced_array(tmp_path):
    with membridge.Session(lambda: {"w": np.zeros(1)}, tmp_path, reset_every=2) as session:
        for _ in session.steps(range(5)):
            weights = session["w"]
            weights += 1
        assert session["w"] == 5


def counter_in_a_closure():
    count = 0

    def step():
        nonlocal count
        return (count := count + 1)

    return {"step": step}


class Trainer:
    def __init__(self):
        self.loader, self.calls, self.rng = Stateful(), 0, np.random.default_rng(0)

    def step(self):
        self.calls += 1
        return next(iter(self.loader)), self.calls, self.rng.random()


def attributes_of_a_trainer():
    return {"step": Trainer().step}


def argument_of_a_partial():
    return {"step": functools.partial(lambda rng: rng.random(), rng=random.Random(0))}


def data_in_a_closure():
    history, table, numbers, helpers = [], {"w": np.zeros(1)}, iter(range(9)), [Trainer()]

    def step():
        history.append(next(numbers))
        table["w"] += 1
        return [*history, table["w"].item(), helpers[0].step()]

    return {"step": step}


@pytest.mark.parametrize(
    "forgetful",
    [counter_in_a_closure, attributes_of_a_trainer, argument_of_a_partial, data_in_a_closure],
)
def test_state_that_build_does_not_return_is_kept_too(tmp_path, forgetful):
    plain, seen = forgetful()["step"], []
    for steps in (3, 4):
        with membridge.Session(forgetful, tmp_path, reset_every=2) as session:
            seen += [session["step"]() for _ in session.steps(range(1), steps)]
    assert seen == [plain() for _ in range(4)]


def test_committed_state_that_build_did_not_return_still_resumes(tmp_path):
    shutil.copytree(ROOT / "tests/fixtures/checkpoint-v1/session-captured", tmp_path / "old")
    plain = data_in_a_closure()["step"]
    with membridge.Session(data_in_a_closure, tmp_path / "old") as session:
        assert session["step"]() == [plain() for _ in range(3)][-1]


def test_what_no_checkpoint_can_hold_stops_a_reset_and_a_resume_but_not_a_save(tmp_path):
    def with_stream():
        stream = itertools.count()
        return {"step": lambda: next(stream), "rate": 1.0}

    with membridge.Session(with_stream, tmp_path) as session:
        session["rate"] = session["step"]() + 0.5
        with pytest.warns(ResumeWarning, match=r"`step\.stream`"):
            session.save()
        with pytest.raises(WouldDiffer, match=r"`step\.stream`"):
            session.reset()
        assert session["step"]() == 1
    with pytest.raises(WouldDiffer, match=r"`step\.stream`"):
        membridge.Session(with_stream, tmp_path)
    with membridge.Session(with_stream, tmp_path, inexact="allow") as session:
        assert session["rate"] == 0.5


def test_a_loop_inside_a_loop_is_refused(tmp_path):
    with membridge.Session(build, tmp_path) as session:
        outer = session.steps("abc", epochs=2)
        next(outer)
        list(session.steps("validation"))
        with pytest.raises(membridge.UsageError, match="one loop at a time"):
            next(outer)


def test_a_loop_that_was_left_but_is_still_held_disturbs_nothing(tmp_path, sigterm):
    with membridge.Session(build, tmp_path) as session:
        next(left := session.steps("abc"))  # As a progress bar holds it after a break.
        seen = []
        for batch in session.steps("de", epochs=2):
            left.close()
            seen.append(batch)
        assert seen == list("dede")
        next(left := session.steps("abc"))
    assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL


def test_files_that_no_session_wrote_are_neither_deleted_nor_resumed(tmp_path):
    names = [f"checkpoint-{number}.safetensors" for number in (2, 100, "00000050", "00000070")]
    mine = [tmp_path / name for name in names]
    with membridge.Session(build, tmp_path, save_every=1, keep=1) as session:
        session.save()
        shutil.copy(checkpoints(tmp_path)[0], mine[3])
        mine[0].write_text("notes")
        for path in mine[1:3]:
            membridge.save(path, {"rate": 7.0})
        list(session.steps(range(3)))
    (own,) = set(checkpoints(tmp_path)) - set(mine)
    assert all(path.exists() for path in mine)
    own.rename(tmp_path / "checkpoint-900.safetensors")
    with membridge.Session(build, tmp_path) as session:
        assert session.step == 3


def test_a_shuffle_with_no_seed_resumes_with_the_order_that_it_drew(tmp_path):
    def script(stop):
        np.random.seed(stop)  # Each start draws another seed.
        data = membridge.batches(np.arange(12), 3, shuffle=True)
        with membridge.Session(build, tmp_path) as session:
            for batch in session.steps(data, epochs=2):
                session["seen"].extend(batch.tolist())
                if session.step == stop:
                    break
            return session["seen"]

    script(stop=6)
    seen = script(stop=99)
    assert sorted(seen[:12]) == sorted(seen[12:]) == list(range(12))
