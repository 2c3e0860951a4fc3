"""Arranging nodes into runs, each of which can be cut anywhere.

A segment that has an effect can be neither retried nor replayed, and one that reads a variable
cannot be replayed. So effects and reads are kept apart from the work that takes the memory.
"""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any

import tensorflow as tf

from membridge.backend import opening_policy
from membridge_tensorflow.reader.nodes import Node, Setting, Value
from membridge_tensorflow.reader.operators import COUNTER, PRODUCTS, is_collective


def runs(nodes: Sequence[Node]) -> list[list[Node]]:
    """Each run has one setting, and is all Python, all updates or all computing."""
    counters = [node for node in nodes if _is_early_counter(node)]
    for node in counters:
        node.setting = Setting()
    nodes = _with_writes_put_off([node for node in nodes if not _is_early_counter(node)])
    updates = _updates(nodes)
    reads = _early_reads(nodes, updates)
    for node in nodes:
        # Lists and optionals cannot cross XLA's boundary.
        if node.setting.xla and any(v.dtype == tf.variant for v in (*node.inputs, *node.outputs)):
            node.setting = node.setting._replace(xla=False)

    def kind(node: Node) -> Any:
        return node.setting, node in updates, node.python is not None and (node.type, node.role)

    rest = itertools.groupby((node for node in nodes if node not in reads), kind)
    return [run for run in (counters, list(reads), *(list(run) for _, run in rest)) if run]


def _is_early_counter(node: Node) -> bool:
    is_fixed = node.type == COUNTER and node.inputs[0].known is not None
    return is_fixed and not node.setting.branches


def _handles(node: Node) -> Iterator[Value]:
    return (value for value in node.inputs if value.dtype == tf.resource)


def _bytes(node: Node) -> int:
    values = (*node.inputs, *node.outputs)
    return max((v.nbytes for v in values), default=0)


def _with_writes_put_off(nodes: Sequence[Node]) -> list[Node]:
    """Small writes, such as batch norm's, wait until something needs them or other effects come."""
    order: list[Node] = []
    waiting: list[Node] = []
    touched: set[Value] = set()
    for node in nodes:
        is_write = node.type.startswith("Assign") or node.type == "RngReadAndSkip"
        follows = not touched.isdisjoint(node.needs())
        may_alias = any(handle.node is not None for handle in _handles(node))
        if node.role != "effect" and not follows and not may_alias:
            order.append(node)
        elif (
            (is_write or node.role != "effect")
            and _bytes(node) <= opening_policy.LIGHT
            and not node.python
        ):
            waiting.append(node)
            touched.update(node.outputs, _handles(node))
        else:
            order += [*waiting, node]
            waiting, touched = [], set()
    return order + waiting


def _updates(nodes: Sequence[Node]) -> set[Node]:
    """The effects, and the short gaps between them that do no layer's work."""
    effects = [i for i, node in enumerate(nodes) if node.role == "effect" and not node.python]
    updates = {nodes[i] for i in effects}
    for start, stop in itertools.pairwise(effects):
        gap = nodes[start + 1 : stop]
        is_short = opening_policy.is_short_run(len(gap))
        if is_short and not any(PRODUCTS.search(node.type) for node in gap):
            most = max(opening_policy.LIGHT, _bytes(nodes[start]), _bytes(nodes[stop]))
            if all(_bytes(node) <= most for node in gap):
                updates.update(gap)
    return updates


def _early_reads(nodes: Sequence[Node], updates: set[Node]) -> dict[Node, None]:
    """The reads that can go first, since nothing before them may write their variables."""
    written: set[Value] = set()
    early: dict[Node, None] = {}
    for node in nodes:
        if node.role == "effect":
            written.update(_handles(node))
            if "PyFunc" in node.type or any(handle.node for handle in _handles(node)):
                break
        elif node.type == "ReadVariableOp" and node not in updates and not node.setting.branches:
            (handle,) = node.inputs
            if handle.node is None and handle not in written and not node.outputs[0].size:
                node.setting, early[node] = Setting(), None
    return early


def inseparable(nodes: Sequence[Node]) -> set[int]:
    """Where no cut may fall, since the replicas' collectives wait for each other."""
    devices = {node.kernel.device for node in nodes if is_collective(node)}
    counts, positions = dict.fromkeys(devices, 0), set()
    for position, node in enumerate(nodes if len(devices) > 1 else ()):
        if len(set(counts.values())) > 1:
            positions.add(position)
        if is_collective(node):
            counts[node.kernel.device] += 1
    return positions
