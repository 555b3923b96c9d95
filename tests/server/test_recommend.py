import grpc
import pytest
from google.rpc import error_details_pb2
from grpc_status import rpc_status

from regicide_api.v1 import game_pb2, solver_pb2
from regicide_service.handlers import Service
from regicide_service.limits import MAX_REQUEST_BYTES
from tests.server.support import OPENING, request

HUGE = 2**31 - 1


def by_move(response):
    return {" ".join(advised.move.cards): advised for advised in response.recommendations}


def test_a_bare_state_gets_three_moves_from_a_timed_search(stub):
    response = stub.Recommend(solver_pb2.RecommendRequest(state=OPENING))
    assert len(response.recommendations) == 3
    assert all(0 < advised.win_probability <= 1 for advised in response.recommendations)
    assert response.stats.stop_reason == solver_pb2.STOP_REASON_TIME


def test_the_network_and_the_embedded_service_give_the_same_response(stub):
    response = stub.Recommend(request(seed=2**64 - 1))
    assert response == Service().recommend(request(seed=2**64 - 1))
    assert response.stats.seed == 2**64 - 1
    assert response.stats.stop_reason == solver_pb2.STOP_REASON_SIMULATIONS


def test_the_reported_seed_repeats_an_unseeded_answer(stub):
    response = stub.Recommend(request(seed=None))
    assert stub.Recommend(request(seed=response.stats.seed)) == response


def test_a_move_carries_its_effects_and_its_discard(stub):
    advised = by_move(stub.Recommend(request(top=HUGE)))["4C 4S"]
    assert advised.move.kind == game_pb2.MOVE_KIND_PLAY
    assert advised.effects == game_pb2.Effects(
        damage=16, enemy_health_left=4, shield_added=8, attack_to_pay=2
    )
    assert len(advised.planned_discard) == 1


def test_cards_come_back_in_the_standard_spelling(stub):
    state = {"hand": [" t♠️ ", "h1"], "enemy": "dj", "jesters_left": 0}
    assert set(by_move(stub.Recommend(request(state)))) == {"10S", "AH", "AH 10S"}


def test_a_played_jester_names_each_seat(stub):
    response = stub.Recommend(request({"players": 3, "hand": ["joker"], "enemy": "JS"}, top=9))
    moves = [advised.move for advised in response.recommendations if advised.move.cards]
    assert sorted(move.next_player for move in moves) == [0, 1, 2]


def test_a_state_with_no_move_is_no_error(stub):
    response = stub.Recommend(request({"enemy": "KS", "jesters_left": 0}))
    assert not response.recommendations
    assert response.warnings
    assert response.stats.stop_reason == solver_pb2.STOP_REASON_NO_LEGAL_MOVE


def changed(**fields):
    return request({**OPENING, **fields})


@pytest.mark.parametrize(
    ("bad", "field", "detail"),
    [
        (solver_pb2.RecommendRequest(), "state", "required"),
        (request({"hand": ["AS"]}), "state.enemy", "required"),
        (changed(enemy="9H"), "state.enemy", "9H"),
        (changed(hand=["AS", "11S"]), "state.hand", "11S"),
        (changed(hand=["AS", "as"]), "state.hand", "AS"),
        (changed(hand=["KS"]), "state.hand", "KS"),
        (changed(hand=[*OPENING["hand"], "2C"]), "state.hand", "9"),
        (changed(hand=["\x1b[2J" * 9000]), "state.hand", r"\x1b"),
        (changed(damage=20), "state.damage", "20"),
        (changed(shield=-1), "state.shield", "-1"),
        (changed(players=0), "state.players", "0"),
        (changed(phase=7), "state.phase", "7"),
        (changed(tavern=[{"size": 1}, {"cards": ["AS"]}]), "state.tavern[1].cards", "AS"),
        (changed(tavern=[{"size": HUGE}]), "state.tavern[0].size", str(HUGE)),
        (changed(partners=[{"known_cards": ["?"]}]), "state.partners[0].known_cards", "?"),
        (changed(rules={"hand_limit": HUGE}), "state.rules.hand_limit", str(HUGE)),
        (request(top=0), "top", "0"),
        (request(objective=9), "objective", "9"),
        (request({"players": 2, "enemy": "JH"}, objective="OBJECTIVE_GOLD"), "objective", "solo"),
        (request(limit={"millis": HUGE}), "limit.millis", "600000"),
        (request(limit={"simulations": -1}), "limit.simulations", "-1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_names_the_field_and_the_next_call_is_answered(stub, bad, field, detail):
    with pytest.raises(grpc.RpcError) as caught:
        stub.Recommend(bad)
    message = caught.value.details()
    assert caught.value.code() is grpc.StatusCode.INVALID_ARGUMENT
    assert message.startswith(f"{field}: ")
    assert detail in message
    assert message.isprintable()
    assert len(message) < 300
    (packed,) = rpc_status.from_call(caught.value).details
    assert packed.Is(error_details_pb2.BadRequest.DESCRIPTOR)
    (violation,) = error_details_pb2.BadRequest.FromString(packed.value).field_violations
    assert f"{violation.field}: {violation.description}" == message
    assert stub.Recommend(request()).recommendations


def test_an_oversize_request_is_refused(stub):
    with pytest.raises(grpc.RpcError) as caught:
        stub.Recommend(changed(enemy="JH" + " " * MAX_REQUEST_BYTES))
    assert caught.value.code() is grpc.StatusCode.RESOURCE_EXHAUSTED
    assert stub.Recommend(changed(enemy="JH" + " " * 1000)).recommendations
