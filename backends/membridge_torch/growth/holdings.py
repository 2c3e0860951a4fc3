"""What a tensor keeps alive: its storage, and its autograd graph."""

import contextlib
from collections.abc import Callable, Hashable, Iterable
from typing import Any

import torch

from membridge.backend import Advice, Details, Graph, Held
from membridge_torch.paging.blocks import Saved
from membridge_torch.paging.tensors import pool_of
from membridge_torch.private import growth as private

HIDDEN_NAMES = private.HIDDEN_NAMES
GATHERERS = {
    "transformers.trainer": Advice(
        "the Trainer gathers the logits of every batch for `compute_metrics` or `predict`",
        "reduce them with `preprocess_logits_for_metrics`, or set `batch_eval_metrics=True`",
        ("compute_metrics", "predict"),
    ),
    "lightning.pytorch.loops.prediction_loop": (
        _PREDICTIONS := Advice(
            "the Trainer gathers what `predict_step` returns for every batch",
            "pass `return_predictions=False`, and write them out with a `BasePredictionWriter`",
            ("predict",),
        )
    ),
    "pytorch_lightning.loops.prediction_loop": _PREDICTIONS,
}
CURES = {"no_grad": "No backward pass follows, so run this under `with torch.no_grad():`."}

_NODE_BYTES = 600  # About what a node takes from the heap once backward has freed its tensors.
_NODES_WEIGHED = 3000  # The saved tensors of further nodes are taken to be like these.


def is_tensor(kind: type) -> bool:
    return issubclass(kind, torch.Tensor)


def is_opaque(kind: type) -> bool:
    return str(kind.__module__).startswith(("torch._", "torch.fx", "torch.distributed.")) and (
        not issubclass(kind, torch.nn.Module)
    )


def measure(tensor: Any) -> Held | None:
    # Subclasses and modes would see these calls, and a lazy parameter would refuse them.
    with private.no_overrides():
        storage, size = _storage(tensor)
        elements = tensor.numel() if not tensor.is_nested and tensor.dim() else 0
        if type(elements) is not int:  # Symbolic: it is being traced.
            return None
        try:
            node = tensor.grad_fn
        except RuntimeError:  # A view whose base was changed where autograd could not see it.
            node = None
        if node is None:
            is_weight = isinstance(tensor, torch.nn.Parameter)
            return Held(storage, size, elements, is_weight=is_weight)
        return Held(storage, size, elements, node, (private.age(node), tensor.output_nr))


def details(tensor: Any) -> Details:
    with private.no_overrides():
        is_trained = tensor.requires_grad and tensor.is_leaf
        address = None
        with contextlib.suppress(RuntimeError):  # Sparse tensors and subclasses have none.
            address = tensor.untyped_storage().data_ptr() or None
        return Details(
            pool_of(tensor.device), address, is_trained, tensor.grad if is_trained else None
        )


def after_gradient(weight: Any, hook: Callable[[Any], None]) -> Any:
    return weight.register_post_accumulate_grad_hook(hook)


def gradient_with_a_graph(tensor: Any) -> Any:
    with private.no_overrides():
        gradient = tensor.grad if tensor.is_leaf else None
        return None if gradient is None or gradient.grad_fn is None else gradient


def shape_cache() -> Advice | None:
    pad = "pad to a few lengths with `membridge.pad`, or "
    if torch.cuda.is_initialized():
        fix = pad + "set TORCH_CUDNN_V8_API_LRU_CACHE_LIMIT lower"
        return Advice("cuDNN keeps a plan for each new shape", fix)
    if torch.backends.mkldnn.is_available() and torch.backends.mkldnn.enabled:
        fix = pad + "set ONEDNN_PRIMITIVE_CACHE_CAPACITY and LRU_CACHE_CAPACITY to a few"
        return Advice("PyTorch's oneDNN cache keeps a kernel for each new shape", fix)
    return None


def _storage(tensor: Any) -> tuple[int, int]:
    try:
        storage = tensor.untyped_storage()
    except RuntimeError:  # Sparse tensors have none.
        return id(tensor), 0
    size = 0 if storage.device.type == "meta" else storage.nbytes()
    return private.storage_identity(storage), size


def walk_graph(
    nodes: Iterable[Any], seen: set[Any], marks: set[Any], limit: int, quiet: bool
) -> Graph:
    pending = [node for node in dict.fromkeys(nodes) if node not in seen]
    seen.update(pending)
    count, weights, met = 0, 0, set()
    saved: dict[Hashable, int] = {}
    while pending and count < limit:
        node = pending.pop()
        count += 1
        if quiet and count <= _NODES_WEIGHED:
            _weigh(node, saved)
        for earlier, output in node.next_functions:
            if hasattr(earlier, "variable"):
                weights += earlier not in seen
                seen.add(earlier)
            elif earlier is not None:
                if (mark := (private.age(earlier), output)) in marks:
                    met.add(mark)
                if earlier not in seen:
                    seen.add(earlier)
                    pending.append(earlier)
    size = sum(saved.values()) * max(1, count / _NODES_WEIGHED) + count * _NODE_BYTES
    return Graph(count, int(size), met, saved, weights)


def _weigh(node: Any, saved: dict[Hashable, int]) -> None:
    with private.no_overrides():
        for tensor in private.saved_tensors(node):
            if type(tensor) is tuple and tensor:
                tensor = tensor[0]
            elif type(tensor) is Saved:  # The pager holds it, and may have moved it to a file.
                saved[id(tensor.block)] = tensor.block.size
            if isinstance(tensor, torch.Tensor) and not private.is_of_a_parameter(tensor):
                storage, size = _storage(tensor)
                saved[storage] = size
