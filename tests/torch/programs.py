"""Random programs with views, writes, aliases, hooks, custom functions, threads and forks.

`run(seed, device)` gives all that such a program computed. Its arithmetic is exact in any tiling.
"""

import os
import random
import threading

import torch
from torch import nn

ROWS, WIDTH = 67, 131


class Doubles(torch.autograd.Function):
    """It overwrites its input with no operator, as a raw kernel does."""

    @staticmethod
    def forward(context, x):
        if x.is_cpu:
            x.detach().numpy()[:] *= 2
        else:
            x.data.mul_(2)
        return x.view_as(x)

    @staticmethod
    def backward(context, gradient):
        return gradient * 2


class Squares(torch.autograd.Function):
    @staticmethod
    def forward(context, x):
        context.save_for_backward(x)
        return x * x

    @staticmethod
    def backward(context, gradient):
        return 2 * context.saved_tensors[0] * gradient


class Program:
    def __init__(self, seed, device, without):
        self.generator = torch.Generator().manual_seed(seed)
        self.choices, self.device, self.seen = random.Random(seed), device, []
        self.actions = [action for action in ACTIONS if action.__name__ not in without]
        self.weights = [nn.Parameter(self.new()) for _ in range(4)]
        self.buffer = self.new()
        self.alias = self.buffer[3:, 5:]
        self.array = self.buffer.numpy() if device == "cpu" else None
        listed = [{"params": self.weights[:3]}, {"params": self.weights[3:], "foreach": True}]
        self.optimizer = torch.optim.SGD(listed, 2**-6, 0.5)

    def new(self):
        return torch.randn(ROWS, WIDTH, generator=self.generator).to(self.device)

    def step(self):
        values = [self.new() * weight for weight in self.weights]
        for _ in range(14):
            action = self.choices.choice(self.actions)
            result = action(self, self.choices.choice(values), self.choices.choice(values))
            values.append(result.clamp(-3, 3))
            if self.choices.random() < 0.6:
                values.pop(self.choices.randrange(len(values) - 1))
        total = sum(values[1:], values[0])
        del values, result
        self.seen.append(total.detach())
        for keep in [True, False][self.choices.randrange(2) :]:
            total.backward(self.new(), retain_graph=keep)
        self.optimizer.step()
        self.optimizer.zero_grad(set_to_none=self.choices.random() < 0.5)

    def product(self, x, y):
        return x * y * self.choices.choice(self.weights)

    def views(self, x, y):
        return torch.cat([x.T[:31].T, y.flip(0)[:, 31:].relu()], 1)

    def writes(self, x, y):
        z = x * 1
        z[5:, ::2].mul_(3).add_(y[:-5, ::2])
        z[0] = 0
        return z.relu_()

    def dropout(self, x, y):
        return nn.functional.dropout(x, 0.5) - y

    def buffer_is_read_then_written(self, x, y):
        z = (x + self.buffer).relu()
        self.alias.copy_(y.detach()[3:, 5:])
        return z

    def numpy_writes(self, x, y):
        z = (x + self.buffer).abs()
        if self.array is not None:
            self.array[::3] += 1
        return z

    def data_is_replaced(self, x, y):
        z = x + 1
        squared = z * z
        z.data = y.detach() - 2
        return squared

    def hooks(self, x, y):
        z = x * y
        z.register_hook(lambda gradient: self.seen.append(gradient + 0) or gradient / 2)
        return z

    def own_saved_hooks(self, x, y):
        with torch.autograd.graph.saved_tensors_hooks(lambda z: z.detach() * 2, lambda z: z / 2):
            return x * y

    def raw_kernel(self, x, y):
        return Doubles.apply(x - y) * y

    def custom_function(self, x, y):
        return Squares.apply(x + y)

    def thread(self, x, y):
        made = []
        worker = threading.Thread(target=lambda: made.append(self.buffer.add_(1) * 2))
        worker.start()
        z = x * y * x
        worker.join()
        self.seen.append(made[0])
        return z

    def fork(self, x, y):
        if self.device == "cpu":
            expected = self.buffer.numpy().copy()
            if not (child := os.fork()):
                is_right = (self.array == expected).all()
                for tensor in (self.buffer, *self.weights):
                    tensor.detach().numpy()[:] = 7
                os._exit(0 if is_right else 1)
            self.array[1] += 1
            assert os.waitpid(child, 0)[1] == 0, "the child saw other values"
        return x + y


ACTIONS = [
    value
    for name, value in vars(Program).items()
    if callable(value) and name not in ("__init__", "new", "step")
]


def run(seed, device="cpu", decorate=lambda step: step, without=()):
    torch.manual_seed(seed)
    program = Program(seed, device, without)
    step = decorate(lambda: program.step())
    for _ in range(2):
        step()
    state = [*program.seen, *program.weights, program.buffer]
    return [*(x.detach().cpu().clone() for x in state), torch.get_rng_state()]
