"""Deal files as people and spreadsheets save them."""

import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regicide_cli import deal_source
from regicide_engine import Deal, InputError
from regicide_engine.dealfile import read_entries
from tests.analysis.support import CASTLE, TAVERN, deal_of, order_of

T, C = " ".join(TAVERN), " ".join(CASTLE)
T2, C2 = map(" ".join, order_of(8))
FIRST, SECOND = deal_of(), deal_of(*order_of(8))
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
        f"{T}\n{C}",
        f"{C} | {T}",
        cells(f"{T} {C}", "\t"),
        cells(f"{T} {C}", ""),
        wrapped(TAVERN + CASTLE, 1),
        ", ".join(f"{card[:-1]} of {WORDS[card[-1]]}" for card in TAVERN + CASTLE),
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
        f"sep=;\n{TABLE.replace(',', ';')}",
        TABLE.replace("\n", ",,\n,,,,,\n\n"),
        f"Deal seed,Notes,Castle,Name,Tavern order\n0,x,{C},Café,{T}\n12,AS,,next,",
        f'label,seed,tavern,castle\n"Café","0.0","{cells(T, ", ")}","{C}"\nnext,12.00',
        f'label,seed,tavern,castle\nCafé,,"{wrapped(TAVERN, 10)}",{C}\nnext,12',
        f"label,seed,tavern,castle\nCafé,0,{cells(T)},{cells(C)}\nnext,12",
        f"label,seed,tavern{',' * 40}castle{',' * 11}\nCafé,0,{cells(T)},{cells(C)}\nnext,12",
        f"label,seed,{','.join(f'c{n}' for n in range(52))}\nCafé,0,{cells(T)},{cells(C)}\nnext,12",
        f"label,seed,tavren,castle\nCafé,0,{T},{C}\nnext,12",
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


PIECES = [T, C, "2C", "7", "seed", "tavern", "label", "x", *',;:="{}[]# \n\t\0', "\n", "---"]


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_any_text_gives_deals_or_errors_with_a_line(text):
    for found in read(text):
        assert found.startswith("line ") if isinstance(found, str) else found[0].isprintable()
