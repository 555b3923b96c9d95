import pytest

from tests.server.certificates import make_secrets
from tests.server.support import running


@pytest.fixture(scope="package")
def stub():
    with running() as served:
        yield served.stub


@pytest.fixture(scope="package")
def keys(tmp_path_factory):
    return make_secrets(tmp_path_factory.mktemp("keys"))
