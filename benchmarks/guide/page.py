"""Writes the guide as a page of the manual."""

from pathlib import Path

from regicide_solver.guide.text import Guide, Maxim
from regicide_solver.stats import Interval

PAGE = Path(__file__).parents[2] / "docs" / "guide.md"


def page_of(guide: Guide) -> str:
    solo, two, three, four = (f"{rate.value:.0%}" for rate in guide.win_rates)
    parts = [
        "# A strategy guide",
        f"These maxims come from the solver's play. They win {solo} of solo games, and {two}, "
        f"{three} and {four} with two, three and four players.",
        guide.intro,
        "Each maxim has a [position](notation.md) to try with `regicide hint`, and a worth: the "
        "points of win rate lost without it, in solo or (from 13) with three players. Intervals "
        f"are 95%, from `benchmarks.guide` on {guide.games:,} deals.",
    ]
    for section in guide.sections:
        parts += [f"## {section.title}", section.note, "\n".join(map(_item, section.maxims))]
    sayings = (
        f"- **{each.title}** ({_points(each.gain, '+')}). {each.verdict}"
        for each in guide.usual_advice
    )
    parts += [
        "## The usual advice",
        "Solo points gained by obeying it whenever you can stay alive:",
        "\n".join(sayings),
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def _item(maxim: Maxim) -> str:
    return (
        f"{maxim.number}. **{maxim.title}** {maxim.text} ({_points(maxim.worth)})\\\n"
        f"    `{maxim.position}`: {maxim.answer}"
    )


def _points(share: Interval, sign: str = "") -> str:
    return f"{100 * share.value:{sign}z.1f}±{50 * (share.high - share.low):.1f}"
