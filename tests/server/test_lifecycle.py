import queue
import threading
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)

from regicide_api.v1 import solver_pb2
from regicide_server import limits
from regicide_server.server import SERVICE_NAME, Server
from regicide_server.service import Service
from tests.server.support import ENDLESS, PATIENCE, request, running


class Watched(Service):
    """The real service, which also tells the test when a search starts and how it ends."""

    def __init__(self):
        self.started = threading.Event()
        self.responses = queue.Queue()

    def recommend(self, *arguments):
        self.started.set()
        response = super().recommend(*arguments)
        self.responses.put(response)
        return response


def test_health_says_serving_only_once_warm_and_an_early_call_waits():
    service = Watched()
    with running(service, warm=False) as served:
        early = served.stub.Recommend.future(request())
        assert served.health() == served.health(SERVICE_NAME) == "NOT_SERVING"
        assert not service.started.is_set()
        served.server.warm_up()
        assert served.health() == served.health(SERVICE_NAME) == "SERVING"
        assert early.result(PATIENCE).recommendations


def test_stopping_before_warm_turns_waiting_calls_away():
    service = Watched()
    with running(service, warm=False) as served:
        early = served.stub.Recommend.future(request())
        served.health()
        served.server.stop()
        assert early.exception(PATIENCE).code() in (
            grpc.StatusCode.UNAVAILABLE,
            grpc.StatusCode.CANCELLED,
        )
    assert not service.started.is_set()


def test_reflection_describes_the_service():
    with running(warm=False) as served:
        database = ProtoReflectionDescriptorDatabase(served.channel)
        assert {SERVICE_NAME, "grpc.health.v1.Health"} <= set(database.get_services())
        (service,) = database.FindFileContainingSymbol(SERVICE_NAME).service
        assert {"Recommend", "PlanDiscard"} <= {method.name for method in service.method}


def test_a_port_in_use_is_an_error():
    with running(warm=False) as served:
        port = int(served.server.address.rpartition(":")[2])
        with pytest.raises(OSError, match=rf"cannot listen on 127\.0\.0\.1:{port}: \w"):
            Server(Service(), host="127.0.0.1", port=port)


def test_a_search_answers_before_its_deadline(monkeypatch):
    monkeypatch.setattr(limits, "DEADLINE_MARGIN_SECONDS", PATIENCE - 0.2)
    with running() as served:
        response = served.stub.Recommend(request(limit=ENDLESS), timeout=PATIENCE)
    assert response.recommendations
    assert response.stats.stop_reason == solver_pb2.STOP_REASON_DEADLINE


def test_a_cancelled_call_ends_its_search():
    service = Watched()
    with running(service) as served:
        call = served.stub.Recommend.future(request(limit=ENDLESS))
        assert service.started.wait(PATIENCE)
        call.cancel()
        assert service.responses.get(timeout=PATIENCE).recommendations


def test_stopping_lets_a_search_answer_with_what_it_has():
    service = Watched()
    with running(service) as served:
        call = served.stub.Recommend.future(request(limit=ENDLESS))
        assert service.started.wait(PATIENCE)
        served.server.stop()
        response = call.result(PATIENCE)
    assert response.recommendations
    assert response.stats.stop_reason == solver_pb2.STOP_REASON_SHUTDOWN


def test_a_full_server_refuses_one_more_call_and_still_reports_its_health():
    with running() as served:
        ended = queue.Queue()
        calls = [
            served.stub.Recommend.future(request(limit=ENDLESS))
            for _ in range(limits.MAX_CALLS + 1)
        ]
        for call in calls:
            call.add_done_callback(ended.put)
        assert ended.get(timeout=PATIENCE).code() is grpc.StatusCode.RESOURCE_EXHAUSTED
        assert served.health() == "SERVING"
        assert ended.empty()


def test_concurrent_calls_do_not_disturb_each_other(stub):
    requests = [request(seed=seed) for seed in range(12)]
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(stub.Recommend, requests)) == list(map(stub.Recommend, requests))


def test_a_fault_is_logged_and_not_sent_to_the_client(caplog):
    class Faulty(Service):
        def plan_discard(self, request):
            raise RuntimeError("private detail")

    with running(Faulty(), warm=False) as served, pytest.raises(grpc.RpcError) as caught:
        served.stub.PlanDiscard(solver_pb2.PlanDiscardRequest())
    assert caught.value.code() is grpc.StatusCode.INTERNAL
    assert "private detail" not in caught.value.details()
    assert "private detail" in caplog.text
