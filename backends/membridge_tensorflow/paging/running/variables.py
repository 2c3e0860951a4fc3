"""The user's variables that wait in the slower tier.

Such a variable holds a tensor that lies in the page file, so any code can read it. TensorFlow never
writes to memory that it does not own: the first update in place copies the value back.
"""

import contextlib
import threading
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import tensorflow as tf

from membridge.backend import Entry, PagingContext, State, Tiers, is_oom, opening_policy
from membridge.backend import compiled_policy as policy
from membridge_tensorflow.paging.running import tensors
from membridge_tensorflow.private import paging as private

STATE = State()
_POOLS = ["host"]
_SWEEP_SECONDS = 0.002
_running: list[int] = []
"""The threads whose graphs are running, and may be writing to any variable."""


class Variable(Entry):
    def __init__(self, handle: Any, dtype: Any, size: int) -> None:
        super().__init__(STATE.store("host"), id(handle), size)
        self._dtype = dtype
        self._copy: weakref.ref[tensors.InFile] | None = None
        self._handle = weakref.ref(handle, lambda _: self.store.remove(self))
        self.store.add(self, size)

    def read(self) -> Any:
        """Its value with no copy, or None if it has none."""
        if (handle := self._handle()) is None:
            return None
        if not tf.raw_ops.VarIsInitializedOp(resource=handle):
            return None
        tf.raw_ops.DisableCopyOnRead(resource=handle)  # A sparse op turns copying on again.
        return tf.raw_ops.ReadVariableOp(resource=handle, dtype=self._dtype)

    def assign(self, tensor: Any) -> None:
        handle = self._handle()
        if tf.raw_ops.VarIsInitializedOp(resource=handle):
            tf.raw_ops.DisableCopyOnRead(resource=handle)
        tf.raw_ops.AssignVariableOp(resource=handle, value=tensor)
        self.now_holds(tensor)

    def now_holds(self, tensor: Any) -> None:
        copy = None if tensor is None else tensors.copy_under(tensor)
        self._copy = weakref.ref(copy) if copy else None
        self.store.set_resident(self, 0 if copy else self.size)

    def evict(self, tiers: Tiers) -> bool:
        if not can_move() or (tensor := self.read()) is None:
            return False
        if not tensors.can_lie(tensor.dtype, tensors.size_of(tensor), tiers):
            return False
        lying = tensors.put_away(tensor, tiers)
        # While `tensor` is held, a write by an unprotected thread gives the variable new memory.
        if tensors.address(self.read()) != tensors.address(tensor):
            return False
        self.assign(lying)
        return True

    def offloaded(self, context: PagingContext) -> Any:
        """Its value, once that lies in the file."""
        if (tensor := self.read()) is not None and not tensors.copy_under(tensor):
            self.assign(tensor := tensors.put_away(tensor, context.tiers))
            context.count(offloaded=self.size)
        elif tensor is None:
            # The variable has no value, so this raises TensorFlow's own error for that.
            tf.raw_ops.ReadVariableOp(resource=self._handle(), dtype=self._dtype)
        return tensor

    def sweep(self) -> None:
        if self._copy and (copy := self._copy()):
            copy.drop()


def entry(handle: Any, dtype: Any, size: int) -> Variable:
    with STATE.lock:
        found = STATE.find(id(handle))
        return found if isinstance(found, Variable) else Variable(handle, dtype, size)


def is_on_host(handle: Any) -> bool:
    return "device:CPU" in handle.device


def away(inputs: Sequence[Any]) -> int:
    """The bytes of a call's variables that lie in the file, and that using them would bring in."""
    if not tensors.any_lying():
        return 0
    with STATE.lock, private.eagerly():
        found = {STATE.find(id(each)) for each in inputs}
        waiting = [each for each in found if isinstance(each, Variable) and not each.resident]
        for variable in waiting:
            variable.now_holds(variable.read())
        STATE.sweep()
        return sum(variable.size for variable in waiting if not variable.resident)


def can_move() -> bool:
    return set(_running) <= {threading.get_ident()}


@contextlib.contextmanager
def in_use() -> Iterator[None]:
    """No other thread moves a variable during this block."""
    with STATE.lock:
        _running.append(threading.get_ident())
    try:
        yield
    finally:
        _running.remove(threading.get_ident())


def make_room(context: PagingContext, wanted: int, needed: Iterable[Any] = ()) -> bool:
    """Offload variables until so many bytes are free. The `needed` handles stay."""

    def has_room() -> bool:
        return (free := tensors.free(context, "host")) is None or free >= wanted

    if not STATE.store("host").resident or has_room():
        return False
    staying = {found for handle in needed if (found := STATE.find(id(handle)))}
    with private.eagerly(), private.unrecorded():
        STATE.sweep()
        return STATE.make_room(context, _POOLS, has_room, staying)


def make_room_for_step(context: PagingContext, needed: int, free: int, inputs: Any) -> None:
    """Offload the variables that a step which is short of memory does not use."""
    own = {found for handle in inputs if (found := STATE.find(id(handle)))}
    STATE.used(own)
    if idle := STATE.idle(_POOLS, own):
        make_room(context, policy.room_to_make(needed, free, idle, is_divisible=True), inputs)


def eager_op(context: PagingContext, run: Callable[..., Any], kind: str, *arguments: Any) -> Any:
    """Run an op outside any graph, so that building, saving and loading a model can offload it.

    `arguments` are the op's name, its inputs, and the names and values of its attributes.
    """
    if kind == "AssignVariableOp" or (tensors.any_lying() and kind.startswith("Assign")):
        return _write(context, run, kind, *arguments)
    if kind == "RestoreV2" and not _checkpoint_fits(context):
        return _restore_one_by_one(context, run, *arguments)
    if kind == "SaveV2" and tensors.any_lying():
        with sweeping(context.tiers, STATE.sweep):
            return run(kind, *arguments)
    if kind == "ReadVariableOp" and tensors.any_lying():
        _sweep_before(STATE.find(id(arguments[1])))
    return _retried(context, run, kind, *arguments)


def _retried(context: PagingContext, run: Callable[..., Any], kind: str, *arguments: Any) -> Any:
    try:
        return run(kind, *arguments)
    except Exception as error:
        # An iterator that fails has lost its batch.
        if "Iterator" in kind or not is_oom(error) or not make_room(context, 1 << 62):
            raise
    context.count(recovered=1)
    return run(kind, *arguments)


def _write(context: PagingContext, run: Callable[..., Any], kind: str, *arguments: Any) -> Any:
    _, handle, value, *_ = arguments
    is_tensor = isinstance(value, tf.Tensor) and isinstance(handle, tf.Tensor)
    if (
        not is_tensor
        or (size := tensors.size_of(value)) <= opening_policy.LIGHT
        or not is_on_host(handle)
    ):
        return _retried(context, run, kind, *arguments)
    with STATE.lock:
        result = _retried(context, run, kind, *arguments)
        variable = entry(handle, value.dtype, size)
        variable.now_holds(value if kind == "AssignVariableOp" else None)
        STATE.used([variable])
    make_room(context, policy.room_between_ops(context, size))
    return result


_last_read: list[Any] = [None]


def _sweep_before(variable: Entry | None) -> None:
    """An op has used the variable that was read before this one, by now."""
    if variable is not None and not variable.resident:
        previous, _last_read[0] = _last_read[0], variable
        if previous is not None and previous is not variable:
            previous.sweep()


def _checkpoint_fits(context: PagingContext) -> bool:
    """One op reads all of a checkpoint, which is about as large as the variables."""
    size = sum(variable.size for variable in STATE.entries())
    return (free := tensors.free(context, "host")) is None or size <= free


def _restore_one_by_one(context: PagingContext, run: Callable[..., Any], *arguments: Any) -> Any:
    name, prefix, keys, slices, attribute, dtypes = arguments
    results = []
    for key, part, dtype in zip(keys, slices, dtypes, strict=True):
        (tensor,) = _retried(
            context, run, "RestoreV2", name, prefix, [key], [part], attribute, [dtype]
        )
        if tensors.can_lie(tensor.dtype, size := tensors.size_of(tensor), context.tiers):
            tensor = tensors.put_away(tensor, context.tiers)
            context.count(offloaded=size)
            make_room(context, policy.room_between_ops(context, size))
        results.append(tensor)
    return results


@contextlib.contextmanager
def sweeping(tiers: Tiers, sweep: Callable[[], None]) -> Iterator[None]:
    """One op writes all of a checkpoint, so another thread frees the pages that it has read."""
    done, caller = threading.Event(), threading.get_ident()

    def keep_sweeping() -> None:
        while threading.get_ident() != caller and not done.wait(_SWEEP_SECONDS):
            sweep()

    tiers.background(keep_sweeping)
    try:
        yield
    finally:
        done.set()
        sweep()
