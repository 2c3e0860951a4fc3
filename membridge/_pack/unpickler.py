"""Follows a pickle's instructions, with descriptions of arrays in place of arrays.

Python's own unpickler imports what a pickle names and holds every payload. This one imports
nothing, and calls only the constructors that it was given.
"""

import pickle
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from membridge._pack.arrays import Array, Frames, Source, Span
from membridge._pack.errors import SourceError, damaged, refused
from membridge._pack.memo import Forgotten, Memo
from membridge._pack.opcodes import instructions
from membridge._pack.values import Global, Text, Unbuilt, describe, name_of, text_of

MAX_NESTING = 100
MAX_LOOSE_VALUES = 500_000

Constructors = Mapping[str, Callable[..., Any] | None]
"""By qualified name. Each takes the source, then the pickle's arguments. None is only a name."""

_STOP = pickle.STOP[0]
_GETS = (pickle.BINGET[0], pickle.LONG_BINGET[0])


@dataclass(frozen=True)
class Dialect:
    constructors: Constructors
    persistent: Callable[[Any], Any] | None = None
    is_data: bool = True
    """Whether it is the user's dict of arrays, and not one of torch's own small records."""


def unpickle(source: Source, start: int, dialect: Dialect) -> tuple[Any, int]:
    """The value of the pickle at `start`, and where it ends."""
    try:
        return _Machine(source, dialect, Memo()).run(start)
    except Forgotten:
        pass
    wanted = {index for code, index in instructions(source, start) if code in _GETS}
    try:
        return _Machine(source, dialect, Memo(wanted)).run(start)
    except Forgotten:
        raise damaged("it refers to an object that it never defined") from None


class _Machine:
    def __init__(self, source: Source, dialect: Dialect, memo: Memo) -> None:
        self._source, self._dialect, self._memo = source, dialect, memo
        self._stack: list[Any] = []
        self._marks: list[int] = []
        self._entry: str | None = None

    def run(self, start: int) -> tuple[Any, int]:
        stack = self._stack
        try:
            for code, argument in instructions(self._source, start):
                if (handler := _HANDLERS.get(code)) is not None:
                    handler(self, argument)
                elif code == _STOP:
                    break
                else:
                    stack.append(argument)
                if len(stack) > MAX_LOOSE_VALUES:
                    raise SourceError(f"a tuple is past the limit of {MAX_LOOSE_VALUES:,} items.")
            (value,) = stack
        except SourceError as error:
            raise SourceError(self._place() + str(error)) from None
        except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
            reason = damaged("its instructions do not fit together")
            raise SourceError(self._place() + str(reason)) from error
        if self._dialect.is_data and not isinstance(value, dict):
            raise refused(f"{describe(value)} in place of a dict")
        return value, argument

    def _place(self) -> str:
        """The entry being read. Its key is on the stack, after pairs that are complete."""
        stack = self._stack
        if self._dialect.is_data and stack and isinstance(stack[0], Frames):
            return "it holds a list, and needs a dict that names each array. In that list, "
        if self._entry is None and stack and isinstance(stack[0], dict):
            at = 1
            while at + 2 < len(stack) and _is_entry(stack[at + 1]) and _is_key(stack[at + 2]):
                at += 2
            try:
                self._entry = name_of(self._source, stack[at])
            except (ValueError, IndexError):
                return ""
        return "" if self._entry is None else f"at {self._entry!r}, "

    def _take(self, count: int) -> list[Any]:
        if len(self._stack) - count < (self._marks[-1] if self._marks else 0):
            raise IndexError
        items = self._stack[len(self._stack) - count :]
        del self._stack[len(self._stack) - count :]
        return items

    def _take_marked(self) -> list[Any]:
        return self._take(len(self._stack) - self._marks.pop())

    def _push(self, value: Any) -> None:
        self._stack.append(value)

    def _mark(self, _: None) -> None:
        if len(self._marks) >= MAX_NESTING:
            raise SourceError(f"it is nested more deeply than the limit of {MAX_NESTING} levels.")
        self._marks.append(len(self._stack))

    def _protocol(self, version: int) -> None:
        if not 2 <= version <= 5:
            raise SourceError(f"it has pickle protocol {version}, and only 2 to 5 are read.")

    def _put(self, index: int | None) -> None:
        self._memo.put(index, self._stack[-1])

    def _get(self, index: int) -> None:
        value = self._memo.get(index)
        self._stack.append(value.value if type(value) is Unbuilt else value)

    def _global(self, name: str | None) -> None:
        if name is None:
            name = ".".join(text_of(self._source, part) for part in self._take(2))
        if name not in self._dialect.constructors:
            raise refused(f"an object made by {name[:200]!r}")
        self._stack.append(Global(name))

    def _reduce(self, _: None) -> None:
        function, arguments = self._take(2)
        if (constructor := self._dialect.constructors[function.name]) is None:
            raise refused(f"an object made by {function.name!r}")
        if type(arguments) is not tuple:
            raise TypeError
        self._stack.append(constructor(self._source, *arguments))

    def _build(self, _: None) -> None:
        target, state = self._take(2)
        if not isinstance(target, dict):  # A state_dict's attributes hold only version numbers.
            target.value = target.build(state)
            target = target.value
        self._stack.append(target)

    def _persistent(self, _: None) -> None:
        if self._dialect.persistent is None:
            raise refused("a reference to an object outside the file")
        self._stack.append(self._dialect.persistent(*self._take(1)))

    def _extend(self, items: list[Any]) -> None:
        target = self._stack[-1]
        if isinstance(target, list):
            target.extend(items)
        else:
            for item in items:
                Frames.append(target, _entry(item, " in a list"))

    def _set_items(self, items: list[Any]) -> None:
        target = self._stack[-1]
        is_root = self._dialect.is_data and target is self._stack[0]
        if not isinstance(target, dict):
            raise TypeError
        for key, value in zip(items[::2], items[1::2], strict=True):
            name = name_of(self._source, key)
            if is_root:
                self._entry = name
                if name in target:
                    raise SourceError("two keys give this one name.")
                value = _entry(value, "")
                self._entry = None
            elif len(target) >= MAX_LOOSE_VALUES:
                raise refused("a dict")
            target[name] = value


def _entry(value: Any, where: str) -> Array | Frames:
    if type(value) is tuple:
        items, value = value, Frames()
        for item in items:
            if not isinstance(item, Array | Frames):
                raise refused(f"{describe(item)} in a tuple")
            value.append(item)
    if not isinstance(value, Array | Frames):
        raise refused(describe(value) + where)
    return value


def _is_entry(value: Any) -> bool:
    return type(value) in (Array, Frames, tuple)


def _is_key(value: Any) -> bool:
    return type(value) in (Text, Span, int) or (type(value) is Array and not value.layout.shape)


# An opcode that is not here pushes its argument.
_BY_NAME: dict[str, Callable[[_Machine, Any], Any]] = {
    "PROTO": _Machine._protocol,
    "FRAME": lambda m, _: None,
    "MARK": _Machine._mark,
    "POP": lambda m, _: m._take(1),
    "POP_MARK": lambda m, _: m._take_marked(),
    "NEWTRUE": lambda m, _: m._push(True),
    "NEWFALSE": lambda m, _: m._push(False),
    "EMPTY_TUPLE": lambda m, _: m._push(()),
    "TUPLE1": lambda m, _: m._push(tuple(m._take(1))),
    "TUPLE2": lambda m, _: m._push(tuple(m._take(2))),
    "TUPLE3": lambda m, _: m._push(tuple(m._take(3))),
    "TUPLE": lambda m, _: m._push(tuple(m._take_marked())),
    "EMPTY_LIST": lambda m, _: m._push(Frames() if m._dialect.is_data else []),
    "APPEND": lambda m, _: m._extend(m._take(1)),
    "APPENDS": lambda m, _: m._extend(m._take_marked()),
    "EMPTY_DICT": lambda m, _: m._push({}),
    "SETITEM": lambda m, _: m._set_items(m._take(2)),
    "SETITEMS": lambda m, _: m._set_items(m._take_marked()),
    "MEMOIZE": _Machine._put,
    "BINPUT": _Machine._put,
    "LONG_BINPUT": _Machine._put,
    "BINGET": _Machine._get,
    "LONG_BINGET": _Machine._get,
    "GLOBAL": _Machine._global,
    "STACK_GLOBAL": _Machine._global,
    "REDUCE": _Machine._reduce,
    "BUILD": _Machine._build,
    "BINPERSID": _Machine._persistent,
}
_HANDLERS = {getattr(pickle, name)[0]: handler for name, handler in _BY_NAME.items()}
