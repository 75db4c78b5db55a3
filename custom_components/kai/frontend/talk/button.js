// The talk button: held by a pointer or the space bar, or switched on and off by those who cannot hold.

import { h, icon, write } from "../dom.js";
import { LABELS } from "../labels.js";

export class TalkButton {
  #label = h("span", {}, LABELS.talk.hold);
  element = h(
    "button",
    { type: "button", class: "talk", "aria-description": LABELS.talk.help },
    icon("microphone"),
    this.#label,
  );
  /** @type {"pointer" | "key" | "switch" | undefined} */
  #heldBy;
  #on;

  /** @param {{press: () => void, release: () => void, abandon: () => void}} on */
  constructor(on) {
    this.#on = on;
    const { element } = this;
    element.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      element.setPointerCapture(event.pointerId);
      if (this.#heldBy === "switch") this.#lift("switch", on.release);
      else this.#push("pointer");
    });
    element.addEventListener("pointerup", () => this.#lift("pointer", on.release));
    element.addEventListener("pointercancel", () => this.#lift("pointer", on.abandon));
    // A long press would open a menu on a phone.
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    // Enter and screen readers click with no pointer.
    element.addEventListener("click", (event) => {
      if (event.detail > 0) return;
      if (this.#heldBy) this.#lift("switch", on.release);
      else this.#push("switch");
    });
  }

  /**
   * Follows the keyboard until the signal is aborted.
   * @param {(target: EventTarget | undefined) => boolean} takesSpaceFrom
   * @param {AbortSignal} signal
   */
  listen(takesSpaceFrom, signal) {
    const onKeyDown = (/** @type {KeyboardEvent} */ event) => {
      if (event.key === "Escape") this.abandon();
      if (event.key !== " " || event.defaultPrevented || event.ctrlKey || event.altKey || event.metaKey) return;
      const [target] = event.composedPath();
      if (this.element.disabled || (target !== this.element && !takesSpaceFrom(target))) return;
      event.preventDefault();
      if (!event.repeat) this.#push("key");
    };
    const onKeyUp = (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== " ") return;
      // Or Firefox would go on to click the button.
      if (event.composedPath()[0] === this.element) event.preventDefault();
      this.#lift("key", this.#on.release);
    };
    window.addEventListener("keydown", onKeyDown, { signal });
    window.addEventListener("keyup", onKeyUp, { signal });
    // The release would go to another window, and the microphone would stay open.
    window.addEventListener("blur", () => this.abandon(), { signal });
  }

  abandon() {
    if (this.#heldBy) this.#lift(this.#heldBy, this.#on.abandon);
  }

  /** Lets the button up, as there is nothing left to listen for. */
  reset() {
    this.#hold(undefined);
  }

  /** @param {"pointer" | "key" | "switch"} by */
  #push(by) {
    if (this.#heldBy || this.element.disabled) return;
    this.#hold(by);
    this.#on.press();
  }

  /**
   * @param {"pointer" | "key" | "switch"} by
   * @param {() => void} then
   */
  #lift(by, then) {
    if (this.#heldBy !== by) return;
    this.#hold(undefined);
    then();
  }

  /** @param {"pointer" | "key" | "switch" | undefined} by */
  #hold(by) {
    this.#heldBy = by;
    this.element.classList.toggle("held", Boolean(by));
    write(this.#label, by ? (by === "switch" ? LABELS.talk.stop : LABELS.talk.release) : LABELS.talk.hold);
  }
}
