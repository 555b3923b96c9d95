"""Whatever is sent, the server answers it or says which field is wrong."""

import re
from collections import Counter

import grpc
import pytest
from google.protobuf.descriptor import FieldDescriptor
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from regicide_api.v1 import game_pb2, record_pb2, referee_pb2, referee_pb2_grpc, solver_pb2
from regicide_engine import Card
from tests.server.support import running

CARDS = [str(Card(index)) for index in range(53)]
ROYALS = [card for card in CARDS if card[0] in "JQK"]
OTHERS = [card for card in CARDS if card not in ROYALS]
NUMBERS = st.integers(-1, 12) | st.integers(-(2**31), 2**31 - 1)
SCALARS = {
    FieldDescriptor.TYPE_BOOL: st.booleans(),
    FieldDescriptor.TYPE_DOUBLE: st.floats(0, 1) | st.floats(),
    FieldDescriptor.TYPE_ENUM: NUMBERS,
    FieldDescriptor.TYPE_INT32: NUMBERS,
    FieldDescriptor.TYPE_STRING: st.sampled_from(CARDS) | st.text(max_size=6),
    FieldDescriptor.TYPE_UINT64: st.integers(0, 2**64 - 1),
}
SEEDED = settings(
    max_examples=400,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)


def values(field):
    """Follows the descriptors, so that a new field is covered as soon as it exists."""
    one = messages(field.message_type) if field.message_type else SCALARS[field.type]
    return st.lists(one, max_size=9) if field.is_repeated else one


def messages(descriptor):
    optional = {field.name: values(field) for field in descriptor.fields}
    return st.fixed_dictionaries({}, optional=optional)


def few_fields(descriptor):
    """Up to two arbitrary fields. With more, hardly any message would pass the first check."""
    pairs = [st.tuples(st.just(field.name), values(field)) for field in descriptor.fields]
    return st.lists(st.one_of(pairs), max_size=2).map(dict)


HANDS = st.lists(st.sampled_from(OTHERS), max_size=5, unique=True)
PLAUSIBLE_STATES = st.fixed_dictionaries(
    {"hand": HANDS, "enemy": st.sampled_from(ROYALS)},
    optional={
        "players": st.integers(1, 4),
        "phase": st.integers(0, 2),
        "shield": st.integers(0, 21),
    },
)


def merged(*strategies):
    return st.tuples(*strategies).map(lambda parts: {k: v for p in parts for k, v in p.items()})


def outcome(call, message):
    try:
        return call(message)
    except grpc.RpcError as error:
        code, details = error.code(), error.details()
    assert code is grpc.StatusCode.INVALID_ARGUMENT, details
    descriptor = message.DESCRIPTOR
    for name in re.sub(r"\[\d+\]", "", details.partition(": ")[0]).split("."):
        assert name in descriptor.fields_by_name, details
        descriptor = descriptor.fields_by_name[name].message_type
    return None


def test_recommend(stub):
    descriptor = solver_pb2.RecommendRequest.DESCRIPTOR
    states = merged(PLAUSIBLE_STATES, few_fields(game_pb2.GameState.DESCRIPTOR))
    nearly_valid = merged(few_fields(descriptor), st.fixed_dictionaries({"state": states}))
    answered = Counter()

    @SEEDED
    @given(messages(descriptor) | nearly_valid)
    def send(fields):
        request = solver_pb2.RecommendRequest(**fields)
        if not request.limit.HasField("simulations") or 20 < request.limit.simulations <= 10**7:
            request.limit.simulations = 20  # A long search is valid, and only slow.
        response = outcome(stub.Recommend, request)
        answered[response is not None] += 1
        if response is not None:
            assert response.recommendations or response.warnings
            assert all(0 <= advised.win_probability <= 1 for advised in response.recommendations)

    send()
    assert min(answered[True], answered[False]) >= 20


def test_plan_discard(stub):
    descriptor = solver_pb2.PlanDiscardRequest.DESCRIPTOR
    plausible = st.fixed_dictionaries({"hand": HANDS, "attack": st.integers(0, 20)})
    answered = Counter()

    @SEEDED
    @given(messages(descriptor) | merged(plausible, few_fields(descriptor)))
    def send(fields):
        response = outcome(stub.PlanDiscard, solver_pb2.PlanDiscardRequest(**fields))
        answered[response is not None] += 1

    send()
    assert min(answered[True], answered[False]) >= 20


MOVES = st.fixed_dictionaries(
    {"kind": st.integers(1, 4)}, optional={"cards": st.lists(st.sampled_from(CARDS), max_size=2)}
)
TURNS = merged(st.fixed_dictionaries({"move": MOVES}), few_fields(record_pb2.Turn.DESCRIPTOR))
RECORDS = st.fixed_dictionaries(
    {"start": PLAUSIBLE_STATES},
    optional={"first_player": st.integers(0, 2), "turns": st.lists(TURNS, max_size=2)},
)
WORDS = st.sampled_from(
    [*CARDS, "\n", "\n", "yield", "flip", "drew", "lost", "players=3", "title:"]
)
LINES = st.sampled_from(["\n2C", "\n3D", "\n10S", "\nflip", "\n# a remark", "\n"])
TEXTS = (st.lists(LINES, max_size=2) | st.lists(WORDS | st.text(max_size=3), max_size=4)).map(
    " ".join
)
PLAUSIBLE_GAMES = {
    "FollowGame": {"record": RECORDS, "trials": st.lists(MOVES, max_size=1)},
    "PlayGame": {"players": st.integers(1, 4), "moves": st.lists(MOVES, max_size=2)},
    "GetSetup": {"players": st.integers(1, 4)},
    "ParseRecord": {"text": TEXTS.map("hand=2C,3D,10S enemy=JH {}".format)},
    "FormatRecord": {"record": RECORDS},
}


@pytest.mark.parametrize("method", PLAUSIBLE_GAMES)
def test_the_referee(method):
    request, answered = getattr(referee_pb2, f"{method}Request"), Counter()
    plausible = st.fixed_dictionaries(PLAUSIBLE_GAMES[method])

    @settings(SEEDED, max_examples=150)
    @given(plausible | merged(plausible, few_fields(request.DESCRIPTOR)))
    def send(fields):
        answered[outcome(call, request(**fields)) is not None] += 1

    with running() as served:
        call = getattr(referee_pb2_grpc.GameServiceStub(served.channel), method)
        send()
    assert min(answered[True], answered[False]) >= 10
