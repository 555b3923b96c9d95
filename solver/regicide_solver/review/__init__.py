"""Goes over a recorded game: what each move gave up, and how much of the result was luck."""

from regicide_engine.record.fields import Outcome
from regicide_solver.review.findings import Decision, Grade, Review, Summary, Swing
from regicide_solver.review.reviewer import review_game, stream_review

__all__ = [
    "Decision",
    "Grade",
    "Outcome",
    "Review",
    "Summary",
    "Swing",
    "review_game",
    "stream_review",
]
