"""One of two processes that train with Lightning and Transformers on DDP. It asserts for itself."""

import sys
from datetime import timedelta
from unittest import mock

import numpy as np
import pytest
import torch
import torch.distributed as dist
from lightning.pytorch.strategies import DDPStrategy, ModelParallelStrategy
from torch.distributed.fsdp import fully_shard

import membridge
from membridge._paging.context import PagingContext
from tests.together import attach_lightning_models as lit
from tests.together import attach_transformers_models as gpt
from tests.together.attach_torch_models import assert_same_weights


def on_rank_one(value):
    return value if dist.get_rank() == 1 else None


def assert_ranks_agree(model):
    both = [None, None]
    dist.all_gather_object(both, model.state_dict())
    torch.testing.assert_close(*both, rtol=0, atol=0)


def fit(model, attach=True, **options):
    trainer = lit.make_trainer(
        strategy=DDPStrategy(), devices=2, max_epochs=2, accumulate_grad_batches=2
    )
    guard = membridge.attach(trainer, spill=False, **options) if attach else None
    trainer.fit(model, lit.loader(), lit.loader())
    return trainer, guard


def lightning_recovers_on_one_rank():
    reference, _ = fit(plain := lit.Classifier(), attach=False)
    for where in ("forward", "backward"):
        trainer, guard = fit(model := lit.Classifier(on_rank_one(5), where))
        assert bool(guard.stats.split) == (dist.get_rank() == 1)
        assert_same_weights(model, plain)
        assert trainer.global_step == reference.global_step == 4
        for name, value in reference.callback_metrics.items():
            np.testing.assert_allclose(trainer.callback_metrics[name], value, atol=1e-5)


def lightning_skips_together_and_keeps_the_earlier_gradients():
    class Spoiled(lit.Classifier):
        def training_step(self, batch, batch_idx):
            loss = super().training_step(batch, batch_idx)["loss"]
            return loss * self.factor if batch_idx == 1 else loss

    plain, model = Spoiled(), Spoiled()
    plain.factor, model.factor = 0, on_rank_one(torch.nan) or 1
    fit(plain, attach=False)
    assert fit(model)[1].stats.skipped == 2
    assert_same_weights(model, plain)


def steps_that_cannot_be_sliced_keep_the_ranks_together():
    class Manual(lit.Classifier):
        automatic_optimization = False

        def training_step(self, batch, batch_idx):
            self.manual_backward(super().training_step(batch, batch_idx)["loss"])
            self.optimizers().step()
            self.zero_grad()

    class Gathering(lit.Classifier):
        def training_step(self, batch, batch_idx):
            rows = self.all_gather(len(batch[0])).sum()
            return super().training_step(batch, batch_idx)["loss"] * rows / 26

    class Ragged(lit.Classifier):
        def on_before_batch_transfer(self, batch, dataloader_idx):
            return [*batch, torch.ones(on_rank_one(2) or len(batch[0]))]

        def training_step(self, batch, batch_idx):
            return super().training_step(batch[:2], batch_idx)

    for kind in (Manual, Gathering, Ragged):
        trainers = [lit.make_trainer(strategy=DDPStrategy(), devices=2) for _ in range(2)]
        trainers[0].fit(plain := kind(), lit.loader())
        membridge.attach(trainers[1])
        with mock.patch.object(
            PagingContext, "free", return_value=0 if dist.get_rank() else 1 << 40
        ):
            trainers[1].fit(model := kind(), lit.loader())
        assert_same_weights(model, plain)


def lightning_on_fsdp_keeps_to_max_slice_and_diagnoses_a_failure():
    class Sharded(lit.Classifier):
        def configure_model(self):
            for layer in (self.first, self.second):
                fully_shard(layer, mesh=self.device_mesh["data_parallel"])

        def on_after_backward(self):
            pass

    def train(model, options):
        strategy = ModelParallelStrategy(data_parallel_size=2, tensor_parallel_size=1)
        trainer = lit.make_trainer(strategy=strategy, devices=2, accumulate_grad_batches=2)
        if options is not None:
            membridge.attach(trainer, **options)
        trainer.fit(model, lit.loader(), lit.loader())
        model.first.reshard(), model.second.reshard()
        return [parameter.full_tensor() for parameter in model.parameters()]

    torch.testing.assert_close(train(Sharded(5), {"max_slice": 4}), train(Sharded(), None))
    with pytest.raises(membridge.OutOfMemory, match="under FSDP"):
        train(Sharded(5), {})


def transformers_recovers_on_one_rank(folder):
    settings = {"gradient_accumulation_steps": 2, "eval_strategy": "epoch", "num_train_epochs": 2}
    (plain := gpt.make_trainer(folder, **settings)).train()
    assert isinstance(plain.model_wrapped, torch.nn.parallel.DistributedDataParallel)
    for where in ("forward", "backward"):
        trainer = gpt.make_trainer(folder, on_rank_one(2), where, **settings)
        guard = membridge.attach(trainer)
        trainer.train()
        assert bool(guard.stats.split) == (dist.get_rank() == 1)
        assert_same_weights(trainer.model, plain.model)
        assert gpt.history(trainer) == pytest.approx(gpt.history(plain), abs=2e-5)


def transformers_skips_together(folder):
    class Spoiled(gpt.transformers.Trainer):
        def compute_loss(self, *args, **kwargs):
            if self.accelerator.sync_gradients and self.state.global_step and on_rank_one(True):
                raise membridge.Skip("bad data")
            return super().compute_loss(*args, **kwargs)

    trainer = gpt.make_trainer(folder, kind=Spoiled, gradient_accumulation_steps=2)
    guard = membridge.attach(trainer)
    trainer.train()
    assert guard.stats.skipped == 1
    assert_ranks_agree(trainer.model)


def all_raise_when_one_rank_cannot_go_on(folder):
    trainer = gpt.make_trainer(folder, on_rank_one(0))
    membridge.attach(trainer, spill=False)
    with pytest.raises(membridge.OutOfMemory):
        trainer.train()

    class Summed(lit.Classifier):
        def training_step(self, batch):
            return self(batch[0]).square().mean() * (on_rank_one(len(batch[0])) or 1)

    with pytest.raises(membridge.Error, match=r"cannot be split|failed on rank 1"):
        fit(Summed(), max_slice=4)


if __name__ == "__main__":
    dist.init_process_group("gloo", timeout=timedelta(seconds=120))
    transformers_recovers_on_one_rank(sys.argv[1])
    transformers_skips_together(sys.argv[1])
    lightning_recovers_on_one_rank()
    lightning_skips_together_and_keeps_the_earlier_gradients()
    steps_that_cannot_be_sliced_keep_the_ranks_together()
    lightning_on_fsdp_keeps_to_max_slice_and_diagnoses_a_failure()
    all_raise_when_one_rank_cannot_go_on(sys.argv[1])
