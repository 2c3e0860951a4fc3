"""Skipping a step whose outputs or state show that it would ruin the weights."""

from typing import Any

from membridge._arrays import trees
from membridge._arrays.trees import Path
from membridge._arrays.values import is_gone, kind_of, shape_of
from membridge._guard.execution.attempt import Attempt


class _LossPlace:
    path: Path | None = None


def skip_if_ruinous(attempt: Attempt, outputs: Any) -> None:
    if not attempt.saw_backward and outputs is not None and attempt.may_skip():
        place, afresh = attempt.remembered(_LossPlace), attempt.call.deep_check
        loss = None if afresh else at(outputs, place.path)
        if loss is None and (afresh or place.path is not None):
            place.path = find(outputs)
            loss = at(outputs, place.path)
        attempt.has_losses([loss])
    if attempt.suspects_gradients():
        if any(map(is_gone, trees.leaves([attempt.call.named, *attempt.call.found.values]))):
            return  # The old state was donated, so a skip would lose the only one that is left.
        gradients = [x for observer in attempt.observers for x in observer.gradients()]
        attempt.has_gradients([*gradients, *_like_weights(attempt, outputs)])


def _like_weights(attempt: Attempt, outputs: Any) -> list[Any]:
    """The gradients or new weights that a pure function returns or assigns, by their shapes."""
    call = attempt.call
    known = [weight.shape for weight in call.weights()]
    known = known or [shape_of(x) for x in call.found.values if kind_of(x) == "float"]
    shapes = set(known) - {()} or set(known)
    results = [outputs, *(change.new for change in attempt.survey.changes() if change.moves_arrays)]
    loss = (0, *(find(outputs) or ()))
    found = [
        leaf
        for path, leaf in trees.walk(results)
        if kind_of(leaf) == "float"
        and shape_of(leaf) in shapes
        and (path != loss or shape_of(leaf))
    ]
    # One array among many weights, such as the logits of an evaluation, fits by coincidence.
    return found if len(found) > 1 or len(known) < 3 else []


def find(outputs: Any) -> Path | None:
    """The output named `loss`, else the first float scalar that is not deep inside some state."""
    floats = [(path, leaf) for path, leaf in trees.walk(outputs) if kind_of(leaf) == "float"]
    named = [path for path, _ in floats if path[-1:] == ("loss",)]
    scalars = [path for path, leaf in floats if not shape_of(leaf)]
    # `((loss, aux), gradients)` is as common as `(state, loss)`, and only the keys tell them apart.
    in_tuples = [path for path in scalars if all(type(key) is int for key in path)]
    return next(iter(named or in_tuples or scalars), None)


def at(outputs: Any, path: Path | None) -> Any:
    """The output at `path`, or None."""
    if path is None:
        return None
    for key in path:
        if type(outputs) is tuple and type(key) is int and key < len(outputs):
            outputs = outputs[key]
            continue
        node = trees.open_node(outputs)
        if node is None or key not in node.keys:
            return None
        outputs = node.children[node.keys.index(key)]
    return outputs
