"""Going through a graph's ops, and into what they call."""

import contextlib
import functools
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Protocol

import tensorflow as tf

from membridge.backend import opening_policy, own_work
from membridge_tensorflow.private import paging as private
from membridge_tensorflow.reader import footprint, lists, loops, operators
from membridge_tensorflow.reader.bodies import Body, Op
from membridge_tensorflow.reader.builder import Builder
from membridge_tensorflow.reader.nodes import (
    OPAQUE,
    Branch,
    Dims,
    Kernel,
    Node,
    Opened,
    Setting,
    Value,
    constant,
    kernel,
    unviewed,
)

LATER = "a part that is opened once its inputs exist"
_PASSED_ON = ("Identity", "IdentityN", "StopGradient", "PreventGradient")


class Site(NamedTuple):
    """Where a body is called from."""

    path: str = ""
    device: str = ""
    xla: bool = False

    def inside(self, op: Op, part: int = 0) -> "Site":
        """`part` is the position among the op's bodies."""
        return Site(f"{self.path}{op.name}:{part}/", op.kernel.device or self.device, self.xla)


class Driver(Protocol):
    """What an opener needs if its nodes are to be run, and not only read."""

    @property
    def draws(self) -> Any:
        """The object that adds the nodes of stateful random ops, and can restart their draws."""

    def later(self, body: Body, site: Site) -> loops.Run:
        """What runs a body on real tensors, as a step of its own."""


def read(body: Body, shapes: Sequence[Dims] = ()) -> Opened:
    """A body's nodes, for a call whose first inputs have these shapes."""
    given = dict(enumerate(shapes))
    inputs = [Value(dtype, given.get(i, dims)) for i, (dtype, dims) in enumerate(body.input_types)]
    with own_work(), private.eagerly(), private.unrecorded():
        return Opener().open(body, Site(), inputs)


class Opener:
    def __init__(self, driver: Driver | None = None) -> None:
        """With no driver, a loop that is not differentiated stays one node."""
        self.build, self._driver = Builder(), driver
        self._has_worked = False
        self.bounds: dict[Any, Value] = {}
        """The integers that loops end at, which could be worked out before the call."""
        self.lengths: dict[Any, int] = {}
        """The values of `bounds`, once they have been worked out."""

    def open(self, body: Body, site: Site, inputs: list[Value]) -> Opened:
        build = self.build
        results = self.inline(body, site, inputs)
        outputs = [build.solid(lists.as_value(build, result)) for result in results]
        # A read shares the variable's memory, until a sparse op makes every read a copy.
        copied = {n.inputs[0] for n in build.nodes if operators.SPARSE_ACCESS.match(n.type)}
        for node in build.nodes:
            if node.type == "ReadVariableOp" and node.inputs[0] not in copied:
                node.outputs[0].size = 0
        return Opened(inputs, build.nodes, outputs)

    @contextlib.contextmanager
    def setting(self, **changes: Any) -> Iterator[None]:
        before = self.build.setting
        self.build.setting = before._replace(**changes)
        try:
            yield
        finally:
            self.build.setting = before

    def inline(self, body: Body, site: Site, inputs: Sequence[Any]) -> list[Any]:
        values = dict(zip(body.inputs, inputs, strict=True))
        site = site._replace(xla=site.xla or body.xla)
        with self.setting(xla=site.xla):
            for position, op in enumerate(body.ops):
                inputs = [values[name] for name in op.inputs]
                if not self._has_worked and _is_unsized(inputs) and self.may_wait(body, position):
                    values |= self._rest_later(body.rest(position), site, values)
                    break
                for name, value in zip(op.outputs, self.outputs_of(op, site, inputs), strict=True):
                    values.setdefault(name, value)  # A session may have been fed it.
        return [values[name] for name in body.outputs]

    def may_wait(self, body: Body, position: int) -> bool:
        return self._driver is not None and position <= body.last_product

    def _rest_later(self, rest: Body, site: Site, values: dict[str, Any]) -> dict[str, Value]:
        """A batch that the graph takes from an iterator has no shape until it has been taken."""
        made = {
            name: Value(dtype, dims)
            for op in rest.ops
            for name, dtype, dims in zip(op.outputs, op.dtypes, op.dims, strict=True)
        }
        inputs = [lists.as_value(self.build, values[name]) for name in rest.inputs]
        outputs = [made[name] for name in rest.outputs]
        self._add_later(rest.ops[0], self._later(rest, site), inputs, outputs)
        return dict(zip(rest.outputs, outputs, strict=True))

    def _later(self, body: Body, site: Site) -> loops.Run:
        assert self._driver is not None
        return self._driver.later(body, site)

    def _add_later(self, op: Op, run: Any, inputs: Sequence[Value], outputs: Any) -> None:
        part = Kernel(kernel(LATER).definition, "effect", op.source)
        self.build.add_python(part, run, inputs, outputs)

    def outputs_of(self, op: Op, site: Site, inputs: list[Any]) -> Sequence[Any]:
        build, kind = self.build, op.type
        if kind in operators.CALLS:
            return self.inline(op.bodies[0], site.inside(op), inputs)
        if kind in operators.CONDITIONALS:
            return self._conditional(op, site, inputs[0], inputs[1:])
        if kind in operators.LOOPS:
            return self._unrolled(op, site, inputs) or self._loop(op, site, inputs)
        if kind in _PASSED_ON and not (kind == "Identity" and _moves(op, inputs[0])):
            return inputs
        if kind == "OptionalGetValue" and (contents := self._contents(inputs[0])) is not None:
            return contents
        if (outputs := lists.follow(build, op, inputs)) is not None:
            return outputs
        real = [lists.as_value(build, value) for value in inputs]
        if self._driver and kind in operators.OVER_DATASETS:
            return self._over_dataset(self._driver, op, site, real)
        draws = self._driver.draws if self._driver and operators.takes_seeds(kind) else None
        if draws and (drawn := draws.add(build, op, site, real)):
            return list(drawn)
        self._has_worked = self._has_worked or bool(operators.PRODUCTS.search(kind))
        results = build.apply(op.kernel.on(site.device), real, op.dtypes, op.dims)
        if kind == "OptionalFromValue":
            results[0].contents = inputs
        return results

    def _contents(self, optional: Value) -> list[Any] | None:
        """A branch passes what it keeps to its own backward pass in optionals."""
        contents, branches = optional.contents, self.build.setting.branches
        while isinstance(contents, dict):
            contents = next((contents[way] for way in branches if way in contents), None)
        return contents

    def _conditional(self, op: Op, site: Site, selector: Value, inputs: list[Any]) -> list[Any]:
        """Every branch is opened. When the step runs, the segments of the others are skipped."""
        selector = unviewed(selector)
        branches = [Branch(selector, i, len(op.bodies)) for i in range(len(op.bodies))]
        ways = []
        for branch, body in zip(branches, op.bodies, strict=True):
            inside = site.inside(op, branch.number)
            if selector.known is None:
                with self.setting(branches=(*self.build.setting.branches, branch)):
                    ways.append((self.build.setting, self.inline(body, inside, inputs)))
            elif branch.is_chosen_by(selector.known):
                return self.inline(body, inside, inputs)
        settings, results = zip(*ways, strict=True)
        return self.choose(settings, list(zip(*results, strict=True)))

    def choose(self, settings: Sequence[Setting], outputs: Sequence[Sequence[Any]]) -> list[Any]:
        """Each output has an option from each branch, and becomes the one that gets made."""
        build, chosen = self.build, [_the_only(options) for options in outputs]
        copies: dict[int, list[Value]] = {i: [] for i, only in enumerate(chosen) if only is None}
        for branch, setting in enumerate(settings):
            with self.setting(**setting._asdict()):
                for index, own in copies.items():
                    own.append(build.copy(lists.as_value(build, outputs[index][branch])))
        for index, own in copies.items():
            dims = own[0].dims if all(value.dims == own[0].dims for value in own) else None
            chosen[index] = result = Value(own[0].dtype, dims, max(value.size for value in own))
            build.add_python(kernel(operators.CHOICE), the_one_made, own, [result])
            pairs = zip(settings, outputs[index], strict=True)
            result.contents = {s.branches[-1]: getattr(x, "contents", None) for s, x in pairs}
        return chosen

    def _unrolled(self, op: Op, site: Site, values: list[Any]) -> list[Any] | None:
        """A loop that is differentiated is opened turn by turn, if their number is known."""
        build, (condition, body) = self.build, op.bodies
        has_lists = any(isinstance(value, lists.Items) for value in values)
        if not body.accumulates and not (has_lists and site.xla and op.kernel.role != "effect"):
            return None
        values = self._with_lengths(op, site, values)
        start = turns_start = len(build.nodes)
        turns = object()
        while len(build.nodes) < opening_policy.MOST_OPERATORS:
            if opening_policy.ends_a_stretch(len(build.nodes) - turns_start):
                turns, turns_start = object(), len(build.nodes)
            with self.setting(turns=turns):
                (goes_on,) = self.inline(condition, site.inside(op, 0), values)
                if goes_on.known is None:
                    break
                if not goes_on.known:
                    return values
                pairs = zip(values, self.inline(body, site.inside(op, 1), values), strict=True)
            values = [_next_turn(old, new) for old, new in pairs]
        del build.nodes[start:]
        return None

    def _with_lengths(self, op: Op, site: Site, values: list[Any]) -> list[Any]:
        values = list(values)
        # A loop inside a loop may have another length at each turn.
        for position in () if self.build.setting.turns else loops.bounds_of(op, values):
            bound, key = values[position], (site.inside(op).path, position)
            if key in self.lengths:
                values[position] = constant(self.lengths[key], bound.dtype, varies=True)
            elif loops.ancestors([bound], self.build.nodes) is not None:
                self.bounds[key] = bound
        return values

    def _loop(self, op: Op, site: Site, inputs: list[Any]) -> Sequence[Value]:
        """A loop over steps is driven from Python, a turn at a time. Any other runs whole."""
        real = [lists.as_value(self.build, value) for value in inputs]
        outputs = [Value(dtype, dims) for dtype, dims in zip(op.dtypes, op.dims, strict=True)]
        # XLA takes no list from outside, and without it the same seed gives other numbers.
        needs_xla = site.xla and any("Random" in inner.type for inner in op.bodies[1].walk())
        if self._driver and (op.kernel.role == "effect" or needs_xla):
            condition, body = op.bodies
            test = self._later(condition, site.inside(op, 0))
            drive = loops.while_loop(test, self._later(body, site.inside(op, 1)))
            self._add_later(op, drive, real, outputs)
        else:
            node = self.build.add(op.kernel.on(site.device), real, outputs)
            self._size_loop(op, site, node)
        # A handle that a loop passes on is the same variable.
        return [a if a.dtype == tf.resource else b for a, b in zip(real, outputs, strict=True)]

    def _size_loop(self, op: Op, site: Site, loop: Node) -> None:
        """One turn shows a loop's scratch space, and by how much each of its lists grows."""
        body = op.bodies[1]
        turn = Opener().open(body, site, [Value(*each) for each in body.input_types])
        loop.scratch = footprint.peak(turn.needed(), ())
        for first, result, output in zip(loop.inputs, turn.outputs, loop.outputs, strict=True):
            if result.node and result.node.type in ("TensorListPushBack", "TensorListSetItem"):
                output.size = (loops.turns(op.source) or 1) * result.node.inputs[-1].size
            elif not output.is_sized:
                output.size = first.size

    def _over_dataset(
        self, driver: Driver, op: Op, site: Site, inputs: list[Value]
    ) -> Sequence[Value]:
        restart = functools.partial(driver.draws.restart, site.inside(op).path)
        stage = loops.Stage(op, driver.later(op.bodies[0], site.inside(op)), inputs, restart)
        outputs = [Value(dtype, dims) for dtype, dims in zip(op.dtypes, op.dims, strict=True)]
        if op.type == "ReduceDataset":
            self._add_later(op, *loops.dataset_loop(stage), outputs)
        else:  # Making the dataset calls nothing yet.
            self.build.add(Kernel(op.kernel.definition, "pure", op.source), inputs, outputs)
            outputs[0].contents = stage
        return outputs


def _is_unsized(inputs: Sequence[Any]) -> bool:
    return any(isinstance(x, Value) and not x.has_dims and x.dtype not in OPAQUE for x in inputs)


def _moves(op: Op, value: Any) -> bool:
    """Whether an Identity may be a copy to another device."""
    is_tensor = isinstance(value, Value) and value.dtype not in OPAQUE and value.known is None
    return is_tensor and bool(op.kernel.device)


def _is_stand_in(value: Any) -> bool:
    """A branch returns these in place of what another branch keeps for its backward pass."""
    node = getattr(value, "node", None)
    return node is not None and node.type in ("OptionalNone", "FakeParam")


def _the_only(options: Sequence[Any]) -> Any:
    """The option that will do whichever branch runs, if there is one."""
    real = [option for option in options if not _is_stand_in(option)] or options[:1]
    may_be_empty = len(real) < len(options) and getattr(real[0], "contents", None) is not None
    return real[0] if all(option is real[0] for option in real) and not may_be_empty else None


def the_one_made(context: Any, *options: Any) -> list[Any]:
    return [next(option for option in options if option is not None)]


def _next_turn(old: Any, new: Any) -> Any:
    if new is old or not isinstance(new, Value) or new.known is None:
        return new
    return constant(new.known, new.dtype, varies=True)
