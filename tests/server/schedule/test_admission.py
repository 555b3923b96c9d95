"""Sharing the workers. The searches are real, and endless unless something ends them."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import grpc
import pytest

from regicide_api.v1 import solver_pb2
from regicide_server import limits
from regicide_server.ops import settings
from regicide_server.schedule.admission import Admission
from regicide_server.schedule.job import BusyError
from regicide_server.schedule.priorities import Priority
from tests.server.support import (
    ENDLESS,
    PATIENCE,
    SERVICE,
    eventually,
    first_to_end,
    request,
    running,
)


def endless(served, count=1):
    return [served.stub.Recommend.future(request(limit=ENDLESS)) for _ in range(count)]


def test_a_search_answers_before_its_deadline(monkeypatch):
    monkeypatch.setattr(limits, "DEADLINE_ROUNDING", 1 - 0.3 / PATIENCE)
    with running() as served:
        response = served.stub.Recommend(request(limit=ENDLESS), timeout=PATIENCE)
    assert response.recommendations
    assert response.stats.stop_reason == solver_pb2.STOP_REASON_DEADLINE


def test_a_call_that_gets_no_worker_is_refused_before_its_deadline(monkeypatch):
    monkeypatch.setattr(limits, "DEADLINE_ROUNDING", 1 - 0.1 / PATIENCE)
    with running(warm=False) as served:
        call = served.stub.Recommend.future(request(), timeout=PATIENCE)
        assert call.code() is grpc.StatusCode.RESOURCE_EXHAUSTED
        assert served.metric("calls_waiting") == 0


def test_a_cancelled_call_leaves_the_queue():
    with running(warm=False) as served:
        (call,) = endless(served)
        served.reaches("calls_waiting", 1)
        call.cancel()
        served.reaches("calls_in_flight", 0)
        assert served.metric("calls_waiting") == 0


def test_a_client_that_disconnects_frees_its_worker():
    with running() as served:
        calls = endless(served)
        served.reaches("workers_busy", 1)
        served.channel.close()
        served.reaches("workers_busy", 0)
        assert calls[0].code() is grpc.StatusCode.CANCELLED


def test_a_long_search_takes_turns_with_a_hint_and_neither_is_shortened():
    with running(workers=1) as served:
        (long,) = endless(served)
        served.reaches("workers_busy", 1)
        assert served.stub.Recommend(request(), timeout=PATIENCE) == SERVICE.recommend(request())
        assert not long.done()


def test_a_timed_search_that_had_to_take_turns_says_so(monkeypatch):
    monkeypatch.setattr(limits, "TURN_SECONDS", 0.01)
    with running(workers=1) as served:
        (long,) = endless(served)
        served.reaches("workers_busy", 1)
        response = served.stub.Recommend(request(limit={"millis": 200}), timeout=PATIENCE)
        assert response.stats.stop_reason == solver_pb2.STOP_REASON_LOAD
        assert not long.done()


def test_a_crowd_gets_shortened_searches():
    with running(workers=1) as served:
        response = first_to_end(endless(served, 10)).result()
        assert response.recommendations
        assert response.stats.stop_reason == solver_pb2.STOP_REASON_LOAD
        served.reaches("calls_in_flight", 1 + limits.WAITING_PER_WORKER)


def test_a_full_server_refuses_one_more_call_and_still_reports_its_health():
    with running(warm=False, max_calls=40) as served:
        calls = endless(served, 41)
        assert first_to_end(calls).code() is grpc.StatusCode.RESOURCE_EXHAUSTED
        assert served.health() == "NOT_SERVING"
        assert served.stub.GetServerInfo(solver_pb2.GetServerInfoRequest()).limits.max_calls == 40
        assert sum(call.done() for call in calls) == 1


def test_hints_go_ahead_of_background_searches_which_then_carry_on(monkeypatch):
    monkeypatch.setattr(limits, "TURN_SECONDS", 10 * PATIENCE)
    monkeypatch.setattr(limits, "TARGET_WAIT_SECONDS", 10 * PATIENCE)

    def search():
        with served.server.admission.admit(Priority.BACKGROUND) as job, job.working():
            return SERVICE.recommend(request(limit=ENDLESS), job)

    with ThreadPoolExecutor(4) as pool, running() as served:
        searches = [pool.submit(search) for _ in range(4)]
        served.reaches("calls_waiting", 2)
        hint = served.stub.Recommend.future(request())
        assert hint.result(PATIENCE) == SERVICE.recommend(request())
        served.reaches("workers_busy", 2)
        assert not any(search.done() for search in searches)
    reasons = {search.result().stats.stop_reason for search in searches}
    assert reasons == {solver_pb2.STOP_REASON_SHUTDOWN}


def test_background_work_leaves_most_places_to_hints():
    admission = Admission(workers=1, max_calls=4)
    with ExitStack() as places:
        places.enter_context(admission.admit(Priority.BACKGROUND))
        with pytest.raises(BusyError):
            places.enter_context(admission.admit(Priority.BACKGROUND))
        for _ in range(3):
            places.enter_context(admission.admit(Priority.HINT))


def queue_up(admission, pool, name, order, priority=Priority.HINT, seconds_left=1e9):
    def work():
        with admission.admit(priority, seconds_left) as job, job.working():
            order.append(name)

    waiting = admission.workers.waiting
    pool.submit(work)
    eventually(lambda: admission.workers.waiting > waiting)


def test_the_queue_goes_by_priority_then_urgency_then_arrival(monkeypatch):
    monkeypatch.setattr(limits, "TARGET_WAIT_SECONDS", 10 * PATIENCE)
    admission, order = Admission(workers=1, max_calls=9), []
    with ThreadPoolExecutor(4) as pool:
        queue_up(admission, pool, "background", order, Priority.BACKGROUND)
        queue_up(admission, pool, "first", order)
        queue_up(admission, pool, "second", order)
        queue_up(admission, pool, "urgent", order, seconds_left=PATIENCE)
        admission.workers.open()
    assert order == ["urgent", "first", "second", "background"]


def test_a_call_that_the_queue_would_make_late_is_refused_at_once(monkeypatch):
    monkeypatch.setattr(limits, "TARGET_WAIT_SECONDS", 0)
    monkeypatch.setattr(limits, "COST_SMOOTHING", 1)
    admission = Admission(workers=1, max_calls=9)
    admission.workers.open()
    with (
        ThreadPoolExecutor(4) as pool,
        admission.admit(Priority.HINT) as holder,
        ExitStack() as stack,
    ):
        with admission.admit(Priority.HINT) as slow, slow.working():
            for name in "abc":
                queue_up(admission, pool, name, [])
            time.sleep(0.05)
            assert slow.should_stop()
            assert slow.stop_reason == solver_pb2.STOP_REASON_LOAD
        eventually(lambda: len(admission.in_flight()) == 1)
        stack.enter_context(holder.working())
        for name in "abc":
            queue_up(admission, pool, name, [])
        hurried = stack.enter_context(admission.admit(Priority.HINT, 0.1))
        with pytest.raises(BusyError, match="too busy"):
            stack.enter_context(hurried.working())
        queue_up(admission, pool, "patient", [])


@pytest.mark.parametrize(("quota", "cores"), [("150000 100000", 2), ("5 100", 1), ("max 100", 8)])
def test_a_containers_quota_bounds_the_workers(quota, cores, tmp_path, monkeypatch):
    (tmp_path / "cpu.max").write_text(quota)
    monkeypatch.setattr(settings, "CPU_QUOTA", tmp_path / "cpu.max")
    monkeypatch.setattr("os.sched_getaffinity", lambda _: set(range(8)), raising=False)
    assert settings.Settings().workers == cores
