"""`regicide play`."""

import re
from dataclasses import replace

import pytest

from regicide_engine import Deal, Game, Record, Recorder, seat_records
from tests import ROOT
from tests.cli.support import answer, complaint

PLAY = "play --seed 7 --simulations 0"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("players", [1, 3])
def test_a_game_played_on_hints_writes_its_record(players, tmp_path):
    out = answer(f"{PLAY} --players {players}", stdin=b"hint\n\n" * 200)
    record = Record.parse((tmp_path / "game-7.txt").read_text())
    real = Recorder(Game(Deal(seed=7), players=players))
    for turn in record.turns:
        real.play(turn.move, hinted=not turn.seat)
    assert real.game.is_over
    assert (record.title, record.turns) == ("Deal 7", real.record.turns)
    assert ("\nWon" if real.game.is_won else "\nLost with") in out


def test_the_whole_table_is_saved_with_its_names(tmp_path):
    out = answer(f"{PLAY} --names 'Ann, Bo, Cy' --whole-table", stdin=b"x\nDi\nbo\nhint\n\n")
    files = ["game-7.txt", "game-7-partner-1.txt", "game-7-partner-2.txt"]
    saved = [Record.parse((tmp_path / name).read_text()) for name in files]
    moves = [turn.move for turn in saved[0].turns]
    (hinted,) = (at for at, turn in enumerate(saved[0].turns) if turn.hinted)
    game, names = Game(Deal(seed=7), players=3), ["Ann", "Bo", "Cy"]
    expected = seat_records(game, moves, hinted={hinted}, names=names)
    assert saved == [replace(record, title="Deal 7") for record in expected]
    assert "Ann: play the Jester - cancels immunity, Bo goes next" in out
    assert f"regicide review {' '.join(files)}" in out
    assert complaint(f"{PLAY} --players 2 --names A,B,C").startswith("--names: lists 3 names")


def test_mistakes_are_explained_and_no_hint_comes_unasked(tmp_path):
    out = answer(PLAY, stdin=b"\n2c 5s\nkd\nundo\n9d drew 2h\n9c\n9d\nquit\n9d as\n")
    for reason in (
        "or hint",
        "none is an Ace.",
        "not in the hand",
        "no undo",
        "dealt for you",
        "1 more",
    ):
        assert reason in " ".join(out.split())
    assert "%" not in out
    assert (tmp_path / "game-7.txt").read_text().endswith("enemy=JD\nplay 9C\n")


def test_no_file_is_replaced_unasked(tmp_path):
    (tmp_path / "game-7.txt").write_text("mine")
    assert "Saved in game-7-2.txt" in answer(PLAY)
    assert complaint(f"{PLAY} --out game-7.txt").startswith("--out: game-7.txt exists")
    assert (tmp_path / "game-7.txt").read_text() == "mine"
    answer(f"{PLAY} --out game-7.txt --force --hand-limit 5")
    assert "rules.hand_limit=5" in (tmp_path / "game-7.txt").read_text()


def test_a_solo_deal_has_no_jesters_for_a_larger_table():
    line = f"play --deal '{ROOT}/examples/deals/friday.txt' --players 4"
    assert complaint(line).startswith("--players: this is a solo deal: its tavern has no Jester")
    assert "Partner 3" in answer(f"{line} --total-jesters 0")


def test_a_server_plays_the_same_partners(address):
    line, typed = f"{PLAY} --players 2 --out game.txt --force", b"hint\n\n" * 4
    assert answer(f"{line} --server {address}", stdin=typed) == answer(line, stdin=typed)


def test_no_hint_is_offered_for_half_a_payment(tmp_path):
    out = answer("play --seed 7 --out", tmp_path / "game.txt", stdin=b"9c\n9d\nhint\n\nquit\n")
    assert "A hint is for a whole payment" in out
    assert "discard" not in (tmp_path / "game.txt").read_text()


def test_the_next_hint_keeps_to_the_planned_payment_or_says_why_not():
    out = answer("play --seed 7 --simulations 300 --hints always", stdin=b"\n" * 40 + b"quit\n")
    hints = [" ".join(each.split()) for each in out.split("#  Move")[1:]]
    plans = [
        re.match(r".*?does . play [^%]*%[^%]*? pay \d+ with ((?:\w+[CDHS] )+)", h) for h in hints
    ]
    kept = [
        f"discard {plan[1]}" in later.split("%")[0] or "Change of plan" in later
        for plan, later in zip(plans, hints[1:], strict=False)
        if plan
    ]
    assert len(kept) > 3
    assert all(kept)
