"""Measures the strategy guide, stores its figures, and rewrites docs/guide.md."""

import argparse
import json

from benchmarks.guide.page import PAGE, page_of
from benchmarks.guide.play import measure
from regicide_solver.guide.text import FIGURES, load_guide


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--games", type=int, default=5000, help="0 keeps the stored figures (default: %(default)s)"
    )
    parser.add_argument("--first-seed", type=int, default=1, help="(default: %(default)s)")
    args = parser.parse_args()
    if args.games > 0:
        figures = measure(range(args.first_seed, args.first_seed + args.games))
        FIGURES.write_text(json.dumps(figures) + "\n")
    PAGE.write_text(page := page_of(load_guide()), encoding="utf-8")
    print(page)


if __name__ == "__main__":
    main()
