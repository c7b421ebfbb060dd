"""What the table has shown that it knows, she stops saying."""

import pytest

from tests.support.table import Sit, at_table, ids, settle, words
from voicemaster.system.clock import SteadyClock
from voicemaster.table.saved import EVENING_GAP
from voicemaster.table.store import Store

# Four turns that score nothing, and after which every hand is as it was.
ROUND = ("pass", "card:counter_spy") * 4
BRIEF = {"genevieve": {"interventions": False, "brief": True}}


def test_reminders_fade_and_come_back_after_an_undo():
    sit = Sit(plain=True)
    assert "pass, denounce or capture" in words(sit.updates[0])
    assert ids(sit.type("pass")) == ["read_back.pass", "prompt.reveal"]
    assert "denounce" not in words(sit.type(*ROUND[1:]))
    assert ids(sit.type("pass")) == ["read_back.pass"]
    assert ids(sit.type("repeat")) == ["read_back.pass", "prompt.reveal"]
    assert "pass, denounce or capture" in words(sit.type("undo"))
    assert ids(sit.type("pass")) == ["read_back.pass", "prompt.reveal"]
    assert ids(sit.type(*ROUND[1:4], "pass")) == ["read_back.pass"]


def test_an_answer_out_of_place_is_a_slip():
    sit = Sit(plain=True)
    sit.type(*ROUND, "card:weapons")
    assert "prompt.reveal" in ids(sit.type("pass"))


def test_by_voice_a_tone_takes_the_place_of_the_words():
    sit = at_table(*ROUND)
    assert not any(line.tone for line in sit.voice.lines)
    sit.type("pass")
    settle(sit)
    assert [(line.id, line.tone) for line in sit.voice.lines[-2:]] == [
        ("prompt.tone", False),
        ("prompt.reveal", True),
    ]


def test_every_handoff_is_spoken_and_nothing_that_did_not_change():
    sit = Sit(plain=True)
    for _ in range(8):
        told = ids(sit.type("pass", "card:counter_spy"))
        assert "handoff.hand" in told
        assert not any(one.startswith("points.") for one in told)


def test_brief_gives_each_kind_of_handoff_once_and_on_repeat():
    sit = Sit(BRIEF)
    assert "handoff.hand" in ids(sit.type("pass", "card:counter_spy"))
    assert ids(sit.type("pass", "card:counter_spy")) == ["read_back.card", "prompt.call"]
    assert "handoff.hand" in ids(sit.type("repeat"))
    assert "handoff.statuette" in ids(sit.type("pass", "card:files"))
    assert words(sit.type("pass", "card:weapons")) == "Blue has one Weapon. USSR sends."


def test_brief_only_reads_an_interrogation_back_and_still_leaves_time_to_object():
    sit = Sit(BRIEF)
    for move in ("capture", "card:files", "lie"):
        (line,) = sit.type(move).said
        assert line.id.startswith("read_back.") and line.window


def test_she_does_not_recite_the_same_menu_every_time():
    sit = Sit(plain=True)
    first, second = (sit.type("order a pizza") for _ in range(2))
    assert "ask.expected" in ids(first) and "ask.expected" not in ids(second)
    assert ids(second)[-1] == "prompt.call"


def test_a_pause_gets_one_line_and_explains_itself_once():
    sit = Sit()
    (first,), (second,) = sit.type("pause").said, sit.type("resume", "pause").said
    assert "resume" in first.text and len(second.text.split()) <= 4


@pytest.fixture
def restart(tmp_path):
    stores = []

    def sit(later=0, **options):
        for store in stores:
            store.close()
        stores.append(Store(tmp_path, SteadyClock(lambda: 1.8e9 + later)))
        return Sit(store=stores[-1], plain=True, **options)

    yield sit
    stores[-1].close()


def test_a_restart_keeps_what_the_table_knows_and_repeats_no_flourish(restart):
    opening = ("denounce:files", "card:merchandise")
    sit = restart()
    aside = [line.text for line in sit.type(*opening).said if line.id.startswith("character.")]
    sit.type(*ROUND)
    sit = restart()
    assert ids(sit.updates[0]) == ["opening.hello", "opening.saved", "score.level", "prompt.call"]
    assert ids(sit.type("pass")) == ["read_back.pass"]
    sit = restart(resume=False)
    assert "story.war" not in ids(sit.updates[0])
    assert aside and aside[0] not in words(sit.type(*opening))


def test_the_next_evening_starts_afresh(restart):
    restart().type(*ROUND)
    sit = restart(later=EVENING_GAP + 60, resume=False)
    assert "story.war" in ids(sit.updates[0])
    assert "prompt.reveal" in ids(sit.type("pass"))


@pytest.mark.parametrize("answers", [("people:3", "deck:ordinary"), ("people:3", "no_cards")])
def test_a_restart_keeps_the_place_in_the_lesson(restart, answers):
    sit = restart(ask=True)
    step, seating = sit.type("teach", *answers, "done"), sit.snapshot.seating
    sit = restart(ask=True)
    assert ids(sit.updates[0]) == ["opening.hello", *ids(step)]
    assert sit.snapshot.seating == seating
    sit.type("skip")
    assert not any(one.startswith("lesson.") for one in ids(restart(ask=True).updates[0]))


@pytest.mark.parametrize("text", ["", "{", "[1, 2, 3]", "[1.8e9, {}, [[[false]], 99]]"])
def test_damaged_notes_of_the_evening_cost_nothing_else(restart, tmp_path, text):
    restart().type("capture")
    (tmp_path / "evening.json").write_text(text)
    assert restart().json["prompt"] == "claim"
