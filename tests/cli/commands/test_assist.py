"""`regicide assist`, with a seeded game in place of the real cards."""

import json
import os
import re
import signal
from dataclasses import replace

import pytest

from regicide_cli.files.record_files import RecordFile
from regicide_cli.table.opening import UNFINISHED
from regicide_engine import Deal, Game, Record, Recorder
from regicide_engine.cards import format_cards
from regicide_engine.record.turn_notation import read_move
from tests.cli.support import answer, complaint, regicide
from tests.engine.recorded import recorded_game

ASSIST = "assist --simulations 0"
START = "hand=AS,4C,4S,6D,7H,8C,9D,10S enemy=JH"
ONLY_A_HAND = f"{UNFINISHED}\nplayers=1 {START.split()[0]}\n"
on_a_terminal = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def game_file(tmp_path):
    return tmp_path / "game.txt"


def typed(*lines, flags=""):
    return answer(f"{ASSIST} {flags}", stdin="".join(f"{line}\n" for line in lines).encode())


def fact_asked_for(prompt, turn):
    if "Hearts" in prompt:
        return format_cards(turn.healed)
    return format_cards(turn.drawn) if "drew" in prompt else str(turn.revealed)


@on_a_terminal
def test_a_whole_game_with_a_typo_an_undo_and_kills_loses_no_entry(tmp_path, game_file):
    from tests.cli.pseudo_terminal import Terminal

    real = Recorder(Game(Deal(seed=7)))
    start, entries, kills = real.game.position(), 0, ["drew"]

    def follow(terminal, prompt):
        nonlocal entries
        while not prompt.startswith("Enter to finish"):
            if prompt.startswith("You p"):
                assert Record.parse(game_file.read_text()) == real.record
                hint = re.search(r"\[(.*)\]", prompt)[1]
                verb = "discard " * (prompt.startswith("You pay") and "flip" not in hint)
                real.play(read_move(verb + hint), hinted=True)
                prompt = terminal.type("")
            else:
                prompt = terminal.type(fact_asked_for(prompt, real.record.turns[-1]))
            entries += 1
            if entries > 10 and kills and kills[0] in prompt:
                kills.pop()
                break
        return prompt

    with Terminal(ASSIST, tmp_path) as terminal:
        assert terminal.prompt().startswith("Players")
        terminal.type("")
        terminal.type(format_cards(start.hand).lower())
        first = terminal.type(start.enemy)
        assert terminal.type("9z") == first
        assert "'9z' is not a card" in terminal.shown
        assert terminal.type("2C").startswith("You pay 10")
        assert terminal.type("undo") == first
        interrupted = follow(terminal, first)
    assert "drew" in interrupted
    with Terminal(ASSIST, tmp_path) as terminal:
        assert terminal.prompt() == interrupted
        follow(terminal, interrupted)
        assert ("Won" if real.game.is_won else "Lost") in terminal.shown
        assert terminal.type("") is None
        assert terminal.process.wait() == 0
    assert real.game.is_over
    saved = Record.parse(game_file.read_text())
    assert saved.turns[:-1] == real.record.turns[:-1]
    assert saved.turns[-1].move == real.record.turns[-1].move


@on_a_terminal
def test_ctrl_c_says_where_the_game_is(tmp_path, address):
    from tests.cli.pseudo_terminal import Terminal

    with Terminal(f"{ASSIST} --server {address}", tmp_path) as terminal:
        terminal.prompt()
        terminal.type("2")
        terminal.process.send_signal(signal.SIGINT)
        assert terminal.process.wait() == 1
        terminal.shown = ""
        terminal.prompt()
    assert terminal.shown == "regicide: interrupted; every entry so far is in game.txt\n"
    assert "Your 7 cards" in typed()


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_game_with_partners_is_followed_to_its_end(players, game_file):
    record, _ = recorded_game(players, players, seat=1)
    start = record.start
    opening = [players, format_cards(start.hand), start.enemy, record.first_player]
    _, _, *lines = str(record).splitlines()
    assert "Lost with" in typed(*opening, *lines, flags="--skip-healed --hints asked")
    assert replace(Record.parse(game_file.read_text()), lost=record.lost) == record


def test_each_answer_before_the_first_move_is_saved_and_can_be_undone(game_file):
    typed(3, "as 2s 3s 4s 5s js", "as 2s", "as 2s 3s 4s 5s x", flags="--enemy-health-bonus 5")
    out = typed("qs", "js", 0, "undo", "undo", "jd", 3, 2)
    assert "The first enemy is a Jack" in out
    start = "players=3 hand=AS,2S,3S,4S,5S,X enemy=JD rules.enemy_health_bonus=5 first_player=2"
    assert game_file.read_text() == f"version=1\n{start}\n"


@pytest.mark.parametrize(("first", "then"), [("h", "s"), ("Hearts", "♠"), ("♥", "enemy spade")])
def test_a_suit_is_enough_for_any_enemy(first, then, game_file):
    game_file.write_text(ONLY_A_HAND)
    typed(first, "8c", "10s", "4c")
    typed(then, flags=f"--enemy {first}")
    record = Record.parse(game_file.read_text())
    assert (str(record.start.enemy), str(record.turns[-1].revealed)) == ("JH", "JS")


@pytest.mark.parametrize(
    ("content", "is_offered"),
    [
        (ONLY_A_HAND, False),
        (START, False),
        ("players=2 hand=2C,10S enemy=JS first_player=1\n3H", False),
        ("players=2 hand=2C,10S enemy=JS first_player=1\n3H, paid 10H, play 2C", True),
        (f"{START}\n8C", True),
    ],
)
def test_a_review_is_offered_once_you_have_moved(content, is_offered, game_file):
    game_file.write_text(content)
    last = typed("quit").splitlines()[-1]
    assert last.startswith("Saved in game.txt.")
    assert ("regicide review game.txt" in last) == is_offered


def test_only_what_cannot_be_known_is_asked(game_file):
    game_file.write_text("hand=2D,9H,10C enemy=JS defeated=JC,JD discard=3C tavern=5")
    out = typed("10c", "2d", "7s", flags="--hints asked")
    assert re.findall(r"^The .*", out, re.M) == ["The card you drew besides JS: 7s"]
    assert game_file.read_text().endswith("play 10C, revealed JH\nplay 2D, drew 7S JS\n")


@pytest.mark.parametrize(
    ("entry", "saved"),
    [("2c 4c", ", healed 2C 4C"), ("left 3c", ", healed 2C 4C"), ("", ""), ("?\nskip", "")],
)
def test_hearts_are_noted_by_what_went_or_what_stayed_or_not_at_all(entry, saved, game_file):
    game_file.write_text("hand=2H,10S enemy=JC discard=2C,3C,4C")
    assert "You pay 10" in typed("2h", "left 9c", "2c", entry, flags="--hints asked")
    assert game_file.read_text().endswith(f"play 2H{saved}\n")


def test_a_jester_has_to_name_who_goes_next(game_file):
    game_file.write_text("players=3 hand=2C,X enemy=JS")
    out = typed("x", "3", "partner 2")
    assert out.count("Who goes next, you, partner 1 or partner 2:") == 2
    assert "You: play the Jester - cancels immunity, partner 2 goes next" in out
    assert "Partner 2 plays:" in out


@pytest.mark.parametrize("line", ["x to Cy", "Ann: play the Jester; cy goes next", "x next 2"])
def test_names_are_kept_from_the_first_question_on(line, game_file):
    typed("as 2s 3s 4s 5s x", flags="--names 'Ann, Bo #2, Cy'")
    out = typed("js", "ann", line, "Bo #2: 9c", "cy: 9c", flags="--hints asked")
    assert "It is Cy's move here." in out
    record = Record.parse(game_file.read_text())
    assert record.names == ("Ann", "Bo #2", "Cy")
    assert str(record).endswith("Ann: play X next 2\nCy: play 9C")


@pytest.mark.parametrize(
    ("lines", "saved"),
    [("hint 10c", "10C (hint)"), ("hint qc", "QC (hint)"), ("hint 2s", "2S"), ("10c", "10C")],
)
def test_only_the_moves_that_a_hint_advised_are_marked(lines, saved, game_file):
    game_file.write_text(
        "hand=2S,10C,QC enemy=KS health=20 defeated=KC,KD,KH tavern=0 jesters_left=0"
    )
    typed(*lines.split(), flags="--hints asked")
    assert game_file.read_text().endswith(f"play {saved}\n")


def test_a_planned_payment_is_marked_without_a_second_hint(game_file):
    game_file.write_text("hand=2S,10H enemy=JH jesters_left=0 tavern=20")
    typed("hint", "2s", "10h", flags="--hints asked")
    assert game_file.read_text().endswith("play 2S (hint)\ndiscard 10H (hint)\n")


def test_what_a_person_wrote_in_the_file_is_kept(game_file):
    game_file.write_text(f"Friday\n{START}  # a good hand\n1. 8c, paid 10s # risky?\n")
    typed("4c, next js", flags="--hints asked")
    assert game_file.read_text().endswith("paid 10s # risky?\nplay 4C, revealed JS\n")
    typed("undo", "undo")
    assert game_file.read_text() == f"Friday\n{START}  # a good hand\n# risky?\nplay 8C\n"


def test_a_json_record_stays_json(tmp_path):
    start = '--hand "AS 4C 4S 6D 7H 8C 9D 10S" --enemy JH --title "A <b>"'
    typed("8c", flags=f"game.json --hints asked {start}")
    typed("10s", flags="game.json --enemy jh --hints asked")
    saved = json.loads((tmp_path / "game.json").read_text())
    assert (saved["version"], saved["title"], len(saved["turns"])) == (1, "A <b>", 2)


@pytest.mark.parametrize(
    ("content", "flags", "message"),
    [
        ("my notes\n", "", "hand: is required"),
        (f"{START}\nyield\n", "", "line 2: cannot yield"),
        (f"{START}\n", "--players 2", "game.txt: holds a game that does not match --players"),
        ("", "--top 0", "--top: must be at least 1"),
        ("", "--hand 2C", "--hand: you are dealt 8 cards, not 1"),
        ("", "--players 2 --objective gold", "--objective: medals are for solo"),
        ("", "--hand-limit 40", "--hand-limit: must be from 1 to 12"),
        ("", "missing/game.txt", "missing/game.txt cannot be written"),
        ("", "-", "the record must be a file"),
        (
            ONLY_A_HAND,
            "--players 3",
            "game.txt: its hand does not match --players: you are dealt 6",
        ),
        (ONLY_A_HAND, "--hand-limit 7", "game.txt: its hand does not match the house rules"),
        (ONLY_A_HAND, "--players 3 --hand 2C", "--hand: you are dealt 6 cards, not 1"),
        (ONLY_A_HAND.replace("AS", "AZ"), "", "game.txt: hand: 'AZ' is not a card"),
    ],
)
def test_bad_input_leaves_the_file_alone(content, flags, message, game_file):
    game_file.write_text(content)
    assert complaint(f"{ASSIST} {flags}").startswith(message)
    assert game_file.read_text() == content
    assert list(game_file.parent.iterdir()) == [game_file]


def test_a_file_that_changed_meanwhile_is_not_overwritten(game_file):
    file, record = RecordFile(game_file), Record.parse(START)
    file.save(record)
    game_file.write_text("edited")
    with pytest.raises(OSError, match="changed by another program"):
        file.save(replace(record, title="later"))
    assert game_file.read_text() == "edited"


def test_a_server_gives_the_same_session(game_file, address):
    game_file.write_text(START)
    here = typed("", "moves", "piles", "undo", flags="--seed 1")
    assert typed("", "moves", "piles", "undo", flags=f"--seed 1 --server {address}") == here


def test_the_game_goes_on_when_there_is_no_hint(game_file, monkeypatch):
    def fail(*_):
        raise ConnectionError("no answer")

    monkeypatch.setattr("regicide_service.handlers.Service.recommend", fail)
    game_file.write_text(START)
    assert "No hint: no answer" in typed("", "8c")
    assert game_file.read_text().endswith("play 8C\n")


def test_bytes_and_escapes_are_only_typing_mistakes(game_file):
    game_file.write_text(f"title: a\x1b[2Jb\n{START}")
    result = regicide(ASSIST, stdin=b"\xff\xfe\n\x1b[A\n,\nyou:\ndrew 2c\n")
    assert (result.code, result.out.count("\n! ")) == (0, 5)
    assert "\x1b" not in result.out


def test_a_partner_who_cannot_pay_ends_the_game_until_that_is_undone(game_file):
    game_file.write_text("players=2 hand=2C enemy=JS first_player=1")
    out = typed("3h", "lost")
    assert "Lost with 0 of 12" in out
    assert game_file.read_text().endswith("partner 1: play 3H\nlost\n")
    assert typed("undo").count("Partner 1 pays 10 with") == 1
    assert game_file.read_text().endswith("partner 1: play 3H\n")


def test_an_attack_may_be_paid_a_card_at_a_time(game_file):
    game_file.write_text(START)
    out = typed("8c", "9d", "undo", "as", "2h", "discard 4c", "", "6d", flags="--hints asked")
    assert "You pay 1 more, after 9D, with: undo" in out
    assert "2H is not in the hand" in out
    assert out.count("You pay 5 more, after AS 4C, with") == 2
    assert game_file.read_text() == f"{START}\nplay 8C\ndiscard AS 4C 6D\n"
