"""referee.proto: the figures of a table, and of a position at it."""

from dataclasses import asdict

from regicide_api.v1 import game_pb2, referee_pb2
from regicide_engine import Position, Rules
from regicide_engine.cards import JESTER, SUIT_NAMES, cards_of
from regicide_engine.house_rules import checked_rules, rule_ranges
from regicide_engine.kernel.constants import ENEMIES, JACK, NUMBERS, RANKS, ROYALS
from regicide_engine.position.view import view_of
from regicide_service.wire.fields import write_cards
from regicide_service.wire.game import read_rules, write_rules
from regicide_service.wording.referee import house_rule


def read_table(
    request: referee_pb2.PlayGameRequest | referee_pb2.GetSetupRequest,
) -> tuple[int, Rules]:
    """The number of players and their rules, checked."""
    players = request.players if request.HasField("players") else 1
    return players, checked_rules(players, read_rules(request.rules))


def write_setup(players: int, rules: Rules) -> referee_pb2.GetSetupResponse:
    jesters, royals = rules.jesters_for(players), cards_of(ROYALS)
    setup = referee_pb2.GetSetupResponse(
        rules=game_pb2.HouseRules(**asdict(rules)),
        tavern=write_cards([*cards_of(NUMBERS), *[JESTER] * jesters * (players > 1)]),
        first_enemies=write_cards(card for card in royals if card % RANKS == JACK),
        house_rules=[house_rule(rule.name, to) for rule, to in write_rules(rules).ListFields()],
    )
    setup.rules.hand_limit, setup.rules.jesters = rules.hand_limit_for(players), jesters
    for royal in royals:
        met = Position(players=players, enemy=royal, rules=rules)
        setup.enemies.add(card=str(royal), health=met.full_health, attack=met.full_attack)
    for name, (lowest, highest) in rule_ranges(players).items():
        setattr(setup.lowest_rules, name, lowest)
        setattr(setup.highest_rules, name, highest)
    return setup


def write_board(position: Position) -> referee_pb2.Board:
    view, _ = view_of(position)
    return referee_pb2.Board(
        enemy=str(position.enemy),
        enemy_number=ENEMIES - view.castle.bit_count(),
        health=position.health_left,
        full_health=position.full_health,
        attack=position.attack_due,
        full_attack=position.full_attack,
        shield=view.shield,
        immune_to="" if view.immunity_cancelled else SUIT_NAMES[view.enemy // RANKS],
        castle=write_cards(cards_of(view.castle)),
        tavern_size=sum(size for size, _ in view.layers),
        discard_size=view.discard_size,
        jesters_left=view.jesters_left,
        hand_limit=view.hand_limit,
        hand_sizes=view.hand_sizes,
        hand_values=[card.value for card in position.hand],
    )
