"""Sessions on real training jobs, against the same job with no session."""

import functools
import shutil
import signal
import warnings

import numpy as np
import pytest

import membridge
from tests.conformance import IMPORTS
from tests.conformance import checkpoint_jobs as jobs
from tests.scripts import ROOT, run_code, run_python

pytestmark = pytest.mark.filterwarnings("error::membridge._checkpoint.errors.ResumeWarning")

MB = 1_000_000


def pytest_generate_tests(metafunc):
    if "style" in metafunc.fixturenames:
        frameworks = metafunc.config.frameworks
        metafunc.parametrize("style", [s for name in frameworks for s in jobs.STYLES[name]])
    if "leak" in metafunc.fixturenames:
        leaks = [leak for name in metafunc.config.frameworks for leak in LEAKS[name]]
        metafunc.parametrize("leak", leaks)


@functools.cache
def uninterrupted(style):
    return jobs.train_plainly(jobs.JOBS[style])


def test_resets_leave_training_bit_identical(style, tmp_path):
    weights, steps = jobs.train_in_session(jobs.JOBS[style], tmp_path, reset_every=8)
    assert steps == 15
    assert weights == uninterrupted(style)


def test_a_kill_and_a_restart_leave_training_bit_identical(style, tmp_path):
    (imports,) = (IMPORTS[name] for name in IMPORTS if style in jobs.STYLES[name])
    killed = run_python("-m", jobs.__name__, style, tmp_path, 11, check=False, imports=imports)
    assert killed.returncode == -signal.SIGKILL, killed.stderr
    weights, steps = jobs.train_in_session(jobs.JOBS[style], tmp_path)
    assert steps == 15 - 8
    assert weights == uninterrupted(style)


def test_a_session_of_version_1_still_resumes(style, tmp_path):
    shutil.copytree(ROOT / "tests/fixtures/checkpoint-v1" / f"session-{style}", tmp_path / "old")
    weights, steps = jobs.train_in_session(jobs.JOBS[style], tmp_path / "old")
    assert steps == 15 - 8
    # Another processor rounded its first steps. Adam turns that into whole steps for the bias
    # before batch norm, whose gradient is only rounding, and so also for the running mean.
    floats = [
        [np.frombuffer(each, "f4") for each in run] for run in (weights, uninterrupted(style))
    ]
    kernels = [pair for pair in zip(*floats, strict=True) if pair[0].size == 4 * 8]
    np.testing.assert_allclose(*kernels[0], atol=1e-3)


def test_a_reset_names_the_variable_that_holds_the_old_model(style, tmp_path):
    if style == "linen":
        pytest.skip("immutable arrays cannot go out of date")
    name = "session" if style == "graph" else "model"
    with membridge.Session(jobs.JOBS[style].build, tmp_path) as session:
        jobs.JOBS[style].train(session, *next(iter(jobs.Shuffled())))
        before = jobs.as_bytes(jobs.JOBS[style].weights(session))
        forgotten_alias = session[name]
        with pytest.raises(membridge.Error, match="forgotten_alias") as caught:
            session.reset()
        del forgotten_alias
        session.reset()  # The error, which is still here, does not hold the model.
        assert repr(name) in str(caught.value)
        assert jobs.as_bytes(jobs.JOBS[style].weights(session)) == before


# Each of these adds at least 8 MB to its graph, or to what is compiled, at every step.


def summed_losses():
    import torch

    model, total = torch.nn.Linear(1, 1), [0]

    def step():
        total[0] = total[0] + model(torch.ones(2 * MB, 1)).sum()

    return {"model": model, "step": step}


def retraces():
    import tensorflow as tf

    weight = tf.Variable(1.0)
    traced = tf.function(lambda n: weight * np.random.rand(2 * MB).astype("float32"))
    counter = iter(range(1000))
    return {"weight": weight, "step": lambda: traced.get_concrete_function(next(counter))}


def ops_in_the_loop():
    import tensorflow as tf

    with tf.Graph().as_default() as graph:
        weight = tf.Variable(1.0)
        session = tf.compat.v1.Session()
        session.run(weight.initializer)

    def step():
        with graph.as_default():
            tf.constant(np.random.rand(MB))
        session.run(weight)

    return {"session": session, "step": step}


_counter = iter(range(1000))


def _with_new_constant(weight, n):
    return weight * np.random.rand(2 * MB).astype("float32")


def recompiles():
    import jax

    weight = jax.numpy.ones(())
    # The function outlives the reset, so only clearing JAX's caches frees its traces.
    step = jax.jit(_with_new_constant, static_argnums=1)
    return {"weight": weight, "step": lambda: step.trace(weight, next(_counter))}


LEAKS = {"torch": [summed_losses], "tensorflow": [retraces, ops_in_the_loop], "jax": [recompiles]}


def growth_without_and_with_resets(leak, trigger, folder):
    def used():
        return membridge.usage().host.used

    with membridge.Session(leak, f"{folder}/first") as session:
        membridge.release()
        start = used()
        for _ in range(5):
            session["step"]()
        grown = used() - start
        session.reset()

    start, most = used(), 0
    option = {trigger: 5 if trigger == "reset_every" else start + grown}
    with membridge.Session(leak, f"{folder}/second", **option) as session:
        for _ in session.steps(range(14)):
            session["step"]()
            most = max(most, used() - start)
    return grown, most


@pytest.mark.parametrize("trigger", ["reset_every", "reset_above"])
def test_a_growing_graph_levels_off(leak, trigger, tmp_path):
    # In a new process, since a used one serves the leak from what earlier tests freed.
    code = f"""
        import json, sys, warnings, membridge
        from {__name__} import {leak.__name__} as leak, growth_without_and_with_resets as measure
        warnings.simplefilter("error", membridge.ResumeWarning)
        print(json.dumps(measure(leak, *sys.argv[1:])))
    """
    (imports,) = (IMPORTS[name] for name in IMPORTS if leak in LEAKS[name])
    grown, most = run_code(code, trigger, tmp_path, imports=imports)
    assert grown > 30 * MB
    assert most < 2 * grown  # With no resets it would be 2.8 times.


def compiled_step(framework):
    """A `build` whose guarded, compiled step returns the gradient of mean((w * x) ** 2)."""

    def build():
        if framework == "torch":
            import torch

            w = torch.nn.Parameter(torch.ones(()))
            loss = torch.compile(lambda x: ((w * x) ** 2).mean(), backend="eager")

            def gradient(w, x):
                (value := loss(torch.from_numpy(x))).backward()
                return value

        elif framework == "tensorflow":
            import tensorflow as tf

            w = tf.Variable(1.0)

            @tf.function(autograph=False)
            def gradient(w, x):
                return tf.gradients(tf.reduce_mean((w * x) ** 2), w)[0]

        else:
            import jax

            w, gradient = jax.numpy.ones(()), jax.jit(jax.grad(lambda w, x: ((w * x) ** 2).mean()))
        return {"w": w, "step": membridge.guard(gradient, split="x", max_slice=4, finalize_after=2)}

    return build


def test_resets_are_not_growth_to_a_guard_or_to_finalize(framework, tmp_path, request):
    if framework == "torch":  # torch 2.6 compiles each shape again for calls that are followed.
        (more := pytest.importorskip("torch._dynamo").config.patch(cache_size_limit=32)).__enter__()
        request.addfinalizer(lambda: more.__exit__(None, None, None))
    warnings.filterwarnings("ignore", "The session would save a stale")  # It makes no update.
    x = np.arange(7, dtype="float32")
    with membridge.Session(compiled_step(framework), tmp_path, reset_every=3) as session:
        session["step"](session["w"], x)
        with membridge.finalize():
            results = [float(session["step"](session["w"], x)) for _ in session.steps(range(5))]
            assert session["step"].last.outcome == "split"
            with pytest.raises(membridge.GraphGrowthError):
                [session["step"](session["w"], x[:1].reshape([1] * n)) for n in range(2, 20)]
    assert results == pytest.approx([13 if framework == "torch" else 26] * 5)


def test_a_guard_that_outlives_a_reset_does_not_hold_the_old_model(framework, tmp_path):
    job = jobs.JOBS[jobs.STYLES[framework][0]]
    with membridge.Session(job.build, tmp_path, reset_every=1) as session:
        step = membridge.guard(job.train)
        for x, y in session.steps(list(jobs.Shuffled())[:1]):
            step({name: session[name] for name in session}, x, y)
    assert step.stats.calls == session.step == 1


def dropout(framework):
    """A model, and a function that gives it another rate."""
    if framework == "torch":
        import torch

        model = torch.nn.Sequential(torch.nn.LazyLinear(2), torch.nn.Dropout())
        model(torch.ones(3))
        return {"model": model, "change": lambda: setattr(model[1], "p", 0.25)}
    if framework == "tensorflow":
        import keras

        model = keras.layers.Dropout(0.5)
    else:
        from flax import nnx

        model = nnx.Dropout(0.5)
    return {"model": model, "change": lambda: setattr(model, "rate", 0.25)}


def test_a_reset_keeps_a_number_that_the_run_set_on_a_frameworks_layer(framework, tmp_path):
    with membridge.Session(functools.partial(dropout, framework), tmp_path) as session:
        session["change"]()
        session.reset()
        session.reset()
        assert (session["model"][1].p if framework == "torch" else session["model"].rate) == 0.25


def test_an_optimizer_that_build_does_not_return_is_kept(style, tmp_path):
    if style not in ("torch", "keras"):
        pytest.skip("its step is given the optimizer")

    class Forgetful(type(jobs.JOBS[style])):
        def build(self):
            return {name: x for name, x in super().build().items() if name in ("model", "step")}

    assert jobs.train_in_session(Forgetful(), tmp_path, reset_every=8)[0] == uninterrupted(style)
