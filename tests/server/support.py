"""Servers and requests for the tests of the server and of the command line."""

import queue
import time
from contextlib import contextmanager
from dataclasses import dataclass

import grpc
from google.protobuf import json_format
from grpc_health.v1 import health_pb2, health_pb2_grpc

from regicide_api.v1 import solver_pb2, solver_pb2_grpc
from regicide_server.ops.settings import Settings
from regicide_server.server import Server
from regicide_service.handlers import Service

OPENING = {"hand": ["AS", "4C", "4S", "6D", "7H", "8C", "9D", "10S"], "enemy": "JH"}
ENDLESS = {"millis": 600_000}
PATIENCE = 120
"""Seconds to wait for what should be prompt. It guards against a hang and measures nothing."""
SERVICE = Service(cp_sat=True)


def request(state=OPENING, **fields):
    fields = {"state": state, "limit": {"simulations": 50}, "seed": 1, **fields}
    return json_format.ParseDict(fields, solver_pb2.RecommendRequest())


def streamed(state=OPENING, **fields):
    wire = request(state, **fields).SerializeToString()
    return solver_pb2.StreamRecommendRequest.FromString(wire)


def eventually(condition):
    give_up = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.002)


def first_to_end(calls):
    ended = queue.Queue()
    for call in calls:
        call.add_done_callback(ended.put)
    return ended.get(timeout=PATIENCE)


@dataclass
class Running:
    server: Server
    channel: grpc.Channel

    @property
    def stub(self):
        return solver_pb2_grpc.SolverServiceStub(self.channel)

    def metric(self, name, **labels):
        return self.server.metrics.registry.get_sample_value(f"regicide_{name}", labels)

    def reaches(self, name, value, **labels):
        eventually(lambda: self.metric(name, **labels) == value)

    def health(self, service=""):
        check = health_pb2_grpc.HealthStub(self.channel).Check
        status = check(health_pb2.HealthCheckRequest(service=service), timeout=PATIENCE).status
        return health_pb2.HealthCheckResponse.ServingStatus.Name(status)


@contextmanager
def running(service=None, *, warm=True, site=None, **settings):
    settings = {"port": 0, "workers": 2, "drain_seconds": 0, **settings}
    server = Server(service or SERVICE, Settings(**settings), site)
    try:
        if warm:
            server.warm_up()
        with grpc.insecure_channel(server.address) as channel:
            yield Running(server, channel)
    finally:
        server.stop()
