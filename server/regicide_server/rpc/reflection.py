"""Server reflection as `v1` and as `v1alpha`. They differ in name only; gRPC ships the older."""

from collections.abc import Iterable

import grpc
from google.protobuf import descriptor_pool, text_format
from google.protobuf.descriptor_pb2 import FileDescriptorProto
from grpc_reflection.v1alpha import reflection, reflection_pb2
from grpc_reflection.v1alpha.reflection_pb2 import ServerReflectionRequest, ServerReflectionResponse

SERVICE_NAMES = (reflection.SERVICE_NAME.replace("v1alpha", "v1"), reflection.SERVICE_NAME)


def add_to(server: grpc.Server, services: Iterable[str]) -> None:
    _describe_v1()
    handler = grpc.stream_stream_rpc_method_handler(
        reflection.ReflectionServicer([*services, *SERVICE_NAMES]).ServerReflectionInfo,
        ServerReflectionRequest.FromString,
        ServerReflectionResponse.SerializeToString,
    )
    for name in SERVICE_NAMES:
        server.add_registered_method_handlers(name, {"ServerReflectionInfo": handler})


def _describe_v1() -> None:
    """A client may ask for the description of any service that is listed."""
    older = FileDescriptorProto.FromString(reflection_pb2.DESCRIPTOR.serialized_pb)
    older.ClearField("options")
    text = text_format.MessageToString(older).replace("v1alpha", "v1")
    descriptor_pool.Default().Add(text_format.Parse(text, FileDescriptorProto()))
