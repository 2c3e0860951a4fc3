"""Runs a loop under the watch, for the tests of what it finds."""

import linecache
import warnings
from unittest import mock

import membridge
from membridge._growth import watcher


def findings_of(loop, steps=150):
    """What the watch reports of `loop(steps)`, which must be just what it warned of."""
    watched = membridge.watch(range(steps))
    with (
        warnings.catch_warnings(record=True) as caught,
        mock.patch.object(watcher, "logger") as log,
    ):
        warnings.simplefilter("always")
        loop(watched)
    assert not log.debug.called, "A watch that failed to look would be silent too."
    ours = [str(each.message) for each in caught if isinstance(each.message, membridge.Error)]
    assert ours == [str(finding) for finding in watched.findings]
    return watched.findings


def finding_of(loop, steps=150):
    """The one finding, made before the loop's end."""
    (finding,) = findings_of(loop, steps)
    assert finding.step < steps
    return finding


def source_at(location):
    file, _, line = location.rpartition(":")
    return linecache.getline(file, int(line)).strip()
