"""A record may end as real games do: given up, or with a payment that falls short."""

import pytest

from regicide_engine import Follower, InputError, Move, Record, Turn
from regicide_engine.record.fields import Outcome
from tests.cli.support import answer

SOLO = "hand=2C,3S,9H enemy=QD tavern=20"
PAIR = "players=2 hand=2C enemy=JS first_player=1 partners=3\nplay 3H"
JESTERS = "the game was given up with 2 Jesters still to flip"


@pytest.mark.parametrize(
    ("text", "turns", "giving_up"),
    [
        (f"{SOLO}\nplay 9H\nlost", 1, JESTERS),
        (f"{SOLO}\nplay 9H\ndiscard 2C 3S\nlost", 1, JESTERS),
        (f"{SOLO}\nplay 9H\nflip\nlost", 2, "the game was given up with 1 Jester still to flip"),
        (f"{SOLO} jesters_left=0\nlost", 0, "the game was given up"),
        (f"{SOLO} jesters_left=0\nplay 9H\nlost", 1, ""),
        (f"{SOLO} jesters_left=0\nplay 9H\ndiscard 2C 3S", 1, ""),
        (f"{SOLO} jesters_left=0\nplay 9H\ndiscard 2C\ndiscard 3S", 1, ""),
        ("hand=2D enemy=QS jesters_left=0\nplay 2D\nlost", 1, ""),
        ("hand=10C enemy=JH jesters_left=0\nplay 10C\nlost", 1, ""),
        (f"{PAIR}\ndiscard 4C 5C", 1, ""),
        (f"{PAIR}\ndiscard 4C\nlost", 1, ""),
        (f"{PAIR}\ndiscard 10C\nlost", 2, "the game was given up"),
    ],
)
def test_a_real_ending_is_a_loss(text, turns, giving_up):
    follower = Follower(Record.parse(text))
    assert (follower.outcome, follower.giving_up) == (Outcome.LOST, giving_up)
    assert (follower.legal_moves(), follower.needs) == ({}, ())
    assert (len(follower.record.turns), follower.record.lost) == (turns, True)
    assert Follower(Record.parse(str(follower.record))).record == follower.record


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (f"{SOLO}\nplay 9H\ndiscard 2C 3S", "it pays 5 of an attack of 15"),
        (f"{SOLO} jesters_left=0\nplay 9H\ndiscard 2C 4S", "the game is over"),
        (f"{SOLO} jesters_left=0\nplay 9H\ndiscard 2C 3S\nplay 2C", "the game is over"),
        (f"{PAIR}\ndiscard 4C", "it pays 4 of an attack of 10"),
        ("hand=10C enemy=KS damage=20 defeated=KC,KD,KH\nplay 10C\nlost", "the game is won"),
    ],
)
def test_what_is_no_ending_is_still_refused(text, reason):
    with pytest.raises(InputError, match=reason):
        Follower(Record.parse(text))


def test_a_short_payment_that_is_entered_ends_the_game_until_it_is_undone():
    follower = Follower(Record.parse(PAIR))
    follower.enter(Turn(Move.parse("discard 4C 5C")))
    assert follower.outcome is Outcome.LOST
    assert follower.undo()
    assert (follower.outcome, len(follower.steps)) == (Outcome.UNFINISHED, 1)


@pytest.mark.parametrize(
    ("text", "result", "points_at_jesters"),
    [
        (f"{SOLO}\nplay 9H\nlost", "Lost with 4 of 12", True),
        (f"{SOLO} jesters_left=0\nplay 9H\ndiscard 2C 3S", "Lost with 4 of 12", False),
        ("hand=2S,10C enemy=JH jesters_left=0\nplay 10C\nlost", "Lost with 1 of 12", False),
    ],
)
def test_a_review_takes_it_and_points_at_unused_jesters(text, result, points_at_jesters):
    told = " ".join(answer("review - --simulations 0", stdin=text.encode()).split())
    assert result in told
    assert ("2 Jesters still to flip" in told) == points_at_jesters
