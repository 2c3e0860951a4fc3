"""Under MirroredStrategy the guard goes around `strategy.run`, and slices each replica's rows."""

import numpy as np
import tensorflow as tf

import membridge

cpu = tf.config.list_physical_devices("CPU")[0]
tf.config.set_logical_device_configuration(cpu, [tf.config.LogicalDeviceConfiguration()] * 2)
strategy, BATCH = tf.distribute.MirroredStrategy(["CPU:0", "CPU:1"]), 38
with strategy.scope():
    weights = tf.Variable(tf.random.stateless_normal([8, 3], [0, 0]))
rows = tf.data.Dataset.from_tensor_slices(tf.random.stateless_normal([BATCH, 8], [0, 1]))
x = next(iter(strategy.experimental_distribute_dataset(rows.batch(BATCH))))


@tf.function
def step(x):
    def on_replica(x):
        with tf.GradientTape() as tape:
            losses = tf.reduce_sum(tf.tanh(x @ weights) ** 2, 1)
            loss = tf.nn.compute_average_loss(losses, global_batch_size=BATCH)
        return tape.gradient(loss, weights)

    return strategy.reduce("SUM", strategy.run(on_replica, (x,)), axis=None)


# The loss is divided by a fixed number, so the slices' gradients add up.
guarded = membridge.guard(step, split="x", reduction="sum", max_slice=16)
np.testing.assert_allclose(guarded(x), step(x), atol=1e-6)
print(f"Slices of {guarded.last.slices} rows over 2 replicas gave the whole batch's gradient.")
