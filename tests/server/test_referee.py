"""GameService: against the oracle, and as a client meets it."""

import random
from dataclasses import asdict

import grpc
import pytest

from regicide_api.v1 import (
    analysis_pb2,
    game_pb2,
    referee_pb2,
    referee_pb2_grpc,
    review_pb2,
    solver_pb2,
)
from regicide_engine import Deal, Game, InputError, Move, Record
from regicide_engine.cards import SUIT_NAMES
from regicide_engine.house_rules import rule_ranges
from regicide_service.context import Context, CutOffError
from regicide_service.wire.game import read_move, write_move
from regicide_service.wire.record import read_record, write_record
from regicide_solver import Limit
from tests import ROOT, oracle
from tests.cli.support import answer
from tests.engine.playthroughs import RULE_SETS, choose, product_move
from tests.oracle import Oracle
from tests.server.support import PATIENCE, SERVICE, running

START = "hand=AS,4C,4S,6D,7H,8C,9D,10S enemy=JH"
OUTCOMES = {True: review_pb2.GAME_OUTCOME_WON, False: review_pb2.GAME_OUTCOME_LOST}


def messages(*moves):
    return [write_move(Move.parse(move)) for move in moves]


def follow(text, **fields):
    record = write_record(Record.parse(text))
    return SERVICE.follow_game(referee_pb2.FollowGameRequest(record=record, **fields))


def play(**fields):
    return SERVICE.play_game(referee_pb2.PlayGameRequest(**fields))


def faces(cards):
    return sorted(map(oracle.face, cards))


def plain_move(message):
    verb = str(read_move(message)).split()[0]
    return verb, tuple(sorted(message.cards)), message.next_player


def assert_same_status(status, plain):
    moves = plain.legal_moves()
    assert (status.enemies_defeated, status.jesters_used) == (
        plain.enemies_defeated,
        plain.jesters_used,
    )
    assert not status.HasField("needs")
    if not moves:
        assert (status.outcome, list(status.legal_moves)) == (OUTCOMES[plain.is_won], [])
        is_medal = plain.is_won and plain.players == 1
        assert status.medal == is_medal * (analysis_pb2.MEDAL_GOLD + plain.jesters_used)
        return
    assert (status.outcome, status.seat) == (review_pb2.GAME_OUTCOME_UNFINISHED, plain.seat)
    listed = sorted(plain_move(each.move) for each in status.legal_moves)
    assert listed == ([] if plain.seat else sorted(moves))
    assert sorted(status.state.hand) == faces(plain.hands[0])
    assert (status.state.phase == game_pb2.PHASE_DISCARD) == plain.paying
    immune_to = next((name for name in SUIT_NAMES if name[0] == plain.immune_to), "")
    board = status.board
    assert sorted(board.castle) == sorted(plain.castle)
    assert board == referee_pb2.Board(
        enemy=plain.enemy,
        enemy_number=plain.enemies_defeated + 1,
        health=plain.health - plain.damage,
        full_health=plain.health,
        attack=plain.attack,
        full_attack=oracle.ATTACK[plain.enemy[0]] + plain.attack_bonus,
        shield=plain.shield,
        immune_to=immune_to,
        castle=board.castle,
        tavern_size=len(plain.tavern),
        discard_size=len(plain.discard),
        jesters_left=plain.jesters_left,
        hand_limit=plain.hand_limit,
        hand_sizes=map(len, plain.hands),
        hand_values=map(oracle.value, status.state.hand),
    )
    assert status.HasField("partner_options") == bool(plain.seat)
    if plain.seat:
        options = status.partner_options
        assert set(faces(plain.hand)) <= set(options.candidates)
        assert options.may_yield == (("yield", (), 0) in moves)


def assert_same_effects(effects, outcome):
    assert {name: getattr(effects, name) for name in asdict(outcome)} == asdict(outcome)


@pytest.mark.parametrize("rule_set", RULE_SETS)
@pytest.mark.parametrize("players", range(1, 5))
def test_both_methods_agree_with_the_oracle_at_every_turn(players, rule_set, monkeypatch):
    monkeypatch.setattr("regicide_service.referee.BOT_LIMIT", Limit(simulations=0))
    seed, rules = 10 * players + len(rule_set), RULE_SETS[rule_set]
    plain, rng = Oracle(seed, players, **rules), random.Random(seed)
    table, moves = {"deal": {"seed": seed}, "players": players, "rules": rules}, []
    played = play(**table)
    while plain.legal_moves():
        assert_same_status(played.status, plain)
        move = choose(plain, sorted(plain.legal_moves()), rng)
        foreseen = {plain_move(each.move): each.effects for each in played.status.legal_moves}
        played = play(**table, moves=[*moves, write_move(product_move(move))])
        assert played.moves[: len(moves) + 1] == [*moves, write_move(product_move(move))]
        if move in foreseen:  # An over-payment is not listed.
            assert played.turns[len(moves)].effects == foreseen[move]
        for index in range(len(moves), len(played.moves)):
            made = plain_move(played.moves[index])
            assert made in plain.legal_moves() or index == len(moves)
            assert played.turns[index].turn.seat == plain.seat
            assert_same_effects(played.turns[index].effects, plain.make(made))
            request = referee_pb2.FollowGameRequest(record=played.record)
            del request.record.turns[index + 1 :]
            request.record.lost &= index + 1 == len(played.moves)
            followed = SERVICE.follow_game(request)
            assert_same_status(followed.status, plain)
        assert (followed.status, followed.turns) == (played.status, played.turns)
        moves = played.moves
    assert_same_status(played.status, plain)
    review = solver_pb2.ReviewGameRequest(record=played.record, limit={"simulations": 0})
    *_, last = SERVICE.review_game(review)
    assert last.summary.outcome == played.status.outcome
    assert [warning for warning in last.summary.warnings if "house rules" not in warning] == []


def test_no_hidden_card_changes_a_response_or_a_bots_move():
    """The two deals differ in the third seat's hand, the tavern and the face-down enemies."""
    game = Game(Deal(5), players=3)
    seen = [str(card) for hand in game.hands[:2] for card in hand]
    hidden = [str(card) for card in (*game.hands[2], *game.tavern)]
    jacks, rest = [str(card) for card in game.castle[:3]], [str(card) for card in game.castle[3:]]
    responses = []
    for order in (1, -1):
        castle = [str(game.position().enemy), *jacks[::order], *rest]
        deal = {"tavern": seen + hidden[::order], "castle": castle}
        opening = play(deal=deal, players=3, trials=messages(hidden[0], hidden[-1]))
        assert not any(partner.known_cards for partner in opening.status.state.partners)
        (harmless,) = messages("yield")
        responses.append((opening, play(deal=deal, players=3, moves=[harmless]).status))
        paid = play(deal=deal, players=3, moves=[harmless, responses[0][1].legal_moves[0].move])
        responses[-1] += (paid.moves[2],)
    assert responses[0] == responses[1]


def bots_to_move():
    request = referee_pb2.PlayGameRequest(deal={"seed": 7}, players=4, moves=messages("yield"))
    request.moves.append(SERVICE.play_game(request).status.legal_moves[0].move)
    return request


def test_the_same_request_gets_the_same_answer_and_past_moves_are_kept():
    request = bots_to_move()
    played = SERVICE.play_game(request)
    assert len(played.moves) > 4
    assert SERVICE.play_game(request) == played
    request.moves.extend(played.moves[2:])
    assert SERVICE.play_game(request) == played
    del request.moves[2:]
    request.moves.extend(messages("yield"))
    assert SERVICE.play_game(request).moves[2] == request.moves[2] != played.moves[2]


def test_the_sentences_are_those_of_the_terminal(tmp_path):
    file = tmp_path / "game.txt"
    out = answer(f"play --seed 7 --players 3 --simulations 0 --out {file}", stdin=b"hint\n\n" * 9)
    turns = follow(file.read_text()).turns
    assert len(turns) > 15
    assert [turn.sentence for turn in turns if turn.sentence not in " ".join(out.split())] == []


def test_the_last_turns_facts_are_asked_for_one_after_another():
    start = "hand=AD,9H,10S enemy=JS damage=10 discard=2C,3C,4C,5C,6C,7C,8C,9C,10C,2S,3S\n"
    status = follow(f"{start}play AD 9H").status
    assert (status.needs.kind, status.needs.count) == (referee_pb2.FACT_KIND_DRAWN, 7)
    assert (status.needs.prompt, list(status.legal_moves)) == ("The 7 cards you drew", [])
    assert ("4S" in status.needs.candidates, "2C" in status.needs.candidates) == (True, False)
    healed = status.optional_fact
    assert (healed.kind, healed.count, len(healed.candidates)) == (
        referee_pb2.FACT_KIND_HEALED,
        10,
        11,
    )
    needs = follow(f"{start}play AD 9H, drew 4S 5S").status.needs
    assert (needs.count, needs.known, "4S" in needs.candidates) == (5, ["4S", "5S"], False)
    drawn = f"{start}play AD 9H, drew 4S 5S 6S 7S 8S 9S AS"
    needs = follow(drawn).status.needs
    assert (needs.kind, needs.candidates) == (referee_pb2.FACT_KIND_REVEALED, ["JC", "JD", "JH"])
    assert follow(drawn, trials=messages("10S")).trials[0].refusal
    done = follow(f"{drawn}, revealed JD")
    assert (done.status.HasField("needs"), done.status.board.enemy) == (False, "JD")
    assert done.status.optional_fact == healed
    assert done.turns[0].chores == [
        "Shuffle the discard pile, and put 10 cards of it under the tavern.",
        "Draw 7 cards.",
        "Put JS face down on top of the tavern, and discard the cards played against it.",
        "Turn up the next enemy.",
    ]


@pytest.mark.parametrize(
    ("text", "move", "sentence", "refusal"),
    [
        (START, "AS 4C", "10 damage (10 health left), shield +5, pay 5", ""),
        (START, "4C 8C", "", "these differ in rank"),
        (START, "2C", "", "2C is not in the hand"),
        (f"{START}\n8C", "discard 7H", "", "it pays 7 of an attack of 10 (rule A1)"),
        (f"{START}\n8C", "discard 7H 10S", "pays 17", ""),
        ("players=2 hand=2C enemy=JH first_player=1", "3C", "6 damage (14 health left)", ""),
        ("players=2 hand=2C enemy=JH first_player=1", "2C", "", "partner 1 cannot hold 2C"),
        (
            "players=2 hand=2C enemy=JH first_player=1\n3C\nlost",
            "discard 10C",
            "",
            "the game is over",
        ),
    ],
)
def test_a_trial_is_told_what_it_would_do_or_which_rule_it_breaks(text, move, sentence, refusal):
    (trial,) = follow(text, trials=messages(move)).trials
    assert (trial.sentence, trial.HasField("effects")) == (sentence, not refusal)
    assert trial.refusal.startswith(refusal)
    assert bool(trial.refusal) == bool(refusal)


def test_a_game_joined_in_the_middle_says_what_was_assumed():
    joined = follow("players=3 hand=2C enemy=QH damage=7 shield=4 phase=discard first_player=2")
    status, board = joined.status, joined.status.board
    assert (status.seat, status.partner_options.may_lose) == (2, True)
    assert (board.enemy_number, board.health, board.attack) == (5, 23, 11)
    assert any("assuming" in warning for warning in joined.warnings)


def test_the_turns_asked_for_come_with_the_state_before_them():
    text = f"{START}\n8C\ndiscard 10S"
    first, second = follow(text, states_from=1).turns
    before = follow(f"{START}\n8C").status
    assert (first.HasField("state"), second.state, second.board) == (
        False,
        before.state,
        before.board,
    )
    assert not any(turn.HasField("state") for turn in follow(text).turns)


def test_a_setup_follows_the_table_and_its_rules():
    request = referee_pb2.GetSetupRequest(players=4, rules={"enemy_attack_bonus": 2})
    setup = SERVICE.get_setup(request)
    assert (setup.rules.hand_limit, len(setup.tavern), setup.tavern[-2:]) == (5, 42, ["X", "X"])
    assert setup.first_enemies == ["JC", "JD", "JH", "JS"]
    assert setup.enemies[-1] == referee_pb2.Enemy(card="KS", health=40, attack=22)
    for rules in (setup.lowest_rules, setup.highest_rules):
        assert len(play(players=4, rules=rules).status.state.hand) == rules.hand_limit
    assert (setup.rules.set_limit, setup.highest_rules.set_limit) == (10, 18)
    assert (setup.highest_rules.never_yield, setup.highest_rules.solo_yield) == (True, False)
    assert "X" not in SERVICE.get_setup(referee_pb2.GetSetupRequest()).tavern


def test_a_setup_words_each_rule_that_is_not_official():
    def told(**table):
        return SERVICE.get_setup(referee_pb2.GetSetupRequest(**table)).house_rules

    assert told(players=2, rules={"hand_limit": 7, "solo_yield": True}) == []
    assert told(rules={"enemy_health_bonus": -3, "set_limit": 0}) == [
        "Each enemy has 3 less health.",
        "Cards of one rank cannot go together.",
    ]
    every = {name: most for name, (_, most) in rule_ranges(2).items()} | {"ace_partner_limit": 5}
    assert len(told(players=2, rules=every)) == len(every) - 1
    assert told(rules={"solo_yield": True}) == ["You may yield, but not twice running."]


@pytest.mark.parametrize(
    "path", sorted((ROOT / "examples/records").iterdir()), ids=lambda p: p.name
)
def test_a_record_goes_to_text_and_back(path):
    saved = "\ufeff" + path.read_text().replace("\n", "\r\n")
    record = SERVICE.parse_record(referee_pb2.ParseRecordRequest(text=saved)).record
    text = SERVICE.format_record(referee_pb2.FormatRecordRequest(record=record)).text
    assert Record.parse(text) == Record.parse(path.read_text()) == read_record(record)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: follow(f"{START}\n8C\nyield"), r"record.turns\[1\].move: cannot yield: .*A1"),
        (lambda: play(moves=messages("flip", "yield")), r"moves\[1\]: cannot yield: .*rule P4"),
        (lambda: play(moves=[{}]), r"moves\[0\].kind: is required"),
        (lambda: play(moves=[{}] * 1001), "moves: has 1,001 moves; 1,000 at most"),
        (lambda: play(trials=[{}] * 65), "trials: has 65 moves; 64 at most"),
        (lambda: play(players=5), "players: must be from 1 to 4"),
        (lambda: play(players=2, rules={"jesters": 3}), "rules.jesters: must be"),
        (lambda: play(deal={"castle": ["JH"]}), "deal.castle: lacks"),
        (lambda: play(states_from=-1), "states_from: must be from 0"),
        (lambda: SERVICE.follow_game(referee_pb2.FollowGameRequest()), "record: is required"),
        (
            lambda: SERVICE.parse_record(referee_pb2.ParseRecordRequest(text=f"{START}\n\nyield")),
            "text: line 3: cannot yield",
        ),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(InputError, match=f"^{message}"):
        call()


class Stopping(Context):
    def __init__(self, reason):
        self.stop_reason = reason

    def should_stop(self):
        return True


def test_load_does_not_change_the_bots_moves_and_a_deadline_ends_the_call():
    request, busy = bots_to_move(), Stopping(solver_pb2.STOP_REASON_LOAD)
    assert SERVICE.play_game(request, busy) == SERVICE.play_game(request)
    with pytest.raises(CutOffError):
        SERVICE.play_game(request, Stopping(solver_pb2.STOP_REASON_DEADLINE))


def test_a_cancelled_or_late_game_frees_its_worker(monkeypatch):
    request = bots_to_move()
    monkeypatch.setattr("regicide_service.referee.BOT_LIMIT", Limit(millis=600_000))
    with running(workers=1) as served:
        referee = referee_pb2_grpc.GameServiceStub(served.channel)
        call = referee.PlayGame.future(request)
        served.reaches("workers_busy", 1)
        call.cancel()
        served.reaches("workers_busy", 0)
        late = referee.PlayGame.future(request, timeout=0.5).exception(PATIENCE)
        assert late.code() is grpc.StatusCode.DEADLINE_EXCEEDED
        assert referee.PlayGame(referee_pb2.PlayGameRequest(), timeout=PATIENCE).status.legal_moves


@pytest.mark.parametrize(
    ("start", "move", "ending"),
    [
        ("hand=2C,3S,9H enemy=QD", "9H", "must flip a Jester to pay 15"),
        ("hand=AD,2C enemy=KS tavern=20", "AD 2C", "pay 20 after the draw"),
        ("hand=AD,2C enemy=KS tavern=3C,4C/20", "AD", "must flip a Jester to pay 20"),
        ("hand=10C enemy=JH", "10C", "exact kill, must flip a Jester to go on"),
        ("hand=10C enemy=JH phase=discard", "discard 10C", "pays 10, must flip a Jester to go on"),
        ("hand=10C enemy=JH rules.solo_yield=yes", "10C", "exact kill"),
        ("hand=2C,3S,9H enemy=QD jesters_left=0", "9H", "loses the game"),
        ("hand=2C,10S enemy=JH", "2C", "pay 10"),
    ],
)
def test_a_preview_says_when_it_forces_a_jester(start, move, ending):
    (trial,) = follow(start, trials=messages(move)).trials
    assert trial.sentence.endswith(ending)
    assert trial.forces_jester == ("Jester" in ending)


@pytest.mark.parametrize(
    ("facts", "left"),
    [
        ("", "Shuffle Draw Put Turn"),
        ("healed 2C 3C 4C 5C 6C 7C 8C 9C 10C 2S", "Draw Put Turn"),
        ("drew 4S", "Draw Put Turn"),
        ("drew 4S 5S 6S 7S 8S 9S AS", "Put Turn"),
        ("drew 4S 5S 6S 7S 8S 9S AS revealed JD", ""),
    ],
)
def test_a_chore_is_done_once_its_cards_or_later_ones_are_named(facts, left):
    start = "hand=AD,9H,10S enemy=JS damage=10 discard=2C,3C,4C,5C,6C,7C,8C,9C,10C,2S,3S"
    chores = follow(f"{start}\nplay AD 9H {facts}").status.chores
    assert [chore.split()[0] for chore in chores] == left.split()


def test_the_cards_that_stayed_tell_the_healed_ones_only_while_the_pile_is_known():
    first = "hand=2H,3H,10S,10D enemy=JC shield=10 discard=2C,3C,4C,5C,6C,7C\nplay 2H"
    assert follow(first).status.optional_fact.others_stayed
    assert follow(f"{first} healed 2C 3C\nplay 3H").status.optional_fact.others_stayed
    blurred = follow(f"{first}\nplay 3H").status.optional_fact
    assert (blurred.count, len(blurred.candidates), blurred.others_stayed) == (3, 6, False)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hand=2C,3S,9H enemy=QD jesters_left=0\n9H", "You could not pay 15 with 2C 3S."),
        ("hand=9H enemy=QD jesters_left=0\n9H", "You could not pay 15 with an empty hand."),
        ("hand=9H enemy=QD\n9H\nlost", "The game was given up with 2 Jesters still to flip."),
        ("hand=10C enemy=JH jesters_left=0\n10C next JS", "You had no card to play, and could"),
        ("players=2 hand=2C enemy=JH first_player=1\n3C\nlost", "Partner 1 could not pay 10."),
    ],
)
def test_a_lost_game_has_its_cause(text, cause):
    assert follow(text).status.cause.startswith(cause)


def test_a_kill_counts_in_a_game_that_ends_before_the_next_enemy_is_named():
    assert follow("hand=10C enemy=JH\n10C\nlost").status.result.startswith("Lost with 1 of")


@pytest.mark.parametrize("guess", ["QC", "QC,QH"])
def test_any_royal_may_come_next_when_the_fallen_ones_are_a_guess(guess):
    text = f"hand=2S,10C enemy=QD damage=10 tavern=20 defeated={guess}\nplay 10C"
    asked = follow(text, defeated_is_guess=True)
    assert (sorted(asked.status.needs.candidates), asked.defeated) == (
        ["QC", "QH", "QS"],
        guess.split(","),
    )
    assert (asked.status.board.enemy, list(asked.status.legal_moves)) == ("QD", [])
    told = follow(f"{text} revealed QC", defeated_is_guess=True)
    assert (told.status.board.enemy, told.status.HasField("needs")) == ("QC", False)
    assert len(told.defeated) == len(asked.defeated)
    assert "QC" not in told.defeated
    with pytest.raises(InputError, match="not QC"):
        follow(f"{text} revealed QC")


def test_a_royal_that_was_guessed_to_be_in_the_castle_may_be_drawn_or_played():
    start = "enemy=QS tavern=20 defeated=QC"
    assert "QH" in follow(f"hand=2D {start}\n2D", defeated_is_guess=True).status.needs.candidates
    assert follow(f"hand=2D {start}\n2D drew QH", defeated_is_guess=True).defeated == ["QH"]
    partners = f"players=2 first_player=1 hand=2D {start}"
    answer = follow(partners, defeated_is_guess=True, trials=messages("QH"))
    assert ("QH" in answer.status.partner_options.candidates, answer.trials[0].refusal) == (
        True,
        "",
    )


def test_a_parsed_record_names_only_the_rules_that_are_not_official():
    text = f"{START} rules.jesters=2 rules.hand_limit=8 rules.set_limit=12"
    record = SERVICE.parse_record(referee_pb2.ParseRecordRequest(text=text)).record
    assert record.start.rules == game_pb2.HouseRules(set_limit=12)


def test_a_count_of_the_tavern_corrects_both_piles():
    board = follow(f"{START}\n8C\ndiscard 10S, tavern 29").status.board
    assert (board.tavern_size, board.discard_size) == (29, 4)
