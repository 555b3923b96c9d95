import pytest

from regicide_engine import Position
from regicide_engine.position.view import view_of
from regicide_solver import Objective
from regicide_solver.network.calibration import Calibration, Kind, log_odds
from regicide_solver.search.chances import Forecast
from regicide_solver.search.objectives import task_for
from regicide_solver.search.ranking import RankedMove

SOLO = "hand=AS,4C,4S,6D,7H,8C,9D,10S enemy=JH"
TWO_PLAYERS = "players=2 hand=AS,4C,4S,6D,7H,8C,9D enemy=JH"
EVEN_CHANCE = RankedMove(
    move=0,
    wins=(0.5, 0.0, 0.0),
    fallback=(),
    error=0.02,
    gap_error=0.01,
    visits=100,
    reply=0,
    ends_game=False,
)


def errors(line, by_odds=0.0):
    """The reach of an even chance's range in log-odds, and the error of its gap."""
    view, _ = view_of(Position.parse(line))
    calibration = Calibration({Kind.WIN: (0.0, 0.0, by_odds)})
    forecast = Forecast(view, task_for(view, Objective.WIN), calibration, 360, share=1)
    ends, gap_error = forecast.doubt(EVEN_CHANCE, None, forecast.chance(EVEN_CHANCE, None))
    return log_odds(ends.high), gap_error


def test_a_calibration_stretches_the_errors_as_it_does_the_estimate():
    stretched = [1.9 * error for error in errors(TWO_PLAYERS)]
    assert errors(TWO_PLAYERS, by_odds=1.0) == pytest.approx(stretched)


def test_a_range_is_wider_with_partners():
    assert errors(TWO_PLAYERS)[0] > 1.5 * errors(SOLO)[0]


def test_a_medal_has_a_fit_of_its_own_under_house_rules():
    def gold_share(line):
        view, _ = view_of(Position.parse(line))
        calibration = Calibration({Kind.HOUSE_MEDAL: (1.0, 0.0, 0.0)})
        forecast = Forecast(view, task_for(view, Objective.WIN), calibration, 360, share=1)
        medals = forecast.medals(EVEN_CHANCE._replace(wins=(0.8, 0.4, 0.2)), None, 0.8)
        return log_odds(medals.gold / (medals.gold + medals.silver))

    assert gold_share(SOLO) == pytest.approx(0)
    assert gold_share(f"{SOLO} rules.set_limit=0") == pytest.approx(0.9)
