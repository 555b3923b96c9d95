import io
import json

import pytest

from regicide_service.decoding import decoded
from regicide_service.limits import MAX_REQUEST_BYTES
from tests.cli.support import answer, complaint

LINE = "hand=AS,4C enemy=JH jesters_left=1"
STATE = {"hand": ["A♠", "4C"], "enemy": "JH", "jesters_left": 1}
TEXTS = {
    "line": "# {A♠}\nhand=A♠,4C\nenemy=JH jesters_left=1\n",
    "state": json.dumps(STATE, indent=2, ensure_ascii=False),
    "request": json.dumps({"state": STATE, "top": 1}, indent=2),
    "camel case": '{"hand": ["AS", "4C"], "enemy": "JH", "jestersLeft": "1", "table": null}',
}
SAVED = {
    "plain": lambda text: text.encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "blank lines": lambda text: f"\n \n{text}\n\n".encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 BE": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "UTF-16, no BOM": lambda text: text.encode("utf-16-le"),
    "UTF-32": lambda text: text.encode("utf-32"),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("form", TEXTS)
def test_a_file_reads_the_same_however_it_was_saved(form, saved, tmp_path):
    path = tmp_path / "turn=3.txt"
    path.write_bytes(SAVED[saved](TEXTS[form]))
    assert answer("hint --simulations 0", path).splitlines()[0] == LINE


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32-le"])
@pytest.mark.parametrize("text", ["7", "hand=A♠,4C enemy=JH ", "A♠ 2♥ 3♦ 4♣ " * 9])
def test_a_short_text_or_one_full_of_suits_is_not_taken_for_another_encoding(text, encoding):
    assert decoded(io.BytesIO(text.encode(encoding))).read() == text


def test_stdin_in_a_windows_code_page():
    stdin = f"# Zoë's turn\n{LINE}".encode("cp1252")
    assert answer("hint - --simulations 0", stdin=stdin).splitlines()[0] == LINE


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ('{"enemy": "JH", "hnad": []}', "state: unknown field 'hnad'; did you mean hand?"),
        ('{"sate": {"enemy": "JH"}}', "unknown field 'sate'; did you mean state?"),
        ('{"limit": {"milis": 5}}', "limit: unknown field 'milis'; did you mean millis?"),
        ('{"tavern": [{}, {"sise": 1}]}', "state.tavern[1]: unknown field 'sise'"),
        ('{"enemy": "JH", "top": 1}', "unknown field 'enemy'; the fields are state, "),
        ('{"enemy": "JH", "enemy": "JS"}', "the field 'enemy' is given twice"),
        ('{"jesters_left": 1, "jestersLeft": 2}', "state.jesters_left: is given twice"),
        ('{"enemy": "JH", "hand": "AS 4C"}', "state.hand: expected a list"),
        ('{"enemy": "JH", "hand": [null]}', "state.hand: expected text in quotes, not null"),
        ('{"enemy": "\\ud800"}', "state.enemy: expected text in quotes"),
        ('{"enemy": "JH", "tavern": [14]}', "state.tavern[0]: expected an object"),
        ('{"enemy": "JH", "yielded": "no"}', "state.yielded: expected true or false"),
        ('{"enemy": "JH", "phase": "discard"}', "state.phase: expected one of PHASE_PLAY, "),
        ('{"enemy": "JH", "phase": true}', "state.phase: expected one of"),
        ('{"enemy": "JH", "phase": 9}', "state.phase: expected one of"),
        ('{"enemy": "JH", "phase": 4294967298}', "state.phase: expected one of"),
        ('{"enemy": "JH", "damage": 1.5}', "state.damage: expected a whole number"),
        ('{"enemy": "JH", "damage": 1e999}', "state.damage: expected a whole number"),
        ('{"enemy": "JH", "damage": NaN}', "state.damage: expected a whole number"),
        ('{"damage": ' + "9" * 9000 + "}", "state.damage: expected a whole number"),
        ('{"seed": -1}', "seed: expected a whole number from 0"),
        ('{"seed": 9007199254740992.5}', "seed: expected a whole number from 0"),
        ('{"seed": "9007199254740993.0"}', "seed: expected a whole number from 0"),
        ('{"state": {"enemy": "JH"}, "top": -1}', "top: "),
        ("{}", "state.enemy: is required"),
        ("[]", "state: expected an object"),
        ('{"enemy": "JH"\n "hand": []}', "line 2, column 2: not valid JSON"),
        ('// turn 3\n{"enemy": "JH"}', "line 1, column 1: not valid JSON"),
        ("[" * 100_000, "the JSON is nested too deeply"),
        (" \n", "stdin: is empty"),
        ("PK\3\4\0\0", "stdin: is not a text file"),
        (LINE + " " * MAX_REQUEST_BYTES, "stdin: is too large"),
    ],
    ids=lambda text: ascii(text[:40]),
)
def test_bad_input_names_the_field_or_the_place(text, start):
    assert complaint("hint -", stdin=text.encode()).startswith(start)


@pytest.mark.parametrize(
    "seed", ["9007199254740993.0", "9.007199254740993e15", '"9007199254740993"']
)
@pytest.mark.parametrize("text", ['{"seed": %s}', '{"deal": {"seed": %s}, "node_limit": 0}'])
def test_a_large_seed_keeps_every_digit(text, seed):
    printed = answer("analyze - --nodes 0 --fair-games 0 --json", stdin=(text % seed).encode())
    assert json.loads(printed)["analysis"]["deal"]["seed"] == "9007199254740993"


def test_a_file_that_cannot_be_read_is_named(tmp_path):
    assert "missing.json: cannot be read" in complaint("hint", tmp_path / "missing.json")
    assert "cannot be read" in complaint("hint", tmp_path)
