"""Questions are answered for the game as it stands, and never with a secret."""

from random import Random

import pytest

from tests.support.games import CUBA, UK, USA, play_out
from tests.support.table import Sit, words
from voicemaster.conversation.speech import tell
from voicemaster.language.meanings import Count, Topic
from voicemaster.narration import answers as questions
from voicemaster.narration.bank import load_bank
from voicemaster.narration.narrator import Narrator
from voicemaster.rules.cards import CARDS
from voicemaster.rules.moves import NAME, Prompt
from voicemaster.rules.seating import Seating
from voicemaster.settings.config import Config
from voicemaster.table import recorder
from voicemaster.table.table import replay, set_up

BANK = load_bank("en")
RIVALS = [Seating(True), Seating(True, frozenset({USA})), Seating(True, frozenset({CUBA, USA}))]


def answers(scene):
    narrator = Narrator(BANK)
    return [
        *(words(teaching.topic(narrator, scene, topic)) for topic in Topic),
        *(words(reports.count(narrator, scene, count)) for count in Count),
        words(reports.score(narrator, scene)),
    ]


@pytest.mark.parametrize("seating", [Seating(), Seating(True, frozenset({UK, USA})), *RIVALS])
@pytest.mark.parametrize("plain", [False, True])
def test_every_question_has_an_answer_at_every_point_of_a_game(seating, plain):
    sit = Sit(seating=seating, plain=plain)
    for _ in play_out(sit, 2):
        assert all(answers(sit.table.scene))


@pytest.mark.parametrize(
    ("asked", "answer"),
    [
        ("score", "Red is ahead."),
        ("score:capture", "Red has three capture points. Blue has two capture points."),
        ("score:ussr", "The USSR should hold three cards."),
        ("help:win", "Red still needs two Weapons, or three Secret Files."),
        ("help:last", "The USSR passed Weapons off as Secret Files, and the USA believed it."),
        ("help:last", "The Weapons went to Cuba's statuette."),
        ("help:pieces", "Just now the UK has the plane, and the USSR has the phone."),
        ("help:ultimatum", "That is 39 turns away."),
        ("help:objectives", "Red has won one Weapon."),
        ("help:wish", "UK, "),
    ],
)
def test_an_answer_fits_the_game(asked, answer):
    said = words(Sit().type("capture", "card:files", "truth", "card:weapons", asked))
    assert said.startswith(answer) if asked.startswith("score") else answer in said


def heard(table, record):
    """The table after the record, and all that she would say or answer then."""
    table, events = replay(table, record)
    return table, (words(tell(Narrator(BANK), table, events)), *answers(table.scene))


def with_other_hands(table):
    """The same public game, with each hand's cards swapped for others."""
    cards = table.position.cards
    hands = {
        nation: tuple(CARDS[CARDS.index(card) - 1] for card in hand)
        for nation, hand in cards.hands.items()
    }
    return table._replace(position=table.position._replace(cards=cards._replace(hands=hands)))


@pytest.mark.parametrize("seating", RIVALS)
def test_between_rivals_her_words_depend_on_no_hand_and_no_laid_card(seating):
    compared = 0
    for seed in range(3):
        rng, table = Random(seed), set_up(recorder.new_setup(Config(), "", seating, seed, {}))
        table, _ = replay(table, recorder.after_deal(table))
        while not table.position.game.state.winner:
            position = table.position
            moves = [move for move in position.answers if not position.refusal(move)]
            assert answers(table.scene) == answers(with_other_hands(table).scene)
            if position.prompt is Prompt.SEND and position.game.state.responder in seating.people:
                speeches = set()
                for card in set(position.cards.hands[position.actor]):
                    sent, speech = heard(table, recorder.answer(table, NAME[card]))
                    speeches.add((speech, heard(sent, recorder.undo(sent, 1))[1]))
                    compared += 1
                assert len(speeches) == 1
            table, _ = replay(table, recorder.answer(table, rng.choice(moves)))
    assert compared > 10
