"""Following a game that was joined without knowing all that had happened before."""

from contextlib import suppress
from dataclasses import replace
from itertools import combinations

from regicide_engine.cards import cards_of
from regicide_engine.errors import InputError
from regicide_engine.kernel.constants import ACES, RANKS, SUITS
from regicide_engine.position.position import Position
from regicide_engine.position.view import is_first_turn, view_of
from regicide_engine.record.follower import Follower
from regicide_engine.record.moment import Moment
from regicide_engine.record.record import Record


def readings(record: Record) -> list[Follower]:
    """The record under each `defeated` of the same size that fits its turns, its own first.

    If none fits, raises the `InputError` of its own.
    """
    start, fallen = record.start, Moment(record.start, record.first_player).enemies_defeated
    others = cards_of(ACES << start.enemy % RANKS & ~(1 << start.enemy))
    followers: list[Follower] = []
    for defeated in combinations(others, fallen % SUITS):
        with suppress(InputError):
            follower = Follower(replace(record, start=replace(start, defeated=defeated)))
            if follower.start.enemies_defeated == fallen:
                is_own = set(start.defeated) <= set(defeated)
                followers.insert(0 if is_own else len(followers), follower)
    return followers or [Follower(record)]


def still_unknown(follower: Follower) -> Position | None:
    """A record's position with its gaps, if it was joined with facts left out.

    After the first turn only the tavern counts as such, since the turns bear the others out.
    """
    start, turns = follower.record.start, follower.record.turns
    if is_first_turn(start, view_of(start)[0]):
        return None
    if not turns:
        lacks_more = start.jesters_left is None if start.players == 1 else not start.partners
        return start if lacks_more or not start.tavern else None
    is_told = start.tavern or start.discard or any(turn.tavern_size is not None for turn in turns)
    return None if is_told else replace(follower.position(), tavern=(), discard=())
