"""TensorFlow's private names that checkpoints and resets rely on."""

import contextlib
from collections.abc import Iterator
from typing import Any

import tensorflow as tf

from membridge.backend import Opaque, find_private, stored_values


def _context() -> Any:
    context = find_private("tensorflow.python.eager.context", "context")
    return context and context()


def is_in_graph(variable: Any) -> bool:
    return getattr(
        variable, "_in_graph_mode", not tf.compat.v1.executing_eagerly_outside_functions()
    )


def handles(variable: Any) -> list[Any]:
    """A traced function keeps a variable's handle, and not the variable."""
    handle = getattr(variable, "_handle", None)
    return [variable] if handle is None else [variable, handle]


def attributes(module: Any) -> dict[str, Any]:
    """Those that the user set, without TensorFlow's own books."""
    return {
        name: value
        for name, value in vars(module).items()
        if not name.startswith("_self_") and name not in ("_save_counter", "save_counter")
    }


def traced_operations(function: Any) -> Iterator[Any]:
    """The ops of every graph that a `tf.function` has traced so far."""
    cache = getattr(function, "_function_cache", None)
    for concrete in cache.values() if cache is not None else ():
        yield from concrete.graph.get_operations()


def global_generator() -> Any:
    """None until it is first used. The public getter would make one."""
    return find_private("tensorflow.python.ops.stateful_random_ops", "global_generator")


def op_seed_generator() -> Any:
    """After `tf.random.set_seed`, each eager random op takes its seed from this `random.Random`."""
    return getattr(_context(), "_rng", None)


def op_seeds() -> dict[str, Opaque]:
    opened = stored_values.open_generator(op_seed_generator())
    if opened is None:
        return {}

    def put(read: Any) -> None:
        opened.set(read)
        clear_kernels()  # A kernel that is cached for one of these seeds has moved on since.

    return {"tensorflow.op_seeds": Opaque(opened.kind, opened.get, put)}


def clear_kernels() -> None:
    with contextlib.suppress(AttributeError):
        _context().clear_kernel_cache()
