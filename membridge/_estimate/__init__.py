"""The memory that a step needs, found by tracing it with tensors that hold no data."""

from membridge._estimate.estimator import estimate
from membridge._estimate.protocol import CannotEstimate
from membridge._estimate.result import Estimate

__all__ = ["CannotEstimate", "Estimate", "estimate"]
