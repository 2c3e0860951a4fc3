"""A TensorFlow 1 loop that builds `tf.one_hot` at every step: slowing, caught, and then flat."""

import statistics
import sys
import time

import numpy as np
import tensorflow as tf

import membridge

v1 = tf.compat.v1
STEPS, CLASSES = 150, 10


def train(encode, session, step, inputs, targets, steps):
    """Returns the ops that the loop added to the graph, and prints how its steps changed."""
    random, times, ops = np.random.default_rng(0), [], session.graph.version
    for _ in steps:
        start = time.perf_counter()
        labels = random.integers(CLASSES, size=32)
        session.run(step, {inputs: random.normal(size=(32, 20)), targets: encode(labels)})
        times.append(1000 * (time.perf_counter() - start))
    first, last = statistics.median(times[:20]), statistics.median(times[-20:])
    added = session.graph.version - ops
    print(f"   {first:.1f} ms a step at first, {last:.1f} ms at the end; {added} new ops")
    return added


def main():
    with tf.Graph().as_default(), v1.Session() as session:
        inputs = v1.placeholder(tf.float32, [None, 20])
        targets = v1.placeholder(tf.float32, [None, CLASSES])
        logits = inputs @ v1.get_variable("weights", [20, CLASSES])
        loss = tf.reduce_mean(tf.nn.softmax_cross_entropy_with_logits(targets, logits))
        model = session, v1.train.AdamOptimizer().minimize(loss), inputs, targets
        session.run(v1.global_variables_initializer())

        def with_tensorflow(labels):
            return session.run(tf.one_hot(labels, CLASSES))

        def with_numpy(labels):
            return membridge.one_hot(labels, CLASSES)

        print("1. With tf.one_hot in the loop, every step is slower. The watch warns:")
        watched = membridge.watch(range(STEPS))
        grew = train(with_tensorflow, *model, watched)

        with membridge.finalize():
            print("2. Under finalize(), the first such step raises:")
            try:
                train(with_tensorflow, *model, range(STEPS))
                caught = False
            except membridge.GraphGrowthError as error:
                print(f"   {error}")
                caught = True

            print("3. With a numpy one-hot, the same lock has nothing to catch:")
            flat = train(with_numpy, *model, range(STEPS)) == 0

    warned = [finding.kind for finding in watched.findings] == ["ops"]
    return 0 if grew and warned and caught and flat else 1


if __name__ == "__main__":
    sys.exit(main())
