"""How each seat of a table plays. A kind of player errs in one way, and skill sets how badly.

Every model scores a move by material, plus some of the network's log-odds, plus noise.
"""

from typing import Annotated, Protocol

from regicide_engine.kernel.constants import MAX_PLAYERS
from regicide_engine.kernel.maths import exp
from regicide_engine.kernel.native import compiled
from regicide_engine.kernel.records import Array, Unsigned
from regicide_solver.kernel.net.layers import Matrix
from regicide_solver.kernel.players.dice import Dice, between, roll
from regicide_solver.kernel.players.material import FACTS, HABITS, USUAL_WORTHS

SHORT_SIGHTED, HABITUAL, NOISY, LAPSING = range(4)
KINDS = 4
ANY_KIND = 0
FOLLOWS_ADVICE = -1.0
"""In place of a skill, which is from 0 to 1."""

NumberBySeat = Annotated[Array[float], float, MAX_PLAYERS]
SkillByKind = Annotated[Array[float], float, KINDS]

_KEEN_SIGHT = 60.0
"""Points of material for one unit of log-odds, at full skill."""
_BLIND_UP_TO = 0.4
"""Below this skill every player grows careless, and a short-sighted one counts only material."""
_MISJUDGEMENT = 0.45
"""The most by which the logarithm of a fact's worth is off, for any player."""
_WORST_HABIT = 6.0
"""How much more than usual a favourite fact counts."""
_WORST_CARELESSNESS, _WORST_NOISE, _LAPSE_NOISE = 10.0, 80.0, 3.0
"""In points of material."""


class Styles(Protocol):
    """The players of one game."""

    in_use: bool  # without it, every seat follows the advice
    own_skills: SkillByKind  # of the advised seat
    partner_skills: SkillByKind
    only_kind: int  # one more than the kind to seat, or ANY_KIND
    kind: int
    dice: Dice
    worths: Annotated[Matrix, float, MAX_PLAYERS, FACTS]
    sight: NumberBySeat  # the weight of the network's log-odds
    noise: NumberBySeat
    lapses: NumberBySeat  # the share of moves that are made without the network


@compiled
def is_modelled(skills: Array[float]) -> bool:
    """Whether these are the skills of a level."""
    return skills[0] != FOLLOWS_ADVICE


@compiled
def seat_players(styles: Styles, seed: Unsigned, advised: int) -> None:
    """Draws the kind of the table's players, and then each one's own leanings."""
    styles.dice.seed, styles.dice.rolls = seed, 0
    kind = between(styles.dice, 0, KINDS - 1)
    styles.kind = kind = kind if styles.only_kind == ANY_KIND else styles.only_kind - 1
    for seat in range(MAX_PLAYERS):
        skills = styles.own_skills if seat == advised else styles.partner_skills
        _draw_style(styles, seat, kind, skills[kind])


@compiled
def redraw_first(styles: Styles, seed: Unsigned) -> None:
    """Gives the first seat to another player of the table's kind."""
    styles.dice.seed, styles.dice.rolls = seed, 0
    _draw_style(styles, 0, styles.kind, styles.own_skills[styles.kind])


@compiled
def _draw_style(styles: Styles, seat: int, kind: int, skill: float) -> None:
    """One seat's leanings for a whole game."""
    worths, dice, weakness = styles.worths[seat], styles.dice, 1.0 - skill
    counts_material = kind != NOISY and skill != FOLLOWS_ADVICE
    for fact in range(FACTS):
        misjudged = exp(_MISJUDGEMENT * (2 * roll(dice) - 1))
        worths[fact] = USUAL_WORTHS[fact] * misjudged * counts_material
    styles.sight[seat], styles.noise[seat], styles.lapses[seat] = _KEEN_SIGHT, 0.0, 0.0
    if skill == FOLLOWS_ADVICE:
        return
    styles.noise[seat] = _WORST_CARELESSNESS * max(1 - skill / _BLIND_UP_TO, 0.0)
    if kind == SHORT_SIGHTED:
        keenness = (skill - _BLIND_UP_TO) / (1 - _BLIND_UP_TO)
        styles.sight[seat] = _KEEN_SIGHT * max(keenness, 0.0) ** 3
    elif kind == HABITUAL:
        styles.sight[seat] = _KEEN_SIGHT * skill**4
        for _ in range(2):
            worths[between(dice, 0, HABITS - 1)] *= 1 + _WORST_HABIT * weakness
    elif kind == NOISY:
        styles.noise[seat] = _WORST_NOISE * weakness**2
    else:
        styles.lapses[seat] = weakness
        styles.noise[seat] += _LAPSE_NOISE
