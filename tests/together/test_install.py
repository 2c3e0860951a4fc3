"""What a user gets from a wheel or a git URL works away from the checkout."""

import os
import shutil
import site
import subprocess
from pathlib import Path

import pytest

import membridge
from tests.scripts import ROOT, run_code, run_python

BACKENDS = ["membridge_jax", "membridge_keras", "membridge_tensorflow", "membridge_torch"]
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation", "--no-cache-dir"]


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A copy of the working tree, so that changes not yet committed are tested too."""
    folder = tmp_path_factory.mktemp("source")
    for name in ("membridge", "backends", "examples", "tests"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    return folder


def wheel(source, folder):
    run_python("-m", "pip", "wheel", *OFFLINE, "--wheel-dir", folder, source)
    (built,) = folder.glob("*.whl")
    return built


def git_url(source, folder):
    shutil.copytree(source, folder)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    plain = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
    for command in (["init"], ["add", "."], ["commit", "--message=Source"]):
        subprocess.run(["git", *identity, *command], cwd=folder, env=plain, check=True)
    return f"git+{folder.as_uri()}"


@pytest.fixture(scope="module", params=[wheel, git_url])
def target(request, source, tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    package, target = request.param(source, folder / "package"), folder / "target"
    run_python("-m", "pip", "install", *OFFLINE, "--target", target, package, cwd=folder)
    return target


@pytest.fixture
def away(target, tmp_path):
    """Options for a process that finds the installed copy first."""
    path = os.pathsep.join([str(target), *site.getsitepackages()])
    return {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": path}}


def test_it_installs_the_core_and_the_backends_and_nothing_else(target):
    installed = {path.name for path in target.iterdir()} - {"bin"}
    assert installed == {"membridge", *BACKENDS, f"membridge-{membridge.__version__}.dist-info"}


def test_no_source_file_or_type_marker_is_left_out(source, target):
    def files(package):
        found = [*package.rglob("*.py"), *package.glob("py.typed")]
        return {path.relative_to(package).as_posix() for path in found}

    for package in (source / "membridge", *(source / "backends" / name for name in BACKENDS)):
        assert files(target / package.name) == files(package) | {"py.typed"}


def test_the_installed_copy_is_the_one_imported(target, away):
    code = """
        import importlib.util, json, sys
        print(json.dumps([importlib.util.find_spec(name).origin for name in sys.argv[1:]]))
    """
    origins = run_code(code, "membridge", *BACKENDS, **away)
    assert {Path(origin).parent.parent for origin in origins} == {target}


def test_the_command_is_installed(target, away):
    done = run_python(target / "bin" / "membridge", "--version", **away)
    assert done.stdout.split() == ["membridge", membridge.__version__]


# The tests above show that a git URL installs the same files.
@pytest.mark.parametrize("target", [wheel], indirect=True)
def test_the_quickstart_runs(away):
    script = shutil.copy(ROOT / "examples" / "quickstart.py", away["cwd"])
    # -S leaves out the .pth file by which an editable install would reach the checkout.
    run_python("-S", script, **away)
