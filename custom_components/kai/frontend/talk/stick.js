// A stick on the screen. It starts a turn at each press, and ends the one before.

/** @import { Connection, Overview } from "../types.js" */
import { fill, h, icon, iconButton, lineForm, write } from "../dom.js";
import { LABELS } from "../labels.js";
import { TalkButton } from "./button.js";
import { Microphone } from "./microphone.js";
import { Notices } from "./notices.js";
import { Screen } from "./screen.js";
import { Speaker } from "./speaker.js";
import { Turn } from "./turn.js";

// As often as the stick's mouth moves.
const BEAT_MS = 100;
// A press this short only hushes.
const TAP_MS = 300;
const LONGEST_QUESTION_MS = 60_000;
const MAX_TYPED_CHARACTERS = 4000;

/** @typedef {{at: number, before: Turn | undefined, wasBusy: boolean, closeMicrophone?: () => void}} Press */

export class Stick {
  #connection;
  #takesAnySpace;
  #microphone = new Microphone();
  #notices = new Notices();
  #button = new TalkButton({
    press: () => this.#press(),
    release: () => this.#release(),
    abandon: () => this.#abandon(),
  });
  #mute = iconButton("volume-high", LABELS.talk.mute, { "aria-pressed": "false", click: () => this.#toggleMute() });
  // The buttons for these two go when they are used, so the focus moves to one that stays.
  #screen = new Screen({
    ask: (text) => {
      this.#ask(text);
      this.#button.element.focus();
    },
    dismiss: () => {
      this.#dismiss();
      this.#button.element.focus();
    },
    tools: this.#mute,
  });
  #line = lineForm(
    { label: LABELS.talk.field, longest: MAX_TYPED_CHARACTERS, icon: "send", action: LABELS.talk.send },
    (text) => this.#ask(text),
  );
  #note = h("p", { class: "note", role: "status" }, Microphone.obstacle);
  #controls = h("fieldset", { class: "controls" }, !Microphone.obstacle && this.#button.element, this.#line.form);
  element = h(
    "section",
    { class: "stick", "aria-label": LABELS.name },
    this.#screen.element,
    this.#controls,
    this.#note,
  );

  /** @type {Overview} */
  #overview = { status: "connecting" };
  /** @type {Speaker | undefined} */
  #speaker;
  /** @type {Turn | undefined} */
  #turn;
  /** @type {Press | undefined} */
  #held;
  #isMuted = false;
  #isInView = false;

  /**
   * @param {Connection} connection
   * @param {boolean} takesAnySpace Whether the space bar talks while nothing has the focus.
   */
  constructor(connection, takesAnySpace) {
    this.#connection = connection;
    this.#takesAnySpace = takesAnySpace;
  }

  /** Comes to life, and returns what lets go of the microphone, the speaker and the keyboard. */
  start() {
    const stopping = new AbortController();
    const takesSpaceFrom = (/** @type {unknown} */ target) =>
      this.#takesAnySpace && this.#isInView && target === document.body;
    if (!Microphone.obstacle) this.#button.listen(takesSpaceFrom, stopping.signal);
    const watcher = new IntersectionObserver((entries) => {
      this.#isInView = entries.at(-1)?.isIntersecting ?? false;
    });
    watcher.observe(this.element);
    const beat = setInterval(() => this.#beat(), BEAT_MS);
    return () => {
      stopping.abort();
      watcher.disconnect();
      clearInterval(beat);
      this.#button.abandon();
      this.#turn?.end();
      this.#microphone.close();
      this.#speaker?.close();
      this.#speaker = undefined;
    };
  }

  /** @param {Overview} overview */
  show(overview) {
    this.#overview = overview;
    if (overview.inbox) this.#notices.follow(overview.inbox.rows);
    const isReady = overview.status === "ready" && Boolean(overview.may_act);
    this.#controls.disabled = this.#button.element.disabled = !isReady;
    if (!isReady) {
      this.#button.abandon();
      if (this.#isBusy) this.#dismiss();
    }
    this.#draw();
  }

  get #isBusy() {
    return Boolean(this.#turn && this.#turn.phase !== "over");
  }

  async #press() {
    /** @type {Press} */
    const held = { at: performance.now(), before: this.#turn, wasBusy: this.#isBusy };
    this.#held = held;
    // The button must not move from under the finger when a tall answer goes.
    this.#screen.element.style.minHeight = `${this.#screen.element.offsetHeight}px`;
    this.#interrupt();
    try {
      const close = await this.#microphone.open((pcm) => this.#turn?.hear(pcm));
      if (this.#held !== held) return close();
      held.closeMicrophone = close;
      this.#begin();
    } catch (error) {
      if (this.#held === held) this.#abandon();
      write(this.#note, Microphone.explain(error));
    }
  }

  #release() {
    const held = this.#held;
    if (held?.closeMicrophone && performance.now() - held.at >= TAP_MS) {
      this.#letGo(() => this.#turn?.release());
      // Safari counts the end of a touch as the user's leave to play sound, and not its start.
      this.#speaker?.wake();
      return;
    }
    this.#abandon();
    if (held && !held.wasBusy) write(this.#note, LABELS.talk.tapped);
  }

  #abandon() {
    const held = this.#held;
    this.#letGo();
    this.#turn?.end();
    this.#speaker?.hush();
    // A press that asks nothing leaves the last answer to be read.
    this.#turn = held?.before;
    this.#draw();
  }

  /** @param {() => void} [then] What must follow the last of the question at once. */
  #letGo(then) {
    const held = this.#held;
    this.#held = undefined;
    held?.closeMicrophone?.();
    then?.();
    this.#button.reset();
    this.#screen.element.style.minHeight = "";
  }

  /** @param {string} text */
  #ask(text) {
    this.#button.abandon();
    this.#interrupt();
    this.#begin(text);
    return true;
  }

  #interrupt() {
    this.#notices.dismiss();
    this.#turn?.end();
    write(this.#note, Microphone.obstacle);
    this.#wakeSpeaker();
  }

  #wakeSpeaker() {
    this.#speaker ??= new Speaker();
    this.#speaker.muted = this.#isMuted;
    this.#speaker.wake();
    return this.#speaker;
  }

  /** @param {string} [text] */
  #begin(text) {
    this.#turn = new Turn(this.#connection, this.#wakeSpeaker(), () => this.#draw(), text);
    this.#draw();
  }

  #dismiss() {
    this.#notices.dismiss();
    this.#turn?.end();
    this.#turn = undefined;
    this.#draw();
  }

  #toggleMute() {
    this.#isMuted = !this.#isMuted;
    if (this.#speaker) this.#speaker.muted = this.#isMuted;
    this.#mute.setAttribute("aria-pressed", String(this.#isMuted));
    fill(this.#mute, icon(this.#isMuted ? "volume-off" : "volume-high"));
  }

  #beat() {
    const held = this.#held;
    if (held?.closeMicrophone) {
      if (this.#turn?.phase !== "listening") this.#letGo();
      else if (performance.now() - held.at >= LONGEST_QUESTION_MS) this.#release();
    }
    if (this.#isInView && !document.hidden) this.#draw();
  }

  #draw() {
    const { status, may_act } = this.#overview;
    this.#screen.draw({
      turn: this.#isBusy ? this.#turn : (this.#notices.shown ?? this.#turn),
      absence: LABELS.status[status] || (may_act ? "" : LABELS.errors.unauthorized),
      isAway: status === "away" || status === "not_loaded",
      level: this.#turn?.phase === "speaking" ? (this.#speaker?.level ?? 0) : this.#microphone.level,
    });
  }
}
