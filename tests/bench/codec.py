"""How many words Opus costs, in each direction, by Whisper's ear."""

from pathlib import Path
import re

import jiwer
import numpy as np
import opuslib_next
from opuslib_next.api.encoder import encode

from custom_components.kai.link import opus
from tests.rig import audio
from tests.rig.command import progress
from tests.rig.paths import ROOT
from tests.rig.speech import SECOND_VOICE, VOICE

from .figures import Figure

CONDITIONS = "model-written sentences in synthetic speech, half of them in noise"

_NOISE_DB = 10
_LOWEST_NOISE_HZ = 100
_RECORDER = ROOT / "esphome" / "components" / "kai" / "recorder"


def _packets(pcm, rate, milliseconds):
    """Cut samples into packets, with silence after them to flush the codec."""
    size = rate * milliseconds // 1000 * audio.SAMPLE_BYTES
    starts = range(0, len(pcm) + size, size)
    return [pcm[start : start + size].ljust(size, b"\0") for start in starts]


def _as_question(pcm):
    """Encode with the settings in the firmware's source, and decode as Kai does."""
    source = "".join(_RECORDER.with_suffix(it).read_text() for it in (".h", ".cpp"))
    values = {
        name: int(value) for name, value in re.findall(r"(\w+) = (\d+);", source)
    } | {f"OPUS_{name}": value for name, value in vars(opuslib_next).items()}
    rate, mode = re.search(r"opus_encoder_create\((\w+), 1, (\w+)", source).groups()
    encoder = opuslib_next.Encoder(values[rate], 1, values[mode])
    for setting, value in re.findall(r"OPUS_SET_(\w+)\((\w+)\)", source):
        getattr(opuslib_next.Encoder, setting.lower()).fset(encoder, values[value])

    decoder = opus.QuestionDecoder()
    decoded = []
    for part in _packets(pcm, values[rate], values["PACKET_MS"]):
        samples = len(part) // audio.SAMPLE_BYTES
        packet = encode(encoder.encoder_state, part, samples, values["MAX_PACKET_SIZE"])
        decoded.append(decoder.decode(packet))
    return b"".join(decoded)


def _as_answer(pcm):
    """Encode as Kai does, and decode as the firmware does."""
    encoder, decoder = opus.AnswerEncoder(), opuslib_next.Decoder(opus.ANSWER_RATE, 1)
    return b"".join(
        decoder.decode(encoder.encode(part), len(part) // audio.SAMPLE_BYTES)
        for part in _packets(pcm, opus.ANSWER_RATE, opus.LONGEST_PACKET_MS)
    )


def _record(pcm, noise):
    """Return speech with headroom, and with pink noise if given a source of it."""
    # Piper's peaks are at full scale, where noise or the codec's overshoot would clip.
    samples = np.frombuffer(pcm, np.int16) / 2
    if noise:
        hertz = np.fft.rfftfreq(len(samples), 1 / audio.ANSWER_RATE)
        # Rumble below the voice would use up the noise's power and mask nothing.
        slope = (hertz >= _LOWEST_NOISE_HZ) / np.sqrt(np.maximum(hertz, 1))
        white = np.fft.rfft(noise.standard_normal(len(samples)))
        pink = np.fft.irfft(white * slope, len(samples))
        samples += pink * samples.std() / pink.std() / 10 ** (_NOISE_DB / 20)
    return samples.clip(-32768, 32767).astype(np.int16).tobytes()


def _words(text):
    return re.findall(r"[a-z0-9']+", text.lower())


def _errors(sentence, transcript):
    """Count word errors, up to the sentence's length, as Whisper can run on."""
    said = _words(sentence)
    found = jiwer.process_words(" ".join(said), " ".join(_words(transcript)))
    return min(found.substitutions + found.deletions + found.insertions, len(said))


def read_sentences():
    lines = Path(__file__).with_name("sentences.txt").read_text().splitlines()
    return [line for line in lines if not line.startswith("#")]


async def measure(_folder, speech):
    sentences = read_sentences()
    noise = np.random.default_rng(0)
    errors = {"plain": 0, "question": 0, "answer": 0}

    for index, sentence in enumerate(sentences):
        if index % 10 == 0:
            progress(f"Sentence {index + 1} of {len(sentences)}")
        # One voice after the other, since Piper holds only one at a time.
        voice = VOICE if index < len(sentences) / 2 else SECOND_VOICE
        spoken = await speech.speak(sentence, audio.ANSWER_RATE, voice)
        wide = _record(spoken, noise if index % 2 else None)
        narrow = await audio.resample(wide, audio.ANSWER_RATE, audio.QUESTION_RATE)
        for way, pcm, rate in (
            ("plain", narrow, audio.QUESTION_RATE),
            ("question", _as_question(narrow), audio.QUESTION_RATE),
            ("answer", _as_answer(wide), audio.ANSWER_RATE),
        ):
            errors[way] += _errors(sentence, await speech.transcribe(pcm, rate))

    words = sum(len(_words(sentence)) for sentence in sentences)
    rates = {way: 100 * count / words for way, count in errors.items()}
    return [
        Figure("wer_loss", max(rates["question"], rates["answer"]) - rates["plain"], 1),
        *(Figure(f"{way}_wer", rate) for way, rate in rates.items()),
        Figure("words", words),
    ]
