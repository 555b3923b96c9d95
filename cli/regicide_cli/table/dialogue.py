"""What the dialogues of `assist` and `play` share."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from regicide_cli.files.record_files import RecordFile
from regicide_cli.table.hints import EVERY_MOVE, Hints
from regicide_cli.terminal import board, entries, prompts
from regicide_engine import Follower, InputError, Move, Turn
from regicide_engine.cards import format_cards
from regicide_engine.record import payments
from regicide_engine.record.fields import Outcome
from regicide_engine.words import move_words, seat_title, with_names
from regicide_service.wording.moves import result
from regicide_service.wording.referee import defeat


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
        mover = seat_title(now.seat, self._follower.names) if now.seat else "You"
        prompt = f"{mover} {'pay' if now.is_paying else 'play'}{'s' * bool(now.seat)}"
        hint = self._hint and self._said(self._hint).removeprefix("play ").removeprefix("discard ")
        offer = f" [{hint}]" if hint else ""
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
            self._enter(self._marked(turns))
            self._paid = None

    def _marked(self, turns: list[Turn]) -> list[Turn]:
        """With a mark on each move that a hint has advised."""
        made = [step.turn.move for step in self._follower.steps]
        return [
            replace(turn, hinted=True)
            if self._hints.has_advised([*made, *(each.move for each in turns[: at + 1])])
            else turn
            for at, turn in enumerate(turns)
        ]

    def _said(self, move: Move) -> str:
        return with_names(move_words(move), self._follower.names)

    def _take_back_payment(self) -> None:
        self._paid = None

    def _read_turns(self, line: str) -> list[Turn]:
        """An empty line takes the hint."""
        now = self._follower.now
        if not line:
            if self._hint is None:
                raise InputError(
                    "", f"type the move's cards, {'or hint, ' * (not now.seat)}or help"
                )
            return [Turn(self._hint)]
        first, *others = typed = entries.turns(line, now, self._follower.names)
        if entries.lacks_next_player(line, typed, self._follower.names):
            self._follower.effects(first.move)  # Nobody is asked about a Jester that is not held.
            return [replace(first, move=self._ask_who_goes_next()), *others]
        return typed

    def _ask_who_goes_next(self) -> Move:
        now, names, moves = self._follower.now, self._follower.names, list[Move]()

        def enter(line: str) -> None:
            is_whole_move = line.lower().startswith("x next")
            typed = entries.turns(line, now, names)[0].move if is_whole_move else None
            moves.append(typed or entries.jester_to(line, now, names))

        prompt = f"Who goes next, {entries.choice_of_seats(now.players, names)}"
        prompts.ask(prompt, enter, {"undo": lambda: None, "help": partial(print, self.HELP)})
        if not moves:
            raise InputError("", "the Jester is taken back")
        return moves[0]

    def _show_hint(self, top: int | None = None) -> None:
        if not self._follower.legal_moves():
            raise InputError("", "there are hints only when it is your move")
        if self._paid is not None:
            raise InputError("", "a hint is for a whole payment; type undo to take this part back")
        if self._hints.unasked:  # The best moves are in sight, and the prompt names the first.
            self._hints.show(self._follower.record, top=EVERY_MOVE)
        elif hint := self._hints.show(self._follower.record, top=top):
            self._hint = hint
            print(f"Press Enter to {self._said(hint)}.")

    def _show_position(self) -> None:
        print(f"\n{board.position(self._follower.position(), self._follower.names)}")

    def _tell_new_turns(self) -> None:
        for step in self._follower.steps[self._turns_told :]:
            print(board.turn(step, self._follower.names))
        self._turns_told = len(self._follower.steps)

    def _tell_result(self) -> None:
        now = self._follower.now
        cause = f" {defeat(self._follower)}" if self._follower.outcome is Outcome.LOST else ""
        print()
        prompts.say(f"{result(now.enemies_defeated, now.jesters_used, now.players)}.{cause}")
