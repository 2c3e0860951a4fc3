"""The tensors that hold memory at one moment, by kind and by owner. It keeps none alive."""

import functools
import re
from collections.abc import Callable, Hashable, Iterable
from typing import Any, Literal, NamedTuple

from membridge import _backends
from membridge._arrays.values import is_numpys, shape_of
from membridge._growth import census, objects
from membridge._growth.protocol import Details, Held, Holdings, holdings
from membridge._memory import process
from membridge._objects.walk import Pairs, Place, walk

Kind = Literal["weights", "gradients", "optimizer state", "activations", "data"]

GRAPH = "what autograd saved"
_MOST_OBJECTS, _MOST_ITEMS = 200_000, 50_000
# JAX and numpy have no type for weights, so the names on the way to an array tell its kind.
_NAMES: dict[Kind, re.Pattern[str]] = {
    "optimizer state": re.compile(r"(?i)(?<![a-z])(opt|optim|optimizer|adam|momentum)(?![a-z])"),
    "gradients": re.compile(r"(?i)(?<![a-z])grad(s|ients?)?(?![a-z])"),
    "weights": re.compile(
        r"(?i)(?<![a-z])(w\d*|params?|parameters|weights?|variables|kernel|theta|model)(?![a-z])"
    ),
}


class Holding(NamedTuple):
    kind: Kind
    owner: str
    """The path from a variable, such as `model.fc.weight`."""
    bytes: int
    shape: tuple[int, ...] = ()
    pool: str = "host"
    is_trained: bool = False
    lasts: bool = True
    """Whether the tensor outlives the functions that were running."""
    address: int | None = None
    absent: int = 0
    """The bytes beside `bytes` that are paged, mapped from a file, or not yet touched."""

    def resident(self, counts_files: bool = False) -> int:
        """Its bytes in the pool."""
        if self.pool != "host" or self.address is None:
            return self.bytes
        return round(self.bytes * process.resident_share(self.address, self.bytes, counts_files))


class Inventory:
    """What several variables share goes to the one that is added first."""

    def __init__(self, found: Callable[[Any, Any, Hashable, Holding], None] | None = None) -> None:
        """`found` is told of each tensor, with its backend and its storage."""
        self._found = found
        self.holdings: dict[Hashable, Holding] = {}
        self.states_per_weight = 0
        """The tensors that the optimizer keeps for each weight, once it has made its first step."""
        self.weights_in_graph = 0
        self._opened: set[int] = set()
        self._nodes: set[Any] = set()
        self._opener = functools.cache(objects.opener)
        self._backend = functools.cache(_backend_of)

    def branch(self) -> "Inventory":
        """A copy, to learn what one more variable would add."""
        other = Inventory()
        other.holdings, other._opened = dict(self.holdings), set(self._opened)
        other._nodes = set(self._nodes)
        return other

    def keep_resident(self) -> None:
        """From now on, count only the part of each tensor that is in its pool."""
        for key, each in self.holdings.items():
            size = each.resident()
            self.holdings[key] = each._replace(bytes=size, address=None, absent=each.bytes - size)

    def add(self, roots: Pairs, default: Kind, lasts: bool, depth: int = 32) -> None:
        """`default` is the kind of a tensor that neither its type nor its name tells."""

        def inside(place: Place) -> Pairs:
            kind: Any = type(place.value)
            if len(place.path) >= depth or id(place.value) in self._opened:
                return ()
            self._opened.add(id(place.value))
            if str(kind.__module__).startswith(optimizers) and "adam" in kind.__name__.lower():
                self.states_per_weight = 2
            is_closed = self._backend(kind) or any(each.is_opaque(kind) for each in holdings())
            opener = None if is_closed else self._opener(kind)
            try:
                return list(opener(place.value, _MOST_ITEMS).children) if opener else ()
            except RuntimeError:  # Another thread is changing the container.
                return ()

        optimizers = optimizer_modules()
        for path, value, _ in walk(roots, inside, _MOST_OBJECTS):
            if backend := self._backend(type(value)):  # type: ignore[arg-type]
                self._add_tensor(value, backend, "".join(path), default, lasts)

    def _add_tensor(
        self, tensor: Any, backend: Holdings, owner: str, default: Kind, lasts: bool
    ) -> None:
        if (held := backend.measure(tensor)) is None:
            return
        details = backend.details(tensor) or Details()
        if held.storage not in self.holdings:
            kind = _kind(held, details, owner, default)
            is_trained = kind == "weights" and details.is_trained is not False
            # `shape_of` knows no variables, since they are not arrays.
            shape = shape_of(tensor) or tuple(getattr(tensor, "shape", ()))
            figures = held.bytes, shape, details.pool, is_trained, lasts, details.address
            self.holdings[held.storage] = Holding(kind, owner, *figures)
            if self._found is not None:
                self._found(tensor, backend, held.storage, self.holdings[held.storage])
        if details.gradient is not None:
            self._add_tensor(details.gradient, backend, f"{owner}.grad", "gradients", lasts)
        if held.node is not None and held.node not in self._nodes:
            graph = backend.walk_graph([held.node], self._nodes, set(), census.MOST_NODES, True)
            self.weights_in_graph += graph.weights
            for storage, size in graph.saved.items():
                saved = Holding("activations", GRAPH, size, pool=details.pool, lasts=lasts)
                self.holdings.setdefault(storage, saved)


class _Numpy:
    """Stands in for a backend's `holdings`."""

    measure = staticmethod(census.measure_numpy)
    after_gradient = staticmethod(lambda array, hook: None)

    @staticmethod
    def details(array: Any) -> Details:
        is_whole = array.flags.c_contiguous and array.nbytes == getattr(array.base, "nbytes", 0)
        return Details(address=array.ctypes.data if is_whole or array.base is None else None)


def _backend_of(kind: type) -> Any:
    found = next((each for each in holdings() if each.is_tensor(kind)), None)
    return found or (_Numpy if is_numpys(kind, "ndarray") else None)


def _kind(held: Held, details: Details, owner: str, default: Kind) -> Kind:
    if held.node is not None:
        return "activations"
    if details.is_trained or default == "gradients":
        return "weights" if details.is_trained else default
    named = next((kind for kind, names in _NAMES.items() if names.search(owner)), None)
    if held.is_weight:
        return named if named == "optimizer state" else "weights"
    # A layer's `weights` may well be those of its attention.
    return default if default == "activations" and details.is_trained is False else named or default


def optimizer_modules() -> tuple[str, ...]:
    return tuple(name for steps in _backends.parts("steps") for name in steps.OPTIMIZER_MODULES)


def total(found: Iterable[Holding], *kinds: Kind) -> int:
    return sum(each.bytes for each in found if not kinds or each.kind in kinds)
