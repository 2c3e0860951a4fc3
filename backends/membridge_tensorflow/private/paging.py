"""TensorFlow's private API for paging. tests/tensorflow/test_paging.py uses each name."""

import contextlib
import functools
import weakref
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import tensorflow as tf

from membridge.backend import Handler, Patch

try:
    from tensorflow.core.framework import function_pb2
    from tensorflow.python import pywrap_tfe
    from tensorflow.python.client import pywrap_tf_session
    from tensorflow.python.client.session import BaseSession
    from tensorflow.python.eager import cancellation, context, execute, record
    from tensorflow.python.eager.polymorphic_function.atomic_function import (
        AtomicFunction,
        InterpolateRuntimeError,
    )
    from tensorflow.python.framework import op_def_registry, ops
    from tensorflow.python.framework.func_graph import FuncGraph
    from tensorflow.python.framework.function_def_to_graph import function_def_to_graph
    from tensorflow.python.ops import handle_data_util
    from tensorflow.python.util._pywrap_util_port import IsMklEnabled

    FunctionDef = function_pb2.FunctionDef
    eagerly, unrecorded = context.eager_mode, record.stop_recording
    op_definition, uses_onednn = op_def_registry.get, IsMklEnabled
    _CALLS = [(AtomicFunction, AtomicFunction.call_flat), (BaseSession, BaseSession._do_run)]
    _CALLS += [(BaseSession, BaseSession.__init__), (pywrap_tfe, pywrap_tfe.TFE_Py_FastPathExecute)]
except (ImportError, AttributeError):
    _CALLS = []


def patch_calls(*handlers: Handler) -> list[Patch]:
    """For a function's call, a session's run, a new session, and an eager op.

    Every graph that runs passes through one of the first two, with flat inputs and outputs.
    """
    pairs = zip(_CALLS, handlers, strict=False)
    return [Patch(owner, call.__name__, handler) for (owner, call), handler in pairs]


def redirecting(handler: Handler) -> Callable[[Any], None]:
    """What sends all later calls of one function to `handler(original, function, *inputs)`."""

    class Redirected(AtomicFunction):
        __slots__ = ()

        def call_flat(self, *inputs: Any) -> Any:
            return handler(AtomicFunction.call_flat, self, *inputs)

    return lambda function: setattr(function, "__class__", Redirected)


def redirect_session(session: Any, handler: Handler) -> None:
    """Send all later runs of one session to `handler(original, session, *request)`."""
    reference = weakref.ref(session)
    session._do_run = lambda *request: handler(BaseSession._do_run, reference(), *request)


def definition_of(function: Any) -> Any:
    return function.cached_definition


def lifetime_of(function: Any) -> object:
    """An object that goes when the function does, which itself takes no weak reference."""
    return function.call_options


def may_have_run(function: Any) -> bool:
    """Every call reads the function's definition, and so do some other things."""
    return function._cached_definition is not None


def has_kernels(function: Any, inputs: Sequence[Any]) -> bool:
    """Whether a function has run since the seed was last set.

    A call that is cancelled beforehand runs nothing, but it builds the kernels that are missing.
    The runtime reports a function's graph only when it does that.
    """
    runtime, cancelled = context.context(), cancellation.CancellationManager()
    cancelled.start_cancel()
    one = tf.constant(1)
    tf.raw_ops.Snapshot(input=one)
    runtime.enable_graph_collection()
    try:
        with (
            contextlib.suppress(tf.errors.CancelledError),
            cancellation.CancellationManagerContext(cancelled),
        ):
            runtime.call_function(
                function.name, list(inputs), len(function.function_type.flat_outputs)
            )
        tf.raw_ops.Snapshot(input=one)  # The report is handed over by the next op that succeeds.
        return not runtime.export_run_metadata().function_graphs
    finally:
        runtime.disable_graph_collection()


def called_function(operation: Any, name: str) -> tuple[Any, Any]:
    """The function that an op names, and its graph. An imported one has only a definition."""
    owner = operation.graph
    while not owner._is_function(name) and getattr(owner, "outer_graph", None) is not None:
        owner = owner.outer_graph
    function = owner._get_function(name)
    if (graph := getattr(function, "graph", None)) is None:
        with owner.as_default():
            graph = function_def_to_graph(function.cached_definition)
    return function, graph


def returns_handles(function: Any) -> bool:
    return any(kind.dtype._handle_data for kind in function.function_type.flat_outputs)


def describe_outputs(function: Any, outputs: Sequence[Any]) -> None:
    """Tell lists and handles what they hold, as the function's own call does."""
    for kind, output in zip(function.function_type.flat_outputs, outputs, strict=True):
        if held := kind.dtype._handle_data:
            handle_data_util.set_handle_data(output, held.shape_inference)


def variable_type(handle: Any) -> tuple[Any, Any] | None:
    """The dtype and the dims of the variable that a graph's tensor is the handle of."""
    if handle.dtype != handle.dtype.base_dtype and handle.shape.rank is not None:  # A reference.
        return handle.dtype.base_dtype, tuple(handle.shape.as_list())
    if handle.dtype != tf.resource:
        return None
    held = handle_data_util.get_resource_handle_data(handle).shape_and_type
    if not held or (shape := tf.TensorShape(held[0].shape)).rank is None:
        return None
    return tf.as_dtype(held[0].dtype), tuple(shape.as_list())


def creation_order(operation: Any) -> int:
    return operation._id


def seed_epoch() -> object:
    """An object that `tf.random.set_seed` replaces, as it restarts every op's draws."""
    return getattr(context.context(), "_rng", None)


@functools.cache
def pool_size(device: str) -> int | None:
    """The bytes that the allocator of a device such as "GPU:0" may hand out."""
    context.ensure_initialized()
    devices = pywrap_tfe.TFE_ContextListDevices(context.context()._handle)
    try:
        count = pywrap_tfe.TF_DeviceListCount(devices)
        names = [pywrap_tfe.TF_DeviceListName(devices, index) for index in range(count)]
        found = (index for index, name in enumerate(names) if name.endswith(f":{device}"))
        return next((pywrap_tf_session.TF_DeviceListMemoryBytes(devices, i) for i in found), None)
    finally:
        pywrap_tfe.TF_DeleteDeviceList(devices)


def run_op(kind: str, attributes: dict[str, Any], inputs: Sequence[Any], count: int) -> Any:
    flat = tuple(part for pair in attributes.items() for part in pair)
    return execute.execute(kind.encode(), count, list(inputs), flat, context.context())


def scratch_graph() -> Any:
    return FuncGraph("shapes")


def add_op(graph: Any, definition: Any, inputs: Sequence[Any]) -> Any:
    """A copy of an op in `graph`, with the shapes that TensorFlow infers for it."""
    copy = type(definition)(op=definition.op, attr=definition.attr)
    copy.name = graph.unique_name("op")
    return ops.Operation.from_node_def(copy, graph, list(inputs))


def unique_name(kind: str) -> str:
    return f"membridge_{kind}_{ops.uid()}"


def destroy(handle: Any) -> None:
    with eagerly():
        tf.raw_ops.DestroyResourceOp(resource=handle)


def variable(array: Any) -> Any:
    """The handle of a variable that goes with it, and that no scope or collection learns of."""
    value = tf.convert_to_tensor(array)
    name = context.anonymous_name()
    handle = tf.raw_ops.VarHandleOp(dtype=value.dtype, shape=value.shape, shared_name=name)
    tf.raw_ops.AssignVariableOp(resource=handle, value=value)
    return handle


def buffer_of(tensor: Any) -> np.ndarray:
    """The tensor as an array. On the host, and with an axis, it is the tensor's own memory."""
    return np.asarray(tensor._numpy())


def compiling(work: Callable[[], Any]) -> Any:
    """Work that aborts the process if an allocation fails. `limit` patches this to give it room."""
    return work()


class Function:
    """A definition that is known to the runtime for as long as this object lives."""

    def __init__(self, definition: Any, callees: Sequence[Any] = ()) -> None:
        self.name, self._callees = unique_name("segment").encode(), callees
        self._count = len(definition.signature.output_arg)
        definition.signature.name = self.name
        runtime = context.context()
        runtime.add_function_def(definition)
        weakref.finalize(self, runtime.remove_function, self.name).atexit = False

    def __call__(self, inputs: list[Any]) -> list[tf.Tensor]:
        return context.context().call_function(self.name, inputs, self._count) or []

    def call_for(self, function: Any, *inputs: Any) -> list[tf.Tensor]:
        """Run in place of the function that this is a copy of, with errors that name its lines."""
        with InterpolateRuntimeError(function), unrecorded():
            try:
                return self(list(inputs))
            except tf.errors.OpError as error:
                error._message = error.message.replace(self.name.decode(), function.name.decode())
                raise
