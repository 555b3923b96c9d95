"""The words and figures that a review's table and its page have in common."""

from collections import Counter
from dataclasses import dataclass

from regicide_api.v1 import review_pb2, solver_pb2
from regicide_engine.errors import counted, printable
from regicide_engine.kernel.constants import ENEMIES
from regicide_engine.words import capital
from regicide_service.wording.figures import chance_name, percent, points, who_plays
from regicide_service.wording.moves import result

ERRORS = (review_pb2.GRADE_BLUNDER, review_pb2.GRADE_MISTAKE, review_pb2.GRADE_INACCURACY)
MARKS = {
    review_pb2.GRADE_BLUNDER: "??",
    review_pb2.GRADE_MISTAKE: "?",
    review_pb2.GRADE_INACCURACY: "?!",
    review_pb2.GRADE_GREAT: "!",
}
"""As in chess."""
_PLURALS = {"inaccuracy": "inaccuracies", "blunder": "blunders", "mistake": "mistakes"}
_STAKES = {review_pb2.STAKE_SILVER: "Silver+", review_pb2.STAKE_GOLD: "Gold"}
_CAUSES = {
    "draws": "draws",
    "heals": "Hearts' shuffles",
    "enemies": "the order of enemies",
    "partners": "partners' turns",
}
_NOTABLE_SWING = 0.03
_MOST_SWINGS = 3
_MOST_EVENTS = 6


@dataclass(frozen=True, slots=True)
class Reviewed:
    """A review, with the request that it answers."""

    request: solver_pb2.ReviewGameRequest
    review: review_pb2.GameReview

    @property
    def title(self) -> str:
        return printable(" ".join(self.request.record.title.split()))

    @property
    def chance_name(self) -> str:
        return chance_name(self.request.objective)

    @property
    def outcome(self) -> str:
        summary = self.review.summary
        if summary.outcome == review_pb2.GAME_OUTCOME_UNFINISHED:
            return f"Unfinished, with {summary.enemies_defeated} of {ENEMIES} enemies defeated"
        players = self.request.record.start.players
        return result(summary.enemies_defeated, summary.jesters_used, players)

    @property
    def tally(self) -> str:
        counts = Counter(grade_name(decision.grade) for decision in self.review.decisions)
        grades = ("great", "best", "good", "inaccuracy", "mistake", "blunder")
        told = ", ".join(
            f"{counts[name]} {_PLURALS.get(name, name) if counts[name] > 1 else name}"
            for name in grades
            if counts[name]
        )
        hinted = sum(decision.hinted for decision in self.review.decisions)
        on_hints = f" ({hinted} on a hint)" * bool(hinted)
        return counted(counts.total(), "choice") + on_hints + f": {told}" * bool(told)

    @property
    def is_table(self) -> bool:
        """Whether several seats are judged."""
        return len(self.review.summary.players) > 1

    def who(self, decision: review_pb2.Decision) -> str:
        """Empty unless several seats are judged."""
        names = {player.seat: player.name for player in self.review.summary.players}
        return capital(names[decision.seat]) if self.is_table else ""

    @property
    def account(self) -> list[tuple[str, str, str]]:
        """Each figure has a name and a meaning."""
        summary = self.review.summary
        is_open = summary.cut_short or summary.outcome == review_pb2.GAME_OUTCOME_UNFINISHED
        given_away = sum(player.given_away for player in summary.players)
        return [
            ("Start", percent(summary.start_probability), "the chance at the first turn"),
            ("Skill", points(-given_away), "points that errors gave away; 0 is the best"),
            ("Luck", points(summary.luck), "points won or lost by what came to light"),
            ("Now" if is_open else "Result", percent(summary.final_probability), "where it ends"),
        ]

    @property
    def players(self) -> list[str]:
        """On each seat that chose without a hint."""
        told = []
        for player in self.review.summary.players:
            if player.HasField("estimated_level"):
                ends, lost = player.estimated_level_range, round(100 * player.given_away)
                errors = f"gave away {counted(lost, 'point')}, and " * self.is_table
                told.append(
                    f"{capital(player.name)} {errors}chose like a player who wins "
                    f"{player.estimated_level:.0%} of games ({ends.low:.0%} to {ends.high:.0%})."
                )
        return told

    @property
    def graded_for(self) -> str:
        players = self.request.record.start.players or 1
        return who_plays(self.review.summary.levels, players) or "play that follows the hints"

    @property
    def causes(self) -> list[tuple[str, str]]:
        """The parts of the luck that are not nothing."""
        luck = self.review.summary.luck_by_cause
        causes = _CAUSES | {"partners": "the other hands"} if self.is_table else _CAUSES
        parts = ((words, points(getattr(luck, cause))) for cause, words in causes.items())
        return [(words, figure) for words, figure in parts if figure != "0"]

    def loss(self, decision: review_pb2.Decision) -> str:
        """The points that an error is graded by, and of what if that is not the usual chance."""
        stake = _STAKES.get(decision.stake, "Win")
        lost = f"{100 * decision.stake_lost:.0f}" + f" {stake}" * (stake != self.chance_name)
        return lost if decision.grade in ERRORS else ""

    @property
    def biggest_swings(self) -> list[review_pb2.Swing]:
        """In the order of play."""
        swings = self.review.summary.swings
        notable = [
            swing for swing in swings if swing.events and abs(swing.change) >= _NOTABLE_SWING
        ]
        biggest = sorted(notable, key=lambda swing: -abs(swing.change))[:_MOST_SWINGS]
        return sorted(biggest, key=lambda swing: swing.turn)

    @property
    def notes(self) -> list[str]:
        summary = self.review.summary
        notes = list(summary.warnings)
        if summary.cut_short:
            notes.append("The server cut the review short, so later moves are not judged.")
        return notes


def grade_name(grade: review_pb2.Grade.ValueType) -> str:
    """A grade of a later release reads as good."""
    known = grade if grade in review_pb2.Grade.values() else review_pb2.GRADE_GOOD
    return review_pb2.Grade.Name(known).removeprefix("GRADE_").lower()


def swing_text(swing: review_pb2.Swing) -> str:
    events = [*swing.events[:_MOST_EVENTS], *["..."] * (len(swing.events) > _MOST_EVENTS)]
    return f"Move {swing.turn + 1}: {'; '.join(events)}"
