"""The example clients, and their service config across two replicas."""

import os
import shutil
import subprocess
import sys

import grpc
import pytest

from regicide_api.v1 import solver_pb2, solver_pb2_grpc
from regicide_service.handlers import Service
from tests import ROOT
from tests.server.certificates import tls
from tests.server.support import PATIENCE, SERVICE, eventually, request, running

CLIENTS = ROOT / "examples" / "clients"


def balanced(*replicas):
    target = "ipv4:" + ",".join(replica.server.address for replica in replicas)
    config = (CLIENTS / "service-config.json").read_text()
    return grpc.insecure_channel(target, [("grpc.service_config", config)])


def answered(replica):
    return replica.metric("calls_total", method="Recommend", code="OK") or 0


def test_replicas_share_the_calls_and_give_the_same_answers_when_one_leaves():
    expected = SERVICE.recommend(request())
    with running() as stays, running() as leaves, balanced(stays, leaves) as channel:
        stub = solver_pb2_grpc.SolverServiceStub(channel)

        def both_have_answered():
            assert stub.Recommend(request(), timeout=PATIENCE) == expected
            return answered(stays) and answered(leaves)

        eventually(both_have_answered)
        leaves.server.stop()
        assert [stub.Recommend(request(), timeout=PATIENCE) for _ in range(4)] == [expected] * 4


def test_a_full_replicas_refusal_is_retried_on_the_other():
    with running(max_calls=0) as full, running() as free, balanced(full, free) as channel:
        stub = solver_pb2_grpc.SolverServiceStub(channel)
        eventually(lambda: stub.Recommend.future(request()).exception(PATIENCE) is None)

        def refusals():
            return full.metric("calls_total", method="PlanDiscard", code="RESOURCE_EXHAUSTED")

        eventually(lambda: stub.PlanDiscard(solver_pb2.PlanDiscardRequest()).payable and refusals())


@pytest.fixture(params=["python", "node"])
def client(request):
    if request.param == "python":
        return [sys.executable, CLIENTS / "client.py"]
    probe = ["node", "--eval", "require.resolve('@grpc/grpc-js')"]
    if (
        not shutil.which("node")
        or subprocess.run(probe, cwd=CLIENTS, capture_output=True).returncode
    ):
        pytest.skip("needs Node, and `npm install` in examples/clients")
    return ["node", CLIENTS / "client.js"]


def run(command, token):
    environment = {**os.environ, "REGICIDE_TOKEN": token}
    return subprocess.run(
        command, env=environment, capture_output=True, text=True, timeout=PATIENCE
    )


def test_an_example_gets_a_hint_and_a_stream_with_tls_and_a_token(client, keys):
    with running(**tls(keys), token=keys.token) as served:
        command = [*client, served.server.address, keys.ca]
        allowed, refused = run(command, keys.token), run(command, "wrong")
    assert allowed.returncode == 0, allowed.stderr
    lines = allowed.stdout.splitlines()
    assert lines[0].startswith("MOVE_KIND_")
    assert lines[-1].startswith("final: MOVE_KIND_")
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "UNAUTHENTICATED" in refused.stderr


def test_an_example_shows_no_uncertain_chance_as_certain(client):
    class Sure(Service):
        def recommend(self, *arguments):
            response = super().recommend(*arguments)
            for advised, chance in zip(response.recommendations, (1, 0.9999, 1e-9), strict=False):
                advised.win_probability = chance
            return response

    with running(Sure()) as served:
        lines = run([*client, served.server.address], "").stdout.splitlines()
    assert [line.split()[-1] for line in lines[:3]] == ["100.0%", ">99.9%", "<0.1%"]


def test_the_python_examples_help_says_how_to_use_tls_and_a_token():
    shown = run([sys.executable, CLIENTS / "client.py", "--help"], "").stdout
    assert "REGICIDE_TOKEN" in shown
    assert "TLS" in shown


def test_the_example_game_is_played_to_its_end():
    with running() as served:
        flags = [served.server.address, "--seed=7", "--players=2", "--millis=0"]
        played = run([sys.executable, CLIENTS / "play.py", *flags], "")
    first, *turns, last = played.stdout.splitlines()
    assert (played.returncode, first[:5]) == (0, "You: ")
    assert any(turn.startswith("Partner 1: ") for turn in turns)
    assert last.startswith(("Won", "Lost with"))
