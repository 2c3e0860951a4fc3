"""The compiled library, and the structures of `toy.h` that Python reads and sets."""

import ctypes
from ctypes import c_double, c_long

from . import build


class Settings(ctypes.Structure):
    _fields_ = (
        ("flops", c_double),
        ("memory_rate", c_double),  # Bytes a second.
        ("link_rate", c_double),  # Bytes a second, each way.
        ("launch_seconds", c_double),  # What queueing a kernel or a copy costs the host.
        ("kernel_seconds", c_double),  # What each costs the device, on top of its work.
        ("segment_scale", c_double),  # At 1, the allocator's segments have CUDA's sizes.
        ("dry", c_double),  # Kernels take their memory and their time, and compute nothing.
        ("capturing", c_double),  # As in a CUDA graph's capture, the host may not wait or poll.
        ("workspace", c_double),  # The bytes that a convolution wants beside its results.
    )


class Counts(ctypes.Structure):
    _fields_ = (
        ("kernels", c_long),
        ("reads", c_long),  # Scalars that the host has read.
        ("waits", c_long),  # Times that the host has waited for the device.
        ("readings", c_long),  # Times that the driver was asked for its free memory.
        ("bytes_in", c_long),
        ("bytes_out", c_long),
        ("bytes_in_place", c_long),  # Pinned bytes that kernels have used where they lie.
        ("pinned", c_long),  # Bytes that are pinned now, in use or cached.
        ("pins", c_long),
        ("other_algorithms", c_long),  # Convolutions that were refused their workspace.
        ("kernel_seconds", c_double),
        ("in_seconds", c_double),
        ("out_seconds", c_double),
    )


class Usage(ctypes.Structure):
    _fields_ = (
        ("allocated", c_long),
        ("allocated_peak", c_long),
        ("freed", c_long),
        ("reserved", c_long),
        ("reserved_peak", c_long),
        ("split", c_long),  # Free bytes in segments that are partly in use.
        ("retries", c_long),  # Times that the allocator flushed its cache to go on.
        ("failures", c_long),
        ("total", c_long),
        ("outside", c_long),  # Taken from the driver by anything but the allocator.
        ("fraction", c_double),
    )


library = ctypes.CDLL(str(build.library()))
library.toy_has_context.restype = ctypes.c_bool
library.toy_host_seconds.restype = library.toy_device_seconds.restype = c_double
library.toy_take_races.restype = library.toy_blocks.restype = ctypes.c_char_p
library.toy_generator_state.restype = ctypes.POINTER(ctypes.c_uint64 * 2)

settings = Settings.in_dll(library, "toy_settings")
counts = Counts.in_dll(library, "toy_counts")
usage = (Usage * 2).in_dll(library, "toy_usage")
