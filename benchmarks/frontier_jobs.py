"""What the frameworks' jobs in `frontier.py` have in common.

Each `frontier_FRAMEWORK.py` has `MODELS`; `peers(model)`, which gives each peer's options;
`warm_up()`, which loads what counts as imports; and `build(model, guard, **options)`, which returns
a `Job`. With `split=True` the guard goes on the gradients, and the update stays outside.

No model has dropout, with which accumulation and the cached loss would not be exact.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

MODELS = ("conv", "transformer", "contrastive")
DEPTH, CHANNELS, WIDTH, HEADS, WORDS, CLASSES = 6, 32, 128, 4, 251, 10
RATE, MOMENTUM, SCALE = 0.01, 0.9, 20.0


class Job(NamedTuple):
    step: Callable
    """Takes one step, and waits for it."""
    weights: Callable


def batch(model):
    """Images or tokens with their labels, or else queries with their answers."""
    rng = np.random.default_rng(0)
    if model == "contrastive":
        return tuple(rng.integers(WORDS, size=(2, 32, 48)))
    if model == "conv":
        x = rng.normal(size=(32, 32, 32, 3)).astype("float32")
    else:
        x = rng.integers(WORDS, size=(24, 128))
    return x, rng.integers(CLASSES, size=len(x))


def checkpoints(name):
    """Each option lists the spans of blocks that are recomputed, as an expert would try them."""
    return {
        f"{name}, 3 blocks": {"spans": [(i, i + 1) for i in range(3)]},
        f"{name}, each block": {"spans": [(i, i + 1) for i in range(DEPTH)]},
    }


def accumulation(model):
    """It is not exact with batch norm, nor with a loss that compares rows."""
    sizes = (6, 1) if model == "transformer" else ()
    return {f"accumulation, by {rows}": {"rows": rows} for rows in sizes}


def stretches(spans):
    """All the blocks in order: the numbers of each stretch, and whether it is recomputed."""
    rest = range(spans[-1][1] if spans else 0, DEPTH)
    return [*((range(*span), True) for span in spans), (rest, False)]
