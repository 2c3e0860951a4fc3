"""Replacing the stretches that the core has chosen by loops over their tiles.

The loop is compiled, so XLA adds up the sums and fills in the results in place, and uses the same
scratch space for every tile.
"""

import functools
import math
from collections.abc import Callable, Collection, Hashable, Sequence
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

from membridge.backend import AxisRule, Dataflow, Operator, Reduction, Stretch, loop_rules
from membridge.backend import tile as choose_tiles
from membridge_jax.private import reading as private
from membridge_jax.reader import axes, draws, equations, layouts
from membridge_jax.reader.fusing import fuse
from membridge_jax.reader.graph import COPY, Graph, Operation, Value, total
from membridge_jax.reader.keys import Keys
from membridge_jax.reader.opening import read

_COMBINE = {Reduction.SUM: jnp.add, Reduction.MAX: jnp.maximum, Reduction.MIN: jnp.minimum}


class Tile(NamedTuple):
    """`size` units from `start` on, in each of `lanes` equal parts of an axis of `length` units.

    With a lane for each device, every device has its share of each tile of a sharded axis.
    """

    length: int
    lanes: int
    start: Any
    size: int
    is_first: Any

    def shrunk(self, rows: int) -> int:
        return rows // self.length * self.lanes * self.size

    def cut(self, array: Any, axis: int) -> Any:
        unit = array.shape[axis] // self.length
        lanes = self._in_lanes(array, axis)
        part = jax.lax.dynamic_slice_in_dim(lanes, self.start * unit, self.size * unit, axis + 1)
        return jax.lax.collapse(part, axis, axis + 2)

    def paste(self, whole: Any, part: Any, axis: int) -> Any:
        start = self.start * (whole.shape[axis] // self.length)
        lanes, part = self._in_lanes(whole, axis), self._in_lanes(part, axis)
        pasted = jax.lax.dynamic_update_slice_in_dim(lanes, part, start, axis + 1)
        return jax.lax.collapse(pasted, axis, axis + 2)

    def term(self, array: Any) -> Any:
        return jnp.where(self.is_first, array, jnp.zeros_like(array))

    def _in_lanes(self, array: Any, axis: int) -> Any:
        return jnp.reshape(array, (*array.shape[:axis], self.lanes, -1, *array.shape[axis + 1 :]))


Apply = Callable[[Tile, Sequence[Any]], Sequence[Any]]


class Rules:
    """The axis rules of operations, each with what applies the operation to one tile."""

    def __init__(self, keys: Keys) -> None:
        self._keys, self._known = keys, dict[Hashable, dict[AxisRule, Apply]]()

    def of(self, operation: Operation) -> dict[AxisRule, Apply]:
        if operation.key == COPY:
            forms = [*range(operation.makes[0].aval.ndim), Reduction.SUM]
            return {AxisRule((form,), (form,)): lambda _, operands: operands for form in forms}
        if not operation.is_equation or operation.apart:
            return {}
        return self.of_equation(operation.equation)

    def of_equation(self, equation: Any) -> dict[AxisRule, Apply]:
        key, pure, _, _ = self._keys.facts(equation)
        if key not in self._known:
            if not pure:
                found = {}
            elif equation.primitive.name == "scan":
                found = self._of_scan(equation)
            else:
                found = {r: functools.partial(_apply, equation, r) for r in axes.rules(equation)}
            self._known[key] = found
        return self._known[key]

    def _of_scan(self, equation: Any) -> dict[AxisRule, Apply]:
        graph = read(equation.params["jaxpr"], self._keys)
        flow, numbers = self.dataflow(graph)
        fixed, carried = private.scan_layout(equation)
        first_x, count = fixed + carried, len(graph.inputs)
        extra = {value: value.literal for value in numbers if value.literal is not None}
        extra |= graph.constants
        inputs = [numbers[value] for value in (*graph.inputs, *extra)]
        pairs = [(fixed + position, position) for position in range(carried)]

        def scan(rule: AxisRule, body: Any, tile: Tile, operands: Sequence[Any]) -> list[Any]:
            forms = zip(extra.values(), rule.inputs[count:], strict=True)
            rest = [x if form is None else tile.cut(x, form) for x, form in forms]  # type: ignore[arg-type]
            tiler = _Tiler(self, graph.operations, tile)

            def one_round(carry: list[Any], xs: list[Any]) -> tuple[list[Any], list[Any]]:
                results = body.evaluate([*operands[:fixed], *carry, *xs, *rest], tiler)
                return results[:carried], results[carried:]

            options = {name: equation.params[name] for name in ("length", "reverse", "unroll")}
            carry, xs = list(operands[fixed:first_x]), list(operands[first_x:])
            carry, ys = jax.lax.scan(one_round, carry, xs, **options)
            return [*carry, *ys]

        found: dict[AxisRule, Apply] = {}
        for rule, body in loop_rules(flow, inputs, [numbers[v] for v in graph.outputs], pairs):
            stacked = _stacked(rule.inputs[:count], first_x), _stacked(rule.outputs, carried)
            found[AxisRule(*stacked, rule.parts)] = functools.partial(scan, rule, body)
        return found

    def dataflow(self, graph: Graph) -> tuple[Dataflow, dict[Value, int]]:
        """The graph as the core takes it, and the number of each value."""
        stored = {step.operation: step for step in fuse(graph)}
        numbers = {value: number for number, value in enumerate([*graph.inputs, *graph.constants])}
        operators, effect = [], tuple[int, ...]()
        for index, op in enumerate(graph.operations):
            reads, makes = (
                tuple([numbers.setdefault(value, len(numbers)) for value in values])
                for values in (op.reads, op.makes)
            )
            # The entry to a region stays outside any loop over tiles.
            fused = op not in stored and op.spec is None
            scratch = 0
            if op in stored:
                # On a CPU, XLA stores the fused operands even of a reduction.
                inlined = {value for value in op.reads if value.maker in stored[op].inlined}
                scratch = op.scratch + total(inlined) * (not op.cheap)
                if op.equation and op.equation.primitive.name == equations.CONVOLUTION:
                    scratch += 2 * total(op.reads)  # They are transposed, and then packed.
            rules, after = list(self.of(op)), () if op.pure else effect
            streamed = [numbers[value] for value in op.streamed]
            operators.append(
                Operator(reads, makes, rules, op.flops, scratch, fused, op.cheap, after, streamed)
            )
            effect = effect if op.pure else (index,)
        shapes = [getattr(value.aval, "shape", ()) for value in numbers]
        outputs = [numbers[value] for value in graph.outputs]
        return Dataflow(operators, shapes, [value.size for value in numbers], outputs), numbers


def _stacked(forms: Sequence[Any], first: int) -> tuple[Any, ...]:
    """From position `first` on, a scan's arrays have one more axis than those of its body."""
    return tuple(f + (at >= first) if isinstance(f, int) else f for at, f in enumerate(forms))


def _apply(equation: Any, rule: AxisRule, tile: Tile, operands: Sequence[Any]) -> Sequence[Any]:
    name, params, [axis, *_] = equation.primitive.name, equation.params, rule.outputs
    if isinstance(axis, int) and name in ("iota", "random_bits") and axis not in rule.inputs:
        whole = equation.outvars[0].aval
        rows = tile.cut(jnp.arange(whole.shape[axis], dtype=np.uint32), axis=0)
        if name == "random_bits":
            return [draws.bits(operands[0], whole.shape, params["bit_width"], axis, rows)]
        shape = (*whole.shape[:axis], len(rows), *whole.shape[axis + 1 :])
        if axis != params["dimension"]:
            return equations.apply(equation, shape=shape)
        rows = rows.astype(whole.dtype)
        return [jax.lax.broadcast_in_dim(rows, shape, [axis], out_sharding=params["sharding"])]
    if name == equations.CONVOLUTION:
        return layouts.convolve_in_a_loop(equation, *operands)
    return equations.apply(equation, *operands, **axes.changes(equation, rule, tile.shrunk))


class _Tiler:
    def __init__(self, rules: Rules, operations: Any, tile: Tile) -> None:
        self._rules, self._operations, self._tile = rules, operations, tile
        self.cut, self.term = tile.cut, tile.term

    def apply(self, operator: int, rule: AxisRule | None, operands: list[Any]) -> Sequence[Any]:
        operation: Operation = self._operations[operator]
        if rule is None:
            return operation.apply(*operands)
        return self._rules.of(operation)[rule](self._tile, operands)


def tiled(
    graph: Graph,
    rules: Rules,
    fixed: Collection[Value],
    grain: Any,
    devices: Any,
    can_stream: Callable[[Value], bool] = lambda value: False,
) -> Graph:
    """The same graph with loops over tiles, where they help. It uses up `graph`.

    The inputs that are `fixed` stay in memory, and are no part of the grain's room.
    """
    flow, numbers = rules.dataflow(graph)
    sizes, values = list(flow.sizes), list(numbers)
    for value in fixed:
        sizes[numbers[value]] = 0
    streamable = [number for number, value in enumerate(values) if can_stream(value)]
    flow = flow._replace(sizes=sizes, streamable=streamable)
    layout = choose_tiles(flow, grain.room, grain.segment, devices.on_host)
    operations = [
        _loop(item, graph.operations, values, rules, devices.count)
        if isinstance(item, Stretch)
        else graph.operations[item]
        for item in layout
    ]
    return Graph(graph.inputs, graph.constants, operations, graph.outputs)


def _loop(
    stretch: Stretch, every: Sequence[Operation], values: list[Value], rules: Rules, devices: int
) -> Operation:
    operations = {step.operator: every[step.operator] for step in stretch.steps}
    largest = max(operations.values(), key=lambda op: max(value.size for value in op.makes))
    reads, makes = ([values[number] for number in each] for each in (stretch.reads, stretch.makes))
    length, forms = stretch.length, list(stretch.makes.values())
    lanes = 1 if largest.region else math.gcd(length, devices)
    size = max(1, stretch.size // lanes)
    count, rest = divmod(length // lanes, size)

    def run(*arrays: Any) -> list[Any]:
        given = dict(zip(stretch.reads, arrays, strict=True))

        def add(totals: list[Any], tile: Tile) -> list[Any]:
            parts = stretch.evaluate(given, _Tiler(rules, operations, tile))
            return list(map(functools.partial(_combined, tile), forms, totals, parts))

        def add_next(index: Any, totals: list[Any]) -> list[Any]:
            return add(totals, Tile(length, lanes, index * size + rest, size, index + rest == 0))

        totals = [
            private.zeros(_total(value.aval, form))
            for value, form in zip(makes, forms, strict=True)
        ]
        if rest:
            totals = add(totals, Tile(length, lanes, 0, rest, True))
        totals = jax.lax.fori_loop(np.uint32(0), np.uint32(count), add_next, totals)
        return [_as(each, value.aval) for each, value in zip(totals, makes, strict=True)]

    def streamed_tile(size: int) -> Operation:
        def add(start: Any, *arrays: Any) -> list[Any]:
            tile, totals = Tile(length, 1, start, size, start == 0), iter(arrays[len(reads) :])
            given = dict(zip(stretch.reads, arrays, strict=False))
            parts = stretch.evaluate(given, _Tiler(rules, operations, tile))
            return [
                part if value in loop.streamed else _combined(tile, form, next(totals), part)
                for value, form, part in zip(makes, forms, parts, strict=True)
            ]

        def cut(value: Value) -> Value:
            shape = list(value.aval.shape)
            shape[loop.streamed[value]] = shape[loop.streamed[value]] // length * size
            return Value(value.aval.update(shape=tuple(shape)))

        kept = {v: _total(v.aval, f) for v, f in zip(makes, forms, strict=True)}
        operands = [cut(value) if value in loop.streamed else value for value in reads]
        totals = [Value(aval) for value, aval in kept.items() if value not in loop.streamed]
        results = [cut(v) if v in loop.streamed else Value(aval) for v, aval in kept.items()]
        operands = [Value(jax.typeof(np.uint32(0))), *operands, *totals]
        return Operation(add, (key, size), operands, largest.equation, None, results)

    key = _wiring(stretch, operations), length, size
    loop = Operation(run, key, reads, largest.equation, largest.region, makes)
    if stretch.streamed:
        loop.apart, loop.streamed = True, {values[n]: axis for n, axis in stretch.streamed.items()}
        spans = [range(0, rest, rest or 1), range(rest, length, size)]
        loop.tiles = [(starts, streamed_tile(starts.step)) for starts in spans if starts]
    loop.scratch, loop.flops, loop.saved = stretch.scratch, stretch.flops, stretch.saved
    loop.callers = largest.callers
    for value in makes:
        value.maker = loop
    return loop


def _wiring(stretch: Stretch, operations: dict[int, Operation]) -> Hashable:
    """What equal stretches have in common, so that they compile once."""
    numbers = {value: at for at, value in enumerate(stretch.reads)}

    def wires(step: Any) -> tuple[int, ...]:
        return tuple(numbers.setdefault(v, len(numbers)) for v, _ in (*step.reads, *step.makes))

    steps = tuple((operations[step.operator].key, step.rule, wires(step)) for step in stretch.steps)
    makes = tuple((numbers[value], form) for value, form in stretch.makes.items())
    return steps, makes, frozenset(numbers[value] for value in stretch.streamed)


def _total(aval: Any, form: int | Reduction) -> Any:
    """The type of a result while tiles add to it. Sums of narrow floats are kept in float32."""
    is_narrow = jnp.issubdtype(aval.dtype, jnp.floating) and aval.dtype.itemsize < 4
    dtype = np.dtype(np.float32) if form is Reduction.SUM and is_narrow else aval.dtype
    return aval.update(dtype=dtype, weak_type=False)


def _combined(tile: Tile, form: int | Reduction, total: Any, part: Any) -> Any:
    part = _as(part, jax.typeof(total))
    if isinstance(form, int):
        return tile.paste(total, part, form)
    if form is Reduction.SAME:
        return part
    combined = _COMBINE[form](total, part)
    return combined if form is Reduction.SUM else jnp.where(tile.is_first, part, combined)


def _as(array: Any, aval: Any) -> Any:
    own = jax.typeof(array)
    if (own.dtype, own.weak_type) == (aval.dtype, aval.weak_type):
        return array
    convert = jax.lax.convert_element_type_p
    return convert.bind(array, new_dtype=aval.dtype, weak_type=aval.weak_type, sharding=None)
