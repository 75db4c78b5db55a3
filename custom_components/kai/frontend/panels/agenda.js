// The agenda: running tasks, and then what is to come.

/** @import { Host, Item, Overview } from "../types.js" */
/** @import { Row } from "./list.js" */
import { h, write } from "../dom.js";
import { countdown } from "../formats.js";
import { LABELS } from "../labels.js";
import { KIND_ICONS, List } from "./list.js";

const WORDS = LABELS.agenda;

export class Agenda {
  #host;
  /** @type {List<Item>} */
  #list = new List({ icon: "bell-outline", ...WORDS }, (item, row) => this.#make(item, row));
  element = this.#list.element;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
  }

  /** @param {Overview} overview */
  show({ agenda }) {
    this.element.hidden = !agenda;
    if (agenda) this.#list.show(agenda.rows, agenda.total);
  }

  /**
   * @param {Item} item
   * @param {Row} row
   */
  #make(item, row) {
    const meta = h("small");
    row.element.className = item.kind === "task" ? "running" : "";
    row.set(
      { icon: KIND_ICONS[item.kind], text: item.message, meta },
      item.can_snooze && row.snoozing(this.#host, (minutes) => this.#change("snooze", { entry: item.id, minutes })),
      row.asking("close", WORDS.cancel, () => [[WORDS.confirm, () => this.#change("cancel", { entry: item.id })]]),
    );
    const kind = LABELS.kinds[item.kind];
    const isNamed = item.message.toLowerCase() !== kind.toLowerCase();
    return () => write(meta, [isNamed && kind, this.#timing(item), item.repeat].filter(Boolean).join(" · "));
  }

  /** @param {Item} item */
  #timing(item) {
    const formats = this.#host.formats();
    if (item.due === null) return WORDS.paused(countdown(item.paused_with ?? 0));
    const due = new Date(item.due);
    if (item.kind === "task") return WORDS.running(formats.clock(new Date(item.since)));
    if (item.kind === "timer") return WORDS.left(countdown((due.getTime() - Date.now()) / 1000));
    return item.kind === "watch" ? WORDS.until(formats.moment(due)) : formats.moment(due);
  }

  /**
   * @param {"snooze" | "cancel"} command
   * @param {object} fields
   */
  async #change(command, fields) {
    /** @type {{still_on_stick: boolean} | undefined} */
    const result = await this.#host.call(`agenda/${command}`, fields);
    if (result?.still_on_stick) this.#host.notify(WORDS.stillHeld);
  }
}
