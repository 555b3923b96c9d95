"""The chart of a reviewed game's win probability.

Positions are percentages of the chart, so it fits any width while its text keeps its size.
"""

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple
from xml.etree.ElementTree import Element

from regicide_api.v1 import review_pb2
from regicide_cli.markup import element
from regicide_cli.review_words import ERRORS, MARKS, Reviewed, card_face, grade_name, move_text
from regicide_cli.terminal.render import percent

_GRID_STEPS = {0.9: 2, 0.8: 4, 0.7: 3, 0.5: 5, 0.0: 4}
"""By the chance at the chart's foot, which is the first of these that is below the whole line."""
_NARROWEST_LABEL = 5.0


class _Scale(NamedTuple):
    steps: int
    floor: float

    def x(self, step: float) -> float:
        return round(100 * step / self.steps, 2)

    def y(self, chance: float) -> float:
        return round(100 * (1 - chance) / (1 - self.floor), 2)


def chart(reviewed: Reviewed) -> Element:
    """Each decision is a drop by its loss, and luck is the slope from there to the next."""
    decisions, summary = reviewed.review.decisions, reviewed.review.summary
    points = [(0, summary.start_probability)]
    for step, decision in enumerate(decisions):
        points += [(step, _before(decision)), (step, decision.played_probability)]
    points.append((max(len(decisions), 1), summary.final_probability))
    lowest = min(chance for _, chance in points)
    scale = _Scale(points[-1][0], next(floor for floor in _GRID_STEPS if floor <= lowest))
    line = " ".join(f"{scale.x(step)},{scale.y(chance)}" for step, chance in points)
    ends = f"from {percent(summary.start_probability)} to {percent(summary.final_probability)}"
    return element(
        "svg.chart",
        element("title", f"{reviewed.chance_name} chance, move by move, {ends}"),
        _enemies(reviewed, scale),
        _grid(scale),
        element(
            "svg",
            element("polygon.area", points=f"0,100 {line} 100,100"),
            element("polyline.line", points=line),
            viewBox="0 0 100 100",
            preserveAspectRatio="none",
        ),
        (_mark(each, step, scale) for step, each in enumerate(decisions) if each.grade in MARKS),
    )


def _before(decision: review_pb2.Decision) -> float:
    return decision.played_probability + decision.loss


def _enemies(reviewed: Reviewed, scale: _Scale) -> Iterator[Element]:
    fights = groupby(decision.state.enemy for decision in reviewed.review.decisions)
    enemies, edges = [], [0]
    for enemy, moves in fights:
        enemies.append(enemy)
        edges.append(edges[-1] + len(list(moves)))
    for number, (enemy, (first, last)) in enumerate(zip(enemies, pairwise(edges), strict=True)):
        width, middle = scale.x(last - first), scale.x((first + last) / 2)
        if number % 2:
            yield element("rect.band", x=f"{scale.x(first)}%", width=f"{width}%", height="100%")
        tag = "text.enemy" + ".narrow" * (width < _NARROWEST_LABEL)
        yield element(tag, card_face(enemy), x=f"{middle}%", y="100%", dy=18)


def _grid(scale: _Scale) -> Iterator[Element]:
    steps = _GRID_STEPS[scale.floor]
    for chance in (scale.floor + (1 - scale.floor) * step / steps for step in range(steps + 1)):
        height = f"{scale.y(chance)}%"
        yield element("line.grid", x1=0, x2="100%", y1=height, y2=height)
        yield element("text.tick", f"{chance:.0%}", x=-10, y=height, dy=4)


def _mark(decision: review_pb2.Decision, step: int, scale: _Scale) -> Element:
    x, top = f"{scale.x(step)}%", f"{scale.y(_before(decision))}%"
    y = f"{scale.y(decision.played_probability)}%"
    label = f"Move {decision.turn + 1}, {move_text(decision.played)}: {grade_name(decision)}"
    return element(
        f"a.{grade_name(decision)}",
        element("title", label),
        element("line.drop", x1=x, x2=x, y1=top, y2=y) if decision.grade in ERRORS else None,
        element("circle.dot", cx=x, cy=y, r=9),
        element("text.mark", MARKS[decision.grade], x=x, y=y, dy=4),
        href=f"#move-{decision.turn + 1}",
    )
