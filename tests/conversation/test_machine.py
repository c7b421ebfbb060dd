"""The machine's invariants, through a session that hears, times out and is interrupted."""

from collections import Counter
from random import Random

import pytest

from tests.support.games import BLUE
from tests.support.table import Sit, at_table, ids, settle
from voicemaster.conversation.modes import Asking, Asleep, Paused, bottom
from voicemaster.language.meanings import MEANINGS, Reply, Steer, parse
from voicemaster.listening.decision import Act, Ask, Ignore, Why
from voicemaster.listening.words import decide_spoken
from voicemaster.rules.seating import Seating
from voicemaster.session.inputs import Heard, Spoken, Tapped, Typed

ANY = sorted(
    MEANINGS - {"language:fr"} | {*map(parse, ("fix:red:reputation:2", "fix:uk:cards:2"))}, key=str
)
STEERING = sorted({*Steer})
SEATINGS = [None, None, Seating.against(BLUE), Seating(dealt=True)]


def speak(sit, words):
    return sit.hear(decide_spoken(sit.phrases, words, sit.snapshot.context))


def anything(sit, rng):
    """An input, and whether it is addressed to her."""
    now, roll = sit.snapshot, rng.random()
    meaning = rng.choice(now.answers if roll < 0.6 else STEERING if roll < 0.75 else ANY)
    return rng.choices(
        [
            (Heard(Act((meaning,)), now.ticket), True),
            (Typed(str(meaning)), True),
            (Tapped(meaning, now.ticket, now.actor), now.may_tap(meaning, now.actor)),
            (Heard(Ask((meaning,)), now.ticket), True),
            (Heard(Ask((meaning, rng.choice(ANY))), now.ticket), True),
            (Heard(Ignore(Why.TALK, text="genevieve er", addressed=True), now.ticket), True),
            (Heard(Ignore(Why.NOT_NOW, meaning=rng.choice(ANY)), now.ticket), False),
        ],
        [6, 3, 2, 3, 1, 1, 1],
    )[0]


@pytest.mark.parametrize("seed", range(16))
def test_whatever_is_said_she_answers_can_be_answered_and_loses_nothing(seed):
    rng = Random(seed)
    sit = Sit(voice=True, ask=True, sleeps=True, seed=seed, seating=SEATINGS[seed % 4])
    for _ in range(250):
        (item, addressed), mode = anything(sit, rng), sit.mode
        said = sit.post(item)
        assert said or not addressed or Asleep() in (mode, sit.mode), item

        now = sit.snapshot
        assert now.answers
        assert all(now.taps.context.takes(one) for one in now.answers)
        if isinstance(sit.mode, Asking):
            assert now.context.takes(Reply.NO)
            assert now.question.endswith(("?", "no."))
        if isinstance(sit.mode, Asking | Paused):
            assert not isinstance(bottom(sit.mode), Asleep)

        if rng.random() < 0.3 and sit.voice.playing is not None:
            sit.post(Spoken(sit.voice.playing))  # she is cut off after one more line
        elif rng.random() < 0.6:
            sit.let_her_speak()
            sit.wait(rng.choice((0.5, 1, 5, 9, 9, 70, 70, 1000)))
    settle(sit)
    essential = Counter(line for update in sit.updates for line in update.said if line.essential)
    assert essential
    assert not essential - Counter(sit.voice.lines)


@pytest.mark.parametrize("seed", range(6))
def test_a_pause_or_a_question_gives_back_the_mode_beneath(seed):
    rng, sit = Random(seed), Sit(voice=True, ask=True, seed=seed, seating=SEATINGS[seed % 4])
    for _ in range(60):
        sit.type(str(rng.choice(sit.snapshot.answers)))
        settle(sit)
        before = sit.mode, sit.table
        sit.type("pause", "help:win", "resume")
        if not isinstance(sit.mode, Asking):
            sit.hear(Ask(("undo",)))
            sit.type("no")
        assert (sit.mode, sit.table) == before


@pytest.mark.parametrize("card", ["weapons", "counter spy"])
def test_a_bare_card_makes_no_move_through_a_doubt(card):
    sit = at_table("capture", "card:files")
    settle(sit)
    sit.hear(Ask(("lie",)))
    speak(sit, card)
    assert (sit.snapshot.claim, sit.snapshot.turn, sit.snapshot.prompt) == ("files", 1, "confirm")


def test_a_doubt_raised_during_a_pause_can_be_answered():
    sit = at_table("capture", "pause")
    sit.hear(Ask(("resume",)))
    speak(sit, "yes")
    assert sit.snapshot.context.prompt == "claim"


def test_when_a_doubt_lapses_she_says_what_it_held_back():
    sit = at_table("pass")
    sit.hear(Ask(("undo",)))
    settle(sit)
    assert "prompt.reveal" not in ids(sit.voice.lines)
    sit.wait(8)
    settle(sit)
    assert sit.voice.lines[-1].id == "prompt.reveal"


@pytest.mark.parametrize(
    ("words", "call"), [("yes, capture", "capture"), ("no, I said pass", "pass"), ("pass", "pass")]
)
def test_a_doubt_takes_its_answer_with_the_move_in_it(words, call):
    sit = at_table()
    sit.hear(Ask(("capture",)))
    speak(sit, words)
    assert sit.snapshot.call == call


def test_after_a_rules_question_repeat_still_gives_the_handoff():
    sit = Sit(plain=True)
    handoff = [line for line in sit.type("pass", "weapons").said if line.essential]
    sit.type("help:capture")
    assert handoff
    assert [line for line in sit.type("repeat").said if line.essential] == handoff
    assert sit.updates[-1].snapshot.question == sit.type("repeat").said[-1].text


def test_a_tapped_redeal_is_confirmed_first():
    sit = Sit(plain=True)
    sit.type("capture")
    assert ids(sit.post(Tapped("redeal", sit.snapshot.ticket))) == ["ask.redeal"]
    assert "redeal.shuffle" in ids(sit.type("yes"))
    assert (sit.json["prompt"], sit.json["factions"]["blue"]["capture"]) == ("call", 3)
