// Runs on the audio thread, and hands the microphone's samples to the page as they come.

const scope =
  /** @type {{AudioWorkletProcessor: new () => {port: MessagePort}, registerProcessor: (name: string, processor: unknown) => void}} */ (
    /** @type {unknown} */ (globalThis)
  );

class Capture extends scope.AudioWorkletProcessor {
  /** @param {Float32Array[][]} inputs */
  process(inputs) {
    const samples = inputs[0]?.[0];
    if (samples) this.port.postMessage(samples);
    return true;
  }
}

scope.registerProcessor("kai-capture", Capture);

export {};
