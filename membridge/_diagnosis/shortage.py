"""What is kept of an out-of-memory error: numbers and text, and no tensors."""

import contextlib
import re
import traceback
from collections.abc import Hashable
from dataclasses import dataclass, field

from membridge._diagnosis.inventory import Holding, Inventory
from membridge._diagnosis.stack import Phase, Stack
from membridge._errors import OutOfMemory
from membridge._io.pagefile import HostFullError, SpillError
from membridge._memory import Reading, oom, usage
from membridge._sizes import parse_size

_FORESEEN = re.compile(r"needs (?:at least |about )?([\d.]+ [kMGT]?B)")  # As the pagers word it.
_DISK = "Free space in the spill folder, or name another with `--spill DIR` or spill=."
_HOST = "Give the job more host memory, which holds the weights and state that leave a device."


@dataclass(frozen=True)
class Shortage:
    text: str
    requested: int | None = None
    doubtful: Exception | None = None
    """The error itself, if it only sometimes means a lack of memory."""
    diagnosed: OutOfMemory | None = None
    """The error itself, if a guard inside this one has given up."""
    disk_advice: str = ""
    """What to do, if it was the slower tier that had no room."""
    pools: dict[str, Reading] = field(default_factory=dict)
    """Memory at the moment of failure, with the attempt's tensors still alive."""
    in_optimizer: bool = False
    phase: Phase | None = None
    line: str | None = None
    held: dict[Hashable, Holding] = field(default_factory=dict)
    """The tensors in the variables of the functions that failed."""
    weights_in_graph: int = 0
    culprit: tuple[str, int | None] | None = None
    """The operator that did not fit, and its bytes, if a pager has named it."""

    @property
    def size(self) -> int | None:
        """The bytes that could not be had, by whichever account there is."""
        foreseen = parse_size(match[1]) if (match := _FORESEEN.search(self.text)) else None
        return self.requested or (self.culprit[1] if self.culprit else None) or foreseen


def record(error: Exception, full_disk_too: bool = False) -> Shortage | None:
    verdict, chain = oom.classify(error), list(oom.causes(error))
    is_disk = full_disk_too and any(isinstance(link, SpillError) for link in chain)
    if not is_disk and (verdict == "no" or (verdict == "sometimes" and not oom.memory_is_low())):
        return None
    text = "\n".join(dict.fromkeys(f"{type(link).__name__}: {link}".strip() for link in chain))
    doubtful = error if verdict == "sometimes" else None
    diagnosed = error if isinstance(error, OutOfMemory) else None
    cure = _HOST if any(isinstance(link, HostFullError) for link in chain) else _DISK
    known = text, oom.requested_bytes(text), doubtful, diagnosed, cure * is_disk
    try:
        pools, stack, found = usage().pools(), Stack(error), Inventory()
        seen = stack.in_optimizer, stack.phase(), stack.line
        with contextlib.suppress(Exception):
            stack.add_step(found, [x for x in stack.frames if x.is_users or x.is_layer], depth=2)
            found.keep_resident()
        return Shortage(*known, pools, *seen, found.holdings, found.weights_in_graph)
    except Exception:  # There may be no memory left to ask with.
        return Shortage(*known)


def forget_frames(error: BaseException) -> None:
    """Empty the finished frames of a traceback. A cycle through one would outlive the block."""
    seen = set()
    for link in oom.causes(error):
        context: BaseException | None = link
        while context is not None and id(context) not in seen:
            seen.add(id(context))
            for frame, _ in traceback.walk_tb(context.__traceback__):
                with contextlib.suppress(RuntimeError):  # A running frame cannot be cleared.
                    frame.clear()
                    # Before Python 3.13, reading them left a copy, which only another read renews.
                    frame.f_locals  # noqa: B018
            context = context.__context__
