"""Train on handwritten digits, lose most of the memory in mid-run, and learn the same weights.

The shortage is real: `membridge.limit` caps the process, and XLA's allocator fails.
"""

import contextlib
import os
import sys
import time

# XLA aborts if a CPU kernel's scratch space meets the cap. One thread needs little of it.
os.environ["PJRT_NPROC"] = "1"

import jax
import jax.numpy as jnp
import numpy as np
from sklearn.datasets import load_digits

import membridge

if sys.platform != "linux":
    sys.exit("This example needs Linux, to cap its own memory. The guard itself does not.")

jax.config.update("jax_platforms", "cpu")  # The cap is on the host's memory.
jax.config.update("jax_enable_x64", True)
digits = load_digits()
batches = list(zip(np.split(digits.images / 16, 3), np.split(digits.target, 3), strict=True)) * 6
SQUEEZED, HEADROOM = range(5, 10), "135MB"


def cross_entropy(params, x, y):
    logits = jax.nn.relu(x @ params[0]).reshape(len(x), -1) @ params[1]
    return -(jax.nn.one_hot(y, 10) * jax.nn.log_softmax(logits)).sum(1).mean()


@jax.jit
def update(params, momentum, gradients):
    momentum = jax.tree.map(lambda m, g: 0.8 * m + g, momentum, gradients)
    return jax.tree.map(lambda p, m: p - 0.02 * m, params, momentum), momentum


def train(squeeze, guard):
    rng = np.random.default_rng(0)
    params = [jnp.asarray(rng.normal(0, 0.5 / a**0.5, (a, b))) for a, b in [(8, 1536), (12288, 10)]]
    momentum = jax.tree.map(jnp.zeros_like, params)

    @jax.jit
    def step(params, x, y):
        return jax.value_and_grad(cross_entropy)(params, x, y)

    if guard:
        step = membridge.guard(step, split=("x", "y"))  # The only change that your loop needs.

    for index, (x, y) in enumerate(batches):
        short = squeeze and index in SQUEEZED
        if short:
            time.sleep(0.2)  # XLA frees a step's buffers a moment after its results are ready.
        with membridge.limit(headroom=HEADROOM) if short else contextlib.nullcontext():
            loss, gradients = step(params, x, y)
            params, momentum = jax.block_until_ready(update(params, momentum, gradients))
        if guard:
            print(f"   step {index:2}  loss {loss:.3f}  rows at once {max(step.last.slices)}")
    return np.concatenate(params, axis=None)


print("1. With all the memory it wants")
expected = train(squeeze=False, guard=False)
print(f"   finished {len(batches)} steps")

print(f"2. With {HEADROOM} to spare in steps {SQUEEZED[0]} to {SQUEEZED[-1]}")
try:
    train(squeeze=True, guard=False)
except (RuntimeError, ValueError) as error:
    if not membridge.is_oom(error):
        raise
    print(f"   died: {error}")
else:
    sys.exit("The plain loop was expected to run out of memory.")

print("3. The same, with the guard")
difference = abs(train(squeeze=True, guard=True) - expected).max()
assert difference < 1e-9, difference
print(f"The weights of runs 1 and 3 are the same: they differ by at most {difference:.0e}.")
