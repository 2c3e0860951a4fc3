"""Noticing what a step sends out of the process or to another thread, just before it does."""

import builtins
import functools
import io
import multiprocessing.queues
import os
import queue
import socket
import subprocess
import sys
from collections.abc import Callable, Sequence
from concurrent import futures
from typing import Any

from membridge import _backends
from membridge._callers import is_own_file, is_user_file
from membridge._guard.execution.attempt import running
from membridge._patch import Handler, Patch

_COMPILERS = ("triton", "filelock", "numba", "sympy")


def _report(what: str) -> None:
    if running.attempt is not None and _is_for_the_user():
        running.attempt.will_have_effect(what)


def _is_for_the_user() -> bool:
    """A compiler fills its caches, and `logging` writes its lines, without changing a result."""
    frame: Any = sys._getframe(4)  # Above our handler and the patch's dispatcher.
    while frame is not None and not is_user_file(file := frame.f_code.co_filename):
        module = frame.f_globals.get("__name__") or ""
        package = module.partition(".")[0]
        if package in (*_backends.known(), *_COMPILERS) and "tensorboard" not in module:
            return False
        if is_own_file(file) or package in ("logging", "importlib", "warnings", "ipykernel"):
            return False
        frame = frame.f_back
    return True


def _open(original: Callable[..., Any], file: Any, mode: Any = "r", *args: Any, **rest: Any) -> Any:
    if isinstance(mode, str) and mode.strip("rbt"):
        _report(f"it writes to the file {file!r}")
    return original(file, mode, *args, **rest)


def _reporting(what: str) -> Handler:
    def handler(original: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        _report(what)
        return original(*args, **kwargs)

    return handler


_FILES = Patch.of_all(Patch(module, "open", _open) for module in (builtins, io))
_BY_NAME = [
    ((name, *callers), Patch(owner, name, _reporting(what)))
    for owner, name, callers, what in [
        (socket.socket, "sendall", ("post", "request", "log"), "it sends data to a socket"),
        (queue.Queue, "put", ("put_nowait", "add_scalar"), "it puts an item in a queue"),
        (queue.Queue, "get", ("get_nowait",), "it takes an item from a queue"),
        (multiprocessing.queues.Queue, "put", ("put_nowait",), "it puts an item in a queue"),
        (multiprocessing.queues.Queue, "get", ("get_nowait",), "it takes an item from a queue"),
        (futures.ThreadPoolExecutor, "submit", (), "it hands work to another thread"),
        (futures.ProcessPoolExecutor, "submit", (), "it hands work to another process"),
        (subprocess.Popen, "__init__", ("subprocess", "Popen"), "it starts a process"),
        (os, "write", (), "it writes to a file descriptor"),
        (os, "putenv", ("environ",), "it sets an environment variable"),
    ]
]


@functools.lru_cache(maxsize=64)
def patches(names: frozenset[str] | None) -> Sequence[Patch]:
    """Each costs time, so a routine call enters only those that the user's code has `names` for."""
    named = [patch for words, patch in _BY_NAME if names is None or not names.isdisjoint(words)]
    return [_FILES, *named]
