"""A stream of batches that can be run again, and knows which epoch it is in."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from membridge._data.arguments import whole_number

Schedule = int | Sequence[int] | Callable[[int], int]


class Examples(list[Any]):
    """A batch's examples where they are not one array. The type tells it from a list of fields."""


def schedule(size: Schedule, name: str) -> Callable[[int], int]:
    """A size for each epoch, from one size, a list whose last entry stays, or a function."""
    if callable(size):
        return lambda epoch: whole_number(size(epoch), f"{name}({epoch})")
    given = size if isinstance(size, list | tuple | range) and size else [size]
    sizes = [whole_number(entry, name) for entry in given]
    return lambda epoch: sizes[min(epoch, len(sizes) - 1)]


class Epochs(ABC):
    epoch = 0
    """The epoch of the next pass. A pass that runs to its end moves it on by one."""

    def set_epoch(self, epoch: int) -> None:
        """Make the next pass that of `epoch`, counted from 0."""
        self.epoch = whole_number(epoch, "epoch", least=0)

    def __iter__(self) -> Iterator[Any]:
        return self._run(self.epoch)

    def _run(self, epoch: int) -> Iterator[Any]:
        yield from self._batches(epoch)
        if self.epoch == epoch:
            self.epoch += 1

    @abstractmethod
    def _batches(self, epoch: int) -> Iterator[Any]: ...
