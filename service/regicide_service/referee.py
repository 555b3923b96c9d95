"""GameService's work. It keeps no game: what it remembers only saves it from repeating a step."""

from copy import copy
from dataclasses import replace
from functools import lru_cache

from regicide_api.v1 import record_pb2, referee_pb2, review_pb2, solver_pb2
from regicide_engine import (
    Card,
    Deal,
    Follower,
    Game,
    InputError,
    Move,
    Position,
    Record,
    Recorder,
    Rules,
)
from regicide_engine.checks import checked_number
from regicide_engine.errors import IllegalMoveError, nested, within
from regicide_engine.house_rules import checked_rules
from regicide_engine.record.ending import REMEMBERED_TURNS
from regicide_engine.record.fields import MAX_TURNS
from regicide_engine.record.guesses import readings
from regicide_engine.record.moment import Fact, Need
from regicide_engine.record.names import checked_names, names_from
from regicide_engine.record.written import parse_record
from regicide_service.context import Context, CutOffError
from regicide_service.rulings import fill_position, with_ruling, write_fact
from regicide_service.wire.analysis import read_deal
from regicide_service.wire.fields import write_cards
from regicide_service.wire.game import check_count, read_move, read_state, write_move
from regicide_service.wire.record import read_record, write_record
from regicide_service.wire.referee import read_table
from regicide_solver.advice import Limit
from regicide_solver.bots import Bot, play_bots
from regicide_solver.levels import Levels, checked_level, level_warnings, seated
from regicide_solver.models import model_players
from regicide_solver.solver import Solver

BOT_LIMIT = Limit(simulations=1000)
_REMEMBERED_DEALS = 64


def follow_game(request: referee_pb2.FollowGameRequest) -> referee_pb2.FollowGameResponse:
    record = _record_of(request)
    checked_number(request.known_turns, "known_turns", 0, len(record.turns))
    with within("record"):
        followers = readings(record) if request.defeated_is_guess else [Follower(record)]
    response, *others = (
        with_ruling(referee_pb2.FollowGameResponse(warnings=follower.notes), follower, request)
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
    fill_position(status, before.position(), before.now.is_paying)
    status.outcome = review_pb2.GAME_OUTCOME_UNFINISHED
    status.enemies_defeated = before.now.enemies_defeated
    for name in ("legal_moves", "partner_options", "result", "cause"):
        status.ClearField(name)
    status.needs.CopyFrom(write_fact(Need(Fact.REVEALED, 1, enemies), follower.steps[-1]))
    if response.turns:
        response.turns[-1].turn.ClearField("revealed")


def play_game(
    request: referee_pb2.PlayGameRequest, solver: Solver, context: Context
) -> referee_pb2.PlayGameResponse:
    recorder = _replayed(_first_recorder(request), request)
    players = recorder.game.players
    people = {checked_number(seat, "people", 0, players - 1) for seat in request.people} or {0}
    names = names_from(request.viewer, checked_names(list(request.names), players), players)
    known = checked_number(request.known_turns, "known_turns", 0, len(request.moves))
    level = request.partner_level if request.HasField("partner_level") else None
    level = checked_level(level, "partner_level")
    bot = _bot(solver, context) if level is None else model_players(level, request.deal.seed)
    for _ in play_bots(recorder, bot, people):
        pass
    record = replace(recorder.record, names=names)
    response = referee_pb2.PlayGameResponse(
        moves=[write_move(turn.move) for turn in record.turns[known:]],
        record=write_record(record, known),
        warnings=level_warnings(seated(Levels(partners=level), players)),
    )
    return with_ruling(response, Follower(record), request)


def _first_recorder(request: referee_pb2.PlayGameRequest) -> Recorder:
    with within("deal"):
        deal = read_deal(request.deal)
    if not request.HasField("start"):
        return _dealt(deal, *read_table(request), request.viewer)
    if deal != Deal(deal.seed) or request.HasField("players") or request.HasField("rules"):
        raise InputError("start", "has the players, rules and cards; give only the deal's seed too")
    with within("start"):
        start = read_state(request.start)
    return _sampled(start, deal.seed, request.viewer)


@lru_cache(maxsize=_REMEMBERED_DEALS)
def _dealt(deal: Deal, players: int, rules: Rules, viewer: int) -> Recorder:
    with within("deal"):
        game = Game(deal, players=players, rules=rules)
    return Recorder(game, checked_number(viewer, "viewer", 0, players - 1))


@lru_cache(maxsize=_REMEMBERED_DEALS)
def _sampled(start: Position, seed: int, viewer: int) -> Recorder:
    with within("start"):
        game = Game.sample(start, seed)
    return Recorder(game, checked_number(viewer, "viewer", 0, game.players - 1))


def _replayed(recorder: Recorder, request: referee_pb2.PlayGameRequest) -> Recorder:
    """A recorder of the caller's own, after the request's moves."""
    check_count(request.moves, "moves", MAX_TURNS)
    hinted = set(request.hinted)
    if strays := hinted.difference(range(len(request.moves))):
        raise InputError("hinted", f"there is no moves[{min(strays)}]")
    for index, message in enumerate(request.moves):
        try:
            move = read_move(message, paying=recorder.game.is_paying)
            recorder = _after(recorder, move, index in hinted)
        except IllegalMoveError as error:
            raise IllegalMoveError(f"moves[{index}]", error.reason) from None
        except InputError as error:
            raise nested(f"moves[{index}]", error) from None
    return copy(recorder)


@lru_cache(maxsize=REMEMBERED_TURNS)
def _after(recorder: Recorder, move: Move, hinted: bool) -> Recorder:
    """A recorder that is remembered never makes another move."""
    later = copy(recorder)
    later.play(move, hinted=hinted)
    return later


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
