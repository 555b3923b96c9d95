"""analysis.proto: deals, budgets, and what an analysis finds."""

import functools
from collections.abc import Iterable
from dataclasses import asdict
from typing import TYPE_CHECKING

from regicide_api.v1 import analysis_pb2
from regicide_engine import Card
from regicide_engine.deal import Deal
from regicide_engine.kernel.constants import ALL_DIAMONDS
from regicide_service.info import version
from regicide_service.wire.fields import read_cards, read_optional, write_cards
from regicide_service.wire.game import fill_effects, fill_move, read_rules, write_rules
from regicide_service.wire.record import write_record
from regicide_service.wording.deals import facts
from regicide_solver.analysis import Analysis, Budget, Conditions, FairPlay, Games, Medal, Verdict
from regicide_solver.analysis.difficulty import data_digest
from regicide_solver.analysis.results import DEFAULT_FAIR_GAMES
from regicide_solver.levels import STEPS_TO_ONE, step_of
from regicide_solver.stats import wilson

if TYPE_CHECKING:
    from regicide_solver.analysis import Analyst

_VERDICTS = {verdict: analysis_pb2.Verdict.Value(f"VERDICT_{verdict.name}") for verdict in Verdict}
_MEDALS: dict[Medal | None, analysis_pb2.Medal.ValueType] = {
    None: analysis_pb2.MEDAL_UNSPECIFIED,
    **{medal: analysis_pb2.Medal.Value(f"MEDAL_{medal.name}") for medal in Medal},
}


@functools.cache
def analyst() -> "Analyst":
    from regicide_solver.analysis import Analyst  # Loads Numba, which bad input does not wait for.

    return Analyst()


def release() -> str:
    """Names all that a result depends on, apart from its request."""
    return f"{version()}+{data_digest()}"


def read_deal(message: analysis_pb2.Deal) -> Deal:
    tavern, castle = read_cards(message.tavern, "tavern"), read_cards(message.castle, "castle")
    return Deal(message.seed, tavern or None, castle or None)


def write_deal(deal: Deal) -> analysis_pb2.Deal:
    tavern, castle = write_cards(deal.tavern or ()), write_cards(deal.castle or ())
    return analysis_pb2.Deal(seed=deal.seed, tavern=tavern, castle=castle)


def read_budget(request: analysis_pb2.AnalyzeDealRequest) -> Budget:
    return Budget(
        time_limit_millis=read_optional(request, "time_limit_millis"),
        node_limit=read_optional(request, "node_limit"),
        fair_games=request.fair_games if request.HasField("fair_games") else DEFAULT_FAIR_GAMES,
        fair_simulations=request.fair_simulations,
        first_move_games=request.first_move_games,
    )


def read_conditions(request: analysis_pb2.AnalyzeDealRequest) -> Conditions:
    level = request.own_level if request.HasField("own_level") else None
    return Conditions(rules=read_rules(request.rules), blurred=request.blurred, own_level=level)


def write_request(
    deal: Deal, budget: Budget, conditions: Conditions
) -> analysis_pb2.AnalyzeDealRequest:
    return analysis_pb2.AnalyzeDealRequest(
        deal=write_deal(deal),
        rules=write_rules(conditions.rules),
        blurred=conditions.blurred,
        own_level=conditions.own_level,
        **asdict(budget),
    )


def check_conditions(
    request: analysis_pb2.AnalyzeDealRequest, found: analysis_pb2.Analysis
) -> None:
    """An older server passes over the fields that it does not know."""
    asked = read_conditions(request)
    if (asked.rules, asked.blurred) != (read_rules(found.rules), found.blurred):
        raise OSError("the server is too old to analyse with house rules or a blurred view")


def write_analysis(analysis: Analysis, budget: Budget) -> analysis_pb2.Analysis:
    """All that a row of a batch needs. The record takes longer than most searches."""
    message = analysis_pb2.Analysis(
        deal=write_deal(analysis.deal),
        verdict=_VERDICTS[analysis.verdict],
        medal=_MEDALS[analysis.medal],
        medal_is_best=analysis.medal_is_best,
        fair_play=_write_fair_play(analysis.fair_play, budget) if analysis.fair_play else None,
        warnings=analysis.warnings,
        nodes=analysis.nodes,
        interrupted=analysis.interrupted,
        release=release(),
        rules=write_rules(analysis.conditions.rules),
        blurred=analysis.conditions.blurred,
        opening=_write_opening(analysis),
        unaided=_write_unaided(analysis),
    )
    for move in analysis.line:
        fill_move(message.line.add(), move)
    return message


def write_response(analysis: Analysis, budget: Budget) -> analysis_pb2.AnalyzeDealResponse:
    if not analysis.final:
        return analysis_pb2.AnalyzeDealResponse(progress=_write_progress(analysis))
    message = write_analysis(analysis, budget)
    for move, games in analysis.first_moves:
        first = message.first_moves.add(
            games=games.games,
            win_rate=_rate(games.wins, games),
            gold_rate=_rate(games.gold, games),
            medal_points=games.medal_points,
        )
        fill_move(first.move, move)
    message.facts.extend(facts(message))
    if analysis.line:
        _add_record(message, analysis)
    return analysis_pb2.AnalyzeDealResponse(analysis=message)


def _write_progress(analysis: Analysis) -> analysis_pb2.AnalysisProgress:
    return analysis_pb2.AnalysisProgress(
        verdict=_VERDICTS[analysis.verdict],
        medal=_MEDALS[analysis.medal],
        nodes=analysis.nodes,
        fair_games=analysis.fair_play.games if analysis.fair_play else 0,
    )


def _write_opening(analysis: Analysis) -> analysis_pb2.Opening:
    cards, held = analysis.deal.tavern or (), analysis.conditions.rules.hand_limit_for(1)
    diamonds = [place for place, card in enumerate(cards, 1) if 1 << card & ALL_DIAMONDS]
    return analysis_pb2.Opening(
        hand=write_cards(cards[:held]),
        diamonds=sum(place <= held for place in diamonds),
        value=sum(card.value for card in cards[:held]),
        diamond_draws=(place - held for place in diamonds if place > held),
    )


def _write_unaided(analysis: Analysis) -> analysis_pb2.UnaidedPlay | None:
    if (games := analysis.unaided) is None:
        return None
    return analysis_pb2.UnaidedPlay(
        level=step_of(analysis.conditions.own_level) / STEPS_TO_ONE,
        games=games.games,
        win_rate=_rate(games.wins, games),
        losses=_write_losses(games.losses),
    )


def _rate(count: int, among: Games) -> analysis_pb2.Rate:
    rate = wilson(count, among.games)
    return analysis_pb2.Rate(value=rate.value, low=rate.low, high=rate.high)


def _write_losses(losses: Iterable[tuple[Card, int]]) -> list[analysis_pb2.Losses]:
    return [analysis_pb2.Losses(enemy=str(enemy), games=games) for enemy, games in losses]


def _write_fair_play(fair: FairPlay, budget: Budget) -> analysis_pb2.FairPlay:
    return analysis_pb2.FairPlay(
        games=fair.games,
        wins=fair.wins,
        gold=fair.gold,
        silver=fair.silver,
        bronze=fair.bronze,
        win_rate=_rate(fair.wins, fair),
        gold_rate=_rate(fair.gold, fair),
        silver_rate=_rate(fair.silver, fair),
        bronze_rate=_rate(fair.bronze, fair),
        losses=_write_losses(fair.losses),
        gold_losses=_write_losses(fair.gold_losses),
        difficulty_low=fair.difficulty_range[0],
        difficulty_high=fair.difficulty_range[1],
        difficulty_percentile=fair.difficulty_percentile,
        simulations=budget.fair_simulations,
    )


def _add_record(message: analysis_pb2.Analysis, analysis: Analysis) -> None:
    from regicide_engine import Game, Recorder  # Both load Numba.

    recorder = Recorder(Game(analysis.deal, rules=analysis.conditions.rules))
    for move in analysis.line:
        fill_effects(message.effects.add(), recorder.play(move))
    message.record.CopyFrom(write_record(recorder.record))
