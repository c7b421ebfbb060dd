"""Synthesised players. What they say is kept in a cache folder, because synthesis is slow."""

import hashlib
from functools import cache
from pathlib import Path

import numpy as np
import soundfile
import soxr

from tests.support.speech import RATE, spoken

# Engine, voice, and a stretch that moves pitch and formants to make another person of it.
VOICES = (
    ("piper", "en_US-john-medium", 1.0),
    ("piper", "en_US-ljspeech-medium", 1.0),
    ("piper", "en_US-john-medium", 0.9),
    ("piper", "en_US-ljspeech-medium", 1.12),
    ("espeak", "en-us", 1.0),
    ("piper", "en_GB-cori-high", 1.0),
)


def say(text, voice, folder):
    """The text in one of VOICES, with no silence around it."""
    name = hashlib.sha256(repr((text, voice)).encode()).hexdigest()[:20]
    path = Path(folder) / f"{name}.flac"
    if not path.exists():
        engine, name, stretch = voice
        samples = spoken(text, name) if engine == "espeak" else _piper_says(text, name, stretch)
        path.parent.mkdir(parents=True, exist_ok=True)
        soundfile.write(path, samples * 0.7 / np.abs(samples).max(), RATE)
    return soundfile.read(path)[0]


def _piper_says(text, name, stretch):
    from piper import SynthesisConfig

    # Piper repeats itself only without its noise.
    config = SynthesisConfig(noise_scale=0, noise_w_scale=0, length_scale=1 / stretch)
    chunks = list(_piper(name).synthesize(text, config))
    samples = np.concatenate([chunk.audio_float_array for chunk in chunks])
    samples = soxr.resample(samples, chunks[0].sample_rate, RATE * stretch)
    loud = np.flatnonzero(np.abs(samples) > 0.02 * np.abs(samples).max())
    return samples[max(0, loud[0] - 160) : loud[-1] + 160]


@cache
def _piper(name):
    import json

    import onnxruntime
    from huggingface_hub import hf_hub_download
    from piper import PiperConfig, PiperVoice

    region, speaker, quality = name.split("-")
    file = f"en/{region}/{speaker}/{quality}/{name}.onnx"
    model, settings = (hf_hub_download("rhasspy/piper-voices", file + end) for end in ("", ".json"))
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    config = PiperConfig.from_dict(json.loads(Path(settings).read_text(encoding="utf-8")))
    return PiperVoice(session=onnxruntime.InferenceSession(model, options), config=config)
