"""What the referee reports of a game: where it stands, its turns, and the moves that are tried.

All of it comes from a `Follower` of the owner's record, which has no hidden card.
"""

from functools import lru_cache
from typing import TypeVar

from regicide_api.v1 import analysis_pb2, game_pb2, referee_pb2, review_pb2
from regicide_engine import Follower, InputError, Move, MoveKind, Position
from regicide_engine.checks import checked_number
from regicide_engine.record.ending import REMEMBERED_TURNS
from regicide_engine.record.fields import MAX_TURNS, Outcome
from regicide_engine.record.moment import Fact, Need, Step
from regicide_engine.words import move_name, with_names
from regicide_service.wire.fields import fill, write, write_cards
from regicide_service.wire.game import read_moves, write_state
from regicide_service.wire.referee import write_board
from regicide_service.wording import moves as words
from regicide_service.wording.referee import chores_left, defeat, preview
from regicide_solver.advice import MAX_NAMED_MOVES

_GameRequest = referee_pb2.FollowGameRequest | referee_pb2.PlayGameRequest
_Response = TypeVar("_Response", referee_pb2.FollowGameResponse, referee_pb2.PlayGameResponse)


def with_ruling(response: _Response, follower: Follower, request: _GameRequest) -> _Response:
    """Adds the status, the turns and the trials."""
    states_from = request.states_from if request.HasField("states_from") else MAX_TURNS
    checked_number(states_from, "states_from", 0, MAX_TURNS)
    trials = read_moves(request.trials, "trials", MAX_NAMED_MOVES, paying=follower.now.is_paying)
    position = follower.position()
    _fill_status(response.status, follower, position)
    for move in trials:
        _fill_trial(response.trials.add(), move, follower, position)
    for index, step in enumerate(follower.steps[request.known_turns :], request.known_turns):
        response.turns.append(_turn_report(step, follower.names))
        if index >= states_from:
            fill_position(response.turns[-1], step.before.position(), step.before.is_paying)
    return response


@lru_cache(maxsize=REMEMBERED_TURNS)
def _turn_report(step: Step, names: tuple[str, ...]) -> referee_pb2.TurnReport:
    """To be copied, and never changed."""
    public = words.turn_sentence(step, names, public=True) if step.turn.drawn else ""
    sentence, chores = words.turn_sentence(step, names), words.chores(step, names)
    return write(
        referee_pb2.TurnReport, step, sentence=sentence, public_sentence=public, chores=chores
    )


def _fill_status(status: referee_pb2.GameStatus, follower: Follower, position: Position) -> None:
    now, outcome = follower.now, follower.outcome
    status.outcome = review_pb2.GameOutcome.Value(f"GAME_OUTCOME_{outcome.name}")
    status.seat, status.enemies_defeated = now.seat, now.enemies_defeated
    status.jesters_used = now.jesters_used
    fill_position(status, position, now.is_paying)
    status.chores.extend(chores_left(follower))
    for need in reversed(follower.needs):  # So that the first one of its sort stays.
        fact = status.optional_fact if need.is_optional else status.needs
        fact.CopyFrom(write_fact(need, follower.steps[-1]))
    for move in follower.legal_moves():
        _fill_trial(status.legal_moves.add(), move, follower, position)
    if outcome is Outcome.LOST:
        status.cause = defeat(follower)
        status.enemies_defeated += follower.is_waiting and follower.steps[-1].effects.defeats_enemy
    if outcome is not Outcome.UNFINISHED:
        status.result = words.result(status.enemies_defeated, now.jesters_used, position.players)
    elif now.seat and not follower.is_waiting:
        _fill_trial(yielding := referee_pb2.MoveReport(), Move(MoveKind.YIELD), follower, position)
        options = status.partner_options
        options.candidates.extend(write_cards(now.possible_cards()))
        options.may_yield, options.may_lose = not yielding.refusal, now.may_be_lost
    if outcome is Outcome.WON and position.players == 1:
        status.medal = analysis_pb2.Medal.Value(f"MEDAL_{words.MEDALS[now.jesters_used].upper()}")


def fill_position(
    message: referee_pb2.GameStatus | referee_pb2.TurnReport, position: Position, is_paying: bool
) -> None:
    message.state.CopyFrom(write_state(position))
    if is_paying:  # A position has only the owner's phase.
        message.state.phase = game_pb2.PHASE_DISCARD
    message.board.CopyFrom(write_board(position))


def write_fact(need: Need, step: Step) -> referee_pb2.Fact:
    return referee_pb2.Fact(
        kind=referee_pb2.FactKind.Value(f"FACT_KIND_{need.fact.name}"),
        count=need.count,
        candidates=write_cards(need.cards),
        known=write_cards(step.turn.drawn if need.fact is Fact.DRAWN else ()),
        prompt=words.question(need, step.turn),
        others_stayed=need.fact is Fact.HEALED and len(need.cards) == step.before.discard_size,
    )


def _fill_trial(
    report: referee_pb2.MoveReport, move: Move, follower: Follower, position: Position
) -> None:
    fill(report.move, move)
    try:
        effects = follower.effects(move)
    except InputError as error:
        report.refusal = error.reason.removeprefix(f"cannot {move_name(move)}: ")
        return
    fill(report.effects, effects)
    if seat := follower.now.seat:
        report.sentence = ", ".join(words.deeds(move, effects, position.enemy, seat))
    else:
        report.forces_jester = follower.now.forces_jester(move)
        sentence = preview(move, effects, position.enemy, forces_jester=report.forces_jester)
        report.sentence = with_names(sentence, follower.names)
