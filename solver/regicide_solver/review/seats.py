"""Lines up several players' records of one game."""

from collections.abc import Sequence

from regicide_engine import InputError, Record
from regicide_engine.checks import checked_items
from regicide_engine.errors import within
from regicide_engine.kernel.constants import MAX_PLAYERS
from regicide_engine.record.follower import Follower


def seated_followers(record: Record, others: Sequence[Record]) -> dict[int, Follower]:
    """By seat, counted from the owner of `record`. Raises `InputError` if the games differ."""
    with within("record"):
        followers = {0: Follower(record)}
    if len(checked_items(others, "other_records", Record)) >= MAX_PLAYERS:
        raise InputError("other_records", f"a table has at most {MAX_PLAYERS} players")
    for at, other in enumerate(others):
        with within(f"other_records[{at}]"):
            follower = Follower(other)
            _check_same_game(followers[0].record, follower.record)
            seat = (record.first_player - other.first_player) % record.start.players
            if seat in followers:
                raise InputError("", "is from the same seat as another of the records")
        followers[seat] = follower
    return followers


def _check_same_game(record: Record, other: Record) -> None:
    """One of them may stop early."""
    for name in ("players", "enemy", "rules"):
        if getattr(record.start, name) != getattr(other.start, name):
            raise InputError("", f"is of another game than the first record: see its {name}")
    for at, (turn, told) in enumerate(zip(record.turns, other.turns, strict=False)):
        if turn.move != told.move:
            moves = f"move {at + 1} is {told.move} here, and {turn.move} there"
            raise InputError("", f"is of another game than the first record: {moves}")
