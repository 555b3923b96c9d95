/** Games into files and out of them. */

import { call, Refusal } from "../core/api.js";
import { allGames, isGame, loadGame, newGame, saveGame, standingOf, titleOf } from "./library.js";

const MAX_FILE_BYTES = 16 << 20;
/** How long to wait for the server's text, before saving the JSON that the page can write alone. */
const FORMAT_MILLIS = 2000;

/** @param {string} name @param {string} text */
function download(name, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {number} time */
function day(time) {
  return new Date(time).toISOString().slice(0, 10);
}

/** As a record that the commands read. @param {SavedGame} game */
export async function exportGame(game) {
  const record = { ...game.record, title: titleOf(game) };
  const name = `regicide-${day(game.started)}-${game.id.slice(-4)}`;
  const patience = new AbortController();
  setTimeout(() => patience.abort(), FORMAT_MILLIS);
  const { text } = await call("GameService/FormatRecord", { record }, patience.signal).catch(
    () => ({
      text: "",
    }),
  );
  if (text) download(`${name}.txt`, text);
  else download(`${name}.json`, JSON.stringify(record, null, 1));
}

/** Every game with its deal and dates, for this page to import. */
export function exportAll() {
  const backup = { version: 1, games: allGames().games };
  download(`regicide-backup-${day(Date.now())}.json`, JSON.stringify(backup));
}

/**
 * Reads a record, as text or JSON, or a backup.
 * @param {File} file
 * @param {AbortSignal} signal
 * @returns {Promise<number>} How many games it added or brought up to date.
 */
export async function importFile(file, signal) {
  if (file.size > MAX_FILE_BYTES) throw new Refusal({ message: "it is larger than 16 MiB" });
  let text = decode(new Uint8Array(await file.arrayBuffer()));
  if (text.trimStart().startsWith("{")) {
    const value = parseJson(text);
    if ("games" in value) return restore(value);
    const record = value.record ?? value;
    text = (await call("GameService/FormatRecord", { record }, signal)).text ?? "";
  }
  const { record = {} } = await call("GameService/ParseRecord", { text }, signal);
  const { status = {} } = await call("GameService/FollowGame", { record }, signal);
  const title = record.title ?? file.name.replace(/\.\w+$/, "").slice(0, 200);
  saveGame(newGame({ record, title, standing: standingOf(status) }));
  return 1;
}

/** @param {Uint8Array} bytes */
function decode(bytes) {
  const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[String(bytes.subarray(0, 2))];
  const text = new TextDecoder(marked).decode(bytes);
  return text.includes("\uFFFD") && !marked ? new TextDecoder("windows-1252").decode(bytes) : text;
}

/** @param {string} text */
function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Refusal({
      message: `it is not valid JSON (${/** @type {Error} */ (error).message})`,
    });
  }
}

/** A game that is newer here than in the backup is kept. @param {{version?: unknown, games: unknown}} backup */
function restore({ version, games }) {
  if (version !== 1 || !Array.isArray(games) || !games.every(isGame)) {
    throw new Refusal({ message: "it is a damaged backup, or one of a later version" });
  }
  const fresh = games.filter((game) => game.updated > (loadGame(game.id)?.updated ?? 0));
  for (const game of fresh) saveGame(game);
  return fresh.length;
}
