"""`regicide.js`, as another game uses it."""

import json
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from benchmarks.device import answers
from regicide_service.methods import METHODS
from scripts.static_host import hosting
from tests.browser import node_module
from tests.server.support import running

SEARCHES = """
const state = { hand: ["2C", "9D", "10S", "4H"], enemy: "JH" };
const endless = { state, limit: { millis: 600_000 } };
const code = (promise) =>
  promise.then(() => "answered", (error) => error.name === "AbortError" ? error.name : error.code);
const hint = () => regicide.call("SolverService/Recommend", { state, limit: { simulations: 10 } });
await hint();

const stop = new AbortController();
const aborted = code(regicide.call("SolverService/Recommend", endless, stop.signal));
const dealt = await regicide.call("GameService/PlayGame", { deal: { seed: 7 } });
stop.abort();
for await (const part of regicide.stream("SolverService/StreamRecommend", endless)) break;

const found = {
  dealtDuringASearch: dealt.status.state.hand.length,
  aborted: await aborted,
  abortedBefore: await code(regicide.call("GameService/GetSetup", {}, { signal: stop.signal })),
  refused: await code(regicide.call("SolverService/Recommend", {})),
  afterwards: (await hint()).stats.simulations,
};
"""
FOUND = {
    "dealtDuringASearch": 8,
    "aborted": "AbortError",
    "abortedBefore": "AbortError",
    "refused": "invalid_argument",
    "afterwards": 10,
}


def test_seeded_requests_over_all_methods_get_the_servers_answers(visitor):
    for _ in range(2):  # The second start is from the snapshot.
        answers.load_module(visitor.page, visitor.url)
        visitor.page.evaluate("""async () => {
          while (!(await caches.has((await caches.keys())[0]))) await new Promise(setTimeout);
        }""")
    answered = set()
    with running(http_port=0) as served:
        for method, request in answers.seeded_requests(200, seed=1):
            theirs = answers.final(answers.from_server(served.server.http_url, method, request))
            ours = answers.final(answers.from_device(visitor.page, method, request))
            assert answers.is_same(ours, theirs), (method.name, request, ours, theirs)
            answered |= set() if "code" in ours[-1] else {method}
    assert answered == set(METHODS.values())


def test_from_another_origin_a_search_holds_up_nothing_and_can_be_stopped(visitor, exported_site):
    with hosting(exported_site) as other:
        visitor.page.goto(f"{other.url}/icon.svg")
    load = f"const regicide = await (await import('{visitor.url}/regicide.js')).load();"
    assert visitor.page.evaluate(f"async () => {{ {load} {SEARCHES} return found; }}") == FOUND


def test_in_node_it_does_the_same_and_lets_the_program_end(exported_site):
    """Node 20 cannot pause a search, like Safari, so it has a second worker."""
    module = json.dumps((exported_site / "regicide.js").as_uri())
    script = f"const regicide = await (await import({module})).load(); {SEARCHES}"
    command = ["node", "--input-type=module", "-e", f"{script} console.log(JSON.stringify(found))"]
    assert json.loads(subprocess.check_output(command, timeout=300)) == FOUND


def test_the_example_game_plays_with_hints(visitor):
    (page := visitor.page).goto(f"{visitor.url}/example/?deal=7")
    expect(page.locator("#hint")).to_contain_text("to win")
    expect(page.locator("h1")).to_contain_text("health 20")
    page.get_by_role("button", name="play 5S:").click()
    expect(page.locator("h1")).to_contain_text("health 15, attack 5")
    expect(page.locator("#hint")).to_contain_text("discard")


@pytest.mark.parametrize(("field", "is_sound"), [("moves", True), ("mooves", False)])
def test_the_types_know_the_methods_and_their_messages(exported_site, tmp_path, field, is_sound):
    for name in ("regicide.d.ts", "package.json"):
        shutil.copy(exported_site / name, tmp_path)
    (tmp_path / "game.ts").write_text(f"""
      import {{ type Api, load }} from "./regicide.js";
      const regicide = await load();
      const deal = {{ seed: 7 }};
      const reply = await regicide.call("GameService/PlayGame", {{ deal, {field}: ["yield"] }});
      const record: Api.GameRecord | undefined = reply.record;
      for await (const part of regicide.stream("SolverService/ReviewGame", {{ record }})) {{
        part.summary?.luck;
      }}
    """)
    tsc = [node_module(".bin/tsc"), "--noEmit", "--strict", "--module", "nodenext", "game.ts"]
    checked = subprocess.run(tsc, cwd=tmp_path, capture_output=True, text=True)
    assert (checked.returncode == 0) == is_sound, checked.stdout
