"""Synthesised players."""

import io
import subprocess
from functools import cache

import numpy as np
import soundfile
import soxr

RATE = 16_000


@cache
def spoken(text, voice="en-us", speed=150):
    """The text in espeak-ng's voice: float32 mono at 16 kHz, with no silence around it."""
    command = ["espeak-ng", "-v", voice, "-s", str(speed), "--stdout", text]
    wav = subprocess.run(command, capture_output=True, check=True).stdout
    samples, rate = soundfile.read(io.BytesIO(wav), dtype="float32")
    loud = np.flatnonzero(np.abs(samples) > 0.002)
    return soxr.resample(samples[loud[0] : loud[-1] + 1], rate, RATE) * 0.5


def silence(seconds):
    return np.zeros(int(seconds * RATE), np.float32)
