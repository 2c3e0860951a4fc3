"""Train on handwritten digits, lose most of the memory in mid-run, and learn the same weights.

The step has batch norm, dropout and its update inside. The shortage is real: `membridge.limit`
caps the process, and TensorFlow's allocator fails.
"""

import contextlib
import os
import subprocess
import sys

os.environ["CUDA_VISIBLE_DEVICES"] = ""  # The cap is on the host's memory.
os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")

import keras
import numpy as np
import tensorflow as tf
from keras import layers
from sklearn.datasets import load_digits

import membridge

if sys.platform != "linux":
    sys.exit("This example needs Linux, to cap its own memory. The guard itself does not.")

# From here on, freed tensors go back at once. Otherwise a step could fit into what others freed.
membridge.limit("auto")
digits = load_digits()
images = np.float32(digits.images / 16).reshape(-1, 64, 1)
batches = list(zip(np.split(images, 3), np.split(digits.target, 3), strict=True)) * 2
SQUEEZED, HEADROOM = (2, 3), "100MB"


def train(squeeze, guard):
    keras.utils.set_random_seed(0)
    x = inputs = keras.Input([64, 1])
    for _ in range(8):
        x = layers.Dropout(0.05)(layers.BatchNormalization()(layers.Dense(48, "tanh")(x)))
    model = keras.Model(inputs, layers.Dense(10)(layers.Flatten()(x)))
    optimizer = keras.optimizers.SGD(0.02)

    @tf.function
    def step(x, y):
        with tf.GradientTape() as tape:
            logits = model(x, training=True)
            loss = tf.reduce_mean(tf.nn.sparse_softmax_cross_entropy_with_logits(y, logits))
        optimizer.apply(tape.gradient(loss, model.trainable_weights), model.trainable_weights)
        return loss

    if guard:
        step = membridge.guard(step)  # The only change.

    for index, (x, y) in enumerate(batches):
        short = squeeze and index in SQUEEZED
        with membridge.limit(headroom=HEADROOM) if short else contextlib.nullcontext():
            loss = step(x, y)
        if guard:
            saved = step.last.tiled + step.last.paged + step.last.recomputed
            print(f"   step {index}  loss {loss:.3f}  kept out of memory {saved / 1e6:.0f} MB")
    return np.concatenate(model.get_weights(), axis=None)


if sys.argv[1:] == ["unguarded"]:
    train(squeeze=True, guard=False)
    sys.exit()

print("1. With all the memory it wants")
expected = train(squeeze=False, guard=False)
print(f"   finished {len(batches)} steps")

print(f"2. With {HEADROOM} to spare in steps {SQUEEZED}")
# With no guard TensorFlow may abort, so this run gets a process of its own.
plain = subprocess.run([sys.executable, __file__, "unguarded"], capture_output=True, text=True)
signs = ("OOM when", "bad_alloc", "ResourceExhaustedError", "could not create")
last_words = [line for line in plain.stderr.splitlines() if any(sign in line for sign in signs)]
if not (plain.returncode and last_words):
    sys.exit(f"The plain loop was expected to run out of memory.\n{plain.stderr}")
print(f"   died: {last_words[-1].strip()}")

print("3. The same, with the guard")
difference = abs(train(squeeze=True, guard=True) - expected).max()
assert difference < 1e-5, difference
print(f"The weights and running statistics of runs 1 and 3 differ by at most {difference:.0e}.")
