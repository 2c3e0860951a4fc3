"""Checks the verdict on a script that is rebuilt from a public bug report, and on its twin."""

import sys
from typing import NamedTuple

import pytest

from tests.scripts import reports_of
from tests.watching import source_at


class Report(NamedTuple):
    source: str
    fault: str
    """The code to blame. The finding's line has it, unless `line` is given, or is empty."""
    cure: str
    """What the healthy twin has in its place."""
    words: tuple[str, ...]
    line: str | None = None


class Death(NamedTuple):
    """A script that runs out of memory. Its twin follows the advice, and finishes."""

    source: str
    fault: str
    cure: str
    cause: str
    words: tuple[str, ...]
    """What the diagnosis must say. It must not say those that begin with "!"."""


def verdicts(reports, folder, imports, options=()):
    if sys.platform != "linux":
        pytest.skip("reads the C heap, and forks")
    scripts = {name: report.source for name, report in reports.items()}
    for name, report in reports.items():
        assert report.fault in report.source
        scripts[f"{name}_cured"] = report.source.replace(report.fault, report.cure)
    return reports_of(scripts, folder, imports, options)


def check_named(report, verdict):
    assert (verdict["exit_code"], len(verdict["findings"])) == (0, 1), verdict["output"]
    (finding,) = verdict["findings"]
    assert [word for word in report.words if word not in finding["message"]] == [], finding
    if report.line != "":
        assert (report.line or report.fault) in source_at(finding["location"])


def check_diagnosed(death, verdict):
    found = verdict["out_of_memory"]
    assert found, verdict["output"]
    wrong = [w for w in death.words if (w.removeprefix("!") in found["message"]) == (w[0] == "!")]
    assert (found["cause"], wrong, verdict["findings"]) == (death.cause, [], []), found["message"]


def check_quiet(verdict):
    assert (verdict["exit_code"], verdict["findings"]) == (0, []), verdict["output"]
