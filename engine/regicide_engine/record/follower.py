"""Following a game with real cards, an entry at a time."""

from dataclasses import dataclass, replace

from regicide_engine.cards import Card
from regicide_engine.checks import checked_items, checked_type
from regicide_engine.errors import InputError, counted
from regicide_engine.move import Effects, Move, MoveKind
from regicide_engine.position.legality import too_late
from regicide_engine.position.position import Position
from regicide_engine.record.ending import follow, last_moment
from regicide_engine.record.fields import Outcome, Turn, check_length
from regicide_engine.record.moment import Fact, Moment, Need, Step
from regicide_engine.record.record import Record
from regicide_engine.words import naming_players, with_names


@dataclass(frozen=True, slots=True)
class _Progress:
    """What an entry changes, and so what an undo brings back."""

    turns: tuple[Turn, ...]
    steps: tuple[Step, ...]
    lost: bool = False
    skips_healed: bool = False


class Follower:
    """A record that keeps the rules, and what it needs next. Seats count from the owner's.

    An entry that breaks a rule raises `InputError`, with a field such as `turns[3].move`, and
    changes nothing.

    >>> follower = Follower(Record.parse("hand=6D,10S enemy=JH"))
    >>> follower.enter(Turn(Move.parse("play 6D")))
    >>> [(need.fact.name, need.count) for need in follower.needs]
    [('DRAWN', 6)]
    """

    def __init__(self, record: Record) -> None:
        self._opened = checked_type(record, "record", Record)
        self.names = record.names
        self.start = Moment.shared(record.start, record.first_player)
        with naming_players(self.names):
            steps, lost = follow(self.start, (), record.turns, lost=record.lost)
        self._history = [_Progress(record.turns[: len(steps)], steps, lost)]

    @property
    def record(self) -> Record:
        """The game so far. An entered turn has every fact that follows from those before it."""
        return replace(self._opened, turns=self._history[-1].turns, lost=self._history[-1].lost)

    @property
    def steps(self) -> tuple[Step, ...]:
        """One for each turn."""
        steps = self._history[-1].steps
        if steps and (giving_up := self.giving_up):
            return (*steps[:-1], replace(steps[-1], giving_up=giving_up))
        return steps

    @property
    def needs(self) -> tuple[Need, ...]:
        """What the last turn lacks, in the order to ask for it."""
        now = self._history[-1]
        needs = now.steps[-1].needs if now.steps and not now.lost else ()
        return tuple(need for need in needs if not (now.skips_healed and need.is_optional))

    @property
    def is_waiting(self) -> bool:
        """Whether the last turn lacks a fact that the game cannot go on without."""
        steps = self._history[-1].steps
        return bool(steps) and steps[-1].after is None

    @property
    def now(self) -> Moment:
        """After the last turn, or before it while the game is waiting."""
        steps = self._history[-1].steps
        return (steps[-1].after or steps[-1].before) if steps else self.start

    @property
    def outcome(self) -> Outcome:
        if self.now.is_won:
            return Outcome.WON
        return Outcome.LOST if self._history[-1].lost or self.now.is_over else Outcome.UNFINISHED

    @property
    def giving_up(self) -> str:
        """If the game was given up while it could surely go on, a sentence that says so."""
        progress, now = self._history[-1], self.now
        if not progress.lost:
            return ""
        is_flipping = self.is_waiting and progress.turns[-1].move.kind is MoveKind.FLIP_JESTER
        if jesters := now.jesters_left - is_flipping:
            return f"the game was given up with {counted(jesters, 'Jester')} still to flip"
        return "" if self.is_waiting or now.may_be_lost else "the game was given up"

    @property
    def notes(self) -> tuple[str, ...]:
        """What the record leaves unknown that its owner could have known, or leaves untried."""
        notes = [with_names(text, self.names) for text in self.start.assumptions]
        if any(step.need(Fact.HEALED) for step in self.steps):
            notes.append(
                "nobody noted some cards that Hearts healed, so less is known of the tavern"
            )
        return (*notes, *filter(None, [self.giving_up]))

    def position(self) -> Position:
        """What the owner knows at `now`, or before the winning move."""
        return (self.steps[-1].before if self.now.is_won else self.now).position()

    def legal_moves(self) -> dict[Move, Effects]:
        """The owner's moves but over-payments. There are none unless they can move now."""
        moves = () if self.is_waiting or self._history[-1].lost else self.now.legal_moves()
        return {move: self.now.effects(move) for move in moves}

    def effects(self, move: Move) -> Effects:
        """What a move of whoever is to move would do. Raises `InputError` if it cannot be made."""
        if self._history[-1].lost:
            raise too_late(move)
        self.check_complete()
        with naming_players(self.names):
            return self.now.effects(move)

    def check_complete(self) -> None:
        """Raises an `InputError` that says what is lacking, if the game is waiting."""
        last_moment(self.start, self.steps)

    def enter(self, *turns: Turn) -> None:
        """Goes on with these turns, as one entry."""
        self._history.append(self._with(len(self.steps), checked_items(turns, "turns", Turn)))

    def amend(self, turn: Turn) -> None:
        """Replaces the last turn, as a rule by the same one with more of its facts."""
        if not self.steps:
            raise InputError("turns", "there is no turn yet")
        amended = self._with(len(self.steps) - 1, (checked_type(turn, "turn", Turn),))
        self._history.append(replace(amended, skips_healed=self._history[-1].skips_healed))

    def tell(self, *cards: Card) -> None:
        """Meets the first need. Drawn cards may come a few at a time; no cards skip Hearts'."""
        if not self.needs:
            raise InputError("", "the last turn lacks nothing")
        need, turn = self.needs[0], self.steps[-1].turn
        if need.is_optional and not cards:
            self._history.append(replace(self._history[-1], skips_healed=True))
        elif need.fact is Fact.HEALED:
            self.amend(replace(turn, healed=cards))
        elif need.fact is Fact.DRAWN and cards:
            self.amend(replace(turn, drawn=turn.drawn + cards))
        elif len(cards) == 1:
            self.amend(replace(turn, revealed=cards[0]))
        else:
            raise InputError(need.fact.value, f"name {counted(need.count, 'card')}")

    def lose(self) -> None:
        """Ends the game, because it is given up or the partner to move cannot pay."""
        follow(self.start, self.steps, (), lost=True)
        self._history.append(replace(self._history[-1], lost=True))

    def undo(self) -> bool:
        """Takes back an entry, then the opened record a turn at a time. False at its start."""
        now = self._history.pop()
        if not self._history:
            kept = len(now.turns) if now.lost else -1
            self._history.append(_Progress(now.turns[:kept], now.steps[:kept], skips_healed=True))
            return bool(now.turns or now.lost)
        return True

    def _with(self, kept: int, turns: tuple[Turn, ...]) -> _Progress:
        now = self._history[-1]
        if now.lost:
            raise InputError("lost", "the game is over (rule E2)")
        check_length(kept + len(turns))
        with naming_players(self.names):
            steps, lost = follow(self.start, now.steps[:kept], turns)
        solo = self._opened.start.players == 1
        told = (replace(step.turn, seat=None) if solo else step.turn for step in steps[kept:])
        return _Progress((*now.turns[:kept], *told), steps, lost)
