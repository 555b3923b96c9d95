/** Opens a link to a game: as a copy of its own, which counts in nobody's results. */

import { onRefusal } from "../core/api.js";
import { h } from "../core/dom.js";
import { goInstead, Screen } from "../core/screen.js";
import { isTwin } from "../game/copies.js";
import { saveGame, storedGames } from "../game/library.js";
import { unpacked } from "../game/packing.js";
import { ruledGame, ruleOn } from "../game/referee.js";
import { callout, topBar } from "../parts/controls.js";
import { capital, rich } from "../parts/words.js";

export class ArrivalScreen extends Screen {
  #problem = "";

  /** @param {string} word The packed game. @param {URLSearchParams} query */
  constructor(word, query) {
    super();
    this.#open(word, query.get("move")).catch(
      onRefusal(({ located }) => {
        this.#problem = capital(located).replace(/\.?$/, ".");
        this.update();
      }),
    );
  }

  /** @param {string} word @param {string | null} move */
  async #open(word, move) {
    const sent = await unpacked(word);
    const copy = ruledGame(sent, await ruleOn(sent, {}, this.signal));
    const known = storedGames().games.find((game) => !game.deleted && isTwin(game, copy));
    if (!known) saveGame(copy);
    const { id } = known ?? copy;
    goInstead(move ? `/review/${id}?${new URLSearchParams({ move })}` : `/game/${id}`);
  }

  /** @override */
  view() {
    this.setBusy(!this.#problem);
    const news = this.#problem ? callout(rich(this.#problem)) : h("p.empty", {}, "Opening it…");
    return [topBar("A shared game"), h("div.scroll", {}, h("div.page", {}, news))];
  }
}

customElements.define("arrival-screen", ArrivalScreen);
