"""A pickle as a stream of instructions. Strings and bytes are stepped over, not read."""

import pickle
import pickletools
from collections.abc import Iterator
from typing import Any

from membridge._pack.arrays import Source, Span
from membridge._pack.errors import SourceError, cut, damaged, refused
from membridge._pack.values import Text

_WINDOW = 1 << 15
_LONGEST_INSTRUCTION = 512

_BARE, _UNSIGNED, _SIGNED, _TEXT, _BYTES, _LONG, _FLOAT, _LINES = range(8)

# The kind of each opcode's argument, and the width of the number that follows the opcode.
_ARGUMENTS = {
    getattr(pickle, name)[0]: (kind, width)
    for kind, width, names in [
        (_BARE, 0, "MARK STOP POP POP_MARK NONE NEWTRUE NEWFALSE BINPERSID MEMOIZE REDUCE BUILD"),
        (_BARE, 0, "EMPTY_TUPLE TUPLE TUPLE1 TUPLE2 TUPLE3 EMPTY_LIST APPEND APPENDS"),
        (_BARE, 0, "EMPTY_DICT SETITEM SETITEMS STACK_GLOBAL"),
        (_UNSIGNED, 1, "PROTO BININT1 BINGET BINPUT"),
        (_UNSIGNED, 2, "BININT2"),
        (_UNSIGNED, 4, "LONG_BINGET LONG_BINPUT"),
        (_UNSIGNED, 8, "FRAME"),
        (_SIGNED, 4, "BININT"),
        (_TEXT, 1, "SHORT_BINUNICODE"),
        (_TEXT, 4, "BINUNICODE"),
        (_TEXT, 8, "BINUNICODE8"),
        (_BYTES, 1, "SHORT_BINBYTES SHORT_BINSTRING"),
        (_BYTES, 4, "BINBYTES BINSTRING"),
        (_BYTES, 8, "BINBYTES8 BYTEARRAY8"),
        (_LONG, 1, "LONG1"),
        (_FLOAT, 8, "BINFLOAT"),
        (_LINES, 0, "GLOBAL"),
    ]
    for name in names.split()
}


def instructions(source: Source, start: int) -> Iterator[tuple[int, Any]]:
    """Each opcode with its argument. That of STOP, the last, is where the pickle ends."""
    window, at, refill_at = b"", 0, 0
    while True:
        if at >= refill_at:
            start += at
            if start >= source.size:
                raise cut()
            source.report(start)
            window, at = source.read(start, min(_WINDOW, source.size - start)), 0
            refill_at = len(window) - (_LONGEST_INSTRUCTION if len(window) == _WINDOW else 0)
        code = window[at]
        try:
            kind, width = _ARGUMENTS[code]
        except KeyError:
            raise _unsupported(code, start + at) from None
        at += 1 + width
        if kind == _BARE:
            if code == _STOP:
                yield code, start + at
                return
            yield code, None
            continue
        if at > len(window):
            raise cut()
        number = int.from_bytes(window[at - width : at], "little", signed=kind == _SIGNED)
        if kind <= _SIGNED:
            yield code, number
        elif kind <= _BYTES:
            if start + at + number > source.size:
                raise cut()
            yield code, (Text if kind == _TEXT else Span)(start + at, number)
            at += number
        elif kind == _LONG:
            yield code, int.from_bytes(window[at : at + number], "little", signed=True)
            at += number
        elif kind == _FLOAT:
            yield code, 0.0  # A Python float is refused wherever it matters, whatever its value.
        else:
            lines = window[at : at + _LONGEST_INSTRUCTION - 1].split(b"\n", 2)
            if len(lines) < 3:
                raise damaged(f"the name of a class at byte {start + at:,} has no end")
            yield code, b".".join(lines[:2]).decode(errors="replace")
            at += len(lines[0]) + len(lines[1]) + 2


_STOP = pickle.STOP[0]


def _unsupported(code: int, position: int) -> SourceError:
    name = next((op.name for op in pickletools.opcodes if ord(op.code) == code), None)
    if name in ("EMPTY_SET", "FROZENSET"):
        return refused("a set")
    if name in ("NEXT_BUFFER", "READONLY_BUFFER"):
        return SourceError(
            "its arrays were pickled out of band, so their bytes are not in the file. "
            "Pickle it without buffer_callback."
        )
    if name is None:
        return damaged(f"byte {position:,} is not a pickle instruction")
    return damaged(f"no pickle of arrays has the instruction {name}, found at byte {position:,}")
