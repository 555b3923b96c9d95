"""What came to light in a stretch of a game, which is all that luck can be made of."""

from collections.abc import Container, Iterator, Sequence

from regicide_engine.cards import format_cards
from regicide_engine.errors import counted
from regicide_engine.kernel.constants import SUITS
from regicide_engine.record.moment import Fact, Step
from regicide_engine.words import move_name, seat_name, with_names


def events(
    steps: Sequence[Step], names: Sequence[str], but: Container[int | None]
) -> tuple[str, ...]:
    """In the order that they happened, without the moves of the seats that are judged."""
    return tuple(with_names(event, names) for step in steps for event in _events_of(step, but))


def _events_of(step: Step, judged: Container[int | None]) -> Iterator[str]:
    turn, effects = step.turn, step.effects
    if turn.seat and turn.seat not in judged:
        yield f"{seat_name(turn.seat)}: {move_name(turn.move)}"
    if effects.wins_game:
        return
    if unnamed := step.need(Fact.HEALED):
        yield f"Hearts returned {counted(unnamed.count, 'card')}"
    elif 0 < len(turn.healed) != len(step.before.position().discard):
        yield f"Hearts returned {format_cards(turn.healed)}"
    if turn.drawn:
        yield f"you drew {format_cards(turn.drawn)}"
    is_last_of_its_rank = (step.before.enemies_defeated + 2) % SUITS == 0
    if turn.revealed is not None and not is_last_of_its_rank:
        yield f"{turn.revealed} came next"
    if step.giving_up:
        yield step.giving_up
