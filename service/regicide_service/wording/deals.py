"""What makes a deal easy or hard, in sentences."""

from collections.abc import Iterator, Sequence

from regicide_api.v1 import analysis_pb2
from regicide_engine.errors import counted
from regicide_service.wording.figures import percent

_MEAN_CARD, _DIAMONDS_SHARE = 5.5, 0.25
_DIAMONDS_NAMED = 4


def facts(analysis: analysis_pb2.Analysis) -> Iterator[str]:
    opening, fair, unaided = analysis.opening, analysis.fair_play, analysis.unaided
    held = len(opening.hand)
    diamonds = counted(opening.diamonds, "Diamond") if opening.diamonds else "no Diamond"
    yield (
        f"The opening hand has {diamonds} and is worth {opening.value}; the average is "
        f"{held * _DIAMONDS_SHARE:g} and {held * _MEAN_CARD:g}."
    )
    first_enemy = analysis.deal.castle[0]
    if not opening.diamonds:
        yield "Without a Diamond, only a Jester can draw."
    elif first_enemy == "JD":
        yield "The first enemy is JD, so Diamonds draw nothing until it falls."
    if draws := opening.diamond_draws[:_DIAMONDS_NAMED]:
        yield f"The next Diamonds in the tavern are at {', '.join(map(str, draws))} from the top."
    yield from _deadliest(fair.gold_losses, fair.games, "Fair play loses Gold")
    yield from _deadliest(fair.losses, fair.games, "Fair play is beaten")
    yield from _deadliest(unaided.losses, unaided.games, "A player at your level is beaten")


def _deadliest(losses: Sequence[analysis_pb2.Losses], games: int, what: str) -> Iterator[str]:
    if losses:
        most = max(losses, key=lambda loss: loss.games)
        yield f"{what} most often at {most.enemy}: in {percent(most.games / games)} of games."
