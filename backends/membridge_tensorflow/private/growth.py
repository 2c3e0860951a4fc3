"""Private TensorFlow API for finding growth. What is missing turns off only its own feature."""

import itertools
import sys
import threading
from collections.abc import Callable, Iterator
from types import CodeType
from typing import Any, NamedTuple

import tensorflow as tf

from membridge.backend import (
    Handler,
    Patch,
    find_private,
    followed_by,
    frames,
    library_frames,
    live_instances,
    module_of,
    unavailable,
)

_FUNCTIONS = "tensorflow.python.eager.polymorphic_function"
_WRAPPERS = frozenset({"error_handler", "op_dispatch_handler", "new_func", "wrapper", "__call__"})


class Trace(NamedTuple):
    """A `tf.function` trace, about to begin."""

    name: str
    earlier: list[Any]
    """The function types of its earlier traces, newest first."""
    function_type: Any


class _Freed:
    def __repr__(self) -> str:
        return "an object that has since been freed"


class _Tracing(threading.local):
    depth = 0


_tracing = _Tracing()


Function = find_private(f"{_FUNCTIONS}.polymorphic_function", "Function")


def _patch(owner: Any, name: str, handler: Handler, feature: str) -> list[Patch]:
    if not hasattr(owner, name):
        unavailable(feature)
        return []
    return [Patch(owner, name, handler, every_thread=True)]


def before_traces(report: Callable[[Trace], None]) -> list[Patch]:
    """Only outermost traces are reported: the functions that they call are part of them."""

    def outermost(trace: Trace | None, call: Callable[[], Any]) -> Any:
        if trace is not None and not _tracing.depth and not tf.inside_function():
            report(trace)
        _tracing.depth += 1
        try:
            return call()
        finally:
            _tracing.depth -= 1

    # An error from further in would leave the function unable to create its variables later.
    def first(original: Any, function: Any, *args: Any, **kwargs: Any) -> Any:
        trace = Trace(function.name, [], None)
        return outermost(trace, lambda: original(function, *args, **kwargs))

    def again(original: Any, function_type: Any, context: Any, graph: Any, options: Any) -> Any:
        cache = options.function_cache
        earlier = [each.function_type for each in cache.values()][::-1] if cache else []
        # A function that has created variables is traced a second time for the same call.
        is_new = len(earlier) > 1 or any(
            dict(each.parameters) != dict(function_type.parameters) for each in earlier
        )
        trace = Trace(options.name, earlier, function_type)
        return outermost(
            trace if is_new else None, lambda: original(function_type, context, graph, options)
        )

    feature = "Seeing tf.function's traces"
    tracer = find_private(f"{_FUNCTIONS}.tracing_compilation")
    return [
        *_patch(Function, "_initialize", first, feature),
        *_patch(tracer, "_create_concrete_function", again, feature),
    ]


def before_ops(report: Callable[[Any], None]) -> list[Patch]:
    """Call `report(graph)` where a TensorFlow 1 graph checks that it may be changed."""

    def check(original: Any, graph: Any) -> None:
        if not graph.building_function and not _tracing.depth and not _is_cleaning_up():
            report(graph)
        original(graph)

    return _patch(tf.Graph, "_check_not_finalized", check, "Seeing new TensorFlow 1 ops")


def before_new_seeds(report: Callable[[], None]) -> list[Patch]:
    """Call `report()` where an eager op draws its own seed from the global one."""

    def draw(original: Any) -> Any:
        report()
        return original()

    context = find_private("tensorflow.python.eager.context")
    return _patch(context, "internal_operation_seed", draw, "Seeing kernels cached by seed")


def _is_cleaning_up() -> bool:
    # The nearest callers are `check` and the patch's dispatchers, and then comes TensorFlow's.
    callers = itertools.islice(frames(sys._getframe(1)), 4)
    return any(frame.f_code.co_name == "_remove_function" for frame in callers)


def api_in_use() -> tuple[str, bool]:
    """The function or class of TensorFlow that the user has called, and if it is tf.data's."""
    name, of_a_dataset = "TensorFlow", False
    for frame in library_frames(sys._getframe(1)):
        if (module := module_of(frame)).startswith("tensorflow."):
            of_a_dataset |= module.startswith("tensorflow.python.data.")
            if _is_public(code := frame.f_code):
                name = code.co_qualname.removesuffix(".__init__").rpartition("<locals>.")[2]
    return name, of_a_dataset


def keras_call() -> str | None:
    """The method of Keras that the user has called, if any."""
    own = [x.f_code for x in library_frames(sys._getframe(1)) if module_of(x).startswith("keras.")]
    return next((code.co_name for code in reversed(own) if _is_public(code)), None)


def _is_public(code: CodeType) -> bool:
    name = code.co_name
    return name not in _WRAPPERS and (name.startswith("__") or not name.startswith("_"))


def default_graph() -> Any:
    """The default TensorFlow 1 graph if it has ops. Asking in public would create one."""
    stack = find_private("tensorflow.python.framework.ops", "_default_graph_stack")
    graphs: list[Any] = [
        getattr(stack, "_global_default_graph", None),
        *getattr(stack, "stack", ()),
    ]
    graphs = [graph for graph in graphs if graph is not None and not graph.building_function]
    return graphs[-1] if graphs and graphs[-1].version else None


def graph_identity(graph: Any) -> str:
    return graph._graph_key


def unfinalize(graph: Any) -> None:
    if hasattr(graph, "_unsafe_unfinalize"):
        graph._unsafe_unfinalize()
    else:
        unavailable("Lifting the lock from a TensorFlow 1 graph")


def traced_functions() -> Iterator[tuple[str, int]]:
    """The name and number of distinct traces of each live `tf.function`."""
    for thing in live_instances(Function) if Function is not None else ():
        if hasattr(thing, "_function_cache"):
            traces = {str(each.function_type) for each in thing._function_cache.values()}
            yield thing.name, len(traces)


def leaves(kind: Any, path: str) -> Iterator[tuple[str, Any]]:
    """The parts of one parameter's trace type: specs, Python values, or other trace types."""
    mapping, attributes = getattr(kind, "mapping", None), getattr(kind, "attributes", None)
    parts = getattr(attributes or getattr(kind, "components_tuple", kind), "components", None)
    if isinstance(mapping, dict):
        for key, part in mapping.items():
            yield from leaves(part, f"{path}[{key!r}]")
    elif isinstance(parts, tuple):
        for index, part in enumerate(parts):
            yield from leaves(part, f"{path}[{index}]")
    elif type(kind).__name__ == "Weakref":
        yield path, _Freed() if kind._ref() is None else kind._ref()
    else:
        yield path, kind.value if type(kind).__name__ == "Literal" else kind


def after_function_calls(hook: Callable[[str], None]) -> list[Patch]:
    call = followed_by(lambda function, *_: hook(function.name))
    return _patch(Function, "_call", call, "Counting tf.function calls as steps")


def session_class() -> Any:
    """The base of both `Session` and `InteractiveSession`."""
    return tf.compat.v1.Session.__base__


def is_eager_tensor(kind: type) -> bool:
    return issubclass(kind, tf.__internal__.EagerTensor)
