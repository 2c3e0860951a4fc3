"""Noticing that a framework is imported after a limit, a lock or a watch has begun."""

import contextlib
import importlib.util
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from membridge import _backends


class _Busy(threading.local):
    finding = False
    importing = False


class AroundImports:
    """While this is entered, each import of a framework runs inside `around()`.

    So does that of each module in the `LATE_IMPORTS` of a backend's module for `concern`, which the
    framework loads on demand.
    """

    def __init__(
        self, around: Callable[[], AbstractContextManager[Any]], concern: str = "growth"
    ) -> None:
        self._around, self._concern = around, concern
        self._busy = _Busy()
        self._late: set[str] = set()
        self._frameworks = _backends.known()

    def __enter__(self) -> None:
        self._note_late_imports()
        sys.meta_path.insert(0, self)

    def __exit__(self, *error: object) -> None:
        with contextlib.suppress(ValueError):
            sys.meta_path.remove(self)

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        wanted = name in self._frameworks or name in self._late
        if not wanted or self._busy.finding or self._busy.importing or name in sys.modules:
            return None
        self._busy.finding = True
        try:
            spec = importlib.util.find_spec(name)
        finally:
            self._busy.finding = False
        if spec is not None and hasattr(spec.loader, "exec_module"):
            spec.loader = _Loader(spec.loader, self._importing)  # type: ignore[assignment]
        return spec

    @contextlib.contextmanager
    def _importing(self) -> Iterator[None]:
        self._busy.importing = True
        try:
            with self._around():
                yield
            self._note_late_imports()
        finally:
            self._busy.importing = False

    def _note_late_imports(self) -> None:
        for part in _backends.parts(self._concern):
            self._late.update(getattr(part, "LATE_IMPORTS", ()))


class _Loader:
    """Stands in for a module's loader until the module runs."""

    def __init__(self, loader: Any, around: Callable[[], AbstractContextManager[Any]]) -> None:
        self._loader, self._around = loader, around

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def exec_module(self, module: Any) -> None:
        spec = module.__spec__
        spec.loader = module.__loader__ = self._loader
        with self._around():
            self._loader.exec_module(module)
            # importlib would say so next. Backends wait for it.
            spec._initializing = False
