/** Games into files and out of them. */

import { drillProgress, keepProgress } from "../coach/progress.js";
import { call, Refusal } from "../core/api.js";
import { takeIn } from "./copies.js";
import { complaintAbout, isGame } from "./format.js";
import { askToKeep, noteThat } from "./keeping.js";
import { isListed, newGame, standingOf, storedGames, titleOf } from "./library.js";

const MAX_FILE_BYTES = 16 << 20;
/** How long to wait for the server's text, before saving the JSON that the page can write alone. */
const FORMAT_MILLIS = 2000;
const NEITHER = "it has neither the “start” of a record nor the “games” of a backup";

/** What became of each sound game, and why the others were left out.
 * @typedef {{outcomes: ReturnType<typeof takeIn>[], complaints: string[]}} Imported */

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

/** Every game with its deal and dates, for this page to import. Unreadable ones go as they are. */
export function exportAll() {
  const { games, unreadable } = storedGames();
  const all = [...games.filter(isListed), ...unreadable.map(({ value }) => value)];
  const backup = { version: 1, games: all, drills: drillProgress() };
  download(`regicide-backup-${day(Date.now())}.json`, JSON.stringify(backup));
  noteThat("backedUp");
}

/**
 * Reads a record, as text or JSON, or a backup.
 * @param {File} file
 * @param {AbortSignal} signal
 * @returns {Promise<Imported>}
 */
export async function importFile(file, signal) {
  if (file.size > MAX_FILE_BYTES) throw new Refusal({ message: "it is larger than 16 MiB" });
  askToKeep();
  let text = decode(new Uint8Array(await file.arrayBuffer()));
  if (text.includes("\0"))
    throw new Refusal({ message: "it is not text, as records and backups are" });
  if (text.trimStart().startsWith("{")) {
    const value = parseJson(text);
    if ("games" in value) return restore(value);
    const record = value.record ?? value;
    if (!record.start) throw new Refusal({ message: NEITHER });
    text = (await call("GameService/FormatRecord", { record }, signal)).text ?? "";
  }
  const { record = {} } = await call("GameService/ParseRecord", { text }, signal);
  const { status = {} } = await call("GameService/FollowGame", { record }, signal);
  const title = record.title ?? file.name.replace(/\.\w+$/, "").slice(0, 200);
  const { games } = storedGames();
  // An export of a game with no name has one made up, which is no new name for that game.
  const isNamed = record.title && !games.some((game) => titleOf({ ...game, title: "" }) === title);
  const renamed = isNamed ? Math.min(file.lastModified, Date.now()) : undefined;
  const game = newGame({ record, title, renamed, standing: standingOf(status) });
  return { outcomes: [takeIn(game, games)], complaints: [] };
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

/** @param {{version?: unknown, games: unknown, drills?: unknown}} backup @returns {Imported} */
function restore({ version, games, drills }) {
  if (Number(version) > 1)
    throw new Refusal({ message: "it is from a later version of this page" });
  if (!Array.isArray(games)) throw new Refusal({ message: "its “games” are not a list" });
  keepProgress(drills);
  const stored = storedGames().games;
  if (!stored.some(isListed)) noteThat("backupPutOff"); // The file has every game.
  return {
    outcomes: games.filter(isGame).map((game) => takeIn(game, stored)),
    complaints: games.flatMap((game, at) =>
      isGame(game) ? [] : complaintAbout(game, `Game ${at + 1}`),
    ),
  };
}
