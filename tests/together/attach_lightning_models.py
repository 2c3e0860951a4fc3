"""A LightningModule that logs in all the usual ways, and runs out of memory from its third step."""

import collections

import lightning
import torch
import torch.nn.functional as F
import torchmetrics
from lightning.pytorch.loggers import Logger

from tests.together.attach_torch_models import squeeze

ROWS = 13


def loader(rows=6 * ROWS + 5):
    x = torch.randn(rows, 6, generator=torch.Generator().manual_seed(0))
    data = torch.utils.data.TensorDataset(x, x[:, :3].argmax(1))
    return torch.utils.data.DataLoader(data, batch_size=ROWS)


class Classifier(lightning.LightningModule):
    def __init__(self, room=None, where="forward", dropout=0.0):
        super().__init__()
        torch.manual_seed(0)
        self.room, self.where = room, where
        self.first, self.second = torch.nn.Linear(6, 11), torch.nn.Linear(11, 3)
        self.register_buffer("scale", torch.ones(()))  # DDP broadcasts it at each step.
        self.dropout = torch.nn.Dropout(dropout)
        self.f1 = torchmetrics.F1Score("multiclass", num_classes=3, average="macro")
        self.validation_losses, self.guesses = [], collections.defaultdict(list)
        self.gradient_sizes = []

    def forward(self, x):
        room = self.room if self.global_step >= 2 or not self.trainer.training else None
        return self.second(
            squeeze(self.dropout(self.first(x * self.scale).tanh()), room, self.where)
        )

    def training_step(self, batch, batch_idx):
        x, y = batch
        loss = F.cross_entropy(logits := self(x), y)
        self.f1(logits, y)
        self.log("loss", loss, on_epoch=True, batch_size=len(x))
        self.log("f1", self.f1, on_epoch=True)
        self.log("right", (logits.argmax(1) == y).sum(), reduce_fx="sum", on_epoch=True)
        self.log_dict({"index": float(batch_idx), "logit": logits.mean()}, on_epoch=True)
        self.log("evenly", loss, on_epoch=True, batch_size=1)
        return {"loss": loss, "logits": logits}

    def on_after_backward(self):
        self.gradient_sizes.append(float(self.first.weight.grad.norm()))

    def on_validation_start(self):
        self.scale.data += self.global_rank  # As running statistics drift apart between broadcasts.

    def validation_step(self, batch, batch_idx):
        x, y = batch
        loss = F.cross_entropy(logits := self(x), y)
        self.log("validation_loss", loss, sync_dist=True)
        self.log("largest", logits.max(), reduce_fx="max")
        self.validation_losses.append(loss)
        self.guesses["all"].extend(logits.argmax(1).tolist())

    def predict_step(self, batch):
        return self(batch[0]), batch[1]

    def configure_optimizers(self):
        optimizer = torch.optim.SGD(self.parameters(), lr=0.3, momentum=0.9)
        schedule = torch.optim.lr_scheduler.ExponentialLR(optimizer, 0.9)
        return [optimizer], [{"scheduler": schedule, "interval": "step"}]


class Diary(Logger):
    name, version = "diary", 0

    def __init__(self):
        super().__init__()
        self.values = collections.defaultdict(list)

    def log_metrics(self, metrics, step=None):
        for name, value in metrics.items():
            self.values[name].append((step, value))

    def log_hyperparams(self, params):
        pass


def make_trainer(kind=lightning.Trainer, **options):
    quiet = {"enable_checkpointing": False, "enable_progress_bar": False, "logger": Diary()}
    usual = {"max_epochs": 1, "log_every_n_steps": 1, "enable_model_summary": False}
    return kind(**{"accelerator": "cpu", **quiet, **usual, **options})
