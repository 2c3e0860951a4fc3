"""Seeing TensorFlow 1 graphs gain ops and `tf.function` trace, and saying why."""

import weakref
from collections import Counter
from collections.abc import Callable, Hashable
from typing import Any

import tensorflow as tf

from membridge.backend import Argument, Build, Cause, Change, Hook, changes, is_user_file
from membridge_tensorflow.private import growth as private

_FIXES: dict[Cause, str] = {
    "new": "create the function, or the model that it belongs to, once, outside the loop",
    "shape": (
        "give it an `input_signature` with None for that axis, or pad to a few lengths with "
        "`membridge.pad`"
    ),
    "value": "pass a tensor, such as `tf.constant(value)`, not a Python value",
    "object": "create that object once and reuse it, or pass its numbers as tensors",
    "structure": "keep the arguments' structure the same, or stack them into one tensor",
    "other": "call it with the same objects, and under the same device and strategy",
}
_OP_FIX = (
    "build it once before the loop and feed it through a placeholder, or compute it with numpy"
)
_OP_FIXES = {
    "one_hot": "use `membridge.one_hot`, which is numpy, or build it once from a placeholder",
    "Saver": "create one `Saver` before the loop",
}
_DATASET_FIX = "build the dataset and its iterator once, before the loop"
_KERAS_FIX = (
    "give it a `tf.data.Dataset` that is built once, or use `predict_on_batch` or `train_on_batch`"
)
_SEEDED = Change(
    "other",
    "under a global seed each call gets a seed of its own, and TensorFlow keeps a kernel for each",
    "draw from a `tf.random.Generator`, or put the step in a `tf.function`",
)
_SEEDERS = ("set_seed", "set_random_seed")

# How many locks hold each graph that we finalized.
_frozen: "weakref.WeakKeyDictionary[Any, int]" = weakref.WeakKeyDictionary()


def hooks(report: Callable[[Build], None]) -> list[Hook]:
    def announce_op(graph: Any) -> None:
        report(_op(graph, *private.api_in_use()))

    def announce_trace(trace: private.Trace) -> None:
        key = ("tensorflow", trace.name)
        api, of_a_dataset = private.api_in_use()
        if of_a_dataset:
            change = Change("new", "", _DATASET_FIX)
            if (method := private.keras_call()) is not None:
                change = Change("other", f"each call of `{method}` builds a dataset", _KERAS_FIX)
            what = f"the function given to `{_plain(api)}` was traced"
            report(Build("recompile", what, key, lambda: change, transient=True))
        else:
            report(Build("recompile", f"`{trace.name}` was traced", key, lambda: _explain(trace)))

    def announce_seed() -> None:
        what = "an eager random op filled the kernel cache"
        report(Build("cache", what, "seed", lambda: _SEEDED, culprits=_SEEDERS))

    return [
        *private.before_ops(announce_op),
        *private.before_traces(announce_trace),
        *private.before_new_seeds(announce_seed),
    ]


def variants() -> Counter[Hashable]:
    counts: Counter[Hashable] = Counter()
    for name, count in private.traced_functions():
        counts["tensorflow", name] += count
    return counts


def default_graph_size() -> int:
    graph = private.default_graph()
    return 0 if graph is None else graph.version


def newest_op() -> Build | None:
    graph = private.default_graph()
    op = graph.get_operations()[-1]
    frames = list(op.traceback or ())
    users = [index for index, frame in enumerate(frames) if is_user_file(frame.filename)]
    if not users:
        return None
    frame, below = frames[users[-1]], frames[users[-1] + 1 :]
    name = {"OneHot": "one_hot"}.get(op.type, op.type)
    name = "Saver" if any(each.filename.endswith("saver.py") for each in below) else name
    build = _op(graph, name, "Dataset" in name or "Iterator" in name)
    return build._replace(location=f"{frame.filename}:{frame.lineno}")


def graph_key(graph: Any) -> Hashable | None:
    return private.graph_identity(graph) if isinstance(graph, tf.Graph) else None


def freeze(graph: Any) -> Callable[[], None] | None:
    graph = private.default_graph() if graph is None else graph
    if not isinstance(graph, tf.Graph) or (graph.finalized and graph not in _frozen):
        return None
    graph.finalize()
    _frozen[graph] = _frozen.get(graph, 0) + 1
    reference = weakref.ref(graph)  # A reset must be able to free it.

    def thaw() -> None:
        if (graph := reference()) is not None:
            _frozen[graph] -= 1
            if not _frozen[graph]:
                del _frozen[graph]
                private.unfinalize(graph)

    return thaw


def _op(graph: Any, api: str, of_a_dataset: bool) -> Build:
    fix = _DATASET_FIX if of_a_dataset else _OP_FIXES.get(api, _OP_FIX)
    change = Change("new", f"the graph has {graph.version:,} ops", fix)
    return Build("ops", f"`{_plain(api)}` added ops", graph_key(graph), lambda: change)


def _plain(api: str) -> str:
    return api.replace("DatasetV1.", "Dataset.").replace("DatasetV2.", "Dataset.")


def _explain(trace: private.Trace) -> Change:
    now = _signature(trace.function_type) if trace.earlier else {}
    return changes.compare([_signature(each) for each in trace.earlier], now, _FIXES)


def _signature(function_type: Any) -> dict[str, Argument]:
    return {
        path: _argument(leaf)
        for name, parameter in function_type.parameters.items()
        for path, leaf in private.leaves(parameter.type_constraint, name)
    }


def _argument(leaf: Any) -> Argument:
    if isinstance(leaf, tf.TypeSpec) and hasattr(leaf, "shape") and hasattr(leaf, "dtype"):
        shape = None if leaf.shape.rank is None else leaf.shape.as_list()
        return changes.array(leaf.dtype.name, shape)
    return changes.value(leaf)
