"""What each op does with the axes of its operands, and the op for one tile.

A rule is written as labels, as in an einsum. Each operand and each result gets one label for each
axis, or None for an axis that cannot be cut. Axes with one label are cut together. An operand with
no labels is read whole, and a result that lacks a label is reduced over it.
"""

import math
import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any

import numpy as np

from membridge.backend import AxisRule, Reduction
from membridge_tensorflow.reader import operators
from membridge_tensorflow.reader.builder import Builder
from membridge_tensorflow.reader.nodes import Node, Value, constant, kernel

Labels = Sequence[Hashable | None]
Labelling = tuple[Sequence[Labels], Sequence[Labels]]
"""The labels of an op's first operands, and those of all its results."""

_RESHAPES = ("Reshape", "ExpandDims", "Squeeze", "EnsureShape")
_REDUCED_BY = {"Max": Reduction.MAX, "Min": Reduction.MIN}
# These ops are told the shape of their result, by the operand at this position.
_SHAPE_OPERANDS = {
    re.compile(r"Fill|\w+BackpropInput(V2)?|AvgPool(3D)?Grad|StridedSliceGrad|Stateless\w+V2"): 0,
    re.compile(r"BroadcastTo|\w+BackpropFilter(V2)?"): 1,
    re.compile(r"Slice|ScatterNd"): 2,
}
_ELEMENTWISE = re.compile(
    f"{operators.ELEMENTWISE.pattern}|{operators.CHOICE}|{operators.FUSED_UPDATES.pattern}"
)
_labellers: dict[re.Pattern[str], Callable[[Node], Labelling]] = {}


class _NotConstant(Exception):
    """An operand that says which axes an op works on is known only when the step runs."""


def rules(node: Node) -> list[AxisRule]:
    """The axes that a node keeps apart. With none, it has to run whole."""
    return rules_if_known(node) or []


def rules_if_known(node: Node) -> list[AxisRule] | None:
    """An empty list says that the op mixes every axis, and None that its rules are not known."""
    values = (*node.inputs, *node.outputs)
    is_op = node.python is None or _ELEMENTWISE.fullmatch(node.type)
    if node.role != "pure" or not is_op or not all(map(_is_plain, values)):
        return None
    if node.type in _RESHAPES:
        return _of_reshape(node.inputs[0].lengths, node.outputs[0].lengths, len(node.inputs))
    labeller = next((f for names, f in _labellers.items() if names.fullmatch(node.type)), None)
    if labeller is None:
        return None
    try:
        found = _of_labels(node, *labeller(node))
    except _NotConstant:
        return None
    if node.type in ("AddN", "AddV2", "Add") and len({value.dims for value in values}) == 1:
        found.append(AxisRule((Reduction.SUM,) * len(node.inputs), (Reduction.SUM,)))
    return found


def _is_plain(value: Value) -> bool:
    """An empty list of axes is common: the gradient of a broadcast often sums over none."""
    is_list = value.known is not None and value.dtype.is_integer and value.dims == (0,)
    return value.is_sized and bool(value.count or is_list)


def apply(
    build: Builder, node: Node, rule: AxisRule, operands: Sequence[Value], share: tuple[int, int]
) -> Sequence[Value]:
    """Add a node's op for one tile, which has `share[0]` out of `share[1]` parts of the axis."""
    operands, shapes = list(operands), []
    for value, axis in zip(node.outputs, rule.outputs, strict=True):
        lengths = enumerate(value.lengths)
        shapes.append(tuple(n * share[0] // share[1] if at == axis else n for at, n in lengths))
    first, dtypes = node.outputs[0], [value.dtype for value in node.outputs]
    if node.python is not None:
        return build.add_python(node.kernel, node.python, operands, [*map(Value, dtypes, shapes)])
    if node.type in _RESHAPES:
        return [build.reshaped(operands[0], shapes[0])]
    for names, position in _SHAPE_OPERANDS.items():
        if names.fullmatch(node.type):
            operands[position] = constant(shapes[0], operands[position].dtype)
    if node.type == "Tile":
        repeats = np.floor_divide(shapes[0], operands[0].lengths)
        operands[1] = constant(repeats, operands[1].dtype)
    results = build.apply(node.kernel, operands, dtypes, shapes, infer=False)
    if node.type == "Mean" and rule.outputs[0] is Reduction.SUM:
        weight = constant(share[0] / share[1], first.dtype)
        return build.apply(kernel("Mul", T=first.dtype), [*results, weight], dtypes, shapes, False)
    return results


def _of_labels(node: Node, inputs: Sequence[Labels], outputs: Sequence[Labels]) -> list[AxisRule]:
    inputs = [*inputs, *[()] * (len(node.inputs) - len(inputs))]
    pairs = zip((*inputs, *outputs), (*node.inputs, *node.outputs), strict=True)
    # An axis of one element is broadcast, so every tile reads it whole.
    labelled = [
        [label if n > 1 else None for label, n in zip(labels, value.lengths, strict=False)]
        for labels, value in pairs
    ]
    reduction, count = _REDUCED_BY.get(node.type, Reduction.SUM), len(inputs)
    found = []
    for label in dict.fromkeys(x for labels in labelled for x in labels if x is not None):
        if all(labels.count(label) <= 1 for labels in labelled):
            axes = [labels.index(label) if label in labels else None for labels in labelled]
            results = tuple(reduction if axis is None else axis for axis in axes[count:])
            if node.type == "TensorScatterAdd" and results == (Reduction.SUM,):
                found.append(AxisRule((Reduction.SUM, *axes[1:count]), results))
            else:
                found.append(AxisRule(tuple(axes[:count]), results))
    return found


def _of_reshape(old: Sequence[int], new: Sequence[int], operands: int) -> list[AxisRule]:
    """Two axes are cut alike if the axes before each of them hold equally many elements."""
    return [
        AxisRule((i, *[None] * (operands - 1)), (j,))
        for i, a in enumerate(old)
        for j, b in enumerate(new)
        if math.gcd(a, b) > 1 and math.prod(old[:i]) == math.prod(new[:j])
    ]


def _labels(names: str) -> Callable[[Callable[[Node], Labelling]], Callable[[Node], Labelling]]:
    return lambda labeller: _labellers.setdefault(re.compile(names), labeller)


def _known(value: Value) -> Any:
    if value.known is None:
        raise _NotConstant
    return value.known


def _from_end(value: Value) -> list[int]:
    return [*range(-len(value.lengths), 0)]


def _but(value: Value, axes: Iterable[int]) -> list[int | None]:
    """A label for each axis except these."""
    rank = len(value.lengths)
    fixed = {int(axis) % max(1, rank) for axis in axes}
    return [None if axis in fixed else axis for axis in range(rank)]


def _alike(node: Node, labels: Labels, positions: Iterable[int] = (0,)) -> Labelling:
    """The same labels for the operands at these positions, and for every result."""
    inputs = [labels if at in positions else () for at in range(len(node.inputs))]
    return inputs, [labels] * len(node.outputs)


def channel_axis(node: Node, value: Value) -> int:
    layout = node.kernel.definition.attr.get("data_format")
    return 1 if layout and layout.s.startswith(b"NC") else len(value.lengths) - 1


def _image(node: Node, value: Value, channel: Hashable | None) -> Labels:
    labels: list[Hashable | None] = ["batch", *[None] * (len(value.lengths) - 1)]
    labels[channel_axis(node, value)] = channel
    return labels


@_labels(_ELEMENTWISE.pattern)
def _elementwise(node: Node) -> Labelling:
    return [*map(_from_end, node.inputs)], [*map(_from_end, node.outputs)]


@_labels("Select")
def _select(node: Node) -> Labelling:
    """Its condition may be a vector, which chooses rows."""
    return _alike(node, _but(node.outputs[0], ()), range(3))


@_labels("BroadcastTo")
def _broadcast(node: Node) -> Labelling:
    return [_from_end(node.inputs[0])], [_from_end(node.outputs[0])]


@_labels("Fill")
def _fill(node: Node) -> Labelling:
    return [], [_from_end(node.outputs[0])]


@_labels("BiasAdd|BiasAddGrad")
def _bias(node: Node) -> Labelling:
    labels, bias = _but(node.inputs[0], ()), [channel_axis(node, node.inputs[0])]
    return ([labels, bias], [labels]) if node.type == "BiasAdd" else ([labels], [bias])


@_labels("|".join(operators.REDUCTIONS))
def _reduction(node: Node) -> Labelling:
    operand, result = node.inputs[0], node.outputs[0]
    kept = _but(operand, _known(node.inputs[1]).reshape(-1))
    has_parts = node.type in ("Sum", "Max", "Min") or (
        node.type == "Mean" and operand.dtype.is_floating
    )
    keeps_rank = len(result.lengths) == len(kept)
    return [_but(operand, ()) if has_parts else kept], [
        kept if keeps_rank else [axis for axis in kept if axis is not None]
    ]


@_labels("(Log)?Softmax|TopKV2")
def _last_axis(node: Node) -> Labelling:
    return _alike(node, _but(node.inputs[0], [-1]))


@_labels("(Sparse)?SoftmaxCrossEntropyWithLogits|InTopKV2")
def _by_rows(node: Node) -> Labelling:
    return _alike(node, ["row"], (0, 1))


@_labels("Cumsum|Cumprod|CumulativeLogsumexp|ReverseV2|Roll")
def _along_axes(node: Node) -> Labelling:
    return _alike(node, _but(node.inputs[0], _known(node.inputs[-1]).reshape(-1)))


@_labels("MatMul|BatchMatMul(V2|V3)?")
def _product(node: Node) -> Labelling:
    flags = ("transpose_a", "transpose_b") if node.type == "MatMul" else ("adj_x", "adj_y")
    inputs = [
        [*_from_end(value)[:-2], *(names[::-1] if node.get_attr(flag) else names)]
        for value, names, flag in zip(node.inputs, ("mk", "kn"), flags, strict=True)
    ]
    return inputs, [[*_from_end(node.outputs[0])[:-2], *"mn"]]


@_labels("Einsum")
def _einsum(node: Node) -> Labelling:
    *inputs, output = operators.einsum_labels(node)
    return inputs, [output]


@_labels(operators.CONVOLUTIONS.pattern)
def _convolution(node: Node) -> Labelling:
    image, weights, result = operators.convolution(node)  # type: ignore[misc]
    if len(image.lengths) != len(weights.lengths):
        return [], [()]
    is_dense = image.lengths[channel_axis(node, image)] == weights.lengths[-2]
    channels = ("in", "out") if is_dense and "Depthwise" not in node.type else (None, None)
    window = [None] * (len(weights.lengths) - 2)
    labels = (
        _image(node, image, channels[0]),
        [*window, *channels],
        _image(node, result, channels[1]),
    )
    # The operands are told apart by their places, since one tensor may stand in two of them.
    first, second, third = labels
    if node.outputs[0] is result:
        return [first, second], [third]
    return (
        ([(), second, third], [first]) if "Input" in node.type else ([first, (), third], [second])
    )


@_labels("(Max|Avg)Pool(3D)?(Grad)?")
def _pool(node: Node) -> Labelling:
    channel = channel_axis(node, node.outputs[0])
    is_apart = node.get_attr("ksize")[channel] == node.get_attr("strides")[channel] == 1
    labels = _image(node, node.outputs[0], "channel" if is_apart else None)
    return _alike(node, labels, (1,) if re.fullmatch("Avg.*Grad", node.type) else range(3))


@_labels("Resize(Bilinear|NearestNeighbor)(Grad)?")
def _resize(node: Node) -> Labelling:
    positions = (0, 1) if node.type == "ResizeBilinearGrad" else (0,)
    return _alike(node, ["batch", None, None, "channel"], positions)


@_labels("Transpose")
def _transpose(node: Node) -> Labelling:
    rank = len(node.inputs[0].lengths)
    return [range(rank)], [(_known(node.inputs[1]) % max(1, rank)).tolist()]


@_labels("ConcatV2")
def _concatenate(node: Node) -> Labelling:
    labels = _but(node.outputs[0], [_known(node.inputs[-1])])
    return _alike(node, labels, range(len(node.inputs) - 1))


@_labels("Split|SplitV")
def _split(node: Node) -> Labelling:
    operand, axis = (1, 0) if node.type == "Split" else (0, 2)
    return _alike(node, _but(node.outputs[0], [_known(node.inputs[axis])]), (operand,))


@_labels("Pack|Unpack")
def _stack(node: Node) -> Labelling:
    packs = node.type == "Pack"
    whole = _but((node.outputs if packs else node.inputs)[0], [node.get_attr("axis")])
    part = [axis for axis in whole if axis is not None]
    return ([part] * len(node.inputs), [whole]) if packs else ([whole], [part] * len(node.outputs))


@_labels("Pad|PadV2|MirrorPad")
def _pad(node: Node) -> Labelling:
    return _alike(node, _but(node.inputs[0], np.flatnonzero(_known(node.inputs[1]).any(-1))))


@_labels("Slice|Tile")
def _unchanged_axes(node: Node) -> Labelling:
    """A tile of an axis that has one element is a broadcast."""
    _known(node.inputs[1])
    old, new = np.array(node.inputs[0].lengths), np.array(node.outputs[0].lengths)
    return _alike(node, _but(node.inputs[0], np.flatnonzero((old != new) & (old > 1))))


@_labels("StridedSlice|StridedSliceGrad")
def _strided_slice(node: Node) -> Labelling:
    """Only the axes that it takes from end to end, and forwards, can be cut."""
    is_gradient = node.type.endswith("Grad")
    whole = node.outputs[0] if is_gradient else node.inputs[0]
    starts, stops, steps = (_known(value).tolist() for value in node.inputs[1:4])
    masks = {
        name: node.get_attr(f"{name}_mask") for name in ("ellipsis", "new_axis", "shrink_axis")
    }
    named = len(steps) - (masks["ellipsis"] | masks["new_axis"]).bit_count()
    before: list[int | None] = []
    after: list[int | None] = []

    def add_whole(count: int) -> None:
        after.extend(axes := range(len(before), len(before) + count))
        before.extend(axes)

    for at, step in enumerate(steps):
        if masks["ellipsis"] >> at & 1:
            add_whole(len(whole.lengths) - named)
        elif masks["new_axis"] >> at & 1:
            after.append(None)
        elif masks["shrink_axis"] >> at & 1:
            before.append(None)
        elif (
            step == 1
            and (node.get_attr("begin_mask") >> at & 1 or starts[at] == 0)
            and (node.get_attr("end_mask") >> at & 1 or stops[at] >= whole.lengths[len(before)])
        ):
            add_whole(1)
        else:
            before.append(None)
            after.append(None)
    add_whole(len(whole.lengths) - len(before))
    return ([(), (), (), (), after], [before]) if is_gradient else ([before], [after])


@_labels("GatherV2")
def _gather(node: Node) -> Labelling:
    table, indices, _ = node.inputs
    labels = _but(table, [_known(node.inputs[2])])
    axis, shared = labels.index(None), node.get_attr("batch_dims")
    shared += len(indices.lengths) * (shared < 0)
    own = _from_end(indices)[shared:]
    return [labels, [*labels[:shared], *own]], [[*labels[:axis], *own, *labels[axis + 1 :]]]


@_labels("GatherNd|ScatterNd|TensorScatterAdd")
def _by_coordinates(node: Node) -> Labelling:
    gathers = node.type == "GatherNd"
    indices = node.inputs[node.type != "ScatterNd"]
    if len(indices.lengths) < 2:
        return [], [()]
    depth, rows = indices.lengths[-1], _from_end(indices)[:-1]
    table = _but(node.inputs[0] if gathers else node.outputs[0], range(depth))
    items = [*rows, *table[depth:]]
    if gathers:
        return [table, rows], [items]
    return [rows, items] if node.type == "ScatterNd" else [table, rows, items], [table]


@_labels("UnsortedSegmentSum")
def _segment_sum(node: Node) -> Labelling:
    labels, rank = _but(node.inputs[0], ()), len(node.inputs[1].lengths)
    return [labels, labels[:rank]], [[None, *labels[rank:]]]


@_labels("OneHot")
def _one_hot(node: Node) -> Labelling:
    labels = _but(node.outputs[0], [node.get_attr("axis")])
    return [[axis for axis in labels if axis is not None]], [labels]
