import grpc
import pytest

from regicide_api.v1 import solver_pb2

HAND = ["AS", "4C", "6D", "JS"]


def plan(stub, **fields):
    response = stub.PlanDiscard(solver_pb2.PlanDiscardRequest(**{"hand": HAND, **fields}))
    assert response.payable == bool(response.plans)
    return [(" ".join(plan.cards), plan.value) for plan in response.plans]


@pytest.mark.parametrize(
    ("fields", "plans"),
    [
        ({"attack": 7}, [("JS", 10), ("AS 6D", 7), ("4C 6D", 10)]),
        ({"attack": 7, "max_plans": 1}, [("JS", 10)]),
        ({"attack": 7, "keep": ["js", "AS"]}, [("4C 6D", 10)]),
        (
            {"attack": 7, "objective": "DISCARD_OBJECTIVE_LEAST_VALUE"},
            [("AS 6D", 7), ("JS", 10), ("4C 6D", 10)],
        ),
        ({"attack": 0}, [("", 0)]),
        ({"attack": 22}, []),
    ],
)
def test_plans(stub, fields, plans):
    assert plan(stub, **fields) == plans


@pytest.mark.parametrize(
    "bad",
    [
        {"hand": ["AS", "AS"]},
        {"hand": ["ace"]},
        {"attack": -1},
        {"keep": ["2H"]},
        {"objective": 3},
        {"max_plans": 0},
    ],
    ids=str,
)
def test_bad_input_names_the_field(stub, bad):
    with pytest.raises(grpc.RpcError) as caught:
        plan(stub, **bad)
    assert caught.value.code() is grpc.StatusCode.INVALID_ARGUMENT
    assert caught.value.details().partition(": ")[0] in bad
