"""Names and cards, as the table must hear them."""

import pytest

from tests.support.games import CUBA, FILES, UK, USA, WEAPONS
from voicemaster.narration.bank import load_bank
from voicemaster.narration.narrator import Narrator
from voicemaster.synthesis.pronounce import load_pronunciation

BANKS = {language: load_bank(language) for language in ("en", "fr")}


def passes(language, usa, uk=""):
    names = {USA: usa} | ({UK: uk} if uk else {})
    return BANKS[language].text("read_back.pass", names, responder=USA)


@pytest.mark.parametrize("name", ["Sam B.", "J. R. Dupont", "Dr. No", "Oh no!", "Who? Me…"])
def test_a_name_does_not_end_her_sentence(name):
    assert len(load_pronunciation("en").sentences(passes("en", name))) == 1


@pytest.mark.parametrize(
    ("usa", "uk"),
    [("Sam 🦊", "Sam 🐻"), ("Mark", "Marc"), ("Sarah", "Sara"), ("Zoë", "Zoe"), ("Ann", "Anne")],
)
def test_names_that_sound_alike_get_their_nation(usa, uk):
    assert passes("en", usa, uk) == f"{usa} of the USA passes."


def test_french_names_that_sound_alike_get_their_nation():
    assert passes("fr", "Frédéric", "Frédérique") == "Frédéric côté États-Unis laisse passer."
    assert passes("fr", "Michel", "Michèle").startswith("Michel côté")


@pytest.mark.parametrize("name", ["Cuba", "U.K", "Russia", "Red"])
def test_a_name_that_is_another_nations_gets_its_own(name):
    assert passes("en", name) == f"{name} of the USA passes."


@pytest.mark.parametrize(("usa", "uk"), [("Tom", "Tim"), ("Sam B", "Sam C"), ("America", "Bo")])
def test_other_names_stand_alone(usa, uk):
    assert passes("en", usa, uk) == f"{usa} passes."


def test_a_line_that_gives_the_nation_does_not_give_it_twice():
    names = {USA: "Sam 🦊", CUBA: "Sam 🐻"}
    assert BANKS["en"].text("story.player", names, nation=CUBA) == "Sam 🐻 plays Cuba."


@pytest.mark.parametrize(
    ("language", "suited"), [("en", "the Weapons of spades under"), ("fr", "l'Arme de pique sous")]
)
def test_a_card_comes_with_its_suit_until_the_table_has_named_it(language, suited):
    narrator = Narrator(BANKS[language])

    def handoff():
        return narrator.line("handoff.stack", giver=UK, card=WEAPONS).text

    assert suited not in handoff()
    narrator.use_deck(ordinary=True)
    narrator.named(FILES)
    assert suited in handoff()
    assert narrator.line("topic.deck").text == BANKS[language].text("topic.deck")
    narrator.named(WEAPONS)
    assert suited not in handoff()
