"""One of the user's compiled programs: what it needs, and running it in segments instead."""

import functools
from collections import Counter
from collections.abc import Sequence
from typing import Any

import jax

from membridge.backend import PagingContext, is_oom, liveness
from membridge.backend import compiled_policy as policy
from membridge_jax.paging import state
from membridge_jax.paging.devices import Devices
from membridge_jax.paging.program import Run, placed_unless_away
from membridge_jax.paging.segments import Compiler, unplanned
from membridge_jax.paging.steps import Step
from membridge_jax.private import paging as private
from membridge_jax.reader import equations
from membridge_jax.reader.equations import nbytes, nested
from membridge_jax.reader.fusing import fuse
from membridge_jax.reader.opening import read


class Jitted:
    """It must not refer to the jaxpr, so that it is forgotten when JAX forgets that."""

    def __init__(self, call: private.Call, context: PagingContext) -> None:
        self._equations, self._need = call.jaxpr.eqns, policy.Need()
        self._step: Step | None = None
        self._place(call, call.placement())
        self.cannot_open = self.was_short = self.is_compiled = self.is_refused = False
        self.least = 0
        """It cannot run whole with fewer bytes free in each pool."""
        self.estimate = sum(nbytes(var.aval) for e in self._inside() for var in e.outvars)
        # With several devices, only the compiler knows the shardings that results should have.
        is_large = self.devices.count == 1 and self.estimate > policy.SMALL
        free = self.devices.free(context) if is_large else None
        self._largest = self.estimate
        if free is not None and self.estimate > free:
            self.estimate, self._largest = _traced_peak(call.jaxpr, self._donated)
        self.compile_unless_short(call, free)

    def _place(self, call: private.Call, placement: private.Placement) -> None:
        shardings = [*placement.inputs.values(), *placement.outputs]
        self.devices = Devices(placement.devices, placement.committed, shardings)
        self._placement, self._donated = placement, _given_up(call, placement)

    def _inside(self) -> list[Any]:
        return [inner for equation in self._equations for inner in nested(equation)]

    def compile_unless_short(self, call: private.Call, free: int | None) -> None:
        """A program that will run in segments all the same is spared the compile."""
        is_short = (
            free is not None
            and self.devices.on_host
            and policy.is_plainly_short(self.estimate + self.copied(call), self._largest, free)
        )
        if not (is_short and self.is_divisible):
            self.compile(call, free)

    def compile(self, call: private.Call, free: int | None) -> None:
        """Compile it whole, unless it is far too large for `free` bytes, and learn its need."""
        if (
            self.is_compiled
            or self.is_refused
            or not policy.is_worth_compiling(self.estimate, free)
        ):
            return
        try:
            executable = call.executable()
        except Exception as error:
            if not is_oom(error) or not self.devices.addressable:
                raise
            self.is_refused = True  # As a TPU's compiler does, or a GPU's while it tunes kernels.
            return
        if self._step is None:
            self._place(call, private.placement(executable, call))
        if (plan := executable.memory_analysis()) is not None:
            planned = plan.temp_size_in_bytes + plan.output_size_in_bytes - plan.alias_size_in_bytes
            self.least = planned * self.devices.sharing
        self.estimate = self.least + unplanned(self.devices, self._equations, executable)
        self.is_compiled = True

    @property
    def donates(self) -> bool:
        return bool(self._donated)

    @property
    def has_segments(self) -> bool:
        return self._step is not None

    @functools.cached_property
    def is_pure(self) -> bool:
        return all(map(equations.is_pure, self._equations))

    @functools.cached_property
    def is_divisible(self) -> bool:
        """One of JAX's own operations, run outside any `jit`, has nothing to page in between."""
        return sum(any(nbytes(v.aval) > 8 for v in e.outvars) for e in self._inside()) > 1

    def copied(self, call: private.Call) -> int:
        """The bytes of the arguments that a whole run must first bring into memory."""
        size = sum(getattr(x, "nbytes", 0) for x in call.arguments if not hasattr(x, "sharding"))
        size += sum(entry.size for entry in state.entries(call.arguments) if not entry.resident)
        # XLA does not write over a mapped file, so a result that replaces one needs new memory.
        mapped = state.entries(call.arguments[position] for position in self._donated)
        return size + sum(entry.size for entry in mapped if entry.copy) * self.devices.on_host

    def needs(self, call: private.Call) -> int:
        """The bytes to have free for running it whole."""
        own = self._need.of(self.estimate, policy.Estimate.COMPILER)
        return max(own, self.least) + self.copied(call)

    def fitted(self, free: int) -> None:
        self._need.fitted(self.estimate, free)

    def failed(self, free: int) -> None:
        self._need.failed(self.estimate, free)

    def may_fit(self, free: int) -> bool:
        """Is it worth running whole, if it cannot run in segments? Donation raises the stakes."""
        least = self.estimate if self.donates else self.least
        return (
            self.is_compiled
            and free >= least
            and not self._need.has_failed_with(self.estimate, free)
        )

    def run_in_segments(self, call: private.Call, run: Run) -> Sequence[Any]:
        pure, devices, placement = private.without_refs(call.jaxpr), self.devices, self._placement
        given = [*call.arguments, *pure.captured]
        arguments = list(map(private.value_of, given))
        run.mutable = {id(x) for x, outer in zip(arguments, given, strict=True) if x is not outer}
        wanted = [s if placement.committed else None for s in placement.outputs]
        wanted += [None] * (len(pure.changes) - len(wanted))
        if self._step is None:
            types = [
                devices.typed(jax.typeof(x), placement.inputs[i])
                if placement.inputs.get(i)
                else devices.type_of(state.as_in_memory(x))
                for i, x in enumerate(arguments)
            ]
            compiler = Compiler(devices, call.name, dict(call.params["compiler_options_kvs"]))
            self._step = Step(compiler, None, types, wanted)
        uses = Counter(map(id, arguments))
        donated = {
            i: x for i in self._donated if isinstance(x := given[i], jax.Array) and uses[id(x)] == 1
        }
        outputs = self._step.run(run, pure.jaxpr, arguments, donated=donated.keys())
        outputs = list(map(placed_unless_away, outputs, wanted))
        for array in donated.values():
            run.delete(array)
        for array, position in zip(outputs, pure.changes, strict=True):
            if position is not None:
                state.assign(private.value_of(given[position]), array)
        run.context.count(tiled=run.tiled)
        return [x for x, position in zip(outputs, pure.changes, strict=True) if position is None]


def _traced_peak(closed: Any, donated: Sequence[int]) -> tuple[int, int]:
    """About the least that a compiler could make of it, with no scratch, and its largest value."""
    graph = read(closed)
    operations = [
        liveness.Operation(step.reads, {value: value.size for value in step.operation.makes})
        for step in fuse(graph)
    ]
    peak = liveness.peak(operations, graph.outputs) - sum(graph.inputs[i].size for i in donated)
    return peak, max((size for op in operations for size in op.makes.values()), default=0)


def _given_up(call: private.Call, placement: private.Placement) -> list[int]:
    """JAX deletes a donated argument only if it reads it, and a result can take its place."""
    results = Counter((aval.shape, aval.dtype) for aval in call.jaxpr.out_avals if nbytes(aval))
    found = []
    for position, aval in enumerate(call.jaxpr.in_avals):
        donated = call.params["donated_invars"][position] and position in placement.inputs
        if donated and results[aval.shape, aval.dtype]:
            results[aval.shape, aval.dtype] -= 1
            found.append(position)
    return found
