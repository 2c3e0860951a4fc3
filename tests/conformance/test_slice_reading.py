"""The slice check reads from the tiles' axis rules whether an operator keeps the rows apart."""

import importlib
from types import SimpleNamespace

import numpy as np
import pytest

from membridge._slices import reading
from membridge._slices.tape import Tape

OPTIONS = SimpleNamespace(reduction="mean", weight=None, merge=None)


def differences(x, axis):
    return x[1:] - x[:-1] if axis == 0 else x[:, 1:] - x[:, :-1]


def along(operator, axis):
    return lambda x: operator(x, axis)


def on_torch():
    import torch

    def normalised(x, axis):
        statistics = torch.zeros(x.shape[1]), torch.ones(x.shape[1])
        return torch.nn.functional.batch_norm(x, *statistics, training=axis == 0)

    own = {
        "running sum": torch.cumsum,
        "softmax": torch.softmax,
        "reversal": lambda x, axis: x.flip(axis),
        "lookup": lambda x, axis: x.index_select(axis, torch.arange(x.shape[axis]) // 2),
        "normalisation": normalised,
    }
    return own, torch.tensor, [lambda f: f]


def on_tensorflow():
    import tensorflow as tf

    def softmax(x, axis):
        return tf.nn.softmax(x) if axis else tf.transpose(tf.nn.softmax(tf.transpose(x)))

    def for_any_rows(f):
        return tf.function(f, input_signature=[tf.TensorSpec([None, 11])], autograph=False)

    own = {
        "running sum": tf.cumsum,
        "softmax": softmax,
        "reversal": lambda x, axis: tf.reverse(x, [axis]),
        "lookup": lambda x, axis: tf.gather(x, tf.range(tf.shape(x)[axis]) // 2, axis=axis),
    }
    return own, tf.constant, [lambda f: f, for_any_rows]


def on_jax():
    import jax
    import jax.numpy as jnp

    def picked(x, axis):
        """The usual way to take each row's label has a scatter in its gradient."""
        x = jnp.flip(x, axis)
        return jax.grad(lambda x: x[jnp.arange(len(x)), jnp.ones(len(x), int)].sum())(x) * x

    own = {
        "running sum": jnp.cumsum,
        "sort": jnp.sort,
        "reversal": picked,
        "lookup": lambda x, axis: jnp.take(x, jnp.arange(x.shape[axis]) // 2, axis),
    }
    return own, jnp.asarray, [jax.jit]


def doubt_about(framework, function, tensor):
    record = importlib.import_module(f"membridge_{framework}.guard.steps").record
    tapes = [Tape(True, rows) for rows in (7, 5)]
    for tape in tapes:
        x = tensor(np.random.default_rng(0).normal(size=(tape.rows, 11)).astype(np.float32))
        with record(tape):
            result = function(x)
        tape.finish([result])
    return reading.read(tapes, OPTIONS).doubt.what


@pytest.mark.parametrize("axis", [0, 1])
def test_an_operator_is_doubted_only_along_the_rows(framework, axis):
    operators, tensor, forms = globals()[f"on_{framework}"]()
    for name, operator in (operators | {"differences": differences}).items():
        for form in forms:
            doubt = doubt_about(framework, form(along(operator, axis)), tensor)
            assert ("across the rows" in doubt) if axis == 0 else not doubt, (name, doubt)
