"""The arguments and the weight of each slice."""

import math
from collections.abc import Iterator
from typing import Any

from membridge._arrays import trees
from membridge._arrays.protocol import Rows
from membridge._arrays.values import arrays_of, shape_of
from membridge._errors import UsageError
from membridge._guard.call import Call
from membridge._guard.signature import Args, Kwargs
from membridge._slices.axes import Axes
from membridge._slices.merging import Merger

_FAR = 1 << 30  # Folding in a small number gives a key that splitting gives too.


class Slicer:
    def __init__(self, call: Call) -> None:
        assert call.batch is not None
        self._call, self._batch = call, call.batch
        self._keys = {name: set(self._key_kinds(value)) for name, value in call.named.items()}

    def arguments(
        self, rows: Rows, seed: int | None, raw_keys: bool = False
    ) -> tuple[Args, Kwargs]:
        """The arguments for one slice, with `seed` folded into its random keys unless it is 0.

        So the first slice returns the next key that the whole batch would.
        """
        call, new = self._call, self._batch.take(rows)
        kinds = {"key", "raw key"} if raw_keys else {"key"}
        for name, found in self._keys.items():
            if seed and found & kinds:
                new[name] = self._reseed(new.get(name, call.named[name]), name in new, kinds, seed)
        return call.step.signature.replace(call.args, call.kwargs, new)

    def _key_kinds(self, tree: Any) -> Iterator[str]:
        if (arrays := arrays_of(tree)) is not None:
            yield from filter(None, [arrays.key_kind(tree)])
        # State, such as nnx.Rngs, gives each slice new numbers by itself.
        elif not any(tree is value for value in self._call.found.state):
            node = trees.open_node(tree)
            for child in () if node is None else node.children:
                yield from self._key_kinds(child)

    def _reseed(self, tree: Any, in_batch: bool, kinds: set[str], seed: int) -> Any:
        if kinds.isdisjoint(self._key_kinds(tree)):
            return tree
        if (arrays := arrays_of(tree)) is not None:
            return tree if in_batch and shape_of(tree) else arrays.reseed(tree, _FAR + seed)
        node = trees.open_node(tree)
        assert node is not None
        return node.rebuild([self._reseed(x, in_batch, kinds, seed) for x in node.children])

    def weigh(self, slices: list[Rows]) -> list[tuple[Rows, float, float]]:
        """Each slice with its share of a mean, and the factor for its loss."""
        call, rows = self._call, [part.size for part in slices]
        weights = [float(size) for size in rows]
        if call.options.weight is not None:
            weights = [weight_of(call, *self.arguments(part, None)) for part in slices]
        mean, pairs = (
            call.options.reduction == "mean",
            zip(slices, shares(weights, rows), strict=True),
        )
        return [(part, share, share if mean else 1.0) for part, share in pairs]

    def merger(self, axes: Axes) -> Merger:
        options = self._call.options
        return Merger(options.merge, options.reduction, axes, self._is_like_a_weight)

    def _is_like_a_weight(self, value: Any) -> bool:
        return shape_of(value) in {weight.shape for weight in self._call.weights()}


def weight_of(call: Call, args: Args, kwargs: Kwargs) -> float:
    assert call.options.weight is not None
    weight = call.apply(call.options.weight, args, kwargs)
    try:
        if 0 <= (number := float(weight)) < math.inf:
            return number
    except (TypeError, ValueError, RuntimeError):
        pass
    raise UsageError(f"weight= must return one number, 0 or more, for a slice: not {weight!r}.")


def shares(weights: list[float], rows: list[int]) -> list[float]:
    """Each slice's part in a mean. With no weight anywhere, slices act as the whole batch would."""
    parts = weights if any(weights) else rows
    total = math.fsum(parts)
    return [part / total if total else 1.0 for part in parts]
