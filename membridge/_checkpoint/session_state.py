"""A session's state: built, saved, dropped, and built and loaded again."""

import types
from collections.abc import Callable
from typing import Any, NamedTuple

from membridge._checkpoint import generators, layout
from membridge._checkpoint.archive import Archive, Share, Tensors
from membridge._checkpoint.captured import LOOP
from membridge._checkpoint.encode import Encoder, Node, is_self_contained
from membridge._checkpoint.errors import Inexact, refuse
from membridge._checkpoint.position import Position, Script
from membridge._checkpoint.protocol import Opaque, resetters
from membridge._checkpoint.restore import Restorer
from membridge._checkpoint.stale_references import StaleReferences
from membridge._checkpoint.state_spec import StateSpec
from membridge._errors import UsageError
from membridge._growth import after_reset, before_reset
from membridge._memory.readings import release
from membridge._own_work import own_work

_REWIRED = ", and a checkpoint holds no hooks, functions or layers. Make that change in build()."


class Moment(NamedTuple):
    """Where a run is, and its generators there."""

    position: Position
    script: Script
    generators: generators.States


class SessionState:
    def __init__(
        self, build: Callable[[], dict[str, Any]], archive: Archive, inexact: Inexact
    ) -> None:
        self._build, self._archive, self._inexact = build, archive, inexact
        self.lost: list[str] = []
        """What the checkpoint that was last written or loaded does not bring back."""
        self.loop: types.CodeType | None = None
        """The function or module that last called `steps`."""
        self._rewired: list[str] = []
        self._before_build = generators.snapshot()
        self._state: dict[str, Any] | None = None
        self._stale: list[StaleReferences] = []
        self._kept: dict[str, Any] = {}

    @property
    def is_built(self) -> bool:
        """False after a reset that failed half-way."""
        return self._state is not None

    def current(self) -> dict[str, Any]:
        if self._state is None:
            self._rebuild()
        assert self._state is not None
        return self._state

    def require(self, find_differences: Callable[[], list[str]]) -> None:
        """Raise on every rank if one finds a reason why the run would differ."""
        self._archive.together(lambda: refuse(find_differences(), self._inexact))

    def not_resumed(self) -> list[str]:
        """What the run had before a restart, and has not now that the script has caught up."""
        now = self._spec.rewired(self.current()) if self._rewired else []
        return self.lost + [
            f"Before the restart, {x}{_REWIRED}" for x in self._rewired if x not in now
        ]

    def not_kept(self) -> list[str]:
        """What a reset would lose, once the state has been saved."""
        return self.lost + [change + _REWIRED for change in self._rewired]

    def diverged(self) -> list[str]:
        with own_work():
            found = [reason for stale in self._stale for reason in stale.diverged(self.current())]
        self._stale = [stale for stale in self._stale if stale.has_survivors()]
        return found

    def own_generators(self) -> dict[str, Opaque]:
        return self._generators_in(self.current())

    def _generators_in(self, state: dict[str, Any]) -> dict[str, Opaque]:
        captured = self._spec.captured.variables(state, self.loop)
        return generators.in_state(state | {name: x.value for name, x in captured.items()})

    def start(self) -> Moment | None:
        """Build, and load the newest checkpoint if there is one. Returns when that was written."""
        if (share := self._archive.find()) is None:
            self._state = self._archive.together(self._built)
            return None
        with share.reader:
            record = _record_in(share)
            self._before_build = record["before_build"]
            state = self._archive.together(self._built)
            after_build = generators.snapshot(self._generators_in(state))
            self._archive.together(lambda: self._load(share, state))
        if record["position"].call:
            # What the script draws on its way to the loop, such as a split, comes out as before.
            generators.restore(after_build, self.own_generators())
        else:
            generators.restore(record["generators"])
        return Moment(record["position"], record["script"], record["generators"])

    def save(self, moment: Callable[[], Moment]) -> None:
        with own_work():
            self._archive.write(lambda: self._describe(moment()))

    def reload(self) -> None:
        state, share = self.current(), self._archive.open()
        with share.reader:
            self._archive.together(lambda: self._load(share, state))

    def renew(self, in_use: Any) -> None:
        """Replace the state, which has just been saved, except for the loader that is `in_use`."""
        if self._state is not None:
            before_reset()
            self._drop(in_use)
        with generators.kept():  # Clearing may import modules, and some draw when imported.
            self._archive.together(self._clear)
        self._rebuild()

    def _built(self) -> dict[str, Any]:
        # What build() draws and no checkpoint holds, such as a fixed projection, is as before.
        generators.restore(self._before_build)
        with own_work():
            state = self._build()
            self._spec = StateSpec(self._build, state)
        return state  # Not a copy: its functions may assign to it.

    def _describe(self, moment: Moment) -> tuple[dict[str, Node], Tensors]:
        encoder = Encoder(self._spec.originals)
        state, captured, self.lost = self._spec.encode(self.current(), self.loop, encoder)
        self._rewired = self._spec.rewired(self.current())
        record = {
            "position": vars(moment.position),
            "script": vars(moment.script),
            "generators": moment.generators,
            "before_build": self._before_build,
            "build": self._spec.digest,
            "lost": self.lost,
            "rewired": self._rewired,
        }
        session = encoder.encode(record, (layout.SESSION,))
        if not is_self_contained(session):
            raise UsageError("The iterable's state_dict() may hold only arrays and plain values.")
        return {"state": state, "session": session, "captured": captured}, encoder.tensors

    def _load(self, share: Share, state: dict[str, Any]) -> None:
        record = _record_in(share)
        with own_work():
            restorer = Restorer(share.decoder(), self._spec.originals)
            variables = self._spec.captured.variables(state, self.loop) if share.captured else {}
            loads = [
                restorer.plan_variable(
                    name, node, x.opened() if (x := variables.get(name)) else None
                )
                for name, node in share.captured.items()
                if name in variables or not name.startswith(LOOP)  # The loop may be still to come.
            ]
            del variables
            load = restorer.plan(share.state, state, record["build"] == self._spec.digest)
            self._state = None
            state.update(dict.fromkeys(state))  # Immutable arrays go before their successors come.
            self._state = load()
            for load in loads:
                load()
        self.lost, self._rewired = record.get("lost", []) + restorer.lost, record.get("rewired", [])
        if share.ranks != self._archive.ranks.size:
            self.lost.append(
                f"The checkpoint was written by {share.ranks} processes and is resumed by "
                f"{self._archive.ranks.size}, so batches and random numbers would differ."
            )

    def _drop(self, in_use: Any) -> None:
        state, self._state = self.current(), None
        # The loader that is being read is in mid-epoch, and its successor would not be.
        self._kept = {name: v for name, v in state.items() if v is in_use and v is not None}
        with own_work():
            self._stale.append(StaleReferences(state))

    def _clear(self) -> None:
        with own_work():
            for backend in resetters():
                backend.clear()
        release()
        if self._stale:
            self._stale[-1].check_gone()

    def _rebuild(self) -> None:
        share = self._archive.open()
        with share.reader, generators.kept():
            self._archive.together(lambda: self._load(share, self._built()))
        self.current().update(self._kept)
        self._kept = {}
        for stale in self._stale[-1:]:
            stale.forget(self.current())
        after_reset()


def _record_in(share: Share) -> dict[str, Any]:
    record: dict[str, Any] = share.decoder().create(share.session)
    position = record["position"] = Position(**record["position"])
    record["script"] = Script(**record.get("script", {}))
    if not share.is_own:  # With rank 0's generators it would draw rank 0's numbers.
        record["generators"] = record["before_build"] = {}
        position.before_call, position.before_epoch, position.after_call = {}, {}, {}
        record["script"].unfinished = None
    return record
