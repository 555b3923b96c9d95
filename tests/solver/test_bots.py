"""The loop that plays the bots."""

import pytest

from regicide_engine import Deal, Game, Recorder
from regicide_solver.bots import play_bots


@pytest.mark.parametrize("players", [2, 3, 4])
def test_each_bot_is_given_its_own_view_until_the_first_seat_is_to_move(players):
    recorder, seats = Recorder(Game(Deal(seed=3), players=players)), []
    game = recorder.game

    def bot(position, seat):
        assert (position, position.hand) == (game.position(seat), game.hands[seat])
        seats.append(seat)
        return game.legal_moves()[0]

    told = []
    while not game.is_over:
        assert game.seat == 0
        recorder.play(game.legal_moves()[0])
        told += play_bots(recorder, bot)
    assert told == [turn for turn in recorder.record.turns if turn.seat]
    assert set(seats) == set(range(1, players))
