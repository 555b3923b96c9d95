import pytest

from regicide_cli import arena_report


@pytest.mark.parametrize(
    ("games", "interval"), [(49, ""), (50, " (95% interval +0.100 to +0.700)")]
)
def test_medal_points_have_an_interval_only_with_enough_games(games, interval):
    comparison = {
        "only_first_won": 4,
        "only_second_won": 0,
        "difference": {"value": 0.08, "low": -0.01, "high": 0.16},
        "p_value": 0.125,
        "medal_points": {"value": 0.4, "low": 0.1, "high": 0.7},
    }
    run = {"players": 1, "blurred": False, "first_seed": 1, "games": games, "sides": []}
    printed = arena_report.text(run | {"comparison": comparison})
    assert printed.endswith(f"medal points a game: +0.400{interval}")
