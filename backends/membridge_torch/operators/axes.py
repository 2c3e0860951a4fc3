"""What each operator does with each axis. An operator that is not listed here runs whole."""

import functools
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from torch import Tensor

from membridge.backend import AxisRule, Reduction
from membridge_torch.operators.arguments import LOSS_NONE, Given, tensors_in
from membridge_torch.operators.sizes import REDUCTIONS

_OPEN_END = 2**62  # A slice that is given no end gets one of at least this.


class Axis(NamedTuple):
    rule: AxisRule
    length: int
    """In units that a tile takes whole, such as a convolution's groups."""


class _Way(NamedTuple):
    operands: dict[str, int | None]
    """The axis that is cut in each argument. An argument that is not named is read whole."""
    results: int | Reduction | tuple[int | Reduction, ...]
    groups: int | None = None
    """The number of units, where the operands' lengths are different multiples of it."""


_Ways = Iterable[_Way]


def of(operator: Any, given: Given) -> list[Axis]:
    """The axes that the operator keeps apart. Those of length 1 are among them."""
    return _if_known(operator, given) or []


def rules_if_known(operator: Any, given: Given) -> list[AxisRule] | None:
    """An empty list says that the operator mixes every axis, and None that it is not listed."""
    found = _if_known(operator, given)
    return None if found is None else [axis.rule for axis in found]


def _if_known(operator: Any, given: Given) -> list[Axis] | None:
    ways = _pointwise if operator.is_pointwise else _ways_of(operator.name)
    if ways is None or not operator.is_aten or not tensors_in(given.values()):
        return None
    try:
        found = [_axis(operator, given, way) for way in ways(given)]
    except (LookupError, ArithmeticError, AttributeError, RuntimeError):
        return None  # It is another overload, or the kernel will say what is wrong with the call.
    return [axis for axis in found if axis is not None]


def _axis(operator: Any, given: Given, way: _Way) -> Axis | None:
    cuts = [
        (tensor, way.operands.get(name))
        for name, value in given.items()
        for tensor in tensors_in([value])
    ]
    lengths = {tensor.shape[axis] for tensor, axis in cuts if axis is not None}
    length = way.groups or max(lengths, default=0)
    if not length or any(n % length if way.groups else n != length for n in lengths):
        return None
    results = way.results if isinstance(way.results, tuple) else (way.results,) * operator.returns
    return Axis(AxisRule(tuple(axis for _, axis in cuts), results), length)


def _broadcasting(given: Given, names: Iterable[str], rank: int, axis: int) -> dict[str, Any]:
    """That axis of the result in each of these arguments, unless it is broadcast there."""
    shapes = {name: found[0].shape for name in names if (found := tensors_in([given[name]]))}
    own = {name: at for name, shape in shapes.items() if (at := axis - rank + len(shape)) >= 0}
    is_long = any(shapes[name][at] != 1 for name, at in own.items())
    return {name: at for name, at in own.items() if shapes[name][at] != 1 or not is_long}


def _all_along(given: Given, axis: int) -> dict[str, int | None]:
    return {name: axis for name, value in given.items() if isinstance(value, Tensor)}


def _first(given: Given) -> Tensor:
    return tensors_in(given.values())[0]


def _pointwise(given: Given) -> _Ways:
    lists = [value for value in given.values() if isinstance(value, list)]
    if all(len(tensors_in([value])) <= 1 for value in lists):
        names = [name for name in given if name not in ("scalars", "state_steps")]
        rank = max(x.dim() for name in names for x in tensors_in([given[name]]))
        for axis in range(rank):
            yield _Way(_broadcasting(given, names, rank, axis), axis)


def _product(given: Given) -> _Ways:
    names = [name for name, value in given.items() if isinstance(value, Tensor) and name != "out"]
    *bias, left, right = names
    rank = given[left].dim() - (given[right].dim() == 1)
    rows = given[left].dim() - 2
    ways: list[dict[str, int | None]] = [{left: axis, right: axis} for axis in range(rows)]
    for axis, operands in enumerate([*ways, {left: rows}, {right: rows + 1}][:rank]):
        added = {name: axis - rank + given[name].dim() for name in bias}
        operands |= {n: at for n, at in added.items() if at >= 0 and given[n].shape[at] != 1}
        yield _Way(operands | {"out": axis}, axis)
    if not bias and "out" not in given:
        yield _Way({left: rows + 1, right: rows}, Reduction.SUM)


def _distances(given: Given) -> _Ways:
    rank = given["x1"].dim()
    if rank == given["x2"].dim():
        yield from (_Way(_all_along(given, axis), axis) for axis in range(rank - 2))
        yield _Way({"x1": rank - 2}, rank - 2)
        yield _Way({"x2": rank - 2}, rank - 1)


def _named_axes(given: Given, rank: int) -> set[int]:
    axes = given.get("dims", given.get("dim"))
    return {axis % rank for axis in ([axes] if isinstance(axes, int) else axes or range(rank))}


def _along_the_others(given: Given) -> _Ways:
    """It mixes the axes that it names, and keeps its rank."""
    rank = _first(given).dim()
    for axis in sorted(set(range(rank)) - _named_axes(given, rank)):
        yield _Way(_all_along(given, axis), axis)


def _slice(given: Given) -> _Ways:
    yield from _along_the_others(given)
    end = _OPEN_END if given["end"] is None else given["end"]
    if not given["start"] and end >= _OPEN_END and given["step"] == 1:
        axis = given["dim"] % given["self"].dim()
        yield _Way({"self": axis}, axis)


def _reduction(given: Given) -> _Ways:
    rank = given["self"].dim()
    reduced = _named_axes(given, rank)
    for axis in sorted(set(range(rank)) - reduced):
        gone = 0 if given.get("keepdim") else sum(other < axis for other in reduced)
        yield _Way({"self": axis}, axis - gone)


def _combined_by(reduction: Reduction) -> Callable[[Given], _Ways]:
    def ways(given: Given) -> _Ways:
        yield from _reduction(given)
        for axis in sorted(_named_axes(given, given["self"].dim())):
            yield _Way({"self": axis}, reduction)

    return ways


def _selection(given: Given) -> _Ways:
    chosen = given["dim"] % given["self"].dim()
    yield from (_Way({"self": axis}, axis) for axis in range(given["self"].dim()) if axis != chosen)
    yield _Way({"index": 0}, chosen)


def _lookup(given: Given) -> _Ways:
    yield from (_Way({"indices": axis}, axis) for axis in range(given["indices"].dim()))


def _leading(count: Callable[[Given], int]) -> Callable[[Given], _Ways]:
    """The first `count` axes of all its operands are kept apart."""

    def ways(given: Given) -> _Ways:
        for axis in range(count(given)):
            yield _Way(_all_along(given, axis), axis)

    return ways


def _layer_norm(given: Given) -> _Ways:
    for axis in range(given["input"].dim() - len(given["normalized_shape"])):
        operands = dict.fromkeys(("grad_out", "input", "mean", "rstd"), axis)
        sums = [Reduction.SUM] * (len(given.get("output_mask", [True])) - 1)
        yield _Way(dict(operands), (axis, *sums) if sums else axis)


def _batch_norm(given: Given) -> _Ways:
    yield _Way(_all_along(given, 0) | {"input": 1, "grad_out": 1}, (1, 0, 0))
    if "grad_out" not in given and not given.get("training"):
        yield _Way({"input": 0}, (0, Reduction.SAME, Reduction.SAME))


def _group_norm(given: Given) -> _Ways:
    is_backward = "grad_out" in given
    rows = dict.fromkeys(("grad_out", "input", "mean", "rstd"), 0)
    yield _Way(dict(rows), (0, Reduction.SUM, Reduction.SUM) if is_backward else 0)
    channels = dict.fromkeys(rows, 1) | {"weight": 0, "bias": 0}
    yield _Way(dict(channels), (1, 0, 0) if is_backward else 1, given["group"])


def _convolution(given: Given) -> _Ways:
    yield _Way({"input": 0}, 0)
    if given["groups"] > 1:
        yield _Way({"input": 1, "weight": 0, "bias": 0}, 1, given["groups"])
    else:
        yield _Way({"weight": int(given["transposed"]), "bias": 0}, 1)


def _convolution_backward(given: Given) -> _Ways:
    total, made, read = Reduction.SUM, int(given["transposed"]), int(not given["transposed"])
    yield _Way({"grad_output": 0, "input": 0}, (0, total, total))
    if given["groups"] > 1:
        yield _Way({"grad_output": 1, "input": 1, "weight": 0}, (1, 0, 0), given["groups"])
    else:
        yield _Way({"grad_output": 1, "weight": made}, (total, made, 0))
        yield _Way({"input": 1, "weight": read}, (1, read, Reduction.SAME))


def _attention(given: Given) -> _Ways:
    if given["dropout_p"]:
        return
    for axis in (0, 1):
        mask = _broadcasting(given, ("attn_mask", "query"), 4, axis).get("attn_mask")
        groups = given["key"].shape[1] if axis else None
        yield _Way(_all_along(given, axis) | {"attn_mask": mask}, axis, groups)
    if "grad_out" not in given and not given["is_causal"]:
        yield _Way(_broadcasting(given, ("attn_mask", "query"), 4, 2), 2)


def _encoder_layer(given: Given) -> _Ways:
    rows = dict.fromkeys(("src", "query", "key", "value"), 0)
    if given["mask"] is None or given["mask_type"] in (1, 2):  # These masks have a row each.
        yield _Way({**rows, "mask": 0}, 0)
    elif given["mask"].dim() == 2:
        yield _Way(dict(rows), 0)


def _label_loss(given: Given) -> _Ways:
    is_apart, is_backward = given["reduction"] == LOSS_NONE, "grad_output" in given
    # The gradient of a mean takes its divisor as an operand.
    for axis in range(given["target"].dim()) if is_apart or is_backward else ():
        scores = axis + (axis > 0)  # Their second axis is the classes.
        operands = {"self": scores, "target": axis, "grad_output": axis if is_apart else None}
        yield _Way(operands, scores if is_backward else (axis, Reduction.SAME))


def _pointwise_loss(given: Given) -> _Ways:
    if given["reduction"] == LOSS_NONE:
        yield from _pointwise(given)


_WAYS: dict[str, Callable[[Given], _Ways]] = {
    r"(add)?m[mv]|bmm|baddbmm": _product,
    r"_cdist_forward|_euclidean_dist": _distances,
    r"_(log_|safe_)?softmax(_backward_data)?|cum(sum|prod|max|min)|_?logcumsumexp|sort|topk"
    r"|flip|roll|gather|scatter(_add|_reduce)?_?|glu(_backward)?": _along_the_others,
    r"slice": _slice,
    r"(nan)?sum": _combined_by(Reduction.SUM),
    r"amax": _combined_by(Reduction.MAX),
    r"amin": _combined_by(Reduction.MIN),
    REDUCTIONS: _reduction,
    r"index_select": _selection,
    r"embedding": _lookup,
    r"tri[lu]_?": _leading(lambda given: given["self"].dim() - 2),
    r"native_layer_norm(_backward)?|_fused_rms_norm(_backward)?": _layer_norm,
    r"_?native_batch_norm(_backward|_legit|_legit_no_training)?": _batch_norm,
    r"native_group_norm(_backward)?": _group_norm,
    r"convolution": _convolution,
    r"convolution_backward": _convolution_backward,
    r"_scaled_dot_product_flash_attention_for_cpu(_backward)?": _attention,
    r"_transformer_encoder_layer_fwd|_native_multi_head_attention": _encoder_layer,
    r"nll_loss(2d)?_(forward|backward)": _label_loss,
    r"(mse|smooth_l1|huber)_loss(_backward)?|binary_cross_entropy\w*": _pointwise_loss,
    r"_?upsample_\w+": _leading(lambda given: 2),
    r"(_?adaptive_)?(avg|max)_pool2d\w*": _leading(lambda given: _first(given).dim() - 2),
    r"(_?adaptive_)?(avg|max)_pool3d\w*": _leading(lambda given: _first(given).dim() - 3),
    r"(reflection|replication)_pad\w+": _leading(
        lambda given: given["self"].dim() - len(given["padding"]) // 2
    ),
}


@functools.cache
def _ways_of(name: str) -> Callable[[Given], _Ways] | None:
    return next((ways for names, ways in _WAYS.items() if re.fullmatch(names, name)), None)


def resized(name: str, whole: Given, tile: Given) -> Iterator[tuple[str, Any]]:
    """The arguments that repeat the shapes of the operands, with their values for a tile."""
    if name.startswith("convolution"):
        if whole["groups"] > 1:
            yield "groups", whole["groups"] * tile["input"].shape[1] // whole["input"].shape[1]
        if whole.get("bias_sizes"):
            yield "bias_sizes", [tile["grad_output"].shape[1]]
    elif name.startswith("native_group_norm"):
        rows, channels = tile["input"].shape[:2]
        yield from {
            "N": rows,
            "C": channels,
            "group": whole["group"] * channels // whole["C"],
        }.items()
    elif "upsample" in name and "input_size" in whole:
        yield "input_size", [*tile["grad_output"].shape[:2], *whole["input_size"][2:]]
