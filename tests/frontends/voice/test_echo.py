"""A small version of benchmarks/echo.py: her real voice, the real listener, a simulated room."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
import soxr

from tests.support.echo_room import Acoustics, EchoRoom
from tests.support.speech import silence, spoken
from voicemaster.audio.cues import CHIME, TONE
from voicemaster.audio.echo import EchoFilter, speex
from voicemaster.audio.samples import RATE, VOICE_RATE
from voicemaster.frontends.voice.ear import Ear, Question
from voicemaster.hearing.recogniser import SpeechModel
from voicemaster.language.context import Context
from voicemaster.listening.decision import Act, Ignore, Why
from voicemaster.listening.listener import Listener
from voicemaster.listening.vocabulary import Vocabulary
from voicemaster.session.inputs import Heard, Notice
from voicemaster.synthesis.pronounce import load_pronunciation
from voicemaster.synthesis.synthesiser import Choice, Synthesiser
from voicemaster.understanding.phrases import load_phrases

LOUD = Acoustics()  # delayed, reverberant, and 10 dB over the players
GREETING = "Good evening, agents. The line is secure, and the cards are on the table."
LONG = "Cuba lays a card face down, and the UK has a decision to make."
TRAPS = (("Capture.", "call"), ("Genevieve, undo.", "call"), ("Secret Files.", "reveal"))


@pytest.fixture(scope="module")
def listener(model_dir, whisper):
    return Listener(Vocabulary(SpeechModel(model_dir), load_phrases("en")), whisper)


@pytest.fixture(scope="module")
def render():
    pronunciation = load_pronunciation("en")
    # The man's voice that the listener hears best makes the worst echo.
    engine = Synthesiser(Choice("en", "en-us+m2"), pronunciation)
    cues = {"chime": CHIME, "tone": TONE}
    yield cache(
        lambda text: [
            (sentence, cues[sentence] if sentence in cues else engine.render(sentence))
            for sentence in pronunciation.sentences(text)
        ]
    )
    engine.close()


@pytest.fixture
def enter(listener, render):
    def enter(acoustics=LOUD, mode="auto"):
        room = EchoRoom(listener, render, acoustics, mode)
        assert not meanings(room.line(GREETING, "opening"))
        return room

    return enter


def meanings(readings):
    return [reading.steps[0] for reading in readings if isinstance(reading, Act)]


def test_those_lines_would_be_obeyed_if_a_player_said_them(enter, render):
    room = enter()
    for text, prompt in TRAPS:
        assert meanings(room.line("", prompt, soxr.resample(render(text)[0][1], VOICE_RATE, RATE)))


@pytest.mark.parametrize(
    "acoustics", [LOUD, replace(LOUD, delay=0.45, drift=100e-6)], ids=["shared", "drifting"]
)
def test_a_command_over_her_counts_and_her_own_never_do(enter, acoustics):
    room = enter(acoustics)
    for text, prompt in (*TRAPS, ("tone", "reveal"), (LONG, "call")):
        assert not meanings(room.line(text, prompt))
    assert meanings(room.line(LONG, "call", spoken("I capture it"), at=0.5)) == ["capture"]
    assert room.ear.echo.alignment.drift == pytest.approx(-acoustics.drift, abs=10e-6)


def test_when_the_speaker_is_moved_her_voice_gets_through_but_is_known_for_hers(enter):
    room = enter()
    room.line(LONG, "call")
    assert room.ear.echo.over_her
    room.move_speaker()
    readings = [reading for trap in TRAPS[::-1] for reading in room.line(*trap)]
    assert {getattr(reading, "why", reading) for reading in readings} == {Why.OWN_VOICE}


@pytest.mark.parametrize("mode", ["off", "hardware", "auto"])
def test_where_the_echo_does_not_go_down_she_listens_between_lines(enter, mode, monkeypatch):
    monkeypatch.setattr(speex, "library", lambda: None)
    room = enter(mode=mode)
    assert not room.ear.echo.over_her
    assert room.line(*TRAPS[1]) == []
    assert meanings(room.line("Truth or lie?", "verdict", spoken("truth"))) == ["truth"]


def test_the_end_of_a_sentence_begun_while_she_was_deaf_is_no_move(enter, render):
    room, talk = enter(mode="off"), spoken("whatever you do, never ever capture")
    line = sum(len(samples) for _, samples in render(LONG)) * RATE / VOICE_RATE
    at = 1 - (len(talk) - len(spoken("capture"))) / line
    readings = room.line(LONG, "call", talk, at, within=False)
    assert readings and not meanings(readings)


def test_with_a_speakerphone_that_cancels_its_own_echo_a_command_over_her_counts(enter):
    room = enter(replace(LOUD, echo_db=-18), "hardware")
    assert meanings(room.line(LONG, "call", spoken("I capture it"), at=0.5)) == ["capture"]


def test_her_chime_and_tone_are_not_speech_even_before_she_knows_the_room(listener, render):
    room = EchoRoom(listener, render, LOUD)
    assert room.line("chime", "reveal") + room.line("tone", "reveal") == []


def test_while_she_is_silent_the_microphone_passes_untouched():
    echo, heard = EchoFilter("auto"), np.random.default_rng(0).random(5120, np.float32)
    pieces = [piece for block in np.split(heard, 16) for piece in echo.heard(block)]
    assert np.array_equal(np.concatenate(pieces), heard)


def test_an_answer_carries_the_ticket_of_the_question_that_it_began_under(listener):
    listener.reset()
    posted, ticket = [], 1
    ear = Ear(listener, "auto", lambda: Question(Context("call"), ticket), posted.append)
    words = spoken("I capture it")
    for ticket, sound in ((1, silence(1)), (1, words[:-3000]), (2, words[-3000:]), (2, silence(1))):  # noqa: B007
        for block in np.array_split(sound, len(sound) // 320):
            ear.heard(block)
    (heard,) = (item for item in posted if isinstance(item, Heard))
    assert not isinstance(heard.decision, Ignore) and heard.ticket == 1


def test_the_second_half_of_a_breath_answers_the_question_that_the_first_half_opened(listener):
    listener.reset()
    call, posted, words = Context("call"), [], spoken("no wait, pass")
    before = Question(call, 1)
    after = Question(Context("claim", window=True, before=call), 2)
    ear = Ear(listener, "auto", lambda: question, posted.append)
    first = np.concatenate([silence(1), spoken("capture"), silence(0.6), words[:8000]])
    for question, sound in ((before, first), (after, words[8000:]), (after, silence(1))):  # noqa: B007
        for block in np.array_split(sound, len(sound) // 320):
            ear.heard(block)
    heard = [item for item in posted if isinstance(item, Heard)]
    taken = [(step, one.ticket) for one in heard for step in one.decision.steps]
    assert taken == [("capture", 1), ("undo", 2), ("pass", 2)]


def test_she_is_told_once_of_a_name_that_cannot_be_heard(listener):
    posted, names = [], (("uk", "Sarah"), ("usa", "Xqzwlt"))
    ear = Ear(listener, "auto", lambda: Question(Context("call", names=names)), posted.append)
    for _ in range(5):
        ear.heard(silence(0.1))
    assert posted == [Notice("unsayable_name", detail="Xqzwlt")]


def test_a_sound_under_her_voice_counts_only_if_it_is_well_above_what_a_speaker_crackles(enter):
    room, words = enter(replace(LOUD, distortion=2.0)), spoken("I capture it")
    room.line(LONG, "call")
    assert meanings(room.line(LONG, "call", words, at=0.5)) == ["capture"]
    for text in ("By my count, the USSR has no Secret Files. Is it so?", "Six captures, sir."):
        assert all(reading.why is Why.OWN_VOICE for reading in room.line(text, "call"))
