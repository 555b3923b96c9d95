"""analysis.proto: deals, budgets, and what an analysis finds."""

import functools
from dataclasses import asdict
from typing import TYPE_CHECKING

from regicide_api.v1 import analysis_pb2
from regicide_engine.deal import Deal
from regicide_server.ops.info import version
from regicide_server.wire.fields import read_cards, read_optional, write_cards
from regicide_server.wire.game import fill_effects, fill_move
from regicide_server.wire.record import write_record
from regicide_solver.analysis import Analysis, Budget, FairPlay, Medal, Verdict
from regicide_solver.analysis.difficulty import data_digest
from regicide_solver.analysis.results import DEFAULT_FAIR_GAMES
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
    )


def write_request(deal: Deal, budget: Budget) -> analysis_pb2.AnalyzeDealRequest:
    return analysis_pb2.AnalyzeDealRequest(deal=write_deal(deal), **asdict(budget))


def write_analysis(analysis: Analysis, budget: Budget) -> analysis_pb2.Analysis:
    """All but the record and the effects, which take longer than most searches."""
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
    )
    for move in analysis.line:
        fill_move(message.line.add(), move)
    return message


def write_response(analysis: Analysis, budget: Budget) -> analysis_pb2.AnalyzeDealResponse:
    if not analysis.final:
        return analysis_pb2.AnalyzeDealResponse(progress=_write_progress(analysis))
    message = write_analysis(analysis, budget)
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


def _write_fair_play(fair: FairPlay, budget: Budget) -> analysis_pb2.FairPlay:
    def rate(count: int) -> analysis_pb2.Rate:
        return analysis_pb2.Rate(**asdict(wilson(count, fair.games)))

    return analysis_pb2.FairPlay(
        games=fair.games,
        wins=fair.wins,
        gold=fair.gold,
        silver=fair.silver,
        bronze=fair.bronze,
        win_rate=rate(fair.wins),
        gold_rate=rate(fair.gold),
        silver_rate=rate(fair.silver),
        bronze_rate=rate(fair.bronze),
        losses=(analysis_pb2.Losses(enemy=str(enemy), games=games) for enemy, games in fair.losses),
        difficulty_percentile=fair.difficulty_percentile,
        simulations=budget.fair_simulations,
    )


def _add_record(message: analysis_pb2.Analysis, analysis: Analysis) -> None:
    from regicide_engine import Game, Recorder  # Both load Numba.

    recorder = Recorder(Game(analysis.deal))
    for move in analysis.line:
        fill_effects(message.effects.add(), recorder.play(move))
    message.record.CopyFrom(write_record(recorder.record))
