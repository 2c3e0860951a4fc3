"""Replacing the stretches that the core has chosen by loops over their tiles.

Python drives a loop, and calls the same few functions for each tile. Sums are added in place to
variables of the loop's own. The other results are joined when all their tiles exist.
"""

import functools
import itertools
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any

import numpy as np
import tensorflow as tf

from membridge.backend import (
    AxisRule,
    Dataflow,
    Operator,
    PagedArray,
    PagingContext,
    Reduction,
    Stretch,
    compiled_policy,
    reusing_scratch,
    tile,
)
from membridge_tensorflow.paging import philox
from membridge_tensorflow.paging.functions import Functions, Piece
from membridge_tensorflow.paging.running import tensors
from membridge_tensorflow.private import paging as private
from membridge_tensorflow.reader import axes, operators
from membridge_tensorflow.reader.builder import Builder
from membridge_tensorflow.reader.nodes import (
    Branch,
    Kernel,
    Node,
    Setting,
    Value,
    are_taken,
    constant,
    kernel,
    sources,
)

TILES = "a loop over tiles"
Tile = Callable[..., list[Any]]
"""`tile(context, start, *reads, *totals)` gives its parts of the results that are no sums."""

_COMBINE = {Reduction.MAX: tf.maximum, Reduction.MIN: tf.minimum}


def tiled(
    nodes: Sequence[Node],
    outputs: Sequence[Value],
    grain: compiled_policy.Grain,
    pool: str,
    functions: Functions,
    movable: Collection[Value] = (),
    can_lie: Callable[[Value], bool] = lambda value: False,
) -> Sequence[Node]:
    """The same work with loops over tiles, where they help.

    The `movable` inputs count against the room. A value that `can_lie` in the file may be read and
    written there a tile at a time.
    """
    every = _with_views(nodes)
    flow, values = _dataflow(every, outputs)
    sizes = [value.size if value.node or value in movable else 0 for value in values]
    streamable = [number for number, value in enumerate(values) if sizes[number] and can_lie(value)]
    flow = flow._replace(sizes=sizes, streamable=streamable)
    layout = tile(flow, grain.room, grain.segment, pool == "host")
    # With variables to page, the core's order helps too: it ends each update before the next.
    if not movable and not any(isinstance(item, Stretch) for item in layout):
        return nodes
    return [
        Loop(item, every, values, functions).node() if isinstance(item, Stretch) else every[item]
        for item in layout
        if isinstance(item, Stretch) or not every[item].floats
    ]


def _with_views(nodes: Sequence[Node]) -> list[Node]:
    found: dict[Node, None] = {}

    def add(node: Node) -> None:
        for value in node.inputs:
            if value.node is not None and value.node.floats and value.node not in found:
                add(value.node)
        found[node] = None

    for node in nodes:
        add(node)
    return list(found)


def _dataflow(nodes: Sequence[Node], outputs: Sequence[Value]) -> tuple[Dataflow, list[Value]]:
    numbers: dict[Value, int] = {}

    def numbered(values: Sequence[Value]) -> tuple[int, ...]:
        return tuple([numbers.setdefault(value, len(numbers)) for value in values])

    found = []
    for node, after in zip(nodes, _orderings(nodes), strict=True):
        # A view is made where it is read, so it belongs to no branch.
        selectors = [] if node.floats else [way.selector for way in node.setting.branches]
        rules = [
            rule._replace(inputs=(*rule.inputs, *[None] * len(selectors)))
            for rule in axes.rules(node) or philox.rules(node)
        ]
        reads, makes = numbered([*node.inputs, *selectors]), numbered(node.outputs)
        is_cheap = node.role == "pure" and operators.is_cheap(node)
        costs = operators.flops(node), node.scratch
        streamed = numbered([*getattr(node.python, "streamed", ())])
        found.append(Operator(reads, makes, rules, *costs, node.floats, is_cheap, after, streamed))
    results = numbered(outputs)
    return Dataflow(found, [value.lengths for value in numbers], (), results), list(numbers)


def _branches_making(value: Value) -> tuple[Branch, ...]:
    made = (each.node.setting.branches for each in sources([value]) if each.node)
    return max(made, key=len, default=())


def _orderings(nodes: Sequence[Node]) -> Iterator[tuple[int, ...]]:
    """For each node, the earlier reads and effects that it must not overtake.

    Effects keep their order. A read waits only for the writes of its own variable, so that a
    batch norm's statistics or a metric do not hold up the weights of the next layer.
    """
    last_effect = barrier = tuple[int, ...]()
    writes: dict[Value, tuple[int, ...]] = {}
    reads: dict[Value, list[int]] = {}
    for index, node in enumerate(nodes):
        handles = [value for value in node.inputs if value.dtype == tf.resource]
        # A handle that an op has made may stand for any variable, and a callback may use any.
        is_plain = not node.python and handles and all(each.node is None for each in handles)
        if node.role == "pure":
            yield ()
        elif node.role == "read" and is_plain:
            yield tuple(at for handle in handles for at in writes.get(handle, barrier))
            for handle in handles:
                reads.setdefault(handle, []).append(index)
        elif is_plain or node.type == "Assert" or node.type == operators.COUNTER:
            yield (*last_effect, *(at for handle in handles for at in reads.pop(handle, ())))
            last_effect = (index,)
            writes |= dict.fromkeys(handles, last_effect)
        else:
            yield (*last_effect, *itertools.chain(*reads.values()))
            last_effect = barrier = (index,)
            writes, reads = {}, {}


class _Tiler:
    """Builds the nodes of a tile that has `size` out of `length` units, from `start` on."""

    def __init__(self, nodes: Sequence[Node], size: int, length: int) -> None:
        self._nodes, self._size, self._length = nodes, size, length
        self.build, self.start = Builder(), Value(tf.int64, ())
        self.cuts: list[Node] = []

    def part_of(self, array: Value, axis: int) -> Value:
        """A value with the type and the shape of this tile's part."""
        lengths = list(array.lengths)
        lengths[axis] = lengths[axis] // self._length * self._size
        return Value(array.dtype, tuple(lengths))

    def cut(self, array: Value, axis: int) -> Value:
        build, part, first = self.build, self.part_of(array, axis), len(self.build.nodes)
        # XLA would compile a slice again for each start.
        build.setting = Setting(_branches_making(array))
        strides = np.zeros(len(array.lengths), np.int64)
        strides[axis] = array.lengths[axis] // self._length
        step = constant(strides, tf.int64)
        inputs = [array, build.make("Mul", [self.start, step], step, T=tf.int64)]
        inputs.append(constant(part.lengths, tf.int64))
        part = build.make("Slice", inputs, part, T=array.dtype, Index=tf.int64)
        self.cuts += build.nodes[first:]
        return part

    def term(self, array: Value) -> Value:
        self.build.setting = Setting(_branches_making(array))
        operands = [self.start, constant(0, tf.int64)]
        is_first = self.build.make("Equal", operands, Value(tf.bool, ()), T=tf.int64)
        operands = [is_first, array, constant(0, array.dtype)]
        return self.build.make("SelectV2", operands, array, T=array.dtype)

    def apply(self, operator: int, rule: AxisRule | None, operands: list[Value]) -> Sequence[Value]:
        node, build = self._nodes[operator], self.build
        del operands[len(node.inputs) :]  # The extra operands are its branches' selectors.
        if node.python is not None:
            operands = [*map(self._option, operands, node.inputs)]
        build.setting = node.setting._replace(turns=None)
        if rule is None:
            dtypes, dims = zip(*((value.dtype, value.dims) for value in node.outputs), strict=True)
            return build.apply(node.kernel, operands, dtypes, dims, infer=False)
        if node.type in philox.DRAWS:
            operands[2] = philox.counter_at(build, node, operands[2], self.start, self._length)
        return axes.apply(build, node, rule, operands, (self._size, self._length))

    def _option(self, part: Value, whole: Value) -> Value:
        """A conditional's result is the option that exists, so only its branch may make each."""
        self.build.setting = Setting(_branches_making(whole))
        return self.build.copy(part)

    def solid(self, part: Value) -> Value:
        self.build.setting = Setting(_branches_making(part))
        return self.build.copy(part) if part.known is not None else self.build.solid(part)

    def add_to(self, total: Value, part: Value) -> None:
        """Add a tile's term to its total, as soon as the term exists."""
        build, dtype = self.build, wide(part.dtype)
        makers = {value.node for value in sources([part])}
        position = max((i + 1 for i, node in enumerate(build.nodes) if node in makers), default=0)
        build.setting, first = Setting(_branches_making(part)), len(build.nodes)
        if dtype != part.dtype:
            part = build.make("Cast", [part], Value(dtype, part.dims), SrcT=part.dtype, DstT=dtype)
        build.add(kernel("AssignAddVariableOp", role="effect", dtype=dtype), [total, part], [])
        # Under XLA the addition stays last, since an earlier one would split the function.
        if not any(node.setting.xla for node in build.nodes):
            added, build.nodes[first:] = build.nodes[first:], []
            build.nodes[position:position] = added

    def runs(self) -> list[list[Node]]:
        """The nodes that can run as a unit."""
        nodes = self.build.nodes
        if any(node.setting.xla for node in nodes):
            nodes = list(dict.fromkeys([*self.cuts, *nodes]))
        stored = (node for node in nodes if not node.floats)
        return [
            list(run) for _, run in itertools.groupby(stored, lambda n: (n.setting, not n.python))
        ]


class InParts:
    """The Python of a node that stands for others, and runs them a part at a time."""

    members: list[Node]
    streamed: dict[Value, int]
    """The values that it reads and writes where they lie, each with the axis that is cut."""
    _scratch: int
    """The bytes that one part allocates."""

    def _as_node(self, reads: Sequence[Value], makes: Sequence[Value], setting: Setting) -> Node:
        largest = max(self.members, key=Node.own_bytes)
        named = Kernel(kernel(TILES).definition, source=largest.kernel.source)
        node = Node(named, reads, [], setting)
        self._kept = [value.size for value in makes if value not in self.streamed]
        node.python, node.outputs = self, makes  # Other programs share these values.
        return node

    def __call__(self, context: PagingContext, *inputs: Any) -> list[Any]:
        # Each op of each part allocates its result, and a new mapping costs more than most ops do.
        with reusing_scratch(self._scratch, self._kept):
            return self._run(context, inputs)

    def _run(self, context: PagingContext, inputs: Sequence[Any]) -> list[Any]:
        raise NotImplementedError


class Loop(InParts):
    """Runs the nodes of a stretch, one tile at a time."""

    def __init__(
        self, stretch: Stretch, nodes: Sequence[Node], values: Sequence[Value], functions: Functions
    ) -> None:
        self._stretch, self._nodes, self._functions = stretch, nodes, functions
        self._given = {number: values[number] for number in stretch.reads}
        self._reads = [value for value in self._given.values() if value.known is None]
        self._makes = {values[number]: form for number, form in stretch.makes.items()}
        self._sums = [value for value, form in self._makes.items() if form is Reduction.SUM]
        self._others = [value for value, form in self._makes.items() if form is not Reduction.SUM]
        self._scratch, self._tiles = stretch.scratch, dict[int, Tile]()
        self.members = [nodes[step.operator] for step in stretch.steps]
        self.streamed = {values[number]: axis for number, axis in stretch.streamed.items()}

    def node(self) -> Node:
        node = self._as_node(self._reads, list(self._makes), Setting())
        node.scratch = sum(v.count * (wide(v.dtype).size - v.dtype.size) for v in self._sums)
        if any(member.setting.xla for member in self.members):  # XLA returns all terms at once.
            node.scratch += sum(value.size for value in self._sums)
        joined = (value.size for value in self._others if value not in self.streamed)
        node.scratch += max([self._stretch.scratch, *joined])  # Joining holds one result twice.
        return node

    def _run(self, context: PagingContext, inputs: Sequence[Any]) -> list[Any]:
        length, size = self._stretch.length, self._stretch.size
        given = dict(zip(self._reads, inputs, strict=True))
        totals = {v: private.variable(tf.zeros(v.lengths, wide(v.dtype))) for v in self._sums}
        joins = {
            value: Pasted(value, self.streamed[value], context)
            if value in self.streamed
            else Kept(form)
            for value, form in self._makes.items()
            if form is not Reduction.SUM and are_taken(_branches_making(value), given)
        }
        for start in range(0, length, size):
            stop = min(start + size, length)
            if stop - start not in self._tiles:
                build = functools.partial(self._build, stop - start)
                self._tiles[stop - start] = private.compiling(build)
            operands = (self._operand(*pair, start, stop) for pair in given.items())
            position = tf.constant(start, tf.int64)
            parts = self._tiles[stop - start](context, position, *operands, *totals.values())
            for value in self._others:
                if (part := parts.pop(0)) is not None and value in joins:
                    joins[value].add(part)
        results = {}
        for value in (v for v in self._sums if are_taken(_branches_making(v), given)):
            total = tf.raw_ops.ReadVariableOp(resource=totals.pop(value), dtype=wide(value.dtype))
            results[value] = tf.cast(total, value.dtype)
        results |= {value: joins.pop(value).result() for value in list(joins)}
        context.count(tiled=self._stretch.saved)
        return [*map(results.get, self._makes)]

    def _operand(self, value: Value, tensor: Any, start: int, stop: int) -> Any:
        if value not in self.streamed or tensor is None:
            return tensor
        unit = value.lengths[self.streamed[value]] // self._stretch.length
        return tensors.rows(tensor, self.streamed[value], start * unit, stop * unit)

    def _build(self, units: int) -> Tile:
        tiler = _Tiler(self._nodes, units, self._stretch.length)
        own = {v: tiler.part_of(v, self.streamed[v]) for v in self._reads if v in self.streamed}
        given = {number: own.get(value, value) for number, value in self._given.items()}
        parts = dict(zip(self._makes, self._stretch.evaluate(given, tiler), strict=True))
        results = [tiler.solid(parts[value]) for value in self._others]
        totals = [Value(tf.resource, ()) for _ in self._sums]
        for total, value in zip(totals, self._sums, strict=True):
            tiler.add_to(total, parts[value])
        inputs = [tiler.start, *(own.get(value, value) for value in self._reads), *totals]
        return _chained(tiler.runs(), inputs, results, self._functions)


class Kept:
    """The tiles of a result in memory."""

    def __init__(self, form: int | Reduction) -> None:
        self._form, self._parts = form, list[Any]()

    def add(self, part: Any) -> None:
        if isinstance(self._form, Reduction) and self._parts:
            part = _COMBINE[self._form](self._parts.pop(), part)
        self._parts.append(part)

    def result(self) -> Any:
        return tf.concat(self._parts, self._form) if isinstance(self._form, int) else self._parts[0]


class Pasted:
    """The tiles of a result that is written to the file as they come."""

    def __init__(self, value: Value, axis: int, context: PagingContext) -> None:
        array = PagedArray.blank(context.tiers, value.lengths, value.dtype.as_numpy_dtype)
        self._copy, self._axis, self._rows = tensors.InFile(array, value.dtype, value.size), axis, 0
        context.count(paged=value.size)

    def add(self, part: Any) -> None:
        self._copy.array.paste(rows := private.buffer_of(part), self._axis, self._rows)
        self._rows += rows.shape[self._axis]

    def result(self) -> Any:
        return self._copy.lying()


def _chained(
    runs: list[list[Node]], inputs: list[Value], outputs: list[Value], functions: Functions
) -> Tile:
    """Call a piece for each run in turn, and keep only what later ones read."""
    pieces, wanted = [], list(outputs)
    for run in reversed(runs):
        made = {value for node in run for value in node.outputs}
        needs = (value for node in run for value in node.needs() if value.known is None)
        reads = list(dict.fromkeys(value for value in needs if value not in made))
        makes = list(dict.fromkeys(value for value in wanted if value in made))
        pieces.append((Piece(run, reads, makes, functions), wanted))
        wanted = [*(value for value in wanted if value not in made), *reads]

    def call(context: PagingContext, *tensors: Any) -> list[Any]:
        known = dict(zip(inputs, tensors, strict=True))
        for piece, kept in reversed(pieces):
            known.update(zip(piece.makes, piece.run(context, known), strict=True))
            known = {value: known[value] for value in kept}
        return [known[value] for value in outputs]

    return call


def wide(dtype: Any) -> Any:
    """Sums of narrow floats are kept in float32."""
    return tf.float32 if dtype in (tf.float16, tf.bfloat16) else dtype
