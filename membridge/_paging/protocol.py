"""What a backend's `paging` module provides."""

from contextlib import AbstractContextManager, ExitStack
from typing import Protocol, Self

from membridge import _backends
from membridge._memory import native
from membridge._paging.context import PagingContext


class Paging(Protocol):
    def pager(self, context: PagingContext) -> AbstractContextManager[object] | None:
        """In this block, the framework's work is kept within memory. None if it needs no help."""


def backends() -> tuple[Paging, ...]:
    return _backends.parts("paging")


class Pagers(ExitStack):
    """In this block, every imported framework's pager serves `context`, in this thread."""

    def __init__(self, context: PagingContext) -> None:
        super().__init__()
        self._context, self._asked = context, set[Paging]()
        self.enter_context(native.planned)

    def __enter__(self) -> Self:
        try:
            self.enter_new()
        except BaseException:
            self.close()
            raise
        return self

    def enter_new(self) -> None:
        """Enter the pagers of the frameworks that have been imported since the last time."""
        for backend in backends():
            if backend not in self._asked:
                self._asked.add(backend)
                if (pager := backend.pager(self._context)) is not None:
                    self.enter_context(pager)
