"""The user's variables, read without running their code or keeping their values alive."""

import ctypes
import functools
import inspect
import operator
import sys
import types
from collections.abc import Iterable
from typing import Any, NamedTuple

from membridge._callers import frames, is_own_file, is_user_file, user_file_of, user_file_of_module


class Scope(NamedTuple):
    """A module, or one of its functions."""

    file: str
    function_line: int | None = None
    """0 for an object of this file's class that only a library's function holds."""
    module: str = ""
    caller: str | None = None
    """For a library's function: the user's "file:line" that called into it."""


Variable = tuple[Scope, str, Any]


def of_stacks(stacks: Iterable[types.FrameType | None]) -> list[Variable]:
    """The globals of the user's modules, then the locals in these stacks, outermost first."""
    stack = [frame for innermost in stacks for frame in _stack(innermost)]
    stack = [frame for frame in stack if is_user_file(frame.f_code.co_filename)]
    spaces = {id(frame.f_globals): (frame.f_code.co_filename, frame.f_globals) for frame in stack}
    for name in _user_modules(len(sys.modules)):
        space = getattr(sys.modules.get(name), "__dict__", {})
        spaces.setdefault(id(space), (space.get("__file__") or name, space))
    found = [
        (Scope(file), name, value)
        for file, space in spaces.values()
        for name, value in list(space.items())
        if isinstance(name, str) and not name.startswith("__")
    ]
    for frame in stack:
        if frame.f_code.co_flags & inspect.CO_OPTIMIZED:
            scope = Scope(frame.f_code.co_filename, frame.f_code.co_firstlineno)
            found += [(scope, name, value) for name, value in locals_of(frame)]
    return found


def lent_objects(frame: types.FrameType | None) -> list[Variable]:
    """Objects of the user's classes in the libraries' frames, as after `trainer.fit(Model())`."""
    found: dict[type, Variable] = {}
    for each in _stack(frame):
        code = each.f_code
        is_a_library = not is_user_file(code.co_filename) and not is_own_file(code.co_filename)
        if is_a_library and code.co_flags & inspect.CO_OPTIMIZED:
            for _, value in locals_of(each):
                if (kind := type(value)) not in found and (file := user_file_of(kind)):
                    found[kind] = Scope(file, 0), f"{kind.__name__}(...)", value
    return list(found.values())


def of_libraries(frame: types.FrameType | None, innermost_only: bool = True) -> list[Variable]:
    """The locals of the library functions that the user's code has called, such as a trainer's."""
    called: list[tuple[types.FrameType, str]] = []
    caller = None
    for each in _stack(frame):
        code = each.f_code
        if is_user_file(code.co_filename):
            caller = f"{code.co_filename}:{each.f_lineno}"
            called = [] if innermost_only else called
        elif code.co_name == "generate":
            break  # A language model's cache grows with each token, and is freed with the reply.
        elif caller and code.co_flags & inspect.CO_OPTIMIZED and not is_own_file(code.co_filename):
            called.append((each, caller))
    return [
        (Scope(code.co_filename, code.co_firstlineno, str(module), caller), name, value)
        for each, caller in called
        for code, module in [(each.f_code, each.f_globals.get("__name__"))]
        for name, value in locals_of(each)
    ]


def _stack(frame: types.FrameType | None) -> list[types.FrameType]:
    return list(frames(frame))[::-1]


@functools.lru_cache(maxsize=1)
def _user_modules(count: int) -> list[str]:
    return [name for name, module in list(sys.modules.items()) if user_file_of_module(module)]


def of_frame(frame: types.FrameType) -> dict[str, Any]:
    """The variables of a running function, class body or module."""
    return dict(
        locals_of(frame) if frame.f_code.co_flags & inspect.CO_OPTIMIZED else frame.f_locals
    )


def locals_of(frame: types.FrameType) -> list[tuple[str, Any]]:
    snapshot = frame.f_locals
    items = list(snapshot.items())
    # Before Python 3.13 the frame keeps this snapshot, which would pin deleted variables.
    # More than three references mean that the user holds it too, from `locals()`.
    if type(snapshot) is dict and sys.getrefcount(snapshot) <= 3:
        _empty(snapshot, frame)
    return [(name, value) for name, value in items if name.isidentifier()]


def _empty(snapshot: dict[str, Any], frame: types.FrameType) -> None:
    code = frame.f_code
    names = (*code.co_varnames, *code.co_cellvars, *code.co_freevars)
    calls = [functools.partial(snapshot.pop, name, None) for name in names]
    # When a debugger's callback returns, Python copies the snapshot back and unbinds what it
    # lacks, unless it has been copied back already. Copying it here, empty, changes nothing.
    calls.append(functools.partial(_copy_back(), frame, 0))
    # All within one C call, so that the frame's own thread cannot run in between.
    list(map(operator.call, calls))


@functools.cache
def _copy_back() -> Any:
    prototype = ctypes.PYFUNCTYPE(None, ctypes.py_object, ctypes.c_int)
    return prototype(("PyFrame_LocalsToFast", ctypes.pythonapi))
