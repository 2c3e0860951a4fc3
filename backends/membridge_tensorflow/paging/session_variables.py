"""A session's variables: copying them out and back, and keeping them in the page file.

A resource variable takes over the array that its initializer is fed, so it can be made to lie in
the file. A reference variable copies that array, and so stays in memory.
"""

import contextlib
import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import tensorflow as tf

from membridge.backend import PagingContext, opening_policy
from membridge.backend import compiled_policy as policy
from membridge_tensorflow.paging.running import tensors, variables
from membridge_tensorflow.private import paging as private
from membridge_tensorflow.reader import bodies, v1
from membridge_tensorflow.reader.nodes import CannotOpen, Value

Run = Callable[[Any, Any, Any], Sequence[Any]]
"""`run(targets, fetches, feeds)`. A variable goes by the graph's tensor for it."""

_ASSIGNS = ("AssignVariableOp", "Assign")


class Held:
    """The variables of one session, some of which may lie in the page file."""

    def __init__(self) -> None:
        self._lying: dict[str, weakref.ref[tensors.InFile]] = {}

    def away(self, own: Iterable[Any]) -> int:
        """The bytes of the variables that lie in the file, and that an update would bring in."""
        return sum(size_of(each) for each in own if self._copy(each.name)) if self._lying else 0

    def _copy(self, name: str) -> tensors.InFile | None:
        return self._lying[name]() if name in self._lying else None

    def sweep(self) -> None:
        for copy in filter(None, map(self._copy, list(self._lying))):
            copy.drop()

    def copy_out(self, context: PagingContext, run: Run, own: Sequence[Any]) -> list[Any]:
        """Handles of equal variables outside the session. They lie in the file if they must."""
        is_short, handles = is_too_much(context, sum(map(size_of, own))), {}
        for group in _groups(own) if is_short else [own]:
            try:
                arrays = list(run([], [*map(_reader, group)], {}))
            except tf.errors.FailedPreconditionError:
                raise CannotOpen("a variable that has no value yet") from None
            self.sweep()
            for variable in group:
                value = tf.convert_to_tensor(arrays.pop(0))
                handles[variable.name] = handle = private.variable(value)
                size = tensors.size_of(value)
                if is_short and tensors.can_lie(value.dtype, size, context.tiers):
                    variables.entry(handle, value.dtype, size).offloaded(context)
        return [handles[variable.name] for variable in own]

    def write_back(self, run: Run, pairs: Sequence[tuple[Any, Any]]) -> None:
        """Give each variable the value of the handle beside it."""
        values = {}
        for variable, handle in pairs:
            dtype = writer(variable).inputs[1].dtype.base_dtype
            values[variable.name] = tf.raw_ops.ReadVariableOp(resource=handle, dtype=dtype)
        own = [variable for variable, _ in pairs]
        for group in _groups(own) if any(map(tensors.copy_under, values.values())) else [own]:
            self._assign(run, group, values)

    def _assign(self, run: Run, own: Sequence[Any], values: Mapping[str, Any]) -> None:
        waiting = {variable.name: writer(variable) for variable in own}
        while waiting:
            # Variables can share the tensor that gives them their first value.
            turn = {op.inputs[1].ref(): name for name, op in waiting.items()}
            feeds = {fed: private.buffer_of(values[name]) for fed, name in turn.items()}
            run([waiting.pop(name) for name in turn.values()], [], feeds)
        for variable in own:
            if copy := tensors.copy_under(values[variable.name]):
                copy.drop()
                if variable.dtype == tf.resource:
                    self._lying[variable.name] = weakref.ref(copy)

    def offload(self, context: PagingContext, run: Run, own: Iterable[Any]) -> None:
        for variable in own:
            if variable.dtype == tf.resource and size_of(variable) > opening_policy.LIGHT:
                with contextlib.suppress(CannotOpen), private.eagerly():
                    value = tf.convert_to_tensor(run([], [_reader(variable)], {})[0])
                    if tensors.can_lie(value.dtype, size := size_of(variable), context.tiers):
                        lying = tensors.put_away(value, context.tiers)
                        self._assign(run, [variable], {variable.name: lying})
                        context.count(offloaded=size)


def size_of(variable: Any) -> int:
    return Value(*found).size if (found := private.variable_type(variable)) else 0


def is_too_much(context: PagingContext, size: int) -> bool:
    """Whether the host has no easy room for a copy of variables of this size."""
    if tensors.pools(()) != ["host"] or (free := tensors.free(context, "host")) is None:
        return False
    return not policy.state_can_stay(free, size)


def _groups(own: Sequence[Any]) -> list[Sequence[Any]]:
    """Each large variable alone, and the others together."""
    small = [each for each in own if size_of(each) <= opening_policy.LIGHT]
    large = ([each] for each in own if size_of(each) > opening_policy.LIGHT)
    return [group for group in (small, *large) if group]


class Assignments:
    """A request that only assigns variables, as initializing and restoring do, taken apart."""

    def __init__(self, targets: Sequence[Any], given: Sequence[str]) -> None:
        ops = list(dict.fromkeys(_leaves(targets)))
        self.turns: list[list[Any]] = []
        """Groups of its ops that share no variable and no random op, and so can run apart."""
        if not all(op.type in _ASSIGNS and op.inputs[0].op.type in v1.VARIABLES for op in ops):
            return
        self.size = sum(size_of(op.inputs[0]) for op in ops)
        self._restores = [
            op.source
            for op in bodies.in_order(ops, given)
            if op.type == "RestoreV2"
            if all(each.kernel.role == "pure" for each in bodies.in_order([op.source], given)[:-1])
        ]
        self._given = [*given, *(tensor.name for op in self._restores for tensor in op.outputs)]
        groups: dict[Any, list[Any]] = {}
        for op, key in zip(ops, _sharing_state(ops, self._given), strict=True):
            groups.setdefault(key, []).append(op)
        small: list[Any] = []
        for turn in groups.values():
            if all(size_of(op.inputs[0]) <= opening_policy.LIGHT for op in turn):
                small += turn
            else:
                self.turns.append(turn)
        self.turns += [small] if small else []

    def run(self, context: PagingContext, held: Held, own: Run, planned: Run) -> None:
        """Each variable leaves once it is set. `planned` is `own`, as far as memory allows."""
        restored = self._restored(context, own)
        for turn in self.turns:
            ops = bodies.in_order(turn, self._given)
            fed = [x.ref() for op in ops for x in op.source.inputs if x.ref() in restored]
            feeds = {tensor: private.buffer_of(restored[tensor]) for tensor in fed}
            planned(turn, [], feeds | _against_folding(ops))
            held.offload(context, own, [op.inputs[0] for op in turn])
            for copy in filter(None, (tensors.copy_under(restored[tensor]) for tensor in fed)):
                copy.drop()

    def _restored(self, context: PagingContext, run: Run) -> dict[Any, Any]:
        """What to feed for a checkpoint's tensors. Its one op would read them all into memory."""
        found = {}
        for op in self._restores:
            prefix, keys, slices = run([], list(op.inputs), {})
            for output, key, part in zip(op.outputs, keys, slices, strict=True):
                with private.eagerly():
                    (tensor,) = tf.raw_ops.RestoreV2(
                        prefix=prefix,
                        tensor_names=[key],
                        shape_and_slices=[part],
                        dtypes=[output.dtype],
                    )
                if tensors.can_lie(tensor.dtype, tensors.size_of(tensor), context.tiers):
                    tensor = tensors.put_away(tensor, context.tiers)
                found[output.ref()] = tensor
        return found


def _against_folding(ops: Sequence[bodies.Op]) -> dict[Any, Any]:
    """The number that each Fill repeats. Unless it is fed, the session keeps a folded result."""
    numbers = {op.source.inputs[1].name for op in ops if op.type == "Fill"}
    found = (op.source.outputs[0] for op in ops if op.type == "Const" and op.outputs[0] in numbers)
    return {tensor.ref(): np.asarray(tf.get_static_value(tensor)) for tensor in found}


def _leaves(ops: Iterable[Any]) -> Iterator[Any]:
    for op in ops:
        yield from _leaves(op.control_inputs) if op.type == "NoOp" else [op]


def _sharing_state(targets: Sequence[Any], given: Sequence[str]) -> list[Any]:
    """A key for each target. Two have the same one if a variable or an effect connects them."""
    parents, cut = dict[Any, Any](), set(given)

    def root(op: Any) -> Any:
        while parents[op] is not op:
            parents[op], op = parents[parents[op]], parents[op]
        return op

    for op in bodies.in_order(targets, given):
        makers = (tensor.op for tensor in op.source.inputs if tensor.name not in cut)
        before = [
            other for other in _leaves([*makers, *op.source.control_inputs]) if other in parents
        ]
        if before or op.kernel.role != "pure":
            parents[op.source] = op.source
            parents.update(dict.fromkeys(map(root, before), op.source))
    return [*map(root, targets)]


def _user_of(variable: Any, kinds: Sequence[str]) -> Any:
    for op in sorted(variable.consumers(), key=private.creation_order):
        if op.type in kinds and op.inputs[0] is variable and not op.control_inputs:
            return op
    raise CannotOpen(f"the variable {variable.op.name}, which the graph has no plain way to copy")


def _reader(variable: Any) -> Any:
    is_resource = variable.dtype == tf.resource
    return _user_of(variable, ["ReadVariableOp"]).outputs[0] if is_resource else variable


def writer(variable: Any) -> Any:
    """Its initializer, which writes whatever it is fed."""
    return _user_of(variable, _ASSIGNS)
