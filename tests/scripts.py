"""Runs code in a process of its own, for memory caps, kills and process-wide state."""

import json
import subprocess
import sys
import textwrap
from pathlib import Path

ROOT = Path(__file__).parent.parent


def run_python(*arguments, timeout=240, check=True, **options):
    options.setdefault("cwd", ROOT)
    done = subprocess.run(
        [sys.executable, *map(str, arguments)],
        capture_output=True,
        text=True,
        timeout=timeout,
        **options,
    )
    if check:
        assert done.returncode == 0, f"exit {done.returncode}\n{done.stdout}\n{done.stderr[-6000:]}"
    return done


def run_code(code, *arguments, **options):
    """Run `code` and return the JSON value on the last line that it prints."""
    done = run_python("-c", textwrap.dedent(code), *arguments, **options)
    return json.loads(done.stdout.splitlines()[-1])
