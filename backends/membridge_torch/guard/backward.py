"""Each backward of an attempt: its loss is checked and scaled, and its gradients are backed up."""

import contextlib
import functools
import weakref
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import torch

from membridge.backend import Attempt, guard_policy, is_finite
from membridge_torch.guard import cuda_graphs, gradients, ranks
from membridge_torch.guard.profile import StepProfile
from membridge_torch.guard.state import Parts
from membridge_torch.paging.pager import active
from membridge_torch.private import guard as private

_ROOTS = (torch.Tensor, torch.autograd.graph.GradientEdge)
_DEFAULTS = {id(None), id(False)}


def as_tuple(value: Any) -> tuple[Any, ...]:
    if isinstance(value, _ROOTS):
        return (value,)
    return tuple(value.values() if isinstance(value, dict) else value)


class Backward:
    def __init__(self, attempt: Attempt, parts: Parts, outer: "Backward | None") -> None:
        self._attempt, self._parts, self._outer = attempt, parts, outer
        self.reached: set[int] = set()
        self._unwalked: Any = None
        """The root of a graph that was not searched for its leaves."""
        self._zeroed: dict[int, Callable[[], Any]] = {}
        self.lockstep = attempt.call.ranks is not None and ranks.in_lockstep(parts)
        self._profile, self._first_node = attempt.remembered(StepProfile), private.nodes_made()

    def run(
        self,
        backward: Callable[..., None],
        roots: tuple[Any, ...],
        seeds: Any,
        args: tuple[Any, ...],
        kwargs: dict[str, Any],
    ) -> None:
        attempt, scale = self._attempt, self._attempt.scale
        # An update that is made by hand, or in the middle of backward, gives no notice.
        is_announced = self._parts.optimizers or attempt.splits or attempt.call.step.is_attached
        at_once = not (self.lockstep or (is_announced and not self._profile.writes))
        attempt.backpropagates(() if self.lockstep else roots, not at_once)
        is_suspect = at_once and attempt.suspects_gradients()
        if not is_suspect and self._is_routine(roots, (*args, *kwargs.values())):
            self._unwalked = roots[0].grad_fn
            attempt.on_undo(functools.partial(gradients.clear, self._parts.tensors))
            try:
                backward(roots, seeds, *args, **kwargs)
            except BaseException:
                self.look()  # Until then, the graph keeps what it has saved.
                raise
        elif scale or self.lockstep:  # Even times zero, a weightless slice's NaN may spread.
            leaves = self.prepare(roots, args[3] if args[3:] else kwargs.get("inputs"))
            if scale != 1:
                roots, seeds = self._weigh(roots, seeds, leaves)
            graphed = any(each.sliced for each in attempt.chain) and private.uses_cuda_graphs()
            first = [leaf for leaf in leaves if leaf.grad is None] if graphed else []
            with contextlib.ExitStack() as hooks:
                for leaf in leaves if is_suspect else ():
                    hooks.enter_context(leaf.register_hook(lambda x: attempt.has_gradients([x])))
                backward(roots, seeds, *args, **kwargs)
            cuda_graphs.copy_gradients_out(first)
            if self.lockstep and attempt.call.options.nonfinite and not attempt.scales_loss:
                self._check_with_all_ranks(roots, leaves)

    def _is_routine(self, roots: tuple[Any, ...], options: tuple[Any, ...]) -> bool:
        """Searching a graph takes a fifth as long as running it on small tensors. So one that has
        as many nodes as a plain one had, and has no gradients to add to, is searched only for an
        undo."""
        attempt = self._attempt
        return (
            private.nodes_made() - self._first_node in self._profile.plain_graphs
            and not (attempt.deep_check or attempt.sliced or attempt.call.ranks or self._outer)
            and not (self.reached or self._unwalked or active.pager)
            and _DEFAULTS.issuperset(map(id, options))
            and len(attempt.chain) == len(roots) == 1
            and getattr(roots[0], "grad_fn", None) is not None
            and gradients.are_absent(self._parts.tensors)
        )

    def look(self) -> None:
        """Search the graph of a routine backward after all."""
        if self._unwalked is not None:
            (leaves, _), self._unwalked = gradients.leaves_of([self._unwalked]), None
            self.reached.update(map(id, leaves))
            for leaf in leaves:
                if id(leaf) not in self._parts.parameters and leaf.grad is not None:
                    self._learn(is_plain=False)
                    name = self._parts.name(leaf)
                    self._attempt.cannot_undo(f"backward reached {name} for the first time")

    @functools.cached_property
    def _cuts(self) -> "weakref.WeakValueDictionary[int, torch.Tensor]":
        """Leaves that are not parameters, which a weighted backward has reached."""
        return weakref.WeakValueDictionary()

    def _weigh(self, roots: Sequence[Any], seeds: Any, leaves: list[torch.Tensor]) -> Any:
        """A seed that an earlier backward left, as in `h.backward(cut.grad)`, has its weight."""
        cuts, known = () if seeds is None else self._cuts.values(), self._parts.parameters
        weighed = {id(leaf.grad) for leaf in cuts if leaf.grad is not None}
        if not known.keys() >= set(map(id, leaves)):
            self._cuts.update((id(leaf), leaf) for leaf in leaves if id(leaf) not in known)
        seeds = [None] * len(roots) if seeds is None else as_tuple(seeds)
        pairs = [
            (root, seed) if id(seed) in weighed else _scaled(root, seed, self._attempt.scale)
            for root, seed in zip(roots, seeds, strict=True)
        ]
        return zip(*pairs, strict=True)

    def _check_with_all_ranks(self, roots: Sequence[Any], leaves: list[torch.Tensor]) -> None:
        """A rank that skipped alone would leave the others waiting in their next collective."""
        losses = [root for root in roots if isinstance(root, torch.Tensor)]

        def on_any_rank(tensors: Iterable[Any]) -> bool:
            are_finite = all(map(is_finite, tensors))
            return ranks.any_rank(not are_finite, losses[0].device)

        is_loss = on_any_rank(losses)
        is_suspect = is_loss or self._attempt.call.options.nonfinite == "gradients"
        if is_suspect and on_any_rank(leaf.grad for leaf in leaves):
            self._attempt.loss_is_finite = not is_loss
            self._attempt.skip_as_not_finite()

    def prepare(self, roots: Sequence[Any], inputs: Any = None) -> list[torch.Tensor]:
        """Back up the tensors that a backward from `roots` gives gradients, and return them."""
        self.look()
        known = self._parts.parameters
        if self.lockstep == "FSDP":  # The graph holds gathered copies of these shards.
            leaves = [p for p in known.values() if p.requires_grad]
        else:
            leaves, hidden = gradients.leaves_of(roots)
            are_known = known.keys() >= set(map(id, leaves))
            self._learn(are_known and not hidden)
            if inputs is not None:
                wanted = set(map(id, as_tuple(inputs)))
                leaves, hidden = [leaf for leaf in leaves if id(leaf) in wanted], False
            if strangers := [] if are_known else [x for x in leaves if id(x) not in known]:
                self._refuse_parameters_among(strangers)
            if hidden:
                leaves = [*strangers, *(p for p in known.values() if p.requires_grad)]
        self.back_up(leaves)
        return leaves

    def _learn(self, is_plain: bool) -> None:
        profile, nodes = self._profile, private.nodes_made() - self._first_node
        if not is_plain:
            profile.odd_graphs = True
            profile.plain_graphs.clear()
        elif (
            nodes
            and not profile.odd_graphs
            and len(profile.plain_graphs) < guard_policy.MOST_GRAPHS
        ):
            profile.plain_graphs.add(nodes)

    def _refuse_parameters_among(self, strangers: list[torch.Tensor]) -> None:
        parameters = [leaf for leaf in strangers if isinstance(leaf, torch.nn.Parameter)]
        if parameters and self._attempt.call.options.rerun:
            # The function may have just built a layer, and a guard around it may know more.
            outer = [value for attempt in self._attempt.chain for value in attempt.state]
            known = Parts([*self._attempt.call.search_again(), *outer]).parameters
            for parameter in parameters:
                if id(parameter) not in known:
                    detail = f"a parameter of shape {tuple(parameter.shape)}"
                    raise self._attempt.misuse("unknown state", detail)

    def back_up(self, leaves: list[torch.Tensor]) -> None:
        """Be able to put back each gradient that is about to change."""
        absent: list[torch.Tensor] = []
        present: list[torch.Tensor] = []
        reached = self.reached
        for leaf in () if reached.issuperset(map(id, leaves)) else leaves:
            if id(leaf) not in reached:
                reached.add(id(leaf))
                (absent if leaf.grad is None else present).append(leaf)
        outer = self._outer
        while outer is not None:
            outer.reached |= reached
            outer = outer._outer
        if absent:
            self._attempt.on_undo(gradients.save_absent(absent))
        if present:
            self._save_earlier_gradients(present)

    def cleared(self, leaf: torch.Tensor) -> None:
        """The step is filling this gradient with zeros, which need no copy."""
        self._zeroed[id(leaf)] = weakref.ref(leaf.grad)

    def _save_earlier_gradients(self, leaves: list[torch.Tensor]) -> None:
        attempt, pager = self._attempt, active.pager
        pages = pager is not None and attempt.call.options.spill is not False
        if attempt.trial:
            return attempt.on_undo(gradients.set_aside(leaves))
        zeroed = {id(x) for x in leaves if self._zeroed.pop(id(x), int)() is x.grad}
        for leaf in (x for x in leaves if id(x) in zeroed):
            attempt.remember(("gradient", id(leaf)), gradients.save_present, leaf, _as_zeros)
        leaves = [leaf for leaf in leaves if id(leaf) not in zeroed]
        if not leaves:
            return
        if attempt.may_copy(0 if pages else sum(p.numel() * p.element_size() for p in leaves)):
            keep = pager.keep if pager and pages else gradients.keep_in_place
            for leaf in leaves:
                attempt.remember(("gradient", id(leaf)), gradients.save_present, leaf, keep)
        else:
            attempt.cannot_undo("earlier gradients were added to, with no room for a copy of them")


def _as_zeros(gradient: torch.Tensor) -> Callable[[], torch.Tensor]:
    return lambda: gradient.new_zeros(())


def _scaled(root: Any, seed: Any, scale: float) -> tuple[Any, Any]:
    """The loss is scaled on its way in. Scaling `.grad` afterwards overflows in float16."""
    if seed is not None:
        return root, seed * scale
    if not isinstance(root, torch.Tensor):  # An edge. torch gives the seed the loss's own type.
        return root, torch.tensor(scale, dtype=torch.float64)
    # No seed is made up, since the first one makes torch import 30 MB of modules.
    if torch.is_grad_enabled() and not torch.is_inference_mode_enabled():
        return root * scale, None
    with torch.inference_mode(False), torch.enable_grad():
        return root * scale, None
