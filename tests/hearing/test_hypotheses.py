import pytest

from tests.support.utterances import heard
from voicemaster.hearing.hypotheses import wordings
from voicemaster.language.context import Context
from voicemaster.understanding.phrases import load_phrases

PHRASES = load_phrases("en")


@pytest.mark.parametrize(
    ("text", "levels", "bare"),
    [
        ("pass the song", (-20, -21, -21), False),
        ("pass the song", (-20, -45, -45), True),
        ("table pass", (-30, -20), True),
        ("don't pass", (-30, -20), False),
        ("should we pass", (-30, -30, -20), False),
    ],
)
def test_soft_words_may_be_left_out_unless_they_deny_or_ask(text, levels, bare):
    found = wordings(PHRASES, heard({text: 0}, levels=levels), Context("call"))
    assert found[0].reading.text == text
    assert any(one.reading.text == "pass" for one in found) == bare
