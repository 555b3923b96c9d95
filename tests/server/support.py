"""Servers and requests for the tests of the server and of the command line."""

from contextlib import contextmanager
from dataclasses import dataclass

import grpc
from google.protobuf import json_format
from grpc_health.v1 import health_pb2, health_pb2_grpc

from regicide_api.v1 import solver_pb2, solver_pb2_grpc
from regicide_server.server import Server
from regicide_server.service import Service

OPENING = {"hand": ["AS", "4C", "4S", "6D", "7H", "8C", "9D", "10S"], "enemy": "JH"}
ENDLESS = {"millis": 600_000}
PATIENCE = 120
"""Seconds to wait for what should be prompt. It guards against a hang and measures nothing."""


def request(state=OPENING, **fields):
    fields = {"state": state, "limit": {"simulations": 50}, "seed": 1, **fields}
    return json_format.ParseDict(fields, solver_pb2.RecommendRequest())


@dataclass
class Running:
    server: Server
    channel: grpc.Channel

    @property
    def stub(self):
        return solver_pb2_grpc.SolverServiceStub(self.channel)

    def health(self, service=""):
        check = health_pb2_grpc.HealthStub(self.channel).Check
        status = check(health_pb2.HealthCheckRequest(service=service), timeout=PATIENCE).status
        return health_pb2.HealthCheckResponse.ServingStatus.Name(status)


@contextmanager
def running(service=None, *, warm=True):
    server = Server(service or Service(), host="127.0.0.1", port=0)
    try:
        if warm:
            server.warm_up()
        with grpc.insecure_channel(server.address) as channel:
            yield Running(server, channel)
    finally:
        server.stop()
