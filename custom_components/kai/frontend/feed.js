// Keeps the overview up to date, through restarts of Home Assistant and reloads of Kai.

/** @import { Connection, Overview } from "./types.js" */

// After a restart, the socket is back before Kai's commands are.
const RETRY_MS = 2000;

export class Feed {
  #connection;
  #onChange;
  /** @type {Overview} */
  #overview = { status: "connecting" };
  /** Ends the present attempt. */
  #drop = () => {};

  /**
   * @param {Connection} connection
   * @param {(overview: Overview) => void} onChange
   */
  constructor(connection, onChange) {
    this.#connection = connection;
    this.#onChange = onChange;
    connection.addEventListener("ready", this.#subscribe);
    connection.addEventListener("disconnected", this.#lose);
    if (connection.connected) this.#subscribe();
  }

  close() {
    this.#connection.removeEventListener("ready", this.#subscribe);
    this.#connection.removeEventListener("disconnected", this.#lose);
    this.#drop();
  }

  #subscribe = () => {
    this.#drop();
    this.#drop = subscribe(this.#connection, { type: "kai/subscribe" }, this.#take, (error) => {
      const isRefused = error?.code === "unauthorized";
      this.#change({ status: isRefused ? "unauthorized" : this.#connection.connected ? "not_loaded" : "away" });
      if (isRefused) return;
      const timer = setTimeout(this.#subscribe, RETRY_MS);
      this.#drop = () => clearTimeout(timer);
    });
  };

  #lose = () => {
    this.#drop();
    this.#change({ status: "away" });
  };

  #take = (/** @type {Partial<Overview> & {loaded?: boolean}} */ { loaded, ...parts }) => {
    this.#change(loaded === undefined ? parts : { ...parts, status: loaded ? "ready" : "not_loaded" });
  };

  /** @param {Partial<Overview>} parts */
  #change(parts) {
    this.#overview = { ...this.#overview, ...parts };
    this.#onChange(this.#overview);
  }
}

/**
 * Subscribes for the life of the present socket, and returns what unsubscribes.
 * Home Assistant's own resubscribing would ask a question twice, and gives up if its first try fails.
 * @template T
 * @param {Connection} connection
 * @param {object} message
 * @param {(event: T) => void} onEvent
 * @param {(error?: {code?: string}) => void} onRefusal
 */
export function subscribe(connection, message, onEvent, onRefusal) {
  const { socket } = connection;
  let isWanted = true;
  const onWanted = (/** @type {T} */ event) => isWanted && onEvent(event);
  const subscribed = connection.subscribeMessage(onWanted, message, { resubscribe: false });
  subscribed.catch((error) => isWanted && onRefusal(error));
  return () => {
    // On a new socket, the old id may be that of somebody else's subscription.
    const leave = (/** @type {() => Promise<void>} */ it) => (connection.socket === socket ? it() : undefined);
    if (isWanted) subscribed.then(leave).catch(() => {});
    isWanted = false;
  };
}
