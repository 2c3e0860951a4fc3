import collections
import math

import numpy as np
import pytest
import torch
import torch.nn.functional as F
import transformers

import membridge
from membridge._paging.context import PagingContext
from tests.together.attach_torch_models import assert_same_weights
from tests.together.attach_transformers_models import ROWS, examples, history, make_trainer

pytestmark = pytest.mark.filterwarnings("error::membridge.GuardWarning")


def train_both(folder, room, where="forward", options=None, tolerance=1e-6, **settings):
    """An attached trainer that has `room` must end as a plain one does with enough memory."""
    (plain := make_trainer(folder, **settings)).train()
    trainer = make_trainer(folder, room, where, **settings)
    guard = membridge.attach(trainer, **options or {})
    trainer.train()
    assert_same_weights(trainer.model, plain.model, tolerance)
    assert history(trainer) == pytest.approx(history(plain), abs=20 * tolerance)
    return trainer, plain, guard


@pytest.mark.parametrize("where", ["forward", "backward"])
def test_training_recovers_with_the_weights_logs_and_steps_of_enough_memory(tmp_path, where):
    def right(found):
        return {"right": (found.predictions.argmax(-1) == found.label_ids).mean()}

    trainer, plain, guard = train_both(
        *(tmp_path, 2, where),
        gradient_accumulation_steps=2,
        max_grad_norm=0.5,
        eval_strategy="steps",
        eval_steps=2,
        extras={"compute_metrics": right},
    )

    assert trainer.state.global_step == 4
    assert guard.stages["training"].split == 5
    assert trainer.state.log_history[-1]["membridge_ooms"] == guard.stats.ooms > 0
    assert "membridge_ooms" not in trainer.state.log_history[0]
    found, expected = trainer.predict(examples()), plain.predict(examples())
    np.testing.assert_allclose(found.predictions, expected.predictions, atol=1e-5)
    np.testing.assert_array_equal(found.label_ids, expected.label_ids)
    assert guard.last.outcome == ("split" if where == "forward" else "whole")


class IgnoresTheCount(transformers.Trainer):
    def compute_loss(self, model, inputs, return_outputs=False, num_items_in_batch=None):
        outputs = model(**inputs)
        return (outputs.loss, outputs) if return_outputs else outputs.loss


def summed(outputs, labels, num_items_in_batch):
    logits, labels = outputs.logits[:, :-1].flatten(0, 1), labels[:, 1:].flatten()
    return F.cross_entropy(logits, labels, reduction="sum") / num_items_in_batch


@pytest.mark.parametrize(
    "settings",
    [
        {"kind": IgnoresTheCount},
        {"extras": {"compute_loss_func": summed}},
        {"label_smoothing_factor": 0.1},
        {"activation_checkpointing": True},
        {
            "model_kind": transformers.GPT2ForSequenceClassification,
            "data": [{**row, "labels": row["input_ids"][0] % 2} for row in examples()],
        },
    ],
    ids=["token mean", "own sum", "label smoothing", "checkpointing", "classification"],
)
def test_each_kind_of_loss_is_weighted_right_down_to_single_rows(tmp_path, settings):
    settings = {"gradient_accumulation_steps": 2, "eval_strategy": "epoch", **settings}
    _, _, guard = train_both(tmp_path, None, options={"max_slice": 2}, **settings)
    assert guard.last.slices == [2, 1]


class Logging(transformers.Trainer):
    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.kept = {"train": collections.defaultdict(list)}

    def compute_loss(self, model, inputs, return_outputs=False, num_items_in_batch=None):
        outputs = model(**inputs)
        self.log({"loss": outputs.loss.item(), "grad_norm": len(inputs["labels"])})
        self.kept["train"]["losses"].append(outputs.loss.item())
        return (outputs.loss, outputs) if return_outputs else outputs.loss


@pytest.mark.parametrize("room", [None, 2])
def test_what_compute_loss_logs_and_appends_happens_once_for_each_batch(tmp_path, room):
    settings = {
        "kind": Logging,
        "eval_strategy": "epoch",
        "options": {"merge": {"grad_norm": "sum"}},
    }
    trainer, plain, _ = train_both(tmp_path, room, "backward", **settings)
    assert trainer.kept["train"]["losses"] == pytest.approx(plain.kept["train"]["losses"], 1e-5)


def test_a_weight_that_reads_labels_is_not_asked_about_unlabelled_rows(tmp_path):
    trainer, rows = make_trainer(tmp_path), [{"input_ids": x["input_ids"]} for x in examples(ROWS)]
    expected = trainer.predict(rows).predictions
    membridge.attach(trainer, weight=lambda batch: batch["labels"].numel(), max_slice=4)
    np.testing.assert_allclose(trainer.predict(rows).predictions, expected, atol=1e-6)


def test_an_idle_guard_changes_nothing_even_with_dropout(tmp_path):
    _, _, guard = train_both(tmp_path, None, dropout=0.2, optim="adamw_torch", tolerance=0)
    assert (guard.stats.calls, guard.stats.split) == (7, 0)


@pytest.mark.parametrize("scaled", [False, True])
def test_a_skipped_batch_changes_no_weight_and_still_counts_as_a_step(tmp_path, scaled):
    trainer, plain = make_trainer(tmp_path, 0, max_steps=2), make_trainer(tmp_path, max_steps=1)
    for each in (trainer, plain) if scaled else ():  # fp16=True makes one only on a GPU.
        each.accelerator.scaler = torch.amp.GradScaler("cpu")
    plain.train()
    guard = membridge.attach(trainer, on_oom="skip", spill=False)

    trainer.train()

    assert_same_weights(trainer.model, plain.model)
    assert trainer.state.global_step == 2
    assert trainer.state.log_history[-1]["membridge_skipped"] == guard.stats.skipped == 1
    assert math.isfinite(trainer.state.log_history[-1]["train_loss"])


def test_a_loss_that_couples_rows_is_left_alone_unless_slices_are_asked_for(tmp_path):
    def contrastive(outputs, labels, num_items_in_batch):
        rows = 30 * outputs.logits[:, 0]
        calls.append(len(rows))
        return F.cross_entropy(rows @ rows.flip(1).T, torch.arange(len(rows)))

    calls, extras = [], {"compute_loss_func": contrastive}
    train_both(tmp_path, None, extras=extras, tolerance=0)
    assert calls == ([ROWS] * 6 + [3]) * 2

    trainer = make_trainer(tmp_path, extras=extras)
    membridge.attach(trainer, max_slice=4)
    with pytest.raises(membridge.InexactSplit):
        trainer.train()
    assert trainer.state.global_step == 0


@pytest.mark.parametrize(("name", "value"), [("optim", "lomo"), ("_n_gpu", 2)])
def test_set_ups_that_cannot_be_sliced_refuse_only_max_slice(tmp_path, name, value):
    trainer = make_trainer(tmp_path)
    setattr(trainer.args, name, value)
    with pytest.raises(membridge.UsageError, match=name.replace("_n_gpu", "DataParallel")):
        membridge.attach(trainer, max_slice=2)
    membridge.attach(trainer)


def test_a_batch_size_finder_has_nothing_to_do(tmp_path):
    trainer, _, guard = train_both(tmp_path, 2, "backward", auto_find_batch_size=True)
    assert guard.stats.split == trainer.state.global_step - 1 == 6


def test_a_step_that_makes_its_own_update_is_never_sliced(tmp_path, monkeypatch):
    class Hasty(transformers.Trainer):
        def training_step(self, model, inputs, num_items_in_batch=None):
            loss = super().training_step(model, inputs, num_items_in_batch)
            self.optimizer.step()
            return loss

    monkeypatch.setattr(PagingContext, "free", lambda context, pool: 0)
    _, _, guard = train_both(tmp_path, None, kind=Hasty, tolerance=0)
    assert (guard.stats.calls, guard.stats.split) == (7, 0)


def test_max_slice_may_be_set_later_and_detach_restores_the_trainer(tmp_path):
    trainer = make_trainer(tmp_path, 2)
    before = set(vars(trainer))
    guard = membridge.attach(trainer)
    trainer.evaluate(examples(ROWS))
    guard.max_slice = 4
    trainer.evaluate(examples(ROWS))
    assert guard.last.slices == [4, 3]

    guard.detach()

    assert not {"train", "training_step", "prediction_step", "log"} & (set(vars(trainer)) - before)
    with pytest.raises(RuntimeError, match="allocate"):
        trainer.train()


def test_a_transformers_without_its_private_api_is_refused_by_name(tmp_path):
    trainer = make_trainer(tmp_path)
    del trainer._loss_shifts_labels
    with pytest.raises(membridge.UsageError, match=r"unavailable.*_loss_shifts_labels"):
        membridge.attach(trainer)
