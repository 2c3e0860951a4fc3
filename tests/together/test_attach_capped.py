"""What people train, each under a real cap, against the same run with no guard and no cap."""

import pytest

from tests.scripts import run_python
from tests.together.attach_capped import reports
from tests.together.servers import ON_TORCH, on_keras

pytestmark = pytest.mark.timeout(900)

WHOLE = ["lightning", "manual_optimization", "dataloader_iter", "accelerate", "fabric"]
WHOLE += ["sft", "sft_without_slices", "peft", "dpo", "sentence_transformers"]
OFFLOADED = ["lightning_offload", "transformers_offload"]
KERAS = ["vae", "gan", "simclr", "stateful", "batch_norm"]


def run(module, *scenarios, **options):
    done = run_python("-m", f"tests.together.{module}", *scenarios, timeout=850, **options)
    return reports(done.stdout)


@pytest.fixture(scope="module")
def on_torch():
    return run("attach_capped_torch", *WHOLE, *OFFLOADED, "sft_without_dropout", **ON_TORCH)


@pytest.mark.parametrize("name", [*WHOLE, *OFFLOADED])
def test_a_torch_trainer_ends_bit_for_bit_where_the_plain_one_dies(on_torch, name):
    report = on_torch[name]
    assert report["plain dies"]
    assert report["error"] == report["split"] == report["skipped"] == 0
    assert report.get("offloaded") if name in OFFLOADED else report.keys() & {"paged", "recomputed"}


def test_supervised_fine_tuning_with_no_dropout_is_right_up_to_rounding(on_torch):
    assert on_torch["sft_without_dropout"]["error"] < 1e-5


@pytest.mark.parametrize("engine", ["tensorflow", "jax", "torch"])
def test_keras_models_that_slices_cannot_serve(engine):
    found = run("attach_capped_keras", *KERAS, **on_keras(engine))
    for name in KERAS:
        assert found[name]["error"] <= (0 if engine == "torch" else 1e-4), name
        # XLA's own order of operations may need so much that segments alone are enough.
        is_short = engine == "jax" and found[name]["segmented"]
        assert is_short or found[name].keys() & {"tiled", "paged", "recomputed"}, name
        assert not found[name]["split"], name
