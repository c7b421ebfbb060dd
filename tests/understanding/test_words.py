from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st
from spellchecker import SpellChecker

from voicemaster.language.context import ANSWERS, ANYTIME, Context
from voicemaster.language.intents import Risk, intent_of, is_harmless
from voicemaster.language.meanings import MAX_TYPED, Was
from voicemaster.listening.decision import Act, Ignore, Why
from voicemaster.listening.words import decide_spoken, decide_typed
from voicemaster.rules.cards import Card
from voicemaster.rules.moves import Move
from voicemaster.settings.config import languages
from voicemaster.understanding.phrases import load_phrases
from voicemaster.understanding.spelling import respell
from voicemaster.understanding.tokens import key

phrasebook = cache(load_phrases)
# "Don't meddle" and "je ne te crois pas" are commands in their own right.
OPPOSITES = [{"truth", "lie"}, {"meddling_on", "meddling_off"}]
CALL = Context("call")
every_language = pytest.mark.parametrize("language", languages())


def situation_for(phrase):
    # After a win, some words for a new game mean a rematch.
    if phrase.meaning == "follow":
        return Context("call", advised=Move.PASS)
    if isinstance(phrase.meaning, Was):
        return Context("call", last_card=Card.FILES)
    asking = (one for one in ANSWERS if phrase.meaning in ANSWERS[one] and one != "over")
    return Context(
        phrase.prompt or next(asking, "over" if phrase.meaning in ("rematch", "swap") else "paused")
    )


@every_language
def test_every_id_is_accepted_wherever_it_is_open(language):
    for prompt, answers in ANSWERS.items():
        for meaning in answers | ANYTIME:
            for text in (str(meaning), f" {str(meaning).upper()} "):
                assert decide_typed(phrasebook(language), text, Context(prompt)) == Act(
                    (meaning,), text=text
                )


@every_language
def test_every_phrase_means_what_it_is_listed_under(language):
    book = phrasebook(language)
    # At a verdict, "I trust you" may be said to her or to the sender, so she asks.
    for phrase in (
        one for one in book.phrases if (one.meaning, one.prompt) != ("follow", "verdict")
    ):
        decision = decide_typed(book, phrase.text, situation_for(phrase))
        assert [*map(str, decision.steps)] == [str(phrase.meaning)], phrase.text


@pytest.mark.parametrize(("language", "denial"), [("en", "don't {}"), ("fr", "ne {} pas")])
def test_no_phrase_is_a_move_once_it_is_asked_or_denied(language, denial):
    book = phrasebook(language)
    moves = [one for one in book.phrases if not one.asks and not is_harmless(one.meaning)]
    for phrase in (*moves[::11], *(one for one in moves if one.meaning == "follow")):
        deniable = isinstance(phrase.meaning, Move) and phrase.meaning not in ("done", "refuse")
        for text in (f"{phrase.text}?", *[denial.format(phrase.text)] * deniable):
            reading = decide_typed(book, text, situation_for(phrase))
            if isinstance(reading, Act) and not is_harmless(reading.steps[0]):
                assert {phrase.meaning, *reading.steps} in OPPOSITES, text


@pytest.mark.parametrize(
    ("language", "text"),
    [
        *(("en", f"don't {one}") for one in ("undo", "pause", "quit", "undo the turn", "concede")),
        *(("fr", one) for one in ("n'annule pas", "pas de pause", "on n'abandonne pas")),
    ],
)
def test_a_request_that_is_denied_is_none(language, text):
    assert not isinstance(decide_typed(phrasebook(language), text, CALL), Act)


@every_language
def test_no_common_word_is_taken_for_a_typo_or_a_grave_request(language):
    book = phrasebook(language)
    common = SpellChecker(language).word_frequency.dictionary.most_common(1500)
    others = [word for word, _ in common if word.isalpha() and key(word) not in book.table]
    assert len(others) > 1000
    for word in others:
        assert respell(word, book, lambda _: False) == word
        steps = getattr(decide_typed(book, word, CALL), "steps", ())
        assert all(intent_of(step).risk is not Risk.GRAVE for step in steps), word


@given(st.text(max_size=60), st.sampled_from(sorted(ANSWERS)))
def test_any_text_gives_a_reading_that_is_open(text, prompt):
    reading = decide_typed(phrasebook("en"), text, Context(prompt))
    assert reading.text == text
    assert not isinstance(reading, Act) or Context(prompt).takes(reading.steps[0])


@pytest.mark.parametrize("word", ["genevieve ", "ok ", "wepons, ", "x"])
def test_the_longest_lines_are_read(word):
    text = (word * MAX_TYPED)[: MAX_TYPED - MAX_TYPED % len(word)]
    reading = decide_typed(phrasebook("en"), text, Context("claim"))
    assert reading.text == text
    assert getattr(reading, "steps", ()) in ((), ("card:weapons",) * word.startswith("wepons"))


@pytest.mark.parametrize(
    ("text", "context", "why", "addressed", "meaning"),
    [
        ("weapons", CALL, Why.NOT_NOW, False, "card:weapons"),
        ("genevieve truth", CALL, Why.NOT_NOW, True, "truth"),
        ("advice", Context("call", closed=frozenset({"advice"})), Why.NOT_NOW, False, "advice"),
        ("undo", CALL, Why.NEEDS_NAME, False, "undo"),
        ("pass", Context("call", strict=True), Why.NEEDS_NAME, False, "pass"),
        ("no", Context("reveal", window=True, strict=True), Why.NEEDS_NAME, False, "undo"),
        (
            "obviously weapons",
            Context("claim", strict=True),
            Why.NEEDS_NAME,
            False,
            "card:weapons",
        ),
        ("genevieve", CALL, Why.TALK, True, None),
        ("genevieve purple bananas", CALL, Why.TALK, True, None),
        ("genevieve is it raining", CALL, Why.QUESTION, True, None),
        ("genevieve don't capture", CALL, Why.DENIAL, True, None),
        ("genevieve looks cross", CALL, Why.TALK, False, None),
        ("i like genevieve", CALL, Why.TALK, False, None),
    ],
)
def test_she_knows_why_she_ignores_speech(text, context, why, addressed, meaning):
    reading = decide_spoken(phrasebook("en"), text, context)
    assert reading == Ignore(why, addressed, meaning, text=text)


def test_a_strict_table_is_heard_after_her_name_and_when_typing():
    strict = Context("call", strict=True)
    assert decide_spoken(phrasebook("en"), "genevieve pass", strict).steps == ("pass",)
    assert decide_typed(phrasebook("en"), "pass", strict) == Act(("pass",), text="pass")
