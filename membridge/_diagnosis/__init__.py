"""Why a step does not fit, when nothing is left to try."""
