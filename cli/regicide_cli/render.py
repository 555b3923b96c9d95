"""Responses as text for people: plain ASCII, 80 columns wide."""

import textwrap
from collections.abc import Iterator, Sequence

from regicide_api.v1 import game_pb2, solver_pb2
from regicide_engine import Card, parse_cards
from regicide_server.states import read_state

WIDTH = 80
NARROWEST_LAST_COLUMN = 30
SUIT_NAMES = {"C": "Clubs", "D": "Diamonds", "H": "Hearts", "S": "Spades"}
CHANCE_HEADINGS = {solver_pb2.OBJECTIVE_SILVER: "Silver+", solver_pb2.OBJECTIVE_GOLD: "Gold"}
GUESS_MARK = "*"
GUESS_LEGEND = f"{GUESS_MARK} The network's guess: the search did not try this move."
STOP_NOTES = {
    solver_pb2.STOP_REASON_DEADLINE: ", cut short by the deadline",
    solver_pb2.STOP_REASON_SHUTDOWN: ", cut short because the server is stopping",
    solver_pb2.STOP_REASON_LOAD: ", cut short because the server is busy",
    solver_pb2.STOP_REASON_NOT_STOPPED: ", still searching",
}


def hint(request: solver_pb2.RecommendRequest, response: solver_pb2.RecommendResponse) -> str:
    """The position's line, which is never wrapped, then the moves and the warnings."""
    position = read_state(request.state)
    blocks = [str(position)]
    if response.recommendations:
        heading = CHANCE_HEADINGS.get(request.objective, "Win")
        blocks.append(_moves_table(response.recommendations, heading, position.enemy))
    notes = [GUESS_LEGEND] if any(map(_is_guess, response.recommendations)) else []
    notes += [
        textwrap.fill(f"Note: {warning}", WIDTH, subsequent_indent="      ")
        for warning in response.warnings
    ]
    if response.stats.simulations or response.stats.stop_reason in STOP_NOTES:
        notes.append(_effort(response.stats))
    return "\n\n".join(filter(None, [*blocks, "\n".join(notes)]))


def plans(request: solver_pb2.PlanDiscardRequest, response: solver_pb2.PlanDiscardResponse) -> str:
    if not response.payable:
        free = _without(request.hand, request.keep)
        worth = sum(card.value for card in parse_cards(" ".join(free)))
        cards = "the cards that are not kept are" if request.keep else "the hand is"
        return f"An attack of {request.attack} cannot be paid: {cards} worth {worth}."
    if request.attack == 0:
        return "There is nothing to pay."
    rows = [("#", "Discard", "Value", "Leaves")]
    for rank, plan in enumerate(response.plans, 1):
        left = " ".join(_without(request.hand, plan.cards)) or "nothing"
        rows.append((str(rank), " ".join(plan.cards), str(plan.value), left))
    return _table(rows, "><>")


def percent(probability: float) -> str:
    """Rounding never turns a likely result into a certain one."""
    if probability in (0, 1):
        return f"{probability:.0%}"
    text = f"{probability:.1%}"
    return {"100.0%": ">99.9%", "0.0%": "<0.1%"}.get(text, text)


def _moves_table(moves: Sequence[solver_pb2.Recommendation], heading: str, enemy: Card) -> str:
    no_mark = " " if any(map(_is_guess, moves)) else ""
    rows = [("#", "Move", heading + no_mark, "What it does")]
    for rank, advised in enumerate(moves, 1):
        chance = percent(advised.win_probability) + (GUESS_MARK if _is_guess(advised) else no_mark)
        facts = ", ".join(_glued(fact) for fact in _facts(advised, enemy))
        rows.append((str(rank), _move(advised.move), chance, facts))
    return _table(rows, "><>")


def _is_guess(advised: solver_pb2.Recommendation) -> bool:
    return not advised.visits and advised.win_probability not in (0, 1)


def _move(move: game_pb2.Move) -> str:
    """In the engine's notation."""
    cards = " ".join(move.cards)
    if move.kind == game_pb2.MOVE_KIND_PLAY and cards == "X":
        return f"play X next {move.next_player}"
    return {
        game_pb2.MOVE_KIND_PLAY: f"play {cards}",
        game_pb2.MOVE_KIND_DISCARD: f"discard {cards}",
        game_pb2.MOVE_KIND_YIELD: "yield",
        game_pb2.MOVE_KIND_FLIP_JESTER: "flip jester",
    }[move.kind]


def _facts(advised: solver_pb2.Recommendation, enemy: Card) -> Iterator[str]:
    move, effects = advised.move, advised.effects
    if move.kind == game_pb2.MOVE_KIND_DISCARD:
        yield f"pays {sum(card.value for card in parse_cards(' '.join(move.cards)))}"
    if move.kind == game_pb2.MOVE_KIND_FLIP_JESTER:
        yield "discards the hand"
    yield from _damage_facts(effects)
    yield from _power_facts(effects, enemy)
    if move.kind == game_pb2.MOVE_KIND_PLAY and "X" in move.cards:
        yield f"partner {move.next_player} goes next" if move.next_player else "you go next"
    yield from _attack_facts(advised)
    if effects.loses_game:
        yield "loses the game"


def _damage_facts(effects: game_pb2.Effects) -> Iterator[str]:
    if effects.defeats_enemy:
        yield f"{effects.damage} damage"
        yield "exact kill" if effects.exact_kill else "kill"
    elif effects.damage:
        yield f"{effects.damage} damage ({effects.enemy_health_left} health left)"
    if effects.wins_game:
        yield "wins the game"


def _power_facts(effects: game_pb2.Effects, enemy: Card) -> Iterator[str]:
    if effects.cancels_immunity:
        yield "cancels immunity"
    if effects.power_blocked:
        yield f"{SUIT_NAMES[str(enemy)[-1]]} blocked"
    if effects.shield_added:
        yield f"shield +{effects.shield_added}"
    if effects.cards_healed:
        yield f"heals {effects.cards_healed}"
    if effects.cards_drawn:
        shared = effects.own_cards_drawn != effects.cards_drawn
        yield f"draws {effects.cards_drawn}" + (f" (you {effects.own_cards_drawn})" * shared)


def _attack_facts(advised: solver_pb2.Recommendation) -> Iterator[str]:
    effects = advised.effects
    attack = effects.attack_to_pay
    if advised.planned_discard:
        yield f"pay {attack} with {' '.join(advised.planned_discard)}"
    elif attack and effects.loses_game:
        yield f"cannot pay {attack} from hand"
    elif attack and effects.own_cards_drawn:
        yield f"pay {attack} after the draw"
    elif attack:
        yield f"must flip a Jester to pay {attack}"
    elif advised.move.kind == game_pb2.MOVE_KIND_YIELD or (
        effects.damage and not effects.defeats_enemy
    ):
        yield "nothing to pay"


def _effort(stats: solver_pb2.SearchStats) -> str:
    simulations = f"{stats.simulations:,} simulation{'s' * (stats.simulations != 1)}"
    return f"{simulations}, seed {stats.seed}{STOP_NOTES.get(stats.stop_reason, '')}"


def _without(cards: Sequence[str], removed: Sequence[str]) -> list[str]:
    return [card for card in cards if card not in removed]


def _glued(fact: str) -> str:
    """With no-break spaces, so that `_table` keeps a short fact on one line."""
    return fact.replace(" ", "\xa0") if len(fact) < NARROWEST_LAST_COLUMN else fact


def _table(rows: Sequence[Sequence[str]], alignments: str) -> str:
    """The last column wraps. Each of the others has a format alignment, `<` or `>`."""
    widths = [max(len(row[column]) for row in rows) for column in range(len(alignments))]
    lines = []
    for *cells, last in rows:
        columns = zip(cells, alignments, widths, strict=True)
        start = "".join(f"{cell:{alignment}{width}}  " for cell, alignment, width in columns)
        width = max(WIDTH, len(start) + NARROWEST_LAST_COLUMN)
        wrapped = textwrap.wrap(
            last, width, initial_indent=start, subsequent_indent=" " * len(start)
        )
        lines += wrapped or [start.rstrip()]
    return "\n".join(lines).replace("\xa0", " ")
