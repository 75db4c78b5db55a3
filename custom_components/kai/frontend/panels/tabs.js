// The tabs, and the one panel that is open.

/** @import { Host, Overview, Panel, PanelName } from "../types.js" */
import { h, icon, write } from "../dom.js";
import { LABELS } from "../labels.js";
import { Agenda } from "./agenda.js";
import { Inbox } from "./inbox.js";
import { Memory } from "./memory.js";
import { Today } from "./today.js";

/** @type {Record<PanelName, {icon: string, make: new (host: Host) => Panel}>} */
const KINDS = {
  today: { icon: "waves", make: Today },
  inbox: { icon: "inbox-outline", make: Inbox },
  agenda: { icon: "bell-outline", make: Agenda },
  memory: { icon: "head-lightbulb-outline", make: Memory },
};

/** @type {PanelName | undefined} Home Assistant builds its cards anew after a restart, which must not close a tab. */
let lastChosen;

export class Tabs {
  #tabs;
  #open = 0;
  #badge = h("span", { class: "badge", "aria-hidden": "true" });
  /** @type {Overview | undefined} */
  #overview;
  element;

  /**
   * @param {Host} host
   * @param {PanelName[]} names
   */
  constructor(host, names) {
    this.#tabs = names.map((name, index) => {
      const panel = new KINDS[name].make(host);
      const button = h(
        "button",
        { type: "button", role: "tab", id: `${name}-tab`, "aria-controls": name, click: () => this.#choose(index) },
        h("span", { class: "emblem" }, icon(KINDS[name].icon), name === "inbox" && this.#badge),
        LABELS.tabs[name],
      );
      const page = h("div", { role: "tabpanel", id: name, "aria-labelledby": button.id, tabindex: -1 }, panel.element);
      return { name, button, page, panel };
    });
    const buttons = this.#tabs.map((tab) => tab.button);
    const list = h("div", { role: "tablist", "aria-label": LABELS.name, keydown: this.#onKey }, ...buttons);
    list.hidden = names.length < 2;
    this.element = h("section", { class: "tabs" }, list, ...this.#tabs.map((tab) => tab.page));
    this.#choose(Math.max(0, lastChosen ? names.indexOf(lastChosen) : 0));
  }

  /** @param {Overview} overview */
  show(overview) {
    this.#overview = overview;
    const unread = overview.inbox?.unread ?? 0;
    write(this.#badge, unread > 99 ? "99+" : String(unread || ""));
    const inbox = this.#tabs.find((tab) => tab.name === "inbox")?.button;
    if (inbox) inbox.ariaLabel = unread ? `${LABELS.tabs.inbox}, ${LABELS.inbox.count(unread)}` : null;
    this.element.classList.toggle("stale", overview.status !== "ready");
    this.element.classList.toggle("read-only", !overview.may_act);
    this.#tabs[this.#open]?.panel.show(overview);
  }

  /** @param {number} open */
  #choose(open) {
    this.#open = open;
    if (this.#overview) lastChosen = this.#tabs[open]?.name;
    for (const [index, { button, page }] of this.#tabs.entries()) {
      button.setAttribute("aria-selected", String(index === open));
      button.tabIndex = index === open ? 0 : -1;
      page.hidden = index !== open;
    }
    if (this.#overview) this.show(this.#overview);
  }

  #onKey = (/** @type {KeyboardEvent} */ event) => {
    const steps = { ArrowLeft: this.#open - 1, ArrowRight: this.#open + 1, Home: 0, End: -1 };
    const index = /** @type {Record<string, number>} */ (steps)[event.key];
    if (index === undefined) return;
    event.preventDefault();
    this.#choose((index + this.#tabs.length) % this.#tabs.length);
    this.#tabs[this.#open]?.button.focus();
  };
}
