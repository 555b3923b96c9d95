"""The benchmarks page shows the stored results, and its games can be played again."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from benchmarks.strength import plots, results, tables
from benchmarks.strength.__main__ import PAGE, RESULTS
from benchmarks.strength.lines import GOLD
from benchmarks.strength.play import played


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


def test_the_plots_are_drawn(tmp_path):
    for draw in (plots.draw_time, plots.draw_reliability):
        draw(results.load(RESULTS), tmp_path / f"{draw.__name__}.png")
    assert [path.read_bytes()[:4] for path in tmp_path.iterdir()] == [b"\x89PNG"] * 2


def test_a_stopped_run_goes_on_and_gives_the_stored_games(tmp_path):
    with ThreadPoolExecutor(1) as pool:
        list(played(GOLD, 8, tmp_path, pool))
        (path,) = tmp_path.glob("*/*.jsonl")
        path.write_text(path.read_text()[:-9])
        summary = results.summarise(GOLD, list(played(GOLD, 20, tmp_path, pool)), "any")
    assert summary.points == results.load(RESULTS)[GOLD].points[:20], "measure again"
