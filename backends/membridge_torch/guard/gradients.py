"""`.grad`: finding where a backward will write, and putting back what was there."""

import operator
import weakref
from collections.abc import Callable, Iterable
from typing import Any

import torch

from membridge_torch.guard.state import Checksums, Restore, is_plain
from membridge_torch.private import guard as private

_GRAD, _NONE = operator.attrgetter("grad"), {type(None)}


def leaves_of(roots: Iterable[Any]) -> tuple[list[torch.Tensor], bool]:
    """The leaves under these tensors, edges or nodes, and whether a backward may reach more.

    A reentrant checkpoint builds its part of the graph only during the backward.
    """
    leaves, seen, pending = [], set[Any]([None]), []
    for root in roots:
        node = root.grad_fn if isinstance(root, torch.Tensor) else getattr(root, "node", root)
        if node is not None:
            pending.append(node)
        elif root.requires_grad:
            leaves.append(root)
    for node in pending:
        edges = node.next_functions
        if not edges and (leaf := getattr(node, "variable", None)) is not None:
            leaves.append(leaf)
        for following, _ in edges:
            if following not in seen:
                seen.add(following)
                pending.append(following)
    return leaves, any(issubclass(kind, private.PythonNode) for kind in {*map(type, pending)})


def are_absent(leaves: Iterable[torch.Tensor]) -> bool:
    return _NONE.issuperset(map(type, map(_GRAD, leaves)))


def clear(leaves: Iterable[torch.Tensor]) -> None:
    for leaf in leaves:
        leaf.grad = None


def save_absent(leaves: list[torch.Tensor]) -> Restore:
    # A leaf that is made from each slice, as in a gradient penalty, must not outlive it.
    references = list(map(weakref.ref, leaves))

    def restore() -> None:
        for reference in references:
            if (leaf := reference()) is not None:
                leaf.grad = None

    return restore


def save_present(
    leaf: torch.Tensor, keep: Callable[[torch.Tensor], Callable[[], torch.Tensor]]
) -> Restore:
    """`keep(tensor)` copies it somewhere, and returns what fetches the copy."""
    gradient = leaf.grad
    assert gradient is not None
    fetch = keep(gradient.detach())

    def restore() -> None:
        # The same tensor goes back, since it may be a view of a bucket or known to the user.
        with torch.no_grad():
            gradient.copy_(fetch())
        leaf.grad = gradient

    return restore


def keep_in_place(tensor: torch.Tensor) -> Callable[[], torch.Tensor]:
    copy = tensor.clone()
    return lambda: copy


def set_aside(leaves: Iterable[torch.Tensor]) -> Restore:
    held = [(leaf, leaf.grad) for leaf in leaves]
    clear(leaf for leaf, _ in held)

    def restore() -> None:
        for leaf, gradient in held:
            leaf.grad = gradient

    return restore


class Tampering:
    """Sees gradients being cleared, replaced or changed in place by anything but a backward."""

    def __init__(self, leaves: Iterable[torch.Tensor], thorough: bool) -> None:
        self._leaves, self._thorough = list(leaves), thorough
        self._sentinels: list[tuple[torch.Tensor, torch.Tensor]] = []

    def start(self) -> None:
        # Clearing a gradient that is None leaves no mark, so give each a zero of no size.
        for leaf in self._leaves if self._thorough else ():
            if leaf.grad is None and leaf.requires_grad and is_plain(leaf):
                self._sentinels.append((leaf, leaf.new_zeros(()).expand_as(leaf)))
                leaf.grad = self._sentinels[-1][1]
        self.mark()

    def mark(self) -> None:
        present = [gradient for gradient in map(_GRAD, self._leaves) if gradient is not None]
        self._marks = [*map(id, present)], private.versions(present)
        self._checksums = Checksums(present) if self._thorough else None

    def look(self, pending: Any, refuse: Callable[[], object]) -> None:
        """Call `refuse` if it has happened. What only a checksum shows may come to light later."""
        marks, checksums = self._marks, self._checksums
        self.mark()
        self.remove_sentinels()
        if marks != self._marks:
            refuse()
        elif checksums is not None and self._checksums is not None:
            pending.unless_finite(
                [checksums.nan_if_any_differs(self._checksums)], refuse, later=True
            )

    def remove_sentinels(self) -> None:
        while self._sentinels:
            leaf, sentinel = self._sentinels.pop()
            if leaf.grad is sentinel:
                leaf.grad = None
