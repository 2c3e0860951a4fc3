"""Knowing whether a graph that runs in segments has changed anything yet."""

import contextlib
import threading
from collections.abc import Iterator
from typing import NamedTuple

from membridge.backend import PagingContext

_MARK = "_membridge_came_before_any_effect"


class _Begun(threading.local):
    count = 0


_begun = _Begun()


class Effects(NamedTuple):
    """What one segment changes outside its own results."""

    any: bool
    irreversible: str | None

    def begin(self, context: PagingContext) -> None:
        _begun.count += self.any
        if self.irreversible:
            context.happened(self.irreversible)


@contextlib.contextmanager
def watched() -> Iterator[None]:
    before = _begun.count
    try:
        yield
    except Exception as error:
        setattr(error, _MARK, _begun.count == before)
        raise


def came_before_any(error: BaseException) -> bool:
    """Whether this error left a graph of which no write or other effect had begun."""
    return getattr(error, _MARK, False)


def came_after_some(error: BaseException) -> bool:
    return not getattr(error, _MARK, True)
