"""torch's private API for entering a dispatch mode in the middle of a script."""

import contextlib
import functools
import sys
import threading
import weakref
from collections.abc import Callable, Iterator
from time import perf_counter
from typing import Any

import torch

from membridge.backend import Patch
from membridge_torch.private.guard import hide_from_dynamo
from membridge_torch.private.paging import Mode, other_modes

_C: Any = torch._C
_tracing_state = _C._get_tracing_state


class ModuleCall:
    """It is valid only while the listener runs."""

    def __init__(self, frame: Any) -> None:
        self._names = frame.f_locals

    def inputs(self) -> list[Any]:
        return [*self._names["args"], *self._names["kwargs"].values()]

    def when_it_ends(self, callback: Callable[[], None]) -> None:
        """The call's frame drops this with its variables. A hook would change the module."""
        self._names["membridge_end"] = end = _End()
        weakref.finalize(end, callback).atexit = False


class _End:
    pass


Listener = Callable[[ModuleCall], float]


def is_tracing() -> bool:
    is_transformed = _C._are_functorch_transforms_active()
    return bool(_tracing_state() or is_transformed or torch.compiler.is_compiling())


class _ModuleCalls:
    """It stands in for `_get_tracing_state`, which every call of a module begins with.

    A global forward hook would cost ten times as much, and would be compiled into models. This is
    equal to the original, so that Dynamo's tables know either.
    """

    def __init__(self) -> None:
        functools.update_wrapper(self, _tracing_state)
        self.listeners: dict[int, Listener] = {}
        self.quiet_until = 0.0

    def __hash__(self) -> int:
        return hash(_tracing_state)

    def __eq__(self, other: object) -> bool:
        return other is self or other is _tracing_state

    @hide_from_dynamo
    def __call__(self) -> Any:
        if perf_counter() > self.quiet_until and (
            tell := self.listeners.get(threading.get_ident())
        ):
            frame: Any = sys._getframe(1)
            frame = frame.f_back if frame.f_code.co_name == "hidden" else frame
            if frame.f_code.co_name == "_call_impl":
                self.quiet_until = tell(ModuleCall(frame))
        return _tracing_state()


_calls = _ModuleCalls()
torch.jit._builtins._register_builtin(_calls, "aten::_get_tracing_state")  # type: ignore[no-untyped-call,unused-ignore]


def hear_the_next_call() -> None:
    _calls.quiet_until = 0.0


@contextlib.contextmanager
def on_module_calls(listener: Listener) -> Iterator[None]:
    """`listener(call)` returns the `perf_counter` until which it need not be called again."""
    _calls.listeners[thread := threading.get_ident()], _calls.quiet_until = listener, 0.0
    _C._get_tracing_state = _calls
    try:
        yield
    finally:
        del _calls.listeners[thread]
        if not _calls.listeners:
            _C._get_tracing_state = _tracing_state


@hide_from_dynamo
def _leave_inference_mode(original: Callable[..., Any], *args: Any) -> Any:
    """Leaving it restores the dispatch keys, which say whether there is a mode, from its start."""
    result = original(*args)
    if other_modes():
        modes = [_C._pop_torch_dispatch_stack(None) for _ in range(other_modes())]
        for mode in reversed(modes):
            _C._push_on_torch_dispatch_stack(mode)
    else:
        mode = Mode(print)  # An old torch crashes if its stack holds the last reference.
        _C._push_on_torch_dispatch_stack(mode)
        _C._pop_torch_dispatch_stack(None)
    return result


def modes_outlasting_inference_mode() -> Patch:
    return Patch(torch.inference_mode, "__exit__", _leave_inference_mode)
