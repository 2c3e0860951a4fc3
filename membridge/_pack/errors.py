from membridge._errors import Error


class SourceError(Error, ValueError):
    """The source is cut, damaged, past a limit, or holds something that is not an array."""


class NoArrays(SourceError):
    """The file is of a kind that holds no arrays to pack, so nothing shows that it is damaged."""


def cut() -> SourceError:
    return SourceError("it is cut short. Copy or save it again.")


def damaged(detail: str) -> SourceError:
    return SourceError(f"it is damaged: {detail}.")


def refused(what: str) -> SourceError:
    return SourceError(
        f"found {what}. Only a dict of arrays, tensors, or lists of them can be packed, and "
        "pickled code is never run. Write anything else with Store.create()."
    )
