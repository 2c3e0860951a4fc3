"""A TensorFlow step that is traced into a graph, whose tensors' lives are then followed."""

import contextlib
from collections.abc import Iterator
from typing import Any

import tensorflow as tf

from membridge.backend import (
    CannotEstimate,
    Footprint,
    Machine,
    Patch,
    Stage,
    liveness,
    model_objects,
)
from membridge_tensorflow.estimate import segments
from membridge_tensorflow.estimate.placeholders import inside_function, placeholders
from membridge_tensorflow.guard import state as tf_state
from membridge_tensorflow.private import estimate as private
from membridge_tensorflow.reader import bodies, footprint, loops, opener, operators
from membridge_tensorflow.reader.nodes import OPAQUE, CannotOpen, Node, Opened, sources

_EAGER_GAP = "the extra tensors that a tape holds when the step is not a tf.function"
_WRITES = ("Assign", "ResourceApply", "ResourceScatter", "ResourceSparseApply")


class TracedStep:
    def __init__(self, keeps_small: bool = False) -> None:
        self.graph, self._keeps_small = private.FuncGraph("estimate"), keeps_small
        self.gradients: dict[int, Any] = {}
        """The latest of each variable."""
        self._start, self._has_eager_tape = 0, False
        self._returned: list[Any] = []

    @contextlib.contextmanager
    def tracing(self) -> Iterator[None]:
        with (
            placeholders(self.graph, self._returned, self._keeps_small),
            Patch(tf.GradientTape, "gradient", self._gradient),
        ):
            yield

    def begin(self) -> None:
        """What has been traced so far has only built the model."""
        self._start = len(self.graph.get_operations())
        self._returned.clear()

    def has_update(self) -> bool:
        writes = (op for op in self.graph.get_operations() if op.type.startswith(_WRITES))
        # A strategy or a loss scale puts the update into a branch.
        branches = (op for op in self.graph.get_operations() if op.type == "If")
        return bool(self.gradients) and any((*writes, *branches))

    def _gradient(self, take: Any, tape: Any, target: Any, sources: Any, *a: Any, **k: Any) -> Any:
        self._has_eager_tape |= not inside_function.get()
        results = take(tape, target, sources, *a, **k)
        for source, result in zip(tf.nest.flatten(sources), tf.nest.flatten(results), strict=False):
            if result is not None and not isinstance(source, tf.Tensor):
                self.gradients[id(source)] = getattr(result, "values", result)
        return results

    def _body(self, outputs: list[Any]) -> bodies.Body:
        """The step's ops that lead to `outputs` or use a variable."""
        ops = self.graph.get_operations()
        inputs = [op.outputs[0] for op in ops if op.type == "Placeholder"]
        users = [op for op in ops[self._start :] if any(x.dtype == tf.resource for x in op.inputs)]
        return bodies.of_ops(users, inputs, outputs)

    def footprint(self, state: Any, step: Any, batch: list[Any], results: list[Any]) -> Footprint:
        gradients = list(self.gradients.values())
        weights, optimizer = _sort_variables(state, step, self.graph)
        # The caller holds a gradient that no op reads.
        kept = [*results, *(x for x in gradients if not x.consumers())]
        try:
            opened = opener.read(self._body([*kept, *gradients]))
        except CannotOpen as reason:
            raise CannotEstimate(f"The step's graph cannot be read, because of {reason}.") from None
        whole = opened._replace(outputs=opened.outputs[: len(kept)])
        backward = opened._replace(outputs=opened.outputs[len(kept) :])
        nodes = whole.needed()
        inputs = sum(map(_nbytes, batch))
        held = inputs + optimizer + sum(size for _, size in weights)

        def stages(machine: Machine) -> list[Stage]:
            if self._has_eager_tape or not self._returned:  # Only graphs are paged.
                return []
            # What one function hands to the next is the caller's, and cannot leave memory.
            body = self._body([*results, *tensors_in(self._returned)])
            return segments.stages(body, found, held, machine)

        gaps = [_EAGER_GAP] * self._has_eager_tape + [*filter(None, map(_gap, nodes))]
        found = Footprint(
            weights=weights,
            gradients=sum(value.nbytes for value in backward.outputs),
            optimizer=optimizer,
            activations=inputs + _activations(backward if gradients else whole),
            peak=held + footprint.peak(nodes, whole.outputs),
            pool="cuda:0" if operators.on_gpu() else "host",
            gaps=tuple(dict.fromkeys(gaps)),
            stages=stages,
        )
        return found


def _gap(node: Node) -> str | None:
    """What a node allocates that its graph does not show."""
    if "PyFunc" in node.type:
        return f"what runs inside {node.type}"
    if node.type in operators.LOOPS:
        is_open = any(value.dtype == tf.variant for value in node.outputs)
        is_open = is_open and loops.turns(node.kernel.source) is None
        return "a loop whose length is not known in advance" if is_open else None
    if any(value.dtype.is_floating and not value.has_dims for value in node.outputs):
        return "tensors whose size depends on the data"
    if "MatMul" in node.type and node.outputs[0].dtype == tf.bfloat16 and not operators.on_gpu():
        return "part of the CPU's workspace for bfloat16"
    return None


def tensors_in(tree: Any) -> list[Any]:
    found = model_objects.named(tree, tf.is_tensor)
    parts = tf.nest.flatten([x for _, x in found], expand_composites=True)
    return [x for x in parts if tf.is_symbolic_tensor(x)]


def _nbytes(value: Any) -> int:
    return 0 if value.dtype in OPAQUE else (value.shape.num_elements() or 0) * value.dtype.size


def _is_optimizer(value: Any) -> bool:
    return "Optimizer" in "".join(kind.__name__ for kind in type(value).__mro__)


def _ways_to_variables(state: Any) -> dict[int, str]:
    found = model_objects.named(state, lambda x: isinstance(x, tf.Variable))
    names = model_objects.names([path for path, _ in found])
    return {id(variable): name for name, (_, variable) in zip(names, found, strict=True)}


def _sort_variables(state: Any, step: Any, graph: Any) -> tuple[list[tuple[str, int]], int]:
    """The weights by name, and the bytes of the optimizers' variables."""
    owners = model_objects.named(state, lambda x: model_objects.framework_of(x) == "tensorflow")
    captured = set(map(id, graph.external_captures))
    reached = [
        x
        for x in model_objects.reachable(state, step)
        if model_objects.framework_of(x) == "tensorflow"
    ]
    compiled = [getattr(x, "optimizer", None) for x in reached]
    optimizers = [x for x in (*reached, *compiled) if _is_optimizer(x)]
    slots = {id(variable) for _, variable in tf_state.variables(optimizers)}
    weights: dict[int, tuple[str, int]] = {}
    ways = _ways_to_variables(state)
    for _, owner in owners:
        for own_name, variable in tf_state.variables([owner]):
            if id(variable) not in weights:
                shown = own_name if own_name != "Variable" else ways.get(id(variable), own_name)
                weights[id(variable)] = (shown, _nbytes(variable))
    for name, variable in tf_state.variables([*reached, *optimizers, *graph.variables]):
        if captured.intersection(map(id, tf_state.eager_handles(variable))):
            weights.setdefault(id(variable), (name, _nbytes(variable)))
    optimizer = sum(weights.pop(key)[1] for key in slots if key in weights)
    return list(weights.values()), optimizer


def _activations(opened: Opened) -> int:
    """The peak of what leads to the outputs, without them."""
    results, nodes = set(sources(opened.outputs)), []
    # An output that is a view has been given a node that copies it.
    copies = [x.node for x in results if x.node and x.node.type == "Identity"]
    results.update(value for node in copies for value in node.needs())
    needed = set(results)
    for node in reversed(opened.needed()):
        if not needed.isdisjoint(node.outputs):
            needed.update(node.needs())
            nodes.append(node)
    return liveness.peak(
        [
            op._replace(makes={value: n for value, n in op.makes.items() if value not in results})
            for op in footprint.operations(nodes[::-1], opened.outputs)
        ]
    )
