"""What a backend's `paging` module provides."""

from contextlib import AbstractContextManager
from typing import Any, Protocol, Self

from membridge import _backends
from membridge._memory import native
from membridge._paging.context import PagingContext
from membridge._patch import leave


class Paging(Protocol):
    def pager(self, context: PagingContext) -> AbstractContextManager[object] | None:
        """In this block, the framework's work is kept within memory. None if it needs no help."""


def backends() -> tuple[Paging, ...]:
    return _backends.parts("paging")


class Pagers:
    """In this block, every imported framework's pager serves `context`, in this thread."""

    def __init__(self, context: PagingContext) -> None:
        self._context = context
        self._asked: tuple[Paging, ...] = ()
        native.planned.__enter__()
        self._entered: list[Any] = [native.planned]

    def __enter__(self) -> Self:
        try:
            self.enter_new()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *error: object) -> None:
        leave(self._entered, error)

    def close(self) -> None:
        leave(self._entered)

    def enter_new(self) -> None:
        """Enter the pagers of the frameworks that have been imported since the last time."""
        for backend in backends():
            if backend not in self._asked:
                self._asked += (backend,)
                if (pager := backend.pager(self._context)) is not None:
                    pager.__enter__()
                    self._entered.append(pager)
