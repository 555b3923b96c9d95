"""A game as one player saw it: where it started, and every move since."""

from dataclasses import dataclass

from regicide_engine.checks import checked_items, checked_type
from regicide_engine.position.position import Position
from regicide_engine.record.ending import follow, last_moment
from regicide_engine.record.fields import VERSION, Turn, check_length, checked_seat, checked_title
from regicide_engine.record.moment import Moment
from regicide_engine.record.notation import Reader
from regicide_engine.record.turn_notation import format_turn


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    """A game seen from one seat, the owner's. It is checked against the rules when it is used."""

    start: Position
    """With the owner's hand, whoever moves first. Its `phase` is the first player's."""
    first_player: int = 0
    """In seats after the owner."""
    turns: tuple[Turn, ...] = ()
    lost: bool = False
    """The game ended here: it was given up, or a partner could not pay."""
    title: str = ""

    def __post_init__(self) -> None:
        checked_type(self.start, "start", Position)
        checked_type(self.lost, "lost", bool)
        object.__setattr__(self, "first_player", checked_seat(self.first_player, "first_player"))
        object.__setattr__(self, "turns", checked_items(self.turns, "turns", Turn))
        check_length(len(self.turns))
        object.__setattr__(self, "title", checked_title(self.title))

    @staticmethod
    def parse(text: str) -> "Record":
        """Read the text that `str` writes; see docs/records.md."""
        return Record(**Reader(text).fields())

    def __str__(self) -> str:
        first_player = f" first_player={self.first_player}" if self.first_player else ""
        lines = [f"version={VERSION}", *[f"title: {self.title}"] * bool(self.title)]
        lines += [f"{self.start}{first_player}", *map(format_turn, self.turns)]
        return "\n".join(lines + ["lost"] * self.lost)

    def position(self) -> Position:
        """What the owner knows after the last turn, written as if it were their turn.

        Raises `InputError` for a record that breaks a rule, and for a won game.
        """
        start = Moment(self.start, self.first_player)
        steps, _ = follow(start, (), self.turns, lost=self.lost)
        return last_moment(start, steps).position()
