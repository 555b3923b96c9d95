import pytest

from scripts.page_driver import visit
from scripts.static_host import hosting
from tests.web.conftest import browser  # noqa: F401


@pytest.fixture
def host(exported_site):
    with hosting(exported_site, caching="no-store") as host:
        yield host


@pytest.fixture
def visitor(browser, host):  # noqa: F811
    visitor = visit(browser, host.url)
    yield visitor
    visitor.page.context.close()
    assert visitor.faults == []
