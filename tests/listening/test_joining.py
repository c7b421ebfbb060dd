from dataclasses import replace

import pytest

from tests.support.utterances import LENGTH, heard, steps
from voicemaster.cli.hear import report
from voicemaster.language.context import Context
from voicemaster.language.meanings import Steer
from voicemaster.listening.decision import Act, Ignore
from voicemaster.listening.joining import Joiner
from voicemaster.listening.rescoring import Rescorer
from voicemaster.listening.scorer import fitted
from voicemaster.understanding.phrases import load_phrases

PHRASES = load_phrases("en")
CALL = Context("call")


@pytest.fixture
def joiner():
    return Joiner(PHRASES, Rescorer(PHRASES, fitted()))


def standing(joiner, prompt, pieces, gap):
    """The steps that stand in the end, each piece being heard under the question then open."""
    contexts, taken, start, earlier = [Context(prompt)], [], 1.0, ()

    def take(decisions):
        for step in (step for one in decisions if isinstance(one, Act) for step in one.steps):
            if step is Steer.UNDO:
                del contexts[-1], taken[-1]
            else:
                contexts.append(replace(contexts[-1].after(step), window=True, before=contexts[-1]))
                taken.append(str(step))

    for piece in pieces:
        take(joiner.hear(heard(piece, start, earlier=earlier), contexts[-1]))
        start, earlier = start + LENGTH + gap, (start, start + LENGTH, -25)
    take(joiner.wait(60))
    return taken


@pytest.mark.parametrize("gap", [0.45, 1.2])
@pytest.mark.parametrize(
    ("prompt", "text", "meant"),
    [
        ("call", "capture | no wait pass", ["pass"]),
        ("call", "capture no | wait pass", ["pass"]),
        ("call", "capture no wait | pass", ["pass"]),
        ("call", "capture | no | wait | pass", ["pass"]),
        ("call", "capture | no wait | pass", ["pass"]),
        ("call", "capture | i mean | pass", ["pass"]),
        ("call", "capture | no wait", []),
        ("call", "denounce weapons | i mean files", ["denounce:files"]),
        ("verdict", "truth | sorry i mean lie", ["lie"]),
        ("call", "pass | and the card is files", ["pass", "card:files"]),
        ("call", "pass and the card is | files", ["pass", "card:files"]),
        ("call", "i capture | she says files | and she's lying", ["capture", "card:files", "lie"]),
        ("call", "capture | what a lovely evening", ["capture"]),
        ("call", "should we | capture", []),
        ("call", "don't | capture", []),
    ],
)
def test_a_breath_comes_to_the_same_wherever_it_is_cut(joiner, prompt, text, meant, gap):
    assert standing(joiner, prompt, text.split(" | "), gap) == meant


def test_a_correction_after_a_soft_gap_takes_the_place_of_the_call(joiner):
    decisions = joiner.hear(heard("i capture"), CALL) + joiner.hear(
        heard("no wait pass", 2.05), CALL
    )
    assert [one["meaning"] for one in report((0, one) for one in decisions)["commands"]] == ["pass"]


def test_a_murmur_after_a_bare_denounce_does_not_make_talk_of_it(joiner):
    assert joiner.hear(heard("denounce"), CALL) == []
    decisions = joiner.hear(heard("the weather", 2.1, (-38,), (1, 1.6, -25)), CALL)
    assert steps(decisions + joiner.wait(60)) == ["denounce"]


def test_after_her_name_she_waits_for_the_end_of_a_long_question(joiner):
    assert joiner.hear(heard("genevieve"), CALL) == []
    assert joiner.wait(5.5, talking=True) == []
    assert joiner.wait(5.5)[0].addressed


def test_an_answer_given_twice_in_one_breath_counts_once(joiner):
    confirm = Context("confirm")
    decisions = joiner.hear(heard("no"), confirm) + joiner.hear(heard("that's wrong", 2.1), confirm)
    assert steps(decisions) == ["no"]


def test_an_unsure_part_gives_way_to_the_sentence_that_it_was_part_of(joiner):
    part = heard({"capture": 0, "captain": -0.1, "cap sure": -0.2}, part=True)
    assert joiner.hear(part, CALL) == []
    (decision,) = joiner.hear(heard("captain hook is here"), CALL)
    assert isinstance(decision, Ignore)
    assert joiner.wait(60) == []


@pytest.mark.parametrize(
    ("gap", "level", "meant"),
    [(0.1, -25, []), (0.5, -25, ["card:files"]), (0.1, -15, ["card:files"])],
    ids=["no pause", "a pause", "a raised voice"],
)
def test_the_end_of_a_remark_is_no_move(joiner, gap, level, meant):
    reveal = Context("reveal")
    assert steps(joiner.hear(heard("my brother always reckons"), reveal)) == []
    later = heard("it's files", 1 + LENGTH + gap, (level,))
    assert steps(joiner.hear(later, reveal) + joiner.wait(60)) == meant


def test_a_loud_beginning_waits_for_the_rest_of_its_sentence(joiner):
    assert joiner.hear(heard("capture", part=True), CALL) == []
    assert joiner.wait(3.5, talking=True) == []
    rest = heard("capture is what she wants you to do", 3.2)
    whole = replace(rest, segment=replace(rest.segment, start=1.0))
    assert [type(one) for one in joiner.hear(whole, CALL) + joiner.wait(60)] == [Ignore]
