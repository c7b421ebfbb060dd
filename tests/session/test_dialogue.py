"""What the conversation does with steps, pronouns, names and advice, once they are understood."""

import io
import json

import pytest

from tests.support.games import BLUE, CUBA, RED, UK, USA, USSR
from tests.support.table import Sit, at_table, ids, settle, words
from voicemaster.frontends.jsonlines import JsonLines
from voicemaster.language.meanings import About, Count, Fix, Name, Pronoun, Topic
from voicemaster.listening.decision import Ask, Ignore, Why
from voicemaster.rules.seating import Seating
from voicemaster.session.inputs import Hearing, Named, Tapped
from voicemaster.table.store import Store

PLAYERS = {"ussr": "Maya", "uk": "Oliver", "cuba": "Hugo", "usa": "Sarah"}


def as_script_sees(update):
    stream = io.StringIO()
    JsonLines(stream).show(update)
    return json.loads(stream.getvalue())


def test_steps_are_read_back_together_with_one_question_and_one_window():
    update = at_table().say("capture", "card:files", "lie")
    assert [one for one in ids(update) if one.startswith(("read_back", "prompt"))] == [
        "read_back.capture", "read_back.claim", "read_back.lie", "prompt.reveal",
    ]  # fmt: skip
    assert [line.id for line in update.said if line.window] == ["read_back.lie"]
    seen = as_script_sees(update)
    assert (seen["heard"], seen["prompt"]) == ("capture", "reveal")
    assert seen["steps"] == ["capture", "card:files", "lie"]


def test_one_step_has_no_list_of_steps():
    assert "steps" not in as_script_sees(at_table().say("pass"))


def test_no_in_the_window_takes_back_the_whole_breath_and_a_later_undo_one_step():
    sit = at_table()
    sit.say("capture", "card:files", "lie")
    assert sit.snapshot.context.before.prompt == "call"
    sit.say("undo")
    assert (sit.json["prompt"], sit.json["factions"]["blue"]["capture"]) == ("call", 3)
    sit.say("capture", "card:files", "lie")
    settle(sit)
    sit.say("undo")
    assert sit.json["prompt"] == "verdict"


def test_once_the_breath_has_shown_the_card_its_call_stands():
    sit = at_table()
    update = sit.say("pass", "card:weapons")
    assert [line.id for line in update.said if line.window] == ["read_back.card"]
    sit.say("undo")
    assert (sit.json["prompt"], sit.snapshot.call, sit.json["turn"]) == ("reveal", "pass", 1)


def test_a_correction_inside_the_window_undoes_and_then_calls():
    sit = at_table("capture")
    assert sit.say("undo", "pass").steps == ("undo", "pass")
    assert (sit.snapshot.call, sit.json["factions"]["blue"]["capture"]) == ("pass", 3)


def test_she_keeps_the_steps_before_one_that_cannot_be_taken_and_says_what_she_left():
    sit = Sit(plain=True)
    update = sit.say("capture", "lie", "card:files")
    assert (update.steps, sit.json["prompt"]) == (("capture",), "claim")
    assert "left out lie and Secret Files" in words(update)
    assert ids(update)[-1] == "prompt.claim"


def test_requests_follow_each_other():
    sit = Sit(plain=True)
    sit.type("pass", "card:weapons", "capture")
    assert "score.call" not in ids(sit.say("undo", "undo", "pause"))
    assert (sit.snapshot.context.prompt, sit.json["prompt"], sit.json["turn"]) == (
        "paused",
        "reveal",
        1,
    )


def test_steps_told_late_are_confirmed_first():
    sit = Sit(plain=True)
    assert sit.say("pass", "card:files", late=True).steps == ("pass", "card:files")
    assert (sit.json["prompt"], sit.json["turn"]) == ("confirm", 1)
    sit.type("no")
    assert not sit.table.steps
    sit.say("pass", "card:weapons", late=True)
    assert sit.type("yes").steps == ("yes",)
    assert (sit.json["turn"], sit.json["factions"]["red"]["weapons"]) == (2, 1)


def test_following_her_advice_is_heard_as_that_call():
    sit = Sit()
    assert (sit.type("follow").heard, sit.json["prompt"]) == (None, "call")
    advised = as_script_sees(sit.type("advice"))["advice"]
    sit.type("score")
    assert sit.type("follow").heard == advised == sit.snapshot.call
    assert sit.snapshot.context.advised is None


def test_unasked_advice_can_be_followed_too():
    sit = Sit()
    sit.type("pass", "card:weapons", "done")
    advised = sit.json["wants"]["what"]
    assert sit.type("follow").heard == advised
    assert sit.json["factions"]["red"]["trust"] == 1


def test_the_context_holds_her_last_question_and_her_choices_until_the_next_command():
    sit = at_table()
    sit.say(About(Count.CAPTURE, BLUE))
    assert sit.snapshot.context.question is Count.CAPTURE
    sit.hear(Ask(("pass", "capture")))
    assert sit.snapshot.context.choices == ("pass", "capture")
    sit.say("capture")
    assert (sit.snapshot.context.question, sit.snapshot.context.choices) == (None, ())


def test_a_difference_is_heard_as_the_count_that_it_comes_to():
    sit = Sit(plain=True)
    assert sit.say(Fix(CUBA, "cards", -1, relative=True)).heard == "fix:cuba:cards:3"
    sit.type("yes")
    assert sit.json["cards"]["cuba"] == 3


@pytest.mark.parametrize(
    ("fix", "heard"),
    [
        (Fix(Pronoun.ME, "cards", 3), "fix:uk:cards:3"),
        (Fix(Pronoun.US, "capture", 2), "fix:blue:capture:2"),
        (Fix(Pronoun.THEM, "capture", 1, relative=True), "fix:red:capture:4"),
    ],
)
def test_i_and_we_are_the_speaker_and_otherwise_she_asks(fix, heard):
    assert Sit(plain=True).say(fix, speaker=(UK,)).heard == heard
    sit = Sit(plain=True)
    update = sit.say(fix)
    assert (update.heard, ids(update)[0][:9]) == (None, "ask.whose")
    assert heard in map(str, sit.snapshot.context.choices)


def test_we_are_the_people_when_they_play_the_computer():
    sit = Sit(plain=True, computer=BLUE)
    assert sit.say(About(Topic.HAND, Pronoun.THEM)).steps == (About(Topic.HAND, BLUE),)


def test_we_concede_needs_no_question_about_the_side_from_a_known_voice_or_a_seated_phone():
    spoken, tapped = Sit(plain=True), Sit(plain=True)
    spoken.say("concede", speaker=(CUBA,))
    tapped.post(Tapped("concede", tapped.snapshot.ticket, USSR))
    for sit in (spoken, tapped):
        sit.type("yes")
        assert sit.json["winner"] == BLUE


def test_a_call_relayed_for_the_wrong_person_is_answered_only_if_it_was_said_to_her():
    sit = Sit({"players": PLAYERS})
    assert sit.hear(Ignore(Why.NOT_YOUR_CALL, meaning="pass")) == []
    assert "Sarah" in words(sit.hear(Ignore(Why.NOT_YOUR_CALL, addressed=True, meaning="pass")))


@pytest.mark.parametrize("objection", ["no", "undo"])
@pytest.mark.parametrize("from_page", [False, True])
def test_a_name_is_read_back_and_an_objection_takes_back_the_name_only(objection, from_page):
    sit = Sit({"players": {"uk": "Ann"}}, plain=True)
    sit.type("pass", "card:weapons")
    said = sit.post(Named(UK, "Tom")) if from_page else sit.say(Name(UK, "Tom")).said
    assert "Tom" in words(said)
    assert "UK" in words(said)
    assert sit.json["players"] == {"uk": "Tom"}
    sit.type(objection)
    assert (sit.json["players"], sit.json["turn"]) == ({"uk": "Ann"}, 2)
    sit.type("undo")
    assert sit.json["turn"] == 1


def test_several_names_come_in_one_breath_and_go_back_together():
    sit = Sit(plain=True)
    assert sit.say(Name(UK, "Tom"), Name(USA, "Eve")).heard == "name:uk"
    assert sit.json["players"] == {"uk": "Tom", "usa": "Eve"}
    sit.type("no")
    assert sit.json["players"] == {}


@pytest.mark.parametrize("name", ["", "\u200b", "\u3164\u2800", "x" * 41])
def test_a_name_with_nothing_to_say_or_see_is_refused(name):
    sit = Sit({"players": {"uk": "Ann"}})
    assert sit.say(Name(UK, name)).heard is None
    assert sit.json["players"] == {"uk": "Ann"}


def test_she_listens_for_the_names_of_earlier_games(tmp_path):
    first = Sit(store=(store := Store(tmp_path)))
    first.say(Name(UK, "Zephyrine"))
    first.type("pass", "new_game", "yes")
    first.say(Name(UK, "Tom"), "pass")
    store.close()
    sit = Sit(store=Store(tmp_path))
    sit.post(Hearing(True))
    assert sit.snapshot.context.past_names == ("Tom", "Zephyrine")


def test_swapping_teams_moves_two_people_and_starts_the_tally_again(tmp_path):
    sit = Sit({"players": PLAYERS}, store=(store := Store(tmp_path)))
    sit.type("concede", "faction:red", "yes")
    assert sit.json["evening"] == {RED: 0, BLUE: 1}
    assert sit.type("swap").heard == "swap"
    assert sit.json["players"] == PLAYERS | {"uk": "Hugo", "cuba": "Oliver"}
    store.close()
    sit = Sit(store=Store(tmp_path))
    assert sit.json["evening"] == {RED: 0, BLUE: 0}
    sit.type("concede", "faction:blue", "yes", "rematch")
    assert sit.json["evening"] == {RED: 1, BLUE: 0}


@pytest.mark.parametrize(
    "options",
    [
        {"seating": Seating(True, frozenset({UK}))},
        {"settings": {"players": {"uk": "Al", "usa": "al"}}},
    ],
)
def test_swapping_teams_takes_four_people(options):
    sit = Sit(**options)
    sit.type("concede", "faction:red", "yes")
    assert ids(sit.type("swap"))[0] == "swap.too_few"
    assert sit.json["winner"] == BLUE


@pytest.mark.parametrize(("person", "practising"), [(True, True), (False, False)])
def test_done_in_the_practice_turn_lays_the_card_but_advances_a_script(person, practising):
    sit = Sit(ask=person)
    sit.type("teach")
    while not sit.mode.practice:
        sit.type("done")
    sit.type("done")
    assert bool(getattr(sit.mode, "practice", None)) is practising


def test_with_an_ordinary_deck_she_gives_each_suit_until_the_table_uses_the_name():
    sit = Sit(plain=True)
    sit.type("deck:ordinary")
    assert "spade" in words(sit.say("pass", "card:weapons", by_suit=True)).lower()
    sit.type("undo")
    assert "spade" not in words(sit.say("card:weapons")).lower()


def test_naming_the_printed_cards_does_not_leave_the_game():
    sit = Sit(plain=True)
    assert ids(sit.type("pass", "deck:printed")) == ["setting.deck_printed"]
