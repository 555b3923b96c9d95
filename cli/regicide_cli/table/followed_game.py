"""The dialogue of `assist`: a game with real cards, one question at a time."""

from regicide_cli.files.record_files import RecordFile
from regicide_cli.table.dialogue import Dialogue
from regicide_cli.table.hints import Hints
from regicide_cli.table.opening import Opening
from regicide_cli.terminal import entries, prompts
from regicide_engine import Follower, InputError, Record, Turn
from regicide_engine.cards import format_cards
from regicide_engine.errors import within
from regicide_engine.record.fields import Outcome
from regicide_engine.record.moment import Fact, Need
from regicide_service.wording.moves import move_name, question


class FollowedGame(Dialogue):
    HELP = """\
Enter      make the move in brackets
8C, AS 5D  play these cards, or discard them when an attack is due (at once or one by one)
yield      play nothing, and take the attack
jester     play the Jester (X); in a solo game, flip one
lost       give up, or a partner cannot pay the attack
hint       show the best moves, if they are not in sight
moves      rank every move
piles      show the table, the discard pile and the tavern
undo       take back the last entry
quit       stop; the game is saved, and the same command resumes it"""

    def __init__(self, record: Record, file: RecordFile, hints: Hints, opening: Opening) -> None:
        with within("record"):
            super().__init__(Follower(record), file, hints)
        self._opening = opening

    def run(self, *, asks_healed: bool) -> None:
        """Until `prompts.Quit` is raised."""
        while True:
            if needs := [
                need for need in self._follower.needs if asks_healed or not need.is_optional
            ]:
                self._ask_fact(needs[0])
                continue
            self._tell_new_turns()
            if self._follower.outcome is Outcome.UNFINISHED:
                self._ask_move()
            else:
                self._tell_result()
                self._ask("Enter to finish, or undo", _finish)

    def _enter(self, turns: list[Turn]) -> None:
        self._follower.enter(*turns)

    def _lose(self) -> None:
        self._follower.lose()

    def _ask_fact(self, need: Need) -> None:
        step = self._follower.steps[-1]
        prompt = question(need, step.turn)
        if need.fact is Fact.REVEALED:
            prompt += f" ({format_cards(need.cards)})"
        if need.fact is Fact.HEALED:
            prompt += ", or 'left' and those that stayed [skip]"
            if pile := step.before.position().discard:
                prompts.say(f"The discard pile held {format_cards(pile)}")

        def enter(line: str) -> None:
            if need.is_optional and line.lower() in ("", "skip"):
                self._follower.tell()
            else:
                self._follower.amend(entries.with_fact(line, step, need))

        self._ask(prompt, enter)

    def _undo(self) -> None:
        record = self._follower.record
        if not self._follower.undo():
            self._opening.reopen(record)
            self._follower = Follower(self._opening.ask(record.title))
        if len(self._follower.steps) < len(record.turns):
            print(f"Took back: {move_name(record.turns[-1].move)}")
        self._turns_told = max(0, len(self._follower.steps) - 1)


def _finish(line: str) -> None:
    if line:
        raise InputError("", "the game is over; press Enter, or type undo")
    raise prompts.Quit
