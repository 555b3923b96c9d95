import re

import pytest

from regicide_api.v1 import game_pb2, solver_pb2
from regicide_cli.terminal.render import GUESS_LEGEND, WIDTH, hint
from regicide_service.wording.figures import percent
from tests.cli.support import OPENING, REPEATABLE, answer, complaint

LAST_KING = "enemy=KS defeated=KC,KD,KH jesters_left=0"


@pytest.mark.parametrize(
    ("probability", "text"),
    [
        (1.0, "100%"),
        (1 - 1e-16, ">99.9%"),
        (0.9994, "99.9%"),
        (0.5, "50.0%"),
        (0.0006, "0.1%"),
        (1e-300, "<0.1%"),
        (0.0, "0%"),
    ],
)
def test_only_a_certainty_prints_as_one(probability, text):
    assert percent(probability) == text


@pytest.mark.parametrize(
    ("visits", "probability", "shown"),
    [(0, 0.5, "50.0%*"), (1, 0.5, "50.0%"), (0, 1, "100%"), (0, 0, "0%")],
)
def test_only_a_guess_is_marked_and_explained(visits, probability, shown):
    request = solver_pb2.RecommendRequest(state=game_pb2.GameState(enemy="JH"))
    response = solver_pb2.RecommendResponse()
    move = game_pb2.Move(kind=game_pb2.MOVE_KIND_YIELD)
    response.recommendations.add(
        move=move, visits=visits, win_probability=probability, headline_probability=probability
    )
    lines = hint(request, response).splitlines()
    assert lines[3].split()[2] == shown
    assert (GUESS_LEGEND in lines) == shown.endswith("*")


def facts_by_move(position):
    table = answer(f"hint {position} {REPEATABLE} --top 999").split("\n\n")[1]
    table = re.sub(r"\n {8,}", " ", table)
    rows = re.sub(r" (Gold|Silver|Bronze) .*", "", table).splitlines()[1:]
    cells = (re.split(r" {2,}", row.strip()) for row in rows)
    return {move: facts for _, move, *_, facts in cells}


@pytest.mark.parametrize(
    ("position", "move", "facts"),
    [
        (OPENING, "play 10S", "10 damage (10 health left), shield +10, nothing to pay"),
        (OPENING, "play 6D", "6 damage (14 health left), draws 1, pay 10 after the draw"),
        (OPENING, "flip a Jester", "discards the hand, draws 8"),
        (
            "hand=7H,10S enemy=JH",
            "play 7H",
            "7 damage (13 health left), Hearts blocked, pay 10 with 10S",
        ),
        ("hand=10C,2D enemy=JH", "play 10C", "20 damage, exact kill"),
        ("hand=9H,2D enemy=JS damage=15 tavern=35", "play 9H", "9 damage, kill, heals 3"),
        ("hand=9H,2D enemy=JS phase=discard", "discard 2D 9H", "pays 11"),
        (
            f"hand=9H,2C {LAST_KING}",
            "play 2C",
            "4 damage (36 health left), cannot pay 20 from hand, loses the game",
        ),
        (
            "hand=2C,3D enemy=QH jesters_left=1",
            "play 2C",
            "4 damage (26 health left), must flip a Jester to pay 15",
        ),
        (f"hand=9C,2D damage=35 {LAST_KING}", "play 9C", "18 damage, kill, wins the game"),
        (
            "players=3 hand=X enemy=JS pending_shield=4 --compare 'X next 2'",
            "play the Jester",
            "cancels immunity, shield +4, partner 2 goes next",
        ),
        ("players=2 hand=10S enemy=JH", "yield", "pay 10 with 10S"),
        (
            "players=2 hand=3D enemy=JH shield=10 partners=1",
            "play 3D",
            "3 damage (17 health left), draws 3 (2 for you), nothing to pay",
        ),
    ],
)
def test_a_move_is_described_in_checkable_facts(position, move, facts):
    assert facts_by_move(position)[move] == facts


@pytest.mark.parametrize(
    "position",
    [OPENING, "hand=AC,AD,AH,2C,2D,2H,2S,9C enemy=KS phase=discard tavern=9 defeated=KH"],
)
def test_a_hint_is_ascii_and_fits_the_terminal(position):
    _, *lines = answer(f"hint {position} {REPEATABLE} --top 999").splitlines()
    assert all(line.isascii() and len(line) <= WIDTH for line in lines)


@pytest.mark.parametrize(
    ("chances", "shown"),
    [
        ((0.881, 0.9, 0.931), "88-94"),
        ((0.995, 0.999, 0.9999), "99+"),
        ((0.985, 0.999, 0.9999), "98-99+"),
        ((0.0001, 0.001, 0.004), "<1"),
        ((0.0001, 0.001, 0.014), "<1-2"),
        ((0.5, 0.5, 0.5), "exact"),
        ((1, 1, 1), "exact"),
    ],
)
def test_a_range_is_rounded_outwards_but_never_to_a_certainty(chances, shown):
    low, chance, high = chances
    request = solver_pb2.RecommendRequest(state=game_pb2.GameState(enemy="JH"))
    response = solver_pb2.RecommendResponse()
    response.recommendations.add(
        move={"kind": "MOVE_KIND_YIELD"},
        win_probability=chance,
        win_range={"low": low, "high": high},
        medals={"silver": 0.99999, "bronze": 1e-6},
    )
    row, medals = hint(request, response, details=True).splitlines()[3:5]
    assert (row.split()[3], medals.strip()) == (shown, "Silver >99.9%, Bronze <0.1%")


@pytest.mark.parametrize(
    ("flags", "moves"),
    [
        ('--compare 8c "4C 4S" flip --threads 2', {"play 8C", "play 4C 4S", "flip a Jester"}),
        ("--phase discard --compare 10s 9d+10s", {"discard 10S", "discard 9D 10S"}),
    ],
)
def test_compare_lists_just_the_named_moves(flags, moves):
    assert facts_by_move(f"{OPENING} {flags}").keys() == moves


@pytest.mark.parametrize(
    "flags",
    [
        f"--compare 8C 9D {OPENING}",
        f"--compare 8C 9D '{OPENING}'",
        "--compare 8C 9D position",
        "--compare 8C position --compare 9D",
        "hand=8C,9D --compare 8C 9D enemy=JH",
        "--compare 8C 9D --enemy JS position",
        "--compare 8C 9D --hand 8C 9D enemy=JH",
    ],
)
def test_the_position_may_follow_a_flag_that_takes_several_words(flags, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("position", "9D"):
        (tmp_path / name).write_text(OPENING)
    assert facts_by_move(flags).keys() == {"play 8C", "play 9D"}


def test_a_move_that_cannot_be_compared_is_named():
    assert complaint(f"hint {OPENING} --compare 8C 2C").startswith(
        "--compare (part 2): cannot play"
    )
    assert complaint(f"hint {OPENING} --compare 8Z").startswith("--compare: '8Z' is not a card")
    assert complaint(f"hint --compare {OPENING}").startswith("--compare: needs a value")
    assert complaint("hint --compare 8C no-such.txt").startswith("no-such.txt: cannot be read")
