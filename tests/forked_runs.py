"""Runs many scripts under `membridge run`, each in a fork, so that a framework is imported once."""

import gc
import importlib
import json
import os
import sys
import textwrap
from pathlib import Path

from tests.scripts import run_python


def reports_of(scripts, folder, imports, options=()):
    """The JSON report of each of `scripts`, by name. What it printed is under "output"."""
    for name, source in scripts.items():
        (folder / f"{name}.py").write_text(textwrap.dedent(source))
    job = json.dumps([list(imports), list(options), [str(folder / name) for name in scripts]])
    run_python("-m", __name__, job, timeout=60 * (2 + len(scripts)))
    return {
        name: json.loads((folder / f"{name}.json").read_text())
        | {"output": (folder / f"{name}.log").read_text()}
        for name in scripts
    }


def _run_all(imports, options, paths):
    from membridge._cli import main

    for name in imports:
        importlib.import_module(name)
    gc.freeze()  # A collection in a fork would copy every page of the imports.
    for path in paths:
        if not (child := os.fork()):
            with Path(f"{path}.log").open("w") as log:
                os.dup2(log.fileno(), 1), os.dup2(log.fileno(), 2)
                os._exit(main(["run", *options, "--report", f"{path}.json", f"{path}.py"]))
        os.waitpid(child, 0)


if __name__ == "__main__":
    _run_all(*json.loads(sys.argv[1]))
