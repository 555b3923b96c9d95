import pytest

from regicide_server import analysis


@pytest.fixture(scope="session")
def analyst():
    analysis.warm_up()  # So that no process that a test starts has to compile.
    return analysis.analyst()
