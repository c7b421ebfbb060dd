"""Synthesised players, heard by the real model."""

from dataclasses import replace

import numpy as np
import pytest

from tests.support.speech import RATE, silence, spoken
from tests.support.utterances import steps
from voicemaster.language.context import Context
from voicemaster.listening.decision import Act, Ignore, Why
from voicemaster.listening.listener import Listener

CALL = Context("call")
TALK = "I went to the market this morning and bought some apples"


@pytest.fixture
def listener(vocabulary, whisper):
    listener = Listener(vocabulary, whisper)
    yield listener
    listener.reset()


def scene(*parts):
    """Texts are spoken, and numbers are seconds of silence."""
    return np.concatenate([spoken(one) if isinstance(one, str) else silence(one) for one in parts])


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
    heard = list(listener.play([scene(0.5, text, 2)], Context(prompt)))
    assert steps(decision for _, decision in heard) == [meaning]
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
    decisions = listener.feed(scene(0.5, *parts, 2), Context(prompt))
    assert decisions
    assert steps(decisions) == []


@pytest.mark.parametrize("pause", [0.3, 0.6, 1.0])
@pytest.mark.parametrize(
    ("first", "second", "meaning"),
    [("denounce", "weapons", "denounce:weapons"), ("Genevieve", "undo", "undo")],
)
def test_a_pause_for_thought_does_not_cut_a_command(listener, first, second, meaning, pause):
    decisions = listener.feed(scene(0.5, first, pause, second, 2), CALL)
    assert (steps(decisions), len(decisions)) == ([meaning], 1)


def test_a_bare_denounce_is_given_once_no_card_follows(listener):
    assert listener.feed(scene(0.5, "denounce", 0.9), CALL) == []
    assert listener.talking
    assert steps(listener.feed(silence(0.9), CALL)) == ["denounce"]
    assert not listener.talking


def test_her_name_alone_is_owed_an_answer(listener):
    (decision,) = listener.feed(scene(0.5, "Genevieve", 2), CALL)
    assert decision.addressed


def test_a_command_out_of_turn_is_named(listener):
    (decision,) = listener.feed(scene(0.5, "merchandise", 1), CALL)
    assert (decision.why, decision.meaning) == (Why.NOT_NOW, "card:merchandise")


def test_a_command_half_a_second_after_a_sentence(listener):
    assert steps(listener.feed(scene(0.5, TALK, 0.5, "capture", 1), CALL)) == ["capture"]


def test_her_name_is_picked_out_of_talk_that_never_stops(listener):
    talk, taken = np.tile(spoken(TALK, "en-us+m3"), 4), 0
    for seconds in (2, 5.4, 6, 6.6, 9):
        fed = [silence(0.5), talk[-int(seconds * RATE) :], spoken("Genevieve capture")]
        heard = listener.play([*fed, talk[: 5 * RATE]], CALL)
        ((at, one),) = [one for one in heard if not isinstance(one[1], Ignore)]
        assert (one.steps if isinstance(one, Act) else one.choices) == ("capture",)
        assert at - sum(map(len, fed)) / RATE < 2
        taken += isinstance(one, Act)
    assert taken >= 4  # she may ask about one


@pytest.mark.parametrize(("gain", "noise"), [(0.02, 0), (0.02, 0.0002), (1.9, 0), (1, 0.01)])
def test_quiet_and_loud_speakers_in_quiet_and_loud_rooms(listener, gain, noise):
    samples = gain * scene(1, "denounce merchandise", 1)
    samples += np.random.default_rng(0).normal(0, noise, len(samples))
    assert steps(listener.feed(samples, CALL)) == ["denounce:merchandise"]


def test_a_command_that_fills_the_whole_recording(listener):
    assert steps(one for _, one in listener.play([spoken("capture")], CALL)) == ["capture"]


def test_reset_drops_the_utterance_and_the_next_is_heard_at_once(listener):
    listener.feed(scene(0.5, "you must never"), CALL)
    assert listener.talking
    listener.reset()
    assert not listener.talking
    assert steps(listener.feed(scene("capture", 1), CALL)) == ["capture"]


def test_the_size_of_the_blocks_changes_nothing(listener):
    blocks = np.array_split(scene(0.5, "let it through", 1), 613)
    assert steps(one for block in blocks for one in listener.feed(block, CALL)) == ["pass"]


@pytest.mark.parametrize("word", ["no", "wait"])
def test_an_objection_begun_in_the_window_may_end_after_it(listener, word):
    window = Context("reveal", window=True)
    assert listener.feed(scene(0.5, word), window) == []
    assert steps(listener.feed(silence(1), replace(window, window=False))) == ["undo"]
    assert steps(listener.feed(scene(1, word, 1), replace(window, window=False))) == []


def test_an_utterance_is_judged_by_the_prompt_that_is_open_when_it_ends(listener):
    first, second = np.array_split(scene(0.5, "merchandise", 1), [int(0.9 * RATE)])
    listener.feed(first, CALL)
    assert steps(listener.feed(second, Context("reveal"))) == ["card:merchandise"]


def test_a_strict_table_must_use_her_name(listener):
    samples = scene(0.5, "capture", 2, "Genevieve, pass", 1)
    assert steps(listener.feed(samples, Context("call", strict=True))) == ["pass"]


def test_nothing_is_decoded_while_nobody_speaks(listener, monkeypatch):
    monkeypatch.setattr(
        listener.vocabulary.recogniser(CALL), "feed", lambda _: pytest.fail("decoded")
    )
    hiss = np.random.default_rng(0).normal(0, 0.01, 20 * RATE)
    assert listener.feed(hiss, CALL) == []


def test_she_hears_on_after_the_recogniser_is_replaced(listener, monkeypatch):
    monkeypatch.setattr("voicemaster.hearing.recogniser.RENEW_AFTER", RATE)
    before = listener.vocabulary.recogniser(CALL)._vosk
    samples = scene(0.5, "capture", 2, "denounce", 0.8, "weapons", 2, "pass", 1)
    assert steps(listener.feed(samples, CALL)) == ["capture", "denounce:weapons", "pass"]
    assert listener.vocabulary.recogniser(CALL)._vosk is not before


def test_samples_that_are_not_numbers_do_not_deafen_her(listener):
    samples = scene(0.5, "capture", 1)
    samples[100:110], samples[200] = np.nan, np.inf
    assert steps(listener.feed(samples, CALL)) == ["capture"]


def test_a_pause_after_her_name_amid_talk_that_resumes_at_once(listener):
    samples = scene(0.5, TALK, "Genevieve", 0.6, "whose turn is it", TALK, 2)
    assert steps(listener.feed(samples, CALL)) == ["help:turn"]


@pytest.mark.parametrize(("text", "meaning"), [("capture", "capture"), ("let it through", "pass")])
def test_a_call_is_heard_over_talk_that_never_stops(vocabulary, text, meaning):
    """Where it falls on a stressed syllable of the talk she may miss it, but not mistake it."""
    call, delays = spoken(text), []
    for start in (1.5, 2, 2.5):
        room = 0.15 * np.tile(spoken(TALK, "en-us+f3"), 2)
        room[int(start * RATE) :][: len(call)] += call
        fresh = Listener(vocabulary)
        for at, decision in fresh.play([silence(0.5), room], CALL):
            if isinstance(decision, Act):
                assert decision.steps == (meaning,)
                delays.append(at - 0.5 - start - len(call) / RATE)
    assert len(delays) in (2, 3)
    assert max(delays) < 1.5


@pytest.mark.parametrize("voice", ["en-us", "en-us+m3", "en-us+f3", "en-gb"])
@pytest.mark.parametrize("word", ["pause", "pass", "louder", "slower", "faster"])
def test_a_near_twin_is_never_taken_for_the_other(listener, voice, word):
    samples = np.concatenate([silence(0.5), spoken(f"Genevieve, {word}", voice), silence(2)])
    assert steps(listener.feed(samples, CALL)) in ([word], [])


@pytest.mark.parametrize(
    ("prompt", "text", "meant"),
    [
        ("call", "capture, no wait, pass", ["pass"]),
        ("call", "I pass, and the card is merchandise", ["pass", "card:merchandise"]),
        ("reveal", "it's the ten of clubs", ["card:files"]),
    ],
)
def test_corrections_steps_and_suits(listener, prompt, text, meant):
    assert steps(listener.feed(scene(0.5, text, 2), Context(prompt))) == meant


@pytest.mark.parametrize(("name", "said"), [("Oliver", "Oliver"), ("Olivver", "Oliver")])
def test_a_name_enters_the_grammar_when_it_is_given(listener, name, said):
    samples = scene(0.5, f"{said} is capturing", 2)
    assert steps(listener.feed(samples, CALL)) == []
    assert steps(listener.feed(samples, replace(CALL, names=(("usa", name),)))) == ["capture"]
    assert steps(listener.feed(samples, replace(CALL, names=(("uk", name),)))) == []


def test_a_move_in_a_player_s_own_words(listener):
    samples = scene(0.5, "all right I'm going to let this one through", 1)
    assert steps(listener.feed(samples, CALL)) == ["pass"]
