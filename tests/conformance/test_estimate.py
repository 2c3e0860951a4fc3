"""`estimate` on each framework, against counts made by hand and against real runs."""

import contextlib
import functools
import json
import sys

import numpy as np
import pytest

import membridge
from tests.conformance import IMPORTS
from tests.conformance.estimate_jobs import make_job
from tests.scripts import ROOT, run_code, run_python

COUNTERS = 64  # Bytes of step counts and learning rates.
linux = pytest.mark.skipif(sys.platform != "linux", reason="reads the kernel's high-water mark")


@pytest.mark.parametrize("frozen", [False, True])
def test_a_frozen_layer_has_weights_but_no_gradient_or_momentum(framework, frozen):
    job = make_job(framework, frozen=frozen)
    estimate = membridge.estimate(job.build, job.step, job.x)
    trained = job.head + job.wide * (not frozen)
    assert estimate.parameters == job.wide + job.head
    assert estimate.gradients == trained
    assert estimate.optimizer == pytest.approx(trained, abs=COUNTERS)
    assert job.x.nbytes + 32 * 512 * 4 <= estimate.activations < estimate.peak
    assert "wide" in estimate.largest[0][0]
    assert [size for _, size in estimate.largest] == [64 * 512 * 4, 512 * 4 * 4, 512 * 4, 16]
    assert not estimate.lower_bound


def test_the_largest_batch_fits_and_one_more_row_does_not(framework):
    job = make_job(framework)
    rows = membridge.estimate(job.build, job.step, job.x).max_batch("3MB")
    batches = [np.zeros((n, 64), np.float32) for n in (rows, rows + 1)]
    fits, too_large = (membridge.estimate(job.build, job.step, x).peak for x in batches)
    assert fits <= 3_000_000 < too_large


@pytest.mark.parametrize("calls_before", [0, 1])
def test_a_real_model_trains_on_as_if_it_had_never_been_estimated(framework, calls_before):
    def losses(estimated):
        job = make_job(framework)
        job.seed()
        state = job.build()
        found = [float(job.step(state, job.x)) for _ in range(calls_before)]
        if estimated:
            for build, step in (
                (lambda: state, job.step),
                (job.build, lambda _, x: job.step(state, x)),
            ):
                # flax refuses to change a module from outside the trace.
                with contextlib.suppress(*[membridge.UsageError] * (framework == "jax")):
                    assert membridge.estimate(build, step, job.x).parameters >= job.wide
        return found + [float(job.step(state, job.x)) for _ in range(3)]

    assert losses(estimated=True) == losses(estimated=False)


def test_placeholders_do_not_stay_in_the_users_variables(framework):
    job, history, counts = make_job(framework), [], []
    latest = "untouched"

    def step(state, x):
        nonlocal latest
        history.append(latest := job.step(state, x))
        counts.append(1)

    membridge.estimate(job.build, step, job.x)
    assert (history, latest) == ([], "untouched")
    assert counts


def test_a_step_that_reads_values_is_refused_with_its_line(framework):
    job = make_job(framework)

    def step(state, x):
        return np.asarray(job.step(state, x))

    with pytest.raises(membridge.UsageError, match="needs the values in a tensor") as caught:
        membridge.estimate(job.build, step, job.x)
    assert f"test_estimate.py:{step.__code__.co_firstlineno + 1}" in str(caught.value)


def test_a_guard_only_calls_its_step_and_a_lock_sees_no_growth(framework):
    job = make_job(framework)
    guarded = membridge.guard(job.step)
    with membridge.finalize():
        estimate = membridge.estimate(job.build, guarded, job.x)
    assert estimate.gradients == job.wide + job.head
    assert guarded.stats.calls == 0


@linux
def test_an_oversized_layer_is_estimated_without_its_memory(framework):
    most, weights, verdict, least, used = run_code(
        """
        import json, sys
        import membridge
        from tests.conformance.estimate_jobs import make_job

        job = make_job(sys.argv[1], 193_600, 10_256, rows=10)
        estimate = membridge.estimate(job.build, job.step, job.x, memory="16GB")
        figures = estimate.max_batch("16GB"), estimate.largest[0], str(estimate)
        print(json.dumps([*figures, estimate.min_memory(), membridge.usage().host.peak]))
        """,
        framework,
        imports=IMPORTS[framework],
    )
    assert most == 0
    assert weights[1] == 193_600 * 10_256 * 4
    assert "No batch fits in 16 GB" in verdict
    assert f"Make {weights[0]} smaller" in " ".join(verdict.split())
    assert least < weights[1] / 2
    assert used < 1.5e9


@linux
def test_the_peak_is_near_the_measured_one(framework):
    done = run_python(
        ROOT / "benchmarks" / "estimate_accuracy.py", framework, "--json", "--rows=0.5"
    )
    errors = {
        row["model"]: row["estimated"] / row["measured"] - 1 for row in json.loads(done.stdout)
    }
    allowed = {"MLP": 0.1, "transformer": 0.1, "conv net": 0.15, "LSTM": 0.15}
    for model, most in allowed.items():
        assert abs(errors[model]) <= (most if framework == "torch" else 0.2), errors


def test_placeholders_do_not_stay_in_a_cache(framework):
    job = make_job(framework)
    build, names = functools.cache(job.build), functools.cache(lambda: object())
    name = []

    def step(state, x):
        name.append(names())
        return job.step(state, x)

    membridge.estimate(lambda: build(), step, job.x)
    assert np.isfinite(float(job.step(build(), job.x)))
    assert names() is name[0]


def test_a_real_model_in_a_class_attribute_is_left_as_it_was(framework):
    def losses(estimated):
        job = make_job(framework)
        job.seed()

        class Settings:
            state = job.build()

        def step(_, x):
            Settings.loss = job.step(Settings.state, x)

        if estimated:
            with contextlib.suppress(*[membridge.UsageError] * (framework == "jax")):
                membridge.estimate(job.build, step, job.x)
        assert not hasattr(Settings, "loss")
        return [float(job.step(Settings.state, job.x)) for _ in range(3)]

    assert losses(estimated=True) == losses(estimated=False)


@linux
def test_the_guard_trains_in_the_least_memory_which_is_far_below_the_peak(framework):
    done = run_python(
        "-m", "tests.conformance.estimate_capped", framework, imports=IMPORTS[framework]
    )
    report = json.loads(done.stdout.splitlines()[-1])
    assert report["least"] < 0.2 * report["peak"]
    assert report["at the least"] <= (0 if framework == "torch" else 1e-5)
    assert 1 <= report["slowdown"] < 5  # Tiles alone move nothing.
