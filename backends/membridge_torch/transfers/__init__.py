"""Moving memory between a device and pinned host memory, without making the host wait."""

from membridge_torch.transfers.links import Link, Transfer, has_link, link, release
from membridge_torch.transfers.streams import STREAMS, Streams, instances

__all__ = ["STREAMS", "Link", "Streams", "Transfer", "has_link", "instances", "link", "release"]
