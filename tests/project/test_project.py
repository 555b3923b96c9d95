"""Promises about the project as a whole: its stubs, its imports and its documents."""

import doctest
import re
import shlex
import shutil
import tomllib
from collections import Counter
from itertools import chain
from typing import NamedTuple

import pytest
from google.protobuf import json_format, message_factory

from regicide_api.v1 import solver_pb2
from regicide_cli.terminal.render import GUESS_LEGEND, TIE_LEGEND
from regicide_engine import Game, Position
from regicide_engine.words import move_name
from scripts import run, stubs
from tests import ROOT
from tests.cli.support import OPENING, answer, loaded_by
from tests.server.support import running

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
MOST_MODULES = 15


@pytest.fixture(scope="module")
def served():
    with running() as served:
        yield served


def test_the_stubs_match_the_protos():
    assert stubs.stale_stubs(stubs.PROTO_ROOT) == [], "run: python3 scripts/run.py scripts.stubs"


def test_a_changed_proto_makes_its_stubs_stale(tmp_path):
    root = shutil.copytree(stubs.PROTO_ROOT, tmp_path / "proto")
    with (root / "regicide_api/v1/game.proto").open("a") as proto:
        proto.write("message Extra {}\n")
    assert [path.name for path in stubs.stale_stubs(root)] == ["game_pb2.py", "game_pb2.pyi"]


def test_no_folder_holds_too_many_modules():
    tops = [*ROOT.glob("*/regicide_*"), *(ROOT / top for top in ("benchmarks", "scripts", "tests"))]
    modules = Counter(
        path.parent for top in tops for path in top.rglob("*.py") if path.name != "__init__.py"
    )
    assert modules
    assert {folder: count for folder, count in modules.items() if count > MOST_MODULES} == {}


@pytest.mark.parametrize("line", [f"hint {OPENING}", "discard --hand 2C --attack 1"])
def test_asking_a_server_loads_no_solver(line, served):
    loaded = loaded_by(f"{line} --server {served.server.address}")
    assert "grpc" in loaded
    assert not loaded & {"numpy", "ortools"}


def test_an_embedded_discard_loads_no_grpc():
    loaded = loaded_by("discard --hand 2C 3C --attack 1")
    assert "regicide_solver" in loaded
    assert "grpc" not in loaded


def test_the_pins_are_exact_versions_and_nothing_else():
    pins = [line for line in run.PINS.read_text().splitlines() if not line.startswith("#")]
    assert pins
    assert [pin for pin in pins if not re.fullmatch(r"[\w-]+==[\w.]+( ; [^/]+)?", pin)] == []


def test_every_dependency_is_pinned():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    wanted = chain(project["dependencies"], *project["optional-dependencies"].values())
    names = {re.match(r"[\w-]+", each)[0].lower() for each in wanted} - {project["name"]}
    assert names - set(re.findall(r"^([\w-]+)==", run.PINS.read_text(), re.M)) == set()


def examples(program):
    """Each command of the pages' console blocks that matches, with the output shown under it."""
    found = []
    for page in PAGES:
        text = page.read_text(encoding="utf-8").replace("\\\n", "")
        for block in re.findall(r"^```(?:console|sh)\n(.*?)^```", text, re.M | re.S):
            entries = re.split(r"^\$ ", block, flags=re.M)[1:] or block.splitlines()
            for command, _, shown in (entry.partition("\n") for entry in entries):
                if match := re.search(program, command):
                    words = shlex.split(command[match.start() :], comments=True)
                    found.append(pytest.param(words[1:], shown, id=f"{page.name}: {command[:60]}"))
    assert found
    return found


@pytest.mark.parametrize(("words", "shown"), examples(r"regicide (hint|discard) (?!- )(?!.*--tls)"))
def test_the_documented_commands_run(words, shown, served, monkeypatch):
    monkeypatch.chdir(ROOT)
    words = [served.server.address if ":50051" in word else word for word in words]
    out = answer("", *words)
    if words[0] != "hint":
        assert out == shown
    elif not shown:
        assert hint_parts(out).facts_by_move
    else:  # The weights decide the figures, and which moves come first.
        real, documented = hint_parts(answer("", *words, "--top", 999)), hint_parts(shown)
        assert documented.frame == real.frame
        assert documented.facts_by_move.items() <= real.facts_by_move.items()
        assert len(documented.facts_by_move) == len(hint_parts(out).facts_by_move)


class HintParts(NamedTuple):
    frame: list[str]
    """The position, the headings and the notes."""
    facts_by_move: dict[str, str]


def hint_parts(text):
    position, table, *_, notes = text.split("\n\n")
    headings, *rows = re.sub(r"\n {8,}", " ", table).splitlines()
    notes = notes.replace(f"{TIE_LEGEND}\n", "").replace(f"{GUESS_LEGEND}\n", "")
    cells = (re.split(r" {2,}", row.strip()) for row in rows)
    facts = {move: facts for _, move, *_, facts in cells}
    return HintParts([position, *headings.split(), *notes.splitlines()], facts)


@pytest.mark.parametrize(("words", "shown"), examples(r"grpcurl .*SolverService/"))
def test_the_documented_requests_are_answered(words, shown, served):
    method = words[-1].rpartition("/")[2]
    described = solver_pb2.DESCRIPTOR.services_by_name["SolverService"].methods_by_name[method]
    request = message_factory.GetMessageClass(described.input_type)()
    if "-d" in words:
        json_format.Parse(words[words.index("-d") + 1], request)
    response = getattr(served.stub, method)(request)
    if described.server_streaming:
        *_, response = response
    answers = ("recommendations", "payable", "version", "summary", "analysis")
    assert response.ListFields()[0][0].name in answers
    if shown:
        assert response == json_format.Parse(shown, type(response)())


def test_the_readme_python_example_runs():
    text = PAGES[0].read_text(encoding="utf-8").replace("```", "")
    example = doctest.DocTestParser().get_doctest(text, {}, "README.md", None, 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example)
    assert results.attempted
    assert not results.failed


def test_the_documented_python_client_runs(served, capsys):
    text = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    (code,) = re.findall(r"^```python\n(.*?)^```", text, re.M | re.S)
    exec(code.replace("127.0.0.1:50051", served.server.address), {})
    assert 0 < float(capsys.readouterr().out.split()[-1]) < 1


@pytest.mark.parametrize("path", sorted(ROOT.glob("examples/*.*")), ids=lambda path: path.name)
def test_the_example_files_get_advice(path):
    hint = hint_parts(answer("hint --simulations 20 --top 999", path))
    legal = Game.sample(Position.parse(hint.frame[0]), 0).legal_moves()
    first = next(iter(hint.facts_by_move))  # It may have a card to spare.
    assert hint.facts_by_move.keys() == {first, *map(move_name, legal)}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_files_resolve(page):
    broken = []
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            broken.append(f"{name}#{anchor}")
    assert broken == []


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}
