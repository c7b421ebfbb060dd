from dataclasses import replace

import numpy as np
import pytest

from tests.support.speech import RATE, silence, spoken
from tests.support.utterances import heard
from voicemaster.hearing.grammar import UNKNOWN, Grammar
from voicemaster.hearing.reranking import BRANCHES, reranked

TEXTS = ["let it through", "let it go", "let it", "don't let it through", "weapons", ""]
GRAMMAR = Grammar({"pass": 100, "let it through": 10})


def said(text, voice="en-us"):
    samples = np.concatenate([silence(0.3), spoken(text, voice), silence(0.3)])
    return samples + np.random.default_rng(0).normal(0, 0.003, len(samples)).astype(np.float32)


@pytest.mark.parametrize("text", [*filter(None, TEXTS)])
def test_what_was_said_beats_more_words_fewer_words_and_other_words(whisper, text):
    scores = whisper.scores(said(text), TEXTS)
    assert TEXTS[np.argmax(scores)] == text
    assert np.exp(scores).sum() <= 1


def test_a_score_depends_neither_on_the_other_texts_nor_on_the_level(whisper):
    samples = said("let it through")
    alone = [whisper.scores(samples / 30, [text])[0] for text in TEXTS]
    assert whisper.scores(samples, TEXTS) == pytest.approx(alone, abs=0.01)


def test_a_softer_voice_is_left_out(whisper):
    other = 0.2 * spoken("nobody knows", "en-us+f3")
    samples = np.concatenate([other, said("weapons")[RATE // 4 :]])
    own, both = whisper.scores(samples, ["weapons", "nobody knows weapons"])
    assert own > both


@pytest.mark.parametrize("samples", [silence(0.05), silence(1), np.ones(12 * RATE, np.float32)])
def test_any_sound_and_any_name_get_a_score(whisper, samples):
    assert np.isfinite(whisper.scores(samples, ["zoë passes", "o'brien-smith 2", "李"])).all()


def test_a_common_word_is_one_token_and_a_rare_one_is_spelt_out(whisper):
    empty = len(whisper.tokens(""))
    assert [len(whisper.tokens(one)) - empty for one in ("capture", "it's", "zqxj")] == [1, 2, 4]
    assert whisper.tokens("Geneviève, PASS!") == whisper.tokens("genevieve pass")


class Favours:
    def __init__(self, text):
        self.text, self.asked = text, []

    def scores(self, _, texts):
        self.asked = texts
        return [-0.1 if one == self.text else -9.0 for one in texts]


def best(transcript):
    return " ".join(word.text for word in transcript.hypotheses[0].words)


@pytest.mark.parametrize(
    ("first", "enhanced", "meant"),
    [
        (heard({"go through": 0, "capture": -3}), None, "capture"),
        (heard("go through"), heard({"cap sure": 0, "capture": -1}), "capture"),
        (heard("oh he lied", levels=(-40, -20, -20)), None, "he lied"),
        (heard({"bears": 0, "mass": -1}), None, "pass"),
    ],
)
def test_whisper_chooses_among_both_passes_their_loud_parts_and_the_usual_calls(
    first, enhanced, meant
):
    ranked = reranked(Favours(meant), GRAMMAR, first, enhanced)
    assert (best(ranked), ranked.hypotheses[0].second_opinion) == (meant, -0.1)


def test_a_loud_word_is_never_cut_off():
    whisper = Favours("capture")
    assert best(reranked(whisper, GRAMMAR, heard("don't capture"), None)) == "don't capture"


def test_vosk_decides_where_whisper_has_no_favourite():
    first = heard({"let it through": 0, "get it through": -1})
    assert best(reranked(Favours(None), GRAMMAR, first, None)) == "let it through"


def test_the_work_is_bounded_and_an_unknown_word_is_not_spelt_out():
    whisper, letters = Favours(None), "abcdefghijklmnopqrstuvwx"
    many = {f"{one} {UNKNOWN} b c d e f g h i": -at for at, one in enumerate(letters)}
    reranked(whisper, GRAMMAR, heard(many), None)
    assert whisper.asked[0] == "a b c d e f g h i"
    assert sum(len(text.split()) for text in whisper.asked) <= BRANCHES


def test_a_name_is_judged_in_its_usual_spelling_and_given_in_its_owner_s():
    whisper, grammar = Favours("oliver passes"), GRAMMAR.plus({"oliver": 1}, {"oliver": "olivver"})
    first = heard({"all of a passes": 0, "olivver passes": -1})
    assert best(reranked(whisper, grammar, first, None)) == "olivver passes"


@pytest.mark.parametrize(("levels", "loud"), [((-20, -21), True), ((-20, -30), False)])
def test_half_of_a_sentence_is_told_from_a_call_with_talk_after_it(levels, loud):
    first = heard("capture no", levels=levels)
    assert first.is_loud_outside(replace(first.segment, end=1.25)) is loud
