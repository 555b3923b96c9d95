"""A picture of a batch: its best medals, and how fair play's success varies among its deals."""

import io

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from regicide_cli.batch.summary import Summary
from regicide_cli.terminal.analysis_report import fair_budget

_COLOURS = {
    "gold": "#d4a017",
    "silver": "#9aa0a6",
    "bronze": "#a9652f",
    "unwinnable": "#333333",
    "unknown": "#7aa6d6",
}
_PANEL_INCHES = (5.5, 3.8)
_MOST_BARS = 25


def draw(summary: Summary, file_format: str) -> bytes:
    """A bare `Figure` needs no display."""
    draws = [_draw_medals] * summary.is_solo
    draws += [_draw_fair_play] * (summary.budget.fair_games > 0 or not draws)
    panels, players = len(draws), summary.conditions.players
    width, height = _PANEL_INCHES
    figure = Figure(figsize=(width * panels, height), dpi=150, layout="constrained")
    figure.suptitle(
        f"{summary.deals:,} " + ("solo deals" if summary.is_solo else f"deals for {players}")
    )
    for place, draw_panel in enumerate(draws, 1):
        draw_panel(axes := figure.add_subplot(1, panels, place), summary)
        axes.set_ylabel("Deals")
        axes.yaxis.set_major_locator(MaxNLocator(integer=True))
        axes.spines[["top", "right"]].set_visible(False)
    picture = io.BytesIO()
    figure.savefig(picture, format=file_format)
    return picture.getvalue()


def _draw_medals(axes: Axes, summary: Summary) -> None:
    counts = [summary.results[name] for name in _COLOURS]
    bars = axes.bar([name.title() for name in _COLOURS], counts, color=list(_COLOURS.values()))
    axes.bar_label(bars, [f"{count:,}" for count in counts])
    axes.set(title="Open cards (a ceiling)", xlabel="Best result found")
    axes.margins(y=0.1)


def _draw_fair_play(axes: Axes, summary: Summary) -> None:
    games = summary.budget.fair_games
    deals = summary.deals_by_fair_gold if summary.is_solo else summary.deals_by_fair_wins
    axes.hist(
        list(deals),
        weights=list(deals.values()),
        bins=min(games + 1, _MOST_BARS),
        range=(-0.5, games + 0.5),
        rwidth=0.9,
        color=_COLOURS["gold"],
    )
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    budget = fair_budget(games, summary.budget.fair_simulations)
    axes.set(title="Fair play", xlabel=f"Games won{' with Gold' * summary.is_solo} ({budget})")
