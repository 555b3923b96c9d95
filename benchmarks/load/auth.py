"""Every RPC of the service, against a server that needs both a certificate and a token."""

import secrets
import tempfile
from collections.abc import Iterator
from pathlib import Path

import grpc
import trustme
from google.protobuf.message import Message

from benchmarks.load import workload
from benchmarks.load.clients import PATIENCE
from benchmarks.load.figures import Figure, Scale
from benchmarks.load.servers import serving
from regicide_api.v1 import analysis_pb2, game_pb2, record_pb2, referee_pb2, solver_pb2

SERVICE = solver_pb2.DESCRIPTOR.services_by_name["SolverService"]
_FIRST_MOVE = game_pb2.Move(kind=game_pb2.MOVE_KIND_PLAY, cards=["8C"])
_RECORD = record_pb2.GameRecord(start=workload.OPENING, turns=[record_pb2.Turn(move=_FIRST_MOVE)])
REQUESTS: dict[str, Message] = {
    "Recommend": solver_pb2.RecommendRequest(state=workload.OPENING),
    "StreamRecommend": solver_pb2.StreamRecommendRequest(state=workload.OPENING),
    "PlanDiscard": solver_pb2.PlanDiscardRequest(hand=["2C"], attack=1),
    "AnalyzeDeal": analysis_pb2.AnalyzeDealRequest(fair_games=0),
    "ReviewGame": solver_pb2.ReviewGameRequest(record=_RECORD),
    "GetServerInfo": solver_pb2.GetServerInfoRequest(),
    "FollowGame": referee_pb2.FollowGameRequest(record=_RECORD),
    "PlayGame": referee_pb2.PlayGameRequest(),
    "GetSetup": referee_pb2.GetSetupRequest(),
    "ParseRecord": referee_pb2.ParseRecordRequest(text="hand=2C enemy=JH"),
    "FormatRecord": referee_pb2.FormatRecordRequest(record=_RECORD),
}


def measure(_: Scale) -> Iterator[Figure]:
    authority, token = trustme.CA(), secrets.token_hex()
    right = _credentials(authority, authority)
    wrong = [
        (right, None),
        (right, token[:-1]),
        (_credentials(authority, None), token),
        (_credentials(authority, trustme.CA()), token),
        (None, token),
    ]
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(*_flags(Path(folder), authority, token)) as served,
    ):
        allowed = _answered(served.address, right, token)
        leaked = sum(_answered(served.address, *attempt) for attempt in wrong)
    methods = len(SERVICE.methods)
    yield Figure("RPCs answered with the right token and certificate", allowed, least=methods)
    yield Figure(
        f"of {methods * len(wrong)} calls with either wrong or missing, answered", leaked, most=0
    )


def _flags(folder: Path, authority: trustme.CA, token: str) -> Iterator[str]:
    identity = authority.issue_cert("127.0.0.1")
    for name, contents in {
        "tls-cert": identity.cert_chain_pems[0].bytes(),
        "tls-key": identity.private_key_pem.bytes(),
        "tls-client-ca": authority.cert_pem.bytes(),
        "token-file": token.encode(),
    }.items():
        (folder / name).write_bytes(contents)
        yield f"--{name}={folder / name}"


def _credentials(authority: trustme.CA, issuer: trustme.CA | None) -> grpc.ChannelCredentials:
    if issuer is None:
        return grpc.ssl_channel_credentials(authority.cert_pem.bytes())
    identity = issuer.issue_cert("client.example")
    key, chain = identity.private_key_pem.bytes(), identity.cert_chain_pems[0].bytes()
    return grpc.ssl_channel_credentials(authority.cert_pem.bytes(), key, chain)


def _answered(address: str, credentials: grpc.ChannelCredentials | None, token: str | None) -> int:
    """How many of the service's RPCs send any response."""
    channel = (
        grpc.secure_channel(address, credentials) if credentials else grpc.insecure_channel(address)
    )
    with channel:
        return sum(_answers(channel, method, token) for method in SERVICE.methods_by_name)


def _answers(channel: grpc.Channel, method: str, token: str | None) -> bool:
    call: grpc.UnaryStreamMultiCallable[bytes, bytes]
    call = channel.unary_stream(f"/{SERVICE.full_name}/{method}")
    metadata = (("authorization", f"Bearer {token}"),) if token else ()
    try:
        next(call(REQUESTS[method].SerializeToString(), timeout=PATIENCE, metadata=metadata))
    except grpc.RpcError:
        return False
    return True
