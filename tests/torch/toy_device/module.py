"""`torch.toy`, with the calls of `torch.cuda` that torch and membridge use."""

import types

import torch

from . import native

torch.utils.rename_privateuse1_backend("toy")

_initialized = True
Event = torch.Event
current_device = torch.accelerator.current_device_index
set_device = torch.accelerator.set_device_index
current_stream, set_stream = torch.accelerator.current_stream, torch.accelerator.set_stream
synchronize = torch.accelerator.synchronize
empty_cache = torch.accelerator.empty_cache
mem_get_info = torch.accelerator.get_memory_info
memory_stats = torch.accelerator.memory_stats
memory_allocated = torch.accelerator.memory_allocated
memory_reserved = torch.accelerator.memory_reserved
max_memory_allocated = torch.accelerator.max_memory_allocated
max_memory_reserved = torch.accelerator.max_memory_reserved
reset_peak_memory_stats = torch.accelerator.reset_peak_memory_stats


class Stream(torch.Stream):
    """As CUDA's, it is a class of Python's, whose instances the garbage collector lists."""


class CUDAGraph:
    """It captures nothing. `settings.capturing` stands for a capture."""


def _index(device):
    index = torch.device(device).index if isinstance(device, str | torch.device) else device
    return current_device() if index is None or index < 0 else index


def init():
    pass


def is_available():
    return True


def is_initialized():
    return True


def _is_in_bad_fork():
    return False


def device_count():
    return len(native.usage)


def device(device):
    return torch.accelerator.device_index(_index(device))


def stream(stream):
    return stream


def is_current_stream_capturing():
    return bool(native.settings.capturing)


def get_amp_supported_dtype():
    return [torch.bfloat16, torch.float16]


def get_device_properties(device=None):
    return types.SimpleNamespace(total_memory=native.usage[_index(device)].total)


def memory_stats_as_nested_dict(device=None):
    return torch._C._accelerator_getDeviceStats(_index(device))


def memory_snapshot():
    segments = {}
    for line in native.library.toy_blocks().splitlines():
        index, address, size, is_free = map(int, line.split())
        segment = segments.setdefault(address, {"device": index, "address": address, "blocks": []})
        state = "inactive" if is_free else "active_allocated"
        segment["blocks"].append({"size": size, "state": state})
    return list(segments.values())


def get_per_process_memory_fraction(device=None):
    return native.usage[_index(device)].fraction


def set_per_process_memory_fraction(fraction, device=None):
    native.usage[_index(device)].fraction = fraction


class _DefaultGenerator:
    """The calls of a `torch.Generator`, on the state that the device's kernels draw from."""

    def __init__(self, index):
        self.device = torch.device("toy", index)
        self._state = native.library.toy_generator_state(index).contents

    def manual_seed(self, seed):
        self._state[:] = seed, 0
        return self

    def initial_seed(self):
        return self._state[0]

    def get_state(self):
        return torch.frombuffer(bytearray(self._state), dtype=torch.uint8)

    def set_state(self, state):
        self._state[:] = type(self._state).from_address(state.data_ptr())
        return self

    def get_offset(self):
        return self._state[1]

    def set_offset(self, offset):
        self._state[1] = offset
        return self


default_generators = tuple(map(_DefaultGenerator, range(device_count())))


def manual_seed(seed):
    default_generators[current_device()].manual_seed(seed)


def manual_seed_all(seed):
    for generator in default_generators:
        generator.manual_seed(seed)


def get_rng_state(device=None):
    return default_generators[_index(device)].get_state()


def set_rng_state(state, device=None):
    default_generators[_index(device)].set_state(state)


def get_rng_state_all():
    return [generator.get_state() for generator in default_generators]


def set_rng_state_all(states):
    for generator, state in zip(default_generators, states, strict=True):
        generator.set_state(state)
