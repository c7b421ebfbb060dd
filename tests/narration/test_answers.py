"""Questions are answered for the game as it stands, and never with a secret."""

from random import Random

import pytest

from tests.support.games import BLUE, CUBA, RED, UK, USA, USSR, play_out
from tests.support.table import Sit, ids, words
from voicemaster.conversation.speech import tell
from voicemaster.genevieve.mind import Scheme, Schemed, SchemeKind
from voicemaster.language.meanings import About, Count, Pronoun, Topic
from voicemaster.narration import score
from voicemaster.narration.answers import answer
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
ABOUT = (Topic.HAND, Topic.PLAYED, Topic.DRAW, Topic.ALLIES, Topic.WIN, Count.HANDS, Count.WON)
QUESTIONS = [*Topic, *Count, *(About(one, who) for one in ABOUT for who in (UK, RED))]


def answers(scene):
    narrator = Narrator(BANK)
    return [
        *(words(answer(narrator, scene, asked)) for asked in QUESTIONS),
        words(score.score(narrator, scene)),
    ]


@pytest.mark.parametrize(
    ("seating", "plain"),
    [(Seating(), False), (Seating(), True), (Seating.against(BLUE), False), (RIVALS[1], False)],
)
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


def ask(sit, question, who=None):
    asked = About(question, who) if who else question
    return words(answer(sit.session._host.narrator, sit.table.scene, asked))


@pytest.mark.parametrize(
    ("question", "who", "said"),
    [
        (Count.LEAD, None, "Red is ahead, having won one Weapon."),
        (Count.CAPTURE, BLUE, "Blue has two capture points."),
        (Count.CAPTURE, UK, "Blue has two capture points."),
        (Topic.CAPTURE_POINTS, RED, "Red has three capture points."),
        (Count.USSR, CUBA, "Cuba should hold four cards."),
        (Count.WON, BLUE, "It has won no cards."),
        (Topic.PLAYED, None, "We have seen one Weapon and one Merchandise."),
        (Topic.PLAYED, RED, "The USSR has sent one Weapon. Cuba has shown no card yet."),
        (Topic.ALLIES, UK, "Tom plays the UK. Tom is on the Blue side, with the USA."),
        (Topic.ALLIES, RED, "Red is the USSR and Cuba."),
        (Topic.HAND, CUBA, "I do not give that hand away. Cuba should hold four cards."),
        (Topic.TURN, None, "Cuba sends, and Tom responds. It is turn three."),
    ],
)
def test_a_question_gets_its_answer_and_no_more(question, who, said):
    sit = Sit({"players": {"uk": "Tom"}}, plain=True)
    sit.type("capture", "card:files", "truth", "card:weapons", "pass", "card:merchandise")
    assert ask(sit, question, who) == said


def test_whether_someone_draws_begins_with_yes_or_no():
    sit = Sit(plain=True)
    sit.type("pass", "card:merchandise")
    assert ask(sit, Topic.DRAW, USSR).startswith("Yes, the USSR gets a card")
    assert ask(sit, Topic.DRAW).startswith("Yes, the USSR")
    assert ask(sit, Topic.DRAW, CUBA).startswith("No, only the USSR draws.")
    sit.type("denounce:merchandise", "card:merchandise")
    assert ask(sit, Topic.DRAW, UK).startswith("No, the UK does not draw")
    assert ask(sit, Topic.DRAW).startswith("No, nobody")


@pytest.mark.parametrize("them", [Pronoun.THEM, BLUE, UK])
def test_against_the_computer_their_hand_is_neither_mine_nor_told(them):
    sit = Sit(computer=BLUE)
    assert "Merchandise" not in ask(sit, Topic.HAND, them)
    assert "The UK should hold four cards" in ask(sit, Topic.HAND, them)
    assert "USSR, you hold two Weapons" in ask(sit, Topic.HAND, Pronoun.US)


def test_the_score_leaves_out_zeros():
    sit = Sit({"rules": {"capture_points": 0}})
    said = words(sit.type("score"))
    assert "Red has three reputation points. Blue has three reputation points." in said
    assert not {"zero", "no"} & set(said.split())
    assert len(words(Sit().type("score")).split()) <= 35


def test_why_explains_her_last_ruling():
    sit = Sit(plain=True)
    assert ids(sit.type("help:why")) == ["topic.why"]
    said = words(sit.type("denounce:files", "card:weapons", "help:why"))
    assert said.startswith("The USA named Secret Files, but it was Weapons.")


def test_why_explains_her_trust_her_wishes_and_her_punishment():
    sit = Sit()
    assert ids(sit.type("pass", "card:weapons", "help:why")) == ["why.passed", "why.wish"]
    for kind, said in (("reward", "reached plus two"), ("punish", "fell to minus two")):
        scene = sit.table.scene._replace(last=(Schemed(Scheme(SchemeKind(kind), UK, "card")),))
        assert f"My trust in Blue {said}" in words(answer(Narrator(BANK), scene, Topic.WHY))
    sit.type("done")
    call = "capture" if sit.json["wants"]["what"] != "capture" else "pass"
    assert ids(sit.type(call, "help:why")) == ["why.ignored"]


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
    for seed in range(2):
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
    assert compared > 5
