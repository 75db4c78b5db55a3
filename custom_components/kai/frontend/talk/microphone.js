// The microphone, as 16 kHz packets. It is open only while the button is held.

import { LABELS } from "../labels.js";
import { QUESTION_RATE } from "./wire.js";

const PACKET_SAMPLES = 0.06 * QUESTION_RATE;
// What lies above half the new rate would otherwise fold back into the speech.
const LOW_PASS = /** @type {const} */ ({ type: "lowpass", frequency: 0.45 * QUESTION_RATE });

export class Microphone {
  /** The peak of the latest packet, from 0 to 1. */
  level = 0;
  /** @type {Promise<{context: AudioContext, input: AudioNode, port: MessagePort}> | undefined} */
  #graph;

  /** Why there can be no microphone on this page, or nothing. */
  static get obstacle() {
    if (!window.isSecureContext) return LABELS.microphone.insecure;
    return navigator.mediaDevices ? "" : LABELS.microphone.missing;
  }

  /** @param {unknown} error What `open` threw. */
  static explain(error) {
    const name = error instanceof Error ? error.name : "";
    if (name === "NotAllowedError") return LABELS.microphone.denied;
    return name === "NotFoundError" ? LABELS.microphone.missing : LABELS.microphone.failed;
  }

  /**
   * Starts listening, and returns what hands over the last samples and stops.
   * @param {(pcm: Int16Array) => void} onPacket
   */
  async open(onPacket) {
    this.#graph ??= buildGraph().catch((error) => {
      this.#graph = undefined;
      throw error;
    });
    const { context, input, port } = await this.#graph;
    const stream = await navigator.mediaDevices.getUserMedia({ audio: { channelCount: 1 } });
    const release = () => {
      for (const track of stream.getTracks()) track.stop();
    };
    /** @type {MediaStreamAudioSourceNode} */
    let source;
    try {
      source = context.createMediaStreamSource(stream);
      source.connect(input);
    } catch (error) {
      release();
      throw error;
    }
    context.resume();
    const packer = new Packer(context.sampleRate, (pcm) => {
      this.level = pcm.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0) / 0x8000;
      onPacket(pcm);
    });
    const take = (/** @type {MessageEvent<Float32Array>} */ event) => packer.add(event.data);
    port.onmessage = take;
    return () => {
      if (port.onmessage === take) port.onmessage = null;
      packer.flush();
      this.level = 0;
      // Closing a device takes time, which the end of the question must not wait for.
      setTimeout(() => {
        source.disconnect();
        release();
        if (!port.onmessage && context.state !== "closed") context.suspend();
      });
    };
  }

  close() {
    this.#graph?.then(({ context }) => context.close()).catch(() => {});
    this.#graph = undefined;
  }
}

// At the device's own rate, as Firefox connects a microphone to no other.
async function buildGraph() {
  const context = new AudioContext();
  await context.audioWorklet.addModule(new URL("capture.js", import.meta.url));
  const input = new BiquadFilterNode(context, { ...LOW_PASS, channelCount: 1, channelCountMode: "explicit" });
  const capture = new AudioWorkletNode(context, "kai-capture");
  input.connect(new BiquadFilterNode(context, LOW_PASS)).connect(capture).connect(context.destination);
  return { context, input, port: capture.port };
}

/** Resamples by interpolation, and cuts the result into packets. */
class Packer {
  #step;
  #onPacket;
  #packet = new Int16Array(PACKET_SAMPLES);
  #filled = 0;
  #previous = 0;
  /** Where the next output lies, in input samples after the previous one. */
  #offset = 0;

  /**
   * @param {number} rate
   * @param {(pcm: Int16Array) => void} onPacket
   */
  constructor(rate, onPacket) {
    this.#step = rate / QUESTION_RATE;
    this.#onPacket = onPacket;
  }

  /** @param {Float32Array} samples */
  add(samples) {
    for (const sample of samples) {
      for (; this.#offset < 1; this.#offset += this.#step) {
        const value = this.#previous + (sample - this.#previous) * this.#offset;
        this.#packet[this.#filled++] = Math.max(-1, Math.min(1, value)) * 0x7fff;
        if (this.#filled === PACKET_SAMPLES) this.flush();
      }
      this.#offset -= 1;
      this.#previous = sample;
    }
  }

  flush() {
    if (this.#filled) this.#onPacket(this.#packet.slice(0, this.#filled));
    this.#filled = 0;
  }
}
