"""What the dialogues of `assist` and `play` share."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial

from regicide_cli.files.record_files import RecordFile
from regicide_cli.table.hints import EVERY_MOVE, Hints
from regicide_cli.terminal import board, entries, prompts
from regicide_engine import Follower, InputError, Move, Turn
from regicide_engine.cards import format_cards
from regicide_engine.record import payments
from regicide_engine.record.fields import seat_name
from regicide_service.wording.moves import result


class Dialogue(ABC):
    """Shows a follower's game and asks for its moves. `prompts.Quit` may end any question."""

    HELP: str

    def __init__(self, follower: Follower, file: RecordFile, hints: Hints) -> None:
        self._follower = follower
        self._file = file
        self._hints = hints
        self._hint: Move | None = None
        self._turns_told = len(follower.steps)
        self._paid: Turn | None = None
        """The cards of a payment so far. They reach the record once they cover the attack."""

    @abstractmethod
    def _enter(self, turns: list[Turn]) -> None: ...

    @abstractmethod
    def _lose(self) -> None: ...

    @abstractmethod
    def _undo(self) -> None: ...

    def _ask(self, prompt: str, enter: Callable[[str], None]) -> None:
        commands: prompts.Commands = {
            "help": partial(print, self.HELP),
            "hint": self._show_hint,
            "moves": partial(self._show_hint, EVERY_MOVE),
            "piles": lambda: print(board.piles(self._follower.position())),
            "undo": self._undo if self._paid is None else self._take_back_payment,
        }
        prompts.ask(prompt, enter, commands)
        self._file.save(self._follower.record)

    def _ask_move(self) -> None:
        """Asks for one entry, which may be a payment in several parts."""
        now, self._hint = self._follower.now, None
        self._show_position()
        if self._hints.unasked and not now.seat:
            print()
            self._hint = self._hints.show(self._follower.record)
        prompt = f"{seat_name(now.seat).capitalize()} {'pay' if now.is_paying else 'play'}"
        prompt += "s" * bool(now.seat)
        hint = str(self._hint).removeprefix("play ").removeprefix("discard ")
        offer = f" [{hint}]" * (self._hint is not None)
        self._ask(prompt + f" {now.attack} with" * now.is_paying + offer, self._take_line)
        while self._paid is not None:
            cards, self._hint = self._paid.move.cards, None
            left = now.attack - sum(card.value for card in cards)
            self._ask(f"{prompt} {left} more, after {format_cards(cards)}, with", self._take_line)

    def _take_line(self, line: str) -> None:
        if line.lower() == "lost":
            self._lose()
            self._paid = None
            return
        now, typed = self._follower.now, self._read_turns(line)
        if self._paid is not None and payments.is_discard(typed[0]):
            typed.insert(0, self._paid)
        turns = [turn for turn, _ in payments.joined(typed, now)]
        if len(turns) == 1 and payments.is_part_payment(turns[0], now):
            self._paid = turns[0]
        else:
            self._enter(turns)
            self._paid = None

    def _take_back_payment(self) -> None:
        self._paid = None

    def _read_turns(self, line: str) -> list[Turn]:
        """An empty line takes the hint."""
        now, players = self._follower.now, self._follower.record.start.players
        if line:
            return entries.turns(line, seat=now.seat, players=players, paying=now.is_paying)
        if self._hint is None:
            raise InputError("", f"type the move's cards, {'or hint, ' * (not now.seat)}or help")
        return [Turn(self._hint)]

    def _show_hint(self, top: int | None = None) -> None:
        if not self._follower.legal_moves():
            raise InputError("", "there are hints only when it is your move")
        if self._paid is not None:
            raise InputError("", "a hint is for a whole payment; type undo to take this part back")
        if self._hints.unasked:  # The best moves are in sight, and the prompt names the first.
            self._hints.show(self._follower.record, top=EVERY_MOVE)
        elif hint := self._hints.show(self._follower.record, top=top):
            self._hint = hint
            print(f"Press Enter to {hint}.")

    def _show_position(self) -> None:
        print(f"\n{board.position(self._follower.position())}")

    def _tell_new_turns(self) -> None:
        for step in self._follower.steps[self._turns_told :]:
            print(board.turn(step.turn, step.effects, step.before.position()))
        self._turns_told = len(self._follower.steps)

    def _tell_result(self) -> None:
        now, players = self._follower.now, self._follower.record.start.players
        print(f"\n{result(now.enemies_defeated, now.jesters_used, players)}.")
