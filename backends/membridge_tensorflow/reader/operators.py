"""What each of TensorFlow's ops changes, allocates and computes. `axes` has the rest."""

import functools
import math
import re
from typing import Any

import tensorflow as tf

from membridge_tensorflow.private import paging as private
from membridge_tensorflow.reader.nodes import Node, Role, Value

CALLS = ("PartitionedCall", "StatefulPartitionedCall")
CONDITIONALS = ("If", "StatelessIf", "Case", "StatelessCase")
LOOPS = ("While", "StatelessWhile")
OVER_DATASETS = {"ScanDataset": "f", "TakeWhileDataset": "predicate", "ReduceDataset": "f"}
# These two nodes are our own, and Python runs them.
COUNTER, CHOICE = "the counter of a random op", "the result of a conditional"

PRODUCTS = re.compile(r"MatMul|Conv\dD|Einsum|ResourceGather|RNN")
"""The ops that do a layer's work."""
SPARSE_ACCESS = re.compile(r"Resource(Gather|Scatter|SparseApply)")
"""After one of these, every read of the variable is a copy."""
WRITERS = re.compile(
    r"Assign|(Resource)?((Sparse)?Apply|Scatter(?!Nd$|NdNonAliasing)|StridedSliceAssign|CountUpTo)"
    r"|Rng(ReadAnd)?Skip|Stateful(Uniform|Standard|Truncated|Random)"
)
"""Each of these writes to the variable that is its first input."""
IRREVERSIBLE = re.compile("PyFunc|Print|GetNext|Queue|Summary|Collective|Insert")
"""A variable can be put back, but not a batch that was taken or a callback's work."""
ELEMENTWISE = re.compile(
    r"Add(V2|N)?|Sub|Mul(NoNan)?|(Real|Floor|Truncate)?(Div|Mod)(NoNan)?|Neg|Pow|Sign|Abs|Erfc?"
    r"|Squared?(Difference)?|Exp(m1)?|Log(1p)?|A?(Sin|Cos|sin|cos|tan)h?|Tan|Atan2|Lgamma|Digamma"
    r"|Floor|Ceil|Round|Rint|Maximum|Minimum|ClipByValue|SelectV2|X(logy|log1py|divy)|Cast"
    r"|(Greater|Less)(Equal)?|(Not)?Equal|Logical(And|Or|Not)|Is(Nan|Inf|Finite)"
    r"|Bitwise(And|Or|Xor)|(Left|Right)Shift|Identity|Snapshot|(Zeros|Ones)Like"
    r"|(Relu6?|LeakyRelu|Elu|Selu|Tanh|Sigmoid|Softplus|Softsign|Sqrt|Rsqrt|Reciprocal)(Grad)?"
)
"""Each element of the result comes from one element of each operand, after broadcasting."""
FUSED_UPDATES = re.compile(r"ResourceApply\w+")
"""An optimizer's fused update is elementwise once its variables have been turned into values."""
CONVOLUTIONS = re.compile(r"(Conv[23]D|DepthwiseConv2dNative)(?:Backprop(Input|Filter)(?:V2)?)?")
REDUCTIONS = ("Sum", "Mean", "Max", "Min", "Prod", "All", "Any", "ArgMax", "ArgMin")

_READS = {"ReadVariableOp", "ResourceGather", "ResourceGatherNd", "VariableShape"}
_READS |= {"VarIsInitializedOp", "LookupTableFindV2", "LookupTableSizeV2"}
_UNDECLARED_EFFECTS = ("PyFunc", "Inplace", "Debug")
_VIEWS = {"Identity", "Reshape", "ExpandDims", "Squeeze", "Bitcast", "EnsureShape"}
_VIEWS_IF_SAME_SIZE = {"Sum", "BroadcastTo", "Slice", "Tile", "StridedSlice"}
_ALSO_IN_PLACE = {"BiasAdd", "Select", "Softmax", "LogSoftmax"}
_ALSO_FUSED_BY_XLA = {"BroadcastTo", "Tile", "Fill", "Sum", "Mean", "Max", "Min", "Transpose"}
# A convolution's gradient unfolds about so many bytes of its input at once, and one image at least.
IMAGE_PATCHES = 32 << 20


def on_gpu() -> bool:
    return bool(tf.config.get_visible_devices("GPU"))


@functools.cache
def role(kind: str) -> Role | None:
    """The role of an op that calls no function. It is None if `kind` is no registered op."""
    if kind in _READS:
        return "read"
    if (registered := private.op_definition(kind)) is None:
        return None
    return "effect" if registered.is_stateful or kind.startswith(_UNDECLARED_EFFECTS) else "pure"


@functools.cache
def takes_seeds(kind: str) -> bool:
    """Whether it is a random op that keeps its position inside its kernel."""
    registered = private.op_definition(kind)
    names = {attribute.name for attribute in registered.attr} if registered else set()
    # cuDNN's recurrent ops have seeds for a dropout that Keras does not use.
    return {"seed", "seed2"} <= names and not re.search("Cudnn|Queue", kind)


def is_collective(node: Node) -> bool:
    return node.type.startswith(("Collective", "Nccl")) and "Assign" not in node.type


def is_view(node: Node) -> bool:
    """Whether its result shares the memory of its first input."""
    if node.type == "StridedSlice":  # With a negative step, it reverses an axis.
        steps = node.inputs[3].known
        if steps is None or (steps < 0).any():
            return False
    if node.type in _VIEWS_IF_SAME_SIZE:
        first, result = node.inputs[0], node.outputs[0]
        return result.has_dims and first.has_dims and result.count == first.count
    return node.type in _VIEWS


def works_in_place(node: Node) -> bool:
    """Whether it writes over an input that nothing else needs."""
    return node.type in _ALSO_IN_PLACE or bool(ELEMENTWISE.fullmatch(node.type))


def is_cheap(node: Node) -> bool:
    """Whether it does little work for each element, as all the parts of an update do."""
    return works_in_place(node) or node.type == CHOICE or bool(WRITERS.match(node.type))


def is_fused_by_xla(node: Node) -> bool:
    return node.setting.xla and (node.type in _ALSO_FUSED_BY_XLA or works_in_place(node))


def convolution(node: Node) -> tuple[Value, Value, Value] | None:
    """The image, the filter and the result of a convolution, given it or one of its gradients."""
    if (match := CONVOLUTIONS.fullmatch(node.type)) is None:
        return None
    first, second, *_, result = *node.inputs, *node.outputs
    if match[2] is None:
        return first, second, result
    gradient = node.inputs[2]
    return (result, second, gradient) if match[2] == "Input" else (first, result, gradient)


def einsum_labels(node: Node) -> list[list[Any]]:
    """A label for each axis of each operand, and of the result. An ellipsis counts from its end."""
    terms = re.split(",|->", node.get_attr("equation").decode())
    labels = []
    for term, value in zip(terms, (*node.inputs, *node.outputs), strict=True):
        before, _, after = term.partition("...")
        labels.append([*before, *range(len(before + after) - len(value.lengths), 0), *after])
    return labels


def scratch(node: Node) -> int:
    """What the kernel of an op with known shapes holds while it runs, beside its results."""
    kind, values = node.type, (*node.inputs, *node.outputs)
    if parts := convolution(node):
        if on_gpu():  # cuDNN takes its operands with the channels first.
            return sum(value.nbytes for value in parts)
        image, weights, result = parts
        width = math.prod(weights.lengths[:-1]) * weights.dtype.size
        patches = math.prod(result.lengths[:-1]) * width * ("Backprop" in kind)
        by_onednn = private.uses_onednn() and weights.dtype == tf.float32
        one_image = 0 if by_onednn else patches // max(1, image.lengths[0])
        return max(one_image, min(patches, IMAGE_PATCHES))
    if kind in ("MaxPoolGrad", "MaxPoolGradV2"):  # It pools again, and keeps 64-bit positions.
        return node.inputs[1].nbytes + 8 * node.inputs[1].count
    if kind in REDUCTIONS and _is_transposed_to_reduce(node):
        return node.inputs[0].nbytes
    if "MatMul" in kind and node.outputs[0].dtype == tf.bfloat16 and not on_gpu():
        return 2 * sum(value.nbytes for value in values)  # It works on copies in float32.
    if kind == "Einsum":
        return sum(value.nbytes for value in _transposed_by_einsum(node))
    return 0


def _is_transposed_to_reduce(node: Node) -> bool:
    """The kernel handles three runs of kept and reduced axes, and copies an operand with more."""
    if (axes := node.inputs[1].known) is None or not (lengths := node.inputs[0].lengths):
        return False
    reduced = {axis % len(lengths) for axis in axes.reshape(-1).tolist()}
    kinds = "".join("kr"[axis in reduced] for axis, n in enumerate(lengths) if n > 1)
    return len(re.findall("k+|r+", kinds)) > 3


def _transposed_by_einsum(node: Node) -> list[Value]:
    """The kernel is a batched product, so it copies what is not laid out as one."""
    *terms, output = einsum_labels(node)

    def roles(term: list[Any]) -> str:
        """Each axis is a batch axis (b), free (f) or contracted (c)."""
        shared = [all(label in other for other in terms) for label in term]
        pairs = zip(term, shared, strict=True)
        return "".join("f" if not both else "b" if x in output else "c" for x, both in pairs)

    pairs = zip(node.inputs, terms, strict=True)
    copies = [value for value, term in pairs if not re.fullmatch("b*(f*c*|c*f*)", roles(term))]
    batch = [x for x, kind in zip(output, roles(output), strict=True) if kind == "b"]
    free = [x for term in terms for x in term if x in output and x not in batch]
    return copies + list(node.outputs) * (batch + free != output)


def flops(node: Node) -> float:
    """The arithmetic of the ops that do much with each number, and 0 for the others."""
    values = (*node.inputs, *node.outputs)
    if not PRODUCTS.search(node.type) or not all(value.has_dims for value in values):
        return 0
    if parts := convolution(node):
        return 2 * parts[2].count * math.prod(parts[1].lengths[:-1])
    if node.type == "Einsum":
        lengths: dict[Any, int] = {}
        for labels, value in zip(einsum_labels(node), values, strict=True):
            lengths.update(zip(labels, value.lengths, strict=True))
        return 2 * math.prod(lengths.values())
    if "MatMul" in node.type and len(values) == 3:
        first, result = node.inputs[0], node.outputs[0]
        return 2 * result.count * math.prod(first.lengths[-2:]) / max(1, result.lengths[-2])
    return 0
