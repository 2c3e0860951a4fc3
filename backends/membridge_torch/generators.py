"""The random generators of the CPU and of every device."""

import functools
from collections.abc import Callable
from typing import Any

import torch

from membridge_torch.private import guard as private


class _AppleGenerator:
    """torch gives only functions for the generator of Apple's GPU."""

    get_state = staticmethod(torch.mps.get_rng_state)
    set_state = staticmethod(torch.mps.set_rng_state)
    manual_seed = staticmethod(torch.mps.manual_seed)
    device = torch.device("mps")


_APPLE = (_AppleGenerator(),) if torch.backends.mps.is_available() else ()


def defaults() -> tuple[Any, ...]:
    """The default generators. A kind of device has none until its first use."""
    plugged = getattr(vars(torch).get(private.plugged_device()), "default_generators", ())
    on_gpus = *torch.cuda.default_generators, *torch.xpu.default_generators
    return torch.default_generator, *on_gpus, *plugged, *_APPLE


def default_of(device: torch.device) -> Any:
    """What a kernel on this device draws from. None if the device does not say."""
    if device.type in ("cpu", "mps"):
        return torch.default_generator if device.type == "cpu" else next(iter(_APPLE))
    api: Any = vars(torch).get(device.type)
    found: Any = getattr(api, "default_generators", None)
    if not found:
        return None
    return found[api.current_device() if device.index is None else device.index]


def save(generator: Any) -> Callable[[], object]:
    """What puts the generator back to where it is now."""
    return functools.partial(set_state, generator, generator.get_state())


def set_state(generator: Any, state: torch.Tensor) -> None:
    """Setting CUDA's generator would also reseed the dropout of cuDNN's recurrent layers.

    That is noted in the generator and not in its state, so a second handle on the state is set.
    """
    if generator.device.type == "cuda":
        generator = generator.graphsafe_get_state()
    generator.set_state(state)
