import signal
import subprocess
import sys
from types import SimpleNamespace
from urllib.request import ProxyHandler, build_opener

from regicide_cli.commands import web
from tests.cli.support import regicide


def test_it_serves_the_page_until_it_is_stopped():
    command = [sys.executable, "-m", "regicide_cli", "web", "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = process.stdout.readline().removeprefix("The page is at ").strip()
            assert url.startswith("http://127.0.0.1:")
            with build_opener(ProxyHandler({})).open(url) as page:
                assert b"<title>Regicide" in page.read()
        finally:
            process.send_signal(signal.SIGTERM)
        assert process.wait() == 0


def test_lan_prints_a_code_with_a_fresh_token_that_the_server_requires(monkeypatch):
    required = []

    def server(_, settings, site):
        required.append(settings.token)
        return SimpleNamespace(http_url="http://0.0.0.0:7344")

    monkeypatch.setattr("regicide_cli.commands.web.Server", server)
    monkeypatch.setattr(web, "lan_addresses", lambda: ["192.0.2.7"])
    monkeypatch.setattr(web, "serve_until_signalled", lambda server, announce: announce(server))
    for _ in range(2):
        out = regicide("web --lan --no-open").out
        assert f"http://192.0.2.7:7344/#token={required[-1]}\n" in out
        assert "█" in out
    assert len(set(required)) == 2


def test_lan_without_a_network_says_so(monkeypatch):
    monkeypatch.setattr(web, "lan_addresses", list)
    assert "on no network" in regicide("web --lan").err
