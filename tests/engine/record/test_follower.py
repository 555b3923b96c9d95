"""A game is followed an entry at a time, and each entry can be taken back."""

from dataclasses import replace

import pytest

from regicide_engine import InputError, Move, Record, Turn, parse_cards
from regicide_engine.record.fields import Outcome
from regicide_engine.record.follower import Follower
from regicide_engine.record.moment import Fact, Moment, Need
from tests.engine.playthroughs import RULE_SETS
from tests.engine.recorded import recorded_game


def turn(text):
    return Turn(Move.parse(text))


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_telling_each_need_rebuilds_the_game_and_undo_walks_back(players):
    record, positions = recorded_game(players, players, RULE_SETS["weak enemies"])
    follower = Follower(replace(record, turns=(), lost=False))
    earlier = []

    def entry(method, *values):
        earlier.append((follower.record, follower.needs))
        method(*values)

    for real, position in zip(record.turns, positions[1:], strict=True):
        entry(follower.enter, Turn(real.move))
        while follower.needs:
            need, drawn = follower.needs[0], list(real.drawn)
            for card in follower.steps[-1].turn.drawn:
                drawn.remove(card)
            cards = {Fact.HEALED: real.healed, Fact.DRAWN: drawn}.get(need.fact, [real.revealed])
            assert len(cards) == need.count
            assert set(cards) <= set(need.cards)
            entry(follower.tell, *(cards if need.is_optional else cards[:1]))
        assert position is None or follower.position() == position
    assert follower.record.turns[:-1] == record.turns[:-1]
    while earlier:
        assert follower.undo()
        assert (follower.record, follower.needs) == earlier.pop()
    assert not follower.undo()


def test_an_entry_follows_only_its_own_turn(monkeypatch):
    record, _ = recorded_game(1, 1, RULE_SETS["weak enemies"])
    follower = Follower(replace(record, turns=record.turns[:-1]))
    followed, step = [], Moment.step
    monkeypatch.setattr(
        "regicide_engine.record.ending._step", lambda *given: followed.append(given) or step(*given)
    )
    follower.enter(record.turns[-1])
    follower.undo()
    assert len(followed) == 1


def test_hearts_can_be_skipped_and_a_draw_cannot():
    follower = Follower(Record.parse("hand=AH,AD,10S enemy=JC discard=2C,3C,4C tavern=5C,6C,7C/31"))
    follower.enter(turn("AH AD"))
    assert follower.needs == (
        Need(Fact.HEALED, 2, parse_cards("2C 3C 4C")),
        Need(Fact.DRAWN, 2, parse_cards("5C 6C 7C")),
    )
    follower.tell()
    assert [need.fact for need in follower.needs] == [Fact.DRAWN]
    assert follower.legal_moves() == {}
    with pytest.raises(InputError, match="name 2 cards"):
        follower.tell()
    follower.tell(*parse_cards("5C 7C"))
    assert follower.needs == ()
    assert follower.legal_moves()[Move.parse("discard 10S")].loses_game is False


def test_a_refused_entry_changes_nothing():
    record = Record.parse("hand=8C,9D,10S enemy=JH")
    follower = Follower(record)
    with pytest.raises(InputError, match=r"turns\[1\].move: .* must be paid first"):
        follower.enter(turn("8C"), turn("10S"))
    assert (follower.record, follower.undo()) == (record, False)


def test_a_lost_game_takes_no_more_turns_until_that_is_undone():
    follower = Follower(Record.parse("players=2 hand=2C enemy=JS first_player=1\nplay 3C\nlost"))
    assert (follower.outcome, follower.now.seat) == (Outcome.LOST, 1)
    with pytest.raises(InputError, match="over"):
        follower.enter(turn("discard 10S"))
    assert follower.undo()
    assert (follower.outcome, len(follower.steps)) == (Outcome.UNFINISHED, 1)
    follower.lose()
    assert follower.record.lost
