"""Words said while "Did you say…?" is open."""

import pytest

from voicemaster.language.context import Context
from voicemaster.language.meanings import parse
from voicemaster.listening.decision import Act
from voicemaster.listening.words import decide_spoken, decide_typed
from voicemaster.understanding.phrases import load_phrases

BOOKS = {language: load_phrases(language) for language in ("en", "fr")}


def doubting(meaning, prompt):
    return Context("confirm", doubted=parse(meaning), under=Context(prompt))


@pytest.mark.parametrize("read", [decide_typed, decide_spoken])
@pytest.mark.parametrize(
    ("language", "doubted", "prompt", "text", "meaning"),
    [
        ("en", "capture", "call", "Yes, capture", "yes"),
        ("en", "capture", "call", "yeah that's what I said", "yes"),
        ("en", "capture", "call", "No, I said pass", "pass"),
        ("en", "capture", "call", "no I said denounce weapons", "denounce:weapons"),
        ("en", "capture", "call", "no capture", "no"),
        ("en", "capture", "call", "no, I wasn't talking to you", "no"),
        ("en", "capture", "call", "I'll just let it go", "pass"),
        ("en", "truth", "verdict", "yes it's true", "yes"),
        ("en", "card:files", "claim", "yes", "yes"),
        ("fr", "capture", "call", "oui, je capture", "yes"),
        ("fr", "capture", "call", "non, j'ai dit je passe", "pass"),
    ],
)
def test_a_reply_may_say_more_than_yes_or_no(read, language, doubted, prompt, text, meaning):
    assert read(BOOKS[language], text, doubting(doubted, prompt)) == Act((meaning,), text=text)


@pytest.mark.parametrize("read", [decide_typed, decide_spoken])
@pytest.mark.parametrize("prompt", ["call", "claim", "verdict", "reveal"])
@pytest.mark.parametrize(
    "text",
    ["weapons", "counter spy", "genevieve files", "pass", "lie", "undo", "it's true", "nice hat"],
)
def test_other_words_count_as_they_would_beneath(read, prompt, text):
    book = BOOKS["en"]
    assert read(book, text, doubting("lie", prompt)) == read(book, text, Context(prompt))
