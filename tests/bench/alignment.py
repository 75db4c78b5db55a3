"""How much of some speech is missing from what came through a codec."""

import numpy as np

from tests.rig import audio

_FRAME_MS = 10
_FRAME = audio.QUESTION_RATE * _FRAME_MS // 1000
# As shares of power: a pause is 25 dB under the mean, and a loss 15 dB under its frame.
_PAUSE = 10**-2.5
_LOST = 10**-1.5


def _samples(pcm):
    return np.frombuffer(pcm, "<i2").astype(float)


def _powers(samples):
    whole = samples[: len(samples) // _FRAME * _FRAME]
    return (whole.reshape(-1, _FRAME) ** 2).mean(axis=1)


def from_first_sound(pcm):
    """Return the speech without the pause before it, in which a loss would not show."""
    powers = _powers(_samples(pcm))
    return pcm[np.argmax(powers > powers.mean() / 10) * _FRAME * audio.SAMPLE_BYTES :]


def lost_ms(spoken, received):
    """Align the two where they correlate best, and add up the speech that is absent.

    A cut in the middle shifts all that is on one side of it, so it counts for more than
    its length.
    """
    spoken = _samples(spoken)
    received = np.pad(_samples(received), len(spoken))
    size = len(received)
    spectrum = np.fft.rfft(received) * np.fft.rfft(spoken, size).conj()
    start = np.argmax(np.fft.irfft(spectrum, size)[: size - len(spoken) + 1])
    wanted, got = _powers(spoken), _powers(received[start : start + len(spoken)])
    is_speech = wanted > wanted.mean() * _PAUSE
    return int((is_speech & (got < wanted * _LOST)).sum()) * _FRAME_MS
