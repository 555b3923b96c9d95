"""Hints during a game, from whichever backend the command has."""

import argparse
from collections.abc import Sequence

from regicide_api.v1 import solver_pb2
from regicide_cli.client.backend import Backend
from regicide_cli.flags import level_flags, search_flags
from regicide_cli.flags.arguments import naming_flags
from regicide_cli.terminal import prompts, render
from regicide_engine import InputError, Move, MoveKind, Position, Record
from regicide_engine.checks import checked_number
from regicide_engine.errors import printable
from regicide_service.wire.fields import read_cards, read_limit
from regicide_service.wire.game import read_move, write_move, write_state
from regicide_service.wire.record import write_record

EVERY_MOVE = 2**31 - 1
ALWAYS, ASKED = "always", "asked"


class Hints:
    def __init__(self, solver: Backend, args: argparse.Namespace) -> None:
        self.unasked: bool = args.hints == ALWAYS
        """Whether each of the person's moves begins with a hint."""
        self._solver = solver
        self._options = solver_pb2.RecommendRequest()
        self._flags = search_flags.apply(args, self._options)
        self._extras = solver_pb2.RecommendRequest()
        """What a person is shown, and a bot has no use for."""
        level_flags.apply_to_hint(args, self._extras)
        self._details: bool = level_flags.shows_details(args)
        self._said: set[str] = set()
        self._plan: dict[tuple[Move, ...], Move] = {}
        """What a hint has planned, by the moves that lead up to it."""
        self._advised: set[tuple[Move, ...]] = set()
        """Each move that a hint has advised, after the moves that lead up to it."""
        with naming_flags(self._flags):  # Now, and not after the first cards have been typed.
            read_limit(self._options.limit)
            if args.top is not None:
                checked_number(args.top, "top", 1, EVERY_MOVE)

    def check_table(self, players: int) -> None:
        """Raises `InputError` unless so many players can play for the objective."""
        if players > 1 and self._options.objective > solver_pb2.OBJECTIVE_WIN:
            raise InputError("--objective", "medals are for solo games only")

    def show(self, record: Record, *, top: int | None = None) -> Move | None:
        """Prints the hint and returns its best move. A game goes on without a server that fails."""
        request = solver_pb2.RecommendRequest(record=write_record(record), top=top)
        request.MergeFrom(self._extras)
        request.objective = self._options.objective
        if planned := self._plan.get(tuple(turn.move for turn in record.turns)):
            request.planned.CopyFrom(write_move(planned))
        try:
            response = self._ask(request)
        except OSError as error:
            prompts.say(f"No hint: {printable(str(error))}", "! ")
            return None
        moves = response.recommendations
        print(render.moves_table(request, response, response.state.enemy, details=self._details))
        if reasons := render.reasons(response):
            print(reasons)
        legend = render.legend(request, response, record.start.players, details=self._details)
        for line in (*legend, *map(render.note, response.warnings)):
            if line not in self._said:
                self._said.add(line)
                print(line)
        self._note_advice(record, moves)
        return read_move(moves[0].move)

    def has_advised(self, moves: Sequence[Move]) -> bool:
        """Whether a hint advised the last of a game's moves."""
        return tuple(moves) in self._advised

    def _note_advice(self, record: Record, shown: Sequence[solver_pb2.Recommendation]) -> None:
        """The first move, those that are as good, and the plan of each."""
        for advised in (shown[0], *(each for each in shown if each.tied)):
            made = (*(turn.move for turn in record.turns), read_move(advised.move))
            self._advised.add(made)
            if cards := read_cards(advised.planned_discard, "planned_discard"):
                self._plan[made] = Move(MoveKind.DISCARD, cards)
                made += (self._plan[made],)
                self._advised.add(made)
            if advised.HasField("planned_play"):
                self._plan[made] = read_move(advised.planned_play)

    def best_move(self, position: Position, seat: int) -> Move:
        """A `Bot` that follows the hints."""
        response = self._ask(solver_pb2.RecommendRequest(state=write_state(position), top=1))
        return read_move(response.recommendations[0].move)

    def _ask(self, question: solver_pb2.RecommendRequest) -> solver_pb2.RecommendResponse:
        request = solver_pb2.RecommendRequest()
        request.CopyFrom(self._options)
        request.MergeFrom(question)
        with naming_flags(self._flags):
            return self._solver.recommend(request)
