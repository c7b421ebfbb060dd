"""Synthesised players. What they say is kept in a cache folder, because synthesis is slow."""

import hashlib
import json
import zlib
from functools import cache
from pathlib import Path

import numpy as np
import soundfile
import soxr
from filelock import FileLock

from benchmarks.hearing import kokoro
from tests.support.speech import RATE, spoken

CACHE = Path(".cache/hearing")
PIPER = ("piper en_US-john-medium", "piper en_US-ljspeech-medium")
ESPEAK = ("espeak en-us", "espeak en-us+m3", "espeak en-us+f3", "espeak en-gb")
# None of these speaks in the recorded sets. Those not in a or b have a foreign accent.
KOKORO = tuple(
    f"kokoro {name}"
    for name in (
        *("af_aoede", "am_echo", "bf_lily", "ef_dora", "af_kore", "am_puck", "bm_fable", "hm_psi"),
        *("af_sky", "am_santa", "im_nicola", "af_nicole", "pm_alex", "hf_beta", "jm_kumo"),
        *("pf_dora", "em_santa"),
    )
)
HELD_OUT = tuple(
    f"kokoro {name}"
    for name in (
        "af_heart",
        "am_fenrir",
        "bf_emma",
        "hm_omega",
        "af_river",
        "am_michael",
        "bm_lewis",
    )
)


def say(text, voice):
    """With no silence around it."""
    path = CACHE / "voices" / f"{hashlib.sha256(f'{voice} {text}'.encode()).hexdigest()[:20]}.flac"
    with FileLock(path.with_suffix(".lock")):  # another core may be writing it
        if not path.exists():
            engine, name = voice.split()
            engines = {"piper": _piper_says, "kokoro": _kokoro_says}
            samples = engines.get(engine, spoken)(text, name)
            loud = np.flatnonzero(np.abs(samples) > 0.02 * np.abs(samples).max())
            samples = samples[max(0, loud[0] - 160) : loud[-1] + 160]
            soundfile.write(path, samples * 0.7 / np.abs(samples).max(), RATE)
    return soundfile.read(path)[0]


def someone(text, voices, turn=0):
    """Which of them says that text. Each turn gives another."""
    return voices[(zlib.crc32(text.encode()) + 5 * turn) % len(voices)]


def stretched(samples, factor):
    """Moves pitch, formants and pace together, which makes another person of a voice."""
    return soxr.resample(samples, RATE, RATE * factor)


def in_one_breath(samples, longest=0.2):
    """With no pause longer than that many seconds."""
    frames = samples[: len(samples) // 160 * 160].reshape(-1, 160)
    quiet, kept = 0, []
    for frame, soft in zip(frames, frames.std(axis=1) < 0.05 * samples.std(), strict=True):
        quiet = (quiet + 1) * soft
        if quiet <= longest * 100:
            kept.append(frame)
    return np.concatenate(kept)


def _kokoro_says(text, name):
    return soxr.resample(kokoro.says(text, name, CACHE), kokoro.RATE, RATE)


def _piper_says(text, name):
    from piper import SynthesisConfig

    # Piper repeats itself only without its noise.
    chunks = list(_piper(name).synthesize(text, SynthesisConfig(noise_scale=0, noise_w_scale=0)))
    samples = np.concatenate([chunk.audio_float_array for chunk in chunks])
    return soxr.resample(samples, chunks[0].sample_rate, RATE)


@cache
def _piper(name):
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
