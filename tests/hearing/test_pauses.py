import pytest

from tests.support.utterances import heard
from voicemaster.hearing.decision import fitted
from voicemaster.hearing.pauses import Judge
from voicemaster.language.context import Context
from voicemaster.understanding.phrases import load_phrases
from voicemaster.understanding.readings import Command

PHRASES = load_phrases("en")


def moves(prompt, first, gap, second, peak=-25):
    judge, context = Judge(PHRASES, fitted()), Context(prompt)
    readings = judge.hear(heard({first: 0}), context)
    readings += judge.hear(heard({second: 0}, 1.6 + gap, (peak,), (1, 1.6, -25)), context)
    return [one.meaning for one in readings if isinstance(one, Command)]


@pytest.mark.parametrize(
    ("gap", "peak", "meant"), [(0.16, -30, []), (0.5, -30, ["lie"]), (0.16, -15, ["lie"])]
)
def test_the_soft_end_of_a_sentence_is_no_command(gap, peak, meant):
    assert moves("verdict", "nobody likes a", gap, "liar", peak) == meant


def test_a_murmur_after_a_bare_denounce_does_not_make_talk_of_it():
    judge, call = Judge(PHRASES, fitted()), Context("call")
    judge.hear(heard({"denounce": 0}), call)
    judge.hear(heard({"the weather": 0}, 1.7, (-34,), (1, 1.6, -25)), call)
    assert [one.meaning for one in judge.wait(60)] == ["denounce"]


def test_after_her_name_she_waits_for_the_end_of_a_long_question():
    judge = Judge(PHRASES, fitted())
    assert judge.hear(heard({"genevieve": 0}), Context("call")) == []
    assert judge.wait(5.5, talking=True) == []
    assert judge.wait(5.5)[0].addressed


def test_an_answer_given_twice_in_one_breath_counts_once():
    assert moves("confirm", "no", 0.5, "that's wrong") == ["no"]
