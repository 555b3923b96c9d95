"""The JSON entry, which is all that a browser calls."""

import json
import os
import subprocess
import sys

import pytest
from google.protobuf import json_format

from benchmarks.load.auth import REQUESTS
from regicide_service.calls import call
from regicide_service.handlers import Service
from regicide_service.limits import MAX_REQUEST_BYTES
from regicide_service.methods import METHODS
from tests import ROOT
from tests.server.support import SERVICE

NAMES = {method.name: path.rpartition(".")[2] for path, method in METHODS.items()}
STATE = {"hand": ["2C", "9D", "10S"], "enemy": "JH"}

AS_IN_A_BROWSER = """
import json, sys

class OnlyOurs:
    def find_spec(self, name, *_):
        top = name.partition(".")[0]
        is_ours = top.startswith(("regicide_", "_sysconfig")) or top in sys.stdlib_module_names
        is_allowed = is_ours or top in ("google", "lazy_loader", "numpy")
        if not is_allowed or name.startswith(("google._upb", "regicide_server", "regicide_cli")):
            raise ModuleNotFoundError(name)

sys.meta_path.insert(0, OnlyOurs())
from regicide_service.calls import call
from regicide_service.handlers import Service

service = Service()
print(json.dumps([[*call(service, name, text)][-1] for name, text in json.load(sys.stdin)]))
"""


def replies(name, request, service=SERVICE):
    text = request if isinstance(request, str) else json.dumps(request)
    return [json.loads(reply) for reply in call(service, name, text)]


def test_the_table_has_every_rpc_of_the_api_and_each_has_a_handler():
    protos = "".join(path.read_text() for path in ROOT.glob("proto/**/*.proto"))
    assert len(METHODS) == protos.count("  rpc ")
    assert all(callable(getattr(Service, method.handler)) for method in METHODS.values())


def test_every_method_answers_alike_with_only_numpy_and_pure_python_protobuf():
    asked = []
    for name, path in NAMES.items():
        request = json_format.MessageToDict(REQUESTS[name])
        if hasattr(REQUESTS[name], "limit"):
            request |= {"limit": {"simulations": 30}, "seed": 1}
        asked.append((path, json.dumps(request)))
    bare = subprocess.run(
        [sys.executable, "-c", AS_IN_A_BROWSER],
        input=json.dumps(asked),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
        env=os.environ | {"PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION": "python"},
    )
    answers = list(map(json.loads, json.loads(bare.stdout)))
    assert all("reply" in answer for answer in answers)
    assert answers == [replies(*each)[-1] for each in asked]


def test_a_stream_yields_each_reply():
    record = {"start": STATE, "turns": [{"move": {"kind": "MOVE_KIND_PLAY", "cards": ["10S"]}}]}
    found = replies("SolverService/ReviewGame", {"record": record, "limit": {"simulations": 0}})
    assert [list(each["reply"]) for each in found] == [["decision"], ["summary"]]


@pytest.mark.parametrize(
    ("name", "body", "code", "message"),
    [
        ("Recommend", {"state": STATE | {"hand": ["1Z"]}}, "invalid_argument", "state.hand: "),
        ("Recommend", {"stat": STATE}, "invalid_argument", "unknown field 'stat'"),
        ("Recommend", "{", "invalid_argument", "line 1, column 2: not valid JSON"),
        ("StreamRecommend", "", "invalid_argument", "state: is required"),
        (
            "Recommend",
            {"record": {"start": STATE | {"players": 2}, "firstPlayer": 1}},
            "failed_precondition",
            "record: ends on partner 1's turn",
        ),
        ("Recommend", " " * MAX_REQUEST_BYTES + "{}", "resource_exhausted", "the request is over"),
        ("Advise", {}, "unimplemented", "there is no method"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_error_has_the_apis_code_and_message(name, body, code, message):
    (reply,) = replies(f"SolverService/{name}", body)
    assert reply["error"]["code"] == code
    assert reply["error"]["message"].startswith(message)


def test_a_fault_is_logged_and_not_told(caplog):
    class Faulty(Service):
        def plan_discard(self, *_):
            raise RuntimeError("private detail")

    (reply,) = replies("SolverService/PlanDiscard", {}, Faulty())
    assert reply["error"]["code"] == "internal"
    assert "private detail" not in reply["error"]["message"]
    assert "private detail" in caplog.text
