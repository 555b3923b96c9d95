"""Following a game that was joined without knowing which royals of the enemy's rank had fallen."""

from contextlib import suppress
from dataclasses import replace
from itertools import combinations

from regicide_engine.cards import cards_of
from regicide_engine.errors import InputError
from regicide_engine.kernel.constants import ACES, RANKS, SUITS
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
