"""Following a whole record, and checking it against the rules on the way."""

from dataclasses import dataclass

from regicide_engine.cards import format_cards
from regicide_engine.checks import checked_type
from regicide_engine.errors import InputError, counted, within
from regicide_engine.position.resolve import resolve
from regicide_engine.record.fields import Record
from regicide_engine.record.scene import OWNER, Scene, Step


@dataclass(frozen=True, slots=True, kw_only=True)
class Replay:
    """A record that keeps the rules. Only its last turn may still lack a fact."""

    start: Scene
    steps: tuple[Step, ...]
    """One for each turn."""
    assumptions: tuple[str, ...]
    """About the cards that the start does not name."""

    @property
    def notes(self) -> tuple[str, ...]:
        """What the record leaves unknown that its owner could have known."""
        unnoted = sum(bool(step.unnamed_healed) for step in self.steps)
        blur = f"healed not given for {counted(unnoted, 'Hearts power')}, which blurs the view"
        return (*self.assumptions, *[blur] * bool(unnoted))

    @property
    def end(self) -> Scene | None:
        """None while the last turn lacks a drawn card or the next enemy."""
        return self.steps[-1].after if self.steps else self.start

    def last_scene(self) -> Scene:
        """As `end`, but raises an `InputError` that says what is lacking."""
        if not self.steps:
            return self.start
        with within(f"turns[{len(self.steps) - 1}]"):
            return _scene_after(self.steps[-1])


def replay(record: Record) -> Replay:
    """Raises `InputError`, with a field such as `turns[3].move`, for the first broken rule."""
    checked_type(record, "record", Record)
    with within("start"):
        view, assumptions = resolve(record.start)
    start = scene = Scene.first(view, record.first_player)
    steps = []
    for at, turn in enumerate(record.turns):
        with within(f"turns[{at}]"):
            steps.append(scene.step(turn))
            if at + 1 < len(record.turns) or record.lost:
                scene = _scene_after(steps[-1])
    if record.lost:
        check_lost(scene)
    return Replay(start=start, steps=tuple(steps), assumptions=assumptions)


def check_lost(scene: Scene) -> None:
    """Raises `InputError` unless the game may have been lost here."""
    if scene.is_won:
        raise InputError("lost", "the game is won (rule E1)")
    if not scene.is_over and (scene.seat == OWNER or not scene.is_paying):
        raise InputError("lost", "the player to move still has a legal move (rule E2)")


def _scene_after(step: Step) -> Scene:
    if step.after is not None:
        return step.after
    if step.unnamed_drawn:
        cards = counted(len(step.turn.drawn) + step.unnamed_drawn, "card")
        lacking = f"{step.unnamed_drawn} more" if step.turn.drawn else "what you drew"
        raise InputError("drawn", f"you draw {cards} here (rules W2, J3); name {lacking}")
    raise InputError(
        "revealed",
        f"the enemy is defeated (rule D3); name which of {format_cards(step.possible_enemies)} "
        "was revealed",
    )
