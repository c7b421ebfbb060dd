"""What a parse tells the listener and the conversation, beside its steps."""

import pytest

from voicemaster.language.context import Context
from voicemaster.language.meanings import About, Count, Pronoun
from voicemaster.rules.cards import Nation
from voicemaster.understanding.parse import Address, Stance
from voicemaster.understanding.parser import parse
from voicemaster.understanding.phrases import load_phrases
from voicemaster.understanding.sentences import names

BOOK = load_phrases("en")
CALL = Context("call", names=((Nation.USA, "Sarah"), (Nation.CUBA, "Sarah"), (Nation.UK, "Tom")))


def best(text):
    return parse(BOOK, text, CALL).candidates[0]


@pytest.mark.parametrize(
    ("text", "stance"),
    [
        ("i'm gonna pass on this one", Stance.ASSERTED),
        ("should we capture", Stance.ASKED),
        ("don't capture", Stance.DENIED),
        ("maybe we capture", Stance.SUPPOSED),
        ("she captured last time", Stance.REPORTED),
        ("capture no wait", Stance.WITHDRAWN),
    ],
)
def test_stance(text, stance):
    assert parse(BOOK, text, CALL).stance is stance


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("no no genevieve go back a step", Address.FIRST),
        ("so how do we win this thing genevieve", Address.LAST),
        ("you can ask genevieve about it", Address.MENTIONED),
        ("go back a step", Address.NONE),
    ],
)
def test_address(text, address):
    assert parse(BOOK, text, CALL).address is address


def test_some_words_must_go_on():
    for text in ("don't", "if we", "capture no wait", "i pass and"):
        assert parse(BOOK, text, CALL).unfinished
    for text in ("capture", "pass then", "capture no wait pass"):
        assert not parse(BOOK, text, CALL).unfinished


def test_a_candidate_tells_how_its_steps_were_put():
    assert best("sarah passes").actor is Nation.USA  # of her two nations
    assert best("tom passes").actor is Nation.UK
    assert best("sorry tom i'm passing").actor is None
    assert best("i denounce a spade").by_suit
    assert not best("i'll denounce the weapons").by_suit
    assert best("we forgot to tell you sarah passed and it was files").late
    assert not best("pass and it's files").late
    assert best("capture no wait i pass").span == (3, 5)


def test_we_is_whoever_spoke():
    assert best("how many captures do we have").steps == (About(Count.CAPTURE, Pronoun.US),)


def test_the_grammar_has_the_players_and_first_names_only_when_she_asks_for_them():
    def words(context):
        return {word for one in names(BOOK, context) for word in one.text.split()}

    assert any(one.text.startswith("sarah pass") for one in names(BOOK, CALL))
    assert "zebedee" in words(Context("call", past_names=("Zebedee",)))
    assert {"yusuf", "imogen"} <= words(Context("lesson", naming=True))
    assert not words(Context("call"))
