// The inbox: what waits, and what has been heard.

/** @import { Host, Message, Overview } from "../types.js" */
/** @import { Row } from "./list.js" */
import { fill, h, iconButton, write } from "../dom.js";
import { LABELS } from "../labels.js";
import { KIND_ICONS, List } from "./list.js";
import { markdown } from "./markdown.js";

const WORDS = LABELS.inbox;

export class Inbox {
  #host;
  /** @type {List<Message>} */
  #list = new List({ icon: "inbox-outline", ...WORDS }, (message, row) => this.#make(message, row));
  #count = h("span");
  #bar = h(
    "div",
    { class: "bar" },
    this.#count,
    h("button", { type: "button", class: "plain acts", click: () => this.#host.call("inbox/read_all") }, WORDS.readAll),
  );
  #mayAct = false;
  element = h("div", {}, this.#bar, this.#list.element);

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
  }

  /** @param {Overview} overview */
  show({ inbox, may_act = false }) {
    this.element.hidden = !inbox;
    if (!inbox) return;
    this.#mayAct = may_act;
    this.#bar.hidden = inbox.unread < 2;
    write(this.#count, WORDS.count(inbox.unread));
    this.#list.show(inbox.rows, inbox.total);
  }

  /**
   * @param {Message} message
   * @param {Row} row
   */
  #make(message, row) {
    const host = this.#host;
    const entry = message.id;
    const time = h("span");
    const meta = h(
      "small",
      {},
      !message.heard && h("span", { class: "unseen" }, `${WORDS.unread}. `),
      message.urgent && h("em", {}, `${WORDS.urgent} · `),
      `${LABELS.kinds[message.kind]} · `,
      time,
    );
    row.element.className = `${message.heard ? "heard" : "unread"} ${message.failure ? "failed" : ""}`;
    row.set(
      {
        icon: message.failure ? "alert-outline" : KIND_ICONS[message.kind],
        title: message.title,
        text: message.message || (message.title ? "" : WORDS.sound),
        meta,
      },
      message.can_snooze && row.snoozing(host, (minutes) => host.call("inbox/snooze", { entry, minutes })),
      message.heard
        ? row.asking("trash-can-outline", WORDS.remove, () => [
            [WORDS.remove, () => host.call("inbox/delete", { entry })],
          ])
        : iconButton("check", WORDS.read, { click: () => host.call("inbox/read", { entry }) }),
    );
    if (message.details && !row.drawer.firstChild) row.drawer.append(this.#details(entry));
    return () => write(time, host.formats().moment(new Date(message.time)));
  }

  /**
   * Reading the details is as good as hearing the message.
   * @param {string} entry
   */
  #details(entry) {
    const body = h("div", { class: "markdown" });
    const toggle = async () => {
      if (!details.open || body.firstChild) return;
      /** @type {{details: string} | undefined} */
      const fetched = await this.#host.call("inbox/details", { entry });
      if (!fetched) return details.removeAttribute("open");
      fill(body, ...markdown(fetched.details));
      if (this.#mayAct) this.#host.call("inbox/read", { entry });
    };
    /** @type {HTMLDetailsElement} */
    const details = h("details", { toggle }, h("summary", {}, WORDS.details), body);
    return details;
  }
}
