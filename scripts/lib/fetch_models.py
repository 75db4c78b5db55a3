"""Download the models that a file lists, into a folder as their servers expect it."""

import json
from pathlib import Path
import sys

from wyoming_faster_whisper.onnx_asr_handler import OnnxAsrTranscriber
from wyoming_piper.download import ensure_voice_exists, find_voice, get_voices

if __name__ == "__main__":
    listing, folder = map(Path, sys.argv[1:])
    models = json.loads(listing.read_bytes())
    for voice in models["voices"].values():
        ensure_voice_exists(voice, [folder], folder, get_voices(folder))
        # That only logs a failed download; this raises.
        find_voice(voice, [folder])
    OnnxAsrTranscriber(models["whisper"], folder, local_files_only=False)
