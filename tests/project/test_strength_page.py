"""The benchmarks page shows the stored results, and its games can be played again."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from benchmarks.strength import plots, results, tables
from benchmarks.strength.__main__ import PAGE, RESULTS
from benchmarks.strength.lines import GOLD
from benchmarks.strength.play import played
from tests.figures import saved_figures, share_in_colour


def test_the_tables_are_those_of_the_stored_results():
    page, stored = PAGE.read_text(encoding="utf-8"), results.load(RESULTS)
    assert tables.filled(page, stored) == page
    assert tables.filled(page.replace("| Solo, Gold |", "| Gold |"), stored) == page


def test_a_line_from_another_machine_gets_a_table_of_its_own():
    stored, line = results.load(RESULTS), replace(GOLD, millis=tables.HEADLINE_MILLIS)
    stored[line] = replace(stored[line], machine="Another")
    page = tables.filled("<!-- win rates -->\n\n| old |\n", stored)
    (table,) = (each for each in page.split("\n\n") if each.startswith("| Another"))
    assert [row.split("|")[1] for row in table.splitlines()] == [" Another ", "---", " Solo, Gold "]


def drawn(draw, path):
    with saved_figures() as figures:
        draw(results.load(RESULTS), path)
    ((axes,),) = (figure.axes for figure in figures)
    assert share_in_colour(path, "0.4") > 0  # The dashed line of reference
    return axes


def test_the_reliability_plot_sets_promised_against_won(tmp_path):
    stored, axes = results.load(RESULTS), drawn(plots.draw_reliability, tmp_path / "fit.png")
    dots = {each.get_label(): each.get_offsets().tolist() for each in axes.collections}
    bins = stored[replace(GOLD, millis=tables.HEADLINE_MILLIS)].calibration.bins
    assert dots["Solo, Gold"] == [[b.promised, b.won] for b in bins if b.decisions >= 100] != []
    assert axes.get_xlabel().startswith("Predicted")


def test_a_stopped_run_goes_on_and_gives_the_stored_games(tmp_path):
    with ThreadPoolExecutor(1) as pool:
        list(played(GOLD, 8, tmp_path, pool))
        (path,) = tmp_path.glob("*/*.jsonl")
        path.write_text(path.read_text()[:-9])
        summary = results.summarise(GOLD, list(played(GOLD, 20, tmp_path, pool)), "any")
    assert summary.points == results.load(RESULTS)[GOLD].points[:20], "measure again"
