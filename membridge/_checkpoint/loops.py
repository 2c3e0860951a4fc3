"""Reading the user's loops around a session from the running frames.

Python tells a generator neither why its loop ended nor how far the body had got. The frame that
drops the generator still stands at the instruction that did so, and that tells both.
"""

import dis
import inspect
import itertools
import os
import sys
import types
from collections.abc import Collection, Iterator
from typing import Any, Literal, NamedTuple

from membridge._arrays import trees
from membridge._arrays.values import arrays_of
from membridge._callers import frames, is_user_file
from membridge._growth.variables import locals_of, of_frame

Exit = Literal["before the update", "break", "exception", "unknown"]

_BREAKS = ("POP_TOP", "POP_ITER", "FOR_ITER", "END_FOR")
_WITHOUT_EFFECT = (
    *("LOAD_", "COMPARE_OP", "IS_OP", "CONTAINS_OP", "UNARY_", "TO_BOOL", "BINARY_", "BUILD_"),
    *("POP_", "JUMP", "NOP", "NOT_TAKEN", "EXTENDED_ARG", "COPY", "SWAP"),
)


class Site(NamedTuple):
    """An instruction in the user's code."""

    code: types.CodeType
    offset: int


def _user_frames() -> Iterator[types.FrameType]:
    return (x for x in frames(sys._getframe(1)) if is_user_file(x.f_code.co_filename))


def caller() -> Site | None:
    frame = next(_user_frames(), None)
    return None if frame is None else Site(frame.f_code, frame.f_lasti)


def variables(code: types.CodeType | None) -> list[tuple[str, Any]]:
    """The globals and locals that `code` uses, if it is running."""
    if code is None or not (frame := next((x for x in _user_frames() if x.f_code is code), None)):
        return []
    named = {name: frame.f_globals[name] for name in code.co_names if name in frame.f_globals}
    return [*named.items(), *(locals_of(frame) if code.co_flags & inspect.CO_OPTIMIZED else ())]


def enclosing() -> dict[Site, dict[str, str]]:
    """Each running loop, with those of its variables that are counts or names."""
    return {
        Site(frame.f_code, offset): {
            # A job's data may be in another folder at each start.
            name: os.path.basename(str(value))
            for name, value in _values(frame, names).items()
            if isinstance(value, int | str | os.PathLike)
        }
        for frame in _user_frames()
        for offset, names in _loops_at(list(dis.get_instructions(frame.f_code)), frame.f_lasti)
    }


def _loops_at(code: list[dis.Instruction], now: int) -> Iterator[tuple[int, list[str]]]:
    """The targets of each `for` loop around an offset, and the counters of each `while` loop."""
    fors = [range(each.offset, each.argval) for each in code if each.opname == "FOR_ITER"]
    for index, each in enumerate(code):
        if each.opname == "FOR_ITER" and each.offset < now < each.argval:
            yield each.offset, _targets(code[index + 1 :])
        elif "BACKWARD" in each.opname and each.argval <= now < each.offset:
            inner = [span for span in fors if span.start >= each.argval]
            body = code[_index_at(code, each.argval) : index]
            own = [x for x in body if not any(x.offset in span for span in inner)]
            sums = [after for x, after in itertools.pairwise(own) if x.argrepr == "+="]
            yield each.offset, [name for x in sums for name in _variables(x, "STORE")]


def how_left(loop: Site | None, batch: Any) -> Exit:
    """Call it while a generator is being dropped, with the site that took its last batch."""
    frame = next(_user_frames(), None)
    if frame is None or loop is None:
        return "unknown"
    code = list(dis.get_instructions(frame.f_code))
    now = _index_at(code, frame.f_lasti)
    if code[now].opname == "POP_EXCEPT":  # The traceback of a handled error held the generator.
        return "exception"
    is_own = frame.f_code is loop.code and not loop.code.co_flags & inspect.CO_GENERATOR
    if not is_own or code[head := _index_at(code, loop.offset)].opname != "FOR_ITER":
        return "unknown"
    if not code[head].offset <= code[now].offset <= code[head].argval:
        return "unknown"
    if code[now].opname not in _BREAKS:
        return "exception"
    body = [each for each in code[head + 1 :] if each.offset < code[head].argval]
    is_unused = now > head and _is_unused(batch, frame, body, now - head - 1)
    return "before the update" if is_unused else "break"


def _is_unused(batch: Any, frame: types.FrameType, body: list[dis.Instruction], end: int) -> bool:
    """Is it certain that the loop's body has not trained on `batch` by the instruction `end`?"""
    targets, start = _targets(body), len(_assignments(body))
    leaves = trees.leaves(batch)
    given = {id(leaf) for value in _values(frame, targets).values() for leaf in trees.leaves(value)}
    if not given.issuperset(map(id, leaves)):  # A wrapper, such as `map`, may have trained on it.
        return False
    first = body[start].offset
    if any("BACKWARD" in x.opname and first <= x.argval <= body[end].offset for x in body[end:]):
        return False  # An inner loop may have been through the later instructions.
    if all(map(_has_no_effect, body[start:end])):
        return True
    functions = [x for x in frame.f_code.co_consts if isinstance(x, types.CodeType)]
    if any(name in targets for x in functions for name in (*x.co_freevars, *_globals_in(x))):
        return False  # A function may have read the batch without being given it.
    # A step can train without looking at its number, but not without looking at its data.
    has_data = any(getattr(leaf, "ndim", 0) and arrays_of(leaf) is not None for leaf in leaves)
    return has_data and not _loads(body[:end], targets) and _loads(body[end:], targets)


def _globals_in(code: types.CodeType) -> list[str]:
    inner = (x for x in code.co_consts if isinstance(x, types.CodeType))
    own = [x.argval for x in dis.get_instructions(code) if x.opname == "LOAD_GLOBAL"]
    return own + [name for each in inner for name in _globals_in(each)]


def _index_at(code: list[dis.Instruction], offset: int) -> int:
    return max(index for index, each in enumerate(code) if each.offset <= offset)


def _has_no_effect(instruction: dis.Instruction) -> bool:
    is_in_place = instruction.opname == "BINARY_OP" and instruction.argrepr.endswith("=")
    return instruction.opname.startswith(_WITHOUT_EFFECT) and not is_in_place


def _assignments(body: list[dis.Instruction]) -> list[dis.Instruction]:
    """The instructions that give a loop's variables their values."""
    kinds = ("STORE_", "UNPACK_", "EXTENDED_ARG")
    return list(itertools.takewhile(lambda each: each.opname.startswith(kinds), body))


def _variables(instruction: dis.Instruction, verb: str) -> list[Any]:
    """Since Python 3.13 one instruction can store or load two variables."""
    verbs = [word for word in instruction.opname.split("_") if word in ("STORE", "LOAD")]
    names = instruction.argval if len(verbs) == 2 else [instruction.argval]
    return [name for own, name in zip(verbs, names, strict=False) if own == verb]


def _targets(body: list[dis.Instruction]) -> list[str]:
    return [name for each in _assignments(body) for name in _variables(each, "STORE")]


def _loads(code: list[dis.Instruction], names: list[str]) -> bool:
    return any(name in names for each in code for name in _variables(each, "LOAD"))


def _values(frame: types.FrameType, names: Collection[str]) -> dict[str, Any]:
    return {name: value for name, value in of_frame(frame).items() if name in names}
