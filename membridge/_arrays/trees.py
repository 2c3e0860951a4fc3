"""Nested containers, opened one level at a time.

optree knows the standard containers and a backend knows its framework's. Dataclasses and other
mappings (a tokenizer's output, a model's output) are opened here, since neither library opens a
class that was not registered with it. Dicts keep their order, and None is a leaf, as is an object
of a class that sets `membridge_leaf`.
"""

import contextlib
import copy
import dataclasses
import functools
import operator
from collections.abc import Callable, Collection, Iterator, Mapping, MutableMapping, Sequence
from typing import Any, NamedTuple

import optree

from membridge import _backends
from membridge._errors import UsageError

Path = tuple[Any, ...]

MOST_DEPTH = 100
"""Containers within containers. Python's stack has room for several calls at each such level."""


class Node(NamedTuple):
    """An opened container. `rebuild(children)` makes a new one like it."""

    keys: Sequence[Any]
    children: Sequence[Any]
    rebuild: Callable[[list[Any]], Any]


Opener = Callable[[Any], Node]


def open_node(tree: Any) -> Node | None:
    """The children of `tree`, or None if it is a leaf."""
    opener = _opener(type(tree))  # type: ignore[arg-type]
    return None if opener is None else opener(tree)


def check_depth(tree: Any, name: str, path: Path = (), above: tuple[Any, ...] = ()) -> None:
    """Refuse a tree that contains itself or is too deep. `name` is what the user calls it."""
    if (node := open_node(tree)) is not None:
        check_place(tree, name, path, above)
        for key, child in zip(node.keys, node.children, strict=True):
            if _opener(type(child)) is not None:  # type: ignore[arg-type]
                check_depth(child, name, (*path, key), (*above, tree))


def check_place(container: Any, name: str, path: Path, above: Sequence[Any]) -> None:
    if any(container is outer for outer in above):
        raise UsageError(
            f"{name} contains itself, at {describe(name, path)}. Remove that reference."
        )
    if len(above) >= MOST_DEPTH:
        raise UsageError(
            f"{name} is nested too deeply: {describe(name, path[:3])}... goes past the limit of "
            f"{MOST_DEPTH} levels. Flatten it, for example into a list."
        )


@contextlib.contextmanager
def explaining_depth(tree: Any, name: str) -> Iterator[None]:
    """For a block that recurses into `tree`, where checking it first would cost too much."""
    try:
        yield
    except RecursionError:
        _blame(tree, name)
        raise


def _blame(tree: Any, name: str = "a value") -> None:
    try:
        check_depth(tree, name)
    except UsageError as error:
        raise error from None  # Without the thousand frames of the RecursionError.


def walk(tree: Any) -> Iterator[tuple[Path, Any]]:
    """Each leaf with the keys that lead to it."""
    with explaining_depth(tree, "a value"):
        yield from _walk(tree, ())


def _walk(tree: Any, path: Path) -> Iterator[tuple[Path, Any]]:
    node = open_node(tree)
    if node is None:
        yield path, tree
    else:
        for key, child in zip(node.keys, node.children, strict=True):
            yield from _walk(child, (*path, key))


def leaves(tree: Any) -> list[Any]:
    found: list[Any] = []
    try:
        _gather(tree.values() if type(tree) is dict else (tree,), found)
    except RecursionError:
        _blame(tree)
        raise
    return found


def _gather(trees: Collection[Any], found: list[Any]) -> None:
    if not any(map(_opener, map(type, trees))):  # Most containers hold only leaves.
        return found.extend(trees)
    for tree in trees:
        kind: Any = type(tree)
        if kind is dict:
            _gather(tree.values(), found)
        elif kind is tuple or kind is list:
            _gather(tree, found)
        elif (opener := _opener(kind)) is None:
            found.append(tree)
        else:
            _gather(opener(tree).children, found)


def map_leaves(function: Callable[[Any], Any], tree: Any) -> Any:
    """`tree` with `function` applied to each leaf. A container with no changed leaf is reused."""
    try:
        return _map(function, tree)
    except RecursionError:
        _blame(tree)
        raise


def _map(function: Callable[[Any], Any], tree: Any) -> Any:
    if (opener := _opener(type(tree))) is None:  # type: ignore[arg-type]
        return function(tree)
    node = opener(tree)
    children = [_map(function, child) for child in node.children]
    return tree if all(map(operator.is_, children, node.children)) else node.rebuild(children)


def describe(root: str, path: Path) -> str:
    """A path as the user would write it: `batch['image'][0]`."""
    return root + "".join(f"[{key!r}]" for key in path)


@functools.lru_cache(maxsize=1024)
def _opener(kind: type) -> Opener | None:
    if kind is tuple or kind is list:
        return lambda tree: Node(range(len(tree)), tree, kind)
    if kind is dict:
        return _open_dict
    if kind is type(None) or getattr(kind, "membridge_leaf", None) is True:
        return None
    backends = _backends.parts("arrays")
    if any(arrays.owns(kind) for arrays in backends):
        return None
    if optree.is_namedtuple_class(kind):
        return lambda tree: Node(tree._fields, tree, lambda children: kind(*children))
    for arrays in backends:
        if (opener := arrays.opener(kind)) is not None:
            return opener
    if issubclass(kind, MutableMapping):
        return _open_mapping
    if dataclasses.is_dataclass(kind):
        return _open_dataclass
    if issubclass(kind, Mapping):
        return functools.partial(_open_dict, kind=kind)
    if optree.register_pytree_node.get(kind) is not None:
        return _open_registered
    if issubclass(kind, list):
        return lambda tree: Node(range(len(tree)), tree, kind)
    return None


def _open_dict(tree: Any, kind: Any = dict) -> Node:
    keys = list(tree)
    return Node(keys, list(tree.values()), lambda new: kind(dict(zip(keys, new, strict=True))))


def _open_mapping(tree: Any) -> Node:
    keys = list(tree)

    def rebuild(children: list[Any]) -> Any:
        new = copy.copy(tree)
        # A shallow copy of a hand-written mapping still shares the dict that holds its items.
        for name, value in list(getattr(new, "__dict__", {}).items()):
            if type(value) is dict:
                vars(new)[name] = dict(value)
        for key, child in zip(keys, children, strict=True):
            new[key] = child
        return new

    return Node(keys, [tree[key] for key in keys], rebuild)


def _open_dataclass(tree: Any) -> Node:
    names = [field.name for field in dataclasses.fields(tree) if hasattr(tree, field.name)]

    def rebuild(children: list[Any]) -> Any:
        new = copy.copy(tree)
        for name, child in zip(names, children, strict=True):
            object.__setattr__(new, name, child)
        return new

    return Node(names, [getattr(tree, name) for name in names], rebuild)


def _open_registered(tree: Any) -> Node:
    children, structure = optree.tree_flatten(
        tree, is_leaf=lambda child: child is not tree, none_is_leaf=True
    )
    return Node(structure.entries(), children, structure.unflatten)
