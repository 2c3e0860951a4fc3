"""TensorFlow steps of 205 MB of activations under real caps of 94 MB, and what segments keep."""

import json
import sys

import pytest

from tests.conformance import IMPORTS
from tests.scripts import run_code, run_python

STEPS = {
    "host": ["function", "xla", "mirrored", "session"],
    "onednn": ["function"],
    "gpu": ["function"],
}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a data limit")
@pytest.mark.parametrize("way", STEPS)
def test_the_shortage_is_foreseen_and_the_weights_are_right(way):
    imports = () if way == "onednn" else IMPORTS["tensorflow"]  # oneDNN is chosen at import.
    done = run_python("-m", "tests.tensorflow.paging_capped", way, *STEPS[way], imports=imports)
    expected = {"same": True, "moved": [True, True], "ooms": 0}
    assert json.loads(done.stdout.splitlines()[-1]) == dict.fromkeys(STEPS[way], expected)


LARGE_CONSTANTS = """
    import os
    os.environ.update(TF_CPU_ALLOCATOR_USE_BFC="true")  # It counts the bytes in use.
    import json, numpy as np, tensorflow as tf, membridge
    from membridge_tensorflow.paging.running import tensors
    from tests.tensorflow.paging_steps import saved

    ROWS, WIDTH = 1009, 251
    x = tf.random.stateless_normal([ROWS, WIDTH], [1, 2])
    w = tf.Variable(tf.random.stateless_normal([WIDTH, WIDTH], [3, 4]) / 16)
    scales = np.linspace(0, 1, WIDTH, dtype="float32")[None]
    mask = lambda: tf.range(ROWS)[:, None] > tf.range(WIDTH)
    losses = {
        "mean": lambda y: tf.reduce_mean(y**2),
        "mask": lambda y: tf.reduce_sum(y * tf.cast(mask(), "float32")),
        "zeros": lambda y: tf.reduce_sum(tf.where(y > 0, y, tf.zeros_like(y))),
        "tiled": lambda y: tf.reduce_sum(y * tf.tile(scales, [ROWS, 1])),
    }
    tensors.free = lambda context, pool: 13 * ROWS * WIDTH * 4
    in_use = lambda: tf.config.experimental.get_memory_info("CPU:0")["current"]

    def gradient(loss, x):
        with tf.GradientTape() as tape:
            for _ in range(10):
                x = tf.tanh(x @ w)
            total = loss(x)
        return tape.gradient(total, w)

    report, steps = {}, []
    for name, loss in losses.items():
        step = membridge.guard(tf.function(lambda x, loss=loss: gradient(loss, x)))
        expected, before = gradient(loss, x).numpy(), in_use()
        earlier = saved()
        error = np.abs(step(x).numpy() - expected).max() / np.abs(expected).max()
        report[name] = {
            "same": bool(error < 1e-5),
            "moved": saved() > earlier,
            "layers kept": round((in_use() - before) / (ROWS * WIDTH * 4)),
        }
        steps.append(step)  # Its segments go when it does.
    print(json.dumps(report))
"""


def test_segments_keep_no_large_constant_that_the_plan_does_not_count():
    expected = {"same": True, "moved": True, "layers kept": 0}
    report = run_code(LARGE_CONSTANTS, imports=IMPORTS["tensorflow"])
    assert report == dict.fromkeys(["mean", "mask", "zeros", "tiled"], expected)


LARGER_THAN_MEMORY = """
    import os, sys
    os.environ.update(KERAS_BACKEND="tensorflow", TF_ENABLE_ONEDNN_OPTS="1")
    import json, re, keras, numpy as np, membridge

    def status(field):
        return 1024 * int(re.search(field + ":(.*)kB", open("/proc/self/status").read())[1])

    x = np.random.default_rng(0).normal(size=(26, 1531)).astype("float32")

    def fitted():
        keras.utils.set_random_seed(0)
        layers = [keras.layers.Dense(1531, "tanh") for _ in range(16)]
        model = keras.Sequential([keras.Input([1531]), *layers])
        model.compile(keras.optimizers.SGD(0.1, momentum=0.9), "mse")
        model.fit(x, x, 13, shuffle=False, verbose=0)
        return model

    imports = status("VmRSS")
    with membridge.limit(headroom="190MB"), membridge.protect():
        model = fitted()
        model.save_weights(sys.argv[1])
        model.fit(x, -x, 13, shuffle=False, verbose=0)
        model.load_weights(sys.argv[1])
        got = model.predict(x, verbose=0)
    peak = status("VmHWM") - imports
    error = abs(got - fitted().predict(x, verbose=0)).max()
    print(json.dumps({"peak": peak, "error": float(error)}))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a data limit")
def test_keras_builds_fits_saves_and_loads_300_mb_of_state_in_190(tmp_path):
    report = run_code(LARGER_THAN_MEMORY, tmp_path / "model.weights.h5")
    assert report["error"] < 1e-5
    assert report["peak"] < 260e6  # The limit does not count the libraries' code that is read in.


REUSE = """
    import json, re, resource, numpy as np, tensorflow as tf, membridge

    def status(field):
        return 1024 * int(re.search(field + ":(.*)kB", open("/proc/self/status").read())[1])

    @tf.function(autograph=False)
    def gradient(first):
        x = first
        for _ in range(23):  # Each axis is summed along, so there are no tiles.
            x = tf.tanh(x + tf.cumsum(tf.cumsum(x, 0), 1) / 1e6)
        return tf.gradients(x, first)[0]

    x = tf.constant(np.random.default_rng(0).normal(size=(1009, 1009)), tf.float32)
    with membridge.limit(headroom="100MB"), membridge.protect() as protection:
        gradient(x)
        open("/proc/self/clear_refs", "w").write("5")
        start, faults = status("VmRSS"), resource.getrusage(resource.RUSAGE_SELF).ru_minflt
        room, got = membridge.usage().host.free, gradient(x)
        faults = resource.getrusage(resource.RUSAGE_SELF).ru_minflt - faults
        over = status("VmHWM") - start - room
    same = bool(np.allclose(got, gradient(x), 1e-4, 1e-6))
    moved = protection.paged + protection.recomputed
    print(json.dumps([same, moved, over, faults * resource.getpagesize() / x.numpy().nbytes]))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a data limit")
def test_segments_use_freed_memory_again_and_stay_within_the_limit():
    same, moved, over, fresh_tensors = run_code(REUSE, imports=IMPORTS["tensorflow"])
    assert same
    assert moved
    assert over < 0
    assert fresh_tensors < 50  # With a mapping for each, it is over 100.
