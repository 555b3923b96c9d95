import grpc
import pytest

from regicide_api.v1 import solver_pb2
from regicide_service.handlers import Service
from tests.server.support import ENDLESS, PATIENCE, request, running, streamed


def shape(message):
    return [(f.name, f.number, f.type, f.message_type, f.has_presence) for f in message.fields]


def test_the_streams_messages_mirror_those_of_recommend():
    types = solver_pb2.DESCRIPTOR.message_types_by_name
    assert shape(types["StreamRecommendRequest"]) == shape(types["RecommendRequest"])
    streamed_fields = [f for f in shape(types["StreamRecommendResponse"]) if f[0] != "final"]
    assert streamed_fields == shape(types["RecommendResponse"])


def test_only_the_last_response_is_final_and_it_is_what_recommend_gives(stub):
    limit = {"simulations": 4000}
    *interim, last = stub.StreamRecommend(streamed(limit=limit), timeout=PATIENCE)
    for update in interim:
        assert update.recommendations
        assert not update.final
        assert update.stats.stop_reason == solver_pb2.STOP_REASON_NOT_STOPPED
    whole = stub.Recommend(request(limit=limit))
    assert last.final
    assert (last.recommendations, last.stats) == (whole.recommendations, whole.stats)


def test_a_state_with_no_move_gets_one_final_response(stub):
    (only,) = stub.StreamRecommend(streamed({"enemy": "KS", "jesters_left": 0}))
    assert only.final
    assert only.warnings


def test_bad_input_names_the_field(stub):
    with pytest.raises(grpc.RpcError) as caught:
        next(stub.StreamRecommend(streamed({"enemy": "JH", "damage": 20})))
    assert caught.value.code() is grpc.StatusCode.INVALID_ARGUMENT
    assert caught.value.details().startswith("state.damage: ")


def test_a_stream_goes_on_until_it_is_cancelled_and_then_frees_its_place():
    with running() as served:
        call = served.stub.StreamRecommend(streamed(limit=ENDLESS), timeout=PATIENCE)
        first = next(call).stats.simulations
        assert any(update.stats.simulations > first for update in call)
        call.cancel()
        served.reaches("calls_total", 1, method="StreamRecommend", code="CANCELLED")
        assert served.metric("calls_in_flight") == served.metric("workers_busy") == 0


def test_a_reader_that_has_stalled_holds_no_worker_and_no_drain():
    class Wordy(Service):
        """Each response is more than the client will take in without reading."""

        def stream_recommend(self, *arguments):
            for response in super().stream_recommend(*arguments):
                response.warnings.append("x" * 2**20)
                yield response

    options = [("grpc.http2.bdp_probe", 0), ("grpc.http2.lookahead_bytes", 1024)]
    with (
        running(Wordy(), workers=1) as served,
        grpc.insecure_channel(served.server.address, options) as channel,
    ):
        stalled = type(served.stub)(channel).StreamRecommend(streamed(limit=ENDLESS))
        served.reaches("calls_in_flight", 1)
        assert served.stub.Recommend(request(), timeout=PATIENCE).recommendations
        served.reaches("workers_busy", 0)
        assert served.metric("calls_in_flight") == 1
        assert not next(stalled).final
        served.server.stop()  # Which must not wait for this reader.
        served.reaches("calls_in_flight", 0)
