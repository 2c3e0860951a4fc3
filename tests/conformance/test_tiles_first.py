"""A compiled step that is short of memory runs in tiles, and only slices are sampled."""

import sys

import pytest

from tests.conformance import IMPORTS
from tests.scripts import run_code

SCRIPT = """
import json, os, sys
engine = os.environ["KERAS_BACKEND"] = sys.argv[1]
if engine != "tensorflow":
    sys.modules["tensorflow"] = None
import keras, membridge, numpy as np
from keras import layers, ops
from membridge._slices.check import Check

checks, run = [], Check.run
Check.run = lambda *arguments, **options: checks.append(1) or run(*arguments, **options)
draw = np.random.default_rng(0)
x, y, first, second = (
    draw.normal(0, 0.1, shape).astype("float32")
    for shape in [(10_007, 3), (10_007, 1), (3, 4096), (4096, 1)]
)

def loss(weight, x):
    return ops.mean(ops.square(ops.tanh(x @ weight) @ second))

if engine == "jax":
    import jax
    gradient = jax.jit(jax.grad(loss))
else:
    import tensorflow as tf

    @tf.function(autograph=False)
    def gradient(weight, x):
        with tf.GradientTape() as tape:
            tape.watch(weight)
            value = loss(weight, x)
        return tape.gradient(value, weight)

def split(**options):
    guard = membridge.guard(split="x", **options)(lambda x: gradient(first, x))
    return guard, lambda: guard(x)

def attach(**options):
    def dense(weight, activation=None):
        given = lambda shape, dtype: weight
        return layers.Dense(weight.shape[1], activation, False, kernel_initializer=given)

    model = keras.Sequential([keras.Input((3,)), dense(first, "tanh"), dense(second)])
    model.compile("sgd", "mse")

    def step():
        model.train_on_batch(x, y)
        return model.get_weights()[0] - first

    return membridge.attach(model, **options), step

report = {}
for way in split, attach:
    expected = np.asarray(way()[1]())
    for options in {}, {"max_slice": 512}:
        (guard, step), before = way(**options), len(checks)
        with membridge.limit(headroom="150MB"):
            error = np.linalg.norm(np.asarray(step()) - expected) / np.linalg.norm(expected)
        facts = guard.last.outcome, guard.last.tiled > 0, len(checks) > before, bool(error < 1e-3)
        report[" ".join([way.__name__, *options])] = facts
print(json.dumps(report))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps host memory")
def test_tiles_go_before_slices_and_need_no_check(framework):
    if framework == "torch":
        pytest.skip("eager code is not tiled across operators")
    report = run_code(SCRIPT, framework, imports=IMPORTS[framework])
    tiles, slices = ["whole", True, False, True], ["split", False, True, True]
    assert report == {
        "split": tiles,
        "split max_slice": slices,
        "attach": tiles,
        "attach max_slice": slices,
    }
