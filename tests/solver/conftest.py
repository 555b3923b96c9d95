import pytest

from regicide_solver import Solver


@pytest.fixture(scope="session")
def solver():
    return Solver()
