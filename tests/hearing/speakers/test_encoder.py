import numpy as np
import pytest

from tests.support.speech import RATE, spoken
from voicemaster.hearing.speakers import Voices
from voicemaster.hearing.speakers.encoder import Encoder
from voicemaster.rules.cards import NATIONS

PEOPLE = dict(zip(NATIONS, ("en-us", "en-us+f1", "en-us+f4", "en-us+f5"), strict=True))
PASSWORD = "The orchestra in Havana plays until the fishing boats come home."


@pytest.fixture(scope="module")
def encoder(speaker_dir):
    return Encoder(speaker_dir)


@pytest.fixture(scope="module")
def voices(encoder):
    voices = Voices()
    for nation, voice in PEOPLE.items():
        voices = voices.enrol([nation], encoder.embed(in_a_room(spoken(PASSWORD, voice))))
    return voices


def in_a_room(speech):
    padded = np.pad(speech / np.abs(speech).max() / 4, RATE)
    return (padded + np.random.default_rng(0).normal(0, 0.002, len(padded))).astype(np.float32)


@pytest.mark.parametrize("nation", NATIONS)
def test_a_short_call_is_given_to_its_speaker_at_any_level(encoder, voices, nation):
    call = in_a_room(spoken("That is a lie.", PEOPLE[nation]))
    assert {voices.match(encoder.embed(call * gain)).likeliest for gain in (1, 0.02)} == {nation}


def test_only_the_span_is_heard(encoder, voices):
    first, second = (in_a_room(spoken("Let it pass.", PEOPLE[one])) for one in NATIONS[:2])
    both = np.concatenate([first, second])
    assert voices.match(encoder.embed(both, 0, len(first))).likeliest == NATIONS[0]
    assert voices.match(encoder.embed(both, len(first))).likeliest == NATIONS[1]


def test_seconds_count_speech_and_not_the_room(encoder):
    speech = spoken(PASSWORD, "en-us")
    assert encoder.embed(in_a_room(speech)).seconds == pytest.approx(len(speech) / RATE, abs=0.6)


@pytest.mark.parametrize(
    "samples",
    [
        [],
        [0.5],
        np.zeros(RATE),
        np.random.default_rng(0).normal(0, 0.1, RATE),
        np.eye(1, RATE, 99)[0],
    ],
    ids=["empty", "one sample", "silence", "hiss", "click"],
)
def test_what_is_not_speech_has_no_embedding(encoder, samples):
    assert encoder.embed(np.asarray(samples, np.float32)) is None
