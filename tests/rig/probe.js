// Watches the browser's own audio and socket calls, so that the card needs no hook for tests.

{
  const played = [];
  const streams = [];
  const probe = {
    /** Of the latest question. */
    sentBytes: 0,
    /** Of all speech so far. */
    receivedS: 0,
    releasedAt: null,
    firstAudioAt: null,
    /** Packets of speech that have been started, and have neither ended nor been stopped. */
    playing: new Set(),
    isMicrophoneOpen: () => streams.some((stream) => stream.active),
    takePlayed() {
      const samples = Int16Array.from(
        played.splice(0).flatMap((part) => [...part]),
        (sample) => sample * 0x8000,
      );
      return btoa(Array.from(new Uint8Array(samples.buffer), (byte) => String.fromCharCode(byte)).join(""));
    },
  };
  window.probe = probe;

  const watch = (type, method, look) => {
    const original = type?.prototype[method];
    if (!original) return;
    type.prototype[method] = function (...given) {
      const result = original.apply(this, given);
      look(this, given, result);
      return result;
    };
  };

  // A frame is the handler's id, and a message with a header of four bytes. Audio is kind 2.
  watch(WebSocket, "send", (_, [data]) => {
    if (data instanceof Uint8Array && data[1] === 2) probe.sentBytes += data.length - 5;
  });
  watch(window.MediaDevices, "getUserMedia", (_, __, opening) => {
    probe.sentBytes = 0;
    opening.then((stream) => streams.push(stream)).catch(() => {});
  });
  watch(AudioBufferSourceNode, "start", (source) => {
    probe.firstAudioAt ??= performance.now();
    probe.receivedS += source.buffer.duration;
    probe.playing.add(source);
    source.addEventListener(
      "ended",
      () => probe.playing.delete(source) && played.push(source.buffer.getChannelData(0)),
    );
  });
  watch(AudioScheduledSourceNode, "stop", (source) => probe.playing.delete(source));
  const onRelease = (event) => Object.assign(probe, { releasedAt: event.timeStamp, firstAudioAt: null });
  window.addEventListener("pointerup", onRelease, { capture: true });
}
