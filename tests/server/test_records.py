"""Records as messages, and advice on them."""

from dataclasses import replace

import grpc
import pytest

from regicide_api.v1 import solver_pb2
from regicide_engine import Record
from regicide_service.wire.game import read_state
from regicide_service.wire.record import read_record, write_record
from tests.engine.recorded import recorded_game
from tests.server.support import OPENING, request


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_a_record_survives_its_message(players):
    record, _ = recorded_game(1, players, seat=players - 1)
    assert read_record(write_record(record)) == record


def about(record, kind=solver_pb2.RecommendRequest, **fields):
    message = record if isinstance(record, dict) else write_record(record)
    return kind(record=message, limit={"simulations": 50}, seed=1, **fields)


def test_a_solo_record_gets_the_advice_for_the_state_that_it_leads_to(stub):
    record, positions = recorded_game(1)
    for length in (0, 5, 12, len(record.turns)):
        so_far = replace(record, turns=record.turns[:length])
        response = stub.Recommend(about(so_far))
        *_, last = stub.StreamRecommend(about(so_far, solver_pb2.StreamRecommendRequest))
        assert (last.state, last.recommendations) == (response.state, response.recommendations)
        assert read_state(response.state) == positions[length]
        asked = request()
        asked.state.CopyFrom(response.state)
        response.ClearField("state")
        assert response == stub.Recommend(asked)


def test_a_blurred_record_says_so_and_nothing_of_fields_that_it_does_not_have(stub):
    record = Record.parse("hand=2H,10S enemy=JC discard=2C,3C,4C tavern=35 jesters_left=2\n2H")
    *_, warning = stub.Recommend(about(record)).warnings
    assert warning == "nobody noted some cards that Hearts healed, so less is known of the tavern"


def test_a_record_that_ends_on_a_partners_turn_fails_its_precondition(stub):
    with pytest.raises(grpc.RpcError) as raised:
        stub.Recommend(about(Record.parse("players=2 hand=10S enemy=JH\nplay 10S")))
    assert raised.value.code() == grpc.StatusCode.FAILED_PRECONDITION


YIELD = {"move": {"kind": "MOVE_KIND_YIELD"}}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"start": None}, "record.start: is required"),
        ({"version": 3}, "record.version: 3 needs a newer release"),
        ({"version": 0}, "record.version: must be at least 1"),
        ({"first_player": -1}, "record.first_player: must be from 0 to 3"),
        ({"start": {"enemy": "2C"}}, "record.start.enemy: must be a Jack"),
        ({"turns": [YIELD] * 1001}, "record.turns: a record holds at most 1,000 turns"),
        ({"turns": [YIELD]}, "record.turns[0].move: cannot yield"),
        ({"turns": [{"move": {}}]}, "record.turns[0].move.kind: is required"),
        ({"turns": [{"move": {"kind": 9}}]}, "record.turns[0].move.kind: 9 is not one of"),
        ({"turns": [{"move": {"kind": 1}}]}, "record.turns[0].move.cards: 'play' needs cards"),
        ({"turns": [YIELD | {"drawn": ["?"]}]}, "record.turns[0].drawn: '?' is not a card"),
        ({"turns": [YIELD | {"seat": 7}]}, "record.turns[0].seat: must be from 0 to 3"),
    ],
)
def test_a_bad_record_is_refused_with_its_field(fields, message, stub):
    with pytest.raises(grpc.RpcError) as raised:
        stub.Recommend(about({"start": OPENING, **fields}))
    assert raised.value.code() == grpc.StatusCode.INVALID_ARGUMENT
    assert raised.value.details().startswith(message)


def test_a_request_takes_a_state_or_a_record_but_not_both(stub):
    with pytest.raises(grpc.RpcError, match="record: give either this or state"):
        stub.Recommend(about({"start": OPENING}, state=OPENING))


def test_a_game_that_was_joined_without_its_tavern_does_not_count_on_one(stub):
    start = "hand=AH,6H,7D,8D,8H,9S enemy=KH damage=15 defeated=KD jesters_left=0"
    for given, is_guessed in (("", True), (" tavern=25", False)):
        response = stub.Recommend(about(Record.parse(f"{start}{given}\nplay 9S")))
        assert (
            any("how many cards are in the tavern" in warning for warning in response.warnings)
            == is_guessed
        )
