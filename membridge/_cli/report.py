"""The result of `membridge run`, as data and as a summary."""

import dataclasses
from typing import Any

from membridge import _notices
from membridge._growth.finding_log import Suspicion
from membridge._growth.findings import Finding
from membridge._growth.history import History
from membridge._growth.steps import ScriptWatch
from membridge._memory import usage
from membridge._own_work import own_programs
from membridge._paging.context import TOTAL
from membridge._paging.protect.account import Account, figures
from membridge._sizes import count, format_size

Result = dict[str, Any]

_FORMAT = 1
_SAMENESS = {
    "unchanged": "its result is unchanged",
    "rounding": "its result is unchanged, up to rounding",
    "unknown": "its result may have changed",
    "changed": "its result has changed",
}
_SLICES = {
    True: "in slices that add up to the batch",
    None: "in slices that could not be checked",
    False: "in slices that give another result than the batch",
}


def result(argv: list[str], exit_code: int | None, seconds: float, history: History) -> Result:
    now, account = usage(), Account.of(TOTAL)
    return {
        "format": _FORMAT,
        "command": argv,
        "exit_code": exit_code,
        "seconds": round(seconds, 3),
        "steps": history.steps,
        "unit": history.unit,
        "peak_bytes": now.host.peak,
        "limit_bytes": now.host.limit,
        "device_peak_bytes": {pool: x.peak for pool, x in now.devices.items() if x.peak},
        "result": "failed" if exit_code else _sameness(),
        "guards": [
            {"name": name, "outcome": outcome, "exact": exact, "calls": calls}
            for (name, outcome, exact), calls in _notices.outcomes.items()
        ],
        "compiles": history.compiles,
        "ops": history.ops,
        "findings": [_finding(finding) for finding in history.findings],
        "samples": [dataclasses.asdict(sample) for sample in history.samples],
        "evaluation": None,
        "withdrawn": [],
        "course": None,
        "unwatched": [],
        "protection": {**figures(account), "messages": account.sentences(seconds)},
        "out_of_memory": None,
        "saved": {},
        "step_memory": None,
    }


def of_watch(argv: list[str], exit_code: int | None, watch: ScriptWatch) -> Result:
    found, batches = result(argv, exit_code, watch.seconds, watch.history), watch.batches.history
    found["findings"] = [
        _finding(each.finding) | {"curve": _curve(each)} for each in watch.standing()
    ]
    if batches.steps and watch.batches is not watch.main:
        samples = [dataclasses.asdict(sample) for sample in batches.samples]
        found["evaluation"] = {"steps": batches.steps, "samples": samples}
    found["withdrawn"] = [
        _finding(each.finding) | {"message": str(each)} for each in watch.withdrawn()
    ]
    found["course"] = None if found["findings"] else watch.main.course()
    found["unwatched"] = watch.unwatched()
    return found


def _sameness() -> str:
    exact = {outcome != "skipped" and each for _, outcome, each in _notices.outcomes}
    if exact - {True}:
        return "changed" if False in exact else "unknown"
    return "rounding" if exact or TOTAL.tiled or (TOTAL.lacked and own_programs()) else "unchanged"


def _finding(finding: Finding) -> dict[str, Any]:
    return {**dataclasses.asdict(finding), "message": str(finding)}


def _curve(suspicion: Suspicion) -> list[list[int]]:
    # Ticks get longer as a run goes on, and no reader knows what they are.
    by_clock = suspicion.finding.unit == "second"
    return [] if by_clock else [[step, round(size)] for step, size in suspicion.curve()]


def name(argv: list[str]) -> str:
    return argv[1] if argv[0] == "-m" else argv[0]


def has_news(result: Result) -> bool:
    """A launcher, a loader's worker and a helper program have none."""
    return bool(result["unit"] == "step" or survival(result) or result["findings"])


def verdict(result: Result) -> str:
    if result["out_of_memory"]:
        return "it did not fit"
    return (
        f"exited with code {code}" if (code := result["exit_code"]) else _SAMENESS[result["result"]]
    )


def peaks(result: Result) -> str:
    limit = f" of a limit of {format_size(result['limit_bytes'])}" if result["limit_bytes"] else ""
    devices = [f"{format_size(size)} on {x}" for x, size in result["device_peak_bytes"].items()]
    on_host = format_size(result["peak_bytes"]) + limit + " on the host" * bool(devices)
    return ", ".join([*devices, on_host])


def survival(result: Result) -> list[str]:
    """What was done to fit, and why that was not enough if it was not."""
    death, protection = result["out_of_memory"], result["protection"]
    done = protection["messages"] if protection else []
    guards = [_guard(**each) for each in result["guards"]]
    return [*guards, *done[:1], *death["message"].splitlines()] if death else [*guards, *done]


def _guard(name: str, outcome: str, exact: bool | None, calls: int) -> str:
    if outcome == "skipped":
        return f"`{name}` skipped {count(calls, 'call')}."
    how = _SLICES[exact] if outcome == "split" else "whose result may differ from the plain one's"
    return f"`{name}` ran {count(calls, 'call')} {how}."


def all_clear(result: Result) -> str:
    if result["course"] or result["withdrawn"]:
        return f"No leak was found. {result['course'] or ''}".strip()
    return "Nothing grew steadily."


def not_watched(result: Result) -> str:
    return f"Not watched: {'; '.join(result['unwatched'])}." if result["unwatched"] else ""


def summary(result: Result) -> str:
    counts = {
        "step": [count(result["steps"], "step")],
        "batch": [f"No training, {count(result['steps'], 'evaluation batch')}"],
        "tick": ["No training step seen"],
    }[result["unit"]]
    if result["compiles"]:
        counts.append(count(result["compiles"], "compile"))
    lines = [
        f"{name(result['command'])} ran for {result['seconds']:.1f} s, and {verdict(result)}.",
        f"{', '.join(counts)}. Peak memory: {peaks(result)}.",
        *survival(result),
        *(f"Finding: {finding['message']}" for finding in result["findings"]),
        *(each["message"] for each in result["withdrawn"]),
    ]
    if not result["findings"] and not result["out_of_memory"]:
        lines.append(f"{all_clear(result)} {not_watched(result)}".strip())
    return "\n  ".join(lines)
