"""Seeded random ops, which draw the same numbers whether their graph runs whole or in segments.

Such an op keeps its position inside its kernel, where nobody can read it and no segment can share
it. So from the first call that we see, each op draws from a `Stream`, which gives the same numbers.
Segments draw from the streams, and so does the copy of the graph that runs when memory is ample.
"""

import functools
import secrets
import weakref
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import tensorflow as tf

from membridge.backend import PagingContext, own_work
from membridge_tensorflow.paging.functions import Functions, output_names
from membridge_tensorflow.private import paging as private
from membridge_tensorflow.reader import operators
from membridge_tensorflow.reader.bodies import Body, Op, called_by
from membridge_tensorflow.reader.builder import Builder
from membridge_tensorflow.reader.nodes import Kernel, Node, Setting, Value, constant, kernel
from membridge_tensorflow.reader.opener import Site

TWINS = {
    "RandomUniform": "StatelessRandomUniformV2",
    "RandomStandardNormal": "StatelessRandomNormalV2",
    "TruncatedNormal": "StatelessTruncatedNormalV2",
    "RandomUniformInt": "StatelessRandomUniformIntV2",
}
PHILOX = 1


class Counted:
    """The draws of an op with a stateless twin, which is given a counter from a variable.

    A draw of n numbers moves the op's Philox counter by 256 n, and so does `RngReadAndSkip`.
    """

    def __init__(self, op: Op, is_seeded: bool) -> None:
        self._op, self._is_seeded, self._name = op, is_seeded, private.unique_name("draws")
        with private.eagerly():
            self._handle = self._find()
        weakref.finalize(self, private.destroy, self._handle).atexit = False
        self.restart()

    def _find(self) -> Any:
        """The variable has a name, so that a function finds it without being passed it."""
        with tf.device("CPU:0"):
            return tf.raw_ops.VarHandleOp(dtype=tf.int64, shape=[3], shared_name=self._name)

    def restart(self) -> None:
        get = self._op.source.get_attr if self._is_seeded else lambda _: secrets.randbits(63)
        self._assign(np.array([0, get("seed2"), get("seed")], np.int64))

    def _assign(self, state: Any) -> None:
        with private.eagerly():
            tf.raw_ops.AssignVariableOp(resource=self._handle, value=state)

    def save(self) -> Callable[[], None]:
        with private.eagerly():
            state = tf.raw_ops.ReadVariableOp(resource=self._handle, dtype=tf.int64)
        return functools.partial(self._assign, state)

    def advance(self, context: Any, shape: Any, handle: Any = None) -> list[Any]:
        """The key and the counter for one draw of this shape."""
        with tf.device("CPU:0"):
            count = tf.cast(tf.reduce_prod(tf.cast(shape, tf.int64)), tf.uint64)
            handle = self._handle if handle is None else handle
            state = tf.raw_ops.RngReadAndSkip(resource=handle, alg=PHILOX, delta=count)
            return tf.split(tf.bitcast(state, tf.uint64), [2, 1])[::-1]

    def draw(self, shape: Any, *bounds: Any) -> Any:
        key, counter = self.advance(None, shape, self._find())
        named = dict(zip(("minval", "maxval"), bounds, strict=False))
        twin = getattr(tf.raw_ops, TWINS[self._op.type])
        named = named or {"dtype": self._op.dtypes[0]}
        return twin(shape=shape, key=key, counter=counter, alg=PHILOX, **named)


class Opaque:
    """The draws of an op with no twin. One kernel of its own makes them all, called from Python."""

    def __init__(self, op: Op) -> None:
        self._op = op
        # TensorFlow keeps a py_function's callback for ever, so that must not hold the op's graph.
        self._call = functools.partial(_call_weakly, weakref.ref(self))
        self.restart()

    def restart(self) -> None:
        inputs = [Value(tensor.dtype, None) for tensor in self._op.source.inputs]
        outputs = [Value(dtype, None) for dtype in self._op.dtypes]
        node = Node(self._op.kernel, inputs, outputs, Setting())
        self._function = Functions().get([node], inputs, outputs)

    def run(self, context: Any, *tensors: Any) -> Sequence[Any]:
        # Each placement of the inputs would get a kernel of its own.
        with tf.device("CPU:0"):
            inputs = [*map(tf.identity, tensors)]
        # The usual executor needs a free thread, and the calling graph may hold the only one.
        with tf.device(None), tf.experimental.function_executor_type("SINGLE_THREADED_EXECUTOR"):
            return self._function(inputs)

    def draw(self, *tensors: Any) -> Any:
        results = tf.py_function(self._call, tensors, self._op.dtypes)
        return [*map(tf.ensure_shape, results, self._op.dims)]


def _call_weakly(stream: Any, *tensors: Any) -> Any:
    return stream().run(None, *tensors)


class Draws:
    """The streams of one function or one session, by where each op stands in its graph."""

    def __init__(self, why_lost: str | None = None) -> None:
        self.why_lost = why_lost
        """The graph's own kernels have drawn, nobody knows how much, so only they can go on."""
        self.are_ahead = False
        """A session's streams have drawn, so its own kernels would repeat their numbers."""
        self._epoch = private.seed_epoch()
        self._streams: dict[str, Counted | Opaque] = {}
        self._seeded: list[Counted | Opaque] = []

    def follow_seed(self) -> None:
        """`tf.random.set_seed` restarts the kernels of every function."""
        if (epoch := private.seed_epoch()) is not self._epoch:
            self._epoch, self.why_lost = epoch, None
            self.restart("")

    def restart(self, path: str) -> None:
        for place, stream in self._streams.items():
            if place.startswith(path):
                stream.restart()

    def allow_undo(self, context: PagingContext) -> None:
        """A step that is run again must draw the same numbers, or not be run again."""
        if self.why_lost or any(isinstance(stream, Opaque) for stream in self._seeded):
            context.happened("its graph has drawn from a seeded op that cannot be rewound")
        for stream in self._seeded:
            if isinstance(stream, Counted):
                context.remember_draws(stream, stream.save)

    def _stream(self, op: Op, site: Site) -> Counted | Opaque:
        if (path := site.inside(op).path) not in self._streams:
            is_seeded = op.is_seeded and not site.xla
            stream = Counted(op, is_seeded) if op.type in TWINS else Opaque(op)
            self._streams[path] = stream
            self._seeded += [stream] * is_seeded
        return self._streams[path]

    def add(self, build: Builder, op: Op, site: Site, inputs: Sequence[Value]) -> Any:
        """The outputs of an op in segments, or None if it needs no stream.

        An op with no seed gets one too if it has a twin, since that draw can be recomputed.
        """
        if op.type not in TWINS and (site.xla or not op.is_seeded):
            return None
        if isinstance(stream := self._stream(op, site), Opaque):
            outputs = build.results(op.kernel, inputs, op.dtypes, op.dims)
            return build.add_python(op.kernel, stream.run, inputs, outputs)
        state = [Value(tf.uint64, (1,)), Value(tf.uint64, (2,))]
        counter = kernel(operators.COUNTER, role="effect")
        build.add_python(counter, stream.advance, inputs[:1], state)
        device = op.kernel.device or site.device
        twin = kernel(TWINS[op.type], device, dtype=op.dtypes[0], Tshape=inputs[0].dtype)
        inputs = [inputs[0], *state, constant(PHILOX, tf.int32), *inputs[1:]]
        return build.apply(Kernel(twin.definition, source=op.source), inputs, op.dtypes, op.dims)

    def copy(self, body: Body, site: Site) -> private.Function:
        """The body's function, with each seeded op in it and below it drawing from its stream."""
        definition, used = private.FunctionDef(), []
        definition.CopyFrom(body.definition)
        nodes, renamed = {node.name: node for node in definition.node_def}, dict[str, str]()
        for op in body.ops:
            if op.is_seeded:
                names = output_names(node := nodes[op.name])
                used.append(self._call_stream(node, op, site))
                renamed.update(zip(names, output_names(node), strict=True))
            elif op.draws and op.type not in operators.OVER_DATASETS:
                for part, called in enumerate(called_by(nodes[op.name])):
                    if op.bodies[part].draws:
                        used.append(self.copy(op.bodies[part], site.inside(op, part)))
                        called.name = used[-1].name
        for node in definition.node_def:
            node.input[:] = [renamed.get(name, name) for name in node.input]
        definition.ret.update(
            {key: renamed.get(name, name) for key, name in definition.ret.items()}
        )
        return private.Function(definition, used)

    def _call_stream(self, node: Any, op: Op, site: Site) -> Any:
        """Turn an op's node into a call of a function that draws, and return that function."""
        specs = [tf.TensorSpec(tensor.shape, tensor.dtype) for tensor in op.source.inputs]
        with own_work(), private.eagerly(), private.unrecorded():
            draw = tf.function(self._stream(op, site).draw, autograph=False)
            function = draw.get_concrete_function(*specs)
        node.op = "StatefulPartitionedCall"
        node.ClearField("attr")
        node.attr["f"].func.name = function.name
        node.attr["Tin"].list.type.extend(spec.dtype.as_datatype_enum for spec in specs)
        node.attr["Tout"].list.type.extend(dtype.as_datatype_enum for dtype in op.dtypes)
        return function
