"""What a handler may ask about its call."""

from dataclasses import dataclass

from regicide_api.v1 import solver_pb2


@dataclass
class CutOffError(Exception):
    """Work that has no partial answer was told to stop: by shutdown, or else by its deadline."""

    by_shutdown: bool


class Context:
    """This plain one is for a call that has the process to itself. A server's is a `Job`."""

    stop_reason: solver_pb2.StopReason.ValueType | None = None
    """Why `should_stop` last said so: the deadline, load or shutdown. Set it when it does."""

    def should_stop(self) -> bool:
        """Poll it every few milliseconds of work. It blocks while other calls have their turn."""
        return False

    def spare_threads(self, most: int) -> int:
        """How many threads may run beside the caller's, until it asks again."""
        return max(most, 0)


ALONE = Context()
