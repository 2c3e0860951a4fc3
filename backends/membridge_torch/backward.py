"""The one patch of `torch.autograd.backward`. The guard, the watch and estimates listen to it."""

import torch

from membridge.backend import Handler, Patch
from membridge_torch.private.guard import hide_from_dynamo


def listen(handler: Handler, every_thread: bool = False) -> Patch:
    """In this block, each backward becomes `handler(backward, roots, ...)`.

    Listeners share one dispatcher, and the one that was entered last is called first.
    """
    return Patch(torch.autograd, "backward", handler, every_thread)


# torch.compile must not trace the dispatcher, or it would compile again as listeners come and go.
with listen(lambda backward, *args, **kwargs: backward(*args, **kwargs)):
    hide_from_dynamo(torch.autograd.backward, and_its_calls=False)
