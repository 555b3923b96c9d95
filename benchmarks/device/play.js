// Plays a dealt game and its review in a frame, then another with the host gone.
// It tells the host what happened by asking for `report?TEXT`.
const sleep = (millis) => new Promise((resolve) => setTimeout(resolve, millis));
const report = (text) => fetch(`report?${encodeURIComponent(text)}`).catch(() => {});
const frame = document.body.appendChild(document.createElement("iframe"));
Object.assign(frame, { width: 390, height: 844 });
const find = (selector) => frame.contentDocument?.querySelector(selector);
const BUSY = '#screen [aria-busy="true"], #screen [role="progressbar"]';

async function until(selector) {
  while (!find(selector) || find(BUSY)) await sleep(50);
  return find(selector);
}

async function confirm() {
  (await until('.primary:not([aria-disabled="true"])')).click();
  await sleep(100);
}

async function play(query) {
  const started = performance.now();
  frame.src = `./?${Math.random()}#/play?${query}`;
  await new Promise((resolve) => frame.addEventListener("load", resolve, { once: true }));
  await confirm();
  await until(".hint");
  const firstHint = (performance.now() - started) / 1000;
  while (!find("section.result")) await confirm();
  await confirm();
  const outcome = (await until(".outcome h2")).textContent;
  const kind = "Suspending" in WebAssembly ? "one worker" : "two workers";
  await report(`${query}: ${outcome}, reviewed; first hint after ${firstHint.toFixed(1)} s; ${kind}`);
}

localStorage["regicide.settings"] = '{"hints": "always", "botPace": "skip", "simulations": 100}';
await play("deal=5&players=2&level=0.75");
await frame.contentWindow.navigator.serviceWorker.ready;
await report("stored");
await sleep(1000);
await play("deal=7");
await report("done");
