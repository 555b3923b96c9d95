import queue
import threading
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection_pb2
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)

from regicide_api.v1 import solver_pb2
from regicide_server.ops.settings import Settings
from regicide_server.server import Server
from regicide_service.handlers import Service
from tests.server.support import ENDLESS, PATIENCE, eventually, request, running

SERVICE_NAME = "regicide_api.v1.SolverService"


class Watched(Service):
    """The real service, which also tells the test when a search starts and how it ends."""

    def __init__(self):
        super().__init__()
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


@pytest.mark.parametrize("version", ["v1", "v1alpha"])
def test_reflection_is_served_under_both_names(version):
    name = f"grpc.reflection.{version}.ServerReflection"
    asked = [{"list_services": ""}, {"file_containing_symbol": name}]
    with running(warm=False) as served:
        call = served.channel.stream_stream(
            f"/{name}/ServerReflectionInfo",
            lambda fields: reflection_pb2.ServerReflectionRequest(**fields).SerializeToString(),
            reflection_pb2.ServerReflectionResponse.FromString,
        )
        listing, itself = call(iter(asked), timeout=PATIENCE)
    assert {name, SERVICE_NAME} <= {each.name for each in listing.list_services_response.service}
    assert itself.file_descriptor_response.file_descriptor_proto


def test_a_port_in_use_is_an_error():
    with running(warm=False) as served:
        port = int(served.server.address.rpartition(":")[2])
        with pytest.raises(OSError, match=rf"cannot listen on 127\.0\.0\.1:{port}: \w"):
            Server(Service(), Settings(port=port))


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


def test_a_drain_reports_not_serving_and_lets_calls_finish_whole():
    class Held(Service):
        go = threading.Event()

        def recommend(self, *arguments):
            assert self.go.wait(PATIENCE)
            return super().recommend(*arguments)

    with running(Held(), drain_seconds=PATIENCE) as served, ThreadPoolExecutor(1) as pool:
        first = served.stub.Recommend.future(request())
        served.reaches("workers_busy", 1)
        stopped = pool.submit(served.server.stop)
        eventually(lambda: served.health() == "NOT_SERVING")
        late = served.stub.Recommend.future(request())
        served.reaches("workers_busy", 2)
        Held.go.set()
        for call in (first, late):
            assert call.result(PATIENCE).stats.stop_reason == solver_pb2.STOP_REASON_SIMULATIONS
        stopped.result(PATIENCE)
        refused = served.stub.Recommend.future(request()).exception(PATIENCE)
        assert refused.code() is grpc.StatusCode.UNAVAILABLE


def watch(served, service=""):
    stub = health_pb2_grpc.HealthStub(served.channel)
    return stub.Watch(health_pb2.HealthCheckRequest(service=service), timeout=PATIENCE)


def test_a_watcher_sees_each_change_of_health():
    status = health_pb2.HealthCheckResponse
    with running(warm=False) as served:
        assert next(watch(served, "other")).status == status.SERVICE_UNKNOWN
        with pytest.raises(grpc.RpcError) as caught:
            served.health("other")
        assert caught.value.code() is grpc.StatusCode.NOT_FOUND
        updates = watch(served, SERVICE_NAME)
        assert next(updates).status == status.NOT_SERVING
        served.server.warm_up()
        assert next(updates).status == status.SERVING
        served.server.stop()
        assert next(updates).status == status.NOT_SERVING


def test_watchers_hold_no_thread_and_may_come_and_go_at_once():
    def visit(_):
        updates = watch(served)
        next(updates)
        updates.cancel()

    with running(max_calls=1) as served, ThreadPoolExecutor(8) as pool:
        staying = [watch(served) for _ in range(50)]
        assert all(next(updates) for updates in staying)
        list(pool.map(visit, range(200)))
        assert served.stub.Recommend(request(), timeout=PATIENCE).recommendations


def test_concurrent_calls_do_not_disturb_each_other(stub):
    requests = [request(seed=seed) for seed in range(12)]
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(stub.Recommend, requests)) == list(map(stub.Recommend, requests))


def test_a_fault_is_logged_and_not_sent_to_the_client(caplog):
    class Faulty(Service):
        def plan_discard(self, *_):
            raise RuntimeError("private detail")

    with running(Faulty(), warm=False) as served, pytest.raises(grpc.RpcError) as caught:
        served.stub.PlanDiscard(solver_pb2.PlanDiscardRequest())
    assert caught.value.code() is grpc.StatusCode.INTERNAL
    assert "private detail" not in caught.value.details()
    assert "private detail" in caplog.text
