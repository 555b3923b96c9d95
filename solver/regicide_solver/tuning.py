"""The search's constants."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Tuning:
    """Each field sets the kernel's field of the same name."""

    prior_trials: float = 10.0
    """The network's opinion of a move counts as this many comparisons."""
    exploration: float = 1.1
    """How far above its score a root move may plausibly be, in units of noise."""
    rivals: int = 3
    """The most moves that are compared with the leader in one world."""
    horizon: float = 8.0
    """The moves that a simulation makes after the first."""
    horizon_growth: float = 0.0
    """What each doubling of the rounds adds to the horizon."""
    fade: float = 0.5
    """The weight of each value along a simulation, beside the next one."""
    detour_visits: int = 16
    """The visits after which a node below the root starts to test its other moves."""
    detour_exploration: float = 0.5
    """As `exploration`, below the root."""
