"""Loops that are left early, and scripts that do not run their loops again from the start."""

import contextlib
import itertools
import shutil
import time

import numpy as np
import pytest

import membridge
from membridge._checkpoint.errors import WouldDiffer
from tests.scripts import ROOT, run_python


class Crash(Exception):
    pass


def build():
    return {"seen": []}


class Noisy:
    """Each batch draws from the generator that the steps draw from."""

    def __iter__(self):
        return (np.full(2, n + np.random.rand()) for n in range(6))


def update(session, batch):
    session["seen"].append(batch[0].item() + np.random.rand())


def after_the_update(session, stop):
    for batch in session.steps(Noisy()):
        update(session, batch)
        if session.step == stop:
            break


def before_the_update(session, stop):
    for _, batch in enumerate(session.steps(Noisy())):
        if session.step == stop:
            break
        update(session, batch)


def before_the_update_with_a_call(session, stop):
    for batch in session.steps(Noisy()):
        if time.time() and session.step == stop:
            return
        update(session, batch)


def with_the_update_in_a_wrapper(session, stop):
    for _ in map(lambda batch: update(session, batch), session.steps(Noisy())):  # noqa: C417
        if session.step == stop:
            break


def with_the_update_in_a_generator(session, stop):
    def training():
        for batch in session.steps(Noisy()):
            update(session, batch)
            yield batch

    for _ in training():
        if session.step == stop:
            break


def with_the_update_in_a_closure(session, stop):
    def train():
        update(session, batch)

    for batch in session.steps(Noisy()):
        train()
        if session.step == stop:
            break
        assert batch.ndim == 1


def held_by_a_variable(session, stop):
    batches = session.steps(Noisy())
    for batch in batches:
        update(session, batch)
        if session.step == stop:
            break


def cut_by_islice(session, stop):
    for batch in itertools.islice(session.steps(Noisy()), stop):
        update(session, batch)


def run(loop, folder, stop=None):
    np.random.seed(0)
    with membridge.Session(build, folder) as session:
        loop(session, stop)
        return session["seen"]


@pytest.mark.parametrize("stop", [1, 4, 6])
@pytest.mark.parametrize(
    "loop",
    [
        after_the_update,
        before_the_update,
        before_the_update_with_a_call,
        with_the_update_in_a_wrapper,
        with_the_update_in_a_generator,
        with_the_update_in_a_closure,
        held_by_a_variable,
        cut_by_islice,
    ],
)
def test_a_break_is_saved_and_a_resume_trains_each_batch_once(tmp_path, loop, stop):
    ended_with = run(loop, tmp_path / "left", stop)
    assert membridge.load(tmp_path / "left", build()) == {"seen": ended_with}
    assert run(loop, tmp_path / "left") == run(loop, tmp_path / "whole")


def test_a_batch_that_may_not_have_been_used_is_announced(tmp_path, caplog):
    def loop(session, stop):
        for number in session.steps(range(4)):
            if abs(number) == stop:
                break
            session["seen"].append(number)

    run(loop, tmp_path, stop=2)
    assert run(loop, tmp_path) == [0, 1, 3]
    assert "during step 3, which counts as done" in caplog.text


def test_a_break_is_saved_at_once_and_stays_final_once_the_next_call_begins(tmp_path):
    def loop(session, crash_at):
        for _ in range(2):
            for number in session.steps(range(9)):
                if session.step == crash_at:
                    raise Crash
                session["seen"].append(number)
                if number == 2:
                    break
            assert membridge.load(tmp_path, build()) == {"seen": session["seen"]}

    with pytest.raises(Crash):
        run(loop, tmp_path, 5)
    assert run(loop, tmp_path) == [0, 1, 2] * 2


@pytest.mark.parametrize("is_caught", [False, True])
def test_a_step_that_an_exception_cut_off_is_not_saved(tmp_path, is_caught):
    with contextlib.suppress(Crash), membridge.Session(build, tmp_path, save_every=2) as session:
        try:
            for number in session.steps(range(9)):
                session["seen"].append(number)
                if number == 2:
                    raise Crash
        except Crash:
            if not is_caught:
                raise
    assert membridge.load(tmp_path, build()) == {"seen": [0, 1]}


NEVER_CLOSED = """
import sys, membridge
session = membridge.Session(lambda: {"seen": []}, sys.argv[1], save_every=2)
bar = session.steps(range(9))
for number in bar:
    session["seen"].append(number)
    if number == 2:
        assert sys.argv[2] == "break"
        break
"""


@pytest.mark.parametrize(("end", "seen"), [("break", [0, 1, 2]), ("error", [0, 1])])
def test_a_session_that_is_never_closed_saves_if_the_script_ends_well(tmp_path, end, seen):
    run_python("-c", NEVER_CLOSED, tmp_path, end, check=False)
    assert membridge.load(tmp_path, build()) == {"seen": seen}


def train(session, batches, crash_at):
    for batch in batches:
        if session.step == crash_at:
            raise Crash
        session["seen"].append(batch)


def all_epochs(session, crash_at):
    for _ in range(5):
        train(session, session.steps(range(4)), crash_at)


def until_the_last_epoch(session, crash_at):
    while session.epoch < 5:
        train(session, session.steps(range(4)), crash_at)


def from_the_sessions_epoch(session, crash_at):
    for _epoch in range(session.epoch, 5):
        train(session, session.steps(range(4)), crash_at)


def remaining_files(session, crash_at):
    for _name in list("abcde")[session.epoch :]:
        train(session, session.steps(iter(range(4))), crash_at)


def remaining_epochs(session, crash_at):
    train(session, session.steps(range(4), epochs=5 - session.epoch), crash_at)


def remaining_steps(session, crash_at):
    train(session, session.steps(range(20 - session.step)), crash_at)


def later_steps(session, crash_at):
    train(session, session.steps(range(session.step, 20)), crash_at)


def own_count(session, crash_at):
    epoch = session.epoch
    while epoch < 5:
        train(session, session.steps(range(4)), crash_at)
        epoch += 1


def crash(loop, folder, step):
    with pytest.raises(Crash), membridge.Session(build, folder, save_every=2) as session:
        loop(session, step)


@pytest.mark.parametrize("step", [7, 9, 15])
@pytest.mark.parametrize(
    "loop",
    [
        from_the_sessions_epoch,
        remaining_files,
        remaining_epochs,
        remaining_steps,
        later_steps,
        own_count,
    ],
)
def test_a_script_that_asks_only_for_what_is_left_is_refused(tmp_path, loop, step):
    crash(loop, tmp_path, step)
    before = sorted(tmp_path.glob("*.safetensors"))
    with pytest.raises(WouldDiffer, match=r"not range\(session.epoch, n\)"):
        run(loop, tmp_path)
    assert sorted(tmp_path.glob("*.safetensors")) == before


@pytest.mark.parametrize("loop", [all_epochs, until_the_last_epoch])
def test_a_script_that_asks_for_everything_is_not_refused(tmp_path, loop):
    for step in (5, 7, 15):
        crash(loop, tmp_path, step)
    assert run(loop, tmp_path) == [0, 1, 2, 3] * 5


def test_a_committed_session_that_was_left_before_an_update_resumes(tmp_path):
    shutil.copytree(ROOT / "tests/fixtures/checkpoint-v1/session-left", tmp_path / "old")
    assert run(before_the_update, tmp_path / "old") == run(before_the_update, tmp_path / "new")


@pytest.mark.parametrize("reset_every", [None, 3])
@pytest.mark.parametrize("crash_at", [3, 5, 8])
def test_a_generator_of_the_loop_that_draws_the_data_resumes(tmp_path, crash_at, reset_every):
    def run(folder, crash_at=None):
        rng = np.random.default_rng(0)
        with membridge.Session(build, tmp_path / folder, reset_every, save_every=2) as session:
            scale = rng.random()
            for _ in range(3):
                order = rng.permutation(4)
                for batch in session.steps(n + scale * rng.random() for n in order):
                    if session.step == crash_at:
                        raise Crash
                    session["seen"].append(float(batch) + rng.random())
            return session["seen"]

    with pytest.raises(Crash):
        run("killed", crash_at)
    assert run("killed") == run("whole")
