"""Which variables a graph assigns to, read from its definition before it runs."""

import re
import weakref
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import tensorflow as tf

from membridge.backend import guard_policy

# Each of these writes to its first input.
_WRITER = re.compile(
    r"Assign|(Resource)?((Sparse)?Apply|Scatter(?!Nd$|NdNonAliasing)|StridedSliceAssign|CountUpTo)"
    r"|Rng(ReadAnd)?Skip|Stateful(Uniform|Standard|Truncated|Random)"
)
_PASSES_FIRST = {"Identity", "Enter", "RefEnter", "Switch", "RefSwitch", "RefIdentity"}
_PASSES_EACH = {"IdentityN", "While", "StatelessWhile"}
_BRANCHES = {"If", "StatelessIf", "Case", "StatelessCase"}

Written = dict[str, Any]
"""The variables that are written, by their names in the graph, each with its type."""


def _written(
    nodes: Iterable[Any], sources: Iterable[str], library: Callable[[str], Any]
) -> Written:
    by_name, sources, found = {node.name: node for node in nodes}, set(sources), {}

    def origin(reference: str) -> str | None:
        name, *rest = reference.split(":")
        if name in sources:
            return name
        node = by_name.get(name)
        if node is None or node.op not in _PASSES_FIRST | _PASSES_EACH:
            return None
        return origin(node.input[int(rest[-1]) if rest and node.op in _PASSES_EACH else 0])

    for node in by_name.values():
        if _WRITER.match(node.op):
            types = [node.attr[key].type for key in ("dtype", "T") if key in node.attr]
            is_counter = node.op.startswith(("Rng", "Stateful"))
            found[origin(node.input[0])] = (
                tf.int64 if is_counter or not types else tf.as_dtype(types[0])
            )
        inputs = node.input[node.op in _BRANCHES :]
        for attribute in node.attr.values():
            for function in (attribute.func, *attribute.list.func):
                if function.name and (definition := library(function.name)) is not None:
                    names = [argument.name for argument in definition.signature.input_arg]
                    inner = _written(definition.node_def, names, library)
                    pairs = zip(names, inputs, strict=False)
                    found |= {origin(outer): inner[name] for name, outer in pairs if name in inner}
    return {name: dtype for name, dtype in found.items() if name is not None}


def _library(definition: Any) -> Callable[[str], Any]:
    return {function.signature.name: function for function in definition.library.function}.get


_by_function: weakref.WeakKeyDictionary[Any, dict[int, Any]] = weakref.WeakKeyDictionary()


def of_function(graph: Any) -> Mapping[int, Any]:
    """The positions, among a traced graph's inputs, of the variables that it writes."""
    if (found := _by_function.get(graph)) is None:
        definition, names = graph.as_graph_def(), [tensor.op.name for tensor in graph.inputs]
        written = _written(definition.node, names, _library(definition))
        found = _by_function[graph] = {i: written[n] for i, n in enumerate(names) if n in written}
    return found


_seeded = weakref.WeakKeyDictionary[Any, bool]()


def has_seeded_draws(graph: Any) -> bool:
    """Such an op keeps its state in its kernel. One with no seed promises no particular numbers."""
    if (found := _seeded.get(graph)) is None:
        definition = graph.as_graph_def()
        inner = [node for function in definition.library.function for node in function.node_def]
        draws = (x for x in (*definition.node, *inner) if "seed2" in x.attr)
        found = _seeded[graph] = any(x.attr["seed"].i or x.attr["seed2"].i for x in draws)
    return found


_by_fetches: weakref.WeakKeyDictionary[Any, dict[Any, set[str]]] = weakref.WeakKeyDictionary()


def of_fetches(graph: Any, fetches: Any) -> list[Any]:
    """The variables that a v1 session writes when it runs `fetches`."""
    operations = list(fetched(graph, fetches))
    known, key = _by_fetches.setdefault(graph, {}), tuple(op.name for op in operations)
    if key in known and not known[key]:
        return []
    variables = {variable.op.name: variable for variable in variables_of(graph)}
    if key not in known:
        if len(known) >= guard_policy.MOST_GRAPHS:
            known.clear()
        nodes = [op.node_def for op in ancestors(operations)]
        calls = any(a.func.name or a.list.func for node in nodes for a in node.attr.values())
        library = _library(graph.as_graph_def()) if calls else lambda name: None
        known[key] = set(_written(nodes, variables, library))
    return [variables[name] for name in known[key]]


def variables_of(graph: Any) -> list[Any]:
    keys = tf.compat.v1.GraphKeys
    return graph.get_collection(keys.GLOBAL_VARIABLES) + graph.get_collection(keys.LOCAL_VARIABLES)


def fetched(graph: Any, fetches: Any) -> Iterable[Any]:
    for fetch in tf.nest.flatten(fetches):
        try:
            element = graph.as_graph_element(fetch)
        except (TypeError, ValueError, KeyError):  # A sparse value, or one that `run` will refuse.
            parts = tf.nest.flatten(fetch, expand_composites=True)
            yield from (part.op for part in parts if tf.is_symbolic_tensor(part))
        else:
            yield element if isinstance(element, tf.Operation) else element.op


def ancestors(operations: Iterable[Any]) -> set[Any]:
    seen, pending = set(), list(operations)
    while pending:
        if (op := pending.pop()) not in seen:
            seen.add(op)
            pending += [*(tensor.op for tensor in op.inputs), *op.control_inputs]
    return seen
