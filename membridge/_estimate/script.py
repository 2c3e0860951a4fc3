"""Estimating a script, which runs on placeholders until its steps repeat."""

import builtins
import contextlib
import io
import os
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NoReturn

from membridge import _backends
from membridge._checkpoint import folder
from membridge._estimate import obstacles
from membridge._estimate.protocol import CannotEstimate, Footprint
from membridge._estimate.result import Estimate
from membridge._guard.switch import unguarded
from membridge._imports import AroundImports
from membridge._patch import Patch


class ScriptEstimate:
    """`end(text, has_failed)` must end the process.

    Unwinding the script would run its `finally` blocks, which may save its placeholders.
    """

    def __init__(self, memory: int | None, end: Callable[[str, bool], NoReturn]) -> None:
        self._memory, self._end = memory, end
        self._stack = contextlib.ExitStack()
        self._followed: dict[str, Callable[[], Footprint | None]] = {}
        self._written: set[Path] = set()
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)

    def run(self, script: Callable[[], None]) -> NoReturn:
        for context in (
            unguarded(),
            AroundImports(self._importing),
            Patch(builtins, "open", self._open, every_thread=True),
            Patch(io, "open", self._open, every_thread=True),
            # A session neither resumes from the real run's folder nor writes there.
            Patch(folder, "resolve", self._resolve),
        ):
            self._stack.enter_context(context)
        self._follow()  # A `sitecustomize` may have imported a framework already.
        try:
            script()
        except SystemExit as request:
            if request.code:
                self._finish(RuntimeError(f"The script exited with {request.code!r}."))
        except Exception as error:
            self._finish(error)
        self._finish()

    @contextlib.contextmanager
    def _importing(self) -> Iterator[None]:
        yield
        self._follow()

    def _follow(self) -> None:
        for name in _backends.imported():
            if name not in self._followed and (backend := _backends.part(name, "estimate")):
                self._followed[name] = self._stack.enter_context(backend.dry_script(self._finish))

    def _resolve(self, resolve: Callable[..., Path], path: Any, name: str) -> Path:
        real = resolve(path, name)
        return Path(self._scratch.name, real.name) if name == "directory" else real

    def _open(self, open_: Any, file: Any, mode: str = "r", *args: Any, **kwargs: Any) -> Any:
        """The logs and results of an earlier run stay as they are. Hidden folders are caches."""
        if isinstance(file, str | os.PathLike) and mode.strip("rbt"):
            path = Path(os.fsdecode(file)).absolute()
            is_hidden = any(part[0] == "." and part != ".." for part in path.parent.parts)
            if is_hidden or path in self._written or not (path.is_file() and path.stat().st_size):
                self._written.add(path)
            elif "r" not in mode:
                file = os.devnull
        return open_(file, mode, *args, **kwargs)

    def _finish(self, error: Exception | None = None) -> NoReturn:
        try:
            text, has_failed = self._table(error), False
        except Exception as failure:  # The script must not catch it, and go on.
            is_ours = isinstance(failure, CannotEstimate)
            text, has_failed = str(failure) if is_ours else obstacles.explain(failure, True), True
        self._scratch.cleanup()
        self._end(text, has_failed)

    def _table(self, error: Exception | None) -> str:
        found = (footprint() for footprint in self._followed.values())
        steps = sorted(filter(None, found), key=lambda step: (step.has_update, step.peak))
        if error is not None and not (steps and steps[-1].has_update):
            raise error
        if not steps:
            raise CannotEstimate(
                "The script ended before it ran a model or took a gradient in this process. "
                "For a script that starts workers, estimate the one that a worker runs."
            )
        notes = ["The script updated no weights, so this is the peak of what it did run."]
        notes *= not steps[-1].has_update
        if error is not None:
            notes.append(f"This is its first step. The script then stopped{obstacles.place(error)}")
        # The backends follow only this thread, so in another the frameworks work as usual.
        with ThreadPoolExecutor(1) as pool:
            table = pool.submit(lambda: str(Estimate(lambda rows: steps[-1], 0, self._memory)))
            return "\n".join([table.result(), *notes])
