"""What a backend's `convert` module provides."""

from typing import Any, Protocol

import numpy as np

from membridge import _backends


class Convert(Protocol):
    def owns(self, value: Any) -> bool:
        """Whether `value` is a tensor or variable of this framework."""

    def to_numpy(self, value: Any) -> Any:
        """Its values, cut from any graph: an array, or a list of rows for a ragged tensor.

        Raises `UsageError` if it has no values or numpy cannot hold them.
        """

    def from_numpy(self, array: np.ndarray) -> Any:
        """A tensor with the values of a numeric array in native byte order."""

    def draw_seed(self) -> int | None:
        """A number from the framework's global generator, or None unless the user seeded that."""


def owner(value: Any) -> Convert | None:
    """The backend whose tensor `value` is."""
    if isinstance(value, np.ndarray | np.generic | str | bytes | int | float):
        return None
    return next((part for part in _backends.parts("convert") if part.owns(value)), None)
