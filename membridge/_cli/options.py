"""The options of `membridge run`, and their way to the processes that it starts."""

import importlib.util
import json
import os
import sys
from pathlib import Path
from typing import NamedTuple

from membridge import _backends
from membridge._errors import UsageError
from membridge._sizes import parse_size

_STARTUP = str(Path(__file__).with_name("startup"))


class Options(NamedTuple):
    limit: str | None
    no_protect: bool
    report: str | None
    spill: str | None

    def check(self) -> None:
        """Whatever is wrong must show now, not when the script has run for hours."""
        if self.limit not in (None, "auto"):
            parse_size(str(self.limit), "--limit")
        if self.spill is not None and self.no_protect:
            raise UsageError("With --no-protect nothing is paged, so leave out --spill.")
        if self.report is None:
            return
        path = Path(self.report)
        if not is_page(path) and path.suffix.lower() != ".json":
            raise UsageError(f"--report takes a name that ends in .json or .html, not {path}.")
        if path.is_dir() or not path.parent.is_dir() or not os.access(path.parent, os.W_OK):
            raise UsageError(
                f"Cannot write the report to {path}: give a file in a folder that exists and is "
                "writable."
            )
        if is_page(path) and importlib.util.find_spec("matplotlib") is None:
            raise UsageError(
                'An HTML report needs matplotlib. Install it (the extra "plots"), or ask for .json.'
            )

    def flags(self) -> list[str]:
        valued = {"limit": self.limit, "report": self.report, "spill": self.spill}
        given = [f"--{name}={value}" for name, value in valued.items() if value is not None]
        return given + ["--no-protect"] * self.no_protect

    def environment(self, has_parent: bool) -> dict[str, str]:
        """With these variables, each Python process that imports a framework is run alike."""
        shared = {"options": self, "frameworks": _backends.known(), "has_parent": has_parent}
        if self.limit is not None and sys.platform == "linux":
            import resource

            shared["data_limit"] = resource.getrlimit(resource.RLIMIT_DATA)
        others = [x for x in os.environ.get("PYTHONPATH", "").split(os.pathsep) if x != _STARTUP]
        path = os.pathsep.join([_STARTUP, *others] if any(others) else [_STARTUP])
        return {"MEMBRIDGE_RUN": json.dumps(shared), "PYTHONPATH": path}


def is_page(path: Path) -> bool:
    return path.suffix.lower() in (".html", ".htm")
