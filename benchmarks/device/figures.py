"""The figures in Chromium at phone size. CPU time is the renderer's, with all of its threads."""

import re
import resource
import subprocess
import tempfile
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Browser, Page

from benchmarks.device import answers
from benchmarks.release.checkouts import Checkout
from regicide_service.methods import METHODS
from scripts.browser import FLAGS, find_chromium
from scripts.page_driver import SIZES, Visitor, visit
from scripts.static_host import Host

_HAND = ["AS", "4C", "4S", "6D", "7H", "8C", "9D", "10S"]
_SIMULATIONS, _ROUNDS, _GAMES = 2000, 5, 10
_SETTINGS = """(simulations) => localStorage["regicide.settings"] =
  JSON.stringify({ hints: "always", botPace: "skip", ...(simulations && { simulations }) })"""
_TIME_MOVES = """() => {
  self.moveMillis = [];
  const latest = () => document.querySelector(".log")?.textContent;
  let tapped, before;
  addEventListener("click", (event) => { [tapped, before] = [event.timeStamp, latest()]; }, true);
  new MutationObserver(() => {
    const from = tapped;
    if (from === undefined || latest() === before) return;
    tapped = undefined;
    requestAnimationFrame(() => setTimeout(() => moveMillis.push(performance.now() - from)));
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
}"""
_TIME_HINT = """new MutationObserver(() => {
  if (document.querySelector(".hint")) self.hintMillis ??= performance.now();
}).observe(document, { subtree: true, childList: true })"""


@dataclass
class Bench:
    browser: Browser
    server_url: str
    host: Host
    release: Checkout
    seed: int

    def answers(self) -> None:
        with self._module() as page:
            pairs = [
                [answers.final(ask(*each)) for ask in self._askers(page)]
                for each in answers.seeded_requests(200, self.seed)
            ]
        same, exact = sum(answers.is_same(*p) for p in pairs), sum(a == b for a, b in pairs)
        print(f"answers: {same} of {len(pairs)} are the server's, {exact} to the last digit")

    def speed(self) -> None:
        method = next(each for each in METHODS.values() if each.name == "Recommend")
        with self._module() as page:
            clocks = time.process_time, lambda: _renderer_seconds(self.browser)
            for players in (1, 3):
                state = {"players": players, "hand": _HAND[: 9 - players], "enemy": "JH"}
                request = {"state": state, "limit": {"simulations": _SIMULATIONS}, "seed": 1}
                sides = [partial(ask, method, request) for ask in self._askers(page)]
                times = [list(map(_timed, sides, clocks)) for _ in range(2 + _ROUNDS)][2:]
                for place, clock in enumerate(("wall", "CPU")):
                    native, wasm = (min(each[side][place] for each in times) for side in (0, 1))
                    micros = f"{1e6 * wasm / _SIMULATIONS:.0f} µs"
                    print(f"a simulation, table of {players}: {micros} {clock}, ", end="")
                    print(f"{wasm / native:.2f} times the server's")

    def moves(self) -> None:
        for query in ("deal=11", "deal=11&players=2"):
            for side, url in (("server", self.server_url), ("device", self.host.url)):
                visitor = _dealt(visit(self.browser, url), query, simulations=100)
                visitor.page.evaluate(_TIME_MOVES)
                visitor.play_on_hints()
                millis, moves = (
                    visitor.page.evaluate("moveMillis"),
                    visitor.page.inner_text(".result"),
                )
                first, last = median(millis[:10]), median(millis[-10:])
                print(
                    f"own move, {query}, {side}: median {first:.0f} ms in the first ten, ", end=""
                )
                print(f"{last:.0f} ms in the last ten of", re.findall(r"\d+ moves", moves)[0])
                visitor.page.context.close()

    def download(self) -> None:
        visitor = visit(self.browser, self.host.url)
        visitor.page.context.route("**/service-worker.js", lambda route: route.abort())
        self.host.sent.clear()
        _dealt(visitor, "deal=7").page.locator(".hint").first.wait_for()
        sizes = [(len(c), len(zlib.compress(c))) for c in map(Path.read_bytes, self.host.sent)]
        plain, packed = (sum(column) / 1e6 for column in zip(*sizes, strict=True))
        print(f"before the first solo hint: {packed:.1f} MB compressed, {plain:.1f} MB if not")
        visitor.page.context.close()

    def launch(self) -> None:
        """From opening a saved game in a browser that has just been started, to its hint."""
        hint = [
            self.release.python,
            "-m",
            "regicide_cli",
            "hint",
            "--enemy",
            "JH",
            "--hand",
            *_HAND,
        ]
        command = partial(
            subprocess.run, hint, cwd=self.release.folder, check=True, capture_output=True
        )
        command()
        times = []
        with tempfile.TemporaryDirectory() as profile:
            with self._restarted(profile) as page:
                address = _dealt(Visitor(page, self.host.url), "deal=7").page.url
                page.evaluate("navigator.serviceWorker.ready")
            for _ in range(_ROUNDS):
                with self._restarted(profile) as page:
                    page.add_init_script(_TIME_HINT)
                    page.goto(address)
                    seconds = page.wait_for_function("() => self.hintMillis").json_value() / 1000
                    assert page.context.browser
                    cpu = _renderer_seconds(page.context.browser)
                times.append((seconds, cpu, *_timed(command, _children_seconds)))
        wall, cpu, their_wall, their_cpu = map(median, zip(*times, strict=True))
        print(
            f"a later launch to its hint: {wall:.2f} s, {wall / their_wall:.2f} times the ", end=""
        )
        print(f"command's {their_wall:.2f} s; in CPU time {cpu:.2f} s against {their_cpu:.2f} s")

    def memory(self) -> None:
        """The peak of the whole renderer, less that with a server. It needs Linux."""
        peaks = []
        for url, games in ((self.server_url, 1), (self.host.url, _GAMES)):
            with tempfile.TemporaryDirectory() as profile, self._restarted(profile) as page:
                for game in range(games):
                    level = "&level=0.45" * (game % 3 == 0)
                    query = f"deal={self.seed + game}&players={1 + game % 4}{level}"
                    visitor = _dealt(Visitor(page, url), query, simulations=30)
                    visitor.play_on_hints()
                    visitor.confirm()
                    page.locator(".outcome").wait_for()
                    visitor.settle()
                assert page.context.browser
                peaks.append(
                    max(_peak_megabytes(p["id"]) for p in _renderers(page.context.browser))
                )
                for worker in page.workers:
                    size = worker.evaluate(
                        "import('./worker.js').then((m) => m.python.memoryBytes)"
                    )
                    print(f"memory of Python after {games} games and reviews: {size / 1e6:.0f} MB")
        print(f"the renderer's peak is {peaks[1]:.0f} MB, and {peaks[0]:.0f} MB with a server")

    def _askers(self, page: Page) -> list[Callable[..., list[Any]]]:
        return [partial(answers.from_server, self.server_url), partial(answers.from_device, page)]

    @contextmanager
    def _module(self) -> Iterator[Page]:
        with self.browser.new_context(viewport=SIZES["phone"]) as context:
            answers.load_module(page := context.new_page(), self.host.url)
            yield page

    @contextmanager
    def _restarted(self, profile: str) -> Iterator[Page]:
        with self.browser.browser_type.launch_persistent_context(
            profile, executable_path=find_chromium(), args=FLAGS, viewport=SIZES["phone"]
        ) as context:
            yield context.pages[0]


def _dealt(visitor: Visitor, query: str, simulations: int = 0) -> Visitor:
    """With hints always on, and by default the page's own amount of thinking."""
    visitor.open()
    visitor.page.evaluate(_SETTINGS, simulations)
    visitor.open(f"play?{query}")
    visitor.start("Deal")
    return visitor


def _timed(work: Callable[[], object], cpu: Callable[[], float]) -> tuple[float, float]:
    used, started = cpu(), time.perf_counter()
    work()
    return time.perf_counter() - started, cpu() - used


def _renderers(browser: Browser) -> list[dict[str, Any]]:
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return [each for each in processes if each["type"] == "renderer"]


def _renderer_seconds(browser: Browser) -> float:
    return float(max(each["cpuTime"] for each in _renderers(browser)))


def _children_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def _peak_megabytes(process: int) -> float:
    status = Path(f"/proc/{process}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6
