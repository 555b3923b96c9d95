"""A game at the table, as text: the position, what a turn did, and the result."""

import textwrap

from regicide_api.v1 import game_pb2
from regicide_cli.facts import deeds
from regicide_cli.terminal.render import MEDALS, WIDTH
from regicide_engine import Card, Effects, MoveKind, Position, Turn
from regicide_engine.cards import JESTER, format_cards
from regicide_engine.errors import counted
from regicide_engine.kernel.constants import ENEMIES
from regicide_engine.position.fields import enemy_attack, enemy_health
from regicide_engine.position.resolve import resolve
from regicide_engine.record.fields import seat_name
from regicide_server.wire.moves import fill_effects, write_move


def position(seen: Position) -> str:
    """What a player needs for a move."""
    view, _ = resolve(seen)
    health, attack = enemy_health(seen.enemy, seen.rules), enemy_attack(seen.enemy, seen.rules)
    enemy = [
        f"{seen.enemy} ({ENEMIES - view.castle.bit_count()} of {ENEMIES})",
        f"health {health - seen.damage} of {health}",
        f"attack {max(0, attack - seen.shield)}"
        + f" ({attack} less shield {seen.shield})" * bool(seen.shield),
        *["not immune"] * seen.immunity_cancelled,
    ]
    piles = [f"tavern {sum(size for size, _ in view.layers)}", f"discard {view.discard_size}"]
    piles += [counted(view.jesters_left, "Jester")] * (seen.players == 1)
    rows = [("Enemy", ", ".join(enemy)), ("Piles", ", ".join(piles))]
    for seat, partner in enumerate(seen.partners, 1):
        held = _pile(view.hand_sizes[seat], partner.known_cards)
        rows.append((seat_name(seat).capitalize(), held + ", yielded" * partner.yielded))
    return _rows([*rows, ("Hand", format_cards(seen.hand) or "empty")])


def piles(seen: Position) -> str:
    """Every card whose place is known, and the position's line."""
    view, _ = resolve(seen)
    rows = [("Table", format_cards(seen.table) or "empty")]
    rows.append(("Discard", _pile(view.discard_size, seen.discard)))
    for depth, layer in enumerate(seen.tavern):
        rows.append(("  then" if depth else "Tavern", _pile(layer.size or 0, layer.cards)))
    return f"{_rows(rows)}\n{seen}"


def turn(made: Turn, effects: Effects, before: Position) -> str:
    """One turn, told to the record's owner."""
    seat, message = made.seat or 0, game_pb2.Effects()
    fill_effects(message, effects)
    message.own_cards_drawn = message.cards_drawn if seat else message.own_cards_drawn
    told = list(deeds(write_move(made.move), message, str(before.enemy)))
    if made.move.kind is MoveKind.PLAY and JESTER in made.move.cards:
        told.append(f"next: {seat_name((seat + made.move.next_player) % before.players)}")
    if made.drawn:
        told.append(f"you drew {format_cards(made.drawn)}")
    text = f"{seat_name(seat).capitalize()}: {made.move}{' - ' * bool(told)}{', '.join(told)}"
    return textwrap.fill(text, WIDTH, subsequent_indent="  ")


def result(*, won: bool, enemies_defeated: int, jesters_used: int | None) -> str:
    """How a game ended. `jesters_used` is None with partners."""
    if not won:
        return f"Lost with {enemies_defeated} of {ENEMIES} enemies defeated"
    return "Won" if jesters_used is None else f"Won with {MEDALS[jesters_used]}"


def _pile(size: int, cards: tuple[Card, ...]) -> str:
    if not cards:
        return counted(size, "card")
    link = ":" if len(cards) == size else " out of" if len(cards) > size else ", with"
    return f"{counted(size, 'card')}{link} {format_cards(cards)}"


def _rows(rows: list[tuple[str, str]]) -> str:
    width = max(len(label) for label, _ in rows) + 2
    return "\n".join(
        textwrap.fill(text, WIDTH, initial_indent=label.ljust(width), subsequent_indent=" " * width)
        for label, text in rows
    )
