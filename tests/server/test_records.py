"""Records as messages."""

import pytest

from regicide_server.records import read_record, write_record
from tests.engine.recorded import recorded_game


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_a_record_survives_its_message(players):
    record, _ = recorded_game(1, players, seat=players - 1)
    assert read_record(write_record(record)) == record
