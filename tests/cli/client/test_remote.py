"""`--server` with a server that stops answering, and with a proxy in the environment."""

import os
import socket
import threading
from contextlib import suppress

import pytest

from regicide_cli.client import remote
from regicide_service.handlers import Service
from tests.cli.support import OPENING, answer, regicide, start
from tests.server.support import PATIENCE, running

DISCARD = "discard --hand 2C --attack 1"


class Cable:
    """Carries one connection to an address. Once cut, it stays open and carries nothing."""

    def __init__(self, address):
        self.is_cut = False
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._far = socket.create_connection(("127.0.0.1", int(address.rpartition(":")[2])))
        self.address = f"127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._connect, daemon=True).start()

    def _connect(self):
        with self._listener, self._far, self._listener.accept()[0] as near:
            threading.Thread(target=self._carry, args=(self._far, near), daemon=True).start()
            self._carry(near, self._far)

    def _carry(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                sink.sendall(b"" if self.is_cut else data)


def test_a_server_that_falls_silent_during_a_search_is_given_up(monkeypatch):
    monkeypatch.setattr(remote, "SILENCE_MILLIS", 1000)
    monkeypatch.setattr(remote, "REPLY_MILLIS", 2000)

    class Vanishing(Service):
        def recommend(self, *arguments):
            cable.is_cut = True
            return super().recommend(*arguments)

    with running(Vanishing()) as served:
        cable = Cable(served.server.address)
        result = regicide(f"hint {OPENING} --simulations 10 --server {cable.address}")
    assert (result.code, result.out) == (1, "")
    assert f"{cable.address} stopped answering" in result.err


@pytest.mark.parametrize("line", [DISCARD, f"hint {OPENING}"])
def test_a_server_that_answers_only_pings_is_given_up(line, monkeypatch):
    monkeypatch.setattr(remote, "OVERDUE_SECONDS", 0.5)
    done = threading.Event()

    class Stuck(Service):
        def plan_discard(self, *_):
            done.wait(PATIENCE)

        recommend = plan_discard

    with running(Stuck(), warm=False) as served:
        served.server.admission.workers.open()
        result = regicide(f"{line} --server {served.server.address}")
        done.set()
    assert (result.code, result.out) == (1, "")
    assert "gave no answer in time" in result.err


def test_a_search_by_count_has_no_deadline(address, monkeypatch):
    monkeypatch.setattr(remote, "OVERDUE_SECONDS", -1)
    assert "play" in answer(f"hint {OPENING} --simulations 10 --server {address}")


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_a_token_for_loopback_passes_no_proxy(host, keys):
    with socket.create_server(("127.0.0.1", 0)) as proxy, running(token=keys.token) as served:
        url = f"http://127.0.0.1:{proxy.getsockname()[1]}"
        variables = {k: v for k, v in os.environ.items() if "proxy" not in k.lower()}
        variables |= {"https_proxy": url, "grpc_proxy": url, "REGICIDE_TOKEN": keys.token}
        target = served.server.address.replace("127.0.0.1", host)
        with start(f"{DISCARD} --server {target}", env=variables) as client:
            assert client.communicate(timeout=PATIENCE) == (answer(DISCARD), "")
        proxy.setblocking(False)
        with pytest.raises(BlockingIOError):
            proxy.accept()
