"""The questions that `regicide assist` asks before the first move."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from regicide_cli.files.record_files import RecordFile
from regicide_cli.terminal import entries, prompts
from regicide_engine import Card, InputError, Position, Record, Rules
from regicide_engine.cards import distinct_cards, format_cards
from regicide_engine.errors import quoted
from regicide_engine.house_rules import checked_rules
from regicide_engine.kernel.constants import JACK, MAX_PLAYERS, RANKS
from regicide_engine.position.notation import read_number, split_fields
from regicide_engine.position.position import read_fields
from regicide_engine.position.view import view_of
from regicide_engine.record.names import checked_names, format_names, read_names, split_names
from regicide_engine.record.turn_notation import read_cards

UNFINISHED = "# Not started yet: `regicide assist` goes on from here."
"""The first line of a file that holds only some of the answers."""
_QUESTIONS = ("players", "hand", "enemy", "first_player")
_ANY_JACK = Card(JACK)
_HELP = "Answer the question, or type undo to go back, or quit. Cards look like AS 10H QD X."


def read_enemy(text: str, field: str) -> Card:
    """A card, or only the suit of a Jack."""
    return entries.of_suit(_ANY_JACK, text) or Card.parse(text, field)


class Opening:
    """The answers so far, as the fields of a record's start."""

    def __init__(self, file: RecordFile, check_table: Callable[[int], None]) -> None:
        self._file = file
        self._check_table = check_table
        self._answers: dict[str, str] = {}
        self._rules = Rules()
        self._names: tuple[str, ...] = ()

    def has(self, key: str) -> bool:
        return key in self._answers

    def give(self, answers: dict[str, str], rules: Rules, names: tuple[str, ...]) -> None:
        """Takes answers that need not be asked for. An InputError names the one at fault."""
        self._rules = self._rules if rules == Rules() else rules
        self._names = names or self._names
        answers = self._answers | answers
        checked_rules(read_number(answers.get("players", "1"), "players"), self._rules)
        if not answers.keys().isdisjoint(_QUESTIONS):
            answers.setdefault("players", "1")
        for key in _QUESTIONS:
            if key in answers:
                self._take(key, answers[key])

    def resume(self, text: str) -> None:
        """Takes the answers in an `UNFINISHED` file."""
        *lines, last = text.strip().splitlines()
        names, rest = split_names(last)
        fields = split_fields("\n".join((*lines, rest)))
        rules = {key: value for key, value in fields.items() if key.startswith("rules.")}
        house_rules = read_fields(rules | {"enemy": str(_ANY_JACK)}).rules
        self.give(fields, house_rules, checked_names(read_names(names or ""), MAX_PLAYERS))

    def reopen(self, record: Record) -> None:
        """Takes back the last of the answers that made the record."""
        start = record.start
        if start != Position(
            players=start.players, hand=start.hand, enemy=start.enemy, rules=start.rules
        ):
            raise InputError("", "there is nothing to undo; to change the start, edit the file")
        answers = {"players": str(start.players), "hand": format_cards(start.hand)}
        self._answers = answers | ({"enemy": str(start.enemy)} if start.players > 1 else {})
        self._rules, self._names = start.rules, record.names

    def ask(self, title: str) -> Record:
        """Asks for whatever is missing, and saves each answer."""
        while (question := self._next_question()) is not None:
            key, prompt, default = question
            commands: prompts.Commands = {"undo": self._undo, "help": partial(prompts.say, _HELP)}
            prompts.ask(prompt, partial(self._take, key, default=default), commands)
            if self._next_question() is not None:
                self._save()
        first_player = int(self._answers.get("first_player", 0))
        start = self._position()
        names = self._names[: start.players]
        return Record(start=start, first_player=first_player, title=title, names=names)

    def _next_question(self) -> tuple[str, str, str] | None:
        if "players" not in self._answers:
            return "players", "Players, 1 to 4 [1]", "1"
        players = int(self._answers["players"])
        questions = [
            (
                "hand",
                f"Your {checked_rules(players, self._rules).hand_limit_for(players)} cards",
                "",
            ),
            ("enemy", "The first enemy", ""),
        ]
        if players > 1:
            seats = entries.choice_of_seats(players, self._names)
            left = " (partner 1 is on your left)" * ("partner 1" in seats)
            questions.append(("first_player", f"Who starts, {seats}{left} [you]", "0"))
        return next((asked for asked in questions if asked[0] not in self._answers), None)

    def _take(self, key: str, line: str, default: str = "") -> None:
        text = line or default
        if key == "players":
            checked_rules(number := read_number(text, key), self._rules)
            self._check_table(number)
        elif key == "first_player":
            players = int(self._answers["players"])
            if (seat := entries.seat_of(text, players, self._names)) is None:
                choice = entries.choice_of_seats(players, self._names)
                raise InputError(key, f"{quoted(text)} is not at the table; name {choice}")
            text = str(seat)
        elif key == "hand":
            text = self._checked_hand(text)
        elif (enemy := read_enemy(text, key)) % RANKS != JACK:
            raise InputError(key, f"the first enemy is a Jack, not {quoted(text)} (rule S1)")
        else:
            text = str(enemy)
        self._answers[key] = text

    def _checked_hand(self, text: str) -> str:
        hand, players = distinct_cards(read_cards(text, "hand"), "hand"), self._position().players
        limit = checked_rules(players, self._rules).hand_limit_for(players)
        if len(hand) != limit:
            raise InputError("hand", f"you are dealt {limit} cards, not {len(hand)} (rule S2)")
        if royals := [card for card in hand if card % RANKS >= JACK]:
            raise InputError("hand", f"{format_cards(royals)} starts in the castle (rule S1)")
        view_of(replace(self._position(), hand=hand))
        return ",".join(map(str, hand))

    def _position(self) -> Position:
        fields = {key: text for key, text in self._answers.items() if key != "first_player"}
        return replace(read_fields({"enemy": str(_ANY_JACK)} | fields), rules=self._rules)

    def _undo(self) -> None:
        if not self._answers:
            raise InputError("", "there is nothing to undo")
        self._answers.popitem()

    def _save(self) -> None:
        rules = split_fields(str(Position(enemy=_ANY_JACK, rules=self._rules)))
        del rules["enemy"]
        fields = " ".join(f"{key}={text}" for key, text in (self._answers | rules).items())
        names = f"\nnames: {format_names(self._names)}" * bool(self._names)
        self._file.save_text(f"{UNFINISHED}\n{fields}{names}")
