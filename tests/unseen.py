class Unseen(list):
    """A test's own log or script of failures, which the guard neither surveys nor puts back."""

    membridge_holds = ()
