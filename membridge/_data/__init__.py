"""Host-side data: preprocessing in numpy alone, and data larger than memory."""

from membridge._data.batching import batches
from membridge._data.convert import from_numpy, to_numpy
from membridge._data.labels import one_hot
from membridge._data.padding import pad
from membridge._data.rebatching import rebatch
from membridge._data.store import Store

__all__ = ["Store", "batches", "from_numpy", "one_hot", "pad", "rebatch", "to_numpy"]
