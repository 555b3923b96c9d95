import pytest

from regicide_web.site import site
from scripts.page_driver import visit
from tests.browser import chromium
from tests.server.support import running


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def url():
    with running(http_port=0, site=site()) as served:
        yield served.server.http_url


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
