"""Named moves, ranges, medals, and searching on several cores."""

import grpc
import pytest

from regicide_server.schedule.priorities import Priority
from regicide_server.schedule.workers import Workers
from regicide_service.context import Context
from tests.server.support import ENDLESS, OPENING, PATIENCE, SERVICE, request, running, streamed

PAYING = OPENING | {"phase": "PHASE_DISCARD"}


def discard(*cards):
    return {"kind": "MOVE_KIND_DISCARD", "cards": cards}


def test_just_the_named_moves_are_ranked_over_payments_included(stub):
    fields = {"moves": [discard("10S"), discard("9D", "10S")], "top": 1}
    *_, last = stub.StreamRecommend(streamed(PAYING, **fields))
    ranked = stub.Recommend(request(PAYING, **fields)).recommendations
    assert sorted(len(advised.move.cards) for advised in ranked) == [1, 2]
    assert last.recommendations == ranked


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"moves": [discard("10S"), discard("AS")]}, "moves[1]: cannot discard AS: it pays 1"),
        ({"moves": [discard("??")]}, "moves[0].cards: '??' is not a card"),
        ({"moves": [discard("10S")] * 65}, "moves: has 65 moves; 64 at most"),
        ({"threads": 0}, "threads: must be from 1 to 64"),
        ({"threads": 65}, "threads: must be from 1 to 64"),
    ],
)
def test_bad_moves_and_threads_are_refused(fields, message, stub):
    with pytest.raises(grpc.RpcError) as raised:
        stub.Recommend(request(PAYING, **fields))
    assert raised.value.code() is grpc.StatusCode.INVALID_ARGUMENT
    assert raised.value.details().startswith(message)


def test_a_chance_has_its_range_and_in_solo_its_medals(stub):
    for advised in stub.Recommend(request()).recommendations:
        medals, ends = advised.medals, advised.win_range
        assert 0 < ends.low < advised.win_probability <= ends.high < 1
        assert medals.gold + medals.silver + medals.bronze == pytest.approx(advised.win_probability)
    together = request({"players": 2, "hand": ["10S"], "enemy": "JH"})
    assert not stub.Recommend(together).recommendations[0].HasField("medals")


def test_a_count_limit_repeats_however_many_threads_were_lent(stub):
    class Crowded(Context):
        def spare_threads(self, most):
            return 0

    asked = request(threads=4, limit={"simulations": 200})
    assert stub.Recommend(asked) == SERVICE.recommend(asked, Crowded())


def test_only_idle_workers_are_lent_and_nobody_waits_for_them():
    workers = Workers(4)
    workers.open()
    first, second = (workers.new_claim(Priority.HINT) for _ in range(2))
    assert workers.lend(first, 9) == 0
    assert workers.acquire(first, start_by=0, give_up_at=0)
    assert (workers.lend(first, 1), workers.lend(first, 9)) == (1, 3)
    assert workers.acquire(second, start_by=0, give_up_at=0)
    assert (workers.lend(second, 9), workers.lend(first, 9)) == (0, 2)
    workers.release(first)
    assert workers.lend(second, 9) == 3


def test_a_search_on_every_core_lets_a_hint_in():
    with running(workers=2) as served:
        deep = served.stub.Recommend.future(request(limit=ENDLESS, threads=64))
        served.reaches("workers_busy", 1)
        assert served.stub.Recommend(request(), timeout=PATIENCE) == SERVICE.recommend(request())
        assert not deep.done()
