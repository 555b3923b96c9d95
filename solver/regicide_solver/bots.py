"""Partners that are played by the computer."""

from collections.abc import Callable, Container, Iterator

from regicide_engine import Move, Position, Recorder, Turn

Bot = Callable[[Position, int], Move]
"""Chooses a move from what a seat knows, and that seat's number."""


def play_bots(recorder: Recorder, bot: Bot, people: Container[int] = (0,)) -> Iterator[Turn]:
    """Moves for every seat but the people's, until a person's turn or the end. Yields each turn."""
    game = recorder.game
    while game.seat not in people and not game.is_over:
        recorder.play(bot(game.position(), game.seat))
        yield recorder.record.turns[-1]
