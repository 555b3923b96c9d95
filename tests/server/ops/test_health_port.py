"""The container's health check."""

import json
import os
import re
import socket
import subprocess
import sys

from tests import ROOT
from tests.server.certificates import tls
from tests.server.support import PATIENCE, running


def test_it_follows_the_server_under_mutual_tls(keys):
    dockerfile = (ROOT / "Dockerfile").read_text()
    _, *arguments = json.loads(re.search("^HEALTHCHECK .*?CMD (.*)", dockerfile, re.M)[1])
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    environment = os.environ | {
        re.search(r"^ENV (\w+_HEALTH_PORT)=", dockerfile, re.M)[1]: str(port)
    }

    def check():
        done = subprocess.run(
            [sys.executable, *arguments], env=environment, capture_output=True, timeout=PATIENCE
        )
        return done.returncode, done.stderr

    with running(
        warm=False, http_port=0, health_port=port, tls_client_ca=keys.ca, **tls(keys)
    ) as served:
        assert check() == (1, b"")
        served.server.warm_up()
        assert check() == (0, b"")
