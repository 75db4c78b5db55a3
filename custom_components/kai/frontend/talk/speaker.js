// Plays an answer as it arrives.

import { ANSWER_RATE } from "./wire.js";

// Time for the next packet to come, at the start and after the speech has run dry.
const LEAD_S = 0.08;
// An idle context still keeps the device's audio awake.
const REST_AFTER_MS = 5000;

export class Speaker {
  #context = new AudioContext({ sampleRate: ANSWER_RATE });
  #meter = new AnalyserNode(this.#context, { fftSize: 2048 });
  #volume = new GainNode(this.#context);
  #window = new Float32Array(this.#meter.fftSize);
  /** @type {Set<AudioBufferSourceNode>} */
  #sources = new Set();
  #queuedS = 0;
  /** In samples, so that packets meet exactly. */
  #endsAt = 0;
  #rest = 0;

  constructor() {
    this.#meter.connect(this.#volume).connect(this.#context.destination);
  }

  /** @param {boolean} isMuted */
  set muted(isMuted) {
    this.#volume.gain.value = isMuted ? 0 : 1;
  }

  get isPlaying() {
    return this.#sources.size > 0;
  }

  get playedMs() {
    const aheadS = Math.max(0, this.#endsAt / ANSWER_RATE - this.#context.currentTime);
    return Math.max(0, this.#queuedS - aheadS) * 1000;
  }

  /** The peak of what is playing, from 0 to 1. */
  get level() {
    this.#meter.getFloatTimeDomainData(this.#window);
    return this.#window.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);
  }

  /** Gets ready for an answer. Browsers allow that only in answer to the user. */
  wake() {
    clearTimeout(this.#rest);
    this.#context.resume();
  }

  /**
   * @param {Int16Array} pcm
   * @param {() => void} onPlayed
   */
  play(pcm, onPlayed) {
    const buffer = new AudioBuffer({ length: pcm.length, sampleRate: ANSWER_RATE });
    buffer.copyToChannel(
      Float32Array.from(pcm, (sample) => sample / 0x8000),
      0,
    );
    const source = new AudioBufferSourceNode(this.#context, { buffer });
    const now = this.#context.currentTime;
    if (this.#endsAt <= now * ANSWER_RATE) this.#endsAt = Math.ceil((now + LEAD_S) * ANSWER_RATE);
    source.connect(this.#meter);
    source.start(this.#endsAt / ANSWER_RATE);
    source.onended = () => {
      this.#sources.delete(source);
      onPlayed();
    };
    this.#sources.add(source);
    this.#endsAt += pcm.length;
    this.#queuedS += buffer.duration;
  }

  /** Drops what is left of the answer. */
  hush() {
    for (const source of this.#sources) {
      source.onended = null;
      source.stop();
    }
    this.#sources.clear();
    this.#queuedS = this.#endsAt = 0;
    clearTimeout(this.#rest);
    this.#rest = setTimeout(() => this.#context.suspend(), REST_AFTER_MS);
  }

  close() {
    clearTimeout(this.#rest);
    this.#context.close();
  }
}
