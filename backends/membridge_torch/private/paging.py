"""torch's private API for paging. tests/torch/test_private.py fails when it moves."""

import contextlib
import ctypes
import functools
from collections.abc import Callable, Iterator
from typing import Any

import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

from membridge.backend import Handler, Patch, find_private
from membridge_torch.private.guard import hide_from_dynamo, hook_after_every_step, hook_every_step

_C: Any = torch._C
_NEEDED = ("_storage_address", "_has_storage", "_DisableTorchDispatch")
MISSING = [
    name
    for name in (*_NEEDED, "_DisableAutocast", "_SetExcludeDispatchKeyGuard")
    if not hasattr(_C, name)
]
if not hasattr(_C, "_storage_Use_Count") and torch.__version__ >= "2.9":
    MISSING.append("_storage_Use_Count")

address: Callable[[torch.Tensor], int] = getattr(_C, "_storage_address", id)
"""Tells a tensor's storage from the others that are alive."""
has_storage: Callable[[torch.Tensor], bool] = getattr(_C, "_has_storage", bool)
unseen: Any = getattr(_C, "_DisableTorchDispatch", contextlib.nullcontext)
"""Operators in this block go past every dispatch mode and tensor subclass."""
no_torch_function: Any = _C.DisableTorchFunction
no_autocast: Any = getattr(_C, "_DisableAutocast", contextlib.nullcontext)
other_modes: Callable[[], int] = getattr(_C, "_len_torch_dispatch_stack", int)
leaves: Callable[[Any], list[Any]] = tree_leaves
current_node: Callable[[], Any] = getattr(_C, "_current_autograd_node", lambda: None)


def top_mode() -> Any:
    return _C._get_dispatch_stack_at(other_modes() - 1) if other_modes() else None


def is_in_backward() -> bool:
    return bool(_C._current_graph_task_id() != -1)


def _count_in_the_object(address: int) -> int:
    """Old CPU builds have no call for it. The count follows the pointer to the virtual table."""
    return ctypes.c_uint32.from_address(address + ctypes.sizeof(ctypes.c_void_p)).value


_use_count: Callable[[int], int] = getattr(_C, "_storage_Use_Count", _count_in_the_object)


def address_of(storage: Any) -> int:
    return int(storage._cdata)


def holders(storage: Any) -> int:
    """How many tensors share the storage."""
    return int(_use_count(storage._cdata)) - 1


def alias(tensor: torch.Tensor) -> torch.Tensor:
    """`tensor.detach()`, sharing its version counter even from within a dispatch mode."""
    with unseen(), _C._SetExcludeDispatchKeyGuard(_C.DispatchKey.ADInplaceOrView, False):
        return tensor.detach()


def base_of(tensor: torch.Tensor) -> torch.Tensor | None:
    return tensor._base


def direct(operator: Any) -> Callable[..., Any]:
    """What calls the operator with no frame of Python's in between."""
    kernel: Callable[..., Any] = (
        operator._op if type(operator) is torch._ops.OpOverload else operator
    )
    return kernel


def schema(operator: Any) -> Any:
    """None for a higher-order operator, such as `cond`."""
    return getattr(operator, "_schema", None)


class Mode(TorchDispatchMode):
    """Sends every operator to `handler(operator, args, kwargs)`, on autograd's threads too."""

    supports_higher_order_operators = True
    wrapper_requires_grad = False
    """Of the last operator on a subclass such as DTensor, whose inner tensors do not say so."""

    def __init__(self, handler: Callable[[Any, Any, Any], Any]) -> None:
        super().__init__()  # type: ignore[no-untyped-call,unused-ignore]
        self._handler = handler
        self._call = handler.__call__  # type: ignore[operator]  # A bound method is quicker to call.

    @classmethod
    def ignore_compile_internals(cls) -> bool:
        return True  # Or compiled functions would run eagerly, now and for good.

    @classmethod
    def is_infra_mode(cls) -> bool:
        """An older torch lacks the method above, and lets compiled code run under such a mode."""
        return not hasattr(TorchDispatchMode, "ignore_compile_internals")

    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        return False  # torch's way imports Dynamo, which takes seconds and 60 MB.

    @hide_from_dynamo
    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        for kind in types:
            if kind.__module__.startswith("torch._subclasses."):  # A tracer's, which has no data.
                return func(*args, **(kwargs or {}))
            if (
                kind.__torch_dispatch__ is not torch.Tensor.__torch_dispatch__
                and schema(func) is not None
            ):
                Mode.wrapper_requires_grad = any(getattr(x, "requires_grad", 0) for x in args)
                return NotImplemented  # A subclass goes first, and its own operators come here.
        return self._call(func, args, kwargs or {})


def holds_its_data(kind: type[torch.Tensor]) -> bool:
    """False for a subclass that wraps other tensors, or has no data at all."""
    return kind.__torch_dispatch__ is torch.Tensor.__torch_dispatch__


def handlers() -> Iterator[Any]:
    """Those of the `Mode`s that are in force on this thread, the innermost first."""
    for index in reversed(range(other_modes())):
        if isinstance(mode := _C._get_dispatch_stack_at(index), Mode):
            yield mode._handler


def revived(reference: Callable[[], Any]) -> Any:
    """A weakly held tensor or storage. An old torch must be told that Python has it again."""
    if (found := reference()) is not None and hasattr(found, "_fix_weakref"):
        found._fix_weakref()
    return found


def completions(results: Any) -> list[Callable[[], bool]]:
    """For each `Work` among a collective's results, a test of whether it has ended."""
    works = [x for x in leaves(results) if isinstance(x, torch.ScriptObject)]
    unboxed = [torch.distributed.Work.unbox(work) for work in works]
    return [work.is_completed for work in unboxed if work is not None]


def patch_checkpoint_reader(handler: Handler) -> list[Patch]:
    """`handler(original, opener, source)` makes the reader of `torch.load`, as `file_like`."""
    opener = find_private("torch.serialization", "_open_zipfile_reader")
    return [] if opener is None else [Patch(opener, "__init__", handler)]


def composite(operator: Any) -> Callable[..., Any] | None:
    """The kernel of an operator that is written in terms of others, and has no other."""
    key, has = torch.DispatchKey, _C._dispatch_has_kernel_for_dispatch_key
    try:
        others = (key.CPU, key.CUDA, key.CompositeExplicitAutograd)
        if has(operator.name(), key.CompositeImplicitAutograd) and not any(
            has(operator.name(), other) for other in others
        ):
            return functools.partial(operator._op_dk, key.CompositeImplicitAutograd)
    except RuntimeError:  # Not all that a mode sees are the dispatcher's operators.
        pass
    return None


@contextlib.contextmanager
def global_step_hook(hook: Callable[..., Any], after: bool = False) -> Iterator[None]:
    remove = (hook_after_every_step if after else hook_every_step)(hook)
    try:
        yield
    finally:
        remove()


@functools.cache
def host_kernel(operator: Any) -> Any:
    """It passes by every mode, though the operators that it calls do not. None if it is unknown."""
    keys = _C.DispatchKey
    composites = "ExplicitAutogradNonFunctional", "ExplicitAutograd", "ImplicitAutograd"
    for key in (keys.CPU, *(getattr(keys, f"Composite{name}") for name in composites)):
        if operator.has_kernel_for_dispatch_key(key):
            return functools.partial(operator._op_dk, key)
    return None
