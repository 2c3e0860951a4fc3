"""What a running function may still do, read from its bytecode."""

import dis
import types
from collections.abc import Collection

_NO_NEXT = ("RETURN_", "RAISE_", "RERAISE", "JUMP_FORWARD", "JUMP_BACKWARD")


def may_read(
    code: types.CodeType, line: int, names: Collection[str], unless: Collection[str] = ()
) -> bool:
    """Can one of these variables or attributes be read from `line` on, before it is assigned?

    A path also ends where it comes to a name in `unless`.
    """
    steps = list(dis.get_instructions(code))
    at = {step.offset: index for index, step in enumerate(steps)}
    pending = [i for i, step in enumerate(steps) if step.positions and step.positions[0] == line]
    seen = set(pending)
    while pending:
        step = steps[index := pending.pop()]
        used = _names(step)
        if not used.isdisjoint(names) and "LOAD" in step.opname:
            return True
        if not used.isdisjoint(unless) or (
            not used.isdisjoint(names) and "ATTR" not in step.opname
        ):
            continue
        following = [at[step.argval]] if step.opcode in dis.hasjrel else []
        if not step.opname.startswith(_NO_NEXT) and index + 1 < len(steps):
            following.append(index + 1)
        pending += [each for each in following if each not in seen]
        seen.update(following)
    return not seen


def _names(step: dis.Instruction) -> set[str]:
    if step.opcode not in (*dis.hasname, *dis.haslocal, *dis.hasfree):
        return set()
    return set(step.argval) if isinstance(step.argval, tuple) else {step.argval}


def shared_names(code: types.CodeType) -> set[str]:
    """The variables of `code` that the functions defined in it may read at any time."""
    inner = [const for const in code.co_consts if isinstance(const, types.CodeType)]
    found = {name for each in inner for name in (*each.co_names, *shared_names(each))}
    return found | {*code.co_cellvars, *code.co_freevars}
