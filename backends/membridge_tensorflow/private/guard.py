"""TensorFlow's private API for the guard. tests/tensorflow/test_private.py fails when it moves."""

import contextlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from typing import Any

from membridge.backend import Handler, Patch, find_private, unavailable


def _find(module: str, name: str | None = None) -> Any:
    return find_private(f"tensorflow.python.{module}", name)


class _Missing:
    """Stands for a type that has moved, so that nothing is an instance of it."""


PerReplica: Any = _find("distribute.values", "PerReplica") or _Missing
SlicesValue: Any = _find("framework.indexed_slices", "IndexedSlicesValue") or _Missing
Function: Any = _find("eager.polymorphic_function.polymorphic_function", "Function") or _Missing
_ResourceVariable = _find("ops.resource_variable_ops", "ResourceVariable")
BaseSession = _find("client.session", "BaseSession")
_ConcreteFunction = _find("eager.polymorphic_function.concrete_function", "ConcreteFunction")
_ReplicaThread = _find("distribute.mirrored_run", "_MirroredReplicaThread")
_func_graph = _find("framework.func_graph")
_context = _find("eager.context", "context_safe")
_callbacks, _draws = _find("framework.op_callbacks"), _find("ops.gen_stateless_random_ops_v2")
_EagerBase = _find("framework.ops", "_EagerTensorBase")
_python_functions = _find("ops.script_ops", "_py_funcs")
_could_record = _find("eager.record", "could_possibly_record")

# The subclass has its own copies of some, which hide those of its base.
VARIABLE_WRITERS = [
    (kind, name)
    for kind in (_ResourceVariable.__mro__[:2] if _ResourceVariable else ())
    for name in vars(kind)
    if name.startswith(("assign", "scatter_", "batch_scatter", "_strided_slice_assign"))
]


def patch_graph_calls(handler: Handler) -> Patch | None:
    """`handler(original, concrete_function, inputs, captured_inputs)` sees each graph that runs."""
    found = hasattr(_ConcreteFunction, "_call_flat")
    return Patch(_ConcreteFunction, "_call_flat", handler) if found else None


@contextlib.contextmanager
def eager_operations(callback: Callable[..., None]) -> Iterator[None]:
    """`callback(type, inputs, attributes, outputs)` follows each operation on this thread."""
    if _callbacks is None:
        unavailable("Reading the operations of a TensorFlow step")
        yield
        return

    def forward(*given: Any, op_name: Any = None, graph: Any = None) -> None:
        if graph is None:
            callback(*given[:4])

    _callbacks.add_op_callback(forward)
    try:
        yield
    finally:
        _callbacks.remove_op_callback(forward)


def patch_reads(handler: Handler, thorough: bool) -> list[Patch]:
    """`handler(original, tensor, ...)` sees Python take a tensor's value."""
    names = ("__bool__", *("__float__", "__int__", "__index__", "numpy") * thorough)
    return [Patch(_EagerBase, name, handler) for name in names if hasattr(_EagerBase, name)]


def patch_stateless_draws(handler: Handler) -> list[Patch]:
    """`handler(original, shape, key=..., ...)` sees each draw from a seed."""
    kinds = ("random_uniform", "random_uniform_int", "random_normal", "truncated_normal")
    names = [f"stateless_{kind}_v2" for kind in kinds]
    return [Patch(_draws, name, handler) for name in names if hasattr(_draws, name)]


def patch_tracing(handler: Handler) -> AbstractContextManager[None]:
    if not hasattr(_func_graph, "func_graph_from_py_func"):
        return contextlib.nullcontext()
    return Patch(_func_graph, "func_graph_from_py_func", handler, every_thread=True)


def patch_replica_threads(context: Callable[[], AbstractContextManager[Any]]) -> list[Patch]:
    """`strategy.run` gives each replica a thread. `context()`, asked of the thread that starts
    one, makes what the new thread runs inside."""

    def start(original: Callable[[Any], None], thread: Any) -> None:
        block, main = context(), thread.main_fn

        def main_in_context(*args: Any, **kwargs: Any) -> Any:
            with block:
                return main(*args, **kwargs)

        thread.main_fn = main_in_context
        original(thread)

    return [] if _ReplicaThread is None else [Patch(_ReplicaThread, "start", start)]


def seeds_handed_out() -> object:
    """A value that changes when an eager op takes its seed from `tf.random.set_seed`."""
    generator = getattr(_context and _context(), "_rng", None)
    return generator and generator.getstate()[1][-2:]


def python_functions() -> list[Any]:
    """What `tf.py_function` and `Dataset.from_generator` have given to TensorFlow's threads."""
    table = getattr(_python_functions, "_funcs", None)
    return list(table.values()) if table else []


CALLBACK_ENTRY = (type(_python_functions), "__call__") if callable(_python_functions) else None
"""The method through which TensorFlow calls any of those."""


def devices_are_initialized() -> bool:
    context = _context and _context()
    return bool(getattr(context, "_initialized", False))


def a_tape_is_recording() -> bool:
    return bool(_could_record and _could_record())
