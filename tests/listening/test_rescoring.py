import math
from dataclasses import replace

import pytest

from tests.support.utterances import heard, steps
from tests.support.voices import said, table
from voicemaster.hearing.speakers import Match
from voicemaster.language.context import Context
from voicemaster.listening import policy
from voicemaster.listening.decision import Act, Ask, Ignore, Why
from voicemaster.listening.features import NBest
from voicemaster.listening.joining import Joiner
from voicemaster.listening.rescoring import Rescorer
from voicemaster.listening.scorer import fitted
from voicemaster.rules.cards import NATIONS, Nation
from voicemaster.rules.moves import Move
from voicemaster.understanding.parse import Candidate, Parse
from voicemaster.understanding.phrases import load_phrases

PHRASES = load_phrases("en")
CALL = Context("call")
VOICES = table(ussr="ann", uk="bob", cuba="cat", usa="dan")


def decided(transcript, context=CALL, again=lambda: None):
    return Rescorer(PHRASES, fitted()).decide(transcript, context, again).decision


def test_a_command_that_beats_its_rivals_is_taken():
    assert steps([decided(heard({"capture": 0, "captain": -5}))]) == ["capture"]


@pytest.mark.parametrize(
    ("prompt", "scores", "why"),
    [
        ("call", {"picture": 0, "pitcher": -1, "capture": -5}, Why.TALK),
        ("call", {"don't capture": 0, "capture": -4}, Why.DENIAL),
        ("call", {"files": 0, "miles": -0.5}, Why.TALK),
        ("claim", {"all smiles": 0, "all files": -3}, Why.TALK),
        ("confirm", {"mess": 0, "less": -1, "yes": -6}, Why.TALK),
    ],
)
def test_one_that_does_not_is_talk(prompt, scores, why):
    assert decided(heard(scores), Context(prompt)) == Ignore(why, text=next(iter(scores)))


@pytest.mark.parametrize(("first", "second"), [("pass", "pause"), ("pause", "pass")])
def test_a_close_call_between_two_commands_is_asked(first, second):
    decision = decided(heard({f"genevieve {first}": 0, f"genevieve {second}": -0.6}))
    assert isinstance(decision, Ask)
    assert set(decision.choices) == {"pass", "pause"}


def test_she_owes_no_answer_to_what_may_not_have_been_her_name():
    sure = {"genevieve purple monkey dishwasher": 0}
    assert decided(heard(sure)).addressed
    assert not decided(heard(sure | {"jennifer purple monkey dishwasher": -1})).addressed


@pytest.mark.parametrize(
    ("text", "levels", "meant"),
    [
        ("pass the song", (-20, -21, -21), []),
        ("capture song", (-20, -45), ["capture"]),
        ("don't pass", (-30, -20), []),
        ("should we pass", (-30, -30, -20), []),
    ],
)
def test_soft_words_may_be_another_s_unless_they_deny_or_ask(text, levels, meant):
    assert steps([decided(heard(text, levels=levels))]) == meant


def test_a_command_that_the_room_hid_is_found_in_the_second_pass():
    first = heard({"cap sure": 0, "captain": -0.5, "capture": -2})
    assert steps([decided(first)]) == []
    assert steps([decided(first, again=lambda: heard("capture"))]) == ["capture"]


@pytest.mark.parametrize("first", ["don't capture", "should we capture", "if we capture"])
def test_a_hedge_counts_though_the_second_pass_has_lost_it(first):
    second = heard("capture", start=1.3, earlier=(1, 1.3, -25))
    assert isinstance(decided(heard(first), again=lambda: second), Ignore)


def judged(opinions):
    """As Whisper would rank them, each with its chance."""
    ranked = heard({text: math.log(chance) for text, chance in opinions.items()})
    hypotheses = [one._replace(second_opinion=one.score) for one in ranked.hypotheses]
    return replace(ranked, hypotheses=hypotheses)


@pytest.mark.parametrize(
    ("opinions", "meant"),
    [
        ({"pass": 0.98, "bass": 0.001}, ["pass"]),
        ({"bass": 0.9, "pass": 0.001}, []),
        ({"pass": 0.0001, "bass": 0.00001}, []),  # it was some third word
    ],
)
def test_whisper_settles_a_close_call(opinions, meant):
    first = heard({"bass": 0, "pass": -0.5, "mass": -2})
    assert steps([decided(first, again=lambda: judged(opinions))]) == meant


@pytest.mark.parametrize(
    ("text", "opinion", "kind"),
    [
        ("you are lying to my face", 0.5, Act),
        ("you are lying to my face", 1e-4, Ask),
        ("nina you are lying to my face", 1e-4, Act),
        ("genevieve you are lying to my face", 1e-5, Act),
    ],
)
def test_a_move_in_free_words_needs_whisper_or_a_name_behind_it(text, opinion, kind):
    verdict = Context("verdict", names=((Nation.USSR, "Nina"),))
    assert isinstance(decided(heard(text), verdict), Act)
    assert isinstance(decided(heard(text), verdict, lambda: judged({text: opinion})), kind)


def test_a_word_that_the_first_pass_took_for_noise_is_found_in_the_second():
    joiner = Joiner(PHRASES, Rescorer(PHRASES, fitted()), lambda _: judged({"no": 0.98}))
    assert steps(joiner.hear(heard({"": 0, "no": -1}), Context("confirm"))) == ["no"]


def test_a_plain_command_is_not_heard_twice():
    decision = decided(heard("i capture it"), again=lambda: pytest.fail("heard again"))
    assert steps([decision]) == ["capture"]


def test_a_bare_denounce_is_no_rival_of_the_same_with_its_card():
    steps_of = [((Move.DENOUNCE_FILES,), 0.99), ((Move.DENOUNCE,), 0.9)]
    parse = Parse("", tuple(Candidate(one, chance, (0, 1)) for one, chance in steps_of))
    assert steps([policy.decide(parse, CALL)]) == ["denounce:files"]


@pytest.mark.parametrize(("chance", "shared"), [(0.45, False), (0.99, True)])
def test_a_verdict_that_she_has_asked_about_counts_when_it_is_said_again(chance, shared):
    parse, verdict = (
        Parse("", (Candidate((Move.TRUTH,), chance, shared=shared),)),
        Context("verdict"),
    )
    assert policy.decide(parse, verdict).choices == ("truth",)
    for doubted, meant in ((Move.TRUTH, ["truth"]), (Move.LIE, [])):
        asked = Context("confirm", doubted=doubted, under=verdict)
        assert steps([policy.decide(parse, asked)]) == meant


def test_words_that_she_would_ask_about_if_typed_are_not_taken_for_being_clear():
    features = NBest(PHRASES, heard("i capture it"), CALL).features(Move.CAPTURE, None)
    assert fitted().chance(features) > 0.9
    assert fitted().chance(features | {"chance": 0.5}) <= 0.5


def test_a_further_step_counts_only_if_the_hypotheses_agree_on_it():
    first = "i pass and the card is"
    assert steps([decided(heard(f"{first} files"))]) == ["pass", "card:files"]
    assert steps([decided(heard({f"{first} files": 0, f"{first} weapons": -0.1}))]) == ["pass"]


def by(person, text, start=1.0):
    voice = said(person)
    return replace(heard(text, start), voice=voice, speakers=VOICES.match(voice))


def given(context, *transcripts):
    joiner = Joiner(PHRASES, Rescorer(PHRASES, fitted()))
    return [one for transcript in transcripts for one in joiner.hear(transcript, context)]


@pytest.mark.parametrize(
    ("person", "prompt", "text", "meant"),
    [
        ("dan", "call", "i capture it", ["capture"]),
        ("bob", "call", "i capture it", []),
        ("bob", "call", "genevieve capture", ["capture"]),
        ("bob", "call", "the usa passes", ["pass"]),
        ("ann", "claim", "it's weapons", ["card:weapons"]),
        ("dan", "claim", "it's weapons", ["card:weapons"]),
        ("cat", "claim", "it's weapons", []),
        ("ann", "verdict", "that's a lie", []),
        ("cat", "reveal", "it's weapons", ["card:weapons"]),
        ("cat", "confirm", "yes", ["yes"]),
    ],
)
def test_each_meaning_needs_its_own_voice(person, prompt, text, meant):
    assert steps(given(Context(prompt), by(person, text))) == meant


def test_a_call_in_another_voice_is_let_go_once_and_then_asked_about():
    first, second = given(CALL, by("bob", "i capture it"), by("bob", "i capture it", 5))
    assert (first.why, first.meaning) == (Why.NOT_YOUR_CALL, "capture")
    assert (second.choices, second.other_voice) == (("capture",), True)


def test_a_yes_in_a_changed_voice_counts_the_second_time():
    asked = Context("confirm", doubted=Move.CAPTURE, under=CALL)
    first, second = given(asked, by("bob", "yes"), by("bob", "yes", 5))
    assert (steps([first]), steps([second])) == ([], ["yes"])


def test_a_voice_that_is_only_probably_another_s_is_asked_about():
    unsure = Match(dict.fromkeys(NATIONS, 0.0) | {Nation.USA: -2.2})
    decision = decided(replace(heard("i capture it"), speakers=unsure))
    assert (decision.choices, decision.other_voice) == (("capture",), True)


def test_talk_comes_with_its_voice_too():
    (decision,) = given(CALL, by("cat", "my sister lives in leeds"))
    assert (decision.why, decision.speaker, decision.voice) == (Why.TALK, ("cuba",), said("cat"))


def test_at_a_roll_call_a_voice_counts_though_no_word_was_caught():
    assert given(CALL, by("cat", "")) == []
    assert given(Context("paused", naming=True), by("cat", ""))[0].voice == said("cat")
