"""Many kinds of ordinary training step, each with its update inside.

`KINDS[name](device)` builds one from a fixed seed, and gives the step and all that it changes.
"""

import torch
import torch.nn.functional as F
from torch import nn
from torch.utils.checkpoint import checkpoint

KINDS = {}
ROWS, WIDTH = 67, 32


def kind(build):
    def seeded(device="cpu"):
        torch.manual_seed(0)
        return build(device)

    KINDS[build.__name__] = seeded
    return build


def train(name, decorate=lambda step: step, calls=3, device="cpu", around=None):
    """The step, the times that its function ran, and copies of all state afterwards."""
    (function, state), runs = KINDS[name](device), []

    def counted(x):
        runs.append(None)
        return function(x)

    step, losses = decorate(counted), []
    for call, x in enumerate(torch.randn(calls, ROWS, WIDTH).to(device)):
        with around(call) if around else torch.enable_grad():
            loss = step(x)
        losses.append(loss.detach())
    return step, len(runs), [x.detach().cpu().to_dense().clone() for x in tensors([state, losses])]


def tensors(state):
    yield torch.get_rng_state()
    pending = [state]
    while pending:
        value = pending.pop()
        if isinstance(value, torch.Tensor):
            yield value
            pending += [value.grad] if value.is_leaf else []
        elif isinstance(value, nn.Module):
            pending += [*value.parameters(), *value.buffers()]
        elif isinstance(value, torch.Generator):
            yield value.get_state()
        elif hasattr(value, "state_dict"):
            pending.append(value.state_dict())
        elif isinstance(value, dict | list | tuple):
            pending += value.values() if isinstance(value, dict) else value
        elif isinstance(value, int | float):
            yield torch.tensor(float(value), dtype=torch.float64)


def same(a, b):
    return len(a) == len(b) and all(map(torch.equal, a, b))


def mlp(device, *middle):
    layers = nn.Linear(WIDTH, WIDTH), *(middle or [nn.Tanh()]), nn.Linear(WIDTH, WIDTH)
    return nn.Sequential(*layers).to(device)


def usual(model, loss_of=None, make=torch.optim.Adam, extra=()):
    optimizer = make(model.parameters())

    def step(x):
        optimizer.zero_grad()
        loss = loss_of(x) if loss_of else model(x).square().mean()
        loss.backward()
        optimizer.step()
        return loss

    return step, [model, optimizer, extra]


@kind
def batch_norm_and_dropout(device):
    return usual(mlp(device, nn.BatchNorm1d(WIDTH), nn.ReLU(inplace=True), nn.Dropout(0.3)))


@kind
def residual_convolutions(device):
    first, second = (nn.Conv2d(2, 2, 3, padding=1) for _ in range(2))
    model = nn.ModuleList([first, second, nn.BatchNorm2d(2)]).to(device)

    def loss(x):
        hidden = model[0](x.view(-1, 2, 4, 4)).relu_()
        out = model[2](model[1](hidden))
        out += hidden
        return F.max_pool2d(out.relu_(), 2).square().mean()

    return usual(model, loss, lambda p: torch.optim.SGD(p, 0.1, 0.9))


@kind
def transformer(device):
    model = nn.TransformerEncoderLayer(WIDTH, 2, 48, batch_first=True).to(device)
    return usual(model, lambda x: model(x[None]).cos().mean(), lambda p: torch.optim.SGD(p, 0.1))


@kind
def contrastive_with_clipping_and_a_schedule(device):
    model = mlp(device)
    optimizer = torch.optim.AdamW(model.parameters(), foreach=True)
    scheduler = torch.optim.lr_scheduler.ExponentialLR(optimizer, 0.5)

    def step(x):
        z = F.normalize(model(x))
        loss = F.cross_entropy(z @ z.flip(1).T, torch.arange(len(x), device=x.device))
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 0.01, foreach=True)
        optimizer.step(), scheduler.step(), optimizer.zero_grad()
        return loss

    return step, [model, optimizer, scheduler]


@kind
def autocast_and_scaler(device):
    model, scaler = mlp(device), torch.amp.GradScaler(device)
    optimizer = torch.optim.Adam(model.parameters(), fused=True)

    def step(x):
        optimizer.zero_grad(set_to_none=False)
        with torch.autocast(device, torch.bfloat16):
            loss = model(torch.cat([x, -x])).float().square().mean()
        scaler.scale(loss).backward()
        scaler.step(optimizer), scaler.update()
        return loss

    return step, [model, optimizer, scaler]


@kind
def lstm(device):
    model = nn.LSTM(WIDTH, WIDTH).to(device)
    loss = lambda x: model(torch.stack([x, -x]))[0].square().mean()  # noqa: E731
    return usual(model, loss, lambda p: torch.optim.RMSprop(p, momentum=0.5))


@kind
def own_checkpointing(device):
    model = nn.ModuleList([mlp(device, nn.Dropout(0.2), nn.Tanh()) for _ in range(2)])

    def loss(x):
        hidden = checkpoint(model[0], x, use_reentrant=False).sin()
        return checkpoint(model[1], hidden, use_reentrant=True).square().mean()

    return usual(model, loss, lambda p: torch.optim.SGD(p, 0.1))


@kind
def gradient_penalty(device):
    model = mlp(device)

    def loss(x):
        x = x.clone().requires_grad_()
        (slope,) = torch.autograd.grad(model(x).sum(), x, create_graph=True)
        return (slope.norm(dim=1) - 1).square().mean()

    return usual(model, loss, lambda p: torch.optim.SGD(p, 0.1))


@kind
def functional_gradients_set_by_hand(device):
    model = mlp(device)
    optimizer = torch.optim.SGD(model.parameters(), 0.1)

    def step(x):
        def loss_of(parameters):
            return torch.func.functional_call(model, parameters, x).square().mean()

        gradients, loss = torch.func.grad_and_value(loss_of)(dict(model.named_parameters()))
        for name, p in model.named_parameters():
            p.grad = gradients[name].detach() + (0 if p.grad is None else p.grad)
        optimizer.step()
        return loss

    return step, [model, optimizer]


class ThroughNumpy(torch.autograd.Function):
    @staticmethod
    def forward(context, x):
        out = torch.zeros(x.shape)
        out.numpy()[:] += x.detach().cpu().numpy() ** 2
        context.save_for_backward(x)
        return out.to(x.device)

    @staticmethod
    def backward(context, gradient):
        return 2 * context.saved_tensors[0] * gradient


@kind
def custom_function(device):
    model = mlp(device)
    loss = lambda x: model[2](ThroughNumpy.apply(model[:2](x)).sin()).square().mean()  # noqa: E731
    return usual(model, loss, lambda p: torch.optim.SGD(p, 0.1))


@kind
def sparse_gradients(device):
    table = nn.Embedding(300, WIDTH, sparse=True).to(device)
    loss = lambda x: (table(x.argmax(1)) * x).tanh().square().mean()  # noqa: E731
    return usual(table, loss, torch.optim.SparseAdam)


@kind
def adversarial(device):
    maker, judge = mlp(device), mlp(device)
    optimizers = [torch.optim.SGD(model.parameters(), 0.1) for model in (maker, judge)]
    generator = torch.Generator().manual_seed(1)

    def step(x):
        fake = maker(torch.randn(x.shape, generator=generator).to(x.device))
        optimizers[1].zero_grad()
        (judge(fake.detach()) - judge(x)).mean().backward()
        optimizers[1].step(), optimizers[0].zero_grad()
        loss = -judge(fake).mean()
        loss.backward()
        optimizers[0].step()
        return loss

    return step, [maker, judge, generator]


@kind
def memory_bank_and_average(device):
    model, average = mlp(device), mlp(device)
    kept = {"bank": torch.zeros(ROWS, WIDTH).to(device), "count": 0}

    def loss(x):
        kept["count"] += 1
        for new, old in zip(model.parameters(), average.parameters(), strict=True):
            old.data.lerp_(new.data, 1 / (1 + kept["count"]))
        out = model(x)
        pulled = (out - kept["bank"]).square().mean()
        kept["bank"].data.lerp_(out.detach(), 0.5)
        return pulled

    return usual(model, loss, lambda p: torch.optim.SGD(p, 0.1), [average, kept])
