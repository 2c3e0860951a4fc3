"""Telling the user's code from libraries."""

import functools
import inspect
import itertools
import os
import re
import site
import sys
import sysconfig
import types
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from membridge import _backends

_PACKAGE = Path(__file__).parent
_OWN_FOLDERS = tuple(
    f"{_PACKAGE.parent / name}{os.sep}"
    for name in (_PACKAGE.name, "backends", *_backends.BUILT_IN.values())
)
_STDLIB = os.path.dirname(os.__file__) + os.sep
_adopted: set[str] = set()
"""The installed packages that are the user's own."""


@functools.cache
def _installed() -> re.Pattern[str]:
    folders = map(re.escape, [sysconfig.get_path("purelib"), *site.getsitepackages()])
    return re.compile(rf"(?:.*[/\\]site-packages|{'|'.join(folders)})[/\\]([^/\\.]+)")


@functools.lru_cache(maxsize=4096)
def is_user_file(filename: str) -> bool:
    """Is this source file neither membridge's, the standard library's, nor another library's?"""
    if installed := _installed().match(filename):
        return installed[1] in _adopted
    return not (
        filename.startswith((*_OWN_FOLDERS, _STDLIB, "<frozen"))
        # Autograph runs the user's function from a rewritten copy in the temporary folder.
        or "__autograph_generated_file" in filename
    )


def is_own_file(filename: str) -> bool:
    return filename.startswith(_OWN_FOLDERS)


def frames(frame: types.FrameType | None) -> Iterator[types.FrameType]:
    """`frame` and its callers, innermost first."""
    while frame is not None:
        yield frame
        frame = frame.f_back


def library_frames(frame: types.FrameType | None) -> Iterator[types.FrameType]:
    """`frame` and its callers, up to the nearest of the user's."""
    return itertools.takewhile(lambda x: not is_user_file(x.f_code.co_filename), frames(frame))


def caller() -> types.FrameType:
    """The frame that has called into membridge, or else the outermost one."""
    for frame in frames(sys._getframe(1)):
        if not is_own_file(frame.f_code.co_filename):
            break
    return frame


def module_of(frame: types.FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def user_line(frame: types.FrameType | None) -> str | None:
    """The nearest frame of the user's code, as "file:line"."""
    for each in frames(frame):
        name = each.f_code.co_filename
        # Libraries run generated code under names such as "<string>", and so does `python -c`.
        if is_user_file(name) and (name[0] != "<" or module_of(each) == "__main__"):
            return f"{name}:{each.f_lineno}"
    return None


def adopt(function: Any = None) -> None:
    """Count two packages as the user's, wherever they are installed: the one that has called
    membridge, and the one that defines the function that it gave."""
    if is_own_file(file := _file_of(function)):
        return  # An integration has made this call, from inside a library's trainer.
    adopt_file(caller().f_code.co_filename)
    adopt_file(file)


def could_adopt(file: str) -> str | None:
    """The installed package that has this file, unless it is a framework or adopted already."""
    found = _installed().match(file)
    is_new = found and found[1] not in (*_adopted, *_backends.known(), "numpy")
    return found[1] if found and is_new and not is_own_file(file) else None


def adopt_file(file: str) -> None:
    if package := could_adopt(file):
        _adopted.add(package)
        is_user_file.cache_clear()


def _file_of(function: Any) -> str:
    function = inspect.unwrap(function)
    if isinstance(function, functools.partial):
        return _file_of(function.func)
    # A callable object's code is in its class. That of a library's model is the framework's.
    code = getattr(function, "__code__", None) or getattr(type(function).__call__, "__code__", None)
    return code.co_filename if isinstance(code, types.CodeType) else ""


def user_file_of_module(module: Any) -> str | None:
    """The file of one of the user's modules, or "__main__" for a notebook. Otherwise None."""
    if not issubclass(type(module), types.ModuleType):
        return None
    # A lazy module would load itself on any attribute's lookup.
    space = object.__getattribute__(module, "__dict__")
    file, is_main = space.get("__file__"), space.get("__name__") == "__main__"
    if not isinstance(file, str):
        return "__main__" if is_main else None
    return file if is_user_file(file) and (is_main or os.path.isabs(file)) else None


def user_file_of(kind: type) -> str | None:
    """Where this class is defined, if it is the user's own."""
    name = class_space(kind).get("__module__")
    return user_file_of_module(sys.modules.get(name)) if type(name) is str else None


def class_space(kind: type) -> Any:
    """`vars(kind)`, read without running its metaclass's code."""
    return type.__dict__["__dict__"].__get__(kind)


def warn(warning: Warning) -> None:
    """Issue `warning` from the nearest line of the user's code."""
    skipped = sum(frame.f_back is not None for frame in library_frames(sys._getframe(1)))
    warnings.warn(warning, stacklevel=2 + skipped)
