"""Random draws in slices. A step that seeds its generator would give each slice the same mask."""

import ctypes
import zlib
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import torch

from membridge.backend import Tape
from membridge_torch import generators
from membridge_torch.private.paging import Mode


def is_draw(operator: Any) -> bool:
    """Attention and recurrent layers have the tag even when their dropout is off."""
    tagged = torch.Tag.nondeterministic_seeded in getattr(operator, "tags", ())
    return tagged and not any(word in operator.__name__ for word in ("attention", "rnn"))


def _state(generator: torch.Generator) -> int:
    state = generator.get_state()
    return zlib.crc32(ctypes.string_at(state.data_ptr(), len(state)))


def states() -> list[int]:
    return [_state(x) for x in generators.defaults()]


def _generator(args: Sequence[Any], kwargs: dict[str, Any]) -> torch.Generator | None:
    like = next((x.device for x in args if isinstance(x, torch.Tensor)), None)
    device = kwargs.get("device") or like or torch.device("cpu")
    return kwargs.get("generator") or generators.default_of(device)


class Seeding:
    """Notes the states that the first slice draws from, if the step has set them itself."""

    def __init__(self, tape: Tape) -> None:
        self._tape, self._at_start = tape, states()

    def before_draw(self, args: Sequence[Any], kwargs: dict[str, Any]) -> None:
        tape = self._tape
        tape.draws += 1
        if kwargs.get("generator") is not None:
            tape.may_repeat_draws = True
        elif self._at_start:
            tape.may_repeat_draws |= states() != self._at_start
            self._at_start = []
        if tape.may_repeat_draws and (generator := _generator(args, kwargs)) is not None:
            tape.seeds.add(_state(generator))


def vary_draws(index: int, first: Tape, fixed: frozenset[Any]) -> AbstractContextManager[object]:
    def dispatch(operator: Any, args: Sequence[Any], kwargs: dict[str, Any]) -> Any:
        if is_draw(operator) and (generator := _generator(args, kwargs)) is not None:
            shapes = (getattr(x, "shape", x) for x in args)
            shape = next((tuple(x) for x in shapes if isinstance(x, list | tuple)), None)
            if shape not in fixed and (state := _state(generator)) in first.seeds:
                generator.manual_seed(state + index)
        return operator(*args, **kwargs)

    return Mode(dispatch) if first.seeds else nullcontext()
