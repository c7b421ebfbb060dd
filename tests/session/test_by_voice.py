"""Windows, timers and interruptions, on a clock moved by hand."""

import pytest

from tests.support.table import FakeVoice, Sit, at_table, ids, settle
from voicemaster.listening.decision import Act, Ask, Ignore, Why
from voicemaster.session.inputs import Aloud, Heard, Notice, Skip, Talking, Tapped


def last(sit):
    return sit.voice.lines[-1].id


@pytest.mark.parametrize("moves", [["pass"], ["denounce:files"], ["capture", "card:files", "lie"]])
def test_she_waits_a_window_before_the_card_is_turned(moves):
    sit = at_table(*moves)
    sit.wait(0.9)
    assert last(sit).startswith("read_back")
    assert sit.snapshot.context.window
    assert not sit.snapshot.listening
    sit.wait(0.1)
    assert last(sit) == "prompt.reveal"
    assert not sit.snapshot.context.window


def test_an_objection_in_the_window_keeps_the_card_down():
    sit = at_table(
        "pass",
    )
    sit.hear(Act(("undo",), text="no"))
    settle(sit)
    assert "prompt.reveal" not in ids(sit.voice.lines)


def test_a_claim_opens_a_window_while_she_waits_for_the_verdict():
    sit = at_table("capture", "card:files")
    assert (sit.snapshot.context.window, sit.snapshot.listening) == (True, True)
    sit.wait(1)
    assert not sit.snapshot.context.window


def test_she_lets_a_short_utterance_end_but_not_a_speech():
    sit = at_table("pass")
    sit.post(Talking(True))
    sit.wait(2.5)
    assert sit.snapshot.context.window
    sit.post(Talking(False))
    assert last(sit) == "prompt.reveal"
    sit = at_table("pass")
    sit.post(Talking(True))
    sit.wait(3)
    assert last(sit) == "prompt.reveal"


def test_from_turn_five_a_tone_stands_for_turn_it_over():
    sit = at_table(*["pass", "card:counter_spy"] * 6)
    reveals = [line.tone for line in sit.voice.lines if line.id == "prompt.reveal"]
    assert reveals == [False] * 4 + [True] * 2
    assert ids(sit.voice.lines).count("prompt.tone") == 1


def test_she_asks_which_card_once_after_four_seconds_of_silence():
    sit = at_table("pass")
    settle(sit)
    assert sit.wait(3) == sit.post(Talking(True), Talking(False)) == sit.wait(3.9) == []
    assert ids(sit.wait(0.2)) == ["prompt.which_card"]
    sit.let_her_speak()
    assert sit.wait(30) == []


def test_after_a_long_silence_she_prompts_once_then_waits():
    sit = at_table()
    assert sit.wait(59) == []
    assert ids(sit.wait(1)) == ["ask.reminder", "prompt.call"]
    sit.let_her_speak()
    assert sit.wait(10_000) == []


def test_a_command_over_her_stops_her_but_the_handoff_survives():
    sit = at_table("pass")
    settle(sit)
    sit.hear(Act(("card:merchandise",)))
    heard = len(sit.voice.lines)
    sit.hear(Act(("capture",)))
    sit.let_her_speak()
    assert sit.voice.hushes == 1
    assert ids(sit.voice.lines[heard:]) == [
        "handoff.hand",
        "handoff.merchandise",
        "read_back.capture",
    ]


def test_a_key_skips():
    sit = Sit(voice=True, ask=True)
    sit.post(Skip())
    assert (sit.voice.hushes, sit.snapshot.listening) == (1, True)


def test_a_spoken_command_gets_a_chime_and_its_reply_was_rendered_ahead():
    sit = at_table(ask=True)
    for meaning in ("capture", "card:files", "lie", "card:weapons", "denounce:files"):
        ready = sit.voice.prepared
        assert sit.hear(Act((meaning,)))[0].text in ready
        settle(sit)
    assert sit.voice.chimes == 5


def test_talk_gets_silence_unless_she_was_addressed():
    sit = at_table()
    assert sit.hear(Ignore(Why.TALK, text="pass the chips")) == []
    answer = sit.hear(Ignore(Why.TALK, text="genevieve um", addressed=True))
    assert ids(answer) == ["reply.unknown", "ask.expected"]


def test_if_the_table_runs_ahead_she_says_once_what_she_missed():
    sit, early = at_table(), Ignore(Why.NOT_NOW, text="weapons", meaning="card:weapons")
    assert ids(sit.hear(early)) == ["ask.missed_call"]
    assert sit.hear(early) == []


@pytest.mark.parametrize(
    ("answer", "prompt"),
    [
        (Act(("yes",)), "claim"),
        (Act(("no",)), "call"),
        (Act(("capture",)), "claim"),
        (Act(("pass",)), "reveal"),
        (Ignore(Why.TALK), "confirm"),
    ],
)
def test_a_doubt_gets_a_question_and_no_move(answer, prompt):
    sit = at_table()
    assert sit.hear(Ask(("capture",)))[0].text == "Did you say capture?"
    assert (sit.json["prompt"], sit.json["factions"]["blue"]["capture"]) == ("confirm", 3)
    sit.hear(answer)
    assert sit.json["prompt"] == prompt


def test_an_unanswered_doubt_lapses():
    sit = at_table()
    sit.hear(Ask(("capture",)))
    sit.let_her_speak()
    assert sit.wait(8) == []
    assert sit.json["prompt"] == "call"


def test_for_two_cards_she_asks_which():
    sit = at_table("capture")
    assert "Weapons or Secret Files" in sit.hear(Ask(("card:weapons", "card:files")))[0].text
    assert sit.json["prompt"] == "claim"


def test_repeated_undos_make_her_suggest_strict_mode_once():
    sit = at_table(*["pass", "undo"] * 5)
    assert ids(sit.voice.lines).count("reply.suggest_strict") == 1
    sit.hear(Act(("strict_on",)))
    assert sit.snapshot.context.strict
    sit.hear(Act(("strict_off",)))
    assert not sit.snapshot.context.strict


def test_speed_and_volume_by_voice_stop_at_their_limits():
    sit = at_table("slower", "louder", "louder")
    assert (sit.voice.dials, last(sit)) == ((0.85, 1.0), "reply.at_limit")


def test_a_late_answer_never_lands_on_the_next_prompt():
    sit = at_table("capture")
    ticket = sit.snapshot.ticket
    sit.post(
        Tapped("card:files", ticket), Tapped("card:weapons", ticket), Heard(Act(("lie",)), ticket)
    )
    assert (sit.snapshot.prompt, sit.snapshot.claim) == ("verdict", "files")


def test_she_does_not_obey_a_phone_that_reads_her_lines():
    sit = at_table()
    sit.post(Aloud(True), Talking(True), Aloud(False))
    sit.hear(Act(("pass",)))
    assert sit.json["prompt"] == "call"
    sit.post(Talking(False), Talking(True))
    sit.hear(Act(("pass",)))
    assert sit.json["prompt"] == "reveal"


def test_a_speaker_that_comes_back_gives_the_handoff_that_was_lost():
    sit = at_table("pass")
    sit.session.give_voice(None)
    sit.hear(Act(("card:weapons",)))
    sit.voice = FakeVoice()
    sit.session.give_voice(sit.voice)
    sit.post(Notice("speaker_back", "a remedy", repeat_prompt=True))
    sit.let_her_speak()
    assert ids(sit.voice.lines) == [
        "notice.speaker_back",
        "handoff.statuette",
        "prompt.call",
    ]


def test_quit_waits_for_her_goodbye():
    sit = at_table()
    sit.hear(Act(("quit",)))
    assert not sit.session.finished
    sit.let_her_speak()
    assert sit.session.finished


@pytest.mark.parametrize("quit_", [True, False])
def test_a_box_sleeps_and_wakes_with_its_game(quit_):
    sit = at_table("capture", sleeps=True, ask=True)
    settle(sit)
    for _ in range(2):
        sit.hear(Act(("quit",))) if quit_ else sit.wait(900)
        sit.let_her_speak()
    assert (sit.snapshot.context.prompt, sit.session.finished) == ("asleep", False)
    assert sit.hear(Ask(("pass",))) == sit.wait(10_000) == []
    assert "opening.saved" in ids(sit.hear(Act(("wake",))))
    sit.hear(Act(("resume",)))
    assert sit.snapshot.context.prompt == "claim"


def test_crying_out_at_the_card_just_shown_is_not_running_ahead():
    sit, again = at_table("pass", "card:weapons"), Ignore(Why.NOT_NOW, meaning="card:weapons")
    assert sit.hear(again) == sit.wait(5) == []
    assert ids(sit.hear(again)) == ["ask.missed_call"]


def test_a_doubtful_objection_keeps_the_card_down_until_it_is_settled():
    sit = at_table("pass")
    sit.hear(Ask(("undo",)))
    settle(sit)
    assert ids(sit.voice.lines[-2:]) == ["read_back.pass", "ask.doubt"]
    assert ids(sit.hear(Act(("no",))))[-1] == "prompt.reveal"


def test_late_words_after_her_name_do_nothing_but_are_answered():
    sit = at_table()
    ticket = sit.snapshot.ticket
    sit.type("capture")
    assert ids(sit.post(Heard(Act(("undo",)), ticket))) == ["ask.expected"]
    assert "topic.stack" in ids(sit.post(Heard(Act(("help:stack",)), ticket)))
    assert sit.snapshot.prompt == "claim"
