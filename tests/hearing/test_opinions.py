"""An utterance that she is unsure of is heard again, with the room turned down."""

from dataclasses import replace

import pytest

from tests.support.utterances import heard
from voicemaster.hearing.decision import fitted
from voicemaster.hearing.pauses import Judge
from voicemaster.language.context import Context
from voicemaster.understanding.phrases import load_phrases
from voicemaster.understanding.readings import Command, Ignored

PHRASES = load_phrases("en")
CALL = Context("call")


def judged(first, again):
    (reading,) = Judge(PHRASES, fitted()).hear(replace(heard(first), again=again), CALL)
    return reading


def test_a_command_that_the_room_hid_is_found_the_second_time():
    first = {"cap sure": 0, "captain": -0.5, "capture": -3}
    assert isinstance(judged(first, None), Ignored)
    assert judged(first, lambda: heard({"capture": 0})) == Command("capture", "capture")


@pytest.mark.parametrize("first", ["don't capture", "should we capture", "if we capture"])
def test_a_hedge_counts_though_the_second_hearing_has_lost_it(first):
    assert isinstance(judged({first: 0}, lambda: heard({"capture": 0})), Ignored)


def test_a_plain_command_is_not_heard_twice():
    reading = judged({"i capture it": 0}, lambda: pytest.fail("heard again"))
    assert reading.meaning == "capture"


def test_an_unsure_part_gives_way_to_the_sentence_that_it_was_part_of():
    judge, part = Judge(PHRASES, fitted()), heard({"capture": 0, "captain": -0.1, "cap sure": -0.2})
    assert judge.hear(replace(part, part=True), CALL) == []
    assert judge.waiting
    (reading,) = judge.hear(heard({"captain hook is here": 0}), CALL)
    assert isinstance(reading, Ignored)
    assert judge.wait(60) == []
