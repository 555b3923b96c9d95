"""A review as one HTML page, which has no script and loads nothing."""

import re
from collections.abc import Iterable
from importlib import resources
from xml.etree.ElementTree import Element, tostring

from regicide_api.v1 import game_pb2, review_pb2
from regicide_cli.facts import deeds
from regicide_cli.markup import Content, element
from regicide_cli.review_chart import chart
from regicide_cli.review_words import (
    MARKS,
    Reviewed,
    card_face,
    grade_name,
    move_text,
    points,
    swing_text,
)
from regicide_cli.terminal.render import percent
from regicide_engine.errors import counted
from regicide_engine.position.fields import enemy_attack, enemy_health
from regicide_server.wire.states import read_state

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_CARD = re.compile(r"\b((?:10|[2-9AJQK])[CDHS])\b")
_MEANINGS = {
    "Start": "the chance at your first turn",
    "Skill": "points given up by your choices",
    "Luck": "points from cards that you could not see",
    "Result": "start + skill + luck",
    "Now": "start + skill + luck",
}


def page(reviewed: Reviewed) -> str:
    """In ASCII, so that it survives any encoding."""
    title, decisions = reviewed.title or "Game review", reviewed.review.decisions
    style = resources.files("regicide_cli").joinpath("review_page.css").read_text(encoding="utf-8")
    head = element(
        "head",
        element("meta", charset="utf-8"),
        element("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        element("meta", name="viewport", content="width=device-width, initial-scale=1"),
        element("link", rel="icon", href="data:,"),
        element("title", title),
        element("style", style),
    )
    marked = [_moment(each, reviewed) for each in decisions if each.grade in MARKS]
    swings = [_swing(swing) for swing in reviewed.biggest_swings]
    body = element(
        "main",
        _header(title, reviewed),
        _section(f"{reviewed.chance_name} chance", element("div.plot", chart(reviewed)), _legend()),
        _section("Key moments", element("div.moments", marked)) if marked else None,
        _section("Biggest swings of luck", element("ul.swings", swings)) if swings else None,
        _section("Every choice", element("div.rows", _headings(reviewed), map(_row, decisions)))
        if decisions
        else None,
        element(
            "footer",
            (element("p", note) for note in reviewed.notes),
            element("p", "Each choice is judged on what you knew then. Made by regicide-solver."),
        ),
    )
    document = element("html", head, element("body", body), lang="en")
    return f"<!DOCTYPE html>\n{tostring(document, 'us-ascii', 'html').decode()}\n"


def _header(title: str, reviewed: Reviewed) -> Element:
    players = reviewed.request.record.start.players
    figures = (
        element(
            "div", element("dt", name), element("dd", figure), element("dd.why", _MEANINGS[name])
        )
        for name, figure in reviewed.account
    )
    return element(
        "header",
        element("p.kicker", f"Regicide, {f'{players} players' if players > 1 else 'solo'}"),
        element("h1", title),
        element("p.outcome", element("strong", f"{reviewed.outcome}. "), f"{reviewed.tally}."),
        element("dl.account", figures),
    )


def _section(heading: str, *content: Content) -> Element:
    return element("section", element("h2", heading), content)


def _legend() -> Element:
    keys = (_badge(review_pb2.Decision(grade=grade)) for grade in MARKS)
    return element("p.legend", "A straight drop is a choice; a slope is luck.", keys)


def _moment(decision: review_pb2.Decision, reviewed: Reviewed) -> Element:
    loss = f"gave up {100 * decision.loss:.1f} points" if decision.loss else ""
    return element(
        f"article.{grade_name(decision)}",
        element(
            "h3",
            f"Move {decision.turn + 1}",
            _badge(decision),
            element("span.cost", loss + ", the worst move" * (decision == reviewed.worst)),
        ),
        _details(decision),
        id=f"move-{decision.turn + 1}",
    )


def _headings(reviewed: Reviewed) -> Element:
    return element(
        "div.headings.label",
        element("span", "#"),
        element("span", "Move (open for more)"),
        element("span.figure", reviewed.chance_name),
        element("span.figure", "Loss"),
    )


def _row(decision: review_pb2.Decision) -> Element:
    is_best = decision.played == decision.best
    line = element(
        "summary",
        element("span.number", str(decision.turn + 1)),
        _move(decision.played),
        element("span.figure", percent(decision.played_probability)),
        element("span.figure.cost", "" if is_best else f"{100 * decision.loss:.1f}"),
        _badge(decision),
    )
    return element("details", line, element("div.opened", _details(decision)))


def _details(decision: review_pb2.Decision) -> Content:
    state = decision.state
    options = [("Played", decision.played, decision.played_effects, decision.played_probability)]
    if decision.played != decision.best:
        options.append(("Best", decision.best, decision.best_effects, decision.best_probability))
    return [
        element(
            "div.position",
            element("div.foe", _card(state.enemy), element("p", _standing(state))),
            element(
                "div.hand", (_card(card, card in decision.played.cards) for card in state.hand)
            ),
        ),
        (
            element(
                "div.option",
                element("span.label", label),
                _move(move),
                element("span.figure", percent(chance)),
                element("span.facts", ", ".join(deeds(move, effects, state.enemy))),
            )
            for label, move, effects, chance in options
        ),
        element("ul.reasons", (element("li", _prose(reason)) for reason in decision.reasons)),
    ]


def _standing(state: game_pb2.GameState) -> Content:
    position = read_state(state)
    health = enemy_health(position.enemy, position.rules) - position.damage
    attack = max(0, enemy_attack(position.enemy, position.rules) - position.shield)
    others = counted(state.jesters_left, "Jester")
    if state.partners:
        others = f"partners hold {', '.join(str(each.hand_size) for each in state.partners)}"
    piles = f"tavern {sum(layer.size for layer in state.tavern)}, {others}"
    return [element("strong", f"{health} health, attack {attack}"), element("br"), piles]


def _move(move: game_pb2.Move) -> Element:
    return element("span.move", _prose(move_text(move)))


def _prose(text: str) -> Iterable[Content]:
    """With each card's name in its suit's symbol and colour."""
    for place, part in enumerate(_CARD.split(text)):
        yield element(f"b.pip.suit-{part[-1]}", card_face(part)) if place % 2 else part


def _card(card: str, is_played: bool = False) -> Element:
    face = card_face(card).rstrip("\ufe0e")
    return element(
        f"span.card.suit-{card[-1]}{'.played' * is_played}",
        element("b", face[:-1] or "X"),
        element("i", f"{face[-1]}\ufe0e"),
        role="img",
        aria_label=card,
    )


def _badge(decision: review_pb2.Decision) -> Element:
    name, mark = grade_name(decision), MARKS.get(decision.grade)
    return element(f"span.badge.{name}", [mark, element("span.word", f" {name}")] if mark else name)


def _swing(swing: review_pb2.Swing) -> Element:
    change = element(f"span.figure.{'gain' if swing.change > 0 else 'cost'}", points(swing.change))
    return element("li", change, element("span", _prose(swing_text(swing))))
