"""What a backend's `growth`, `holdings` and `progress` modules provide."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, Literal, NamedTuple, Protocol

from membridge import _backends

Hook = AbstractContextManager[Any]
Cause = Literal["new", "shape", "dtype", "value", "object", "structure", "other"]
Event = Literal["step", "batch", "backward", "failure"]
"""A training step, a batch without training, a backward pass, or one that ran out of memory."""


class Argument(NamedTuple):
    """One leaf of a call: an array's type and shape, or the text of a Python value."""

    text: str
    is_array: bool


Signature = Mapping[str, Argument]


class Change(NamedTuple):
    """Why something was built. `text` is empty if there is nothing to compare it with."""

    cause: Cause
    text: str
    fix: str


class Build(NamedTuple):
    """An op that is about to join a graph, or a function about to be traced or compiled.

    Of kind "cache", it is an entry that the framework is about to cache for good. No lock minds it.
    """

    kind: Literal["ops", "recompile", "cache"]
    what: str
    """A clause: "`step` was traced"."""
    key: Hashable
    """The same for functions made from the same source, or for ops of the same graph."""
    explain: Callable[[], Change]
    """Valid only while the build is being reported."""
    location: str | None = None
    """The user's "file:line", if that is not on the stack."""
    transient: bool = False
    """The build is freed with an object that healthy loops make each epoch, like a dataset."""
    exhausted: bool = False
    """The framework now gives up compiling this function."""
    culprits: tuple[str, ...] = ()
    """Functions whose call, elsewhere in the user's file, is the cause."""


class Advice(NamedTuple):
    """What is known of memory that a library keeps."""

    cause: str
    fix: str
    culprits: tuple[str, ...] = ()
    """The keywords or functions in the user's file that ask for it."""


class Growth(Protocol):
    """The module may also have `LATE_IMPORTS`, and the functions of `Graphs`."""

    def hooks(self, report: Callable[[Build], None]) -> Sequence[Hook]:
        """While these are entered, `report` precedes each build in any thread, and may raise.

        They are entered and left many times, one entry at a time.
        """

    def variants(self) -> Mapping[Hashable, int]:
        """How many traces or compiles are cached for each `Build.key`."""


class Graphs(Protocol):
    """The rest of `growth`, for a framework whose graphs outlive the steps and can gain ops."""

    def default_graph_size(self) -> int:
        """The ops in the default graph. 0 if there is none."""

    def newest_op(self) -> Build | None:
        """How the user's code made that graph's last op. Asked only when it has grown."""

    def graph_key(self, graph: Any) -> Hashable | None:
        """The `Build.key` of this graph's ops. None if it is no graph of this framework."""

    def freeze(self, graph: Any) -> Callable[[], None] | None:
        """Finalize `graph` (None: the default graph, if in use), and return what undoes that."""


class Held(NamedTuple):
    """What one tensor keeps alive."""

    storage: Hashable
    """The same for views of the same memory."""
    bytes: int
    elements: int
    """0 for a scalar."""
    node: Any = None
    """Its node in the autograd graph."""
    mark: tuple[int, int] = (0, 0)
    """Names its place in that graph without keeping it alive. Later places sort later."""
    is_weight: bool = False


class Details(NamedTuple):
    """What the diagnosis and the report also ask about a tensor."""

    pool: str = "host"
    address: int | None = None
    """Where its memory begins, if that is on the host."""
    is_trained: bool | None = None
    """None if the framework's tensors do not tell."""
    gradient: Any = None


class Graph(NamedTuple):
    """The part of an autograd graph that a walk was the first to reach."""

    nodes: int
    bytes: int
    marks: set[tuple[int, int]]
    saved: Mapping[Hashable, int] = {}
    """The bytes of each storage that was weighed."""
    weights: int = 0
    """How many it leads to."""


class Holdings(Protocol):
    """The module may add `HIDDEN_NAMES`, `GATHERERS`, `shape_cache` and `gradient_with_a_graph`.

    Its `CURES` may word the changes "no_grad", "donate" and "jit" for the diagnosis.
    """

    def is_tensor(self, kind: type) -> bool: ...

    def is_opaque(self, kind: type) -> bool:
        """Is this one of the framework's large objects that hold none of the user's tensors?"""

    def measure(self, tensor: Any) -> Held | None:
        """None if it holds no memory. It must not wait for a device."""

    def details(self, tensor: Any) -> Details | None:
        """The core asks for these only while no backward pass is running."""

    def after_gradient(self, weight: Any, hook: Callable[[Any], None]) -> Hook | None:
        """Until the result is left, `hook(weight)` follows each change of the weight's gradient."""

    def walk_graph(
        self, nodes: Iterable[Any], seen: set[Any], marks: set[Any], limit: int, quiet: bool
    ) -> Graph:
        """Measure up to `limit` nodes not yet `seen`, and tell which of `marks` it came across.

        Only frameworks whose `Held` has a node need it. Unless `quiet`, a backward pass may be
        running.
        """


class Progress(Protocol):
    def hooks(self, tick: Callable[..., None]) -> Sequence[Hook]:
        """While these are entered, `tick(source)` follows each call that may be a step.

        `tick(source, event)` tells of any other `Event`.
        """


def growth() -> tuple[Growth, ...]:
    return _backends.parts("growth")


def graphs() -> tuple[Graphs, ...]:
    return tuple(part for part in _backends.parts("growth") if hasattr(part, "freeze"))


def hidden_names() -> set[str]:
    """Attributes whose items users reach as attributes of the owner."""
    return {name for backend in holdings() for name in getattr(backend, "HIDDEN_NAMES", ())}


def gatherers() -> dict[str, Advice]:
    """By module name: why that library's loop gathers every batch's results."""
    return {k: v for backend in holdings() for k, v in getattr(backend, "GATHERERS", {}).items()}


def shape_caches() -> list[Advice]:
    """The caches that now keep something for each new shape, and report no build for it."""
    found = (backend.shape_cache() for backend in holdings() if hasattr(backend, "shape_cache"))
    return [advice for advice in found if advice is not None]


def holdings() -> tuple[Holdings, ...]:
    return _backends.parts("holdings")


def progress() -> tuple[Progress, ...]:
    return _backends.parts("progress")
