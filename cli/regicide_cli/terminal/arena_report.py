"""The arena's figures, and their plain-text form."""

from collections.abc import Sequence
from dataclasses import asdict
from statistics import fmean
from typing import TYPE_CHECKING, Any

from regicide_cli.flags.deal_flags import house_rules, rule_flags
from regicide_engine.house_rules import OFFICIAL, Rules
from regicide_service.wording.figures import level_text
from regicide_solver.arena.sides import PEER_CAVEAT, Method, Side
from regicide_solver.levels import ADVISED, Levels
from regicide_solver.stats import (
    SIGNIFICANCE,
    Interval,
    less_luck,
    mcnemar,
    mean_interval,
    paired_difference,
    reliability,
    wilson,
)

if TYPE_CHECKING:
    from regicide_solver.arena.games import Result

FORMAT_VERSION = 1
FEWEST_GAMES_FOR_A_MEAN = 50
"""With fewer, the normal interval of the medal points is too narrow to print."""
_FEWEST_OF_EACH_RESULT = 5
"""Wins and losses, to fit anything to them."""
UNSETTLED = "unsettled"
_VERDICTS = {
    "first": "the first side is stronger",
    "second": "the second side is stronger",
    "level": "the sides are within {:g} points",
    UNSETTLED: "not settled; more --games may tell",
}

Figures = dict[str, Any]


def figures(
    sides: Sequence[tuple[Side, list["Result"]]],
    seeds: range,
    *,
    players: int,
    blurred: bool,
    rules: Rules = OFFICIAL,
    levels: Levels = ADVISED,
    sequential: Figures | None = None,
) -> Figures:
    """What `--json` prints. Each side comes with its results, deal by deal."""
    paired = len(sides) > 1 and all(side.method is not Method.PEER for side, _ in sides)
    return {
        "version": FORMAT_VERSION,
        "players": players,
        "blurred": blurred,
        "rules": house_rules(rules),
        "levels": asdict(levels),
        "games": len(seeds),
        "first_seed": seeds[0],
        "sides": [_side(side, results, solo=players == 1) for side, results in sides],
        "comparison": _comparison(sides, solo=players == 1) if paired else None,
        "sequential": sequential,
    }


def sequential_figures(gap: Interval | None, margin: float) -> Figures:
    """Where a sequential test stands. `margin` is the largest gap that does not matter."""
    if gap is None or (gap.low <= 0 <= gap.high and max(-gap.low, gap.high) > margin):
        verdict = UNSETTLED
    else:
        verdict = "first" if gap.low > 0 else "second" if gap.high < 0 else "level"
    return {"verdict": verdict, "margin": margin, "difference": gap and asdict(gap)}


def _adjusted(side: Side, results: list["Result"]) -> list[float] | None:
    """Each game's result without its luck, whose weight for a bot is fitted to its games."""
    if len(results) < FEWEST_GAMES_FOR_A_MEAN or any(result.luck is None for result in results):
        return None
    if not side.function:
        return [result.adjusted for result in results]
    won = [float(result.won) for result in results]
    if min(sum(won), len(won) - sum(won)) < _FEWEST_OF_EACH_RESULT:
        return None
    return less_luck(won, [result.luck or 0.0 for result in results])


def _adjusted_gaps(sides: Sequence[tuple[Side, list["Result"]]]) -> list[float] | None:
    """A side whose luck is not taken out counts with its plain results."""
    adjusted = [_adjusted(*side) for side in sides]
    first, second = (
        values or [float(result.won) for result in results]
        for values, (_, results) in zip(adjusted, sides, strict=True)
    )
    return [a - b for a, b in zip(first, second, strict=True)] if any(adjusted) else None


def _mean(values: list[float] | None) -> Figures | None:
    return asdict(mean_interval(values)) if values else None


def _side(side: Side, results: list["Result"], *, solo: bool) -> Figures:
    wins, is_peer = sum(result.won for result in results), side.method is Method.PEER
    promises = [(promise.chance, result.won) for result in results for promise in result.promises]
    decisions = max(1, sum(result.decisions for result in results))
    points = [result.medal_points for result in results]
    return {
        "name": side.name,
        "objective": side.objective.value,
        "weights": side.weights,
        "told_levels": side.is_told_levels,
        "wins": wins,
        "win_rate": asdict(wilson(wins, len(results))),
        "luck_adjusted_rate": _mean(_adjusted(side, results)),
        "mean_enemies": fmean(result.enemies_defeated for result in results),
        "mean_medal_points": fmean(points) if solo and not is_peer else None,
        "millis_per_move": 1000 * sum(result.seconds for result in results) / decisions,
        "calibration": asdict(reliability(promises)) if promises else None,
        "caveat": PEER_CAVEAT if is_peer else None,
    }


def _comparison(sides: Sequence[tuple[Side, list["Result"]]], *, solo: bool) -> Figures:
    (_, first), (_, second) = sides
    pairs = list(zip(first, second, strict=True))
    only_first = sum(a.won and not b.won for a, b in pairs)
    only_second = sum(b.won and not a.won for a, b in pairs)
    points = [a.medal_points - b.medal_points for a, b in pairs]
    return {
        "only_first_won": only_first,
        "only_second_won": only_second,
        "difference": asdict(paired_difference(only_first, only_second, len(first))),
        "luck_adjusted": _mean(_adjusted_gaps(sides)),
        "p_value": mcnemar(only_first, only_second),
        "medal_points": asdict(mean_interval(points)) if solo and len(points) > 1 else None,
    }


def text(report: Figures) -> str:
    """The same figures, for reading."""
    table = "Solo" if report["players"] == 1 else f"{report['players']} players"
    first, games = report["first_seed"], report["games"]
    heading = f"{table}, blurred view" if report["blurred"] else table
    for field, seats in (("own", "first seat"), ("partners", "partners")):
        if (level := report.get("levels", {}).get(field)) is not None:
            heading += f", {seats} at {level_text(level)}"
    parts = [f"{heading}, deal seeds {first} to {first + games - 1}"]
    if rules := report.get("rules"):
        parts[0] += f"\nHouse rules: {' '.join(rule_flags(rules))}"
    parts += [_side_text(side, games) for side in report["sides"]]
    if report["comparison"]:
        parts.append(_comparison_text(report["comparison"], games))
    if sequential := report.get("sequential"):
        parts.append(_sequential_text(sequential))
    return "\n\n".join(parts)


def _side_text(side: Figures, games: int) -> str:
    name = side["name"]
    name += "" if side["objective"] == "win" else f", for {side['objective']}"
    name += f", weights {side['weights']!r}" if side["weights"] else ""
    name += "" if side.get("told_levels", True) else ", not told the levels"
    lines = [
        f"{name}: won {side['wins']} of {games}, {_rate(side['win_rate'])}",
        f"  {side['mean_enemies']:.2f} enemies a game, {side['millis_per_move']:.1f} ms a move",
    ]
    if side["mean_medal_points"] is not None:
        lines[-1] += f", {side['mean_medal_points']:.2f} medal points a game"
    if rate := side.get("luck_adjusted_rate"):
        lines.append(f"  luck-adjusted: {_rate(rate)}")
    if calibration := side["calibration"]:
        lines.append(
            f"  predicted win rates were off by {100 * calibration['gap']:.1f} points; "
            f"Brier score {calibration['brier']:.3f}, "
            f"against {calibration['brier_of_overall_rate']:.3f} for a constant prediction"
        )
    if side["caveat"]:
        lines.append(f"  {side['caveat']}")
    return "\n".join(lines)


def _comparison_text(comparison: Figures, games: int) -> str:
    gap = comparison["difference"]
    lines = [
        f"Difference: {100 * gap['value']:+.1f} points{_verdict(gap, comparison['p_value'])}",
        f"  deals won by the first alone: {comparison['only_first_won']}; "
        f"by the second alone: {comparison['only_second_won']}",
    ]
    if gap := comparison.get("luck_adjusted"):
        verdict = "not significant" if gap["low"] <= 0 <= gap["high"] else "significant"
        lines.append(f"  luck-adjusted: {_points(gap)}, {verdict}")
    if points := comparison["medal_points"]:
        lines.append(f"  medal points a game: {points['value']:+.3f}")
        if games >= FEWEST_GAMES_FOR_A_MEAN:
            lines[-1] += f" (95% interval {points['low']:+.3f} to {points['high']:+.3f})"
    return "\n".join(lines)


def _sequential_text(sequential: Figures) -> str:
    verdict = _VERDICTS[sequential["verdict"]].format(100 * sequential["margin"])
    text = f"Sequential test: {verdict}: {_points(sequential['difference'])}"
    if sequential["verdict"] != UNSETTLED:
        text += "\n  The run stopped here. Only this interval allows for that."
    return text


def _rate(rate: Figures) -> str:
    return f"{rate['value']:.1%} (95% interval {rate['low']:.1%} to {rate['high']:.1%})"


def _points(gap: Figures) -> str:
    value, low, high = (f"{100 * gap[end]:+.1f}" for end in ("value", "low", "high"))
    return f"{value} points (95% interval {low} to {high})"


def _verdict(gap: Figures, p_value: float) -> str:
    """The test is exact and the interval is not, so the interval is left out if they disagree."""
    significant = p_value < SIGNIFICANCE
    if not significant and not gap["low"] <= 0 <= gap["high"]:
        return f", but too few deals were won by one side alone to tell (p = {p_value:.2g})"
    return (
        f" (95% interval {100 * gap['low']:+.1f} to {100 * gap['high']:+.1f}), "
        f"{'significant' if significant else 'not significant'} (p = {p_value:.2g})"
    )
