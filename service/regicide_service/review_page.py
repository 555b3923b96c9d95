"""A review as one HTML page, which has no script and loads nothing. `templates/` lays it out."""

import re
from itertools import groupby

from jinja2 import Environment, PackageLoader, StrictUndefined

from regicide_api.v1 import game_pb2
from regicide_engine import Card
from regicide_engine.errors import counted
from regicide_engine.words import move_words
from regicide_service.wire.game import read_move, read_state
from regicide_service.wording import review
from regicide_service.wording.figures import percent, points
from regicide_service.wording.moves import deeds

_CARD = re.compile(r"\b((?:10|[2-9AJQK])[CDHS])\b")
_GRID_STEPS = {0.9: 2, 0.8: 4, 0.7: 3, 0.5: 5, 0.0: 4}
"""By the chance at the chart's foot, which is the first of these that is below the whole line."""


class _Chart:
    """Each decision is a drop by its loss, and luck is the slope from there to the next.

    Positions are percentages of the chart, so it fits any width while its text keeps its size.
    """

    def __init__(self, reviewed: review.Reviewed) -> None:
        decisions, summary = reviewed.review.decisions, reviewed.review.summary
        self._steps = max(len(decisions), 1)
        self.line = [(0, summary.start_probability)]
        for step, decision in enumerate(decisions):
            played = decision.played_probability
            self.line += [(step, played + decision.loss - decision.usual_loss), (step, played)]
        self.line.append((self._steps, summary.final_probability))
        lowest = max(min(chance for _, chance in self.line), 0.0)
        self._floor, steps = next(grid for grid in _GRID_STEPS.items() if grid[0] <= lowest)
        self.grid = [self._floor + (1 - self._floor) * step / steps for step in range(steps + 1)]
        fights = groupby(range(len(decisions)), lambda step: decisions[step].state.enemy)
        self.fights = [(enemy, list(moves)) for enemy, moves in fights]

    def x(self, step: float) -> float:
        return round(100 * step / self._steps, 2)

    def y(self, chance: float) -> float:
        return round(100 * (1 - chance) / (1 - self._floor), 2)


def page(reviewed: review.Reviewed) -> str:
    """In ASCII, so that it survives any encoding."""
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters.update(
        percent=percent, points=points, counted=counted, move=_move, split_at_cards=_CARD.split
    )
    templates.globals.update(words=review, figures=_standing, deeds=_deeds)
    html = templates.get_template("review.html").render(reviewed=reviewed, chart=_Chart(reviewed))
    return html.encode("ascii", "xmlcharrefreplace").decode()


def _move(move: game_pb2.Move) -> str:
    return move_words(read_move(move))


def _deeds(move: game_pb2.Move, effects: game_pb2.Effects, enemy: str) -> str:
    return ", ".join(deeds(read_move(move), effects, Card.parse(enemy)))


def _standing(state: game_pb2.GameState) -> str:
    position = read_state(state)
    return (
        f"{position.health_left} health, attack {position.attack_due}"
        + ", no longer immune" * position.immunity_cancelled
    )
