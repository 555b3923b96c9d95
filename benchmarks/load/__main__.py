"""Measures the server under load. Run it on an idle Linux machine with at least two cores.

Each scenario starts its own servers on 127.0.0.1, and prints its figures beside their targets.
The exit code is 1 if a target is missed.
"""

import argparse
import os
import sys

from benchmarks.load import (
    auth,
    background,
    crowd,
    deadline,
    failover,
    memory,
    overhead,
    scaling,
    transports,
)
from benchmarks.load.figures import Scale
from regicide_cli.flags.arguments import whole_number

SCENARIOS = {
    "scaling": scaling.measure,
    "overhead": overhead.measure,
    "crowd": crowd.measure,
    "deadline": deadline.measure,
    "background": background.measure,
    "memory": memory.measure,
    "failover": failover.measure,
    "auth": auth.measure,
    "transports": transports.measure,
}
SEARCH_SECONDS = 20
TRANSPORTS = {"grpc": ("grpc",), "http": ("http",), "both": ("grpc", "http")}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="SCENARIO", help=", ".join(SCENARIOS))
    parser.add_argument("--quick", action="store_true", help="only enough to see that it runs")
    parser.add_argument(
        "--search-seconds",
        type=whole_number(1, 600),
        metavar="N",
        help=f"how much of the longest search to watch, up to all 600 (default: {SEARCH_SECONDS})",
    )
    parser.add_argument(
        "--transports",
        choices=TRANSPORTS,
        default="grpc",
        help="for crowd, deadline and auth",
    )
    args = parser.parse_args()
    if unknown := [name for name in args.names if name not in SCENARIOS]:
        parser.error(f"no scenario is named {unknown[0]!r}; choose from {', '.join(SCENARIOS)}")
    if sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2:
        parser.error("this needs Linux and at least two cores")
    return args


def main() -> int:
    args = parse_arguments()
    scale = Scale(
        args.quick,
        args.search_seconds or (1 if args.quick else SEARCH_SECONDS),
        TRANSPORTS[args.transports],
    )
    missed = False
    for name in args.names or SCENARIOS:
        print(name, flush=True)
        for figure in SCENARIOS[name](scale):
            print(figure, flush=True)
            missed |= not figure.is_met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
