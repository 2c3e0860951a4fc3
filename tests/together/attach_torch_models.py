"""What the Lightning and Transformers tests share: real allocator errors, and comparisons."""

import torch


class _Squeeze(torch.autograd.Function):
    @staticmethod
    def forward(context, x, fails_in):
        context.fails_in = fails_in
        torch.empty((1 << 42) * (fails_in == "forward"), dtype=torch.uint8)
        return x.clone()

    @staticmethod
    def backward(context, gradient):
        torch.empty((1 << 42) * (context.fails_in == "backward"), dtype=torch.uint8)
        return gradient, None


def squeeze(x, room, where):
    """`x`, which asks for terabytes in forward or backward if it has more than `room` rows."""
    return _Squeeze.apply(x, where if room is not None and len(x) > room else None)


def assert_same_weights(ours, theirs, tolerance=1e-6):
    torch.testing.assert_close(ours.state_dict(), theirs.state_dict(), rtol=0, atol=tolerance)
