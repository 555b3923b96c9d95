"""Partners that are played by the computer."""

from collections.abc import Callable, Iterator

from regicide_engine import Move, Position, Recorder, Turn

Bot = Callable[[Position, int], Move]
"""Chooses a move from what a seat knows, and that seat's number."""


def play_bots(recorder: Recorder, bot: Bot) -> Iterator[Turn]:
    """Moves for every seat but the first, until that seat's turn or the end. Yields each turn."""
    game = recorder.game
    while game.seat and not game.is_over:
        recorder.play(bot(game.position(), game.seat))
        yield recorder.record.turns[-1]
