"""Every method, against a server that needs both a certificate and a token."""

import secrets
import ssl
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import grpc
import trustme
from google.protobuf.message import Message

from benchmarks.load import workload
from benchmarks.load.clients import PATIENCE
from benchmarks.load.figures import Figure, Scale
from benchmarks.load.http_client import HttpClient
from benchmarks.load.servers import serving
from regicide_api.v1 import analysis_pb2, coach_pb2, game_pb2, record_pb2, referee_pb2, solver_pb2
from regicide_service.methods import METHODS, Method

_FIRST_MOVE = game_pb2.Move(kind=game_pb2.MOVE_KIND_PLAY, cards=["8C"])
_RECORD = record_pb2.GameRecord(start=workload.OPENING, turns=[record_pb2.Turn(move=_FIRST_MOVE)])
_PUZZLE = coach_pb2.Puzzle(state=workload.OPENING, answers=[_FIRST_MOVE])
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
    "StudyGame": coach_pb2.StudyGameRequest(record=_RECORD),
    "Coach": coach_pb2.CoachRequest(),
    "PlanDrills": coach_pb2.PlanDrillsRequest(),
    "GetGuide": coach_pb2.GetGuideRequest(),
    "TryPuzzle": coach_pb2.TryPuzzleRequest(puzzle=_PUZZLE, move=game_pb2.Move(text="play 9D")),
}


class _Attempt(NamedTuple):
    authority: trustme.CA | None
    """The one that the client trusts, or None for plain text."""
    identity: trustme.LeafCert | None
    token: str | None


def measure(scale: Scale) -> Iterator[Figure]:
    authority, token = trustme.CA(), secrets.token_hex()
    right = _Attempt(authority, authority.issue_cert("client.example"), token)
    wrong = [
        right._replace(token=None),
        right._replace(token=token[:-1]),
        right._replace(identity=None),
        right._replace(identity=trustme.CA().issue_cert("client.example")),
        _Attempt(None, None, token),
    ]
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(*_flags(Path(folder), authority, token)) as served,
    ):
        calls = [
            (to, method) for to in served.targets(scale.transports) for method in METHODS.values()
        ]
        allowed = sum(_answers(*call, right) for call in calls)
        leaked = sum(_answers(*call, attempt) for call in calls for attempt in wrong)
    yield Figure("calls answered with the right token and certificate", allowed, least=len(calls))
    name = f"of {len(calls) * len(wrong)} calls with either wrong or missing, answered"
    yield Figure(name, leaked, most=0)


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


def _answers(target: str, method: Method, attempt: _Attempt) -> bool:
    """Whether any response comes."""
    try:
        (_over_http if target.startswith("http") else _over_grpc)(target, method, attempt)
    except grpc.RpcError:
        return False
    return True


def _over_http(url: str, method: Method, attempt: _Attempt) -> None:
    tls = None
    if attempt.authority:
        attempt.authority.configure_trust(tls := ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT))
        if attempt.identity:
            attempt.identity.configure_cert(tls)
    with closing(HttpClient(url, tls, attempt.token)) as client:
        client.call(method.name, REQUESTS[method.name], PATIENCE)


def _over_grpc(address: str, method: Method, attempt: _Attempt) -> None:
    metadata = (("authorization", f"Bearer {attempt.token}"),) if attempt.token else ()
    with _channel(address, attempt) as channel:
        call: grpc.UnaryStreamMultiCallable[bytes, bytes] = channel.unary_stream(method.path)
        next(call(REQUESTS[method.name].SerializeToString(), timeout=PATIENCE, metadata=metadata))


def _channel(address: str, attempt: _Attempt) -> grpc.Channel:
    if attempt.authority is None:
        return grpc.insecure_channel(address)
    identity = attempt.identity
    pems = (identity.private_key_pem, identity.cert_chain_pems[0]) if identity else ()
    pair = (pem.bytes() for pem in pems)
    credentials = grpc.ssl_channel_credentials(attempt.authority.cert_pem.bytes(), *pair)
    return grpc.secure_channel(address, credentials)
