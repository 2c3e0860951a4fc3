"""Batches, outputs and options of every shape, on plain numpy functions."""

import collections
import dataclasses
import inspect
import logging
import pickle
import random

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import membridge
from membridge._arrays import trees
from membridge._guard.recovery import waiting
from tests.unseen import Unseen

Pair = collections.namedtuple("Pair", "x y")
X = np.random.default_rng(0).normal(size=(13, 4))


@dataclasses.dataclass(frozen=True)
class Example:
    x: np.ndarray
    scale: float = 2.0


def run_out():
    np.empty(1 << 42, np.uint8)


def same(a, b):
    pairs = zip(trees.walk(a), trees.walk(b), strict=True)
    return type(a) is type(b) and all(p == q and np.array_equal(x, y) for (p, x), (q, y) in pairs)


BATCHES = {
    "dict": {"x": X, "names": [f"n{i}" for i in range(13)], "task": "train", "mask": None},
    "loader's list": [X, np.arange(13)],
    "loader's five fields": [X, X[:, :1], X[:, :1], X, X[:, :1]],
    "list of twins": [X, X + 1],
    "named tuple": Pair(X, {"y": X[:, 0]}),
    "dataclass": Example(X),
    "tokenizer's output": collections.UserDict(ids=[[1] * n for n in range(13)], mask=X),
    "strings": [f"n{i}" for i in range(13)],
    "ragged list": [np.ones((n + 1, 2)) for n in range(13)],
    "list of equal arrays": list(X),
    "lists of images and targets": (
        tuple(np.ones((3, n + 1)) for n in range(13)),
        [{"box": X[: n + 1]} for n in range(13)],
    ),
}


@pytest.mark.parametrize("batch", BATCHES.values(), ids=BATCHES)
def test_any_tree_is_sliced_and_put_back_together(batch):
    step = membridge.guard(split="batch", max_slice=5)(lambda batch: batch)
    echo = step(batch)
    assert step.last.slices == [5, 5, 3]
    assert all(
        p == q and np.allclose(a, b) if isinstance(a, float | np.ndarray) else a == b
        for (p, a), (q, b) in zip(trees.walk(echo), trees.walk(batch), strict=True)
    )
    assert type(echo) is type(batch)


def test_data_frames_keyword_arguments_and_star_arguments():
    @membridge.guard(split=("frame", "rest", "named"), max_slice=5)
    def step(frame, *rest, **named):
        return frame["a"].to_numpy() + rest[0] + named["z"]

    column = X[:, 0]
    assert same(step(pd.DataFrame({"a": column}), column, z=column), column + column + column)


@given(st.integers(1, 40), st.integers(2, 9))
def test_every_rule_gives_the_answer_of_the_whole_batch(rows, size):
    x = np.random.default_rng(rows).normal(size=(rows, 3))

    def function(x):
        values = {
            "max": x.max(0),
            "min": float(x.min()),
            "sum": len(x),
            "last": x[-1],
            "mean": x.mean(0),
        }
        return values, x.T, x.ravel(), x[:, 0].tolist(), "text"

    merge = ({rule: rule for rule in ("max", "min", "sum", "last")}, None, "concat", None, None)
    got = membridge.guard(split="x", max_slice=size, merge=merge, watch=False)(function)(x)
    np.testing.assert_allclose(got[0].pop("mean"), x.mean(0), atol=1e-12)
    expected = function(x)
    del expected[0]["mean"]
    assert same(got, expected)


@pytest.mark.parametrize(
    ("function", "options", "message"),
    [
        (lambda x: x.mean(), {"split": "z"}, "'z', which is not an argument.*: x"),
        (lambda x: x @ x.T, {"max_slice": 5}, "cannot tell which axis"),
        (lambda x: (x.mean(), 3), {}, "integer"),
        (lambda x: object(), {}, "cannot be merged"),
        (lambda x: (x.mean(), 3), {"merge": ("mean", "sum", "sum")}, "has rules for"),
        (lambda x: x, {"merge": "mean", "max_slice": 5}, "cannot be merged"),
        (lambda x: str(len(x)), {"max_slice": 5}, "for one slice"),
        (lambda x: x.mean(), {"weight": lambda x: -1}, "one number, 0 or more"),
        (lambda x: x.mean(), {"split": {"x": 2}}, "no axis 2"),
    ],
)
def test_what_cannot_be_split_or_merged_is_named(function, options, message):
    with pytest.raises(membridge.UsageError, match=message):
        membridge.guard(**{"split": "x", **options})(function)(X)


@pytest.mark.parametrize(
    "options",
    [
        {"split": 3},
        {"reduction": "avg"},
        {"merge": "median", "split": "x"},
        {"max_slice": 0, "split": "x"},
        {"max_slice": 4},
        {"weight": 3, "split": "x"},
        {"nonfinite": True},
        {"on_oom": "retry"},
        {"wait": -1},
        {"spill": __file__},
        {"slices": 2},
    ],
)
def test_a_bad_option_is_named(options):
    with pytest.raises(membridge.UsageError, match=next(iter(options))):
        membridge.guard(**options)


@membridge.guard(split="x")
def documented(x: np.ndarray, scale: float = 1.0) -> float:
    """Its own words."""
    return x.mean() * scale


def test_a_guard_looks_like_its_function():
    assert (documented.__name__, documented.__doc__) == ("documented", "Its own words.")
    assert list(inspect.signature(documented).parameters) == ["x", "scale"]
    assert pickle.loads(pickle.dumps(documented)) is documented


def test_returning_none_is_a_skip_only_beside_slices_that_returned_a_value():
    step = membridge.guard(split="x", max_slice=8)(lambda x: x.mean() if x.min() < 8 else None)
    step(np.arange(8.0, 30))
    assert step.last.outcome == "split"
    step(np.arange(13.0))
    assert (step.last.outcome, step.last.exact) == ("skipped", False)


def test_only_a_loss_and_gradients_that_are_both_not_finite_skip_the_step():
    step = membridge.guard(lambda params, a, b, c: {"ratio": a, "in": {"loss": b}, "g": params * c})
    assert step(X, np.nan, 1.0, np.nan) is not None
    assert step(X, 1.0, np.inf, 1.0) is not None
    assert step(X, 1.0, np.inf, np.nan) is None


def test_a_metric_or_an_evaluation_that_is_not_finite_comes_back():
    step = membridge.guard(lambda params, x: (np.nan, x[:5] @ params.T * np.nan))
    assert np.isnan(step(X, X)[0])


def test_a_long_unbroken_run_of_skips_raises():
    step = membridge.guard(lambda params, loss: (loss, params * loss))
    for loss in [np.nan] * 99 + [1.0] + [np.nan] * 99:
        step(X, loss)
    with pytest.raises(membridge.Error, match="100 times in a row"):
        step(X, np.nan)


def test_a_retry_draws_the_same_random_numbers():
    drawn, own = Unseen(), random.Random(0)
    np.random.seed(0)

    @membridge.guard
    def step():
        drawn.append((random.random(), np.random.normal(), own.random()))
        len(drawn) % 2 and run_out()

    step(), step(), step()
    assert drawn[::2] == drawn[1::2]
    assert len(set(drawn)) == 3


def test_waiting_backs_off_says_so_and_starts_again_from_the_whole_batch(monkeypatch, caplog):
    sleeps = Unseen()
    monkeypatch.setattr(waiting.time, "sleep", sleeps.append)
    step = membridge.guard(split="x", wait=600)(
        lambda x: x.mean() if len(sleeps) == 3 else run_out()
    )
    with caplog.at_level(logging.WARNING, "membridge"):
        assert step(X) == X.mean()
    assert (sleeps, step.last.outcome) == ([0.25, 0.5, 1.0], "whole")
    assert "waiting up to 600 s" in caplog.messages[0]


def test_waiting_ends_at_its_limit_or_at_ctrl_c(monkeypatch):
    with pytest.raises(membridge.OutOfMemory, match="waiting"):
        membridge.guard(wait=0.01)(run_out)()

    def interrupt(seconds):
        raise KeyboardInterrupt

    monkeypatch.setattr(waiting.time, "sleep", interrupt)
    with pytest.raises(KeyboardInterrupt):
        membridge.guard(wait=600)(run_out)()


def test_with_no_evidence_the_cause_is_unknown():
    def step():
        raise RuntimeError("CUDA error: out of memory")

    with pytest.raises(membridge.OutOfMemory, match="CUDA error: out of memory") as caught:
        membridge.guard(step)()
    assert pickle.loads(pickle.dumps(caught.value)).cause == "unknown"


def test_a_diagnosis_that_itself_runs_out_keeps_the_first_error(monkeypatch):
    monkeypatch.setattr("membridge._diagnosis.gathering.usage", run_out)
    with pytest.raises(membridge.OutOfMemory, match=r"Unable to allocate 4\.00 TiB"):
        membridge.guard(run_out)()


def test_a_check_that_gets_no_outputs_does_not_forget_their_axes():
    step = membridge.guard(split="x", max_slice=4)(lambda x, drop: None if drop else {"y": x * 2})
    for drop in (1, 0, 0, 1, 0):
        outputs = step(X, drop)
    assert same(outputs, {"y": X * 2})


def test_under_a_limit_a_size_that_would_leave_no_scratch_space_is_passed_over():
    sizes = Unseen()

    @membridge.guard(split="x")
    def step(x):
        sizes.append(len(x))
        np.empty(len(x) * 15_000_000, np.uint8)

    with membridge.limit(headroom="500MB"):
        step(np.ones(61))
    assert (32 in sizes, step.last.slices) == (False, [16, 16, 16, 13])


def test_a_coin_tossed_once_a_step_is_no_difference():
    step = membridge.guard(split="x")(lambda x: (x * random.choice([-1, 1])).mean(0))
    for seed in range(20):
        random.seed(seed)
        assert step.verify(X).exact is True


def test_a_noisy_summed_loss_is_still_refused():
    noise = np.random.default_rng(0)
    step = membridge.guard(split="x")(lambda x: ((x + noise.normal(size=x.shape) / 4) ** 2).sum())
    assert step.verify(X).exact is False


def test_an_array_from_the_last_slice_alone_is_not_called_exact():
    step = membridge.guard(split="x", merge="last", max_slice=5)(lambda x: x.mean(0))
    with pytest.warns(membridge.GuardWarning, match="last slice alone"):
        step(X)
    assert step.last.exact is False


def test_a_long_list_is_not_read_again_for_each_slice():
    class Example(np.ndarray):
        reads = 0

        @property
        def shape(self):
            Example.reads += 1
            return super().shape

    def reads(count):
        step, Example.reads = membridge.guard(split="x", max_slice=8)(lambda x: 1.0), 0
        step([np.ones(3 + index % 5).view(Example) for index in range(count)])
        return Example.reads

    assert reads(400) < 5 * reads(100)
