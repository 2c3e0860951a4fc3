"""Scenarios that every rank runs. `python -m tests.torch.guard_ranks SIZE FOLDER` writes how
each went to FOLDER/RANK.json. The answer to match is DDP's own, with no guard."""

import contextlib
import datetime
import gc
import json
import os
import sys
import warnings
from pathlib import Path
from unittest import mock

import torch
import torch.distributed as dist
from torch import nn
from torch.nn.parallel import DistributedDataParallel
from torch.utils._python_dispatch import TorchDispatchMode

import membridge
from membridge.backend import PagingContext
from tests.scripts import LOOPBACK

SIZE, FOLDER = int(sys.argv[1]), Path(sys.argv[2])
RANK = LAST = None


def run_out():
    torch.empty(1 << 42, dtype=torch.uint8)


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        torch.manual_seed(0)
        self.first, self.second = nn.Linear(6, 300), nn.Linear(300, 500)
        self.rare, self.unused = nn.Linear(6, 500), nn.Linear(2, 2)
        self.register_buffer("shift", torch.zeros(6))
        self.room, self.fails_in = 99, "forward"

    def forward(self, x):
        hidden = self.first(x + self.shift).tanh()
        if len(x) > self.room:
            run_out() if self.fails_in == "forward" else hidden.register_hook(lambda _: run_out())
        return self.second(hidden) + (self.rare(x) if RANK == 0 else 0)


def batch(step):
    generator = torch.Generator().manual_seed(100 * step + RANK)
    return torch.randn(37, 6, generator=generator, dtype=torch.float64)


def build(**options):
    model = DistributedDataParallel(Net().double(), find_unused_parameters=True, **options)
    return model, torch.optim.SGD(model.parameters(), 0.1, weight_decay=0.1)


def backward(model, x):
    loss = model(x).pow(2).mean()
    loss.backward()
    return loss


def weights(model):
    return torch.cat([p.detach().flatten() for p in model.parameters()])


def train(guard=None, squeeze=None, steps=range(4), no_sync=None, poisoned=None):
    model, optimizer = build()

    def compute(x, sync):
        with model.no_sync() if no_sync == "inside" and not sync else contextlib.nullcontext():
            return backward(model, x)

    step = guard(compute) if guard else compute
    for index in steps:
        model.module.shift += RANK + 1  # DDP makes every rank use rank 0's.
        model.require_forward_param_sync = True
        if squeeze:
            squeeze(model.module, index)
        sync = no_sync is None or index % 2 == 1
        x = batch(index) * (torch.nan if index == poisoned and LAST else 1)
        with model.no_sync() if no_sync == "outside" and not sync else contextlib.nullcontext():
            loss = step(x, sync)
        if loss is None:
            model.module.shift -= RANK + 1
        elif sync:
            optimizer.step()
            optimizer.zero_grad()
    return weights(model), step


def matches(got, **options):
    return bool((got - train(**options)[0]).abs().max() < 1e-12)


def squeezed(where, first):
    def squeeze(net, index):
        net.fails_in, net.room = where, (4 * RANK if RANK and index >= first else 99)

    return squeeze


def nested(fail):
    """A bare guard with the update, around a split one. `fail(place)` may raise."""
    model, optimizer = build()
    inner = membridge.guard(split="x")(lambda x: backward(model, x))

    @membridge.guard
    def step(x, fail):
        optimizer.zero_grad()
        fail("before", model.module)
        inner(x)
        fail("after", model.module)
        optimizer.step()
        return "done"

    outcomes = []
    for index in range(3):
        try:
            outcomes.append(step(batch(index), fail if index == 1 and LAST else lambda *_: None))
        except (membridge.Error, KeyError) as error:
            outcomes.append(type(error).__name__)
        model.module.room = 99
    plain, optimizer = build()
    for index in (0, 2):
        optimizer.zero_grad(), backward(plain, batch(index)), optimizer.step()
    return [outcomes, bool((weights(model) - weights(plain)).abs().max() < 1e-12)]


def raises(error, place):
    def fail(now, net):
        if now == place:
            raise error

    return fail


def evaluation_on_one_rank():
    model, _ = build()
    predict = membridge.guard(split="x", max_slice=8)(torch.no_grad()(lambda x: model(x)))
    return RANK > 0 or len(predict(batch(0))) == 37


def same_as_unguarded(train):
    return bool((train(membridge.guard) - train(lambda f: f)).abs().max() < 1e-12)


def backward_left_to_the_caller(guard):
    model, optimizer = build()
    forward = guard(lambda x: model(x).pow(2).mean())
    for index in range(3):
        optimizer.zero_grad(), forward(batch(index)).backward(), optimizer.step()
    return weights(model)


def adversarial(guard):
    torch.manual_seed(0)
    maker, critic = (DistributedDataParallel(nn.Linear(6, n).double()) for n in (6, 1))
    makers, critics = (torch.optim.SGD(model.parameters(), 0.1) for model in (maker, critic))

    @guard
    def step(x):
        fake = maker(x)
        critics.zero_grad(), critic(fake.detach()).mean().backward(), critics.step()
        makers.zero_grad(), critic(fake).pow(2).mean().backward(), makers.step()

    for index in range(3):
        step(batch(index))
    return torch.cat([weights(maker), weights(critic)])


def last_of_an_accumulation_is_skipped():
    (model, _), (plain, _) = build(), build()
    step = membridge.guard(split="x")(lambda x: backward(model, x))
    with model.no_sync():
        step(batch(0))
    step(batch(1) * (torch.nan if LAST else 1))
    backward(plain, batch(0))
    return torch.allclose(model.module.first.bias.grad, plain.module.first.bias.grad, 0, 1e-12)


def fsdp():
    from torch.distributed.fsdp import fully_shard

    def gradients(guard):
        torch.manual_seed(0)
        model = nn.Sequential(nn.Linear(6, 12), nn.Tanh(), nn.Linear(12, 6)).double()
        fully_shard(model[0]), fully_shard(model)
        step = guard(lambda x, fail: run_out() if fail else backward(model, x))
        with torch.no_grad():
            model(batch(0))  # The root's parameters stay gathered.
        step(batch(0), False)
        return torch.cat([p.grad.full_tensor().flatten() for p in model.parameters()]), step

    got, step = gradients(membridge.guard(split="x", max_slice=16))
    same = bool((got - gradients(lambda f: f)[0]).abs().max() < 1e-12)
    skipped = step(batch(1) * (torch.nan if LAST else 1), False) is None
    try:
        step(batch(0), True)
    except membridge.OutOfMemory as error:
        return [same, skipped, step.stats.ooms, "FSDP" in str(error)]


def one_rank_pages_alone(sharded):
    """The last rank has no room, and one of its operators fails. It needs no collective."""
    from torch.distributed.fsdp import fully_shard

    class FailsOnce(TorchDispatchMode):
        left = int(LAST)

        def __torch_dispatch__(self, func, types, args=(), kwargs=None):
            if func is torch.ops.aten.tanh_backward.default and self.left:
                self.left = 0
                run_out()
            return func(*args, **(kwargs or {}))

    def weights_after(guard, around):
        torch.manual_seed(0)
        layers = [nn.Sequential(nn.Linear(n, 60), nn.Tanh()).double() for n in (6, 60, 60)]
        model = nn.Sequential(*layers)
        if sharded:
            [fully_shard(module) for module in (*layers, model)]
        else:
            model = DistributedDataParallel(model)
        optimizer = torch.optim.Adam(model.parameters())
        step = guard(lambda x: (optimizer.zero_grad(), backward(model, x), optimizer.step()))
        with around:
            step(batch(0)), step(batch(1))
        return [(p.full_tensor() if sharded else p).detach() for p in model.parameters()], step

    with mock.patch.object(PagingContext, "free", return_value=(not LAST) << 40):
        got, step = weights_after(membridge.guard, FailsOnce())
    expected, _ = weights_after(lambda f: f, contextlib.nullcontext())
    same = all(torch.allclose(a, b, 0, 1e-12) for a, b in zip(got, expected, strict=True))
    return [same, step.last.paged > 0, step.stats.ooms]


def no_memory_for_the_vote():
    class Full(TorchDispatchMode):
        full = False

        def __torch_dispatch__(self, func, types, args=(), kwargs=None):
            allocates = func.namespace == "aten" and not (func._schema.is_mutable or func.is_view)
            self.full and allocates and "scalar" not in str(func) and run_out()
            return func(*args, **(kwargs or {}))

    model, mode = build()[0], Full()

    @membridge.guard(split="x", wait=0, rerun=False)
    def step(x):
        backward(model, x)
        mode.full = LAST

    try:
        with mode:
            step(batch(0))
    except membridge.OutOfMemory:
        return "OutOfMemory"


def tensor_parallel():
    from torch.distributed.device_mesh import init_device_mesh
    from torch.distributed.tensor.parallel import ColwiseParallel, parallelize_module

    mesh = init_device_mesh("cpu", (SIZE,))
    model = parallelize_module(nn.Linear(6, 6).double(), mesh, ColwiseParallel())
    step = membridge.guard(split="x")(lambda x: run_out() if len(x) > 9 else backward(model, x))
    try:
        step(batch(0))
    except membridge.OutOfMemory as error:
        return "tensor parallelism" in str(error)


def main(rank):
    global RANK, LAST
    RANK, LAST = rank, rank == SIZE - 1
    warnings.simplefilter("ignore")
    timeout = datetime.timedelta(seconds=120)
    dist.init_process_group("gloo", f"file://{FOLDER}/rendezvous", timeout, SIZE, RANK)
    split, report = membridge.guard(split="x"), {}
    for where in ("forward", "backward"):
        for first in (0, 2):
            got, step = train(split, squeezed(where, first))
            report[f"{where} from {first}"] = [matches(got), step.last.outcome]
    for no_sync in ("outside", "inside"):
        got, _ = train(split, squeezed("backward", 0), no_sync=no_sync)
        report[f"no_sync {no_sync}"] = matches(got, no_sync=no_sync)
    for name, guard in {"split": split, "bare": membridge.guard}.items():
        got, step = train(guard, poisoned=1)
        report[f"{name} skips"] = [matches(got, steps=(0, 2, 3)), step.stats.skipped]
    for place in ("before", "after"):
        report[f"skip {place}"] = nested(raises(membridge.Skip("why"), place))
    report["error"] = nested(raises(KeyError("mine"), "before"))
    report["hopeless"] = nested(lambda _, net: setattr(net, "room", 0))
    report["evaluation"] = evaluation_on_one_rank()
    report["caller's backward"] = same_as_unguarded(backward_left_to_the_caller)
    report["adversarial"] = same_as_unguarded(adversarial)
    report["last skipped"] = last_of_an_accumulation_is_skipped()
    report["fsdp"] = fsdp()
    report["pages alone"] = [one_rank_pages_alone(sharded) for sharded in (False, True)]
    report["full at the vote"] = no_memory_for_the_vote()
    report["tensor parallel"] = tensor_parallel()
    dist.barrier()
    (FOLDER / f"{RANK}.json").write_text(json.dumps(report))
    gc.collect()  # No DDP model may outlive the group: see checkpoint_ranks.py.
    dist.destroy_process_group()


if __name__ == "__main__":
    os.environ.update(LOOPBACK)
    torch.multiprocessing.start_processes(main, nprocs=SIZE, start_method="fork")
