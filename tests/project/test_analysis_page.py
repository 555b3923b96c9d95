"""docs/analysis.md runs as written, and leaves no flag or column out."""

import doctest
import re
import shlex
import shutil

from regicide_cli.batch.rows import Row
from regicide_cli.flags.state_flags import RULE_FLAGS
from tests import ROOT
from tests.cli.support import answer

PAGE = (ROOT / "docs/analysis.md").read_text(encoding="utf-8")


def test_the_python_example_runs():
    example = doctest.DocTestParser().get_doctest(PAGE.replace("```", ""), {}, "analysis", None, 0)
    results = doctest.DocTestRunner().run(example)
    assert results.attempted
    assert not results.failed


def test_the_commands_on_example_files_run(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples/deals", tmp_path / "examples/deals")
    monkeypatch.chdir(tmp_path)
    for command in re.findall(r"^regicide (analyze examples/.*)", PAGE, re.M):
        answer(f"{command} --fair-games 1" + " --workers 1" * ("--out" in shlex.split(command)))
    assert len((tmp_path / "club.jsonl").read_text().splitlines()) == 3
    assert "Friday night" in (tmp_path / "line.txt").read_text()


def test_the_shown_deal_and_verdict_are_the_real_ones():
    shown = PAGE.partition("$ regicide analyze --seed 7 --brief\n")[2].partition("Fair play")[0]
    assert "Winnable" in shown
    assert answer("analyze --seed 7 --brief --fair-games 0").startswith(shown)


def test_every_flag_and_column_is_described():
    flags = set(re.findall(r"--[a-z-]+", answer("analyze --help")))
    shared = {flag for flag in flags if flag.startswith(("--tls", "--token", "--help"))}
    shared |= {flag.name for flag in RULE_FLAGS}
    assert [name for name in (*flags - shared, *Row._fields) if f"`{name}" not in PAGE] == []
