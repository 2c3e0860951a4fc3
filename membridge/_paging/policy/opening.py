"""How far a compiled program is opened into operators, and which values are worth planning for."""

LIGHT = 1 << 16
"""A value of up to so many bytes is neither planned for nor worth a compile to measure."""
TINY = 1024
"""A value of up to so many bytes, such as a key or a counter, may stay alive for a whole step."""
MOST_OPERATORS = 400_000
"""A loop that would bring a trace past this length is not opened."""
MOST_VARIANTS = 64
"""The opened forms that are kept of one program, for other shapes, branches or fetches."""
LEAST_UNKNOWN_LENGTH = 1024
"""What the length of an axis counts as, at least, while it is not known."""

_MOST_UNROLLED = 50_000
_MOST_STRETCHES = 1000
_OPERATORS_IN_A_STRETCH = 256
_LONGEST_CHEAP_RUN = 48
_MOST_RUN_AHEAD = 200
_SOURCES_OVER_RESULT = 1.3
_MOST_COMPILED_CALLS = 4


def can_unroll(operators: int) -> bool:
    """Planning for more operators than this from one loop would take seconds."""
    return operators <= _MOST_UNROLLED


def rounds_at_a_time(length: int, stacked: int, most: int) -> int:
    """The rounds in each stretch of a loop that stacks `stacked` bytes, to stay within `most`.

    A divisor of the length saves compiling a shorter last stretch.
    """
    longest = max(1, length * most // stacked, length // _MOST_STRETCHES)
    return next((n for n in range(longest, longest // 2, -1) if not length % n), longest)


def ends_a_stretch(operators: int) -> bool:
    """Equal stretches of an unrolled loop share one function, which is quick to compile."""
    return operators > _OPERATORS_IN_A_STRETCH


def is_short_run(operators: int) -> bool:
    """Whether so many cheap operators count as one, like an activation or an optimizer's rule."""
    return operators <= _LONGEST_CHEAP_RUN


def can_run_ahead(operators: int) -> bool:
    """Whether so many cheap operators are worth running early, to learn the length of a loop."""
    return operators <= _MOST_RUN_AHEAD


def is_worth_remaking(size: int, sources: float) -> bool:
    """Whether to keep the bytes that a cheap value is made from, and not the value.

    The sources may be a little larger, for a mask or some statistics beside the one large source.
    """
    return sources <= _SOURCES_OVER_RESULT * size


def is_compiled_step(calls: int) -> bool:
    """A step of more calls is eager, and the values between them are in no trace."""
    return calls <= _MOST_COMPILED_CALLS
