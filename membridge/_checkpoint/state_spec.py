"""What a session's `build` returned, and the state that it should have returned too."""

import json
import types
from collections.abc import Callable, Iterator
from typing import Any

import xxhash

from membridge._arrays import trees
from membridge._checkpoint import attributes, containers, values
from membridge._checkpoint.captured import Captured
from membridge._checkpoint.encode import Encoder, Node, is_self_contained, outline
from membridge._checkpoint.protocol import Array, Parts
from membridge._errors import UsageError


class StateSpec:
    """What `build` returned. Making one shows at once whether all of it can be saved."""

    def __init__(self, build: Callable[[], Any], state: Any) -> None:
        if not isinstance(state, dict) or not all(isinstance(name, str) for name in state):
            raise UsageError(
                "build() must return a dict with strings as keys, such as "
                f'{{"model": model, "step": step}}, not a {values.type_name(state)}.'
            )
        encoder = Encoder(originals={})
        node = encoder.encode(state)
        self.digest = xxhash.xxh3_64_hexdigest(json.dumps(outline(node)).encode())
        # An id is reused only once nothing refers to its object, and then no one can tell.
        self.originals = {path: id(value) for path, value in mutables(state)}
        self._attributes: dict[trees.Path, int | None] = {}
        """For each of the layers' attributes, a digest if it holds only plain values."""
        for path, model, _ in encoder.models:
            for place, slot in attributes.slots(model).items():
                where = attributes.path_of(path, place)
                self._attributes[where] = attributes.digest(slot.value) if slot.is_plain else None
                for inner, value in mutables({where[-1]: slot.value}, where[:-1]):
                    self.originals[inner] = id(value)
        self._classless = [
            name
            for name, child in zip(state, node["values"], strict=True)
            if is_self_contained(child)
        ]
        self._structure = {path: attributes.structure(model) for path, model, _ in encoder.models}
        self.captured = Captured(build, state)
        for name, variable in self.captured.variables(state).items():
            self.originals[name, "value"] = id(variable.value)

    def encode(
        self, state: dict[str, Any], loop: types.CodeType | None, encoder: Encoder
    ) -> tuple[Node, Node, list[str]]:
        """The node of the state, that of its functions' variables, and what neither holds."""
        lost: list[str] = []
        captured = self.captured.due(state, loop, lost)
        # One call encodes both, since an optimizer in one may link to a model in the other.
        node = encoder.encode(state | captured)
        pairs = dict(zip(node["keys"], node["values"], strict=True))
        node |= {"keys": list(state), "values": [pairs[name] for name in state]}
        self._check(node)
        self._add_attributes(encoder, lost)
        return node, {name: pairs[name] for name in captured}, lost + encoder.caveats("session")

    def rewired(self, state: dict[str, Any]) -> list[str]:
        """How the models' layers, hooks and functions differ from those that `build` made."""
        encoder, found = Encoder(originals={}), []
        encoder.encode(state)
        for path, model, _ in encoder.models:
            if (built := self._structure.get(path)) is not None:
                parts, functions = attributes.structure(model)
                gone = (built[0] - parts) + (built[1] - functions)
                changes = [f"lost {x}" for x in gone] + [f"got {x}" for x in functions - built[1]]
                found += [f"{trees.describe('session', path)} has {x}" for x in changes]
        return found

    def _add_attributes(self, encoder: Encoder, lost: list[str]) -> None:
        """Add to each model's node what its layers keep outside their framework's books."""
        met = {id(value) for _, value, opened in encoder.found if not isinstance(opened, Array)}
        for path, model, node in encoder.models:  # The list grows if an attribute holds a model.
            saved = []
            for place, slot in attributes.slots(model).items():
                where = attributes.path_of(path, place)
                if id(slot.value) in met or not self._is_due(where, place, slot, encoder):
                    continue
                try:
                    saved.append([place, encoder.encode_attribute(slot.value, where)])
                except UsageError:
                    lost.append(attributes.lost(path, place, values.type_name(slot.value), "saved"))
                met |= {id(slot.value)} if attributes.is_object(slot.value) else set()
            node |= {"attributes": saved} if saved else {}

    def _is_due(
        self, where: trees.Path, place: trees.Path, slot: attributes.Slot, encoder: Encoder
    ) -> bool:
        if slot.is_plain:
            built = self._attributes.get(where, 0)
            if built is None:  # It had arrays at first, and has been emptied.
                return True
            return attributes.is_restored(place, slot) and built != attributes.digest(slot.value)
        opened = values.open_quietly(slot.value)
        if isinstance(opened, Parts) or (isinstance(opened, Array) and opened.handles):
            return encoder.has_unsaved_state(slot.value)
        return True

    def _check(self, node: Any) -> None:
        """Refuse to write a checkpoint that a new `build()` could not load."""
        for name, child in zip(node["keys"], node["values"], strict=True):
            if name in self._classless and not is_self_contained(child):
                raise UsageError(
                    f"session[{name!r}] now holds an object that a checkpoint cannot make, and "
                    "build() gives it only arrays and plain values. Make the object in build()."
                )


def mutables(tree: Any, path: trees.Path = ()) -> Iterator[tuple[trees.Path, Any]]:
    """The containers and arrays in `tree` that a load could either fill or replace."""
    node = containers.open_container(tree)
    for key, child in zip(node.keys, node.children, strict=True) if node else ():
        opened = values.open_value(child)
        if opened is None:
            if isinstance(child, set) or containers.filler(child) is not None:
                yield (*path, key), child
            yield from mutables(child, (*path, key))
        elif isinstance(opened, Array) and opened.in_place and not opened.handles:
            yield (*path, key), child
