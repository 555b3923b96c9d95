"""One batch on one core, on two, on a server and on Dask, with kills on the way."""

import json
import os
import shutil
import signal
import socket
from contextlib import chdir
from unittest import mock

import pytest
from distributed import LocalCluster

from regicide_cli.batch import cluster, matches, runners
from regicide_cli.batch.tasks import Task, work_out
from regicide_engine import Rules
from regicide_solver import Limit
from regicide_solver.analysis import Budget, Conditions
from regicide_solver.arena.sides import Side
from regicide_solver.levels import Levels
from regicide_solver.network.folder import SHIPPED
from tests import ROOT
from tests.cli.support import answer, regicide, start
from tests.server.support import PATIENCE, eventually, running

DEALS = 200
BUDGET = "--nodes 200000 --fair-games 3"
BATCH = f"analyze --seeds 1-{DEALS} {BUDGET}"
ENDLESS = "--seeds 1-10000000 --workers 2"
"""A short batch could finish before a busy machine lets the test stop it."""


@pytest.fixture(scope="module")
def expected(analyst):
    return sorted(answer(f"{BATCH} --workers 1").splitlines())


def lines_of(path):
    return sorted(path.read_text().splitlines()) if path.exists() else []


def under_way(path, flags, **options):
    process = start(f"{BATCH} --out {path} {flags}", **options)
    eventually(lambda: len(lines_of(path)) > 5 or process.poll() is not None)
    return process


def test_a_killed_batch_leaves_no_process_and_resumes_to_every_deal_once(expected, tmp_path):
    path = tmp_path / "deals.csv"
    with under_way(path, ENDLESS) as process:
        process.kill()
        process.communicate(timeout=PATIENCE)  # The workers hold its pipes until they end.
    last = DEALS + max(int(line.partition(",")[0]) for line in path.read_text().splitlines()[1:])
    assert answer(f"{BATCH} --out {path} --workers 2 --seeds 1-{last}").startswith(
        f"{last:,} deals"
    )
    assert len(lines_of(path)) == last + 1
    assert set(expected) <= set(lines_of(path))


def test_ctrl_c_ends_every_process_with_one_line(tmp_path):
    path = tmp_path / "deals.csv"
    with under_way(path, ENDLESS, start_new_session=True) as process:
        os.killpg(process.pid, signal.SIGINT)
        assert process.communicate(timeout=PATIENCE) == ("", "regicide: interrupted\n")
    assert (process.returncode, path.read_text()[-1]) == (1, "\n")


def test_a_worker_ignores_ctrl_c_though_it_inherits_nothing():
    with mock.patch("signal.signal") as handle, mock.patch("threading.Thread"):
        runners._start_worker(None)
    handle.assert_called_once_with(signal.SIGINT, signal.SIG_IGN)


def test_a_server_gives_the_same_rows(expected):
    with running() as served:
        out = answer(f"analyze --seeds 1-10 {BUDGET} --server {served.server.address}")
    assert len(set(out.splitlines()) & set(expected)) == 11


def dask_cluster(workers, folder):
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        protocol="tcp://",
        processes=True,
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        local_directory=folder,
    )


def test_dask_gives_the_same_rows_though_a_worker_is_killed(expected, tmp_path):
    path = tmp_path / "deals.csv"
    with (
        dask_cluster(2, tmp_path) as dask,
        under_way(path, f"--scheduler {dask.scheduler_address}") as process,
    ):
        os.kill(dask.workers[0].pid, signal.SIGKILL)
        _, err = process.communicate(timeout=PATIENCE)
    assert (process.returncode, err) == (0, "")
    assert lines_of(path) == expected


def test_the_arena_gives_the_same_figures_on_dask(tmp_path):
    arena = "arena --objective gold --method network --against random --games 8 --json"
    with dask_cluster(1, tmp_path) as dask:
        there = json.loads(answer(f"{arena} --scheduler {dask.scheduler_address}"))
    here = json.loads(answer(arena))
    for side in (*here["sides"], *there["sides"]):
        del side["millis_per_move"]
    assert there == here


@pytest.mark.usefixtures("own_folder")
def test_dask_workers_are_sent_a_bot_as_it_is_now(tmp_path):
    arena = "arena --method bot:choose --games 4 --json"
    (tmp_path / "bot.py").write_text("import taste\ndef choose(_, moves): return taste.pick(moves)")
    (tmp_path / "taste.py").write_text("def pick(moves): return moves[0]")
    (elsewhere := tmp_path / "elsewhere").mkdir()
    with chdir(elsewhere):
        dask = dask_cluster(1, elsewhere)
    with dask:
        on_dask = f"{arena} --scheduler {dask.scheduler_address}"
        there, here = (json.loads(answer(line))["sides"][0] for line in (on_dask, arena))
        assert there["mean_enemies"] == here["mean_enemies"]
        (tmp_path / "bot.py").write_text("def choose(_, moves): return moves[99]")
        code, _, err = regicide(f"{on_dask} --games 1")
    assert (code, "seed 1, bot:choose raised IndexError" in err) == (2, True)


def test_a_dask_worker_plays_the_weights_as_they_are_now(tmp_path):
    arena = f"arena --method network --games 4 --json --weights {tmp_path}"
    figures = []
    with dask_cluster(1, tmp_path) as dask:
        for source in (
            SHIPPED / "models-solo.npz",
            ROOT / "tests/released/samples/weights/solo.npz",
        ):
            shutil.copy(source, tmp_path / "solo.npz")
            for where in (f"--scheduler {dask.scheduler_address}", ""):
                figures.append(json.loads(answer(f"{arena} {where}"))["sides"][0]["mean_enemies"])
    assert figures[0] == figures[1] > figures[2] == figures[3]


def test_a_worker_with_other_weights_refuses_the_games():
    sides = (Side(limit=Limit(simulations=0), weights=str(SHIPPED)),)
    match = matches.Match(
        sides, 1, False, Rules(), Levels(), 1, matches.installed(sides)[0], ("0",)
    )
    with pytest.raises(OSError, match="other networks"):
        next(matches.play_on(match, 1, None, range(1, 2)))


def test_a_batch_waits_for_workers_and_says_when_its_scheduler_is_lost(tmp_path):
    with dask_cluster(0, tmp_path) as dask:
        address = dask.scheduler_address
        process = start(f"{BATCH} --scheduler {address}")
        assert "waiting for a worker" in process.stderr.readline()
    _, err = process.communicate(timeout=PATIENCE)
    assert (process.returncode, err) == (1, f"regicide: lost the scheduler at {address}\n")


def test_an_absent_scheduler_is_a_plain_failure(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        result = regicide(f"{BATCH} --scheduler 127.0.0.1:{held.getsockname()[1]}")
    assert result.code == 1
    assert "is `dask scheduler` running?" in result.err


def test_a_worker_of_another_release_refuses_the_work():
    with pytest.raises(OSError, match="but this batch is made with other"):
        work_out(Task("other", Budget(), Conditions(), ()))


@pytest.mark.parametrize(("system", "processes"), [("win32", 61), ("linux", 64)])
def test_a_pool_is_no_larger_than_windows_allows(system, processes):
    with (
        mock.patch.object(runners, "sys", platform=system),
        mock.patch.object(runners, "ProcessPoolExecutor") as pool,
    ):
        assert list(runners.in_processes(work_out, iter(()), 64)) == []
    assert pool.call_args.args[0] == processes
