"""Public values copy and pickle, and a copy goes on as the original would."""

import copy
import pickle

import pytest

import regicide_engine
from regicide_engine import Deal, Follower, Game, IllegalMoveError, Move, Position, Record, Recorder
from tests.engine.playthroughs import RULE_SETS
from tests.engine.recorded import recorded_game

DEEP_COPIES = [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))]
copies = pytest.mark.parametrize("copied", DEEP_COPIES)
RULES = RULE_SETS["weak enemies"]


def cards_in(game):
    return game.hands, game.tavern, game.castle, game.discard, game.table, game.seat


@copies
def test_every_public_value_equals_its_copy(copied):
    record, positions = recorded_game(3, 3, RULES)
    position, turn, card = positions[5], record.turns[0], record.start.enemy
    values = [card, Deal(7), record, turn, turn.move, turn.move.kind, position, position.phase]
    values += [position.rules, position.tavern[0], position.partners[0]]
    values.append(Follower(record).steps[0].effects)
    assert copied(values) == values
    errors = [
        getattr(regicide_engine, n)("f", "r") for n in regicide_engine.__all__ if "Error" in n
    ]
    assert [(type(e), e.field, e.reason) for e in copied(errors)] == [
        (type(e), "f", "r") for e in errors
    ]
    tried = {type(value).__name__ for value in values + errors} | {"Game", "Recorder", "Follower"}
    assert {name for name in regicide_engine.__all__ if name[0].isupper()} == tried


@pytest.mark.parametrize("players", [1, 3])
@pytest.mark.parametrize("copied", [copy.copy, *DEEP_COPIES])
def test_a_copied_game_plays_on_by_itself(copied, players):
    record, _ = recorded_game(7, players, RULES)
    game = Game(Deal(7), players=players, rules=record.start.rules)
    twin = copied(game)
    for turn in record.turns:
        before = cards_in(game)
        effects = twin.play(turn.move)
        assert cards_in(game) == before
        assert game.play(turn.move) == effects
        assert (cards_in(twin), twin.legal_moves()) == (cards_in(game), game.legal_moves())
        twin = copied(twin)
    assert twin.is_over


@copies
def test_a_copied_recorder_and_follower_go_on(copied):
    record, _ = recorded_game(2, 2, RULES)
    recorder = Recorder(Game(Deal(2), players=2, rules=record.start.rules))
    follower = Follower(recorder.record)
    for turn in record.turns[:12]:
        recorder, follower = copied((recorder, follower))
        recorder.play(turn.move)
        follower.enter(turn)
    assert recorder.record.turns == record.turns[:12]
    assert follower.position() == recorder.game.position(0)


@pytest.mark.parametrize(
    ("line", "seat"),
    [("players=2 hand=2C,9H enemy=JH shield=10", 1), ("hand=2C,9H enemy=JH shield=12", 0)],
)
def test_with_nothing_to_pay_the_turn_passes(line, seat):
    position = Position.parse(f"{line} phase=discard")
    game, follower = Game.sample(position, 0), Follower(Record(start=position))
    assert (game.is_over, game.seat, game.position().phase.value) == (False, seat, "play")
    assert (follower.now.is_over, follower.now.seat) == (False, seat)
    recorder = Recorder(game)
    recorder.play(game.legal_moves()[0])
    assert recorder.record.position().damage == game.position(0).damage > 0


@pytest.mark.parametrize("last", ["play 10C", "play 2H"], ids=["won", "lost"])
def test_a_move_after_the_end_is_illegal(last):
    position = Position.parse("hand=2H,10C enemy=KS damage=20 defeated=KC,KD,KH jesters_left=0")
    recorder = Recorder(Game.sample(position, 0))
    recorder.play(Move.parse(last))
    for play in (recorder.play, recorder.game.play, Follower(recorder.record).effects):
        with pytest.raises(IllegalMoveError, match="is over"):
            play(Move.parse("yield"))
    assert len(recorder.record.turns) == 1
