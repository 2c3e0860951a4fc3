"""The one table of torch's operators: what each writes, allocates and does with each axis."""

from membridge_torch.operators.arguments import (
    Args,
    Given,
    Kwargs,
    on_meta,
    tensors_among,
    tensors_in,
)
from membridge_torch.operators.operator import BY_ID, OPERATORS, Operator, all_tensors

__all__ = [
    "BY_ID",
    "OPERATORS",
    "Args",
    "Given",
    "Kwargs",
    "Operator",
    "all_tensors",
    "on_meta",
    "tensors_among",
    "tensors_in",
]
