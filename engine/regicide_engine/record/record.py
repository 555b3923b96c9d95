"""A game as one player saw it: where it started, and every move since."""

from dataclasses import dataclass

from regicide_engine.checks import checked_items, checked_number, checked_type
from regicide_engine.kernel.constants import MAX_PLAYERS
from regicide_engine.position.position import Position
from regicide_engine.record.ending import follow, last_moment
from regicide_engine.record.fields import VERSION, Turn, check_length, checked_seat, checked_title
from regicide_engine.record.moment import Moment
from regicide_engine.record.names import checked_names, format_names
from regicide_engine.record.notation import Reader
from regicide_engine.record.turn_notation import format_turn
from regicide_engine.words import naming_players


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
    names: tuple[str, ...] = ()
    """By seat, from the owner's. A seat whose name is empty or missing is "partner 1" or so."""

    def __post_init__(self) -> None:
        checked_type(self.start, "start", Position)
        checked_type(self.lost, "lost", bool)
        object.__setattr__(self, "first_player", checked_seat(self.first_player, "first_player"))
        object.__setattr__(self, "turns", checked_items(self.turns, "turns", Turn))
        check_length(len(self.turns))
        object.__setattr__(self, "title", checked_title(self.title))
        if self.names != ():
            players = checked_number(self.start.players, "start.players", 1, MAX_PLAYERS)
            object.__setattr__(self, "names", checked_names(self.names, players))

    @property
    def version(self) -> int:
        """The oldest version of the format that holds it, so that older programs read it too."""
        return VERSION if self.names or any(turn.hinted for turn in self.turns) else 1

    @staticmethod
    def parse(text: str) -> "Record":
        """Read the text that `str` writes; see docs/records.md."""
        return Record(**Reader(text).fields())

    def __str__(self) -> str:
        first_player = f" first_player={self.first_player}" if self.first_player else ""
        lines = [f"version={self.version}", *[f"title: {self.title}"] * bool(self.title)]
        lines += [f"names: {format_names(self.names)}"] * bool(self.names)
        lines += [f"{self.start}{first_player}", *(format_turn(t, self.names) for t in self.turns)]
        return "\n".join(lines + ["lost"] * self.lost)

    def position(self) -> Position:
        """What the owner knows after the last turn, written as if it were their turn.

        Raises `InputError` for a record that breaks a rule, and for a won game.
        """
        start = Moment.shared(self.start, self.first_player)
        with naming_players(self.names):
            steps, _ = follow(start, (), self.turns, lost=self.lost)
        return last_moment(start, steps).position()
