"""A game at one moment of a record, as the record's owner knows it.

The compiled rules make every move, in a stand-in game whose hidden cards are rearranged to fit
what the record shows. What a player knows follows from public events alone, so the view of the
stand-in is the view of the real game.
"""

from dataclasses import dataclass, replace
from enum import Enum
from functools import lru_cache

from regicide_engine.cards import Card, cards_of, format_cards, mask_of
from regicide_engine.checks import checked_number
from regicide_engine.errors import IllegalMoveError, InputError, counted, within
from regicide_engine.game import GameBase
from regicide_engine.kernel import entry
from regicide_engine.kernel.constants import ACES, JACK, JESTERS, SUITS
from regicide_engine.move import Effects, Move, MoveKind, unpack_move
from regicide_engine.position.fields import Layer, Phase
from regicide_engine.position.legality import checked_move, refusal, too_late
from regicide_engine.position.packing import effects_of, listed_moves
from regicide_engine.position.position import Position
from regicide_engine.position.view import View, view_of
from regicide_engine.record.fields import Turn
from regicide_engine.record.whereabouts import Slots, Whereabouts, bits, union
from regicide_engine.words import seat_name

OWNER = 0
_REMEMBERED_STARTS = 64


class Fact(Enum):
    """What a move may bring to light. Each value is a field of `Turn`."""

    HEALED = "healed"
    DRAWN = "drawn"
    REVEALED = "revealed"


@dataclass(frozen=True, slots=True)
class Need:
    """A fact that a turn lacks: how many cards are not named, and which they can be."""

    fact: Fact
    count: int
    cards: tuple[Card, ...]

    @property
    def is_optional(self) -> bool:
        """The game can go on without Hearts' cards, with a blurred view."""
        return self.fact is Fact.HEALED


@dataclass(frozen=True, slots=True, kw_only=True)
class Step:
    """A `Turn` as the rules found it: what it did, what it lacks, and the moments around it."""

    before: "Moment"
    turn: Turn
    """With its seat, and with every fact that follows from the record so far."""
    effects: Effects
    needs: tuple[Need, ...]
    after: "Moment | None"
    """None while the turn lacks a fact that is not optional."""
    giving_up: str = ""
    """If the game was given up after this turn, a sentence that says what was left untried."""

    def need(self, fact: Fact) -> Need | None:
        return next((need for need in self.needs if need.fact is fact), None)

    def completed(self) -> "Moment":
        """As `after`, but raises an `InputError` that says what is lacking."""
        if self.after is not None:
            return self.after
        if drawn := self.need(Fact.DRAWN):
            cards = counted(len(self.turn.drawn) + drawn.count, "card")
            lacking = f"{drawn.count} more" if self.turn.drawn else "what you drew"
            raise InputError("drawn", f"you draw {cards} here (rules W2, J3); name {lacking}")
        enemies = format_cards(self.needs[-1].cards)
        reason = f"the enemy is defeated (rule D3); name which of {enemies} was revealed"
        raise InputError("revealed", reason)


class Moment(GameBase):
    """The game between two turns. Unlike a `Game` it never changes, and hides no real card.

    Unlike a `Position` it may be a partner's turn. Seats count from the owner's.
    """

    def __init__(self, start: Position, first_player: int) -> None:
        self._begin(*_checked_start(start, first_player))

    @staticmethod
    def shared(start: Position, first_player: int) -> "Moment":
        """As `Moment(...)`, but equal starts give one object, whose steps can be remembered."""
        return _shared(*_checked_start(start, first_player))

    def _begin(self, view: View, assumptions: tuple[str, ...], first_player: int) -> None:
        self.assumptions = assumptions
        self._sample(view, 0, first_player)
        self._world.blurred = False
        self._hidden = Whereabouts.of(view)
        self._forget_untracked()

    @property
    def attack(self) -> int:
        """The enemy's attack, after shields."""
        return entry.left_to_pay(self._board, 0)

    @property
    def hand_size(self) -> int:
        """How many cards that player holds."""
        return int(self._board.hand_sizes[self.seat])

    @property
    def discard_size(self) -> int:
        return int(self._board.discard_size)

    @property
    def jesters_left(self) -> int:
        """The solo Jesters not yet flipped."""
        return int(self._board.jesters_left)

    @property
    def is_over(self) -> bool:
        """Whether the game is won, or the mover has no move whatever they may hold (E1, E2)."""
        return not listed_moves(self._board, self._best_hand())

    @property
    def may_be_lost(self) -> bool:
        """Whether the mover may have no move, which of a partner only they can tell (E2)."""
        return not self.is_won and (self.is_over or (self.seat != OWNER and self.is_paying))

    def possible_cards(self) -> tuple[Card, ...]:
        """The cards that the mover can hold."""
        slots = self._hidden.hands[self.seat]
        return self._hidden.candidates(slots) if self.seat else cards_of(self._hand)

    def legal_moves(self) -> tuple[Move, ...]:
        """On the owner's turn, their moves but over-payments. On another's, none."""
        return () if self.seat else tuple(map(unpack_move, listed_moves(self._board, self._hand)))

    def effects(self, move: Move) -> Effects:
        """What a move of any seat would do. Raises `IllegalMoveError`."""
        if self.seat != OWNER or self.is_over:
            return self.step(Turn(move)).effects
        return effects_of(self._board, self._hand, checked_move(move, self._board, self._hand))

    def forces_jester(self, move: Move) -> bool:
        """Whether a legal move leaves the owner nothing but a flip, whatever they draw (J3)."""
        if not self.jesters_left or move.kind is MoveKind.FLIP_JESTER:
            return False
        effects = self.effects(move)
        values = [card.value for card in cards_of(self._hand & ~mask_of(move.cards))]
        if not effects.attack_to_pay:
            can_go_on = effects.own_cards_drawn or effects.wins_game or self._rules.solo_yield
            return not (values or can_go_on)
        if effects.own_cards_drawn and sum(values) < effects.attack_to_pay:
            step = self.step(Turn(move))
            values += [card.value for card in step.turn.drawn]
            if need := step.need(Fact.DRAWN):
                values += sorted(card.value for card in need.cards)[-need.count :]
        return sum(values) < effects.attack_to_pay

    def position(self) -> Position:
        """What the owner knows, written as if it were their turn. A won game has none."""
        self._arrange()
        return self._seen_by(OWNER)

    def step(self, turn: Turn) -> Step:
        """Follows a turn. An `InputError` names the turn's field and the rule that it breaks."""
        if self.is_over:
            raise too_late(turn.move)
        if turn.seat not in (None, self.seat):
            mover = f"{seat_name(self.seat)}'s" if self.seat else "your"
            rule = "A1" if self.is_paying else "A2"
            raise IllegalMoveError("seat", f"it is {mover} move here (rule {rule})")
        after = Moment.__new__(Moment)
        after._open(self._rules, self._world)
        after._hidden, after.assumptions = self._hidden.copy(), self.assumptions
        step = after._follow(turn, self)
        if turn.tavern_size is None or step.after is None or after.is_won:
            return step
        return replace(step, after=after._recounted(turn.tavern_size))

    def _recounted(self, tavern_size: int) -> "Moment":
        """A count that differs does not say which cards went astray, so it blurs both piles."""
        if tavern_size == self._board.tavern_size:
            return self
        if tavern_size > (both := int(self._board.tavern_size) + self.discard_size):
            reason = f"the tavern and the discard pile hold {counted(both, 'card')} between them"
            raise InputError("tavern_size", f"{reason}, so the tavern cannot hold {tavern_size}")
        phase = Phase.DISCARD if self.is_paying else Phase.PLAY
        tavern = (Layer(size=tavern_size),)
        return Moment(replace(self.position(), phase=phase, discard=(), tavern=tavern), self.seat)

    def _best_hand(self) -> int:
        """The owner's hand on their turn. On a partner's, the dearest cards that they may hold."""
        if self.seat == OWNER:
            return self._hand
        slots = self._hidden.hands[self.seat]
        possible = union(slots)
        return mask_of(cards_of(possible & ~JESTERS)[::-1][: len(slots)]) | possible & JESTERS

    def _follow(self, turn: Turn, before: "Moment") -> Step:
        """Changes this moment, which is a fresh copy of `before`, into the next one."""
        world, hidden, seat = self._world, self._hidden, self.seat
        # Step 1. Check the move.
        shown = self._show(turn.move, before)
        packed = checked_move(turn.move, self._board, shown if seat else self._hand)
        effects = effects_of(self._board, shown | self._best_hand(), packed)
        # Step 2. Stack the stand-in's piles to fit the turn, and make the move.
        healed = self._heal(turn.healed, effects.cards_healed, before)
        enemies = self._stack_castle(turn.revealed, effects)
        self._make_move(packed, shown, healed, effects)
        # Step 3. Swap what the stand-in drew for what the owner did.
        drawn = self._name_drawn(turn.drawn, before)
        needs = []
        if effects.cards_healed and not healed:
            pile = before._hidden.discard
            needs.append(Need(Fact.HEALED, effects.cards_healed, before._hidden.candidates(pile)))
        if slots := hidden.hands[OWNER]:
            needs.append(Need(Fact.DRAWN, len(slots), hidden.candidates(slots)))
        if len(enemies) > 1:
            needs.append(Need(Fact.REVEALED, 1, enemies))
        needs *= not effects.wins_game
        world.hands[OWNER] |= drawn
        self._forget_untracked()
        revealed = enemies[0] if len(enemies) == 1 else None
        return Step(
            before=before,
            turn=replace(
                turn, healed=cards_of(healed), drawn=cards_of(drawn), revealed=revealed, seat=seat
            ),
            effects=effects,
            needs=tuple(needs),
            after=self if all(need.is_optional for need in needs) else None,
        )

    def _show(self, move: Move, before: "Moment") -> int:
        """Takes the move's cards out of a partner's hand."""
        if self.seat == OWNER:
            return 0
        slots, name = self._hidden.hands[self.seat], seat_name(self.seat)
        if len(move.cards) > len(slots):
            raise refusal(move, f"{name} holds {counted(len(slots), 'card')} (rule K1)")
        try:
            return self._take(slots, move.cards, "move", f"{name} cannot hold", before)
        except InputError as error:
            raise refusal(move, error.reason) from None

    def _heal(self, named: tuple[Card, ...], count: int, before: "Moment") -> int:
        """Takes the cards that Hearts returned out of the discard pile, if they are known."""
        discard = self._hidden.discard
        if named and len(named) != count:
            returned = f"{counted(count, 'card')} back from the discard pile"
            advice = "; name all of them or none" if count else ""
            raise InputError(
                "healed", f"the move brings {returned}, not {len(named)} (rule W1){advice}"
            )
        if not named and count == len(discard) and not union(discard) & self._world.untracked:
            named = cards_of(union(discard))
        return self._take(discard, named, "healed", "Hearts cannot have returned", before)

    def _stack_castle(self, revealed: Card | None, effects: Effects) -> tuple[Card, ...]:
        """The enemies that the move may have turned up."""
        if not effects.defeats_enemy or effects.wins_game:
            if revealed is None:
                return ()
            left = f"the enemy has {effects.enemy_health_left} health left"
            cause = "the game is won" if effects.wins_game else left
            raise InputError("revealed", f"no enemy is turned up: {cause} (rule D3)")
        place = self.enemies_defeated + 1
        enemies = cards_of(int(self._board.castle) & ACES << JACK + place // SUITS)
        if revealed is not None and revealed not in enemies:
            choice = f"{'one of ' * (len(enemies) > 1)}{format_cards(enemies)}"
            raise InputError("revealed", f"the next enemy is {choice}, not {revealed} (rule S1)")
        enemies = enemies if revealed is None else (revealed,)
        self._world.enemies[place] = enemies[0]
        return enemies

    def _make_move(self, packed: int, shown: int, healed: int, effects: Effects) -> None:
        """Lets the compiled rules move the stand-in's cards, and moves their slots to match."""
        world, hidden, seat = self._world, self._hidden, self.seat
        slot_of = {}
        # Laying the cards out is slow, and matters only to a move that takes some unseen.
        if effects.cards_drawn or (effects.cards_healed and not healed):
            slot_of = dict(zip(self._arrange().tavern, hidden.tavern, strict=True))
        elif seat != OWNER:
            world.hands[seat] = union(hidden.hands[seat])  # The rules ask only if any is left.
        world.hands[seat] |= shown
        returned = self._return_slots(healed, effects.cards_healed) if effects.cards_healed else 0
        if healed or not effects.cards_healed:
            world.discard = healed  # Which leaves the shuffle no choice.
        pile, enemy = int(world.discard), 1 << int(self._board.enemy)
        kept = world.hands[:]
        kept[seat] &= 0 if unpack_move(packed).kind is MoveKind.FLIP_JESTER else ~packed
        entry.play_move(world, packed)
        for at, hand in enumerate(hidden.hands if effects.cards_drawn else ()):
            dealt = bits(int(world.hands[at]) & ~kept[at])
            hand += [slot_of.get(card, returned) for card in dealt]
        world.hands[OWNER] = kept[OWNER]
        hidden.tavern[:] = [enemy] * effects.exact_kill + hidden.tavern[effects.cards_drawn :]
        hidden.discard += bits(int(world.discard) & ~pile)

    def _return_slots(self, healed: int, count: int) -> int:
        """Puts Hearts' cards under the tavern, and returns what each of them may be."""
        world, hidden = self._world, self._hidden
        returned = healed or union(hidden.discard)
        if healed:
            world.untracked &= ~healed
        else:
            left = len(hidden.discard) - count
            world.untracked |= returned if left else 0
            hidden.discard[:] = [returned] * left
        hidden.tavern += [returned] * count
        return returned

    def _name_drawn(self, named: tuple[Card, ...], before: "Moment") -> int:
        slots = self._hidden.hands[OWNER]
        if len(named) > len(slots):
            cards = counted(len(slots), "card")
            raise InputError("drawn", f"you draw {cards} here, not {len(named)} (rules W2, J3)")
        drawn = self._take(slots, named, "drawn", "you cannot have drawn", before)
        return drawn | self._hidden.take_certain(slots) if slots else drawn

    def _take(
        self, pile: Slots, cards: tuple[Card, ...], field: str, denial: str, before: "Moment"
    ) -> int:
        taken = placed = self._hidden.take_placed(pile, mask_of(cards)) if cards else 0
        for card in cards:  # Jesters come last, when the other cards have settled which they are.
            if placed >> card & 1:
                continue
            if not (bit := self._hidden.take(pile, card)):
                raise InputError(field, f"{denial} {card}: {before._place_of(card)}")
            taken |= bit
        return taken

    def _place_of(self, card: Card) -> str:
        """Why a card is not where a turn says."""
        position = self.position()
        places = [
            ("in your hand (rule K1)", position.hand),
            ("on the table (rule D1)", position.table),
            ("the enemy (rule S1)", (position.enemy,)),
            ("still in the castle (rule S1)", cards_of(int(self._board.castle))),
            ("in the discard pile (rule K1)", position.discard),
            *(
                (f"in {seat_name(seat)}'s hand (rules K3, K4)", partner.known_cards)
                for seat, partner in enumerate(position.partners, 1)
            ),
        ]
        depth = 0
        for layer in position.tavern:
            size = layer.size or 0
            place = (
                f"among cards {depth + 1} to {depth + size}" if size > 1 else f"card {depth + 1}"
            )
            held = ", or with a partner" * (len(layer.cards) > size)
            places.append((f"{place} of the tavern{held} (rules K2, K3)", layer.cards))
            depth += size
        known = (f"it is {place}" for place, cards in places if card in cards)
        return next(known, "the cards seen so far put it elsewhere (rules K1 to K4)")

    def _arrange(self) -> Whereabouts:
        """Lays the stand-in's hidden cards in one of the ways that are possible."""
        world, example = self._world, self._hidden.example()
        for seat, hand in enumerate(example.hands[1:], 1):
            world.hands[seat] = union(hand)
        world.discard = union(example.discard)
        indices = [card.bit_length() - 1 for card in reversed(example.tavern)]
        world.tavern[: len(indices)] = indices
        return example

    def _forget_untracked(self) -> None:
        """Keeps the cards that the owner has lost track of out of what they know."""
        world, hidden, layers = self._world, self._hidden, self._world.layers
        if not (untracked := int(world.untracked)):
            return
        with_partners = union(map(union, hidden.hands[1:]))
        for slot in set(hidden.tavern):
            if slot & untracked:
                # A position cannot say that a partner may have drawn from a partly named layer.
                untracked |= slot & with_partners
        for at in range(layers.count):
            layers.cards[at] &= ~untracked
        for seat in range(len(hidden.hands)):
            world.could_hold[seat] &= ~untracked
        world.untracked = untracked & (union(hidden.tavern) | with_partners)


def _checked_start(start: Position, first_player: int) -> tuple[View, tuple[str, ...], int]:
    with within("start"):
        view, assumptions = view_of(start)
    return view, assumptions, checked_number(first_player, "first_player", 0, view.players - 1)


@lru_cache(maxsize=_REMEMBERED_STARTS)
def _shared(view: View, assumptions: tuple[str, ...], first_player: int) -> Moment:
    moment = Moment.__new__(Moment)
    moment._begin(view, assumptions, first_player)
    return moment
