"""Outputs that are an argument with a small change, as when a pure step returns new weights.

The check judges the change. Beside the weights themselves, any update would pass for rounding.
"""

import collections
from typing import Any

from membridge._arrays import trees
from membridge._arrays.values import arrays_of, kind_of, shape_of
from membridge._guard.call import Call
from membridge._slices import comparison
from membridge._slices.comparison import Sketch


class Baselines:
    def __init__(self, call: Call) -> None:
        self._inputs: dict[tuple[trees.Path, Any], list[Any]] = collections.defaultdict(list)
        self._found: dict[trees.Path, Sketch | None] = {}
        for name, tree in call.named.items():
            for path, leaf in () if name in call.options.axes else trees.walk(tree):
                if kind_of(leaf) == "float" and shape_of(leaf):
                    self._inputs[path, shape_of(leaf)].append(leaf)

    def of(self, path: trees.Path, output: Any, sketch: Sketch) -> Sketch | None:
        """The argument that `output` is near to. The first run decides for all of them."""
        if path not in self._found:
            shape = shape_of(output)
            alike = (
                x for i in range(len(path) + 1) for x in self._inputs.get((path[i:], shape), ())
            )
            sketches = (comparison.sketch(host.to_host(x)) for x in alike if (host := arrays_of(x)))
            self._found[path] = next((x for x in sketches if comparison.is_near(sketch, x)), None)
        return self._found[path]
