import numpy as np
import pytest

from voicemaster.audio.samples import RATE
from voicemaster.hearing.segmenter import STEP
from voicemaster.hearing.vad import FPS, Loudness

NOISE, VOICE = -50, -20


def speech_in(*parts):
    """Each part is a tone, as seconds and dBFS."""
    levels = np.concatenate([np.full(round(seconds * RATE), db) for seconds, db in parts])
    samples = 2**0.5 * 10 ** (levels / 20) * np.sin(2 * np.pi * 400 * np.arange(len(levels)) / RATE)
    loudness = Loudness()
    for step in samples.reshape(-1, STEP):
        loudness.add(step)
    return loudness.speech(0)


@pytest.mark.parametrize(("later", "end"), [(-34, 1.4), (-28, 1.8)], ids=["clink", "syllable"])
def test_a_later_sound_prolongs_speech_only_if_it_is_clearly_loud(later, end):
    span = speech_in((1, NOISE), (0.4, VOICE), (0.2, NOISE), (0.2, later), (0.4, NOISE))
    assert span.start / FPS == pytest.approx(1, abs=0.08)
    assert span.end / FPS == pytest.approx(end, abs=0.08)


def test_a_word_that_dies_away_is_kept_whole():
    span = speech_in((1, NOISE), (0.4, VOICE), (0.2, -34), (0.4, NOISE))
    assert span.end / FPS == pytest.approx(1.6, abs=0.08)
