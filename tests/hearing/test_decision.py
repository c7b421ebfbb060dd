import pytest

from tests.support.utterances import heard
from voicemaster.hearing.decision import decide, fitted
from voicemaster.hearing.opinions import opinion
from voicemaster.language.context import Context
from voicemaster.understanding.phrases import load_phrases
from voicemaster.understanding.readings import Command, Doubt, Ignored, Why

PHRASES = load_phrases("en")


def decided(prompt, utterance):
    context = Context(prompt)
    return decide(fitted(), [opinion(PHRASES, utterance, context)], context)


@pytest.mark.parametrize(
    ("prompt", "scores", "expected"),
    [
        ("call", {"capture": 0, "captain": -5}, Command("capture", "capture")),
        ("call", {"picture": 0, "pitcher": -1, "capture": -5}, Ignored(Why.TALK, "picture")),
        ("call", {"don't capture": 0, "capture": -2}, Ignored(Why.DENIAL, "don't capture")),
        ("call", {"files": 0, "miles": -0.5}, Ignored(Why.TALK, "files")),
        ("claim", {"all smiles": 0, "all files": -3}, Ignored(Why.TALK, "all smiles")),
        ("confirm", {"mess": 0, "less": -1, "yes": -6}, Ignored(Why.TALK, "mess")),
    ],
)
def test_a_command_must_beat_its_rivals(prompt, scores, expected):
    assert decided(prompt, heard(scores)).reading == expected


@pytest.mark.parametrize(("first", "second"), [("pass", "pause"), ("pause", "pass")])
def test_a_close_call_between_a_move_and_anything_else_is_asked(first, second):
    reading = decided("call", heard({f"genevieve {first}": 0, f"genevieve {second}": -0.6})).reading
    assert isinstance(reading, Doubt)
    assert set(reading.meanings) == {"pass", "pause"}


def test_she_owes_no_answer_to_what_may_not_have_been_her_name():
    sure = {"genevieve purple monkey dishwasher": 0}
    assert decided("call", heard(sure)).reading.addressed
    unsure = sure | {"jennifer purple monkey dishwasher": -1}
    assert not decided("call", heard(unsure)).reading.addressed
