"""`protect`: from here on, a step that would not fit is paged or recomputed."""

import contextlib
import os
import sys
import time
from collections.abc import Iterator
from typing import Any, Self

from membridge._callers import adopt
from membridge._diagnosis import gathering
from membridge._errors import UsageError
from membridge._io.folders import check_spill_folder
from membridge._paging.protect import scope
from membridge._paging.protect.account import Account
from membridge._patch import Patch

Spill = str | os.PathLike[str] | bool | None


class Protection:
    """A `protect()` in force. Leaving its `with` block, or `lift()`, ends it.

    `paged`, `recomputed`, `offloaded` and `tiled` are bytes so far. Printed, it says their cost.
    """

    membridge_holds = ()

    def __init__(self, name: str, spill: Spill = None, explains: bool = True) -> None:
        outer = scope.current()
        self._scope, self._is_outermost = outer or scope.Scope(name, spill), outer is None
        self._start, self._began = self._read(), time.perf_counter()
        self._end: Account | None = None
        self._seconds = 0.0
        if self._is_outermost:
            self._scope.open()
            if explains:
                self._scope.keep(self._explaining())

    paged = property(lambda self: self.account().paged)
    recomputed = property(lambda self: self.account().recomputed)
    offloaded = property(lambda self: self.account().offloaded)
    tiled = property(lambda self: self.account().tiled)
    culprit = property(lambda self: self._scope.culprit)

    def account(self) -> Account:
        return (self._end or self._read()).since(self._start)

    def saved(self) -> dict[str, int]:
        """What the largest forward pass saved for its backward, by module, largest first."""
        return dict(sorted(self._scope.tally.saved.items(), key=lambda pair: -pair[1]))

    def lift(self) -> None:
        if self._scope.is_open:
            if self._scope.context is None:
                raise UsageError("Lift protect() in the thread that called it.")
            self._scope.close()
        self._stop_counting()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        self._stop_counting()
        # Inside `membridge run`, or another block, the protection is not this block's to end.
        if self._is_outermost:
            self.lift()
            self._explain(error)

    def __str__(self) -> str:
        seconds = self._seconds or time.perf_counter() - self._began
        return (
            " ".join(self.account().sentences(seconds)) or "Nothing had to be paged or recomputed."
        )

    def __repr__(self) -> str:
        is_on = self._scope.is_open and self._end is None
        return f"<membridge protection, {'in force' if is_on else 'lifted'}. {self}>"

    def _read(self) -> Account:
        return Account.of(self._scope.tally)

    def _stop_counting(self) -> None:
        if self._end is None:
            self._end, self._seconds = self._read(), time.perf_counter() - self._began

    def _explain(self, error: BaseException | None) -> str | None:
        """Add the diagnosis to the error, which keeps its class for whoever catches it."""
        found = gathering.diagnosis(self._scope.name, error, self.culprit)
        if error is None or found is None or found is error:
            return None
        error.add_note(note := f"membridge: {found}")
        return note

    @contextlib.contextmanager
    def _explaining(self) -> Iterator[None]:
        """Diagnose an error that nobody catches, in a script or in a notebook's cell."""

        def at_the_end(original: Any, kind: Any, error: BaseException, trace: Any) -> None:
            self._explain(error)
            original(kind, error, trace)

        def after_a_cell(result: Any) -> None:
            if note := self._explain(getattr(result, "error_in_exec", None)):
                print(note, file=sys.stderr)

        with contextlib.ExitStack() as stack:
            stack.enter_context(Patch(sys, "excepthook", at_the_end, every_thread=True))
            if shell := getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)():
                shell.events.register("post_run_cell", after_a_cell)
                stack.callback(shell.events.unregister, "post_run_cell", after_a_cell)
            yield


def protect(spill: Spill = None) -> Protection:
    """Keep every training step from here on inside its memory, with no function to decorate.

        membridge.protect()  # At the top of a script or a notebook, or as a `with` block.

    A step that would not fit has tensors paged out or recomputed, and reaches the same weights.
    None of your code runs twice, and no batch is sliced: for that, use `guard(split=...)`. It
    covers this thread, the threads that your code starts, and frameworks that are imported later.
    It lasts for a `with` block, or until `.lift()` is called on the result. `spill` is the
    folder in which paged tensors wait, as for a guard.
    """
    check_spill_folder(spill)
    adopt()
    file = getattr(sys.modules.get("__main__"), "__file__", None)
    return Protection(os.path.basename(file) if file else "this session", spill)
