"""The PyTorch jobs of `frontier.py`."""

import frontier_jobs as jobs
import torch
import torch._inductor.compile_fx
import torch.nn.functional as F
from frontier_jobs import CHANNELS, CLASSES, DEPTH, HEADS, WIDTH, Job
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer import losses
from torch import nn
from torch.utils.checkpoint import checkpoint

MODELS = jobs.MODELS


class Residual(nn.Sequential):
    def __init__(self):
        def convolution():
            return nn.Conv2d(CHANNELS, CHANNELS, 3, padding=1, bias=False), nn.BatchNorm2d(CHANNELS)

        super().__init__(*convolution(), nn.ReLU(), *convolution())

    def forward(self, x):
        return F.relu(x + super().forward(x))


class Attention(nn.Module):
    def __init__(self):
        super().__init__()
        self.mix = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 3 * WIDTH))
        self.out = nn.Linear(WIDTH, WIDTH)
        self.mlp = nn.Sequential(
            nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 4 * WIDTH), nn.GELU(), nn.Linear(4 * WIDTH, WIDTH)
        )

    def forward(self, x):
        heads = self.mix(x).unflatten(2, (3 * HEADS, -1)).transpose(1, 2).chunk(3, 1)
        x = x + self.out(F.scaled_dot_product_attention(*heads).transpose(1, 2).flatten(2))
        return x + self.mlp(x)


class Net(nn.Module):
    def __init__(self, model, spans):
        super().__init__()
        self.is_conv, self.spans = model == "conv", spans
        self.stem = (
            nn.Conv2d(3, CHANNELS, 3, padding=1)
            if self.is_conv
            else nn.Embedding(jobs.WORDS, WIDTH)
        )
        self.blocks = nn.Sequential(
            *(Residual() if self.is_conv else Attention() for _ in range(DEPTH))
        )
        self.head = nn.Linear(
            CHANNELS if self.is_conv else WIDTH, WIDTH if model == "contrastive" else CLASSES
        )

    def forward(self, x):
        x = self.stem(x)
        for numbers, recomputed in jobs.stretches(self.spans):
            if recomputed:
                x = checkpoint(self.blocks[numbers.start : numbers.stop], x, use_reentrant=False)
            else:
                for number in numbers:
                    x = self.blocks[number](x)
        return self.head(x.mean((2, 3) if self.is_conv else 1))


def in_batch_negatives(net, queries, answers):
    scores = F.normalize(net(queries)) @ F.normalize(net(answers)).T
    return F.cross_entropy(jobs.SCALE * scores, torch.arange(len(scores)))


def cached_loss(net, rows):
    class Encoder(nn.Module):
        def forward(self, features):
            return {"sentence_embedding": net(features["input_ids"])}

    model = SentenceTransformer(modules=[Encoder()], device="cpu")
    loss = losses.CachedMultipleNegativesRankingLoss(model, jobs.SCALE, mini_batch_size=rows)
    return lambda net, *columns: loss([{"input_ids": x} for x in columns], None)


def peers(model):
    compiled = {"torch.compile, budget 0.3": {"budget": 0.3}}
    sizes = (8, 2) if model == "contrastive" else ()
    cached = {f"cached loss, by {rows}": {"cached": rows} for rows in sizes}
    return jobs.checkpoints("checkpoint") | compiled | jobs.accumulation(model) | cached


def warm_up():
    torch.set_num_threads(1)
    (layer := nn.Linear(8, 8))(torch.ones(8)).sum().backward()
    torch.optim.SGD(layer.parameters()).step()


def build(model, guard, split=False, spans=(), rows=None, budget=None, cached=None):
    torch.manual_seed(0)
    net, (x, y) = Net(model, spans), map(torch.from_numpy, jobs.batch(model))
    x = x.permute(0, 3, 1, 2).contiguous() if model == "conv" else x
    optimizer = torch.optim.SGD(net.parameters(), jobs.RATE, jobs.MOMENTUM)
    if budget is not None:
        torch._functorch.config.activation_memory_budget = budget
        torch._inductor.config.compile_threads = 1
        for block in net.blocks:  # One compile serves them all.
            block.compile()
    if model == "contrastive":
        loss_of = cached_loss(net, cached) if cached else in_batch_negatives
    else:
        loss_of = lambda net, x, y: F.cross_entropy(net(x), y)  # noqa: E731

    def gradients(x, y, share=1):
        loss = loss_of(net, x, y) * share
        loss.backward()
        return loss.detach()

    gradients = guard(gradients) if split else gradients

    def step(x, y):
        optimizer.zero_grad()
        for part in zip(x.split(rows), y.split(rows), strict=True) if rows else ():
            loss = gradients(*part, rows / len(x))
        if not rows:
            loss = gradients(x, y)
        optimizer.step()
        return loss

    step = step if split else guard(step)
    return Job(lambda: step(x, y), lambda: [p.detach().numpy() for p in net.parameters()])
