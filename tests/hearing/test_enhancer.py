import numpy as np
import pytest

from tests.support.speech import RATE, spoken
from voicemaster.hearing.enhancer import enhance
from voicemaster.hearing.vad import around_peak

TALK = "I went to the market this morning and bought some apples"


def decibels(samples):
    return 10 * np.log10(np.mean(samples**2))


@pytest.mark.parametrize("gain", [1, 0.01])
def test_the_loudest_voice_is_kept_and_softer_talk_is_turned_down(gain):
    call, room = spoken("I capture it"), 0.15 * spoken(TALK, "en-us+f3")
    start, end = RATE, RATE + len(call)
    room[start:end] += call
    kept = enhance(gain * room, start, end) / gain
    assert decibels(kept[start:end] - call) < decibels(call) - 10
    assert decibels(kept[: start - RATE // 10]) < decibels(room[: start - RATE // 10]) - 8


@pytest.mark.parametrize("length", [320, 511, 512, 16_000])
def test_silence_of_any_length_stays_silence(length):
    assert enhance(np.zeros(length, np.float32), 0, length).tolist() == [0] * length


def test_a_voice_reaches_over_its_own_pauses_but_not_to_an_earlier_one():
    levels = np.full(150, -60.0)
    levels[10:30], levels[70:80], levels[90:100], levels[105:120] = -18, -28, -20, -45
    assert around_peak(levels, slice(85, 110)) == (70, 100)
