"""Tensors, modules, optimizers and generators as checkpoint state."""

import functools
import itertools
from collections.abc import Callable
from typing import Any

import numpy as np
import torch

from membridge.backend import (
    Array,
    Code,
    Link,
    Opaque,
    Opened,
    Parts,
    Stored,
    UsageError,
    stored_values,
    trees,
)
from membridge_torch import convert
from membridge_torch.paging.tensors import pool_of
from membridge_torch.private import checkpoint as private

_SPARSE = "membridge.sparse"


def open_value(value: Any) -> Opened | None:
    if isinstance(value, torch.Tensor):
        return _open_tensor(value)
    if isinstance(value, torch.nn.Module):
        return _open_module(value)
    if isinstance(value, torch.optim.Optimizer):
        return _open_optimizer(value)
    if isinstance(value, torch.Generator):
        return _open_generator(value.get_state, value.set_state)
    if isinstance(value, torch.device | torch.dtype):
        return Code()
    return None


def create(stored: Stored) -> Any:
    device = torch.device(stored.traits.get("device", "cpu"))
    ranks_differ = torch.distributed.is_available() and torch.distributed.is_initialized()
    if device.type != _accelerator():
        device = torch.device("cpu")
    elif ranks_differ or (device.index or 0) >= torch.accelerator.device_count():
        device = torch.device(device.type)
    # The pager can move only the memory that torch itself has allocated.
    dtype = convert.from_numpy(np.empty(0, stored.dtype)).dtype
    is_short = stored.must_page(pool_of(device)) is not None
    return _fill(torch.empty(stored.shape, dtype=dtype, device=device), stored, is_short)


def _fill(tensor: Any, stored: Stored, is_short: bool) -> Any:
    if (
        tensor.is_cpu
        and not is_short
        and (view := _on_host(tensor)).ctypes.data == tensor.data_ptr()
    ):
        stored.read_into(view)
        torch.autograd.graph.increment_version(tensor)
        return tensor
    # Operators tell the pager what is written, and let it make room.
    with torch.inference_mode(tensor.is_inference()):
        for index, chunk in stored.chunks():
            tensor.detach()[index].copy_(convert.from_numpy(chunk))
    return tensor


def generators() -> dict[str, Opaque]:
    found = {"torch": _open_generator(torch.get_rng_state, torch.set_rng_state)}
    if (kind := _accelerator()) is not None:
        module = torch.get_device_module(kind)
        for index in range(module.device_count()):
            found[f"torch.{kind}:{index}"] = _open_generator(
                functools.partial(module.get_rng_state, index),
                functools.partial(module.set_rng_state, device=index),
            )
    return found


def _accelerator() -> str | None:
    found = torch.accelerator.current_accelerator() if torch.accelerator.is_available() else None
    return None if found is None else found.type


def _open_generator(get: Callable[[], Any], put: Callable[[Any], Any]) -> Opaque:
    return Opaque(
        "torch.Generator",
        lambda: get().numpy(),
        lambda read: put(torch.tensor(read())),
        is_generator=True,
    )


# Tensors


@functools.cache
def _dtype(dtype: Any) -> np.dtype[Any]:
    return convert.to_numpy(torch.empty(0, dtype=dtype, device="cpu")).dtype


def _on_host(tensor: Any) -> np.ndarray:
    if torch.nn.parameter.is_lazy(tensor):
        raise UsageError("A lazy torch module has no weights to save yet. Call it once first.")
    return convert.to_numpy(tensor.detach())


def _open_tensor(tensor: Any) -> Array:
    lazy = torch.nn.parameter.is_lazy(tensor)
    if not lazy:
        _check_is_plain(tensor)

    def fill(stored: Stored) -> Any:
        if lazy:
            tensor.materialize(stored.shape)
        return _fill(tensor, stored, tensor.is_cpu and stored.must_page("host") is not None)

    # The elements of an expanded tensor are one memory, so they cannot be filled.
    in_place = lazy or all(
        step or size < 2 for step, size in zip(tensor.stride(), tensor.shape, strict=True)
    )
    return Array(
        _dtype(tensor.dtype),
        None if lazy else tuple(tensor.shape),
        read=functools.partial(_on_host, tensor),
        load=fill if in_place else create,
        in_place=in_place,
        identity=id(tensor) if lazy or not tensor.numel() else _memory_of(tensor),
        framework="torch",
        traits={} if tensor.device.type == "cpu" else {"device": str(tensor.device)},
        handles=[tensor] if lazy or (tensor.requires_grad and tensor.is_leaf) else [],
    )


def _check_is_plain(tensor: Any) -> None:
    if tensor.layout != torch.strided or tensor.is_nested or tensor.is_quantized:
        raise UsageError("It is sparse, nested or quantized. Keep its parts as dense tensors.")
    if tensor.is_meta:
        raise UsageError("It is on the meta device, and has no values. Call to_empty() first.")
    if private.is_wrapper(tensor):
        raise UsageError("It wraps other tensors. For FSDP, use torch.distributed.checkpoint.")


def _memory_of(tensor: Any) -> tuple[Any, ...]:
    layout = (tensor.shape, tensor.stride(), tensor.dtype, tensor.is_conj(), tensor.is_neg())
    return tensor.device, tensor.data_ptr(), *layout


def _pack(tree: Any) -> Any:
    """Sparse gradients, momenta and buffers, as their dense parts."""

    def pack(value: Any) -> Any:
        if not isinstance(value, torch.Tensor) or not value.is_sparse:
            return value
        indices, entries = private.sparse_parts(value.detach())
        return {_SPARSE: [indices, entries, list(value.shape), value.is_coalesced()]}

    return trees.map_leaves(pack, tree)


def _unpack(tree: Any) -> Any:
    if not isinstance(tree, dict):
        return tree
    if _SPARSE in tree:
        *parts, coalesced = tree[_SPARSE]
        return torch.sparse_coo_tensor(*parts, is_coalesced=coalesced, check_invariants=True)
    for key, value in tree.items():
        tree[key] = _unpack(value)
    return tree


# Modules


def _open_module(module: Any) -> Parts:
    while (inner := private.wrapped_module(module)) is not None:
        module = inner
    own = {id(tensor) for tensor in (*module.parameters(), *module.buffers())}
    state = module.state_dict(keep_vars=True)
    parts = {}
    for key, value in state.items():
        direct = id(value) in own and (torch.nn.parameter.is_lazy(value) or not value.is_sparse)
        parts[private.uncompiled(key)] = value if direct else _entry(module, key, value)
    transient = _transient(module, set(map(id, state.values())))
    return Parts("torch.nn.Module", parts, transient=transient, layers=lambda: _layers(module))


def _layers(module: Any) -> dict[str, Any]:
    # A lazy layer learns its sizes again at its first call.
    lazy = torch.nn.modules.lazy.LazyModuleMixin
    layers = _uncompiled(module.named_modules())
    return {name: layer for name, layer in layers.items() if not isinstance(layer, lazy)}


def _uncompiled(named: Any) -> dict[str, Any]:
    return {private.uncompiled(f"{name}.")[:-1]: value for name, value in named}


def _entry(module: Any, key: str, value: Any) -> Opaque:
    """Extra state, or what a hook made, which only the module knows how to load."""
    return Opaque(
        "state_dict entry",
        lambda: _pack(value),
        lambda read: module.load_state_dict({key: _unpack(read())}, strict=False),
    )


def _transient(module: Any, saved: set[int]) -> Opaque:
    """What a state dict leaves out, and the next step may still depend on."""

    def attributes(layer: Any) -> dict[str, Any]:
        buffers = {n: b for n, b in layer.named_buffers(recurse=False) if id(b) not in saved}
        loose = {name: value for name, value in vars(layer).items() if _is_loose_state(value)}
        return _pack(loose | buffers | private.metric_state(layer))

    def get() -> dict[str, Any]:
        layers = _uncompiled(module.named_modules())
        parameters = _uncompiled(module.named_parameters())
        return {
            "evaluating": [name for name, layer in layers.items() if not layer.training],
            "frozen": [name for name, p in parameters.items() if not p.requires_grad],
            "gradients": {n: _pack(p.grad) for n, p in parameters.items() if p.grad is not None},
            "attributes": {n: found for n, layer in layers.items() if (found := attributes(layer))},
        }

    def put(read: Callable[[], Any]) -> None:
        module.zero_grad()
        state = _unpack(read())
        evaluating, frozen = set(state["evaluating"]), set(state["frozen"])
        for name, layer in _uncompiled(module.named_modules()).items():
            layer.training = name not in evaluating
            for attribute, value in state["attributes"].get(name, {}).items():
                # One that is right already may be a view of a weight, or shared with another layer.
                if not _is_same(getattr(layer, attribute, None), value):
                    setattr(layer, attribute, value)
        for name, parameter in _uncompiled(module.named_parameters()).items():
            parameter.requires_grad_(name not in frozen)
            if (gradient := state["gradients"].get(name)) is not None:
                parameter.grad = _beside(parameter, gradient)

    return Opaque("torch.nn.Module", get, put)


def _is_loose_state(attribute: Any) -> bool:
    """Tensors that were never registered, such as a recurrent state that is carried over."""
    members = attribute if type(attribute) in (list, tuple) else [attribute]
    return bool(members) and all(
        type(each) is torch.Tensor and stored_values.open_quietly(each) is not None
        for each in members
    )


def _is_same(live: Any, saved: Any) -> bool:
    if isinstance(live, list | tuple) and isinstance(saved, list | tuple):
        return len(live) == len(saved) and all(map(_is_same, live, saved))
    return (
        all(isinstance(each, torch.Tensor) and not each.is_sparse for each in (live, saved))
        and (live.dtype, live.device) == (saved.dtype, saved.device)
        and torch.equal(live, saved)
    )


def _beside(parameter: Any, tensor: Any) -> Any:
    """On the parameter's device and with its strides, which fused kernels insist on."""
    if tensor.is_sparse or tensor.shape != parameter.shape or parameter.is_contiguous():
        return tensor.to(parameter.device)
    return torch.empty_like(parameter, dtype=tensor.dtype).copy_(tensor)


# Optimizers


def _open_optimizer(optimizer: Any) -> Opaque:
    def get() -> dict[str, Any]:
        groups = [group["params"] for group in optimizer.param_groups]
        return {
            "shapes": [_shape(parameter) for group in groups for parameter in group],
            "parameters": [[Link(parameter) for parameter in group] for group in groups],
            "state_dict": _pack(optimizer.state_dict()),
        }

    def check(saved: Any) -> list[str]:
        groups = _groups_as_saved(optimizer, saved["parameters"])
        sizes = [[len(group) for group in each] for each in (saved["parameters"], groups)]
        if sizes[0] != sizes[1]:
            return [f"groups of {sizes[0]} parameters in the checkpoint, of {sizes[1]} here"]
        ours = [_shape(parameter) for group in groups for parameter in group]
        return [
            f"parameter {index} has shape {theirs} in the checkpoint and {shape} here"
            for index, (theirs, shape) in enumerate(zip(saved["shapes"], ours, strict=True))
            if shape not in (None, theirs)
        ]

    def put(read: Callable[[], Any]) -> None:
        optimizer.state.clear()
        whole = read()
        groups = _groups_as_saved(optimizer, whole["parameters"])
        # load_state_dict gives each group its settings, and takes its parameters as they are here.
        optimizer.param_groups += [{"params": []} for _ in groups[len(optimizer.param_groups) :]]
        for group, parameters in zip(optimizer.param_groups, groups, strict=True):
            group["params"][:] = parameters
        saved = _unpack(whole["state_dict"])
        optimizer.load_state_dict(saved)
        # load_state_dict casts state to its parameter's type, which rounds float32 moments of
        # bfloat16 weights and turns integer state into floats.
        for index, parameter in enumerate(itertools.chain(*groups)):
            for key, value in saved.get("state", {}).get(index, {}).items():
                loaded = optimizer.state[parameter].get(key)
                if isinstance(value, torch.Tensor) and isinstance(loaded, torch.Tensor):
                    optimizer.state[parameter][key] = (
                        _beside(parameter, value) if value.ndim else value.to(loaded.device)
                    )

    return Opaque(f"torch.optim.{type(optimizer).__name__}", get, put, check, is_model=True)


def _shape(parameter: Any) -> list[int] | None:
    return None if torch.nn.parameter.is_lazy(parameter) else list(parameter.shape)


def _groups_as_saved(optimizer: Any, linked: list[list[Any]]) -> list[list[Any]]:
    """Its parameters in the saved order, and the groups that were added to it while it trained.

    A group that is made from a set has another order at each build. Without links, position counts.
    """
    groups = [list(group["params"]) for group in optimizer.param_groups]
    for index, saved in enumerate(linked[: len(groups)]):
        if sorted(map(id, saved)) == sorted(map(id, groups[index])):
            groups[index] = saved
    added, own = linked[len(groups) :], set(map(id, itertools.chain(*groups)))
    is_new = (isinstance(p, torch.nn.Parameter) and id(p) not in own for g in added for p in g)
    return groups + added if all(is_new) else groups
