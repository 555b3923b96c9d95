"""PlayGame with several people, each of whom gets only their own seat's view."""

import json
import random
from itertools import combinations

import pytest

from regicide_api.v1 import referee_pb2, review_pb2
from regicide_engine import Deal, Game, InputError, Move
from regicide_engine.record import ending
from regicide_service import calls, referee, rulings
from regicide_service.wire.game import read_move, write_move
from tests import oracle
from tests.engine.playthroughs import choose, product_move
from tests.oracle import Oracle
from tests.server.support import SERVICE
from tests.server.test_referee import assert_same_status, faces, plain_move, play

NAMES = ["Ann", "Bo", "Cy", "Di"]
TABLES = [
    (players, people)
    for players in (2, 3, 4)
    for size in range(1, players + 1)
    for people in combinations(range(players), size)
]


class Seated:
    """The oracle's game, with its seats counted from the viewer's."""

    def __init__(self, plain, viewer):
        self._plain = plain
        self.seat = (plain.seat - viewer) % plain.players
        self.hands = plain.hands[viewer:] + plain.hands[:viewer]

    def __getattr__(self, name):
        return getattr(self._plain, name)


def assert_true_knowledge(state, plain):
    assert sorted(state.discard) == faces(plain.discard)
    for partner, hand in zip(state.partners, plain.hands[1:], strict=True):
        assert set(partner.known_cards) <= set(faces(hand))
    depth = 0
    for layer in state.tavern:
        assert set(faces(plain.tavern[depth : depth + layer.size])) <= set(layer.cards)
        depth += layer.size


@pytest.mark.parametrize(("players", "people"), TABLES)
def test_every_view_agrees_with_the_oracle(players, people):
    seed = TABLES.index((players, people))
    plain, rng, moves = Oracle(seed, players), random.Random(seed), []
    table = {"deal": {"seed": seed}, "players": players, "people": people, "partner_level": 0.45}
    while True:
        views = [play(**table, moves=moves, viewer=seat) for seat in range(players)]
        for bots_move in map(plain_move, views[0].moves[len(moves) :]):
            assert plain.seat not in people
            plain.make(bots_move)
        for viewer, view in enumerate(views):
            assert view.moves == views[0].moves
            assert_same_status(view.status, Seated(plain, viewer))
            assert (view.record.first_player + viewer) % players == 0
            if not plain.is_won:
                assert_true_knowledge(view.status.state, Seated(plain, viewer))
        if not plain.legal_moves():
            break
        assert plain.seat in people
        plain.make(move := choose(plain, sorted(plain.legal_moves()), rng))
        moves = [*views[0].moves, write_move(product_move(move))]


def with_hidden_cards_swapped(game, deal, moves, viewer, rng):
    """The deal with its cards shuffled that the viewer has neither held nor seen, up to `game`."""
    seen = {card for move in moves for card in move.cards} | set(game.hands[viewer])
    unseen = [at for at, card in enumerate(deal["tavern"]) if card not in set(map(str, seen))]
    tavern, cards = deal["tavern"][:], [deal["tavern"][at] for at in unseen]
    for at, card in zip(unseen, rng.sample(cards, len(cards)), strict=True):
        tavern[at] = card
    shown, hidden = (deal["castle"][: game.enemies_defeated + 1], list(map(str, game.castle)))
    rng.shuffle(hidden)
    hidden.sort(key=oracle.value)
    return deal | {"tavern": tavern, "castle": shown + hidden}


@pytest.mark.parametrize("seed", range(12))
def test_cards_that_a_seat_cannot_see_do_not_change_its_bytes(seed):
    players, rng = 2 + seed % 3, random.Random(seed)
    game, plain, moves = Game(Deal(seed), players=players), Oracle(seed, players), []
    cards = [*(card for hand in game.hands for card in hand), *game.tavern]
    castle = [game.enemy, *game.castle]
    deal = {"seed": seed, "tavern": list(map(str, cards)), "castle": list(map(str, castle))}
    differed = 0
    while not game.is_over:
        viewer = rng.randrange(players)
        other = with_hidden_cards_swapped(game, deal, moves, viewer, rng)
        table = {"players": players, "people": range(players), "viewer": viewer, "states_from": 0}
        table |= {"moves": list(map(write_move, moves)), "trials": [{"text": str(cards[-1])}]}
        first, second = play(deal=deal, **table), play(deal=other, **table)
        # Everybody sees it when a partner cannot pay.
        if second.status.outcome == review_pb2.GAME_OUTCOME_UNFINISHED:
            assert first.SerializeToString() == second.SerializeToString()
            differed += other["tavern"] != deal["tavern"]
        plain.make(move := choose(plain, sorted(plain.legal_moves()), rng))
        moves.append(product_move(move))
        game.play(moves[-1])
    assert differed > 2


def asked(**request):
    (answer,) = calls.call(SERVICE, "GameService/PlayGame", json.dumps(request))
    return json.loads(answer)


def test_names_and_hints_reach_each_seats_record_and_sentences():
    moves = ["play 6S", "5s", {"text": "AS 6C"}, "9d"]
    table = {"deal": {"seed": 7}, "players": 3, "people": [0, 1, 2], "names": NAMES[:2]}
    reply = asked(**table, moves=moves, hinted=[1], viewer=1)["reply"]
    assert (reply["record"]["names"], reply["record"]["version"]) == (["Bo", "", "Ann"], 2)
    assert [turn.get("hinted") for turn in reply["record"]["turns"]] == [None, True, None, None]
    assert reply["moves"][1] == {"kind": "MOVE_KIND_DISCARD", "cards": ["5S"]}
    assert reply["turns"][1]["sentence"] == "Ann: discard 5S - pays 5"
    drawing = reply["turns"][3]
    assert drawing["sentence"].startswith(f"{drawing['publicSentence']}, you drew ")
    assert "starting with Bo" in drawing["chores"][0]
    assert asked(**table | {"names": []})["reply"]["record"]["version"] == 1


def test_a_record_takes_its_moves_as_text():
    start = {"hand": ["8C", "10S"], "enemy": "JH"}
    turns = [{"move": {"text": text}} for text in ("8c", "10s")]
    followed = SERVICE.follow_game(
        referee_pb2.FollowGameRequest(record={"start": start, "turns": turns})
    )
    assert [str(read_move(each.turn.move)) for each in followed.turns] == ["play 8C", "discard 10S"]


def test_the_known_turns_are_left_out():
    table = {"deal": {"seed": 7}, "players": 3, "partner_level": 0.45}
    table["moves"] = [{"text": "6S"}, {"text": "5S"}]
    whole, short = play(**table), play(**table, known_turns=2)
    assert len(short.turns) > 2
    for turns in (whole.moves, whole.turns, whole.record.turns):
        del turns[:2]
    assert short == whole


def test_a_game_goes_on_from_a_position():
    state = play(deal={"seed": 7}, players=3, moves=[{"text": "6S"}]).status.state
    assert play(start=state, deal={"seed": 1}).status.state == state
    onward = {"start": state, "moves": [{"text": "5S"}], "people": [1], "viewer": 1}
    hands = {tuple(play(**onward, deal={"seed": seed}).status.state.hand) for seed in range(3)}
    assert len(hands) == 3


@pytest.mark.parametrize("seed", range(8))
def test_a_game_goes_on_to_its_end_from_a_position_with_unknown_piles(seed):
    players = 1 + seed % 4
    start = {"players": players, "hand": ["2H", "5D", "9H", "10S"], "enemy": "QC"}
    table = {"start": start | {"tavern": [{"size": 9}]}, "deal": {"seed": seed}}
    table["partner_level"] = 0.75
    played = play(**table)
    while moves := played.status.legal_moves:
        best = max(moves, key=lambda each: each.effects.cards_drawn + each.effects.cards_healed)
        played = play(**table, moves=[*played.moves, best.move])
    assert played.status.result
    assert any(turn.drawn or turn.healed for turn in played.record.turns)
    assert play(**table, moves=played.moves, viewer=players - 1).status.result


def test_what_is_remembered_changes_no_answer():
    table, moves = {"deal": {"seed": 3}, "players": 2, "people": [0, 1], "states_from": 0}, []
    plain, rng, answers = Oracle(3, 2), random.Random(3), []
    while plain.legal_moves():
        plain.make(move := choose(plain, sorted(plain.legal_moves()), rng))
        moves.append(write_move(product_move(move)))
        answers.append(play(**table, moves=moves))
    for made in range(len(moves), 0, -3):
        assert play(**table, moves=moves[:made]) == answers[made - 1]
        for cache in (ending._step, referee._after, rulings._turn_report):
            cache.cache_clear()
        assert play(**table, moves=moves[:made]) == answers[made - 1]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"people": [2]}, "people: must be from 0 to 1, not 2"),
        ({"viewer": -1}, "viewer: must be from 0 to 1, not -1"),
        ({"names": NAMES}, "names: lists 4 names, but the game has 2 players"),
        ({"names": ["Al", " al"]}, "names[1]: two players are called 'al'"),
        ({"hinted": [0]}, "hinted: there is no moves[0]"),
        ({"known_turns": 1}, "known_turns: must be 0, not 1"),
        ({"moves": [{"text": "9Z"}]}, "moves[0].text: '9Z' is not a card"),
        ({"moves": [{"text": "yield, yield"}]}, "moves[0].text: expected one move"),
        ({"moves": [{"text": "2C", "cards": ["2C"]}]}, "moves[0].text: give either"),
        ({"moves": [write_move(Move.parse("flip"))]}, "moves[0]: cannot flip a Jester: there is"),
        ({"start": {"enemy": "JH"}}, "start: has the players, rules and cards"),
    ],
)
def test_bad_input_is_named(fields, message):
    with pytest.raises(InputError) as raised:
        play(players=2, **fields)
    assert str(raised.value).startswith(message)
