/** Sending a deal, a game or a daily result to a friend. */

import { byId, h } from "../core/dom.js";
import { closeSheet, openSheet, toast } from "../core/overlays.js";
import { titleOf } from "../game/library.js";
import { dealPath } from "../game/links.js";
import { packed } from "../game/packing.js";
import { button } from "./controls.js";
import { counted } from "./words.js";

/** @param {string} path */
function linkTo(path) {
  return `${location.origin}${location.pathname}#${path}`;
}

/** @param {string} title @param {string} text @param {string} about */
function share(title, text, about) {
  const copy = () => {
    /** @type {HTMLTextAreaElement} */ (byId("shared")).select();
    // Unlike navigator.clipboard, this works on plain HTTP. If it fails, the text stays selected.
    if (!document.execCommand("copy")) return;
    closeSheet();
    toast("Copied.");
  };
  const send = () => navigator.share({ text }).then(closeSheet, () => {}); // Or they cancelled.
  const reach = /^(localhost|127\.0\.0\.1|\[::1\])$/.test(location.hostname)
    ? "This address is your own computer's, so a friend pastes the link under Play on their page."
    : "It opens for anyone who can reach this site.";
  openSheet(title, () => [
    h("textarea", { id: "shared", readonly: true, rows: 5, "aria-label": title, value: text }),
    h("p.help", {}, `${about} ${reach}`),
    "share" in navigator && button("plain", send, "Send…"),
    button("primary", copy, "Copy"),
  ]);
}

/** @param {SavedGame} game */
export function shareDeal(game) {
  share("Share this deal", linkTo(dealPath(game)), "The link deals the same cards.");
}

/** @param {SavedGame} game @param {number} [turn] Its review opens before this one. */
export async function shareGame(game, turn) {
  const move = turn === undefined ? "" : `?move=${turn + 1}`;
  const link = linkTo(`/shared/${await packed(game)}${move}`);
  const opens = turn === undefined ? "as it stands" : `at move ${turn + 1}`;
  share("Share this game", link, `The link holds the whole game, and opens it ${opens}.`);
}

/** Of a daily deal that is over. It gives no card away. @param {SavedGame} game */
export function shareResult(game) {
  const { standing, deal } = game;
  const lines = [
    `Regicide · ${titleOf({ ...game, title: "" })}`,
    `${standing?.result}, in ${counted(deal?.moves.length ?? 0, "move")}.`,
    aidWords(game.aids),
    linkTo(dealPath(game)),
  ];
  share("Share your result", lines.join("\n"), "The link deals the same cards.");
}

/** @param {SavedGame["aids"]} aids */
function aidWords(aids) {
  if (!aids) return "Hints and Undo were not recorded.";
  const hints = aids.includes("hints") ? "Hints used." : "No hints.";
  const undo = aids.includes("undo") ? "Undo used." : "No Undo.";
  return `${hints} ${undo}${aids.includes("retry") ? " Not my first try." : ""}`;
}
