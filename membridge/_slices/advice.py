"""What to change when slices do not add up to the batch. Each cure has its own evidence."""

FOR_A_METRIC = (
    'The loss and gradients agree. Give that output a rule in merge= ("sum" for a total), '
    "or return per-example values and compute it outside"
)

FOR_AN_UPDATE = (
    "Such an output is an argument after an update, and the updates of slices do not add up. "
    "Return the gradients, and update outside"
)

FOR_AN_EFFECT = (
    'Each slice would do that again. Do it outside the function, or accept it with inexact="allow"'
)

TO_ACCEPT = ' To slice it all the same, pass inexact="allow".'

FOR_REDUCTION = {
    "sum": 'They do add up as a sum, or one divided by a fixed number: pass reduction="sum"',
    "mean": 'They do add up as a mean over the rows: pass reduction="mean"',
}

WITHOUT_MAX_SLICE = " Without max_slice=, the guard first tries to fit the whole batch by paging."

UNCOMPILED = (
    "runs its slices uncompiled, so that the divisor of its loss can be read. "
    "With weight= to count the labels of a slice, they stay compiled"
)


def for_batch_norm(layers: list[str]) -> str:
    return (
        f"batch norm ({', '.join(layers[:3])}) normalises over each slice instead of the batch. "
        "Group norm, layer norm or frozen statistics would be exact"
    )


def for_state(name: str) -> str:
    return (
        f"The function changes {name} once for each slice, as a counter, a moving average or "
        'spectral norm does. Do that outside it, or accept it with inexact="allow"'
    )


def for_weight(given: bool) -> str:
    cure = (
        "weight= must count those, and counts something else"
        if given
        else ("pass weight= to count those in a slice")
    )
    return f"The loss is a mean over something other than rows, such as unmasked tokens: {cure}"


def for_coupling(evidence: str) -> str:
    return (
        f"A row's part depends on the other rows{evidence and f' ({evidence})'}, as in a "
        'contrastive loss, so no slicing is exact. inexact="allow" accepts that'
    )
