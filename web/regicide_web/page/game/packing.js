/** A whole game as a word of an address, and back. No server sees it, since it follows the "#". */

import { Refusal } from "../core/api.js";
import { complaintAbout, isGame } from "./format.js";
import { newGame } from "./library.js";

/** Several times the longest game. */
const MAX_BYTES = 256 * 1024;

/** The referee writes a dealt game's record anew. @param {SavedGame} game */
export async function packed({ version, title, partnerLevel, record, deal, guessed }) {
  const { players, rules } = record.start ?? {};
  const told = deal ? { start: { players, rules } } : record;
  const text = JSON.stringify({ version, title, partnerLevel, record: told, deal, guessed });
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(String.fromCharCode(...bytes));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} word @returns {Promise<SavedGame>} Somebody else's game, not yet stored. */
export async function unpacked(word) {
  const { version, title, partnerLevel, record, deal, guessed } = await inflated(word).catch(() => {
    throw new Refusal({ message: "The link is cut short or damaged. Ask for it again." });
  });
  const game = newGame({ version, title, partnerLevel, record, deal, guessed, kind: "shared" });
  if (!isGame(game)) throw new Refusal({ message: complaintAbout(game, "The link's game") });
  return game;
}

/** @param {string} word */
async function inflated(word) {
  const text = atob(word.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(text, (letter) => letter.charCodeAt(0));
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, next) {
      size += chunk.length;
      if (size > MAX_BYTES) throw new RangeError("no game is this long");
      next.enqueue(chunk);
    },
  });
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return { ...(await new Response(stream.pipeThrough(limit)).json()) };
}
