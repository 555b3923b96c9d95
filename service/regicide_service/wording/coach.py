"""What the coach says."""

from collections.abc import Sequence

from regicide_engine import Move
from regicide_engine.errors import counted
from regicide_solver.advice import Objective
from regicide_solver.coach import trend
from regicide_solver.coach.habits import FEWEST_GAMES, Habit
from regicide_solver.coach.notes import Notes
from regicide_solver.coach.setter import Try
from regicide_solver.levels import SOLVER, level_name
from regicide_solver.reasons.lines import doing

_STAKES = {Objective.GOLD: "of Gold", Objective.SILVER: "of Silver or better"}


def verdict(games: Sequence[Notes], habits: Sequence[Habit], needed: int) -> str:
    played = counted(len(games), "game")
    if needed:
        more = f"{needed} more" if needed < FEWEST_GAMES else str(needed)
        text = f"Not yet: play {more} game{'s' * (needed > 1)} before habits can show."
        is_partial = len(games) + needed > FEWEST_GAMES
        return (
            text + " Hinted moves do not count, and an unfinished game counts in part." * is_partial
        )
    if not habits:
        return f"No habit stands out in your {played}."
    which = "This habit costs" if len(habits) == 1 else "These habits cost"
    return f"{which} you most in your {played}. A point is 1% of a regular player's chance to win."


def habit_sentence(habit: Habit, games: int) -> str:
    times = habit.times_per_game
    often = f"{times:.1f} times a game" if times >= 1 else f"{round(10 * times)} times in ten games"
    cost = _points(habit.cost_per_game)
    return f"Costs {cost} a game. It came up {often}, in {habit.games} of {games} games."


def table_title(players: int) -> str:
    return ("Solo", "Two players", "Three players", "Four players")[players - 1]


def level_sentence(table: trend.TableLevel) -> str:
    if table.level is None or table.range is None:
        return f"Not yet: a level needs {trend.FEWEST_GAMES} whole games without hints."
    name, count = level_name(table.level), min(table.games, trend.LATEST_GAMES)
    who = "you would win" if table.players == 1 else "a table of players like you would win"
    text = (
        f"Near {'the ' * (name == SOLVER)}{name}: by your last {counted(count, 'game')}, {who} "
        f"about {table.level:.0%} ({100 * table.range.low:.0f} to {table.range.high:.0%})."
    )
    if table.change is None:
        return text + " No clear trend yet." * bool(table.trend)
    way = "Up" if table.change > 0 else "Down"
    return f"{text} {way} {_points(abs(table.change))} on your earlier games."


def try_sentence(found: Try, move: Move, answers: Sequence[Move], reason: str) -> str:
    """`reason` is for the first answer."""
    if found.solved:
        return (
            reason
            if move == answers[0]
            else f"That is as good as {doing(answers[0])}. {reason}".strip()
        )
    stake = _STAKES.get(found.stake, "to win")
    cost = f"gives up about {_points(found.lost)} of the chance {stake}."
    return f"{found.why} That {cost}" if found.why else f"It breaks no simple rule, but it {cost}"


def _points(chance: float) -> str:
    return counted(max(round(100 * chance), 1), "point")
