"""Keeping every framework's pager entered: through late imports, new threads and forks."""

import contextlib
import functools
import os
import sys
import threading
from collections.abc import Callable, Iterator
from typing import Any

from membridge._callers import frames, is_user_file, module_of
from membridge._imports import AroundImports
from membridge._io.tiers import Tiers
from membridge._notices import Notices
from membridge._paging import protocol
from membridge._paging.context import PagingContext, Tally
from membridge._paging.protect.context import ScriptContext
from membridge._patch import Patch


class _Thread(threading.local):
    context: PagingContext | None = None
    pagers: protocol.Pagers


class Scope:
    """A pager serves the thread that entered it, so each protected thread enters its own."""

    membridge_holds = ()

    def __init__(self, name: str, spill: Any = None) -> None:
        self.name, self.tiers, self.tally = name, Tiers(spill), Tally()
        self.spill = spill
        self._notices, self._thread = Notices(name), _Thread()
        self._stack = contextlib.ExitStack()

    @property
    def context(self) -> PagingContext | None:
        """This thread's, if it is protected."""
        return self._thread.context

    @property
    def is_open(self) -> bool:
        return self in _open

    @property
    def culprit(self) -> tuple[str, int | None] | None:
        return self._own_context.culprit

    def keep(self, block: contextlib.AbstractContextManager[Any]) -> None:
        """Stay in `block` for as long as this is open."""
        self._stack.enter_context(block)

    def open(self) -> None:
        with contextlib.ExitStack() as stack:
            stack.enter_context(self._in_this_thread())
            stack.enter_context(AroundImports(self._enter_afterwards))
            stack.enter_context(Patch(threading.Thread, "start", self._start, every_thread=True))
            self._stack = stack.pop_all()
        self._own_context: Any = self.context
        _open.append(self)

    def close(self) -> None:
        _open.remove(self)
        self._stack.close()

    @contextlib.contextmanager
    def _in_this_thread(self) -> Iterator[None]:
        try:
            self._begin()
            yield
        finally:
            self._thread.context = None
            self._thread.pagers.close()

    def _begin(self) -> None:
        thread = self._thread
        thread.context = ScriptContext(self._notices, self.name, self.tiers, self.tally)
        thread.pagers = protocol.Pagers(thread.context)
        thread.pagers.enter_new()

    @contextlib.contextmanager
    def _enter_afterwards(self) -> Iterator[None]:
        yield
        if self.context is not None:
            self._thread.pagers.enter_new()

    def _start(self, original: Callable[..., None], thread: Any) -> None:
        if self.context is not None and _is_started_by_the_user():
            thread.run = functools.partial(self._run, thread.run)
        original(thread)

    def _run(self, run: Callable[[], None]) -> None:
        del threading.current_thread().run
        with self._in_this_thread():
            run()

    def after_fork(self) -> None:
        """The child must not write to its parent's page file."""
        self.tiers = Tiers(self.spill)
        if self.context is not None:
            self._thread.pagers.close()
            self._begin()


def _is_started_by_the_user() -> bool:
    """A library's own threads, such as a loader's, do no training."""
    for frame in frames(sys._getframe(2)):
        if (module := module_of(frame)) == Tiers.__module__:
            return False
        if not module.startswith(("membridge", "concurrent.futures")):
            break
    return is_user_file(frame.f_code.co_filename)


_open: list[Scope] = []


def current() -> Scope | None:
    """The scope that protects this thread."""
    return next((scope for scope in _open if scope.context is not None), None)


def _after_fork() -> None:
    for scope in _open:
        scope.after_fork()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
