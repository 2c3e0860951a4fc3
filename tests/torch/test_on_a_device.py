"""Runs `on_device/`, whose tests load the pretend device, in a process of its own."""

from tests.scripts import run_python


def test_the_tests_on_the_pretend_device_pass():
    options = ["-q", "-p", "no:cacheprovider", "--frameworks=torch"]
    run_python("-m", "pytest", *options, "tests/torch/on_device", timeout=900)
