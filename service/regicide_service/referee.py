"""GameService's work.

All that it says of a game comes from a `Follower` of the owner's record, which has no hidden card.
"""

from dataclasses import replace
from typing import TypeVar

from regicide_api.v1 import analysis_pb2, game_pb2, record_pb2, referee_pb2, review_pb2, solver_pb2
from regicide_engine import (
    Card,
    Follower,
    Game,
    InputError,
    Move,
    MoveKind,
    Position,
    Record,
    Recorder,
)
from regicide_engine.checks import checked_number
from regicide_engine.errors import IllegalMoveError, within
from regicide_engine.house_rules import checked_rules
from regicide_engine.record.fields import MAX_TURNS, Outcome
from regicide_engine.record.guesses import readings
from regicide_engine.record.moment import Fact, Need, Step
from regicide_engine.record.written import parse_record
from regicide_service.context import Context, CutOffError
from regicide_service.wire.analysis import read_deal
from regicide_service.wire.fields import fill, write_cards
from regicide_service.wire.game import read_moves, write_move, write_state
from regicide_service.wire.record import read_record, write_record
from regicide_service.wire.referee import read_table, write_board
from regicide_service.wording import moves as words
from regicide_service.wording.referee import chores_left, defeat, preview
from regicide_solver.advice import MAX_NAMED_MOVES, Limit
from regicide_solver.bots import Bot, play_bots
from regicide_solver.levels import Levels, checked_level, level_warnings, seated
from regicide_solver.models import model_players
from regicide_solver.solver import Solver

BOT_LIMIT = Limit(simulations=1000)

_GameRequest = referee_pb2.FollowGameRequest | referee_pb2.PlayGameRequest
_Response = TypeVar("_Response", referee_pb2.FollowGameResponse, referee_pb2.PlayGameResponse)


def follow_game(request: referee_pb2.FollowGameRequest) -> referee_pb2.FollowGameResponse:
    record = _record_of(request)
    with within("record"):
        followers = readings(record) if request.defeated_is_guess else [Follower(record)]
    response, *others = (
        _reporting(referee_pb2.FollowGameResponse(warnings=follower.notes), follower, request)
        for follower in followers
    )
    if request.defeated_is_guess:
        response.defeated.extend(write_cards(followers[0].record.start.defeated))
    for other in others:
        _widen(response, other)
    enemies = {each.steps[-1].turn.revealed for each in followers if each.steps}
    if len(enemies) > 1 and not (record.lost or followers[0].is_waiting):
        _ask_for_enemy(response, followers[0], tuple(sorted(filter(None, enemies))))
    return response


def _widen(response: referee_pb2.FollowGameResponse, other: referee_pb2.FollowGameResponse) -> None:
    """Also offers and accepts the cards that another guess at the fallen royals allows."""
    for name in ("needs", "optional_fact", "partner_options"):
        offer = getattr(response.status, name)
        more = set(getattr(other.status, name).candidates) - set(offer.candidates)
        if more and response.status.HasField(name):
            offer.candidates.extend(sorted(more))
    if (healed := response.status.optional_fact).others_stayed:
        healed.others_stayed = healed == other.status.optional_fact
    for trial, other_trial in zip(response.trials, other.trials, strict=True):
        if trial.refusal and not other_trial.refusal:
            trial.CopyFrom(other_trial)


def _ask_for_enemy(
    response: referee_pb2.FollowGameResponse, follower: Follower, enemies: tuple[Card, ...]
) -> None:
    """Each guess leaves one royal to be turned up, but not the same one."""
    record, status = follower.record, response.status
    before = Follower(replace(record, turns=record.turns[:-1]))
    _fill_position(status, before.position(), before.now.is_paying)
    status.outcome = review_pb2.GAME_OUTCOME_UNFINISHED
    status.enemies_defeated = before.now.enemies_defeated
    for name in ("legal_moves", "partner_options", "result", "cause"):
        status.ClearField(name)
    status.needs.CopyFrom(_write_fact(Need(Fact.REVEALED, 1, enemies), follower.steps[-1]))
    response.turns[-1].turn.ClearField("revealed")


def play_game(
    request: referee_pb2.PlayGameRequest, solver: Solver, context: Context
) -> referee_pb2.PlayGameResponse:
    players, rules = read_table(request)
    with within("deal"):
        recorder = Recorder(Game(read_deal(request.deal), players=players, rules=rules))
    moves = read_moves(request.moves, "moves", MAX_TURNS)
    for index, move in enumerate(moves):
        try:
            recorder.play(move)
        except IllegalMoveError as error:
            raise IllegalMoveError(f"moves[{index}]", error.reason) from None
    level = request.partner_level if request.HasField("partner_level") else None
    level = checked_level(level, "partner_level")
    bot = _bot(solver, context) if level is None else model_players(level, request.deal.seed)
    moves += tuple(turn.move for turn in play_bots(recorder, bot))
    record = recorder.record
    response = referee_pb2.PlayGameResponse(
        moves=map(write_move, moves), record=write_record(record)
    )
    response.warnings.extend(level_warnings(seated(Levels(partners=level), players)))
    return _reporting(response, Follower(record), request)


def _bot(solver: Solver, context: Context) -> Bot:
    """Its moves have to repeat, so a search is never shortened: it ends whole, or the call does."""

    def is_cut_off() -> bool:
        return context.should_stop() and context.stop_reason != solver_pb2.STOP_REASON_LOAD

    def choose(position: Position, seat: int) -> Move:
        advice = solver.recommend(position, limit=BOT_LIMIT, top=1, seed=0, should_stop=is_cut_off)
        if is_cut_off():
            raise CutOffError(context.stop_reason == solver_pb2.STOP_REASON_SHUTDOWN)
        return advice.recommendations[0].move

    return choose


def parse_text(text: str) -> record_pb2.GameRecord:
    try:
        written = parse_record(text)
        try:
            record = Follower(written.record).record
        except InputError as error:
            raise written.located(error) from None
    except InputError as error:
        raise InputError("text", str(error)) from None
    rules = checked_rules(record.start.players, record.start.rules)
    return write_record(replace(record, start=replace(record.start, rules=rules)))


def format_text(request: referee_pb2.FormatRecordRequest) -> str:
    record = _record_of(request)
    with within("record"):
        return f"{Follower(record).record}\n"


def _record_of(request: referee_pb2.FollowGameRequest | referee_pb2.FormatRecordRequest) -> Record:
    if not request.HasField("record"):
        raise InputError("record", "is required")
    with within("record"):
        return read_record(request.record)


def _reporting(response: _Response, follower: Follower, request: _GameRequest) -> _Response:
    """Adds the status, the turns and the trials."""
    states_from = request.states_from if request.HasField("states_from") else MAX_TURNS
    checked_number(states_from, "states_from", 0, MAX_TURNS)
    trials = read_moves(request.trials, "trials", MAX_NAMED_MOVES)
    position = follower.position()
    _fill_status(response.status, follower, position)
    for move in trials:
        _fill_trial(response.trials.add(), move, follower, position)
    enemy = follower.record.start.enemy
    for index, step in enumerate(follower.steps):
        report, turn, effects = response.turns.add(), step.turn, step.effects
        fill(report.turn, turn)
        fill(report.effects, effects)
        report.sentence = words.turn_sentence(turn, effects, enemy, position.players)
        report.chores.extend(words.chores(turn, effects, enemy, position.players))
        if index >= states_from:
            _fill_position(report, step.before.position(), step.before.is_paying)
        enemy = turn.revealed or enemy
    return response


def _fill_status(status: referee_pb2.GameStatus, follower: Follower, position: Position) -> None:
    now, outcome = follower.now, follower.outcome
    status.outcome = review_pb2.GameOutcome.Value(f"GAME_OUTCOME_{outcome.name}")
    status.seat, status.enemies_defeated = now.seat, now.enemies_defeated
    status.jesters_used = now.jesters_used
    _fill_position(status, position, now.is_paying)
    status.chores.extend(chores_left(follower))
    for need in reversed(follower.needs):  # So that the first one of its sort stays.
        fact = status.optional_fact if need.is_optional else status.needs
        fact.CopyFrom(_write_fact(need, follower.steps[-1]))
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


def _fill_position(
    message: referee_pb2.GameStatus | referee_pb2.TurnReport, position: Position, is_paying: bool
) -> None:
    message.state.CopyFrom(write_state(position))
    if is_paying:  # A position has only the owner's phase.
        message.state.phase = game_pb2.PHASE_DISCARD
    message.board.CopyFrom(write_board(position))


def _write_fact(need: Need, step: Step) -> referee_pb2.Fact:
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
        report.refusal = error.reason.removeprefix(f"cannot {move}: ")
        return
    fill(report.effects, effects)
    if seat := follower.now.seat:
        report.sentence = ", ".join(words.deeds(move, effects, position.enemy, seat))
    else:
        report.forces_jester = follower.now.forces_jester(move)
        report.sentence = preview(move, effects, position.enemy, forces_jester=report.forces_jester)
