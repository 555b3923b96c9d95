import signal

import pytest

from regicide_service.wire import analysis

# A shell starts a background job with SIGINT ignored, and the commands under test would inherit it.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def analyst():
    return analysis.analyst()
