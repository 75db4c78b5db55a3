// A list that changes under the user's hands without taking their focus, or closing what they have opened.

/** @import { Child } from "../dom.js" */
/** @import { Host, Kind } from "../types.js" */
import { fill, h, icon, iconButton, write } from "../dom.js";
import { LABELS } from "../labels.js";

/** @type {Record<Kind, string>} */
export const KIND_ICONS = {
  reminder: "bell-outline",
  alarm: "alarm",
  timer: "timer-outline",
  briefing: "weather-sunset-up",
  watch: "eye-outline",
  task: "book-search-outline",
  message: "message-text-outline",
};
const SNOOZE_MINUTES = [10, 60, 1440];

/** @template {{id: string}} T */
export class List {
  #rows = h("ul", { class: "rows" });
  #more = h("p", { class: "more" });
  #empty;
  #make;
  /** @type {Map<string, {row: Row, json: string, refresh?: () => void}>} */
  #shown = new Map();
  element;

  /**
   * @param {{icon: string, empty: string, hint: string}} about
   * @param {(entry: T, row: Row) => (() => void) | undefined} make Fills a row, and may return what keeps its times current.
   */
  constructor(about, make) {
    this.#make = make;
    this.#empty = h("div", { class: "empty" }, icon(about.icon), h("strong", {}, about.empty), about.hint);
    this.element = h("div", {}, this.#empty, this.#rows, this.#more);
  }

  /**
   * @param {T[]} entries
   * @param {number} [total]
   */
  show(entries, total = entries.length) {
    const hadFocus = this.#rows.matches(":focus-within");
    const ids = new Set(entries.map((entry) => entry.id));
    for (const [id, { row }] of this.#shown) {
      if (ids.has(id)) continue;
      row.element.remove();
      this.#shown.delete(id);
    }
    for (const [index, entry] of entries.entries()) {
      const shown = this.#shown.get(entry.id) ?? { row: new Row(), json: "" };
      const json = JSON.stringify(entry);
      if (shown.json !== json) Object.assign(shown, { json, refresh: this.#make(entry, shown.row) });
      this.#shown.set(entry.id, shown);
      shown.refresh?.();
      const there = this.#rows.children[index] ?? null;
      if (there !== shown.row.element) this.#rows.insertBefore(shown.row.element, there);
    }
    this.#empty.hidden = entries.length > 0;
    write(this.#more, total > entries.length ? LABELS.list.more(total - entries.length) : "");
    if (hadFocus && !this.#rows.matches(":focus-within")) {
      /** @type {HTMLElement | null} */ (this.element.closest("[role=tabpanel]"))?.focus({ preventScroll: true });
    }
  }
}

export class Row {
  #main = h("div", { class: "main" });
  #choices = h("div", { class: "choices acts", role: "group" });
  #subject = "";
  /** What stays open while the rest of the row changes. */
  drawer = h("div", { class: "drawer" });
  element = h("li", {}, this.#main, this.#choices, this.drawer);

  /**
   * @param {{icon: string, text: string, title?: string | null, meta?: Child}} parts
   * @param {Child[]} actions
   */
  set({ icon: name, text, title, meta }, ...actions) {
    const words = h("div", { class: "words" }, title && h("strong", {}, title), h("p", {}, text), meta);
    this.replace(h("span", { class: "kind" }, icon(name)), words, h("div", { class: "acts" }, ...actions));
    this.#subject = title || text;
    for (const button of this.#main.querySelectorAll("button[title]")) {
      button.ariaLabel = LABELS.list.about(button.getAttribute("title") ?? "", this.#subject);
    }
  }

  /** @param {Child[]} children */
  replace(...children) {
    fill(this.#main, ...children);
    fill(this.#choices);
  }

  /**
   * Returns a button that offers choices under the row.
   * @param {string} name
   * @param {string} label
   * @param {() => [string, () => unknown][]} choices
   */
  asking(name, label, choices) {
    const close = () => {
      fill(this.#choices);
      opener.focus();
    };
    const open = () => {
      const buttons = [...choices(), /** @type {const} */ ([LABELS.list.keep, () => {}])].map(([text, act]) => {
        const click = () => {
          close();
          act();
        };
        return h("button", { type: "button", class: "chip", click }, text);
      });
      this.#choices.ariaLabel = LABELS.list.about(label, this.#subject);
      fill(this.#choices, ...buttons);
      buttons[0]?.focus();
    };
    const opener = iconButton(name, label, { click: open });
    return opener;
  }

  /**
   * @param {Host} host
   * @param {(minutes: number) => unknown} snooze
   */
  snoozing(host, snooze) {
    return this.asking("alarm-snooze", LABELS.list.snooze, () =>
      SNOOZE_MINUTES.map((minutes) => [`+${host.formats().length(minutes)}`, () => snooze(minutes)]),
    );
  }
}
