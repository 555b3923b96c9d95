"""coach.proto: the strategy guide."""

from regicide_api.v1 import coach_pb2
from regicide_service.wire.fields import write
from regicide_service.wire.game import write_state
from regicide_solver.guide.text import Maxim, load_guide
from regicide_solver.reasons.themes import THEMES


def write_guide() -> coach_pb2.GetGuideResponse:
    guide = load_guide()
    sections = [
        write(coach_pb2.GuideSection, section, maxims=map(_write_maxim, section.maxims))
        for section in guide.sections
    ]
    return write(coach_pb2.GetGuideResponse, guide, sections=sections)


def _write_maxim(maxim: Maxim) -> coach_pb2.Maxim:
    theme = THEMES.get(maxim.idea)
    puzzle = write(
        coach_pb2.Puzzle,
        state=write_state(maxim.position),
        theme=theme,
        answers=[maxim.answer],
        reason=f"{maxim.title} {maxim.text}",
    )
    return write(coach_pb2.Maxim, maxim, theme=theme, puzzle=puzzle)
