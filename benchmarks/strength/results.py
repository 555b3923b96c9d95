"""What is kept of each line's games, and the file that holds it."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import fmean

from benchmarks.strength.lines import Line
from benchmarks.strength.play import Game
from regicide_solver import Objective
from regicide_solver.arena.sides import Method
from regicide_solver.stats import Bin, Interval, Reliability, mean_interval, reliability, wilson

FORMAT_VERSION = 1


@dataclass(frozen=True, slots=True, kw_only=True)
class Summary:
    """`won` and `points` have a digit for each deal, so that two lines can be paired."""

    line: Line
    machine: str
    """Empty for a line with no time limit, which every machine plays alike."""
    won: str
    points: str
    mean_enemies: float
    millis_per_move: float
    calibration: Reliability | None
    adjusted: Interval | None
    """The luck-adjusted rate."""

    @property
    def rate(self) -> Interval:
        return wilson(self.won.count("1"), len(self.won))


Results = dict[Line, Summary]


def by_machine(results: Results) -> dict[str, Results]:
    """The lines that may be compared: one machine's, and those with no time limit."""
    return {
        machine: {line: each for line, each in results.items() if each.machine in ("", machine)}
        for machine in sorted({each.machine for each in results.values()} - {""})
    }


def summarise(line: Line, games: Sequence[Game], machine: str) -> Summary:
    promises = [(chance, game["won"]) for game in games for chance in game["promises"]]
    adjusted = [game["adjusted"] for game in games]
    decisions = sum(game["decisions"] for game in games)
    return Summary(
        line=line,
        machine=machine if line.millis else "",
        won="".join(str(int(game["won"])) for game in games),
        points="".join(str(game["points"]) for game in games),
        mean_enemies=fmean(game["enemies"] for game in games),
        millis_per_move=1000 * sum(game["seconds"] for game in games) / decisions,
        calibration=reliability(promises) if promises else None,
        adjusted=None if None in adjusted else mean_interval(adjusted),
    )


def save(path: Path, results: Results) -> None:
    rows = [asdict(results[line]) for line in sorted(results, key=lambda line: line.key)]
    listed = ",\n".join(json.dumps(row, default=lambda member: member.value) for row in rows)
    path.write_text(f'{{"version": {FORMAT_VERSION}, "lines": [\n{listed}\n]}}\n')


def load(path: Path) -> Results:
    results = {}
    for row in json.loads(path.read_text())["lines"] if path.exists() else ():
        fields, fit = row["line"], row["calibration"]
        kinds = {"objective": Objective(fields["objective"]), "method": Method(fields["method"])}
        line = Line(**fields | kinds)
        if fit is not None:
            fit = Reliability(**fit | {"bins": tuple(Bin(**each) for each in fit["bins"])})
        adjusted = row["adjusted"] and Interval(**row["adjusted"])
        results[line] = Summary(**row | {"line": line, "calibration": fit, "adjusted": adjusted})
    return results
