"""Measures an exported site in a browser, beside the server on the same machine."""

import argparse
from pathlib import Path

from benchmarks.device.figures import Bench
from benchmarks.device.other_browsers import play_in
from benchmarks.release.checkouts import HERE, release_in
from scripts.browser import served_page
from scripts.static_host import hosting

FIGURES = ("answers", "speed", "moves", "download", "launch", "memory")
OTHER_BROWSERS = ("firefox", "webkit")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path, help="a folder from `regicide web --export`")
    parser.add_argument("--only", nargs="+", choices=FIGURES + OTHER_BROWSERS, default=FIGURES)
    parser.add_argument(
        "--release",
        type=release_in,
        default=HERE,
        metavar="FOLDER",
        help="the checkout whose `regicide hint` a launch is compared with (default: this one)",
    )
    parser.add_argument("--seed", type=int, default=1000)
    args = parser.parse_args()
    with served_page() as (browser, url), hosting(args.site.absolute()) as host:
        bench = Bench(browser, url, host, args.release, args.seed)
        for name in args.only:
            if name in OTHER_BROWSERS:
                play_in(name, args.site)
            else:
                getattr(bench, name)()


if __name__ == "__main__":
    main()
