"""One call of an operator."""

from typing import Any, NamedTuple, Protocol

import torch
from torch import Tensor

from membridge.backend import EagerRunner
from membridge_torch.operators import Args, Kwargs, Operator


class Runs(Protocol):
    """The dispatcher, as tiles and replays see it. Their own operators need room too."""

    runner: EagerRunner

    def run(self, operator: Operator, args: Args, kwargs: Kwargs) -> Any: ...

    def call(self, function: Any, *args: Any, **kwargs: Any) -> Any: ...


class Call(NamedTuple):
    operator: Operator
    args: Args
    kwargs: Kwargs
    inputs: list[Tensor]
    device: torch.device
    size: int
    """The bytes of its results, as far as the operands' shapes tell."""
    scratch: int

    @property
    def can_retry(self) -> bool:
        """An operator that writes a list may fail after it has written part of that."""
        operator = self.operator
        writes_several = operator.takes_lists and operator.writes and len(self.args[0]) > 1
        return operator.can_retry and not writes_several

    @property
    def can_be_cut(self) -> bool:
        return not (self.operator.is_view or self.operator.is_collective)
