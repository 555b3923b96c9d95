"""Writes the guide as a page of the manual."""

from pathlib import Path

from regicide_solver.guide.text import Guide, Maxim
from regicide_solver.stats import Interval

PAGE = Path(__file__).parents[2] / "docs" / "guide.md"


def page_of(guide: Guide) -> str:
    solo, two, three, four = (f"{rate.value:.0%}" for rate in guide.win_rates)
    parts = [
        "# A strategy guide",
        f"These maxims win {solo} of solo games; {two}, {three} and {four} with two, three and "
        f"four players. Figures are win-rate points lost without each, with 95% intervals "
        f"(`benchmarks.guide`, {guide.games:,} deals). Try the positions with `regicide hint`.",
        guide.intro,
    ]
    for section in guide.sections:
        parts += [f"## {section.title}", section.note, "\n".join(map(_item, section.maxims))]
    sayings = (
        f"- **{each.title}** {_points(each.gain, '+')}. {each.verdict}"
        for each in guide.usual_advice
    )
    parts += ["## The usual advice", "Gains when it overrules the maxims:", "\n".join(sayings)]
    return "\n\n".join(filter(None, parts)) + "\n"


def _item(maxim: Maxim) -> str:
    return (
        f"{maxim.number}. **{maxim.title}** {maxim.text} *{_points(maxim.worth)}*\\\n"
        f"    `{maxim.position}`: {maxim.answer}"
    )


def _points(share: Interval, sign: str = "") -> str:
    value, low, high = (f"{100 * each:{sign}z.0f}" for each in (share.value, share.low, share.high))
    return f"{value} ({low}…{high})"
