"""A real Chromium for the tests that need one.

Without Chromium or the Node tools those tests are skipped, unless REGICIDE_REQUIRE_BROWSER is set.
"""

import os
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

from scripts.browser import FLAGS, find_chromium
from tests import ROOT

NODE_MODULES = ROOT / "web" / "node_modules"


def missing(what):
    (pytest.fail if os.environ.get("REGICIDE_REQUIRE_BROWSER") else pytest.skip)(what)


def node_module(name):
    """The path of a file or folder among the development tools of web/package.json."""
    path = NODE_MODULES / name
    if not path.exists():
        missing(f"{name} is not installed: run `npm install` in web/")
    return path


@contextmanager
def chromium():
    program = find_chromium()
    if program is None:
        missing("Chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=FLAGS)
        try:
            yield browser
        finally:
            browser.close()
