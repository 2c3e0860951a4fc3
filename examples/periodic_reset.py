"""A TensorFlow 1 loop that adds ops at every step, kept level by a reset every 40 steps.

The loop is run twice. With resets the graph stays small, and the weights are the same to the bit.
"""

import logging
import tempfile
import time

import numpy as np
import tensorflow.compat.v1 as tf

import membridge

tf.disable_eager_execution()
logging.getLogger("membridge").addHandler(logging.StreamHandler())
logging.getLogger("membridge").setLevel(logging.INFO)

rng = np.random.default_rng(0)
features = rng.normal(size=(160, 32, 20)).astype("float32")
batches = [(x, x[:, :5].argmax(1)) for x in features]


def build():
    x, y = tf.placeholder("float32", (None, 20)), tf.placeholder("float32", (None, 5))
    weights = tf.get_variable("weights", initializer=tf.zeros((20, 5)))
    loss = tf.losses.softmax_cross_entropy(y, x @ weights)
    count = tf.train.get_or_create_global_step()
    rate = tf.train.exponential_decay(0.05, count, 50, 0.5)
    update = tf.train.AdamOptimizer(rate).minimize(loss, count)
    sess = tf.Session()
    sess.run(tf.global_variables_initializer())

    def step(inputs, labels):
        targets = sess.run(tf.one_hot(labels, 5))  # The leak: new ops at every step.
        sess.run(update, {x: inputs, y: targets})

    return {"sess": sess, "weights": weights, "step": step}


def train(reset_every):
    tf.reset_default_graph()
    most_ops, seconds = 0, []
    with (
        tempfile.TemporaryDirectory() as folder,
        membridge.Session(build, folder, reset_every=reset_every) as session,
    ):
        for inputs, labels in session.steps(batches):
            started = time.perf_counter()
            session["step"](inputs, labels)
            seconds.append(time.perf_counter() - started)
            most_ops = max(most_ops, len(tf.get_default_graph().get_operations()))
        print(
            f"reset_every={reset_every}: at most {most_ops} ops; a step took "
            f"{1000 * np.median(seconds[:40]):.0f} ms at first and "
            f"{1000 * np.median(seconds[-40:]):.0f} ms at the end"
        )
        return session["sess"].run(session["weights"]), most_ops


plain_weights, plain_ops = train(reset_every=None)
reset_weights, reset_ops = train(reset_every=40)
assert reset_ops < plain_ops / 2
assert np.array_equal(reset_weights, plain_weights)
print("The weights are identical.")
