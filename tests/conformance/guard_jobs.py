"""One small training job, written for each framework as its users would write it.

Out-of-memory errors are real: a slice with more rows than `job.room` asks the allocator for
terabytes, in the forward or the backward pass.
"""

import importlib

import numpy as np

from tests.unseen import Unseen

FEATURES, HIDDEN, CLASSES = 6, 11, 3
TOO_MANY_BYTES = 1 << 42
LEARNING_RATE = 0.05


def make_job(framework, **settings):
    return importlib.import_module(f"tests.conformance.guard_job_{framework}").Job(**settings)


def batches(count, rows=37, dtype="float64", seed=0):
    rng = np.random.default_rng(seed)
    return [
        (rng.normal(size=(rows, FEATURES)).astype(dtype), rng.integers(CLASSES, size=rows))
        for _ in range(count)
    ]


def initial_weights(dtype):
    rng = np.random.default_rng(1)
    shapes = [(FEATURES, HIDDEN), (HIDDEN, CLASSES)]
    return [(rng.normal(size=shape) / 2).astype(dtype) for shape in shapes]


def distance(a, b):
    """A NaN in any array gives NaN, which the builtin `max` would drop."""
    gaps = [np.abs(np.asarray(x) - np.asarray(y)).max() for x, y in zip(a, b, strict=True)]
    return float(np.max(gaps))


class BaseJob:
    """`function(x, y)` computes gradients, and `apply` updates with what that returned.

    Labels of -1 are masked. `loss` is "mean", "sum", "masked" or "contrastive".
    """

    def __init__(self, dtype="float64", loss="mean", norm=False, dropout=0.0, compiled=False):
        self.dtype, self.loss, self.norm, self.dropout = dtype, loss, norm, dropout
        self.compiled = compiled
        self.room, self.fails_in = None, "forward"
        self.after_forward = lambda rows: None
        self.after_backward = lambda rows: None
        self.rows_seen = Unseen()
        self.updates = 0
        self.build()

    def bytes_wanted(self, rows, where):
        too_many = self.room is not None and rows > self.room and where == self.fails_in
        return TOO_MANY_BYTES if too_many else 0

    def train(self, step, batch):
        self.clear_gradients()
        outputs = step(*self.tensors(batch))
        if outputs is not None:
            self.apply(outputs)
            self.updates += 1
        return outputs

    def clear_gradients(self):
        pass
