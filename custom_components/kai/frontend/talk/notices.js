// A reminder, an alarm or a timer that comes due while the card is open goes on its screen.

/** @import { Message } from "../types.js" */
/** @import { Exchange } from "./screen.js" */
import { LABELS } from "../labels.js";

export class Notices {
  /** @type {Exchange | undefined} */
  shown;
  /** @type {string | undefined} */
  #shownId;
  /** @type {Set<string> | undefined} What was already ringing, which only the inbox lists. */
  #known;

  /** @param {Message[]} messages */
  follow(messages) {
    const ringing = messages.filter((message) => message.can_snooze);
    const fresh = ringing.find((message) => this.#known?.has(message.id) === false);
    this.#known = new Set(ringing.map((message) => message.id));
    if (fresh) {
      const card = { icon: "bell", title: LABELS.kinds[fresh.kind], lines: [fresh.message], curve: null };
      this.shown = { phase: "over", heard: "", said: "", spoken: 0, problem: "", card };
      this.#shownId = fresh.id;
    } else if (!this.#known.has(this.#shownId ?? "")) {
      this.dismiss();
    }
  }

  dismiss() {
    this.shown = undefined;
  }
}
