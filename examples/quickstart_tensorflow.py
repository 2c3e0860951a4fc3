"""Train on handwritten digits, lose most of the memory in mid-run, and learn the same weights.

The shortage is real: `membridge.limit` caps the process, and TensorFlow's allocator fails.
"""

import contextlib
import os
import sys

os.environ["TF_ENABLE_ONEDNN_OPTS"] = "0"  # oneDNN stalls for 10 s at each failed allocation.
os.environ["CUDA_VISIBLE_DEVICES"] = ""  # The cap is on the host's memory.
os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")

import keras
import numpy as np
import tensorflow as tf
from sklearn.datasets import load_digits

import membridge

if sys.platform != "linux":
    sys.exit("This example needs Linux, to cap its own memory. The guard itself does not.")

# TensorFlow aborts if a CPU kernel's scratch space meets the cap. One thread needs little of it.
tf.config.threading.set_intra_op_parallelism_threads(1)
keras.config.set_floatx("float64")
digits = load_digits()
batches = list(zip(np.split(digits.images / 16, 3), np.split(digits.target, 3), strict=True)) * 6
SQUEEZED, HEADROOM = range(5, 10), "140MB"


def train(squeeze, guard):
    keras.utils.set_random_seed(0)
    layers = [keras.layers.Dense(2048, "relu"), keras.layers.Flatten(), keras.layers.Dense(10)]
    model = keras.Sequential([keras.Input([8, 8]), *layers])
    optimizer = keras.optimizers.SGD(0.2, momentum=0.8)

    @tf.function
    def step(x, y):
        with tf.GradientTape() as tape:
            loss = tf.reduce_mean(tf.nn.sparse_softmax_cross_entropy_with_logits(y, model(x)))
        return loss, tape.gradient(loss, model.trainable_variables)

    if guard:
        step = membridge.guard(step, split=("x", "y"))  # The only change that your loop needs.

    for index, (x, y) in enumerate(batches):
        short = squeeze and index in SQUEEZED
        with membridge.limit(headroom=HEADROOM) if short else contextlib.nullcontext():
            loss, gradients = step(x, y)
            optimizer.apply(gradients, model.trainable_variables)
        if guard:
            print(f"   step {index:2}  loss {loss:.3f}  rows at once {max(step.last.slices)}")
    return np.concatenate(model.get_weights(), axis=None)


print("1. With all the memory it wants")
expected = train(squeeze=False, guard=False)
print(f"   finished {len(batches)} steps")

print(f"2. With {HEADROOM} to spare in steps {SQUEEZED[0]} to {SQUEEZED[-1]}")
try:
    train(squeeze=True, guard=False)
except tf.errors.ResourceExhaustedError as error:
    print(f"   died: {next(line for line in error.message.splitlines() if 'OOM when' in line)}")
else:
    sys.exit("The plain loop was expected to run out of memory.")

print("3. The same, with the guard")
difference = abs(train(squeeze=True, guard=True) - expected).max()
assert difference < 1e-9, difference
print(f"The weights of runs 1 and 3 are the same: they differ by at most {difference:.0e}.")
