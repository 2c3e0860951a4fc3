"""torch's private API for the guard. tests/torch/test_private.py fails when it moves."""

import contextlib
import functools
import operator
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Any, TypeVar

import torch
from torch.optim.optimizer import (
    register_optimizer_step_post_hook,
    register_optimizer_step_pre_hook,
)

F = TypeVar("F", bound=Callable[..., Any])

_VERSION = operator.attrgetter("_version")


def version(tensor: torch.Tensor) -> int:
    """A count of the tensor's changes in place. Those made through `.data` are not counted."""
    try:
        return tensor._version
    except RuntimeError:  # An inference tensor has none.
        return 0


def versions(tensors: Sequence[torch.Tensor]) -> list[int]:
    try:
        return list(map(_VERSION, tensors))
    except RuntimeError:
        return list(map(version, tensors))


def walk(roots: list[Any]) -> tuple[list[Any], list[Any], list[Any]]:
    """All modules, parameters and buffers. A parameter that is shared comes more than once."""
    modules, parameters, buffers, pending, seen = [], [], [], [*roots], {id(None)}
    try:
        for module in pending:
            if (key := id(module)) in seen:
                continue
            seen.add(key)
            modules.append(module)
            table = module.__dict__
            if children := table["_modules"]:
                pending += dict.values(children)
            for parameter in dict.values(table["_parameters"]):
                if parameter is not None:
                    parameters.append(parameter)
            if own := table["_buffers"]:
                for name, buffer in own.items():
                    if buffer is not None:
                        buffers.append((module, name, buffer))
    except (TypeError, KeyError):  # TorchScript has tables of its own kind.
        return _walk_in_public(roots)
    return modules, parameters, buffers


def _walk_in_public(roots: list[Any]) -> tuple[list[Any], list[Any], list[Any]]:
    found = [*{id(module): module for root in roots for module in root.modules()}.values()]
    parameters = [p for module in found for p in module.parameters(recurse=False)]
    buffers = [(module, *pair) for module in found for pair in module.named_buffers(recurse=False)]
    return found, parameters, buffers


nodes_made: Callable[[], int] = getattr(torch.autograd, "_get_sequence_nr", int)
"""A count of the autograd nodes that this thread has made."""


def flatten(tensors: list[torch.Tensor]) -> torch.Tensor:
    """A copy of all the tensors in one, which must share a type and a device."""
    joined = getattr(torch._utils, "_flatten_dense_tensors", None)
    if joined is None or len(tensors) == 1:  # For one tensor it returns a view.
        return torch.cat([tensor.reshape(-1) for tensor in tensors])
    return joined(tensors)


def hide_from_dynamo(function: F, and_its_calls: bool = True) -> F:
    """Keep torch.compile out of a hook. The public way would import Dynamo, which takes seconds."""
    with contextlib.suppress(AttributeError):
        frames: Any = torch._C._dynamo.eval_frame
        if hasattr(frames, "set_code_exec_strategy"):
            skip, default = frames._FrameAction.SKIP, frames._FrameAction.DEFAULT
            strategy = frames._FrameExecStrategy(skip, skip if and_its_calls else default)
            frames.set_code_exec_strategy(function.__code__, strategy)
        else:  # torch 2.6 can skip a function, but not what that calls.
            function = _without_dynamo(function) if and_its_calls else function
            frames.skip_code(function.__code__)
        function._torchdynamo_disable = True  # type: ignore[attr-defined]
    return function


def _without_dynamo(function: Callable[..., Any]) -> Any:
    set_eval_frame = torch._C._dynamo.eval_frame.set_eval_frame

    @functools.wraps(function)
    def hidden(*args: Any, **kwargs: Any) -> Any:
        compiler = set_eval_frame(None)
        try:
            return function(*args, **kwargs)
        finally:
            set_eval_frame(compiler)

    return hidden


inside_compile: Callable[[], object] = getattr(
    getattr(getattr(torch._C, "_dynamo", None), "eval_frame", None), "get_eval_frame_callback", bool
)
"""True if a function that torch.compile wraps is on the stack."""


plugged_device: Callable[[], str] = getattr(torch._C, "_get_privateuse1_backend_name", str)
"""The name of the device that an extension has added, if any has."""


def uses_dynamo() -> bool:
    return "torch._dynamo" in sys.modules


def uses_cuda_graphs() -> bool:
    """Has `torch.compile` recorded any on this thread?"""
    module = sys.modules.get("torch._inductor.cudagraph_trees")
    containers = getattr(getattr(module, "local", None), "tree_manager_containers", {})
    return any(container.tree_manager is not None for container in containers.values())


@contextlib.contextmanager
def _compile_callbacks(
    handler: Any, room: Callable[[], AbstractContextManager[None]]
) -> Iterator[None]:
    stack = contextlib.ExitStack()

    def start(*_: object) -> None:
        stack.enter_context(room())

    def end(*_: object) -> None:
        stack.close()

    handler.register_start_callback(start)
    handler.register_end_callback(end)
    try:
        yield
    finally:
        with contextlib.suppress(ValueError):  # torch.compiler.reset() drops all callbacks.
            handler.remove_start_callback(start)
            handler.remove_end_callback(end)


def around_compiles(
    room: Callable[[], AbstractContextManager[None]],
) -> AbstractContextManager[None] | None:
    handler = getattr(sys.modules.get("torch._dynamo.callback"), "callback_handler", None)
    return None if handler is None else _compile_callbacks(handler, room)


class _StepHooks:
    """Stands in for torch's table of the hooks that run before, or after, any optimizer's step.

    Registering a hook changes a table that another thread's step may be iterating, which crashes.
    This object gives each step a list of its own.
    """

    def __init__(self, name: str, register: Callable[..., Any]) -> None:
        self._name, self._register = name, register
        self._lock, self._space = threading.Lock(), vars(sys.modules["torch.optim.optimizer"])
        self._table: Any = self._space.get(name)
        self._entered: list[Callable[..., Any]] = []

    def add(self, hook: Callable[..., Any]) -> Callable[[], object]:
        """Returns what removes the hook. One that several threads add runs once in each step."""
        if self._table is None:
            remove: Callable[[], object] = self._register(hook).remove
            return remove
        with self._lock:
            self._entered.append(hook)
            self._space[self._name] = self
        return functools.partial(self._remove, hook)

    def _remove(self, hook: Callable[..., Any]) -> None:
        with self._lock:
            self._entered.remove(hook)
            if not self._entered:
                self._space[self._name] = self._table

    def values(self) -> list[Any]:
        return [*self._table.values(), *dict.fromkeys(self._entered)]

    # The user's own hooks go on being registered in torch's table, and removed from it.

    def __setitem__(self, key: int, hook: Any) -> None:
        self._table[key] = hook

    def __delitem__(self, key: int) -> None:
        del self._table[key]

    def __contains__(self, key: int) -> bool:
        return key in self._table


hook_every_step = _StepHooks("_global_optimizer_pre_hooks", register_optimizer_step_pre_hook).add
hook_after_every_step = _StepHooks(
    "_global_optimizer_post_hooks", register_optimizer_step_post_hook
).add


def save_scaler(scaler: Any) -> Callable[[], None]:
    """A scaler that stays marked as unscaled would let the next update through at full scale."""
    stages = {
        key: dict(state) for key, state in getattr(scaler, "_per_optimizer_states", {}).items()
    }
    names = [name for name in ("_scale", "_growth_tracker") if hasattr(scaler, name)]
    values = {name: getattr(scaler, name) for name in names}
    copies = {name: None if value is None else value.clone() for name, value in values.items()}

    def restore() -> None:
        vars(scaler).update(copies)
        if hasattr(scaler, "_per_optimizer_states"):
            scaler._per_optimizer_states.clear()
            scaler._per_optimizer_states.update(stages)

    return restore


def metric_bookkeeping(metric: Any) -> dict[str, Any]:
    """What torchmetrics keeps beside a metric's state."""
    return {
        name: vars(metric)[name] for name in ("_update_count", "_computed") if name in vars(metric)
    }


def is_batch_norm(module: object) -> bool:
    return isinstance(module, torch.nn.modules.batchnorm._BatchNorm)


PythonNode = torch.autograd.function.BackwardCFunction
"""An autograd node that runs Python, which may start a backward of its own."""


def ddp_feature(replica: Any) -> str | None:
    """What keeps the guard from reducing this model's gradients in DDP's place, if anything."""
    features = {
        "static_graph": "static_graph",
        "_comm_hooks": "a communication hook",
        "mixed_precision": "mixed_precision",
        "_delay_all_reduce_params": "delayed all-reduce",
        "_use_python_reducer": "the Python reducer",
    }
    if not all(hasattr(replica, name) for name in (*features, "_sync_buffers", "_join_config")):
        return f"torch {torch.__version__}"
    found = (feature for name, feature in features.items() if getattr(replica, name))
    return "join" if replica._join_config.enable else next(found, None)


def ddp_begin_step(replica: Any) -> None:
    """The collectives that DDP's forward may start with."""
    replica.reducer._rebuild_buckets()
    if replica.broadcast_buffers and replica.modules_buffers:
        replica._sync_buffers()


def ddp_expect_backward(replica: Any, outputs: list[torch.Tensor]) -> None:
    """What DDP's forward ends with when its own synchronisation is on."""
    replica.reducer.prepare_for_forward()
    replica.reducer.prepare_for_backward(outputs if replica.find_unused_parameters else [])
