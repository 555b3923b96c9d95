"""The search's constants."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Tuning:
    """Each field sets the kernel's field of the same name."""

    prior_trials: float = 8.0
    """The network's opinion of a move counts as this many solo comparisons."""
    exploration: float = 0.65
    """How far above its score a plan may plausibly be, in units of noise."""
    rivals: int = 3
    """The most plans that are compared with the leader in one world."""
    longest_plan: int = 8
    """In moves; at most the kernel's `MAX_PLAN_LENGTH`."""
    step_cost: float = 0.002
    """What a plan pays for each move after its first, in units of noise."""
    first_impression: float = 0.25
    """The weight that a plan's value keeps when it grows: two values err less than one."""
    patience: float = 40.0
    """The solo rounds after which the news of a simulation's second chance event counts half."""
    cuts: int = 4
    """The most rounds that share one order of a pile, each with a cut of its own."""
    most_moves: int = 40
    """A simulation ends at the advised seat's first decision after so many moves."""
    screen_window: float = 2.0
    """In a simulation, how far below the screen's favourite a move may be and still be valued."""
    plan_window: float = 3.0
    """The same, for the follow-ups of a plan."""
    detour_visits: int = 8
    """The visits after which a node past the plans starts to test its other moves."""
    detour_exploration: float = 0.4
    """As `exploration`, for those nodes."""
