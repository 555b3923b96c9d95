"""The pages that describe an interface run as written, and leave none of it out."""

import doctest
import re

from regicide_api.v1 import solver_pb2
from tests import ROOT
from tests.cli.support import answer

DOCS = ROOT / "docs"


def test_the_python_pages_examples_run():
    text = (DOCS / "python.md").read_text(encoding="utf-8").replace("```", "")
    example = doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0)
    results = doctest.DocTestRunner().run(example)
    assert results.attempted
    assert not results.failed


def test_the_api_page_lists_every_stop_reason():
    text = (DOCS / "api.md").read_text(encoding="utf-8")
    _unspecified, *reasons = solver_pb2.StopReason.keys()
    assert [reason for reason in reasons if f"| `{reason}` |" not in text] == []


def test_the_records_on_their_page_keep_the_rules():
    text = (DOCS / "records.md").read_text(encoding="utf-8")
    blocks = re.findall(r"^```(?:text|json)\n(?!regicide:)(.*?)^```", text, re.M | re.S)
    assert len(blocks) == 3
    for block in blocks:
        assert "choice" in answer("review - --simulations 0", stdin=block.encode())
