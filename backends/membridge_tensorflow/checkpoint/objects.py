"""Tensors, variables, modules, generators and v1 sessions as checkpoint state."""

import contextlib
import ctypes
from collections.abc import Iterable
from typing import Any

import numpy as np
import tensorflow as tf

from membridge.backend import (
    Array,
    Code,
    Opaque,
    Opened,
    Parts,
    Stored,
    UsageError,
    compiled_policy,
    stored_values,
)
from membridge_tensorflow import convert
from membridge_tensorflow.private import checkpoint as private
from membridge_tensorflow.reader import bodies

v1 = tf.compat.v1

SESSIONS = (v1.Session, v1.InteractiveSession)
_PARTS_OF_GRAPHS = (tf.Operation, tf.Graph, v1.train.Optimizer, v1.train.Saver, v1.data.Iterator)
_MODULES = tf.Module | tf.train.Checkpoint
_RANDOM_OPS = ("Random", "TruncatedNormal", "ParameterizedTruncatedNormal", "Multinomial")
_ITERATOR_OPS = ("IteratorGetNext",)


def open_value(value: Any) -> Opened | None:
    if isinstance(value, tf.Variable):
        return _open_variable(value)
    if isinstance(value, tf.Tensor):
        return Code() if tf.is_symbolic_tensor(value) else _open_tensor(value)
    if isinstance(value, tf.random.Generator):
        return Parts("tf.random.Generator", {"state": value.state})
    if isinstance(value, SESSIONS):
        return _open_session(value)
    if isinstance(value, tf.types.experimental.PolymorphicFunction):
        return Code(_caveat_for(private.traced_operations(value)))
    if isinstance(value, _MODULES):
        return _open_module(value)
    if isinstance(value, (*_PARTS_OF_GRAPHS, tf.distribute.Strategy, tf.DType)):
        return Code()
    return None


def create(stored: Stored) -> Any:
    size = stored.nbytes
    if size < compiled_policy.SMALL or stored.dtype == bool or not tf.executing_eagerly():
        return tf.constant(stored.read())
    if (lying := _paged(stored)) is not None:
        return lying
    # tf.constant copies twice. A tensor that nothing else has seen yet can be read straight into.
    with tf.device("CPU"):
        shape = [*stored.shape, stored.dtype.itemsize][: None if stored.dtype.itemsize > 1 else -1]
        room = tf.raw_ops.Empty(shape=shape, dtype=tf.uint8)
        first, second = (np.asarray(memoryview(room)) for _ in range(2))
        if first.ctypes.data != second.ctypes.data:  # TensorFlow handed out copies of the tensor.
            return tf.constant(stored.read())
        memory = (ctypes.c_char * size).from_address(first.ctypes.data)
        stored.read_into(np.ndarray(stored.shape, stored.dtype, memoryview(memory)))
        tensor = tf.bitcast(room, stored.dtype)
    return tf.identity(tensor)


def _paged(stored: Stored) -> Any:
    """The tensor in the page file, if it does not fit in the host's memory."""
    if (tiers := stored.must_page("host")) is None:
        return None
    try:
        from membridge_tensorflow.paging.running import tensors
    except (ImportError, AttributeError):  # This TensorFlow lacks the pager's private names.
        return None
    if not tensors.can_lie(dtype := tf.as_dtype(stored.dtype), stored.nbytes, tiers):
        return None
    return tensors.InFile(stored.paged(tiers), dtype, stored.nbytes).lying()


def generators() -> dict[str, Opaque]:
    if not tf.executing_eagerly():
        return {}

    def get() -> Any:
        generator = private.global_generator()
        return None if generator is None else generator.state.numpy()

    def put(read: Any) -> None:
        if (state := read()) is not None:
            tf.random.get_global_generator().reset(state)

    return {"tensorflow": Opaque("tf.random.Generator", get, put), **private.op_seeds()}


def _array(value: Any, identity: Any, **fields: Any) -> Array:
    if value.dtype in (tf.string, tf.resource, tf.variant):
        raise UsageError(f"Its type is {value.dtype.name}, and only numbers can be saved.")
    return Array(
        np.dtype(value.dtype.as_numpy_dtype),
        tuple(value.shape) if value.shape.is_fully_defined() else None,
        identity=identity,
        framework="tensorflow",
        **fields,
    )


def _open_tensor(tensor: Any) -> Array:
    return _array(
        tensor, id(tensor), read=lambda: convert.to_numpy(tensor), load=create, in_place=False
    )


def _open_variable(variable: Any) -> Array | Code:
    if private.is_in_graph(variable):
        return Code()  # Its value is in a session, and is saved with that.
    if not tf.executing_eagerly():
        raise UsageError("It cannot be read while a graph is being built. Save outside the graph.")

    def fill(stored: Stored) -> Any:
        variable.assign(create(stored))
        return variable

    # A variable of unknown shape still has a value, which has one.
    sized = variable if variable.shape.is_fully_defined() else variable.read_value()
    return _array(
        sized,
        id(variable),
        read=lambda: convert.to_numpy(tf.convert_to_tensor(variable)),
        load=fill,
        in_place=True,
        handles=private.handles(variable),
    )


def _open_module(module: Any) -> Parts:
    """`module.variables` would miss Keras layers and generators, and has no stable names."""
    parts, modules = {}, {"": module}
    seen = {id(module)}

    def visit(prefix: str, pairs: Iterable[tuple[Any, Any]]) -> None:
        for key, value in pairs:
            if id(value) in seen:
                continue
            seen.add(id(value))
            if stored_values.is_state(value) and not isinstance(value, _MODULES):
                parts[f"{prefix}{key}"] = value
                continue
            if isinstance(value, tf.Module):
                modules[f"{prefix}{key}"] = value
            visit(f"{prefix}{key}.", _children(value))

    visit("", _children(module))
    return Parts("tf.Module", parts, layers=lambda: modules)


def is_state(value: Any) -> bool:
    return isinstance(value, tf.Variable | tf.random.Generator | _MODULES)


def _children(value: Any) -> list[tuple[Any, Any]]:
    if isinstance(value, _MODULES):
        return sorted(private.attributes(value).items())
    if isinstance(value, dict):
        return list(value.items())
    return list(enumerate(value)) if isinstance(value, list | tuple) else []


def _caveat_for(operations: Iterable[Any]) -> str | None:
    """Stateful ops keep their position inside their kernels, where nothing can read it."""
    for operation in operations:
        if _is_seeded_draw(operation):
            return (
                "draws from seeded stateful random ops (tf.nn.dropout and the like), "
                "which start again after a reload. For an unchanged result use a "
                "tf.random.Generator, Keras layers, or stateless ops seeded with the step."
            )
        if operation.type.startswith(_ITERATOR_OPS):
            return (
                "reads from a tf.data iterator, which starts again after a reload. For an "
                "unchanged result feed it the batches of Session.steps()."
            )
    return None


def _is_seeded_draw(operation: Any) -> bool:
    """An op with no seed draws new numbers in every run, so a reload loses nothing."""
    if not operation.type.startswith(_RANDOM_OPS) or "Dataset" in operation.type:
        return False
    attributes = operation.node_def.attr
    return any(name in attributes and attributes[name].i for name in ("seed", "seed2"))


# TensorFlow 1 sessions


def _open_session(session: Any) -> Parts:
    graph = session.graph
    variables = graph.get_collection(v1.GraphKeys.GLOBAL_VARIABLES)
    local = graph.get_collection(v1.GraphKeys.LOCAL_VARIABLES)
    parts: dict[str, Any] = {v.op.name: _open_in_session(session, v) for v in variables}
    if local:
        parts["(local variables)"] = _open_locals(session, local)
    initial = {op.source for op in bodies.in_order([x.initializer for x in variables + local], ())}
    caveat = _caveat_for(op for op in graph.get_operations() if op not in initial)
    return Parts("tf.compat.v1.Session", parts, caveat=caveat)


def _open_in_session(session: Any, variable: Any) -> Array:
    def read() -> np.ndarray:
        try:
            return np.asarray(session.run(variable))
        except (tf.errors.FailedPreconditionError, tf.errors.NotFoundError):
            raise UsageError(
                f"The variable {variable.op.name} has no value to save. Run its initializer."
            ) from None

    def fill(stored: Stored) -> None:
        _assign(session, variable, stored.read())

    return _array(variable, (id(session), id(variable)), read=read, load=fill, in_place=True)


def _open_locals(session: Any, variables: list[Any]) -> Opaque:
    """Metrics' counters, which are often left uninitialised until an evaluation."""

    def get() -> dict[str, Any]:
        found = {}
        for variable in variables:
            with contextlib.suppress(tf.errors.FailedPreconditionError, tf.errors.NotFoundError):
                found[variable.op.name] = session.run(variable)
        return found

    def put(read: Any) -> None:
        saved = read()
        for variable in variables:
            if variable.op.name in saved:
                _assign(session, variable, saved[variable.op.name])

    return Opaque("local variables", get, put)


def _assign(session: Any, variable: Any, value: np.ndarray) -> None:
    # Feeding the initializer adds no op, so it works in a finalized graph.
    session.run(variable.initializer, {variable.initializer.inputs[1]: value})
