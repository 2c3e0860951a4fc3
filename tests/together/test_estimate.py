"""With all three frameworks imported, `estimate` must find out whose model it is given."""

import jax  # noqa: F401
import numpy as np
import pytest
import tensorflow  # noqa: F401
import torch
import transformers

import membridge
from tests.conformance.estimate_jobs import make_job


def test_each_model_of_terabytes_is_recognised_from_a_numpy_batch():
    jobs = [make_job(name, 10**6, 10**6, rows=1) for name in ("torch", "tensorflow", "jax")]
    for job in jobs:
        assert membridge.estimate(job.build, job.step, job.x).parameters == job.wide + job.head


@pytest.mark.parametrize("name", ["tensorflow", "jax"])
def test_a_batch_from_a_torch_loader_goes_into_another_framework(name):
    job = make_job(name)
    peaks = [membridge.estimate(job.build, job.step, x).peak for x in (job.x, torch.tensor(job.x))]
    assert peaks[0] == peaks[1]


def test_a_step_with_no_framework_in_play_is_refused():
    with pytest.raises(membridge.UsageError, match="Found no model"):
        membridge.estimate(lambda: np.ones(3), np.add, np.ones(3))


def test_a_transformers_model_from_a_config_counts_its_tied_head_once():
    config = transformers.GPT2Config(n_layer=1, n_embd=32, n_head=2, n_positions=16, vocab_size=999)
    tokens = torch.zeros(4, 16, dtype=torch.long)

    def build():
        model = transformers.GPT2LMHeadModel(config)
        return model, torch.optim.AdamW(model.parameters())

    def step(state, batch):
        state[0](**batch).loss.backward()
        state[1].step()
        state[1].zero_grad()

    batch = {"input_ids": tokens, "labels": tokens, "attention_mask": torch.ones_like(tokens)}
    estimate = membridge.estimate(build, step, transformers.BatchEncoding(batch))
    assert estimate.parameters == estimate.gradients == 4 * build()[0].num_parameters()
    assert estimate.largest[0] == ("transformer.wte.weight", 4 * 999 * 32)
