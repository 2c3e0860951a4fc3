import collections
import pickle

import lightning
import numpy as np
import pytest
import torch
import torch.nn.functional as F
import torchmetrics
from lightning.pytorch.plugins import MixedPrecision

import membridge
from membridge._paging.context import PagingContext
from tests.together.attach_lightning_models import ROWS, Classifier, loader, make_trainer
from tests.together.attach_torch_models import assert_same_weights

pytestmark = pytest.mark.filterwarnings(
    "ignore:::lightning", "ignore:::pytorch_lightning", "error::membridge.GuardWarning"
)


def fit(model, options=None, validate=False, **settings):
    trainer = make_trainer(**settings)
    guard = None if options is None else membridge.attach(trainer, **options)
    trainer.fit(model, loader(), loader() if validate else None)
    return trainer, guard


@pytest.mark.parametrize("where", ["forward", "backward"])
def test_fit_recovers_with_the_weights_logs_and_steps_of_enough_memory(where):
    settings = {"max_epochs": 2, "accumulate_grad_batches": 2, "gradient_clip_val": 0.2}
    reference, _ = fit(plain := Classifier(), validate=True, **settings)
    trainer, guard = fit(model := Classifier(5, where), {}, validate=True, **settings)

    assert guard.stages["training"].ooms
    assert guard.stages["training"].split == 8
    assert bool(guard.stages["validation"].split) == (where == "forward")
    assert_same_weights(model, plain)
    assert trainer.global_step == reference.global_step == 8
    assert trainer.lr_scheduler_configs[0].scheduler.last_epoch == 8
    for name, values in reference.logger.values.items():
        np.testing.assert_allclose(trainer.logger.values[name], values, atol=1e-5, err_msg=name)
    assert model.gradient_sizes == pytest.approx(plain.gradient_sizes, 1e-4)
    torch.testing.assert_close(model.validation_losses, plain.validation_losses)
    assert model.guesses == plain.guesses
    assert trainer.logger.values["membridge_ooms"][-1][1] == guard.stats.ooms
    assert trainer.callback_metrics["membridge_split"] == guard.stats.split


@pytest.mark.parametrize("precision", ["bf16-mixed", "16-mixed"])
def test_mixed_precision_recovers_and_the_scaler_adapts_as_it_would_have(precision):
    def train(model, options):
        scaler = torch.amp.GradScaler("cpu", 2.0**40, 2.0, 2.0**-10)
        scaler = scaler if precision == "16-mixed" else None
        plugin = MixedPrecision(precision, "cpu", scaler)
        return fit(model, options, plugins=[plugin], gradient_clip_val=0.5)[1], scaler

    _, expected = train(plain := Classifier(), None)
    guard, scaler = train(model := Classifier(5, "backward"), {})

    assert guard.stats.split
    assert_same_weights(model, plain, 1e-2)
    if scaler is not None:
        assert scaler.get_scale() == expected.get_scale() == 2.0**10


def test_an_idle_guard_changes_nothing_and_callbacks_see_each_batch_once():
    class Counting(Classifier):
        steps = backwards = 0

        def training_step(self, batch, batch_idx):
            self.steps += 1
            return super().training_step(batch, batch_idx)

        def on_before_backward(self, loss):
            self.backwards += 1

    fit(plain := Counting(dropout=0.3))
    trainer, _ = fit(model := Counting(dropout=0.3), {})
    assert_same_weights(model, plain, 0)
    assert (model.steps, model.backwards) == (7, 7)
    assert "membridge_ooms" not in trainer.logger.values

    with pytest.raises(membridge.InexactSplit, match=r"self\.(steps|backwards)` once for each"):
        fit(Counting(), {"max_slice": 4})


@pytest.mark.parametrize("room", [None, 5])
def test_metrics_give_the_whole_batch_value_however_they_are_logged(room):
    class Scored(Classifier):
        def __init__(self, *args):
            super().__init__(*args)
            self.mean, self.rate = torchmetrics.MeanMetric(), torchmetrics.MeanMetric()
            self.area = torchmetrics.MetricCollection(
                [torchmetrics.AUROC("multiclass", num_classes=3)]
            )
            # Several of these agree on a few rows, and not on the batch.
            self.recalls = torchmetrics.MetricCollection(
                {str(n): torchmetrics.Recall("binary", threshold=n / 40) for n in range(10, 20)},
            )

        def training_step(self, batch):
            x, y = batch
            loss = F.cross_entropy(logits := self(x), y)
            self.mean(loss), self.rate.update(logits.mean().item())
            self.recalls.update(logits.softmax(1)[:, 0], y == 0)
            self.log("mean", self.mean, on_epoch=True)
            self.log("f1", self.f1(logits, y))
            self.log("wrong f1", self.f1(-logits, y))
            self.log_dict(self.area(logits, y))
            self.log_dict({"rate": self.rate, **self.recalls}, on_step=False, on_epoch=True)
            return loss

    reference, _ = fit(Scored())
    trainer, _ = fit(Scored(room), {"inexact": "allow"})  # AUROC sorts the rows.
    for name, values in reference.logger.values.items():
        np.testing.assert_allclose(trainer.logger.values[name], values, atol=1e-5, err_msg=name)


class Meter:
    rows = 0

    def __init__(self):
        self.labels = collections.Counter()


@pytest.mark.parametrize("room", [None, 5])
def test_checks_and_failed_attempts_leave_nothing_in_python_state(room):
    class Keeping(Classifier):
        def __init__(self, *args):
            super().__init__(*args)
            self.meter, self.table, self.totals = Meter(), np.zeros(3), torch.zeros(3)
            self.by_loader, self.long = [[], []], [0.0] * 2000

        def training_step(self, batch):
            x, y = batch
            self.meter.rows += len(y)
            self.meter.labels.update(y.tolist())
            np.add.at(self.table, y.numpy(), 1)
            self.totals += y.bincount(minlength=3)
            self.by_loader[1].append(x[:, 0])
            self.long.append(x.mean().item())
            return F.cross_entropy(self(x), y)

        def kept(self):
            meter = self.meter.rows, dict(self.meter.labels)
            return meter, self.table, self.totals, self.by_loader, self.long

    fit(plain := Keeping())
    fit(model := Keeping(room), {"inexact": "allow"})  # Python takes the labels.
    torch.testing.assert_close(model.kept(), plain.kept(), rtol=0, atol=1e-6)


def test_a_test_run_that_fits_runs_each_batch_once_and_predict_needs_no_weight():
    seen = []  # As in an evaluator that cannot be undone.

    class Tested(Classifier):
        def test_step(self, batch):
            seen.append(len(batch[0]))

    trainer = make_trainer()
    membridge.attach(trainer, weight=lambda batch: len(batch[1]))
    trainer.test(Tested(), loader(), verbose=False)
    assert seen == [ROWS] * 6 + [5]

    Tested.predict_step = lambda self, batch: self(batch[0])
    unlabelled = torch.utils.data.DataLoader([[torch.ones(6)]] * ROWS, ROWS)
    assert len(trainer.predict(Tested(3), unlabelled)[0]) == ROWS


def test_an_evaluator_outside_the_module_gets_each_row_once():
    predictions = []

    class Evaluated(Classifier):
        def validation_step(self, batch):
            predictions.extend(self(batch[0]).argmax(1).tolist())

    make_trainer().validate(Evaluated(), loader(), verbose=False)
    expected, trainer = predictions.copy(), make_trainer()
    guard = membridge.attach(trainer)
    predictions.clear()
    trainer.validate(Evaluated(3), loader(), verbose=False)
    assert (predictions, guard.stats.split) == (expected, 7)


def test_validate_and_predict_recover_and_keep_the_order_of_rows():
    trainer, reference = make_trainer(), make_trainer()
    guard = membridge.attach(trainer)

    results = trainer.validate(Classifier(3), loader(), verbose=False)
    predictions = trainer.predict(Classifier(3), loader())

    assert results[0] == pytest.approx(reference.validate(Classifier(), loader(), verbose=False)[0])
    torch.testing.assert_close(predictions, reference.predict(Classifier(), loader()))
    assert guard.stages["prediction"].split == guard.stages["validation"].split == 7


def test_a_skipped_batch_trains_as_a_step_that_returned_none_and_is_logged():
    class Dropping(Classifier):
        def training_step(self, batch, batch_idx):
            return None if batch_idx == 3 else super().training_step(batch, batch_idx)

    class Spoiled(Classifier):
        def training_step(self, batch, batch_idx):
            x, y = batch
            return super().training_step((x * (torch.nan if batch_idx == 3 else 1), y), batch_idx)

    reference, _ = fit(plain := Dropping(), accumulate_grad_batches=2)
    trainer, guard = fit(model := Spoiled(5), {}, accumulate_grad_batches=2)
    fit(also := Dropping(), {"max_slice": 4}, accumulate_grad_batches=2)

    assert_same_weights(model, plain)
    assert_same_weights(also, plain)
    assert trainer.global_step == reference.global_step
    losses = [loss for _, loss in trainer.logger.values["loss_step"]]
    assert np.isnan(losses).tolist() == [False, True, False, False]
    assert guard.stats.skipped == trainer.logger.values["membridge_skipped"][-1][1] == 1


class Masked(Classifier):
    def training_step(self, batch):
        return F.cross_entropy(self(batch[0]), batch[1], ignore_index=0)


@pytest.fixture
def short(monkeypatch):
    """Every reading says that no memory is free, so all that can be paged is."""
    monkeypatch.setattr(PagingContext, "free", lambda context, pool: 0)


@pytest.mark.parametrize("room", [None, 2])
def test_a_masked_loss_is_right_whole_and_in_slices_that_have_a_weight(room):
    fit(plain := Masked())
    options = {"weight": lambda batch: batch[1].count_nonzero()} if room else {}
    fit(model := Masked(room), options)
    assert_same_weights(model, plain)


def test_a_logged_value_that_does_not_average_takes_a_rule_by_name():
    class Counting(Classifier):
        def training_step(self, batch, batch_idx):
            self.log("rows", len(batch[0]))
            return super().training_step(batch, batch_idx)

    with pytest.raises(membridge.InexactSplit, match=r"self\.log\(rows\).*by name"):
        fit(Counting(), {"max_slice": 5})
    for room, options in [(None, {}), (5, {"merge": {"rows": "sum"}})]:
        trainer, _ = fit(Counting(room), options)
        assert [rows for _, rows in trainer.logger.values["rows"]] == [ROWS] * 6 + [5]


class Unusual(Classifier):
    """Each way of its step is one that slices cannot serve."""

    def __init__(self, way):
        super().__init__()
        self.way, self.runs = way, []
        self.follower = torch.nn.Linear(6, 1031).requires_grad_(False)
        self.outside = [torch.nn.Linear(3, 3)]

    def on_before_batch_transfer(self, batch, dataloader_idx):
        return [*batch, torch.ones(2)] if self.way == "ragged batch" else batch

    def training_step(self, batch, batch_idx):
        x, y, *_ = batch
        self.runs.append(batch_idx)
        if self.way == "momentum encoder":
            self.follower.weight.lerp_(self.first.weight.detach()[:1].repeat(1031, 1), 0.1)
        if self.way == "clears gradients":
            self.zero_grad()
        logits = (
            self(x) + self.follower(x)[:, :3] + (x.repeat(1, 2003) * self(x)[:, :1]).sin().mean()
        )
        if self.way == "outside weights":
            logits = self.outside[0](logits)
        return {"loss": F.cross_entropy(logits, y), "count": 3, "note": object()}


@pytest.mark.parametrize("is_short", [False, True])
@pytest.mark.parametrize(
    "way", ["pairs", "ragged batch", "momentum encoder", "clears gradients", "outside weights"]
)
def test_a_step_that_slices_cannot_serve_runs_whole(way, is_short, request):
    fit(plain := Unusual(way), accumulate_grad_batches=2)
    if is_short:
        request.getfixturevalue("short")
    _, guard = fit(model := Unusual(way), {}, accumulate_grad_batches=2)

    assert_same_weights(model, plain, 0)
    assert model.runs == plain.runs
    assert (guard.stats.calls, guard.stats.split) == (7, 0)


def test_manual_optimization_and_dataloader_iter_run_once_and_refuse_only_slices():
    class Drawing(Classifier):
        def training_step(self, dataloader_iter):
            x, y = next(dataloader_iter)[0]
            self.log("loss", loss := F.cross_entropy(self(x), y), batch_size=len(x))
            return loss

        def validation_step(self, dataloader_iter):
            self.guesses["all"].append(self(next(dataloader_iter)[0][0]).tolist())

    class Manual(Classifier):
        automatic_optimization = False

        def training_step(self, batch, batch_idx):
            self.manual_backward(super().training_step(batch, batch_idx)["loss"])
            self.optimizers().step()
            self.zero_grad()
            self.guesses["logged"].append(float(self.trainer.callback_metrics["loss"]))

    for kind, reason in [(Manual, "manual optimization"), (Drawing, "dataloader_iter")]:
        reference, _ = fit(plain := kind(), validate=True)
        trainer, guard = fit(model := kind(), {}, validate=True)
        assert_same_weights(model, plain, 0)
        assert (trainer.logger.values, model.guesses) == (reference.logger.values, plain.guesses)
        assert guard.stages["training"].calls == 7
        with pytest.raises(membridge.UsageError, match=f"max_slice.*{reason}"):
            fit(kind(), {"max_slice": 4})


@pytest.mark.parametrize("split", [False, None])
def test_with_slices_turned_off_what_only_they_could_fit_is_diagnosed(split):
    with pytest.raises(membridge.OutOfMemory, match="training_step"):
        fit(Classifier(5), {"split": split})


def test_validation_during_a_fit_leaves_the_training_step_in_last():
    trainer, guard = fit(model := Classifier(2, "backward"), {}, validate=True)
    assert guard.last.outcome == "split"
    trainer.validate(model, loader(), verbose=False)
    assert (guard.last.outcome, guard.last.slices) == ("whole", [5])


def test_a_move_to_the_device_that_cannot_fit_is_diagnosed():
    class Moving(Classifier):
        def transfer_batch_to_device(self, batch, device, dataloader_idx):
            return torch.empty(1 << 42)

    with pytest.raises(membridge.OutOfMemory, match="`batch_to_device` ran out of memory"):
        fit(Moving(), {})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"split": "x"}, "whole batch"),
        ({"fallback": print}, "no fallback"),
        ({"weight": lambda x, y: 1}, "one argument"),
        ({"merge": "sum"}, "maps names"),
        ({"max_slice": 0}, "max_slice"),
        ({"max_slice": 2, "split": False}, "turns them off"),
        ({"slices": 2}, "no argument 'slices'"),
    ],
)
def test_bad_options_leave_the_trainer_as_it_was(options, message):
    trainer = make_trainer()
    before = dict(vars(trainer))
    with pytest.raises(membridge.UsageError, match=message):
        membridge.attach(trainer, **options)
    assert vars(trainer) == before
    membridge.attach(trainer)


def test_attach_takes_only_trainers():
    with pytest.raises(membridge.UsageError, match="not a Classifier"):
        membridge.attach(Classifier())


def test_detach_restores_the_trainer_and_a_pickled_one_is_still_guarded():
    trainer = make_trainer()
    guard = membridge.attach(trainer)
    assert isinstance(guard, membridge.Guard)
    copy = pickle.loads(pickle.dumps(trainer))
    guard.detach()

    copy.fit(Classifier(5), loader())
    assert copy.callback_metrics["membridge_split"] == 4
    with pytest.raises(RuntimeError, match="allocate"):
        trainer.fit(Classifier(5), loader())


def test_the_standalone_package_is_guarded_too():
    pl = pytest.importorskip("pytorch_lightning")

    class Line(pl.LightningModule):
        def __init__(self):
            super().__init__()
            self.line = torch.nn.Linear(6, 1)

        def training_step(self, batch):
            return self.line(batch[0]).square().mean()

        def configure_optimizers(self):
            return torch.optim.LBFGS(self.parameters(), max_iter=2)

    _, guard = fit(Line(), {"max_slice": 4}, kind=pl.Trainer, logger=False, max_steps=1)
    assert max(guard.last.slices) == 4


def test_a_lightning_without_its_private_api_is_refused_by_name(monkeypatch):
    monkeypatch.delattr(lightning.Trainer, "_run")
    with pytest.raises(membridge.UsageError, match=r"unavailable.*_run"):
        membridge.attach(make_trainer())
