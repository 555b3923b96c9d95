"""What is raised for bad input."""


class InputError(ValueError):
    """Input that cannot be used. `field` is the path to it, such as `tavern[1].cards`."""

    def __init__(self, field: str, reason: str) -> None:
        super().__init__(field, reason)
        self.field = field
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.field}: {self.reason}" if self.field else self.reason


class NotationError(InputError):
    """Text that does not read as a card, a move or a position."""


class IllegalMoveError(InputError):
    """A well-formed move that the rules do not allow here."""
