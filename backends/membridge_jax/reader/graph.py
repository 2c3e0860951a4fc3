"""A compiled step as a flat list of operations on values."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import jax

from membridge.backend import format_size, is_user_file
from membridge_jax.private import reading as private
from membridge_jax.reader.equations import nbytes

COPY = "copy"
"""The key of an operation that gives a value a buffer of its own."""


class Region(NamedTuple):
    """The inside of a `shard_map` or `pmap`, where each device has values of its own."""

    mesh: Any
    axes: frozenset[Any]
    checked: bool
    """JAX keeps track of the axes along which each value varies."""

    def varying(self, aval: Any) -> tuple[Any, ...]:
        """The axes along which devices may disagree about such a value."""
        varying = private.varying_axes(aval) if self.checked else self.axes
        return tuple(name for name in self.mesh.axis_names if name in varying)

    def devices(self) -> int:
        return math.prod(self.mesh.shape[name] for name in self.axes)


@dataclass(eq=False, slots=True)
class Value:
    """Between segments, one that is in a region is an array with a row for each device."""

    aval: Any
    region: Region | None = None
    maker: "Operation | None" = None
    literal: Any = None
    """A scalar that is compiled into the segments that read it."""

    @property
    def size(self) -> int:
        """Bytes, over all devices."""
        return nbytes(self.aval) * (self.region.devices() if self.region else 1)


@dataclass(eq=False, slots=True)
class Operation:
    apply: Callable[..., Sequence[Any]]
    key: Hashable
    """Operations with equal keys compute the same function."""
    reads: Sequence[Value]
    equation: Any
    """The one that it came from."""
    region: Region | None = None
    makes: Sequence[Value] = ()
    cheap: bool = False
    """The compiler fuses it into the operations that read it, so repeating it costs little."""
    pure: bool = True
    scratch: int = 0
    flops: float = 0
    repeated: bool = False
    """It is in the body of a loop that has been unrolled."""
    view: bool = False
    """It takes rows of an array that stays in memory for the other rows' sake."""
    spec: Any = None
    """At the edge of a region: how the outer value that it reads or makes is sharded."""
    apart: bool = False
    """It is a segment by itself, so that all the stretches of a loop compile once."""
    driven: bool = False
    """A loop that Python drives, so that its body can run in segments."""
    is_equation: bool = False
    """It does just what its equation does, on the same operands."""
    saved: int = 0
    """For a loop over tiles: the bytes that it keeps from existing at once."""
    streamed: Mapping[Value, int] = field(default_factory=dict)
    """Reads and results that it uses a part at a time in the slower tier, each with that axis."""
    tiles: "Sequence[tuple[range, Operation]]" = ()
    """For a loop over streamed tiles: where the tiles of each size start, and what runs one.

    That takes the start, this operation's reads, and the totals of the results that are not
    streamed. Of a streamed read or result it has only the tile.
    """
    callers: Sequence[Any] = ()
    """Its equation, and then those that it was inlined from."""

    @property
    def carried(self) -> tuple[int, int]:
        """Where the values that a loop carries begin among its operands, and how many they are."""
        params = self.equation.params
        if self.equation.primitive.name == "scan":
            return private.scan_layout(self.equation)
        return params["cond_nconsts"] + params["body_nconsts"], len(self.makes)

    def describe(self) -> str:
        name = self.equation.primitive.name if self.equation else "copy"
        # A traceback ends at the nearest `jit`, which may be inside a library.
        tracebacks = (e.source_info.traceback for e in self.callers)
        frames = (frame for traceback in tracebacks for frame in getattr(traceback, "frames", ()))
        lines = (f" at {f.file_name}:{f.line_num}" for f in frames if is_user_file(f.file_name))
        sizes = f"reads {_largest(self.reads)} and makes {_largest(self.makes)}"
        inside = f", with {format_size(self.scratch)} inside it" if self.scratch else ""
        if self.saved:
            return f"the tiles round `{name}`{next(lines, '')}, whose loop {sizes}{inside}"
        return f"`{_NAMES.get(name, name)}`{next(lines, '')}, which {sizes}{inside}"


_NAMES = {"while": "while_loop"}


def _largest(values: Sequence[Value]) -> str:
    shown = sorted((v for v in values if v.literal is None), key=lambda v: -v.size)
    names = [f"{v.aval.str_short()} ({format_size(v.size)})" for v in shown[:3]]
    return ", ".join(names + [f"{len(shown) - 3} more"] * (len(shown) > 3)) or "nothing"


def total(values: Iterable[Any]) -> int:
    return sum(value.size for value in values)


def _same(array: Any) -> list[Any]:
    return [jax.numpy.asarray(array)]


@dataclass
class Graph:
    inputs: list[Value] = field(default_factory=list)
    constants: dict[Value, Any] = field(default_factory=dict)
    operations: list[Operation] = field(default_factory=list)
    outputs: list[Value] = field(default_factory=list)
    callers: tuple[Any, ...] = ()
    """Those of the operations that are being added."""

    def add(self, operation: Operation, avals: Iterable[Any]) -> list[Value]:
        operation.makes = made = [Value(aval, operation.region, operation) for aval in avals]
        operation.callers = self.callers
        self.operations.append(operation)
        return made

    def constant(self, array: Any, region: Region | None) -> Value:
        value = Value(jax.typeof(array))
        self.constants[value] = array
        return value if region is None else self.enter(value, region, jax.P(), value.aval)

    def copy(self, value: Value, region: Region | None) -> Value:
        operation = Operation(lambda x: [jax.numpy.copy(x)], COPY, [value], None, region)
        return self.add(operation, [value.aval])[0]

    def enter(self, value: Value, region: Region, spec: Any, aval: Any) -> Value:
        operation = Operation(_same, ("enter", spec), [value], None, region, cheap=True, spec=spec)
        return self.add(operation, [aval])[0]

    def leave(self, value: Value, region: Region, spec: Any, aval: Any, equation: Any) -> Value:
        operation = Operation(_same, ("leave", spec), [value], equation, region, spec=spec)
        [made] = self.add(operation, [aval])
        made.region = None
        return made

    def computing(self, outputs: list[Value], effects: bool = True) -> "Graph":
        """The part of the graph that `outputs` need, and with `effects` all that has any."""
        needed, kept = set(outputs), []
        for operation in reversed(self.operations):
            if (effects and not operation.pure) or not needed.isdisjoint(operation.makes):
                needed.update(operation.reads)
                kept.append(operation)
        constants = {value: array for value, array in self.constants.items() if value in needed}
        return Graph(self.inputs, constants, kept[::-1], outputs)
