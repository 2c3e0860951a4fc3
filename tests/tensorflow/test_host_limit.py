"""TensorFlow under a host limit, with oneDNN and many threads, in a process of its own."""

import sys

import pytest

from tests.scripts import run_code

NEARLY_FULL = """
    import json, os, time, numpy as np, membridge
    os.environ.update(TF_ENABLE_ONEDNN_OPTS="1")
    os.environ.update(TF_NUM_INTRAOP_THREADS="32", TF_NUM_INTEROP_THREADS="32")
    limit = membridge.limit(headroom="2GB")
    import tensorflow as tf

    def outcome(work):
        try:
            with membridge.limit(headroom="10MB"):
                return bool(np.all(work()))
        except Exception as error:
            return membridge.is_oom(error) and "refused"

    def gradient(images):
        backward = tf.compat.v1.nn.conv2d_backprop_filter
        return backward(images, [5, 5, 8, 8], images, [1] * 4, "SAME") > 0

    images, data = np.ones((32, 48, 48, 8), "float32"), np.ones(20_000_000, "float32")
    report = {"first op": outcome(lambda: tf.constant(1))}
    report["scratch"] = outcome(lambda: gradient(images))
    report["result"] = outcome(lambda: tf.ones((10_000, 10_000)))
    report["product"] = outcome(lambda: tf.ones((4000, 1)) @ tf.ones((1, 4000)))
    report["from numpy"] = outcome(lambda: tf.constant(data))
    graph = tf.function(lambda: tf.fill((10_000, 10_000), tf.random.uniform([])))
    report["graph with no pager"] = outcome(graph.get_concrete_function())

    used = membridge.usage().host.used
    tf.ones((5000, 5000)) + 1
    report["keeps no pool"] = membridge.usage().host.used - used < 20e6

    with tf.Graph().as_default():
        fed = tf.compat.v1.placeholder("float32", images.shape)
        fetched = gradient(fed)
        with membridge.protect():
            run = lambda: tf.compat.v1.Session().run(tf.shape(fetched), {fed: images})
            report["session"] = outcome(run)
    print(json.dumps(report))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps host memory")
def test_tensors_are_refused_and_scratch_space_and_threads_are_not():
    assert run_code(NEARLY_FULL) == {
        **dict.fromkeys(["first op", "scratch", "keeps no pool", "session"], True),
        **dict.fromkeys(["result", "product", "from numpy", "graph with no pager"], "refused"),
    }
