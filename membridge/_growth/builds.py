"""Passing the frameworks' ops, traces and compiles on to the locks and watches that listen."""

import contextlib
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from threading import get_ident

from membridge._growth import places
from membridge._growth.protocol import Build, Growth, Hook, growth
from membridge._imports import AroundImports
from membridge._own_work import is_own_work, note_own_program

Listener = Callable[[Build], None]


class _Hub:
    """The frameworks are hooked for just as long as somebody listens."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._listeners: list[tuple[Listener, int | None]] = []
        self._hooks: dict[Growth, Sequence[Hook]] = {}
        self._flat: list[Hook] = []
        self._entered: list[Hook] = []
        self._modules = 0

    def add(self, listener: Listener, thread: int | None) -> None:
        """Call `listener` before each build in one thread, or with None in all."""
        if len(sys.modules) != self._modules:
            self.refresh()
        with self._lock:
            if not self._listeners:
                self._enter()
            self._listeners.append((listener, thread))

    def remove(self, listener: Listener, thread: int | None) -> None:
        with self._lock:
            self._listeners.remove((listener, thread))
            if not self._listeners:
                self._leave()

    def refresh(self) -> None:
        """Hook what has been imported since the last time."""
        # Outside the lock, since this imports backends.
        found = {backend: backend.hooks(self._report) for backend in growth()}
        with self._lock:
            self._modules = len(sys.modules)
            for backend, hooks in found.items():
                if len(hooks) > len(self._hooks.get(backend, ())):
                    self._hooks[backend] = hooks
            flat = [hook for hooks in self._hooks.values() for hook in hooks]
            if flat != self._flat:
                self._flat = flat
                if self._listeners:
                    self._leave()
                    self._enter()

    def _enter(self) -> None:
        for hook in self._flat:
            hook.__enter__()
        self._entered = self._flat

    def _leave(self) -> None:
        for hook in self._entered:
            hook.__exit__(None, None, None)

    def _report(self, build: Build) -> None:
        if is_own_work():
            if build.kind == "recompile":
                note_own_program()
            return
        if build.location is None:
            build = build._replace(location=places.running_line())
        for listener, thread in tuple(self._listeners):
            if thread is None or thread == get_ident():
                listener(build)


hub = _Hub()


@contextlib.contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Listen to every thread, and to frameworks that are imported later as well."""
    hub.add(listener, None)
    try:
        with AroundImports(_refresh_afterwards):
            yield
    finally:
        hub.remove(listener, None)


@contextlib.contextmanager
def _refresh_afterwards() -> Iterator[None]:
    yield
    hub.refresh()
