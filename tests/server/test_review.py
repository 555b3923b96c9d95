"""`ReviewGame` over the network."""

import grpc
import pytest

from regicide_api.v1 import review_pb2, solver_pb2
from regicide_engine import Record
from regicide_server import limits
from regicide_service.wire.record import write_record
from tests.engine.recorded import recorded_game
from tests.server.support import ENDLESS, PATIENCE, SERVICE, request, running

RECORD = write_record(Record.parse("hand=AS,4C,4S,6D,7H,8C,9D,10S enemy=JH\n8C\ndiscard 10S"))


def review(record=RECORD, **fields):
    fields = {"limit": {"simulations": 20}, "seed": 1, **fields}
    return solver_pb2.ReviewGameRequest(record=record, **fields)


def test_decisions_come_in_order_and_then_one_summary(stub):
    asked = review(write_record(recorded_game(2, 2, seat=1)[0]))
    responses = list(stub.ReviewGame(asked))
    *decisions, last = responses
    assert responses == list(SERVICE.review_game(asked))
    turns = [response.decision.turn for response in decisions]
    assert turns == sorted(set(turns))
    for decision in (response.decision for response in decisions):
        assert decision.played == asked.record.turns[decision.turn].move
        assert decision.loss == pytest.approx(
            decision.best_probability - decision.played_probability
        )
    assert last.summary.outcome == review_pb2.GAME_OUTCOME_LOST


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        (solver_pb2.ReviewGameRequest(), "record: is required"),
        (review(limit={"millis": -1}), "limit.millis: must be from 0"),
        (review(objective=9), "objective: 9 is not one of its values"),
        (review({"start": {"enemy": "JH"}, "turns": [{}] * 1001}), "record.turns: a record holds"),
        (review({"start": {"enemy": "JH"}, "turns": [{"move": {"kind": 3}}]}), "record.turns[0]"),
    ],
)
def test_bad_input_is_refused_before_any_decision(asked, message, stub):
    with pytest.raises(grpc.RpcError) as raised:
        next(stub.ReviewGame(asked))
    assert raised.value.code() is grpc.StatusCode.INVALID_ARGUMENT
    assert raised.value.details().startswith(message)


def test_a_hint_goes_ahead_of_a_review_and_a_cancel_frees_the_worker():
    with running(workers=1) as served:
        stream = served.stub.ReviewGame(review(limit=ENDLESS))
        served.reaches("workers_busy", 1)
        assert served.stub.Recommend(request(), timeout=PATIENCE) == SERVICE.recommend(request())
        assert not stream.done()
        stream.cancel()
        served.reaches("calls_in_flight", 0)
        assert served.metric("workers_busy") == 0


def test_a_review_sums_up_before_its_deadline(stub, monkeypatch):
    monkeypatch.setattr(limits, "DEADLINE_ROUNDING", 1 - 0.3 / PATIENCE)
    (response,) = stub.ReviewGame(review(limit=ENDLESS), timeout=PATIENCE)
    assert response.summary.cut_short


def test_the_server_reports_the_longest_record(stub):
    assert stub.GetServerInfo(solver_pb2.GetServerInfoRequest()).limits.max_record_turns == 1000
