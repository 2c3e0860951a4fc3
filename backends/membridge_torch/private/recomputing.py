"""torch's private API for recomputing. tests/torch/test_private.py fails when it moves."""

import contextlib
import functools
from collections.abc import Callable, Iterator
from typing import Any

import torch

from membridge.backend import Handler, Patch, find_private

_C: Any = torch._C
_SHOWS_HOOKS = hasattr(_C._autograd.SavedTensor, "unpack_hook")
_MARK, _RAW = "membridge", "_raw_saved_"
_FLAGS = [
    (getattr(_C, f"_get_{name}"), getattr(_C, f"_set_{name}"))
    for name in ("mkldnn_enabled", "cudnn_enabled", "cudnn_benchmark", "cudnn_deterministic")
] + [(torch.get_num_threads, torch.set_num_threads)]
if hasattr(_C, "_get_fp32_precision_getter"):
    _FLAGS += [
        (
            functools.partial(_C._get_fp32_precision_getter, *kind),
            functools.partial(_C._set_fp32_precision_setter, *kind),
        )
        for kind in (("cuda", "matmul"), ("cuda", "conv"), ("mkldnn", "matmul"))
    ]
else:
    _FLAGS.append((_C._get_cudnn_allow_tf32, _C._set_cudnn_allow_tf32))
    _FLAGS.append((torch.get_float32_matmul_precision, torch.set_float32_matmul_precision))

_user_hooks_seen: set[object] = set()


def kernel_flags() -> tuple[Any, ...]:
    return tuple([read() for read, _ in _FLAGS])


def set_kernel_flags(flags: tuple[Any, ...]) -> None:
    for (read, write), value in zip(_FLAGS, flags, strict=True):
        if read() != value:
            write(value)


def sequence_number(node: Any) -> int:
    return int(node._sequence_nr())


def new_nodes(starts: list[Any]) -> Iterator[Any]:
    """The nodes that these lead to, less those that an earlier call has given."""
    while starts:
        if (node := starts.pop()) is not None and _MARK not in node.metadata:
            node.metadata[_MARK] = True
            starts += [each for each, _ in node.next_functions]
            yield node


@functools.cache
def _saved_names(kind: type) -> list[str]:
    """A custom function's backward may do anything with its tensors, so it has none here."""
    is_custom = issubclass(kind, torch.autograd.function.BackwardCFunction)
    return [] if is_custom else [name[len(_RAW) :] for name in dir(kind) if name.startswith(_RAW)]


def saved_by(node: Any) -> Iterator[tuple[torch.Tensor, Callable[..., None]]]:
    """Each unchanged tensor that the node holds with no hooks, and what gives it a pair of them."""
    kind: type = type(node)
    for name in [] if _user_hooks_seen else _saved_names(kind):
        try:
            raw = getattr(node, _RAW + name)
            raws = raw if isinstance(raw, tuple) else (raw,)
            if any(getattr(each, "unpack_hook", None) for each in raws):
                continue
            found = getattr(node, f"_saved_{name}")
        except RuntimeError:  # It was freed, or changed in place, which backward will report.
            continue
        for each, tensor in zip(raws, found if raws is raw else (found,), strict=True):
            if tensor is not None:
                yield tensor, each.register_hooks


@contextlib.contextmanager
def noticing_user_hooks() -> Iterator[None]:
    """An old torch cannot tell which saved tensors have hooks, and reading one would run them."""
    block = object()

    def push(original: Callable[..., None], *hooks: Any) -> None:
        _user_hooks_seen.add(block)
        original(*hooks)

    with contextlib.ExitStack() as stack:
        if not _SHOWS_HOOKS:
            stack.callback(_user_hooks_seen.discard, block)
            stack.enter_context(Patch(_C._autograd, "_push_saved_tensors_default_hooks", push))
        yield


def patch_custom_functions(handler: Handler) -> list[Patch]:
    """`handler(original, args)` is called with the arguments of each `Function.apply`."""
    module = find_private("torch._functorch.utils")
    return [Patch(module, "unwrap_dead_wrappers", handler)]
