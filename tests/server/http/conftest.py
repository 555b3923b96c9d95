import pytest

from tests.server.support import running

LISTED = "https://app.example"


@pytest.fixture(scope="package")
def served():
    with running(http_port=0, allow_origin=[LISTED], allow_host=["solver.example"]) as served:
        yield served
