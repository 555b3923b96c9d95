"""analysis.proto: deals, budgets, and what an analysis finds."""

import functools
from collections.abc import Iterable
from dataclasses import asdict

import regicide_solver.analysis
from regicide_api.v1 import analysis_pb2
from regicide_engine import Card, Deal, Game, Move, Recorder
from regicide_engine.deal import check_jesters
from regicide_engine.errors import within
from regicide_engine.kernel.constants import ALL_DIAMONDS
from regicide_service.version import version
from regicide_service.wire.fields import fill, read_fields, write, write_cards
from regicide_service.wire.game import read_rules, write_rules
from regicide_service.wire.record import write_record
from regicide_service.wording.deals import facts
from regicide_solver.analysis import Analysis, Budget, Conditions, FairPlay, Games
from regicide_solver.analysis.difficulty import data_digest
from regicide_solver.levels import STEPS_TO_ONE, step_of
from regicide_solver.stats import wilson


@functools.cache
def analyst() -> "regicide_solver.analysis.Analyst":
    """The process's own. Only this loads the search, which a client of a server does not need."""
    return regicide_solver.analysis.Analyst()


def release() -> str:
    """Names all that a result depends on, apart from its request."""
    return f"{version()}+{data_digest()}"


def read_deal(message: analysis_pb2.Deal) -> Deal:
    return Deal(**read_fields(message))


def write_deal(deal: Deal) -> analysis_pb2.Deal:
    return write(analysis_pb2.Deal, deal)


def read_request(request: analysis_pb2.AnalyzeDealRequest) -> tuple[Deal, Budget, Conditions]:
    given = read_fields(request, rules=read_rules)
    table = Conditions(**{name: given.pop(name) for name in Conditions.__slots__ if name in given})
    with within("deal"):
        deal = read_deal(request.deal)
        check_jesters(deal, table.players, table.rules)
    return deal, Budget(**given), table


def write_request(
    deal: Deal, budget: Budget, conditions: Conditions
) -> analysis_pb2.AnalyzeDealRequest:
    rules = write_rules(conditions.rules)
    return write(
        analysis_pb2.AnalyzeDealRequest, conditions, deal=deal, rules=rules, **asdict(budget)
    )


def write_analysis(analysis: Analysis, budget: Budget) -> analysis_pb2.Analysis:
    """All that a row of a batch needs. The record takes longer than most searches."""
    return write(
        analysis_pb2.Analysis,
        analysis,
        fair_play=_write_fair_play(analysis.fair_play, budget) if analysis.fair_play else None,
        release=release(),
        rules=write_rules(analysis.conditions.rules),
        blurred=analysis.conditions.blurred,
        players=analysis.conditions.players,
        opening=_write_opening(analysis),
        unaided=_write_unaided(analysis),
        first_moves=[_write_first_move(move, games) for move, games in analysis.first_moves],
    )


def write_response(analysis: Analysis, budget: Budget) -> analysis_pb2.AnalyzeDealResponse:
    if not analysis.final:
        played = analysis.fair_play.games if analysis.fair_play else 0
        progress = write(analysis_pb2.AnalysisProgress, analysis, fair_games=played)
        return analysis_pb2.AnalyzeDealResponse(progress=progress)
    message = write_analysis(analysis, budget)
    message.facts.extend(facts(message))
    if analysis.line:
        recorder = Recorder(Game(analysis.deal, rules=analysis.conditions.rules))
        for move in analysis.line:
            fill(message.effects.add(), recorder.play(move))
        message.record.CopyFrom(write_record(recorder.record))
    return analysis_pb2.AnalyzeDealResponse(analysis=message)


def _write_opening(analysis: Analysis) -> analysis_pb2.Opening:
    cards, players = analysis.deal.tavern or (), analysis.conditions.players
    held = players * analysis.conditions.rules.hand_limit_for(players)
    diamonds = [place for place, card in enumerate(cards, 1) if 1 << card & ALL_DIAMONDS]
    return analysis_pb2.Opening(
        hand=write_cards(cards[:held]),
        diamonds=sum(place <= held for place in diamonds),
        value=sum(card.value for card in cards[:held]),
        diamond_draws=(place - held for place in diamonds if place > held),
    )


def _write_first_move(move: Move, games: Games) -> analysis_pb2.FirstMove:
    wins, gold = wilson(games.wins, games.games), wilson(games.gold, games.games)
    return write(analysis_pb2.FirstMove, games, move=move, win_rate=wins, gold_rate=gold)


def _write_unaided(analysis: Analysis) -> analysis_pb2.UnaidedPlay | None:
    if (games := analysis.unaided) is None:
        return None
    return write(
        analysis_pb2.UnaidedPlay,
        games,
        level=step_of(analysis.conditions.own_level) / STEPS_TO_ONE,
        win_rate=wilson(games.wins, games.games),
        losses=_write_losses(games.losses),
    )


def _write_fair_play(fair: FairPlay, budget: Budget) -> analysis_pb2.FairPlay:
    return write(
        analysis_pb2.FairPlay,
        fair,
        win_rate=wilson(fair.wins, fair.games),
        gold_rate=wilson(fair.gold, fair.games),
        silver_rate=wilson(fair.silver, fair.games),
        bronze_rate=wilson(fair.bronze, fair.games),
        losses=_write_losses(fair.losses),
        gold_losses=_write_losses(fair.gold_losses),
        difficulty_low=fair.difficulty_range[0],
        difficulty_high=fair.difficulty_range[1],
        simulations=budget.fair_simulations,
    )


def _write_losses(losses: Iterable[tuple[Card, int]]) -> list[analysis_pb2.Losses]:
    return [analysis_pb2.Losses(enemy=str(enemy), games=games) for enemy, games in losses]
