"""A batch that the user's own `slicer=` cuts: graphs, pairs, flattened targets."""

import contextlib
import operator
from collections.abc import Callable, Mapping, Sized
from typing import Any

from membridge._arrays import trees
from membridge._arrays.protocol import Rows
from membridge._arrays.values import shape_of
from membridge._errors import UsageError
from membridge._slices.batch import Batch

Cutters = Mapping[str, tuple[Callable[[Any, int, int], Any], Callable[[Any], int] | None]]

_HOW = "Give the row count too: slicer=(cut, count), where count(value) returns it."


class CustomBatch(Batch):
    def __init__(
        self, parts: dict[str, Any], axes: Mapping[str, int], listed: set[str], cutters: Cutters
    ) -> None:
        self.parts, self._axes = parts, axes
        self._cutters = {name: cutter for name, cutter in cutters.items() if name in parts}
        plain = {name: part for name, part in parts.items() if name not in cutters}
        self._plain = Batch(plain, axes, listed) if plain else None
        counts = {n: _counted(count, parts[n]) for n, (_, count) in self._cutters.items() if count}
        counts |= dict.fromkeys(plain, self._plain.rows) if self._plain else {}
        if len(set(counts.values())) > 1:
            found = "; ".join(f"{name} has {rows} rows" for name, rows in counts.items())
            raise UsageError(f"The parts of the batch have different lengths: {found}.")
        self._is_guess = not counts
        self.rows = next(iter(counts.values())) if counts else self._guess()
        self.blocks = (self.rows,)

    def _guess(self) -> int:
        """Flattened targets are longer than their inputs, so the shortest part counts the rows."""
        lengths = [n for name, part in self.parts.items() for n in self._lengths_of(name, part)]
        if not lengths:
            raise UsageError(f"The guard cannot count the rows of {', '.join(self.parts)}. {_HOW}")
        return min(lengths)

    def _lengths_of(self, name: str, part: Any) -> list[int]:
        if type(part) is list and len(part) > 4:
            return [len(part)]
        lengths = []
        for leaf in trees.leaves(part):
            if shape := shape_of(leaf):
                lengths.append(shape[self._axes[name] % len(shape)])
            elif isinstance(leaf, Sized) and not isinstance(leaf, str | bytes):
                with contextlib.suppress(TypeError):  # A tensor with no axes has no length.
                    lengths.append(len(leaf))
        return lengths

    def take(self, rows: Rows) -> dict[str, Any]:
        start, stop = rows.within[0], rows.within[-1] + 1
        taken = self._plain.take(rows) if self._plain else {}
        taken |= {n: cut(self.parts[n], start, stop) for n, (cut, _) in self._cutters.items()}
        if self._is_guess:
            found = [n for name, part in taken.items() for n in self._lengths_of(name, part)]
            if min(found, default=rows.size) != rows.size:
                raise UsageError(
                    f"The guard counts {self.rows} rows in this batch, but for rows {start} to "
                    f"{stop} slicer= returns {min(found)}. {_HOW}"
                )
        return taken


def _counted(count: Callable[[Any], int], part: Any) -> int:
    found = count(part)
    with contextlib.suppress(TypeError):
        if (rows := operator.index(found)) >= 0:
            return rows
    raise UsageError(f"The count in slicer= must return a whole number of rows, not {found!r}.")
