"""Python imports this in each process that `membridge run` starts, directly or through a launcher.

Most of those processes do no training, and some are other interpreters. So nothing of membridge
is loaded until a framework is imported.
"""

import importlib.util
import json
import os
import sys
from typing import Any


class _FirstFramework:
    def __init__(self, options: dict[str, Any]) -> None:
        self._options = options

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        if name not in self._options["frameworks"]:
            return None
        sys.meta_path.remove(self)
        if importlib.util.find_spec("membridge") is None:
            text = f"membridge: not installed for {sys.executable}, so this process is unprotected."
            print(text, file=sys.stderr)
        else:
            importlib.import_module("membridge._cli.watched").start_in_child(self._options)
        return importlib.util.find_spec(name)


def _start() -> None:
    if options := json.loads(os.environ.get("MEMBRIDGE_RUN", "{}")):
        sys.meta_path.insert(0, _FirstFramework(options))
    if options.get("data_limit"):  # The parent's cap was worked out for the parent's memory.
        resource = importlib.import_module("resource")
        resource.setrlimit(resource.RLIMIT_DATA, options["data_limit"])
    # This module hides any other of its name, such as a system's or a debugger's.
    folder, this = os.path.dirname(__file__), sys.modules.pop(__name__)
    sys.path[:] = [each for each in sys.path if each != folder]
    if importlib.util.find_spec(__name__) is None:
        sys.modules[__name__] = this
    else:
        importlib.import_module(__name__)


if __name__ == "sitecustomize":
    _start()
