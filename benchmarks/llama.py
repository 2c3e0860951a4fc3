"""A model with Llama's layers and sizes, in plain torch, which never reads from its device."""

import torch
import torch.nn.functional as F
from torch import nn

VOCABULARY, HEAD, RANK = 32_000, 128, 16
SIZES = {  # Layers, width, the width of the feed-forward layer, and the heads of keys and values.
    "tiny": (6, 256, 704, 1),
    "1B": (22, 2048, 5632, 4),
    "7B": (32, 4096, 11008, 32),
    "70B": (80, 8192, 28672, 8),
}


class Norm(nn.Module):
    def __init__(self, width):
        super().__init__()
        self.weight = nn.Parameter(torch.ones(width))

    def forward(self, x):
        return self.weight * (x * torch.rsqrt(x.square().mean(-1, keepdim=True) + 1e-5))


class Adapted(nn.Module):
    def __init__(self, layer):
        super().__init__()
        self.layer, self.down = layer, nn.Linear(layer.in_features, RANK, bias=False)
        self.up = nn.Linear(RANK, layer.out_features, bias=False)

    def forward(self, x):
        return self.layer(x) + self.up(self.down(x))


class Block(nn.Module):
    def __init__(self, width, wide, key_heads):
        super().__init__()
        narrow = key_heads * HEAD
        self.first, self.second = Norm(width), Norm(width)
        self.q, self.k, self.v, self.o, self.gate, self.up = (
            nn.Linear(width, n, bias=False) for n in (width, narrow, narrow, width, wide, wide)
        )
        self.down = nn.Linear(wide, width, bias=False)

    def forward(self, x):
        h = self.first(x)
        q, k, v = (f(h).unflatten(-1, (-1, HEAD)).transpose(1, 2) for f in (self.q, self.k, self.v))
        if (repeats := q.shape[1] // k.shape[1]) > 1:
            k, v = (each.repeat_interleave(repeats, 1) for each in (k, v))
        h = F.scaled_dot_product_attention(q, k, v, is_causal=True)
        h = self.second(x := x + self.o(h.transpose(1, 2).flatten(2)))
        return x + self.down(F.silu(self.gate(h)) * self.up(h))


def build(size, lora, layers=None):
    """The model and its AdamW, in bfloat16, on torch's default device."""
    depth, width, *rest = SIZES[size]
    torch.set_default_dtype(torch.bfloat16)
    try:
        blocks = [Block(width, *rest) for _ in range(layers or depth)]
        ends = nn.Embedding(VOCABULARY, width), Norm(width), nn.Linear(width, VOCABULARY, False)
        model = nn.Sequential(ends[0], *blocks, *ends[1:]).requires_grad_(not lora)
        for block in blocks if lora else ():
            block.q, block.v = Adapted(block.q), Adapted(block.v)
    finally:
        torch.set_default_dtype(torch.float32)
    trained = [weight for weight in model.parameters() if weight.requires_grad]
    return model, torch.optim.AdamW(trained, fused=True)


def step(state, tokens):
    model, optimizer = state
    F.cross_entropy(model(tokens).flatten(0, 1).float(), tokens.flatten()).backward()
    optimizer.step()
    optimizer.zero_grad()
