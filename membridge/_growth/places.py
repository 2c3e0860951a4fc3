"""Finding the user's line: the one that is running, or the one that adds to a variable."""

import ast
import linecache
import os
import sys
from collections.abc import Iterator
from types import FrameType

from membridge._callers import is_user_file

_ADDS = frozenset(
    {"append", "appendleft", "add", "extend", "insert", "put", "setdefault", "update"}
)


def running_line() -> str | None:
    """ "file:line" of the nearest frame of the user's code."""
    frame: FrameType | None = sys._getframe(1)
    while frame is not None:
        name = frame.f_code.co_filename
        # Libraries run generated code under names such as "<string>", and so does `python -c`.
        if is_user_file(name) and (name[0] != "<" or frame.f_globals.get("__name__") == "__main__"):
            return f"{name}:{frame.f_lineno}"
        frame = frame.f_back
    return None


def short(location: str) -> str:
    """A path or "file:line", relative to the working folder if it lies under that."""
    try:
        folder = os.path.join(os.getcwd(), "")
    except OSError:
        return location
    return location.removeprefix(folder) if len(folder) > 1 else location


def quote(location: str | None) -> str:
    """The source at "file:line" as a line of its own, or nothing if it cannot be read."""
    file, _, line = (location or ":0").rpartition(":")
    source = linecache.getline(file, int(line)).strip()
    return f"\n    {source}" if source else ""


def line_that_grows(file: str, name: str, function_line: int | None = None) -> int | None:
    """The line of `file` that most plainly adds to a variable, attribute or key called `name`.

    With `function_line`, only the function that starts there is searched.
    """
    try:
        scope: ast.AST = ast.parse("".join(linecache.getlines(file)))
    except (SyntaxError, ValueError):
        return None
    for node in ast.walk(scope):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and function_line in (
            node.lineno,
            *(decorator.lineno for decorator in node.decorator_list),
        ):
            scope = node
    return max(_writes(scope, name, in_loop=False), default=(0, False, None))[2]


def _writes(node: ast.AST, name: str, in_loop: bool) -> Iterator[tuple[int, bool, int]]:
    """Each write to `name`: how surely it adds, whether it is in a loop, and its line."""
    match node:
        case ast.Call(func=ast.Attribute(value=owner, attr=method)) if method in _ADDS:
            if name in _names(owner):
                yield 2, in_loop, node.lineno
        case ast.AugAssign(target=target) if name in _names(target):
            yield 2, in_loop, node.lineno
        case ast.Assign(targets=targets, value=value):
            for target in (part for each in targets for part in getattr(each, "elts", [each])):
                if name in _names(target):
                    feeds_itself = any(name in _names(part) for part in ast.walk(value))
                    if feeds_itself or isinstance(target, ast.Subscript):
                        yield 1, in_loop, node.lineno
                    elif in_loop:
                        yield 0, in_loop, node.lineno
    for child in ast.iter_child_nodes(node):
        yield from _writes(child, name, in_loop or isinstance(node, ast.For | ast.While))


def _names(node: ast.AST) -> set[object]:
    """What an expression ends in: `self.logs["loss"]` gives "logs" and "loss"."""
    match node:
        case ast.Name(id=name) | ast.Attribute(attr=name):
            return {name}
        case ast.Subscript(value=owner, slice=key):
            return _names(owner) | {getattr(key, "value", None)}
        case ast.Call(func=ast.Attribute(value=owner, attr="setdefault"), args=[key, *_]):
            return _names(owner) | {getattr(key, "value", None)}
    return set()
