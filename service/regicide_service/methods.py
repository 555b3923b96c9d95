"""The API's methods, as the `.proto` files declare them."""

import re
from collections.abc import Iterator
from typing import Any

from google.protobuf import message_factory
from google.protobuf.message import Message

from regicide_api.v1 import coach_pb2, referee_pb2, solver_pb2
from regicide_service.context import Context

_FINAL_FIELDS = {"final", "analysis", "summary"}
"""Only the last response of a stream sets one of these."""


class Method:
    """An RPC. `PlanDiscard` is handled by `Service.plan_discard`, and so on."""

    def __init__(self, rpc: Any) -> None:
        self.name: str = rpc.name
        self.service: str = rpc.containing_service.full_name
        self.path = f"/{self.service}/{self.name}"
        self.handler = re.sub(r"\B(?=[A-Z])", "_", self.name).lower()
        self.streams: bool = rpc.server_streaming
        self.request = message_factory.GetMessageClass(rpc.input_type)
        self.response = message_factory.GetMessageClass(rpc.output_type)

    def responses(self, service: object, request: Message, context: Context) -> Iterator[Message]:
        """A method that does not stream gives just one."""
        answer = getattr(service, self.handler)(request, context)
        yield from answer if self.streams else (answer,)

    def is_last(self, response: Message) -> bool:
        return not self.streams or any(of.name in _FINAL_FIELDS for of, _ in response.ListFields())


_SERVICES = [
    service
    for module in (coach_pb2, referee_pb2, solver_pb2)
    for service in module.DESCRIPTOR.services_by_name.values()
]
SERVICE_NAMES = [service.full_name for service in _SERVICES]
METHODS = {method.path: method for service in _SERVICES for method in map(Method, service.methods)}
