"""One deal's analysis as text for people."""

import math
import textwrap
from collections.abc import Iterator, Sequence
from itertools import chain, repeat

from regicide_api.v1 import analysis_pb2, game_pb2, record_pb2
from regicide_cli.flags.deal_flags import table_field
from regicide_cli.terminal import render
from regicide_engine import Card
from regicide_engine.cards import format_cards, sorted_cards
from regicide_engine.errors import counted
from regicide_engine.kernel.constants import HAND_LIMITS
from regicide_service.wire.fields import read_cards
from regicide_service.wire.game import read_move, read_rules
from regicide_service.wording.figures import level_text, percent
from regicide_service.wording.moves import deeds
from regicide_solver.analysis import Conditions

_MEDALS = {
    analysis_pb2.MEDAL_GOLD: "Gold (no Jester)",
    analysis_pb2.MEDAL_SILVER: "Silver (one Jester)",
    analysis_pb2.MEDAL_BRONZE: "Bronze (both Jesters)",
}
_HEADING_WIDTH = 12
_MOVE_WIDTH = 16


def text(analysis: analysis_pb2.Analysis, label: str, *, with_line: bool) -> str:
    blocks, is_solo = [_deal(analysis, label)], analysis.players <= 1
    if is_solo:
        blocks.append(_headed("Open cards", _verdict(analysis)))
    if analysis.HasField("fair_play"):
        blocks.append(_fair_play(analysis.fair_play, is_solo))
    if analysis.HasField("unaided"):
        blocks.append(_unaided(analysis.unaided, is_solo))
    if analysis.facts:
        blocks.append("\n".join(map(_headed, chain(["Why"], repeat("")), analysis.facts)))
    if analysis.first_moves:
        blocks.append(_first_moves(analysis.first_moves, is_solo))
    blocks.append("\n".join(map(render.note, analysis.warnings)))
    if with_line:
        blocks += _walk_through(analysis.record, analysis.effects)
    return "\n\n".join(filter(None, blocks))


def fair_budget(games: int, simulations: int) -> str:
    each = f"{counted(simulations, 'simulation')} a move" if simulations else "network alone"
    return f"{counted(games, 'game')} a deal, {each}"


def _headed(heading: str, body: str) -> str:
    start, indent = heading.ljust(_HEADING_WIDTH), " " * _HEADING_WIDTH
    return textwrap.fill(body, render.WIDTH, initial_indent=start, subsequent_indent=indent)


def _deal(analysis: analysis_pb2.Analysis, label: str) -> str:
    """It reads back as a deal file, in which a hand is eight cards."""
    deal, rules = analysis.deal, read_rules(analysis.rules)
    hand, tavern = deal.tavern[: HAND_LIMITS[0]], deal.tavern[HAND_LIMITS[0] :]
    piles: Sequence[tuple[str, Sequence[str]]]
    piles = (("hand:", hand), ("tavern:", tavern), ("castle:", deal.castle))
    if rules.hand_limit is not None or analysis.players > 1:
        piles = (("tavern:", deal.tavern), ("castle:", deal.castle))
    lines = [f"{'label:':<{_HEADING_WIDTH}}{label}"] if label else []
    lines.append(_headed("seed:", str(deal.seed)))
    lines += [_headed(name, " ".join(cards)) for name, cards in piles]
    players = analysis.players or 1
    table = table_field(Conditions(players=players, rules=rules, blurred=analysis.blurred))
    return "\n".join(lines + [f"{name}: {text}" for name, text in table.items()])


def _verdict(analysis: analysis_pb2.Analysis) -> str:
    if analysis.verdict == analysis_pb2.VERDICT_UNWINNABLE:
        return "Unwinnable, by proof over all legal moves."
    searched = counted(analysis.nodes, "node")
    advice = "" if analysis.interrupted else " A higher --millis or --nodes may tell."
    if analysis.verdict == analysis_pb2.VERDICT_UNKNOWN:
        return f"Unknown: {searched} found neither a win nor a proof that there is none.{advice}"
    won = f"Winnable with {_MEDALS[analysis.medal]}"
    if analysis.medal_is_best:
        by_proof = "" if analysis.medal == analysis_pb2.MEDAL_GOLD else ", by proof"
        return f"{won}, the best possible{by_proof}."
    return f"{won}. Whether a better medal is possible is unknown after {searched}.{advice}"


def _fair_play(fair: analysis_pb2.FairPlay, is_solo: bool) -> str:
    rows = [("Result", "Games", "Rate", "95% interval")]
    for name, games, rate in (
        ("Won", fair.wins, fair.win_rate),
        ("  Gold", fair.gold, fair.gold_rate),
        ("  Silver", fair.silver, fair.silver_rate),
        ("  Bronze", fair.bronze, fair.bronze_rate),
    )[: None if is_solo else 1]:
        rows.append((name, f"{games:,}", percent(rate.value), _interval(rate)))
    budget = fair_budget(fair.games, fair.simulations).replace(" a deal", "")
    losses = ", ".join(f"{loss.enemy}\xa0({loss.games:,})" for loss in fair.losses)
    rank = min(max(round(fair.difficulty_percentile), 1), 99)
    low, high = (
        min(math.floor(fair.difficulty_low), rank),
        max(math.ceil(fair.difficulty_high), rank),
    )
    difficulty = f"Percentile {rank} ({low} to {high}): harder than {rank}% of deals."
    lines = [
        _headed("Fair play", f"{budget}, seeing only what a player sees."),
        textwrap.indent(render.table(rows, "<>>"), " " * _HEADING_WIDTH),
        _headed("Lost to", losses or "No game was lost.").replace("\xa0", " "),
        _headed("Difficulty", difficulty),
    ]
    return "\n".join(lines)


def _interval(rate: analysis_pb2.Rate) -> str:
    return f"{percent(rate.low)} to {percent(rate.high)}"


def _unaided(unaided: analysis_pb2.UnaidedPlay, is_solo: bool) -> str:
    rate = f"{percent(unaided.win_rate.value)} of {unaided.games} games"
    who = f"A {'player' if is_solo else 'table'} of your level ({level_text(unaided.level)})"
    return _headed("Unaided", f"{who} wins {rate} ({_interval(unaided.win_rate)}).")


def _first_moves(moves: Sequence[analysis_pb2.FirstMove], is_solo: bool) -> str:
    more = ["Gold", "Points", "Gold's 95% interval"] if is_solo else ["95% interval"]
    rows = [("Move", "Won", *more)]
    for each in moves:
        gold, points = each.gold_rate, f"{each.medal_points:.2f}"
        medals = [percent(gold.value), points, _interval(gold)]
        more = medals if is_solo else [_interval(each.win_rate)]
        rows.append((str(read_move(each.move)), percent(each.win_rate.value), *more))
    heading = _headed("First move", f"{counted(moves[0].games, 'game')} of fair play after each.")
    table = render.table(rows, "<" + ">" * len(more))
    return f"{heading}\n{textwrap.indent(table, ' ' * _HEADING_WIDTH)}"


def _walk_through(
    record: record_pb2.GameRecord, effects: Sequence[game_pb2.Effects]
) -> Iterator[str]:
    """A block for each enemy."""
    hand, enemy = list(record.start.hand), record.start.enemy
    heading, rows = "", list[tuple[str, str, str]]()
    for number, (turn, effect) in enumerate(zip(record.turns, effects, strict=True), 1):
        if not rows:
            held = format_cards(sorted_cards(read_cards(hand, "hand")))
            heading = f"Against {enemy}, with {held or 'no cards'}"
        facts = ", ".join(map(render.glued, _facts(turn, effect, enemy)))
        rows.append((f"{number:3}", str(read_move(turn.move)).ljust(_MOVE_WIDTH), facts))
        flips = turn.move.kind == game_pb2.MOVE_KIND_FLIP_JESTER
        hand = [card for card in hand if not flips and card not in turn.move.cards] + turn.drawn[:]
        if effect.defeats_enemy:
            yield f"{heading}\n{render.table(rows, '><')}"
            enemy, rows = turn.revealed, []


def _facts(turn: record_pb2.Turn, effects: game_pb2.Effects, enemy: str) -> Iterator[str]:
    for fact in deeds(read_move(turn.move), effects, Card.parse(enemy)):
        yield f"draws {' '.join(turn.drawn)}" if fact.startswith("draws") else fact
    if effects.attack_to_pay:
        yield f"attack {effects.attack_to_pay}"
