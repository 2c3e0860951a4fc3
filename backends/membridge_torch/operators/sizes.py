"""The bytes that an operator will allocate, worked out from the shapes of its operands.

torch's meta kernels know them exactly, but take hundreds of microseconds and import 60 MB of code.
A wrong figure here costs a failed allocation or a needless move, and never a result.
"""

import math
import re
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from membridge_torch import kernels
from membridge_torch.operators.arguments import Args, Kwargs

Formula = Callable[[Any, Args, Kwargs, list[Tensor]], int]
"""It takes the operator, its arguments and the tensors among them."""
ScratchFormula = Callable[[Any, Args, list[Tensor], int], int]

REDUCTIONS = (
    r"(nan)?(sum|mean|median)|prod|a?max|a?min|aminmax|argmax|argmin|any|all|logsumexp|mode|kthvalue"
    r"|(var|std)(_mean)?|linalg_vector_norm|norm|count_nonzero"
)
_SHAPE_ARGUMENTS = ("size", "input_sizes", "input_size")


def _nothing(operator: Any, args: Args, kwargs: Kwargs, inputs: list[Tensor]) -> int:
    return 0


def _like_largest(operator: Any, args: Args, kwargs: Kwargs, inputs: list[Tensor]) -> int:
    return max([x.nbytes for x in inputs], default=0)


def _like_all(operator: Any, args: Args, kwargs: Kwargs, inputs: list[Tensor]) -> int:
    return sum([x.nbytes for x in inputs])


def _like_first(operator: Any, args: Args, kwargs: Kwargs, inputs: list[Tensor]) -> int:
    return sum([x.nbytes for x in args[0]]) if type(args[0]) is list else inputs[0].nbytes


def _item_bytes(kwargs: Kwargs, inputs: list[Tensor]) -> int:
    dtype = kwargs.get("dtype") or (inputs[0].dtype if inputs else torch.get_default_dtype())
    return int(dtype.itemsize)


def _converted(operator: Any, args: Args, kwargs: Kwargs, inputs: list[Tensor]) -> int:
    return inputs[0].numel() * _item_bytes(kwargs, inputs)


def _broadcast(operator: Any, args: Args, kwargs: Kwargs, inputs: list[Tensor]) -> int:
    first = inputs[0]
    if len(inputs) == 1 or (len(inputs) == 2 and first.shape == inputs[1].shape):
        return first.nbytes
    rank = max([x.dim() for x in inputs])
    padded = [(1,) * (rank - x.dim()) + x.shape for x in inputs]
    return math.prod(map(max, *padded)) * max([x.element_size() for x in inputs])


def _product(operator: Any, args: Args, kwargs: Kwargs, inputs: list[Tensor]) -> int:
    left, right = inputs[-2], inputs[-1].shape
    if len(right) == 1:
        return left.nbytes // right[0]
    return left.nbytes // right[-2] * right[-1]


def _distances(operator: Any, args: Args, kwargs: Kwargs, inputs: list[Tensor]) -> int:
    return inputs[0].nbytes // inputs[0].shape[-1] * inputs[1].shape[-2]


def _convolution(operator: Any, args: Args, kwargs: Kwargs, inputs: list[Tensor]) -> int:
    x, weight, _, stride, _, _, transposed, _, groups = args
    channels = weight.shape[1] * groups if transposed else weight.shape[0]
    return int(x.nbytes / x.shape[1] * channels * math.prod(stride) ** (1 if transposed else -1))


def _convolution_backward(operator: Any, args: Args, kwargs: Kwargs, inputs: list[Tensor]) -> int:
    return int(args[1].nbytes * args[-1][0] + args[2].nbytes * args[-1][1])


def _norm_backward(operator: Any, args: Args, kwargs: Kwargs, inputs: list[Tensor]) -> int:
    return int(inputs[0].nbytes * args[-1][0])


def _attention_backward(operator: Any, args: Args, kwargs: Kwargs, inputs: list[Tensor]) -> int:
    return sum([x.nbytes for x in inputs[1:4]])


def _lookup(operator: Any, args: Args, kwargs: Kwargs, inputs: list[Tensor]) -> int:
    axis = args[1] if operator.name == "index_select" else 0
    return inputs[0].nbytes // inputs[0].shape[axis] * inputs[1].numel()


def _indexed(operator: Any, args: Args, kwargs: Kwargs, inputs: list[Tensor]) -> int:
    x, indices = args
    if any(index.dtype == torch.bool for index in inputs[1:]):
        return int(x.nbytes)
    kept = [n for n, index in zip(x.shape, [*indices, *[None] * x.dim()]) if index is None]  # noqa: B905
    picks = _broadcast(operator, args, kwargs, inputs[1:]) // inputs[1].element_size()
    return int(math.prod(kept) * picks * x.element_size())


def _gathered(operator: Any, args: Args, kwargs: Kwargs, inputs: list[Tensor]) -> int:
    return inputs[1].numel() * inputs[0].element_size()


def _table_gradient(operator: Any, args: Args, kwargs: Kwargs, inputs: list[Tensor]) -> int:
    return int(args[2] * args[0].shape[-1] * args[0].element_size())


def _reduced(operator: Any, args: Args, kwargs: Kwargs, inputs: list[Tensor]) -> int:
    x, axes = inputs[0], operator.argument("dim", args, kwargs)
    size, shape = x.nbytes, x.shape
    for axis in [axes] if isinstance(axes, int) else axes or range(len(shape)):
        size //= shape[axis]
    return size


def _with_indices(operator: Any, args: Args, kwargs: Kwargs, inputs: list[Tensor]) -> int:
    x, count = inputs[0], inputs[0].numel()
    if operator.name == "topk":
        count = count // x.shape[operator.argument("dim", args, kwargs)] * args[1]
    elif operator.name != "sort":
        count //= math.prod(operator.argument("stride", args, kwargs) or args[1])
    return count * (x.element_size() + 8)


def _resized(operator: Any, args: Args, kwargs: Kwargs, inputs: list[Tensor]) -> int:
    return int(math.prod([*args[0].shape[: -len(args[1])], *args[1]]) * args[0].element_size())


def _repeated(operator: Any, args: Args, kwargs: Kwargs, inputs: list[Tensor]) -> int:
    return int(inputs[0].nbytes * math.prod(args[1]))


def _range(operator: Any, args: Args, kwargs: Kwargs, inputs: list[Tensor]) -> int:
    start, end, step = (0, *args, 1) if len(args) == 1 else (*args, 1)[:3]
    return max(0, int((end - start) / step) * 8)


def _sized(name: str) -> Formula:
    def formula(operator: Any, args: Args, kwargs: Kwargs, inputs: list[Tensor]) -> int:
        return int(math.prod(operator.argument(name, args, kwargs))) * _item_bytes(kwargs, inputs)

    return formula


_FORMULAS: dict[str, Formula] = {
    r"_to_copy|\w+_like": _converted,
    r"(add)?m[mv]|bmm|baddbmm": _product,
    r"_cdist_forward|_euclidean_dist": _distances,
    r"convolution": _convolution,
    r"convolution_backward": _convolution_backward,
    r"native_(layer|group|batch)_norm_backward|_fused_rms_norm_backward": _norm_backward,
    r"_scaled_dot_product\w+backward": _attention_backward,
    r"_scaled_dot_product\w+|_foreach_(?!norm|max$)\w+": _like_first,
    r"embedding|index_select": _lookup,
    r"index": _indexed,
    r"gather": _gathered,
    r"embedding_dense_backward": _table_gradient,
    REDUCTIONS: _reduced,
    r"sort|topk|max_pool\dd_with_indices": _with_indices,
    r"_?upsample_\w+\dd(_aa)?|_adaptive_avg_pool\dd": _resized,
    r"repeat": _repeated,
    r"arange": _range,
    r"cat|stack": _like_all,
    r"nll_loss(2d)?_forward|_foreach_\w+|v?dot|equal|_local_scalar_dense": _nothing,
    r"is_\w+|set_|sym_\w+": _nothing,
}


def formula(operator: Any) -> Formula:
    if operator.works_in_place or operator.is_view:
        return _nothing
    for names, found in _FORMULAS.items():
        if re.fullmatch(names, operator.name):
            return found
    if name := next(filter(operator.takes, _SHAPE_ARGUMENTS), None):
        return _sized(name)
    return _broadcast if operator.is_pointwise else _like_largest


def _convolution_scratch(operator: Any, args: Args, inputs: list[Tensor], size: int) -> int:
    if not inputs[0].is_cpu:  # cuDNN picks another algorithm if its workspace is refused.
        return _workspace(operator, args, inputs, size)
    if operator.name == "convolution":
        result = torch.empty(size, dtype=torch.uint8, device="meta")
        return kernels.convolution(args[0], args[1], result, backward=False)
    return kernels.convolution(args[1], args[2], args[0], backward=True)


def _workspace(operator: Any, args: Args, inputs: list[Tensor], size: int) -> int:
    return size + sum([x.nbytes for x in inputs])


def _contiguous_copies(operator: Any, args: Args, inputs: list[Tensor], size: int) -> int:
    return sum([x.nbytes for x in inputs if not x.is_contiguous()])


def _like_the_operand(operator: Any, args: Args, inputs: list[Tensor], size: int) -> int:
    return inputs[0].nbytes


def _encoder_layer(operator: Any, args: Args, inputs: list[Tensor], size: int) -> int:
    """The attention's scores twice, and the wide layer's results."""
    (rows, tokens, _), heads = args[0].shape, args[2 if operator.returns == 1 else 4]
    return int(2 * rows * heads * tokens * tokens * args[0].element_size() + 8 * size)


_SCRATCH: dict[str, ScratchFormula] = {
    r"convolution(_backward)?": _convolution_scratch,
    r"\w*(rnn|linalg_(?!vector_norm))\w*|sort": _workspace,
    r"_(log_|safe_)?softmax\w*|native_(layer|group)_norm\w*|nll_loss\w+": _contiguous_copies,
    r"bernoulli_|logsumexp|mse_loss|binary_cross_entropy_with_logits": _like_the_operand,
    r"_transformer_encoder_layer_fwd|_native_multi_head_attention": _encoder_layer,
}


def scratch_formula(operator: Any) -> ScratchFormula | None:
    return next((f for names, f in _SCRATCH.items() if re.fullmatch(names, operator.name)), None)
