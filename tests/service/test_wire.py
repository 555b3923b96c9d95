from dataclasses import fields

import pytest

from regicide_api.v1 import analysis_pb2, game_pb2, reasons_pb2, record_pb2, review_pb2, solver_pb2
from regicide_engine import Effects, Layer, Move, MoveKind, Partner, Phase, Position, Turn
from regicide_service.wire.game import read_state, write_state
from regicide_solver import (
    DiscardObjective,
    Explanation,
    Medals,
    Objective,
    Reason,
    ReasonKind,
    Recommendation,
)
from regicide_solver.advice import StopReason
from regicide_solver.analysis import Medal, Verdict
from regicide_solver.review import Grade, Luck, Outcome, Stake, Swing

EVERY_FIELD = (
    "players=3 hand=AS,X enemy=QS phase=discard damage=9 shield=2 table=9S discard=2C defeated=QH "
    "tavern=JH/0/5:3C,4C jesters_left=0 partners=4:JC:yielded/- yielded=yes "
    "immunity_cancelled=yes pending_shield=9 rules.hand_limit=7 rules.jesters=1 "
    "rules.enemy_health_bonus=-5 rules.enemy_attack_bonus=3 rules.solo_yield=yes "
    "rules.set_limit=0 rules.ace_partner_limit=0 rules.never_yield=yes rules.yield_after_play=yes"
)


def test_every_field_survives_the_trip_through_a_message():
    position = Position.parse(EVERY_FIELD)
    state = write_state(position)
    unset = set(state.DESCRIPTOR.fields) - {field for field, _ in state.ListFields()}
    assert [field.name for field in unset] == ["health"]  # Another way to give the damage.
    assert len(state.ListFields()) == len(fields(Position))
    assert len(state.rules.ListFields()) == len(state.rules.DESCRIPTOR.fields)
    assert read_state(state) == position


def test_absent_fields_stay_absent():
    assert read_state(game_pb2.GameState(enemy="jh")) == Position.parse("enemy=JH")


def test_what_is_converted_by_name_has_the_same_names_in_the_api():
    assert {field.name for field in fields(Effects)} == set(
        game_pb2.Effects.DESCRIPTOR.fields_by_name
    )
    assert {f"MOVE_KIND_{kind.name}" for kind in MoveKind} < set(game_pb2.MoveKind.keys())
    reasons = {f"STOP_REASON_{reason.name}" for reason in StopReason}
    assert reasons - set(solver_pb2.StopReason.keys()) == {"STOP_REASON_INTERRUPTED"}


@pytest.mark.parametrize(
    ("message", "value"),
    [
        (game_pb2.Move, Move),
        (game_pb2.Partner, Partner),
        (game_pb2.TavernLayer, Layer),
        (reasons_pb2.Explanation, Explanation),
        (reasons_pb2.Reason, Reason),
        (record_pb2.Turn, Turn),
        (review_pb2.Luck, Luck),
        (review_pb2.Swing, Swing),
        (solver_pb2.MedalChances, Medals),
        (solver_pb2.Recommendation, Recommendation),
    ],
)
def test_a_message_that_is_written_by_name_finds_each_of_its_fields(message, value):
    only_read = {"text"} if message is game_pb2.Move else set()
    assert set(message.DESCRIPTOR.fields_by_name) - only_read <= {
        field.name for field in fields(value)
    }


@pytest.mark.parametrize(
    ("in_the_api", "in_the_library"),
    [
        (analysis_pb2.Medal, Medal),
        (analysis_pb2.Verdict, Verdict),
        (game_pb2.Phase, Phase),
        (reasons_pb2.ReasonKind, ReasonKind),
        (review_pb2.GameOutcome, Outcome),
        (review_pb2.Grade, Grade),
        (review_pb2.Stake, Stake),
        (solver_pb2.DiscardObjective, DiscardObjective),
        (solver_pb2.Objective, Objective),
    ],
)
def test_an_enum_has_the_same_names_on_both_sides(in_the_api, in_the_library):
    unspecified, *names = in_the_api.keys()
    prefix = unspecified.removesuffix("UNSPECIFIED")
    assert set(names) == {prefix + value.name for value in in_the_library}
