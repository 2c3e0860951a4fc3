"""Lightning's `Trainer` with batches that do not fit, and the same result as with enough memory.

One layer's output for a batch is 67 MB, which is over the limit. Gradients are accumulated and
clipped, and the logged losses are those of whole batches.
"""

import lightning
import torch
import torch.nn.functional as F

import membridge


class Classifier(lightning.LightningModule):
    def __init__(self):
        super().__init__()
        torch.manual_seed(0)
        self.wide, self.head = torch.nn.Linear(4, 1024), torch.nn.Linear(1024, 2)

    def loss(self, x, y):
        return F.cross_entropy(self.head(self.wide(x).relu().mean(1)), y)

    def training_step(self, batch):
        self.log("train_loss", loss := self.loss(*batch), on_epoch=True)
        return loss

    def validation_step(self, batch):
        self.log("validation_loss", self.loss(*batch))

    def configure_optimizers(self):
        return torch.optim.SGD(self.parameters(), lr=0.1)


def make_trainer():
    return lightning.Trainer(
        accelerator="cpu",
        max_epochs=1,
        accumulate_grad_batches=2,
        gradient_clip_val=1.0,
        num_sanity_val_steps=0,
        limit_val_batches=1,
        logger=False,
        enable_checkpointing=False,
        enable_model_summary=False,
        enable_progress_bar=False,
    )


x = torch.randn(512, 128, 4, generator=torch.Generator().manual_seed(0))
data = torch.utils.data.TensorDataset(x, (x[:, :, 0].mean(1) > 0).long())
loader = torch.utils.data.DataLoader(data, batch_size=128)

plain, expected = make_trainer(), Classifier()
plain.fit(expected, loader, loader)

trainer, model = make_trainer(), Classifier()
guard = membridge.attach(trainer)
with membridge.limit(headroom="50MB"):
    trainer.fit(model, loader, loader)

print(guard.stats)
for name, value in plain.callback_metrics.items():
    print(f"{name}: {trainer.callback_metrics[name]:.6f} under the limit, {value:.6f} without")
    torch.testing.assert_close(trainer.callback_metrics[name], value)
torch.testing.assert_close(model.state_dict(), expected.state_dict())
assert guard.stats.ooms
assert trainer.global_step == plain.global_step
