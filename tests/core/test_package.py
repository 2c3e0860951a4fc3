"""The package as a whole: importing it, its public names, finding backends, and its types."""

import os
import re
import site
import textwrap

import pytest

import membridge
from tests.scripts import ROOT, run_code, run_python

FRAMEWORKS = ["torch", "tensorflow", "jax", "keras", "lightning", "transformers"]


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(textwrap.dedent(text))


@pytest.fixture
def stand_ins(tmp_path):
    """Empty frameworks, so that even an import inside `try` would succeed and be seen."""
    write(tmp_path, {f"{name}.py": "" for name in FRAMEWORKS})
    return os.environ | {"PYTHONPATH": str(tmp_path)}


def test_no_public_name_imports_a_framework_or_a_backend(stand_ins):
    code = """
        import json, sys
        from membridge import *
        import membridge.backend
        print(json.dumps(list(sys.modules)))
    """
    loaded = run_code(code, env=stand_ins)
    assert "membridge._guard" in loaded
    assert [name for name in loaded if name in FRAMEWORKS or name.startswith("membridge_")] == []


def test_importing_loads_no_other_library():
    code = """
        import json, sys
        before = set(sys.modules)
        import membridge
        added = {name.partition(".")[0] for name in set(sys.modules) - before}
        print(json.dumps(sorted(added - sys.stdlib_module_names)))
    """
    assert run_code(code) == ["membridge"]


def test_importing_patches_nothing():
    code = """
        import gc, json, logging, random, signal, sys, threading, warnings
        import ml_dtypes, numpy, numpy.random, optree, psutil

        def functions():
            return {
                f"{name}.{key}": value
                for name, module in list(sys.modules.items())
                if name != "__main__"
                for key, value in list(vars(module).items())
                if callable(value)
            }

        def settings():
            return {
                "signals": [signal.getsignal(number) for number in signal.valid_signals()],
                "tracing": (sys.gettrace(), sys.getprofile()),
                "collector": (gc.isenabled(), gc.get_threshold(), list(gc.callbacks)),
                "imports": (list(sys.meta_path), list(sys.path)),
                "threads": threading.enumerate(),
                "logging": (logging.root.level, list(logging.root.handlers)),
                "warnings": list(warnings.filters),
                "random": random.getstate(),
            }

        old_functions, old_settings = functions(), settings()
        from membridge import *
        new_functions, new_settings = functions(), settings()
        print(json.dumps(
            [name for name, old in old_functions.items() if new_functions.get(name) is not old]
            + [name for name, old in old_settings.items() if new_settings[name] != old]
        ))
    """
    assert run_code(code) == []


@pytest.mark.parametrize("name", membridge.__all__)
def test_a_public_name_resolves_and_is_documented(name):
    assert getattr(membridge, name).__name__ == name
    assert getattr(membridge, name).__doc__
    assert name in dir(membridge)


def test_an_unknown_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="gaurd"):
        membridge.gaurd  # noqa: B018


@pytest.mark.parametrize("name", ["torch", "tensorflow", "jax"])
def test_a_backend_loads_from_a_checkout_with_no_install(name):
    code = f"""
        import importlib.util, sys
        from membridge import _backends
        assert importlib.util.find_spec("membridge_{name}") is None
        assert _backends.part("{name}", "no_such_concern") is None
        print(importlib.util.find_spec("membridge_{name}.arrays").origin)
    """
    # -S leaves out the .pth file of an editable install. The libraries are still found.
    libraries = os.environ | {"PYTHONPATH": os.pathsep.join(site.getsitepackages())}
    found = run_python("-S", "-c", textwrap.dedent(code), env=libraries).stdout.strip()
    assert found == str(ROOT / "backends" / f"membridge_{name}" / "arrays.py")


def test_another_backend_loads_by_entry_point_once_its_framework_is_imported(tmp_path):
    files = {
        "toy_backend-1.dist-info/METADATA": "Name: toy-backend\nVersion: 1\n",
        "toy_backend-1.dist-info/entry_points.txt": "[membridge.backends]\ntoy = toy_backend\n",
        "toy.py": "",
        "toy_backend/__init__.py": "",
        "toy_backend/memory.py": """
            from membridge.backend import Reading

            def devices(only=None):
                return {"toy:0": Reading(used=3, peak=5, free=7, total=10)}
        """,
    }
    write(tmp_path, files)
    code = """
        import json, sys
        import membridge
        before = list(membridge.usage().devices), "toy_backend" in sys.modules
        import toy
        print(json.dumps([*before, membridge.usage().devices["toy:0"].free]))
    """
    assert run_code(code, env=os.environ | {"PYTHONPATH": str(tmp_path)}) == [[], False, 7]


def test_a_guard_keeps_its_signature_for_a_type_checker(tmp_path):
    script = textwrap.dedent("""
        from typing import assert_type
        import membridge

        @membridge.guard
        def bare(x: int) -> str: return ""

        @membridge.guard(split="x")
        def split(x: list[int], *, scale: float = 1.0) -> float: return scale

        class Model:
            @membridge.guard
            def step(self, x: int) -> bytes: return b""

        assert_type(bare(1), str | None)
        assert_type(split([1], scale=2.0), float | None)
        assert_type(Model().step(1), bytes | None)
        bare("1")  # refused
        split([1], 2.0)  # refused
        Model().step()  # refused
        membridge.guard(max_slice="8")  # refused
    """)
    write(tmp_path, {"user.py": script})
    options = ["--config-file=", "--follow-imports=silent", "--no-site-packages"]
    options.append(f"--cache-dir={os.devnull}")
    done = run_python("-m", "mypy", *options, tmp_path / "user.py", check=False)
    refused = {int(line) for line in re.findall(r"user\.py:(\d+): error", done.stdout)}
    marked = {n for n, line in enumerate(script.splitlines(), 1) if line.endswith("# refused")}
    assert refused == marked, done.stdout + done.stderr
