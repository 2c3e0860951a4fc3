"""Putting the operators of a slice's forward pass on a tape."""

import contextlib
import functools
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import torch
from torch import Tensor

from membridge.backend import OperatorKind, Patch, Tape
from membridge_torch.backward import listen
from membridge_torch.guard import draws
from membridge_torch.operators import OPERATORS, Given, Operator, all_tensors, axes
from membridge_torch.operators.arguments import LOSS_MEAN, LOSS_SUM
from membridge_torch.private import recording as private
from membridge_torch.private.guard import hide_from_dynamo
from membridge_torch.private.paging import Mode, base_of

_KINDS: dict[OperatorKind, str] = {
    "shape": r"\w+_like|new_(empty|zeros|ones|full)\w*|sym_\w+|is_same_size|zero|fill",
    "move": r"(_unsafe_)?view|_reshape_alias|t|transpose|permute|expand|(un)?squeeze|clone|copy|neg"
    r"|_to_copy|cat|stack|where|masked_fill|select|slice|split\w*|unbind|gather|index(_select)?"
    r"|detach|alias|repeat|constant_pad_nd|lift_fresh\w*|flip|roll|diagonal|as_strided",
    "add": r"add|sub|rsub",
    "multiply": r"mul|b?mm|addmm|mv|v?dot|\w+_backward(_data)?",
    "divide": r"div",
    "compare": r"[gl][te]|eq|ne",
    "sum": r"(nan)?sum|index_(add|put)|scatter_add|count_nonzero|bincount",
    "mean": r"mean",
    "extreme": r"a?max|a?min|aminmax|any|all|_is_a\w+_true|equal",
    "filter": r"nonzero\w*|masked_select|_?unique\w*",
}
_LOSS = re.compile(r"\w+_loss\w*|binary_cross_entropy\w*")
_UNSEEN = ("detach", "alias", "empty", "set_")  # The pager's hooks run these now and then.


@functools.cache
def _kind(operator: Operator) -> OperatorKind:
    if draws.is_draw(operator.function):
        return "random"
    name = operator.name.removesuffix("_")
    return next((kind for kind, names in _KINDS.items() if re.fullmatch(names, name)), "other")


class _TapeWriter:
    def __init__(self, tape: Tape) -> None:
        self.tape, self.mode = tape, Mode(self._dispatch)
        self._seeding = draws.Seeding(tape)

    def _dispatch(self, function: Any, args: Sequence[Any], kwargs: dict[str, Any]) -> Any:
        tape = self.tape
        if tape.paused:
            return function(*args, **kwargs)
        operator = OPERATORS[function]
        name, kind = operator.name.removesuffix("_"), _kind(operator)
        # In inference mode, operators such as `reshape` and an idle `dropout` arrive whole.
        if torch.is_inference_mode_enabled() and (parts := operator.parts):
            with self.mode:
                return parts(*args, **kwargs)
        if kind == "random":
            self._seeding.before_draw(args, kwargs)
        tape.pageable = True
        result = function(*args, **kwargs)
        if name not in _UNSEEN:
            tape.names.append(name)
        if name == "_local_scalar_dense":
            tape.read(args[0], result)
        elif type(result) is bool and kind != "shape":
            flag = torch.empty(())
            if tape.thorough:
                tape.ran(name, kind, all_tensors(args), [flag])
            tape.read(flag, result)
        elif tape.thorough:
            self._add(operator, operator.bind(tuple(args), kwargs), result)
        return result

    def _add(self, operator: Operator, given: Given, result: Any) -> None:
        name, kind, tape = operator.name.removesuffix("_"), _kind(operator), self.tape
        inputs: list[Any] = all_tensors(list(given.values()))
        if kind in ("add", "multiply", "divide", "compare") and _is_number(given.get("other")):
            inputs.append(given["other"])
        elif name == "reciprocal":
            kind, inputs = "divide", [1, *inputs]
        elif _LOSS.fullmatch(name) and "reduction" in given:
            mean: OperatorKind = "weighted mean" if name.startswith("nll_loss") else "mean"
            kind = (
                mean
                if given["reduction"] == LOSS_MEAN
                else "sum"
                if given["reduction"] == LOSS_SUM
                else kind
            )
        elif name == "index" and any(x.dtype == torch.bool for x in inputs[1:]):
            kind = "filter"
        results = all_tensors([result])
        tape.ran(
            name, kind, inputs, results, functools.partial(axes.rules_if_known, operator, given)
        )
        for written in results[:1] if inputs else ():
            # A write through a view changes the tensor that it is a view of.
            if written is inputs[0] and (base := base_of(written)) is not None:
                tape.ran("write", "move", [base, written], [base])

    @hide_from_dynamo
    def backward(
        self, original: Callable[..., None], roots: Any, *args: Any, **kwargs: Any
    ) -> None:
        tape = self.tape
        if tape.thorough and not tape.paused:
            tape.losses += map(tape.number, all_tensors([roots]))
        with tape.pause(), private.outside(self.mode):
            original(roots, *args, **kwargs)

    def export(
        self, original: Callable[..., Any], tensor: Tensor, *args: Any, **kwargs: Any
    ) -> Any:
        self.tape.read(tensor, None)
        return original(tensor, *args, **kwargs)


@contextlib.contextmanager
def record(tape: Tape) -> Iterator[None]:
    recorder, before = _TapeWriter(tape), draws.states()
    with contextlib.ExitStack() as stack:
        stack.enter_context(listen(recorder.backward))
        for name in ("tolist", "numpy") if tape.thorough else ():  # These are no operators.
            stack.enter_context(Patch(Tensor, name, recorder.export))
        stack.enter_context(recorder.mode)
        yield
    # Compiled code shows neither its draws nor its operators, so a new graph stands for a change.
    tape.draws += draws.states() != before
    if not tape.thorough:
        tape.names.append(private.graphs_compiled())


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float)
