"""Following a game with real cards, one question at a time."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from regicide_cli.client.adviser import EVERY_MOVE, Adviser
from regicide_cli.files.record_files import RecordFile
from regicide_cli.table.assist_start import Start
from regicide_cli.terminal import board, entries, prompts
from regicide_engine import InputError, Move, Position, Record, Turn
from regicide_engine.cards import format_cards
from regicide_engine.errors import counted, within
from regicide_engine.record.fields import seat_name
from regicide_engine.record.follower import Follower
from regicide_engine.record.moment import OWNER, Fact, Moment, Step
from regicide_server.wording.moves import result

HELP = """\
Enter      make the move in brackets
8C, AS 5D  play these cards, or discard them when an attack is due
yield      also: flip (a solo Jester), X next 1 (a Jester, and who goes next)
lost       a partner cannot pay the attack
moves      rank every move
piles      show the table, the discard pile and the tavern
undo       take back the last entry
quit       stop; the game is saved, and the same command resumes it"""


@dataclass(frozen=True, slots=True)
class _Entry:
    """How things stand after an entry."""

    record: Record
    skips_healed: bool = False
    """The player chose not to say what the last turn's Hearts returned."""


class _Undo(Exception):  # noqa: N818 - it is no error
    pass


class Session:
    def __init__(
        self, record: Record, file: RecordFile, adviser: Adviser, start: Start, *, asks_healed: bool
    ) -> None:
        self._file = file
        self._adviser = adviser
        self._start = start
        self._asks_healed = asks_healed
        self._now = _Entry(record)
        self._earlier: list[_Entry] = []
        with within("record"):
            self._replay = Follower(record)
        self._told = len(record.turns)

    def run(self) -> None:
        """Until `prompts.Quit` is raised."""
        while True:
            try:
                entry = self._next_entry()
            except _Undo:
                self._undo()
                continue
            self._earlier.append(self._now)
            self._settle(entry)

    def _next_entry(self) -> _Entry:
        steps, moment = self._replay.steps, self._replay.now
        wants_healed = self._asks_healed and not self._now.skips_healed
        if steps and steps[-1].need(Fact.HEALED) and wants_healed and not self._now.record.lost:
            return self._ask_healed(steps[-1])
        if self._replay.is_waiting:
            return self._ask_fact(steps[-1])
        for step in steps[self._told :]:
            print(board.turn(step.turn, step.effects, step.before.position()))
        self._told = len(steps)
        if moment.is_over or self._now.record.lost:
            return self._ask_at_the_end(moment)
        return self._ask_move(moment)

    def _ask_move(self, moment: Moment) -> _Entry:
        print(f"\n{board.position(moment.position())}")
        hint = None
        if moment.seat == OWNER:
            print()
            hint = self._adviser.show(self._now.record)
        who, verb = seat_name(moment.seat).capitalize(), "pay" if moment.is_paying else "play"
        short = str(hint).removeprefix("play ").removeprefix("discard ")
        prompt = f"{who} {verb}{'s' * (moment.seat != OWNER)}"
        prompt += f" {moment.attack} with" * moment.is_paying + f" [{short}]" * (hint is not None)
        return self._ask(prompt, partial(self._with_move, moment, hint))

    def _with_move(self, moment: Moment, hint: Move | None, line: str) -> _Entry:
        record = self._now.record
        if line.lower() == "lost":
            return _Entry(replace(record, lost=True))
        if line:
            players = record.start.players
            turns = entries.turns(line, seat=moment.seat, players=players, paying=moment.is_paying)
        elif hint is not None:
            turns = [Turn(hint)]
        else:
            raise InputError("", "type the move's cards, or help")
        return _Entry(replace(record, turns=(*record.turns, *turns)))

    def _ask_healed(self, step: Step) -> _Entry:
        if pile := step.before.position().discard:
            prompts.say(f"The discard pile held {format_cards(pile)}")
        cards = counted(step.effects.cards_healed, "card")
        prompt = f"The {cards} that Hearts returned, or 'left' and those that stayed [skip]"

        def read(line: str) -> _Entry:
            if line.lower() in ("", "skip"):
                return replace(self._now, skips_healed=True)
            return self._with_last_turn(entries.healed(line, step))

        return self._ask(prompt, read)

    def _ask_fact(self, step: Step) -> _Entry:
        if drawn := step.need(Fact.DRAWN):
            known = f" besides {format_cards(step.turn.drawn)}" * bool(step.turn.drawn)
            prompt = f"The {counted(drawn.count, 'card')} you drew{known}"
            read = partial(entries.drawn, unnamed=drawn.count)
        else:
            prompt = f"The next enemy ({format_cards(step.needs[-1].cards)})"
            read = partial(entries.revealed)
        return self._ask(prompt, lambda line: self._with_last_turn(read(line, step)))

    def _ask_at_the_end(self, moment: Moment) -> _Entry:
        players = self._now.record.start.players
        print(f"\n{result(moment.enemies_defeated, moment.jesters_used, players)}.")

        def leave(line: str) -> _Entry:
            if line:
                raise InputError("", "the game is over; press Enter, or type undo")
            raise prompts.Quit

        return self._ask("Enter to finish, or undo", leave)

    def _with_last_turn(self, turn: Turn) -> _Entry:
        record = self._now.record
        return replace(self._now, record=replace(record, turns=(*record.turns[:-1], turn)))

    def _ask(self, prompt: str, read: Callable[[str], _Entry]) -> _Entry:
        commands: prompts.Commands = {
            "undo": self._want_undo,
            "help": partial(print, HELP),
            "piles": lambda: print(board.piles(self._position())),
            "moves": self._rank_every_move,
            "hint": self._rank_every_move,
        }
        return prompts.ask(prompt, lambda line: self._completed(read(line)), commands)

    def _completed(self, entry: _Entry) -> _Entry:
        """Checked, and with the facts that follow written into its new turns."""
        record, old = entry.record, self._now.record.turns
        kept = old if record.turns[: len(old)] == old else old[:-1]
        new = [step.turn for step in Follower(record).steps[len(kept) :]]
        if record.start.players == 1:
            new = [replace(turn, seat=None) for turn in new]
        return replace(entry, record=replace(record, turns=(*kept, *new)))

    def _position(self) -> Position:
        return self._replay.position()

    def _rank_every_move(self) -> None:
        if not self._replay.legal_moves():
            raise InputError("", "there are hints only when it is your move")
        self._adviser.show(self._now.record, top=EVERY_MOVE)

    def _want_undo(self) -> None:
        record = self._now.record
        if not (self._earlier or record.turns or record.lost):
            self._start.reopen(record)
        raise _Undo

    def _undo(self) -> None:
        """Entries from before a resume are taken back a whole turn at a time."""
        record = self._now.record
        if self._earlier:
            entry = self._earlier.pop()
        elif record.lost:
            entry = _Entry(replace(record, lost=False), skips_healed=True)
        elif record.turns:
            entry = _Entry(replace(record, turns=record.turns[:-1]), skips_healed=True)
        else:
            entry = _Entry(self._start.ask(record.title))
        if len(entry.record.turns) < len(record.turns):
            print(f"Took back: {record.turns[-1].move}")
        self._settle(entry)
        self._told = max(0, len(entry.record.turns) - 1)

    def _settle(self, entry: _Entry) -> None:
        self._file.save(entry.record)
        self._now, self._replay = entry, Follower(entry.record)
