"""What makes a deal easy or hard, in sentences."""

from collections.abc import Iterator, Sequence

from regicide_api.v1 import analysis_pb2
from regicide_engine.errors import counted
from regicide_service.wording.figures import percent

_TAVERN_VALUE, _TAVERN_DIAMONDS = 220, 10
_DIAMONDS_NAMED = 4


def facts(analysis: analysis_pb2.Analysis) -> Iterator[str]:
    opening, fair, unaided = analysis.opening, analysis.fair_play, analysis.unaided
    share, is_solo = len(opening.hand) / len(analysis.deal.tavern), analysis.players == 1
    diamonds = counted(opening.diamonds, "Diamond") if opening.diamonds else "no Diamond"
    held = f"hand has {diamonds} and is" if is_solo else f"hands have {diamonds} and are"
    yield (
        f"The opening {held} worth {opening.value}; the average is "
        f"{share * _TAVERN_DIAMONDS:.2g} and {share * _TAVERN_VALUE:.0f}."
    )
    first_enemy = analysis.deal.castle[0]
    if not opening.diamonds:
        yield "Without a Diamond, only a Jester can draw." if is_solo else "So nobody can draw."
    elif first_enemy == "JD":
        yield "The first enemy is JD, so Diamonds draw nothing until it falls."
    if draws := opening.diamond_draws[:_DIAMONDS_NAMED]:
        yield f"The next Diamonds in the tavern are at {', '.join(map(str, draws))} from the top."
    yield from _deadliest(fair.gold_losses, fair.games, "Fair play loses Gold")
    yield from _deadliest(fair.losses, fair.games, "Fair play is beaten")
    who = "A player" if is_solo else "A table"
    yield from _deadliest(unaided.losses, unaided.games, f"{who} at your level is beaten")


def _deadliest(losses: Sequence[analysis_pb2.Losses], games: int, what: str) -> Iterator[str]:
    if losses:
        most = max(losses, key=lambda loss: loss.games)
        yield f"{what} most often at {most.enemy}: in {percent(most.games / games)} of games."
