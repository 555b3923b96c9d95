"""Deal files as people and spreadsheets save them."""

import io
import itertools
import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regicide_cli.files import deal_source
from regicide_engine import Deal, InputError
from regicide_engine.dealfile import read_entries
from tests.solver.analysis.support import CASTLE, TAVERN, deal_of, order_of

T, C = " ".join(TAVERN), " ".join(CASTLE)
T2, C2 = map(" ".join, order_of(8))
FIRST, SECOND = deal_of(), deal_of(*order_of(8))
HAND, REST = " ".join(TAVERN[:8]), " ".join(TAVERN[8:])
TABLE = f"label,seed,tavern,castle\nCafé,0,{T},{C}\nnext,12,,\n"
IN_TABLE = [("Café", FIRST), ("next", Deal(12))]
WORDS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


def read(text):
    """Each entry's label and deal, or its error."""
    return outcomes(read_entries(text.split("\n")))


def outcomes(entries):
    found = []
    for entry in entries:
        try:
            found.append((entry.label, entry.deal()))
        except InputError as error:
            found.append(str(error))
    return found


def cells(cards, separator=","):
    return cards.replace(" ", separator)


def wrapped(cards, width):
    return "\n".join(" ".join(cards[at : at + width]) for at in range(0, len(cards), width))


@pytest.mark.parametrize(
    "text",
    [
        f"tavern: {T}\ncastle: {C}",
        f"CASTLE = {C.lower()}\n\n\nTavern (top first) = {T.lower()}\n",
        f"Friday's game\n=====\n# typed in\nversion: 1\ntavern: {T}  # top first\ncastle: {C}",
        f"tavern={cells(T)} castle={cells(C)} seed=0",
        f"tavern;{cells(T, ';')}\n;;;\ncastle;{cells(C, ';')};;;;",
        f'"tavern","{T}"\n"castle","{C}"\n"seed","0"',
        f"seed,0\ntavern,{T}\ncastle,{C}",
        f"Tavern\n{wrapped(TAVERN, 8)}\n\nCastle\n{wrapped(CASTLE, 4)}",
        f"hand: {' '.join(TAVERN[:8])}\ntavern: {' '.join(TAVERN[8:])}\nenemies: {C}",
        f"hand: {' '.join(TAVERN[:8])}\ntavern: {T}\ncastle: {C}",
        f"tavern {T}\n{C}",
        f"Tavern\n------\n{T}\n\nCastle\n------\n{C}",
        f"tavern: {T}  # not seed: 5\ncastle: {C}",
        f"{T}\n{C}",
        f"{C} | {T}",
        cells(f"{T} {C}", "\t"),
        cells(f"{T} {C}", ""),
        wrapped(TAVERN + CASTLE, 1),
        ", ".join(f"{card[:-1]} of {WORDS[card[-1]]}" for card in TAVERN + CASTLE),
        f"Deal,{','.join(f'Card {n}' for n in range(52))}\n,{cells(T)},{cells(C)}",
        f"tavern castle\n{cells(T)} {cells(C)}",
        f"tavern,castle\n{cells(T)},{cells(C)}",
        "tavern,castle\n" + "\n".join(map(",".join, zip(TAVERN, CASTLE + [""] * 28, strict=True))),
        json.dumps({"tavern": TAVERN, "castle": CASTLE}),
        json.dumps({"deal": {"seed": "0", "tavern": TAVERN, "castle": CASTLE}}, indent=2),
        json.dumps([{"Tavern": T, "Castle": C, "seed": None}], indent=1),
    ],
    ids=lambda text: text[:24],
)
def test_one_deal_in_many_layouts(text):
    assert read(text) == [("", FIRST)]


@pytest.mark.parametrize(
    "text",
    [
        TABLE,
        *(TABLE.replace(",", separator) for separator in (";", "\t", "|", " , ")),
        f"My deals, December\n,,,\n{TABLE}",
        f"```csv\n{TABLE}Total,12,,\n```",
        f"version,label,seed,cards\n1,Café,0,{T} {C}\n1,next,12,\nTotal,,12,",
        f"sep=;\n{TABLE.replace(',', ';')}",
        TABLE.replace("\n", ",,\n,,,,,\n\n"),
        f"Deal seed,Notes,Castle,Name,Tavern order\n0,x,{C},Café,{T}\n12,AS,,next,",
        f'label,seed,tavern,castle\n"Café","0.0","{cells(T, ", ")}","{C}"\nnext,12.00',
        f'label,seed,tavern,castle\nCafé,,"{wrapped(TAVERN, 10)}",{C}\nnext,12',
        f"label,seed,tavern,castle\nCafé,0,{cells(T)},{cells(C)}\nnext,12",
        f"label,seed,tavern{',' * 40}castle{',' * 11}\nCafé,0,{cells(T)},{cells(C)}\nnext,12",
        f"label,seed,{','.join(f'c{n}' for n in range(52))}\nCafé,0,{cells(T)},{cells(C)}\nnext,12",
        f"Week: 3\nlabel,seed,tavern,castle,speed,earlier\nCafé,0,{T},{C},5,{T2}\nnext,12",
        f"| label | seed | cards |\n|---|---|---|\n| Café | | {T} {C} |\n| next | 12 | |",
        f"label,cards\nCafé,{T} {C}\n# more\nseed;label\n12;next",
        f"label: Café\ntavern: {T}\ncastle: {C}\n\nlabel: next\nseed: 12",
        f"label: Café\ntavern: {T}\ncastle: {C}\n---\nseed: 12\nlabel: next",
        f'{{"label": "Café", "tavern": "{T}", "castle": "{C}"}}\n\n{{"label": "next", "seed": 12}}',
    ],
    ids=lambda text: text[:24],
)
def test_labelled_deals_in_many_layouts(text):
    assert read(text) == IN_TABLE


def test_bare_lists_of_seeds_and_of_cards():
    assert read("Seed\n7\n\n8,,\n# 9\n10") == [("", Deal(seed)) for seed in (7, 8, 10)]
    assert read(f"{T} {C}\n{T2} {C2}") == [("", FIRST), ("", SECOND)]
    assert read(f"{T}\n{C}\n{T2}\n{C2}") == [("", FIRST), ("", SECOND)]
    assert read(f"a: {T} {C}\ntavern: {T2}\ncastle: {C2}") == [("a", FIRST), ("", SECOND)]
    assert read(f"a,{T},{C}\n2. {T2} {C2}") == [("a", FIRST), ("2", SECOND)]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"]
)
def test_encodings_and_line_ends(encoding, newline):
    file = deal_source.DealFile("f", io.BytesIO(TABLE.replace("\n", newline).encode(encoding)))
    assert outcomes(file.entries()) == outcomes(file.entries()) == IN_TABLE


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"tavern: {T[3:]}", "line 1: tavern: lacks 2C"),
        (f"\n\ntavern: {T} 9D", "line 3: tavern: 9D appears twice"),
        (f"{T.replace('2C', '6S')} {C}", "line 1: tavern: 6S appears twice; lacks 2C"),
        (f"{T} {C[:-3]}", "line 1: castle: lacks KS"),
        (f"{T} X {C}", "line 1: tavern: cannot hold X"),
        (f"{T.replace('6S', '6Z')} {C}", "line 1: cards: '6Z' is not a card"),
        (f"{T.replace('2C', '2Z')} {C}", "line 1: cards: '2Z' is not a card"),
        (f"castle: {' '.join(CASTLE[::-1])}", "line 1: castle: KH cannot come before QC"),
        (f"7,{T},{C}", "line 1: '7' may be a seed or a label"),
        ("tavern:", "line 1: expected a seed, a tavern or a castle"),
        ("version: 2\nseed: 1", "line 1: version: this release reads version 1, not '2'"),
        ("-1", "line 1: seed: expected a whole number"),
        ("1,2,3", "line 1: '1,2,3' is not one seed"),
        (f"seed: {2**64}", "line 1: seed: must be at most"),
        (f"seed: {'9' * 5000}", "line 1: seed: must be at most"),
        ("label,seed\na,1.84467E+19", "line 2: seed: '1.84467E+19' has lost digits"),
        ("label;seed\na;1.000", "line 2: seed: '1.000' can be read in two ways"),
        ("label;seed\na;1,5", "line 2: seed: expected a whole number"),
        (f"seed,cards\n#REF!,{T}", "line 2: seed: expected a whole number"),
        ("label,seed\na,b,7", "line 2: has more cells than the header's 2"),
        ("label,seed\na,", "line 2: expected a seed, a tavern or a castle"),
        ('{"sead": 1}', "line 1: unknown field 'sead'"),
        ('{"seed": 1, "seed": 2}', "line 1: seed: is given twice"),
        ('{"seed": true}', "line 1: seed: expected text or a number"),
        ('{\n"seed": 1,\n}', "line 3: not valid JSON"),
        ('{"deal":' * 5000, "line 1: the JSON is nested too deeply"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_deal_is_named_with_its_line(text, message):
    (error,) = read(text)
    assert error.startswith(message)


@pytest.mark.parametrize(
    "text",
    [
        f"\n{T} {C}\n{T[3:]} {C}\n{T2} {C2}",
        f"\n{T} {C}\n{T[:20]}\n{T2} {C2}",
        f"\n{T} {C}\nnonsense\n{T2} {C2}",
        f'label,cards\n,{T} {C}\n"open,{T}\n,{T2} {C2}',
        f'label,cards\n,{T} {C}\n"open,{T}\n,"{T2} {C2}"',
        f'\n{{"cards": "{T} {C}"}}\n{{"cards": "2C\n{{"cards": "{T2} {C2}"}}',
    ],
    ids=range(6),
)
def test_a_bad_deal_spoils_no_other(text):
    first, error, last = read(text)
    assert (first, last) == (("", FIRST), ("", SECOND))
    assert error.startswith("line 3: ")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"tavern: {T}\ncastel: {C}", "line 2: unknown field 'castel'; did you mean castle?"),
        (f"tavern: {T}\nbosses: {C}", "line 2: unknown field 'bosses'; the fields are seed,"),
        (f"hand: {HAND}\ntavern: {REST}\njacks: {C[:11]}", "line 3: unknown field 'jacks'; did"),
        (f"Semilla: 7\n{T} {C}", "line 1: unknown field 'Semilla'"),
        (f"The seed was 7\n{T} {C}", "line 1: unknown field 'The seed was'; did you mean seed?"),
        (
            f"tavern (bottom first): {T}",
            "line 1: unknown field 'tavern (bottom first)'; write each",
        ),
        (f"label: x, pile: {T} castle: {C}", "line 1: label: holds cards"),
        (f"1\n{T} {C}", "line 1: '1' may be a seed or a label"),
        (f"{HAND}\ntavern: {REST}", "line 1: cards: 2C is outside the tavern field"),
        (f"tavern: {REST}\nmy first eight\n{HAND}", "line 2: 'my first eight' is not a seed"),
        (f"tavern: {T[27:]}\nhand: {T[:27]}", "line 2: hand: has 9 cards, not 8"),
        (f"seed,draw pile,royals\n3,{T},{C}", "line 2: the unknown column 'draw pile' holds cards"),
        (
            f"sed,tavern\n3,{T}",
            "line 2: the unknown column 'sed' holds a number; did you mean seed",
        ),
        ("label,sed\na,3", "line 2: the unknown column 'sed'"),
        (f"name,draw pile,my hand\na,{REST},{HAND}", "line 2: the unknown column 'draw pile'"),
        (f"seed,tavern (reversed)\n3,{T}", "line 2: the unknown column 'tavern (reversed)'"),
        (f"tavern,hand\n{cells(REST)},{cells(HAND)}", "line 2: has more cells than the header's"),
        (
            ",".join(sorted(f"tavern {n}" for n in range(40))) + f"\n{cells(T)}",
            "line 2: the column 'tavern 2' comes after 'tavern 19'",
        ),
        (
            f"seed,{','.join(f'{p}{n}' for p, size in (('t', 32), ('h', 8)) for n in range(size))}"
            f"\n1,{cells(REST)},{cells(HAND)}",
            "line 2: the columns from 'h0' may be the hand",
        ),
        ('{"sed": 7, "verdict": "unknown"}', "line 1: unknown field 'sed'; did you mean seed?"),
    ],
    ids=lambda value: value[:30],
)
def test_what_may_mean_another_deal_is_refused(text, message):
    (error,) = read(text)
    assert error.startswith(message)


def named(template, between="\n", around="\n\n"):
    return lambda deals: around.join(
        between.join(template.format(*field) for field in deal.items()) for deal in deals
    )


def as_table(deals):
    return "\n".join(map(",".join, [deals[-1], *(deal.values() for deal in deals)]))


def down_columns(deals):
    rows = itertools.zip_longest(*map(str.split, deals[-1].values()), fillvalue="")
    return "\n".join(map(",".join, [deals[-1], *rows]))


LAYOUTS = {
    "colons": named("{}: {}"),
    "no gaps": named("{}: {}", around="\n"),
    "all gaps": named("{}: {}", between="\n\n"),
    "rules": named("{} = {}", around="\n---\n"),
    "spaces": named("{} {}"),
    "commas": named("{},{}"),
    "headings": named("{}\n{}"),
    "headings with colons": named("{}:\n{}"),
    "one line": named("{}={}", between=" ", around="\n"),
    "table": as_table,
    "columns": down_columns,
    "json": lambda deals: "\n".join(map(json.dumps, deals)),
}
SLIPS = {
    "seed": ("sed", "sead", "seeed", "random seed", "shuffle"),
    "hand": ("hnad", "had", "my hand"),
    "tavern": ("tavren", "taverne", "draw pile", "pub"),
    "castle": ("castel", "casle", "royals", "bosses"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("field", SLIPS)
def test_a_misnamed_field_never_gives_another_deal(layout, field):
    meant, typed = [], []
    for seed in (7, 8):
        tavern, castle = order_of(seed)
        meant.append(replace(deal_of(tavern, castle), seed=seed))
        piles = {"hand": tavern[:8], "tavern": tavern[8:], "castle": castle}
        typed.append({"label": "x", "seed": str(seed)} | {k: " ".join(piles[k]) for k in piles})
    orders = (list(typed[0]), ["seed", "hand", "tavern", "castle"], list(typed[0])[:0:-1])
    for slip, order, count, at in itertools.product(SLIPS[field], orders, (1, 2), (0, -1)):
        deals = [{name: deal[name] for name in order} for deal in typed[:count]]
        deals[at] = {slip if name == field else name: text for name, text in deals[at].items()}
        text = LAYOUTS[layout](deals)
        found = read(text)
        assert found
        assert all(isinstance(one, str) or one[1] in meant for one in found), text


@pytest.mark.parametrize("layout", ["colons", "no gaps", "rules", "json"])
def test_a_misnamed_field_spares_the_deals_that_are_set_apart_from_it(layout):
    deals = [{"label": "x", name: "7", "tavern": T} for name in ("seed", "sed", "seed")]
    first, error, last = read(LAYOUTS[layout](deals))
    assert first == last == ("x", replace(FIRST, seed=7, castle=None))
    assert error.endswith("unknown field 'sed'; did you mean seed?")


def test_blank_lines_say_which_deal_a_field_belongs_to():
    first, second = read(f"tavern: {T}\ncastle: {C}\n\nseed: 8\ntavern: {T2}\ncastle: {C2}")
    assert (first[1], second[1]) == (FIRST, replace(SECOND, seed=8))
    errors = read(f"tavern: {T}\n\nseed: 8\ntavern: {T2}")
    assert [error[:36] for error in errors] == ["line 3: may belong to the deal above"] * 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"tavern: {T}\ncastle: {' '.join(CASTLE[::-1])}", "line 2: castle: KH cannot come"),
        (f"{T}\n{C[:-3]}", "line 1: castle: lacks KS"),
        (f"{C}\n\n{T[3:]}", "line 1: tavern: lacks 2C"),
        (f"tavern:\n{wrapped(TAVERN, 8).replace('5H', '5Z')}", "line 6: tavern: '5Z' is not"),
        (f"tavern: {REST}\nhand: {HAND.replace('2C', '6S')}", "line 2: hand: 6S appears twice"),
        (f"tavern: {T}\nseed: -1", "line 2: seed: expected a whole number"),
        ("seed: 1\nversion: 2", "line 2: version: this release"),
        ("tavern,castle\n2C,JD\n6S,JZ", "line 3: castle: 'JZ' is not a card"),
        ('{\n"seed": 1,\n"castle": ["JD"]\n}', "line 3: castle: lacks"),
        ('[{\n"seed": 1,\n"castel": []\n}]', "line 3: unknown field 'castel'"),
    ],
    ids=lambda value: value[:30],
)
def test_an_error_names_the_line_of_its_field(text, message):
    (error,) = read(text)
    assert error.startswith(message)


def test_a_stray_line_does_not_cut_a_deal_in_two():
    deal, error = read(f"tavern: {T}\nshuffled well\ncastle: {C}")
    assert (deal, error[:24]) == (("", FIRST), "line 2: 'shuffled well' ")


def test_seeds_as_a_spreadsheet_formats_them():
    text = 'label,seed\na,"1,234"\nb,1.234.567\nc,12 345\nd,\'0018446744073709551615'
    text += "\ne,1.230E+02"
    assert [deal.seed for _, deal in read(text)] == [1234, 1234567, 12345, 2**64 - 1, 123]


def test_labels_stay_whole_and_printable():
    text = 'label,seed\n#1,1\n# a comment\n"a, ""b""\nc",2\n\x1b[2J,3\n\'=A1,4\nseed,5'
    assert [label for label, _ in read(text)] == ["#1", 'a, "b" c', "\\x1b[2J", "=A1", "seed"]


def test_what_is_passed_over_is_noted():
    notes = []
    list(read_entries(["Deals", "seed,label,owner", "1,a,b"], notes.append))
    assert notes == ["line 1: taken as a title: 'Deals'", "line 2: columns not used: 'owner'"]
    list(read_entries(["seed,label", "1,a", "seed,week 1", "2,3"], notes.append))
    assert notes[2:] == ["line 3: columns not used: 'week 1'"]


def test_a_comment_that_has_every_column_is_named_and_a_quoted_label_is_read():
    notes, lines = [], ["label,seed", "# 1,7", "# a remark", '"# 2",8']
    assert outcomes(read_entries(lines, notes.append)) == [("# 2", Deal(8))]
    assert notes == ["line 2: taken as a comment; if it is a deal, take out its #"]


PIECES = [T, C, "2C", "7", "seed", "tavern", "label", "x", *',;:="{}[]# \n\t\0', "\n", "---"]


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_any_text_gives_deals_or_errors_with_a_line(text):
    for found in read(text):
        assert found.startswith("line ") if isinstance(found, str) else found[0].isprintable()
