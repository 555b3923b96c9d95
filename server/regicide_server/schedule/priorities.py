"""Which calls are served first, and which need no worker."""

from enum import IntEnum

LIGHT_METHODS = {"GetGuide", "GetServerInfo", "GetSetup", "PlanDiscard"}
"""These take no worker, as they cost less than the wait for one."""
_LONG_METHODS = {"AnalyzeDeal", "ReviewGame", "StudyGame"}


class Priority(IntEnum):
    HINT = 0
    """A player is waiting."""
    BACKGROUND = 1
    """Long work, which runs only on the workers that no hint wants."""


def priority_of(method: str) -> Priority | None:
    """With None a call takes no place, so a full server still answers it."""
    if method == "GetServerInfo":
        return None
    return Priority.BACKGROUND if method in _LONG_METHODS else Priority.HINT
