// The card: a stick on the screen, beside or above its tabs.

/** @import { Config, Hass, Host, Overview } from "./types.js" */
import { STYLES } from "./assets.js";
import { DEFAULTS, FORM, readConfig } from "./config.js";
import { fill, h, write } from "./dom.js";
import { Feed } from "./feed.js";
import { Formats } from "./formats.js";
import { explain, LABELS } from "./labels.js";
import { Tabs } from "./panels/tabs.js";
import { Stick } from "./talk/stick.js";

const TICK_MS = 1000;

export class KaiCard extends HTMLElement {
  #root = this.attachShadow({ mode: "open" });
  #status = h("p", { class: "status", role: "status" });
  /** @type {Overview} */
  #overview = { status: "connecting" };
  /** @type {Config | undefined} */
  #config;
  /** @type {Hass | undefined} */
  #hass;
  /** @type {Stick | undefined} */
  #stick;
  /** @type {Tabs | undefined} */
  #tabs;
  /** @type {(() => void) | undefined} */
  #stop;

  static getConfigForm() {
    return FORM;
  }

  static getStubConfig() {
    return DEFAULTS;
  }

  getCardSize() {
    return (this.#config?.talk ? 7 : 0) + (this.#config?.panels.length ? 7 : 0) || 1;
  }

  getGridOptions() {
    return { columns: "full", min_columns: 9 };
  }

  /** @param {Partial<Config>} config */
  setConfig(config) {
    this.#config = readConfig(config);
    this.disconnectedCallback();
    this.#root.replaceChildren();
    this.#start();
  }

  /** @param {Hass} hass Set at each change of any state, none of which the card shows. */
  set hass(hass) {
    this.#hass = hass;
    this.#start();
  }

  connectedCallback() {
    this.#start();
  }

  disconnectedCallback() {
    this.#stop?.();
    this.#stop = undefined;
  }

  #start() {
    if (this.#stop || !this.isConnected || !this.#hass || !this.#config) return;
    if (!this.#root.firstChild) this.#build(this.#hass, this.#config);
    const feed = new Feed(this.#hass.connection, (overview) => this.#show(overview));
    // Timers count down, and "tomorrow" becomes "today".
    const ticker = setInterval(() => document.hidden || this.#tabs?.show(this.#overview), TICK_MS);
    const stopStick = this.#stick?.start();
    this.#stop = () => {
      feed.close();
      clearInterval(ticker);
      stopStick?.();
    };
    this.#show(this.#overview);
  }

  /**
   * @param {Hass} hass
   * @param {Config} config
   */
  #build(hass, config) {
    /** @type {Host} */
    const host = {
      formats: () => new Formats(this.#hass ?? hass),
      notify: (message) => {
        this.dispatchEvent(
          new CustomEvent("hass-notification", { detail: { message }, bubbles: true, composed: true }),
        );
      },
      call: async (command, fields) => {
        try {
          return await hass.connection.sendMessagePromise({ type: `kai/${command}`, ...fields });
        } catch (error) {
          host.notify(explain(error));
          return undefined;
        }
      },
    };
    this.#stick = config.talk ? new Stick(hass.connection, config.space_bar) : undefined;
    this.#tabs = config.panels.length ? new Tabs(host, config.panels) : undefined;
    // The stick shows the status on its own screen.
    const parts = h("div", { class: "parts" }, this.#stick?.element, this.#tabs?.element);
    const card = h("ha-card", { header: config.title || null }, !this.#stick && this.#status, parts);
    fill(this.#root, h("style", {}, STYLES), card);
  }

  /** @param {Overview} overview */
  #show(overview) {
    this.#overview = overview;
    write(this.#status, LABELS.status[overview.status]);
    this.#stick?.show(overview);
    this.#tabs?.show(overview);
  }
}
