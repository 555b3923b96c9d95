"""Each test runs against the server and an exported site, unless it is marked otherwise."""

import os

import pytest
from playwright.sync_api import expect

from regicide_web.site import site
from scripts.page_driver import PATIENCE_MILLIS, visit
from scripts.static_host import hosting
from tests.browser import chromium
from tests.server.support import running

expect.set_options(timeout=PATIENCE_MILLIS)
EVERY_TRANSPORT = os.environ.get("REGICIDE_EVERY_TRANSPORT")


def pytest_generate_tests(metafunc):
    if "transport" in metafunc.fixturenames:
        both = ("server", "device")
        only = [name for name in both if metafunc.definition.get_closest_marker(f"{name}_only")]
        is_spared = metafunc.definition.get_closest_marker("any_transport") and not EVERY_TRANSPORT
        metafunc.parametrize("transport", only or (["server"] if is_spared else both))


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def server_url():
    with running(http_port=0, site=site()) as served:
        yield served.server.http_url


@pytest.fixture(scope="module")
def device_url(exported_site):
    with hosting(exported_site) as host:
        yield host.url


@pytest.fixture
def url(request, transport):
    return request.getfixturevalue(f"{transport}_url")


@pytest.fixture
def arrive(browser, url):
    """Makes visitors, whose pages must end with no fault."""
    visitors = []

    def arrive(size="phone", at=url, **options):
        visitors.append(visit(browser, at, size, **options))
        return visitors[-1]

    yield arrive
    for visitor in visitors:
        visitor.page.context.close()
        assert visitor.faults == []
