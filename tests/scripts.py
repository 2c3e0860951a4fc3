"""Runs code in a process of its own, for memory caps, kills and process-wide state."""

import json
import subprocess
import sys
import textwrap
from pathlib import Path

from tests import forks

ROOT = Path(__file__).parent.parent
LOOPBACK = {"GLOO_SOCKET_IFNAME": "lo0" if sys.platform == "darwin" else "lo"}


def run_python(*arguments, imports=(), timeout=240, check=True, **options):
    """With `imports`, it runs in a fork of a process that has them: see `tests.forks`."""
    arguments, options = [*map(str, arguments)], {"cwd": ROOT, "timeout": timeout} | options
    if imports and sys.platform == "linux":
        done = forks.run(arguments, imports, **options)
    else:
        command = [sys.executable, *arguments]
        done = subprocess.run(command, capture_output=True, text=True, **options)
    if check:
        assert done.returncode == 0, f"exit {done.returncode}\n{done.stdout}\n{done.stderr[-6000:]}"
    return done


def run_code(code, *arguments, **options):
    """Run `code` and return the JSON value on the last line that it prints."""
    done = run_python("-c", textwrap.dedent(code), *arguments, **options)
    return json.loads(done.stdout.splitlines()[-1])


def reports_of(scripts, folder, imports, options=()):
    """Each script's report from `membridge run`, by name. What it printed is under "output"."""
    reports, imports = {}, [*imports, "membridge._cli.watched"]
    for name, source in scripts.items():
        script, report = folder / f"{name}.py", folder / f"{name}.json"
        script.write_text(textwrap.dedent(source))
        command = ["-m", "membridge", "run", *options, "--report", report, script]
        done = run_python(*command, imports=imports, check=False)
        assert report.exists(), done.stderr
        reports[name] = json.loads(report.read_text()) | {"output": done.stdout + done.stderr}
    return reports
