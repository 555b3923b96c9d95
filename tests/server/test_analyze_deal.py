"""`AnalyzeDeal` over the network."""

import grpc
import pytest
from google.protobuf import json_format

from regicide_api.v1 import analysis_pb2, solver_pb2
from regicide_engine import InputError
from regicide_engine.record.follower import Follower
from regicide_service.context import Context
from regicide_service.wire.game import read_move
from regicide_service.wire.record import read_record
from tests.server.support import PATIENCE, SERVICE, request, running
from tests.solver.analysis.support import CASTLE, NODES, TAVERN, medal_of, oracle_at_start

ENDLESS = {"fair_games": 10_000, "fair_simulations": 10}


@pytest.fixture(scope="module")
def served():
    with running(workers=1) as served:
        yield served


def asked(**fields):
    return json_format.ParseDict(fields, analysis_pb2.AnalyzeDealRequest())


def test_progress_comes_first_and_the_analysis_last(served):
    *earlier, last = served.stub.AnalyzeDeal(asked(deal={"seed": 7}, fair_games=30))
    assert {response.ListFields()[0][0].name for response in earlier} == {"progress"}
    analysis, fair = last.analysis, last.analysis.fair_play
    assert analysis.deal == analysis_pb2.Deal(seed=7, tavern=TAVERN, castle=CASTLE)
    assert (analysis.verdict, analysis.medal, analysis.medal_is_best) == (
        analysis_pb2.VERDICT_WINNABLE,
        analysis_pb2.MEDAL_GOLD,
        True,
    )
    assert medal_of(oracle_at_start(7), map(read_move, analysis.line)) == "gold"
    assert fair.gold + fair.silver + fair.bronze == fair.wins
    assert fair.wins + sum(loss.games for loss in fair.losses) == fair.games == 30
    assert fair.gold_rate.low < fair.gold_rate.value == fair.gold / 30 <= fair.gold_rate.high


def test_the_record_is_the_line(served):
    *_, last = served.stub.AnalyzeDeal(asked(deal={"seed": 2**64 - 1}, fair_games=0))
    analysis = last.analysis
    assert not analysis.HasField("fair_play")
    assert [turn.move for turn in analysis.record.turns] == list(analysis.line)
    assert sum(effects.defeats_enemy for effects in analysis.effects) == 12
    Follower(read_record(analysis.record))
    with pytest.raises(InputError, match="won"):
        read_record(analysis.record).position()


def test_an_absent_deal_or_pile_follows_from_the_seed(served):
    def deal(**fields):
        *_, last = served.stub.AnalyzeDeal(asked(node_limit=0, fair_games=0, **fields))
        return last.analysis.deal

    assert deal() == deal(deal={"seed": 0})
    mixed = deal(deal={"tavern": [card.lower() for card in TAVERN]})
    assert (mixed.tavern, mixed.castle) == (TAVERN, deal().castle)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"deal": {"tavern": TAVERN[1:]}}, "deal.tavern: lacks 2C"),
        ({"deal": {"tavern": ["6S", *TAVERN[1:]]}}, "deal.tavern: 6S appears twice; lacks 2C"),
        ({"deal": {"tavern": [*TAVERN, "X"]}}, "deal.tavern: cannot hold X"),
        ({"deal": {"tavern": [*TAVERN, "KS"]}}, "deal.tavern: cannot hold KS"),
        ({"deal": {"castle": CASTLE[::-1]}}, "deal.castle: KH cannot come before QC"),
        ({"deal": {"castle": ["ZZ"]}}, "deal.castle: 'ZZ' is not a card"),
        ({"time_limit_millis": 600_001}, "time_limit_millis: must be from 0 to 600000"),
        ({"time_limit_millis": -1}, "time_limit_millis: must be from 0"),
        ({"node_limit": -1}, "node_limit: must be from 0"),
        ({"fair_games": 10_001}, "fair_games: must be from 0 to 10000"),
        ({"fair_simulations": 501}, "fair_simulations: must be at most 500 with 200 fair games"),
    ],
)
def test_bad_input_is_refused_with_its_field(served, fields, message):
    with pytest.raises(grpc.RpcError) as raised:
        next(served.stub.AnalyzeDeal(asked(**fields)))
    assert raised.value.code() is grpc.StatusCode.INVALID_ARGUMENT
    assert raised.value.details().startswith(message)


def test_bad_input_is_refused_before_any_work():
    with pytest.raises(InputError):
        next(SERVICE.analyze_deal(asked(fair_games=-1)))


def test_a_hint_goes_ahead_and_cancelling_frees_the_worker(served):
    call = served.stub.AnalyzeDeal(asked(**ENDLESS))
    next(call)
    assert served.stub.Recommend(request(), timeout=PATIENCE).recommendations
    assert next(call).HasField("progress")
    call.cancel()
    served.reaches("calls_in_flight", 0)


def test_a_call_that_must_stop_answers_with_what_it_has():
    class Hurried(Context):
        polls = iter(range(100, -1, -1))

        def should_stop(self):
            return not next(self.polls)

    *_, last = SERVICE.analyze_deal(
        asked(deal={"seed": 7}, node_limit=NODES, fair_games=10_000),
        Hurried(),
    )
    assert last.analysis.interrupted
    assert last.analysis.verdict == analysis_pb2.VERDICT_WINNABLE
    assert 0 < last.analysis.fair_play.games < 10_000
    assert "stopped" in last.analysis.warnings[-1]


def test_the_server_states_its_limits(served):
    limits = served.stub.GetServerInfo(solver_pb2.GetServerInfoRequest()).limits
    assert (limits.max_time_limit_millis, limits.max_fair_games) == (600_000, 10_000)
