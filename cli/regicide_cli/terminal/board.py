"""A game at the table, as text: the position, and what a turn did."""

import textwrap
from collections.abc import Sequence

from regicide_cli.terminal.render import WIDTH
from regicide_engine import Card, Position
from regicide_engine.cards import format_cards
from regicide_engine.errors import counted
from regicide_engine.kernel.constants import ENEMIES
from regicide_engine.position.view import view_of
from regicide_engine.record.moment import Step
from regicide_engine.words import seat_title
from regicide_service.wording.moves import turn_sentence


def position(seen: Position, names: Sequence[str] = ()) -> str:
    """What a player needs for a move."""
    view, _ = view_of(seen)
    enemy = [
        f"{seen.enemy} ({ENEMIES - view.castle.bit_count()} of {ENEMIES})",
        f"health {seen.health_left} of {seen.full_health}",
        f"attack {seen.attack_due}"
        + f" ({seen.full_attack} less shield {seen.shield})" * bool(seen.shield),
        *["no longer immune"] * seen.immunity_cancelled,
    ]
    piles = [f"tavern {sum(size for size, _ in view.layers)}", f"discard pile {view.discard_size}"]
    piles += [counted(view.jesters_left, "Jester")] * (seen.players == 1)
    rows = [("Enemy", ", ".join(enemy)), ("Piles", ", ".join(piles))]
    for seat, partner in enumerate(seen.partners, 1):
        held = _pile(view.hand_sizes[seat], partner.known_cards)
        rows.append((seat_title(seat, names), held + ", yielded last time" * partner.yielded))
    return _rows([*rows, ("Hand", format_cards(seen.hand) or "empty")])


def piles(seen: Position) -> str:
    """Every card whose place is known."""
    view, _ = view_of(seen)
    rows = [("Table", format_cards(seen.table) or "empty")]
    rows.append(("Discard", _pile(view.discard_size, seen.discard)))
    for depth, layer in enumerate(seen.tavern):
        rows.append(("  then" if depth else "Tavern", _pile(layer.size or 0, layer.cards)))
    return _rows(rows)


def turn(step: Step, names: Sequence[str]) -> str:
    return textwrap.fill(turn_sentence(step, names), WIDTH, subsequent_indent="  ")


def _pile(size: int, cards: tuple[Card, ...]) -> str:
    if not cards:
        return counted(size, "card")
    link = ":" if len(cards) == size else " out of" if len(cards) > size else ", including"
    return f"{counted(size, 'card')}{link} {format_cards(cards)}"


def _rows(rows: list[tuple[str, str]]) -> str:
    width = max(len(label) for label, _ in rows) + 2
    return "\n".join(
        textwrap.fill(text, WIDTH, initial_indent=label.ljust(width), subsequent_indent=" " * width)
        for label, text in rows
    )
