import pytest

from tests.server.support import running


@pytest.fixture(scope="package")
def stub():
    with running() as served:
        yield served.stub
