"""Synthesised players, heard by the real model."""

from dataclasses import replace

import numpy as np
import pytest

from tests.support.speech import RATE, silence, spoken
from voicemaster.hearing.listener import Listener
from voicemaster.hearing.recording import listen_to
from voicemaster.language.context import Context
from voicemaster.understanding.readings import Command, Ignored, Why

CALL = Context("call")
TALK = "I went to the market this morning and bought some apples"


@pytest.fixture
def listener(shared):
    listener = Listener(*shared)
    yield listener
    listener.reset()


def scene(*parts):
    """Texts are spoken, and numbers are seconds of silence."""
    return np.concatenate([spoken(one) if isinstance(one, str) else silence(one) for one in parts])


def meanings(readings):
    return [reading.meaning for reading in readings if isinstance(reading, Command)]


@pytest.mark.parametrize(
    ("prompt", "text", "meaning"),
    [
        ("call", "pass", "pass"),
        ("call", "I capture it", "capture"),
        ("call", "denounce secret files", "denounce:files"),
        ("call", "give me some advice", "advice"),
        ("call", "Genevieve, undo", "undo"),
        ("call", "Genevieve, what does capture do?", "help:capture"),
        ("claim", "Pig, it's obviously weapons!", "card:weapons"),
        ("verdict", "she's bluffing", "lie"),
        ("verdict", "truth", "truth"),
        ("reveal", "counter spy", "card:counter_spy"),
        ("confirm", "yes", "yes"),
        ("confirm", "no", "no"),
        ("order", "done", "done"),
        ("order", "I refuse", "refuse"),
        ("opening", "teach us", "teach"),
        ("send", "send merchandise", "card:merchandise"),
        ("asleep", "Genevieve", "wake"),
    ],
)
def test_a_command_is_heard_once_and_promptly(listener, prompt, text, meaning):
    heard = list(listen_to(listener, [scene(0.5, text, 2)], Context(prompt)))
    assert meanings(reading for _, reading in heard) == [meaning]
    assert 0 < heard[-1][0] - 0.5 - len(spoken(text)) / RATE < 0.6


@pytest.mark.parametrize(
    ("prompt", "parts"),
    [
        ("call", ["pass the butter"]),
        ("call", ["you had better not capture"]),
        ("call", ["shall we denounce weapons?"]),
        ("call", ["we would never capture that"]),
        ("call", ["should I capture it"]),
        ("call", ["don't", 0.8, "capture"]),
        ("call", ["undo"]),
        ("call", ["Genevieve wants us to capture"]),
        ("call", ["you can say Genevieve undo"]),
        ("call", ["Genevieve pass the butter over here"]),
        ("claim", ["these are not weapons"]),
        ("verdict", ["I'm not lying"]),
        ("verdict", ["is she bluffing"]),
        ("verdict", ["it's true"]),
        ("verdict", ["weapons"]),
        ("verdict", ["the truth", 0.6, "is that I forgot"]),
        ("reveal", ["no"]),
        ("asleep", [TALK]),
    ],
)
def test_talk_is_no_command(listener, prompt, parts):
    readings = listener.feed(scene(0.5, *parts, 2), Context(prompt))
    assert readings
    assert all(isinstance(reading, Ignored) for reading in readings)


@pytest.mark.parametrize("pause", [0.3, 0.6, 1.0])
@pytest.mark.parametrize(
    ("first", "second", "meaning"),
    [("denounce", "weapons", "denounce:weapons"), ("Genevieve", "undo", "undo")],
)
def test_a_pause_for_thought_does_not_cut_a_command(listener, first, second, meaning, pause):
    readings = listener.feed(scene(0.5, first, pause, second, 2), CALL)
    assert [reading.meaning for reading in readings] == [meaning]


def test_a_bare_denounce_is_given_once_no_card_follows(listener):
    assert listener.feed(scene(0.5, "denounce", 0.9), CALL) == []
    assert listener.talking
    assert meanings(listener.feed(silence(0.9), CALL)) == ["denounce"]
    assert not listener.talking


def test_her_name_alone_is_owed_an_answer(listener):
    (reading,) = listener.feed(scene(0.5, "Genevieve", 2), CALL)
    assert reading.addressed


def test_a_command_out_of_turn_is_named(listener):
    (reading,) = listener.feed(scene(0.5, "merchandise", 1), CALL)
    assert (reading.why, reading.meaning) == (Why.NOT_NOW, "card:merchandise")


def test_a_command_half_a_second_after_a_sentence(listener):
    assert meanings(listener.feed(scene(0.5, TALK, 0.5, "capture", 1), CALL)) == ["capture"]


@pytest.mark.parametrize("seconds_of_talk", [2, 5.4, 6, 6.6, 9])
def test_her_name_is_picked_out_of_talk_that_never_stops(listener, seconds_of_talk):
    talk = np.tile(spoken(TALK, "en-us+m3"), 4)
    before = np.concatenate(
        [silence(0.5), talk[-int(seconds_of_talk * RATE) :], spoken("Genevieve capture")]
    )
    heard = listen_to(listener, [before, talk[: 5 * RATE]], CALL)
    ((at, command),) = [one for one in heard if isinstance(one[1], Command)]
    assert command.meaning == "capture"
    assert at - len(before) / RATE < 2


@pytest.mark.parametrize(("gain", "noise"), [(0.02, 0), (0.02, 0.0002), (1.9, 0), (1, 0.01)])
def test_quiet_and_loud_speakers_in_quiet_and_loud_rooms(listener, gain, noise):
    samples = gain * scene(1, "denounce merchandise", 1)
    samples += np.random.default_rng(0).normal(0, noise, len(samples))
    assert meanings(listener.feed(samples, CALL)) == ["denounce:merchandise"]


def test_a_command_that_fills_the_whole_recording(listener):
    assert meanings(listener.feed(spoken("capture"), CALL) + listener.finish(CALL)) == ["capture"]


def test_reset_drops_the_utterance_and_the_next_is_heard_at_once(listener):
    listener.feed(scene(0.5, "you must never"), CALL)
    assert listener.talking
    listener.reset()
    assert not listener.talking
    assert meanings(listener.feed(scene("capture", 1), CALL)) == ["capture"]


def test_the_size_of_the_blocks_changes_nothing(listener):
    blocks = np.array_split(scene(0.5, "let it through", 1), 613)
    assert meanings(one for block in blocks for one in listener.feed(block, CALL)) == ["pass"]


@pytest.mark.parametrize("word", ["no", "wait"])
def test_an_objection_begun_in_the_window_may_end_after_it(listener, word):
    window = Context("reveal", window=True)
    assert listener.feed(scene(0.5, word), window) == []
    assert meanings(listener.feed(silence(1), replace(window, window=False))) == ["undo"]
    assert meanings(listener.feed(scene(1, word, 1), replace(window, window=False))) == []


def test_an_utterance_is_judged_by_the_prompt_that_is_open_when_it_ends(listener):
    first, second = np.array_split(scene(0.5, "merchandise", 1), [int(0.9 * RATE)])
    listener.feed(first, CALL)
    assert meanings(listener.feed(second, Context("reveal"))) == ["card:merchandise"]


def test_a_strict_table_must_use_her_name(listener):
    samples = scene(0.5, "capture", 2, "Genevieve, pass", 1)
    assert meanings(listener.feed(samples, Context("call", strict=True))) == ["pass"]


def test_nothing_is_decoded_while_nobody_speaks(listener, monkeypatch):
    monkeypatch.setattr(listener.decoder, "feed", lambda _: pytest.fail("decoded"))
    hiss = np.random.default_rng(0).normal(0, 0.01, 20 * RATE)
    assert listener.feed(hiss, CALL) == []
    assert listener.level == pytest.approx(-40, abs=1)


def test_she_hears_on_after_the_recogniser_is_replaced(listener, monkeypatch):
    monkeypatch.setattr("voicemaster.hearing.recogniser._RENEW_AFTER", RATE)
    before = listener.decoder._recogniser
    samples = scene(0.5, "capture", 2, "denounce", 0.8, "weapons", 2, "pass", 1)
    assert meanings(listener.feed(samples, CALL)) == ["capture", "denounce:weapons", "pass"]
    assert listener.decoder._recogniser is not before


def test_samples_that_are_not_numbers_do_not_deafen_her(listener):
    samples = scene(0.5, "capture", 1)
    samples[100:110], samples[200] = np.nan, np.inf
    assert meanings(listener.feed(samples, CALL)) == ["capture"]


def test_a_pause_after_her_name_amid_talk_that_resumes_at_once(listener):
    samples = scene(0.5, TALK, "Genevieve", 0.6, "whose turn is it", TALK, 2)
    assert meanings(listener.feed(samples, CALL)) == ["help:turn"]


@pytest.mark.parametrize(("text", "meaning"), [("capture", "capture"), ("let it through", "pass")])
def test_a_call_is_heard_promptly_over_talk_that_never_stops(shared, text, meaning):
    """Where it falls on a stressed syllable of the talk she may miss it, but not mistake it."""
    call, delays = spoken(text), []
    for start in (1.5, 2, 2.5):
        room = 0.15 * np.tile(spoken(TALK, "en-us+f3"), 2)
        room[int(start * RATE) :][: len(call)] += call
        fresh = Listener(*shared)
        for at, reading in listen_to(fresh, [silence(0.5), room], CALL):
            if isinstance(reading, Command):
                assert reading.meaning == meaning
                delays.append(at - 0.5 - start - len(call) / RATE)
    assert len(delays) in (2, 3)
    assert np.median(delays) < 0.6


@pytest.mark.parametrize("voice", ["en-us", "en-us+m3", "en-us+f3", "en-gb"])
@pytest.mark.parametrize("word", ["pause", "pass", "score", "slower", "faster"])
def test_a_near_twin_is_never_taken_for_the_other(listener, voice, word):
    samples = np.concatenate([silence(0.5), spoken(f"Genevieve, {word}", voice), silence(2)])
    assert meanings(listener.feed(samples, CALL)) in ([word], [])


def test_a_move_in_a_player_s_own_words(listener):
    samples = scene(0.5, "all right I'm going to let this one through", 1)
    assert meanings(listener.feed(samples, CALL)) == ["pass"]
