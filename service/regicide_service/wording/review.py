"""The words and figures that a review's table and its page have in common."""

from collections import Counter
from dataclasses import dataclass

from regicide_api.v1 import review_pb2, solver_pb2
from regicide_engine.errors import counted, printable
from regicide_engine.kernel.constants import ENEMIES
from regicide_service.wording.figures import chance_name, level_text, percent, points, who_plays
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
_STAKES = {review_pb2.STAKE_SILVER: " of Silver+", review_pb2.STAKE_GOLD: " of Gold"}
_CAUSES = {
    "draws": "draws",
    "heals": "Hearts' shuffles",
    "enemies": "the order of enemies",
    "partners": "partners' turns",
    "drift": "the search's drift",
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
        return counted(counts.total(), "choice") + f": {told}" * bool(told)

    @property
    def account(self) -> list[tuple[str, str]]:
        """The start, skill and luck add up to the last."""
        summary = self.review.summary
        is_open = summary.cut_short or summary.outcome == review_pb2.GAME_OUTCOME_UNFINISHED
        return [
            ("Start", percent(summary.start_probability)),
            ("Skill", points(summary.skill)),
            ("Luck", points(summary.luck)),
            ("Now" if is_open else "Result", percent(summary.final_probability)),
        ]

    @property
    def level(self) -> str:
        """Empty if there is no estimate."""
        summary = self.review.summary
        if not summary.HasField("estimated_level"):
            return ""
        ends = summary.estimated_level_range
        return f"{level_text(summary.estimated_level)} (range {ends.low:.0%} to {ends.high:.0%})"

    @property
    def graded_for(self) -> str:
        players = self.request.record.start.players or 1
        return who_plays(self.review.summary.levels, players) or "following the hints"

    @property
    def has_par(self) -> bool:
        """Whether skill is counted from what the own level usually gives up."""
        return self.review.summary.levels.HasField("own")

    @property
    def causes(self) -> list[tuple[str, str]]:
        """The parts of the luck that are not nothing."""
        luck = self.review.summary.luck_by_cause
        parts = ((words, points(getattr(luck, cause))) for cause, words in _CAUSES.items())
        return [(words, figure) for words, figure in parts if figure != "0.0"]

    def cost(self, decision: review_pb2.Decision) -> str:
        """What a move gave up of what it is graded by."""
        if decision.stake == review_pb2.STAKE_MEDAL_POINTS:
            return f"{decision.stake_lost:.2f} medal points"
        lost = decision.stake_lost
        stake = "" if lost == decision.loss else _STAKES.get(decision.stake, " of the win")
        return f"{100 * lost:.1f} points{stake}"

    @property
    def worst(self) -> review_pb2.Decision | None:
        summary = self.review.summary
        turn = summary.worst_turn if summary.HasField("worst_turn") else None
        return next((each for each in self.review.decisions if each.turn == turn), None)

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


def loss_text(decision: review_pb2.Decision) -> str:
    """In percentage points or, with `mp`, in medal points. Empty for the best move."""
    if decision.played == decision.best:
        return ""
    is_medals = decision.stake == review_pb2.STAKE_MEDAL_POINTS
    return f"{decision.stake_lost:.2f}mp" if is_medals else f"{100 * decision.stake_lost:.1f}"


def swing_text(swing: review_pb2.Swing) -> str:
    events = [*swing.events[:_MOST_EVENTS], *["..."] * (len(swing.events) > _MOST_EVENTS)]
    return f"Move {swing.turn + 1}: {'; '.join(events)}"
