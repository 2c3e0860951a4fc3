"""The text of an `OutOfMemory`."""

import logging
import re
from collections import Counter

from membridge._diagnosis import causes
from membridge._diagnosis.causes import Evidence
from membridge._diagnosis.inventory import GRAPH
from membridge._diagnosis.shortage import Shortage
from membridge._errors import OutOfMemory
from membridge._growth.places import short
from membridge._sizes import format_size

_MOST_TEXT, _MOST_OWNERS, _MOST_CURES, _LEAST_BYTES = 2000, 2, 3, 100_000
_TELLING = re.compile(r"(?i)allocat|memory")
_ROOT = re.compile(r"[^.\[]*(\.\w+: \w+)?")
_MORE = "Give it more memory, or shard the model over more devices."
_PHASES = {
    "building": ", while a model was built or loaded",
    "backward": ", in the backward pass",
    "optimizer": ", in the optimizer",
}


def write(name: str, evidence: Evidence, failure: Shortage, tried: str, said: str) -> OutOfMemory:
    cause, why, advice = causes.explain(evidence)
    advice = [*filter(None, [failure.disk_advice]), *advice][:_MOST_CURES]
    cause = failure.diagnosed.cause if failure.diagnosed else cause
    place = f"in {failure.culprit[0]}" if failure.culprit else ""
    place = place or (f"at {short(failure.line)}" if failure.line else "")
    asked = f", asking for {format_size(evidence.requested)}" if evidence.requested else ""
    lines = [
        f"`{name}` ran out of memory. Cause: {cause}.",
        why,
        f"It failed {place}{_PHASES.get(evidence.phase or '', '')}{asked}." if place else "",
        *_holders(evidence),
        _enough(evidence) if cause in ("model", "batch", "example", "data", "code") else "",
        f"Tried: {tried}." if tried else "",
        f"What to change: {' Or: '.join(advice) or _MORE}",
        _quoted(said),
    ]
    return OutOfMemory("\n".join(filter(None, lines)), cause)


def unknown(name: str, said: str) -> OutOfMemory:
    """Call it while handling the error that stopped the diagnosis."""
    logging.getLogger("membridge").debug("The diagnosis failed.", exc_info=True)
    return OutOfMemory(f"`{name}` ran out of memory. Cause: unknown.\n{_quoted(said)}")


def _quoted(said: str) -> str:
    """TensorFlow's errors have a whole traceback in them."""
    first, *rest = said.splitlines() or [""]
    telling = [line.strip() for line in rest if _TELLING.search(line)]
    return f"The framework said: {' '.join([first, *telling[:2]])[:_MOST_TEXT]}"


def _holders(evidence: Evidence) -> list[str]:
    pool = "Host memory" if evidence.pool == "host" else evidence.pool
    bound = "its limit of " if evidence.failing.limit else ""
    lines = [
        f"{pool} held {format_size(evidence.used)} of {bound}{format_size(evidence.capacity)}:"
    ]
    for kind, size in sorted(evidence.held.items(), key=lambda pair: -pair[1]):
        if size >= _LEAST_BYTES:
            lines.append(f"  {format_size(size):>8} {kind}{_owners(evidence, kind)}")
    return lines


def _owners(evidence: Evidence, kind: str) -> str:
    """A tensor that has most of its variable's bytes is named itself, with its shape."""
    roots, largest = Counter[str](), {}
    for each in sorted(evidence.holdings, key=lambda each: each.bytes):
        if each.kind == kind and (match := _ROOT.match(each.owner)):
            roots[match[0]] += each.bytes
            largest[match[0]] = each
    named = []
    for root, size in roots.most_common(_MOST_OWNERS):
        if size < _LEAST_BYTES:
            break
        if root != GRAPH and (one := largest[root]).bytes > size / 2:
            named.append(f"`{one.owner}` {one.shape} {format_size(one.bytes)}")
        else:
            named.append(f"{root if root == GRAPH else f'`{root}`'} {format_size(size)}")
    if kind == "other":
        return ": libraries, Python's objects and compiled code"
    return f": {', '.join(named)}" if named else ""


def _enough(evidence: Evidence) -> str:
    least, likely = format_size(evidence.least), format_size(evidence.likely)
    if evidence.likely > 1.05 * evidence.least:
        done = f"the first {evidence.progress:.0%}"
        return f"It needs at least {least}, and about {likely} if its other layers are like {done}."
    if evidence.phase == "building" or evidence.least < 1.02 * evidence.capacity:
        return f"It needs more than {least}. `membridge estimate` can tell how much."
    return f"It needs at least {least}."
