"""A loop that keeps the state in a variable of its own must assign it back."""

import types
import warnings

import numpy as np
import pytest

import membridge


@pytest.fixture
def run(backend, tmp_path):
    def array(*values):
        host = np.array(values, "float32")
        return host if backend == "numpy" else membridge.from_numpy(host, backend)

    def build():
        tree = {"w": array(0, 0), "b": array(0)}
        teacher = {"w": array(1, 1), "b": array(1)}
        return {"state": tree, "teacher": teacher, "pair": (array(0), array(1)), "count": 0}

    def run(loop, **options):
        """Each warning and refusal, with the step at which it came."""
        said = []
        with membridge.Session(build, tmp_path, **options) as session, warnings.catch_warnings():
            warnings.simplefilter("always")
            warnings.showwarning = lambda text, *_: said.append((session.step, str(text)))
            try:
                loop(session)
            except membridge.UsageError as error:
                said.append((session.step, str(error).splitlines()[0]))
        return said

    return run


def step(state):
    return {name: value + 1 for name, value in state.items()}


def forgets(session):
    weights = session["state"]
    for _ in session.steps(range(5)):
        weights = step(weights)
        session["count"] += 1


def forgets_an_attribute(session):
    trainer = types.SimpleNamespace(weights=session["state"])
    for _ in session.steps(range(5)):
        trainer.weights = step(trainer.weights)


def forgets_one_piece(session):
    _, moment = session["pair"]
    for _ in session.steps(range(5)):
        session["state"] = step(session["state"])
        moment = moment + 1


def forgets_a_number(session):
    count = session["count"]
    for _ in session.steps(range(5)):
        session["state"] = step(session["state"])
        count += 1


def assigns_too_seldom(session):
    weights = session["state"]
    for index in session.steps(range(5)):
        weights = step(weights)
        if index == 0:
            session["state"] = weights


@pytest.mark.parametrize(
    ("loop", "fix"),
    [
        (forgets, "session['state'] = weights"),
        (forgets_an_attribute, "session['state'] = trainer.weights"),
        (forgets_one_piece, "session['pair'][1] = moment"),
        (forgets_a_number, "session['count'] = count"),
        (assigns_too_seldom, "session['state'] = weights"),
    ],
)
def test_stale_state_is_refused_at_once_with_the_variable_and_the_fix(run, loop, fix):
    ((at, text),) = run(loop)
    assert at == (2 if loop is assigns_too_seldom else 1)
    assert text.endswith(fix)


def assigns_back(session):
    weights, teacher = session["state"], session["teacher"]
    first = best = weights
    for index in session.steps(range(5)):
        gradients = step(teacher)
        weights = step(weights)
        session.save()
        session["state"] = weights
        best = weights if index == 1 else best
    return first, best, gradients


def only_reads(session):
    teacher = session["teacher"]
    for _ in session.steps(range(5)):
        outputs = step(teacher)
    return outputs


def updates_twice_a_step(session):
    for _ in session.steps(range(4)):
        for name in ("w", "b", "w", "b"):
            session["state"][name] = session["state"][name] + 1


@pytest.mark.parametrize("loop", [assigns_back, only_reads, updates_twice_a_step])
def test_a_right_loop_gets_no_warning(run, loop):
    assert run(loop, save_every=2) == []


def test_an_older_tree_like_the_state_is_not_taken_for_its_training(run):
    def evaluates(session):
        reference = step(session["teacher"])
        for _ in session.steps(range(3)):
            step(session["state"])
        return reference

    assert not any("has moved on" in text for _, text in run(evaluates, save_every=2))


def reads_in_the_loop(session):
    for _ in session.steps(range(3)):
        result = step(session["state"])
    return result


def saves_by_hand(session):
    result = session["state"]
    for _ in range(3):
        result = step(result)
        session.save()


@pytest.mark.parametrize("loop", [reads_in_the_loop, saves_by_hand])
def test_immutable_state_that_never_changes_is_noticed(run, loop, backend):
    if backend in ("torch", "numpy"):
        assert run(loop) == []  # Their arrays may have been trained in place.
    else:
        ((_, text),) = run(loop)
        assert text.endswith("session['state'] = result")
