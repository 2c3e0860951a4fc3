"""An opened graph's parts. They stand for TensorFlow's ops and tensors, at far less cost."""

import functools
import hashlib
import math
import numbers
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
import tensorflow as tf

from membridge.backend import is_user_file

Dims = tuple[int | None, ...] | None
Role = Literal["pure", "read", "effect"]
"""A read depends on when it runs and changes nothing. An effect must happen exactly once."""

OPAQUE = (tf.resource, tf.variant, tf.string)


class CannotOpen(Exception):
    """The graph has to run whole. The message names the part that is the reason."""


class Kernel:
    """What an op does, apart from its inputs."""

    def __init__(self, definition: Any, role: Role = "pure", source: Any = None) -> None:
        self.definition, self.role, self.source = definition, role, source
        self.type: str = definition.op
        self.device: str = definition.device

    @functools.cached_property
    def key(self) -> bytes:
        return hashlib.sha1(self.definition.SerializeToString(deterministic=True)).digest()

    def on(self, device: str) -> "Kernel":
        """This kernel, inside a call that was placed on `device`."""
        if not device or self.device:
            return self
        definition = type(self.definition)(op=self.type, attr=self.definition.attr, device=device)
        return Kernel(definition, self.role, self.source)

    def place(self) -> str:
        return "" if self.source is None else place_of(self.source)


def plain(attribute: Any) -> Any:
    """The value of an op's attribute, as Python has it."""
    value = getattr(attribute, attribute.WhichOneof("value"))
    if attribute.HasField("list"):
        return [item for _, items in value.ListFields() for item in items]
    return tf.TensorShape(value) if attribute.HasField("shape") else value


def place_of(op: Any) -> str:
    """The user's line that made an op, as the end of a sentence."""
    frames = [frame for frame in op.traceback or () if is_user_file(frame.filename)]
    return f" at {frames[-1].filename}:{frames[-1].lineno}" if frames else ""


@functools.lru_cache(maxsize=1024)
def kernel(kind: str, device: str = "", role: Role = "pure", **attributes: Any) -> Kernel:
    """The kernel of an op that the user's graph does not have."""
    return Kernel(define(kind, attributes, device), role)


def define(kind: str, attributes: Mapping[str, Any], device: str = "") -> Any:
    """An op's `NodeDef`. Floats, shapes and functions are left empty, since no rule reads them."""
    definition = tf.compat.v1.NodeDef(op=kind, device=device)
    for name, value in attributes.items():
        attribute = definition.attr[name]
        if isinstance(value, bool):
            attribute.b = value
        elif isinstance(value, tf.DType):
            attribute.type = value.as_datatype_enum
        elif isinstance(value, str | bytes):
            attribute.s = tf.compat.as_bytes(value)
        elif isinstance(value, numbers.Integral):
            attribute.i = int(value)
        elif isinstance(value, list | tuple):
            attribute.list.i.extend(int(x) for x in value if isinstance(x, numbers.Integral))
    return definition


class Value:
    """A tensor: a node's output, a constant, or an input of the graph."""

    __slots__ = ("contents", "dims", "dtype", "known", "node", "size", "varies")

    def __init__(self, dtype: Any, dims: Dims, size: int | None = None) -> None:
        self.dtype, self.dims = dtype, dims
        if size is None:
            size = math.prod(dims) * dtype.size if self.is_sized else 0  # type: ignore[arg-type]
        self.size: int = size
        self.node: Node | None = None
        self.known: Any = None
        self.varies = False
        """True for a constant that differs in each turn of a loop, and so is fed to a segment."""
        self.contents: Any = None
        """What an optional holds (by branch, if several may make it), or a dataset's last stage."""

    @property
    def has_dims(self) -> bool:
        return self.dims is not None and None not in self.dims

    @property
    def is_sized(self) -> bool:
        return self.has_dims and self.dtype not in OPAQUE

    @property
    def lengths(self) -> tuple[int, ...]:
        """Its dims if they are all known, and otherwise none."""
        return self.dims if self.has_dims else ()  # type: ignore[return-value]

    @property
    def count(self) -> int:
        return math.prod(self.lengths)

    @property
    def nbytes(self) -> int:
        """What its elements take. `size` is less if their memory is not the step's own."""
        return self.count * self.dtype.size if self.is_sized else self.size


def constant(value: Any, dtype: Any, varies: bool = False) -> Value:
    array = np.asarray(value, dtype.as_numpy_dtype)
    made = Value(dtype, array.shape, 0)
    made.known, made.varies = array, varies
    return made


def dims_of(shape: Any) -> Dims:
    return None if shape.rank is None else tuple(shape.as_list())


class Branch(NamedTuple):
    """One way through a conditional."""

    selector: Value
    number: int
    count: int  # type: ignore[assignment]

    def is_chosen_by(self, selector: Any) -> bool:
        chosen = int(np.asarray(selector).item())
        return self.number == (chosen if 0 <= chosen < self.count else self.count - 1)


def are_taken(branches: Iterable[Branch], tensors: Mapping[Value, Any]) -> bool:
    return all(way.is_chosen_by(tensors.get(way.selector, way.selector.known)) for way in branches)


class Setting(NamedTuple):
    """What nodes must have in common to share a segment."""

    branches: tuple[Branch, ...] = ()
    xla: bool = False
    turns: object = None
    """A few turns of an unrolled loop."""


class Node:
    __slots__ = ("floats", "inputs", "kernel", "outputs", "python", "scratch", "setting")

    def __init__(
        self, kernel: Kernel, inputs: Sequence[Value], outputs: Sequence[Value], setting: Setting
    ) -> None:
        self.kernel, self.inputs, self.outputs, self.setting = kernel, inputs, outputs, setting
        self.scratch = 0
        self.floats = False
        """A view. Each segment that reads it makes its own, so that no memory has two names."""
        self.python: Callable[..., Sequence[Any]] | None = None
        """`python(context, *inputs)` runs it, if it is no op of TensorFlow's."""
        for value in outputs:
            value.node = self

    @property
    def type(self) -> str:
        return self.kernel.type

    @property
    def role(self) -> Role:
        return self.kernel.role

    def get_attr(self, name: str) -> Any:
        return plain(self.kernel.definition.attr[name])

    def own_bytes(self) -> int:
        return self.scratch + sum(value.size for value in (*self.inputs, *self.outputs))

    def needs(self) -> Iterator[Value]:
        """What must exist for it to run: its inputs, seen through views, and its selectors."""
        yield from sources(self.inputs, baked=self.python is None)
        for branch in self.setting.branches:
            yield branch.selector


def sources(values: Iterable[Value], baked: bool = True) -> Iterator[Value]:
    for value in values:
        if value.node is not None and value.node.floats:
            yield from sources(value.node.inputs)
        elif value.known is None or value.varies or not baked:
            yield value


def unviewed(scalar: Value) -> Value:
    while scalar.node is not None and scalar.node.floats:
        scalar = scalar.node.inputs[0]
    return scalar


class Opened(NamedTuple):
    inputs: list[Value]
    nodes: list[Node]
    outputs: list[Value]

    def needed(self) -> list[Node]:
        """The nodes that lead to an output or an effect, without the views."""
        wanted, nodes = set(sources(self.outputs)), []
        for node in reversed(self.nodes):
            if not node.floats and (node.role == "effect" or not wanted.isdisjoint(node.outputs)):
                wanted.update(node.needs())
                nodes.append(node)
        return nodes[::-1]
