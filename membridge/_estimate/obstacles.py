"""Saying where and why code could not run on placeholders."""

import linecache
import re
import traceback

from membridge import _backends
from membridge._callers import is_user_file

_MOST_TEXT = 600
_NEEDS_VALUES = "It needs the values in a tensor, and an estimate has only shapes. "
_ADVICE = {
    "values": _NEEDS_VALUES + "Give estimate() a version without that line, which takes the "
    "branch or the size that needs most memory.",
    "real state": "It would change a real model or random stream. Make that inside `build`. It was "
    "not changed.",
    None: "estimate() calls `step(build(), *batch)` on tensors that hold no data. If that call "
    "works on real ones, leave this part out, or measure a run with membridge.usage().",
}
_ADVICE_FOR_SCRIPTS = {
    "values": _NEEDS_VALUES + "Skip that line for the estimate, or call membridge.estimate() on "
    "the step alone.",
    None: "The script ran on tensors that hold no data. If it works on real ones, call "
    "membridge.estimate() on the step alone, or measure it with `membridge run`.",
}


def explain(error: Exception, is_script: bool = False) -> str:
    obstacles = (backend.obstacle(error) for backend in _backends.parts("estimate"))
    advice = _ADVICE_FOR_SCRIPTS if is_script else _ADVICE
    why = advice.get(next(filter(None, obstacles), None), advice[None])
    said = str(error).strip().split("\n\n")[-1 if "in user code" in str(error) else 0].strip()
    said = said.removeprefix(f"{type(error).__name__}: ")
    return (
        f"Cannot trace the {'script' if is_script else 'step'}{place(error)}\n{why}\n"
        f"The error was {type(error).__name__}: {said[:_MOST_TEXT]}"
    )


def place(error: Exception) -> str:
    places = [(f.filename, f.lineno or 0) for f in traceback.extract_tb(error.__traceback__)]
    # Code that was rewritten for tracing gives the user's lines only in the error's text.
    if "in user code" in str(error):
        places += [(f, int(n)) for f, n in re.findall(r'File "(.+?)", line (\d+)', str(error))]
    mine = [place for place in places if is_user_file(place[0])]
    if not mine:
        return "."
    return f" at {mine[-1][0]}:{mine[-1][1]}:\n    {linecache.getline(*mine[-1]).strip()}".rstrip()
