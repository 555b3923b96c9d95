"""The arena's figures, and their plain-text form."""

from collections.abc import Sequence
from dataclasses import asdict
from statistics import fmean
from typing import TYPE_CHECKING, Any

from regicide_solver.rates import mcnemar, paired_difference, reliability, wilson

if TYPE_CHECKING:
    from regicide_solver.arena import Result, Table

FORMAT_VERSION = 1
SIGNIFICANCE = 0.05

Figures = dict[str, Any]


def figures(table: "Table", seeds: range, sides: Sequence[tuple[str, list["Result"]]]) -> Figures:
    """What `--json` prints. Each side is a name and its results, deal by deal."""
    medals = table.players == 1
    return {
        "version": FORMAT_VERSION,
        "players": table.players,
        "objective": table.objective.value,
        "blurred": table.blurred,
        "games": len(seeds),
        "first_seed": seeds[0],
        "sides": [_side(name, results, medals=medals) for name, results in sides],
        "comparison": _comparison(sides[0][1], sides[1][1]) if len(sides) > 1 else None,
    }


def _side(name: str, results: list["Result"], *, medals: bool) -> Figures:
    wins = sum(result.won for result in results)
    promises = [(promise.chance, result.won) for result in results for promise in result.promises]
    decisions = max(1, sum(result.decisions for result in results))
    return {
        "name": name,
        "wins": wins,
        "win_rate": asdict(wilson(wins, len(results))),
        "mean_enemies": fmean(result.enemies_defeated for result in results),
        "mean_medal_points": fmean(result.medal_points for result in results) if medals else None,
        "millis_per_move": 1000 * sum(result.seconds for result in results) / decisions,
        # The promise is about play with search, so the network alone is not held to it.
        "calibration": asdict(reliability(promises)) if promises and name != "network" else None,
    }


def _comparison(first: list["Result"], second: list["Result"]) -> Figures:
    only_first = sum(a.won and not b.won for a, b in zip(first, second, strict=True))
    only_second = sum(b.won and not a.won for a, b in zip(first, second, strict=True))
    return {
        "only_first_won": only_first,
        "only_second_won": only_second,
        "difference": asdict(paired_difference(only_first, only_second, len(first))),
        "p_value": mcnemar(only_first, only_second),
    }


def text(report: Figures) -> str:
    """The same figures, for reading."""
    table = "Solo" if report["players"] == 1 else f"{report['players']} players"
    first, games = report["first_seed"], report["games"]
    heading = f"{table}, objective {report['objective']}, "
    heading += "blurred view, " if report["blurred"] else ""
    parts = [f"{heading}deal seeds {first} to {first + games - 1}"]
    parts += [_side_text(side, games) for side in report["sides"]]
    if report["comparison"]:
        parts.append(_comparison_text(report["comparison"]))
    return "\n\n".join(parts)


def _side_text(side: Figures, games: int) -> str:
    rate = side["win_rate"]
    lines = [
        f"{side['name']}: won {side['wins']} of {games}, {rate['value']:.1%} "
        f"(95% interval {rate['low']:.1%} to {rate['high']:.1%})",
        f"  {side['mean_enemies']:.2f} enemies a game, {side['millis_per_move']:.1f} ms a move",
    ]
    if side["mean_medal_points"] is not None:
        lines[-1] += f", {side['mean_medal_points']:.2f} medal points a game"
    if calibration := side["calibration"]:
        lines.append(
            f"  promises were off by {100 * calibration['gap']:.1f} points; "
            f"Brier score {calibration['brier']:.3f}, "
            f"against {calibration['brier_of_overall_rate']:.3f} for a constant promise"
        )
    return "\n".join(lines)


def _comparison_text(comparison: Figures) -> str:
    gap = comparison["difference"]
    return (
        f"Difference: {100 * gap['value']:+.1f} points{_verdict(gap, comparison['p_value'])}\n"
        f"  deals won by the first alone: {comparison['only_first_won']}; "
        f"by the second alone: {comparison['only_second_won']}"
    )


def _verdict(gap: Figures, p_value: float) -> str:
    """The test is exact and the interval is not, so the interval is left out if they disagree."""
    significant = p_value < SIGNIFICANCE
    if not significant and not gap["low"] <= 0 <= gap["high"]:
        return f", but too few deals were won by one side alone to tell (p = {p_value:.2g})"
    return (
        f" (95% interval {100 * gap['low']:+.1f} to {100 * gap['high']:+.1f}), "
        f"{'significant' if significant else 'not significant'} (p = {p_value:.2g})"
    )
