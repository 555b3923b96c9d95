import pytest

from tests.server.support import running


@pytest.fixture(scope="package")
def address():
    with running() as served:
        yield served.server.address
