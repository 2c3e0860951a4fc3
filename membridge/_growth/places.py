"""Finding the user's line that is running, and showing it."""

import linecache
import os
import sys
from types import FrameType

from membridge import _backends
from membridge._callers import frames, module_of, user_line


def running_line() -> str | None:
    return user_line(sys._getframe(1))


def frame_of(thread: int | None) -> FrameType | None:
    """The running frame of this thread, or of another as far as it is outside a framework.

    What another thread's layer or compiler holds is the work of one call, however long it takes.
    """
    if thread is None:
        return sys._getframe(1)
    frame = sys._current_frames().get(thread)
    call = framework_call(frame)
    return frame if call is None else call.f_back


def framework_call(frame: FrameType | None) -> FrameType | None:
    """The outermost frame of a framework in this stack, apart from decorators like `no_grad`."""
    found, known = None, _backends.known()
    for each in frames(frame):
        if (module := module_of(each)).partition(".")[0] in known and "context" not in module:
            found = each
    return found


def user_file(frame: FrameType | None) -> str | None:
    return (user_line(frame) or "").rpartition(":")[0] or None


def short(location: str) -> str:
    """A path or "file:line", relative to the working folder if it lies under that."""
    try:
        folder = os.path.join(os.getcwd(), "")
    except OSError:
        return location
    return location.removeprefix(folder) if len(folder) > 1 else location


def quote(location: str | None) -> str:
    """The source at "file:line" as a line of its own, or nothing if it cannot be read."""
    file, _, line = (location or ":0").rpartition(":")
    source = linecache.getline(file, int(line)).strip()
    return f"\n    {source}" if source else ""
