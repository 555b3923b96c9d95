"""The official connect-web client, generated from the .proto files, in a real browser."""

import json
import os
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from google.protobuf import json_format

from tests import ROOT
from tests.browser import NODE_MODULES, chromium, node_module
from tests.server.http.client import BY_NAME
from tests.server.http.test_calls import repeatable
from tests.server.support import OPENING, running

PACKAGES = ("@bufbuild/protobuf", "@connectrpc/connect", "@connectrpc/connect-web")
TRANSPORTS = ("createConnectTransport", "createGrpcWebTransport")
PAGE = """<script type="importmap">%s</script><script type="module">
import { fromJson, toJson } from "@bufbuild/protobuf";
import { createClient } from "@connectrpc/connect";
import * as transports from "@connectrpc/connect-web";
import { CoachService } from "./regicide_api/v1/coach_pb.js";
import { GameService } from "./regicide_api/v1/referee_pb.js";
import { SolverService } from "./regicide_api/v1/solver_pb.js";

window.ask = async ([transport, baseUrl, name, json, cancels]) => {
  const services = [SolverService, GameService, CoachService];
  const method = services.flatMap((service) => service.methods).find((m) => m.name === name);
  const client = createClient(method.parent, transports[transport]({ baseUrl }));
  const control = new AbortController(), responses = [];
  try {
    const answer = client[method.localName](fromJson(method.input, json), control);
    for await (const response of method.methodKind === "unary" ? [answer] : answer) {
      responses.push(toJson(method.output, response));
      if (cancels) control.abort();
    }
  } catch (error) {
    return { responses, error: error.message };
  }
  return { responses };
};
</script>"""


class Files(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def import_map():
    imports = {}
    for package in PACKAGES:
        exports = json.loads(node_module(f"{package}/package.json").read_text())["exports"]
        for name, targets in exports.items():
            if isinstance(targets, dict):
                target = targets["import"]
                target = target if isinstance(target, str) else target["default"]
                imports[package + name[1:]] = f"./modules/{package}/{target}"
    return json.dumps({"imports": imports})


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("client")
    plugin = {"local": str(node_module(".bin/protoc-gen-es")), "out": str(folder)}
    options = {"opt": ["target=js", "import_extension=js"]}
    template = json.dumps({"version": "v2", "plugins": [plugin | options]})
    buf = Path(sys.executable).with_name("buf")
    subprocess.run([buf, "generate", "--template", template], cwd=ROOT, check=True)
    os.symlink(NODE_MODULES, folder / "modules")  # noqa: PTH211
    (folder / "index.html").write_text(PAGE % import_map())
    return folder


@contextmanager
def origin_of(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="module")
def ends(folder):
    """The server, and a way to ask it from the listed origin and from another."""
    with (
        origin_of(folder) as listed,
        origin_of(folder) as other,
        running(http_port=0, allow_origin=[listed]) as served,
        chromium() as browser,
    ):

        def asker(origin):
            page = browser.new_page()
            page.goto(origin)
            page.wait_for_function("() => window.ask")
            url = served.server.http_url
            return lambda transport, *call: page.evaluate("ask", [transport, url, *call])

        yield served, asker(listed), asker(other)


@pytest.mark.parametrize("transport", TRANSPORTS)
@pytest.mark.parametrize("name", BY_NAME)
def test_a_listed_origin_gets_what_grpc_gives_and_another_gets_nothing(ends, transport, name):
    (served, listed, other), method, message = ends, BY_NAME[name], repeatable(name)
    codec = method.request.SerializeToString, method.response.FromString
    *_, expected = served.channel.unary_stream(method.path, *codec)(message)
    question = transport, name, json_format.MessageToDict(message)
    answer = listed(*question)
    assert "error" not in answer
    assert json_format.ParseDict(answer["responses"][-1], method.response()) == expected
    assert other(*question) == {"responses": [], "error": "[unknown] Failed to fetch"}


@pytest.mark.parametrize("transport", TRANSPORTS)
def test_cancelling_a_stream_frees_the_core(ends, transport):
    served, listed, _ = ends
    labels = {"method": "StreamRecommend", "code": "CANCELLED"}
    before = served.metric("calls_total", **labels) or 0
    endless = {"state": OPENING, "limit": {"millis": 600_000}}
    answer = listed(transport, "StreamRecommend", endless, True)
    assert answer["responses"]
    assert answer["error"].startswith("[canceled]")
    served.reaches("calls_total", before + 1, **labels)
    assert served.metric("workers_busy") == 0
