"""Who sits where, and whose taps count."""

import pytest

from tests.support.lounge import Lounge
from tests.support.table import ids, words
from voicemaster.frontends.web.room import UNDO_SECONDS, Misuse
from voicemaster.rules.cards import Faction, Nation
from voicemaster.rules.seating import Seating

STALE = {"stale": True}


def sitters(lounge, phone="television"):
    return [seat["sitter"] and seat["sitter"]["name"] for seat in lounge.view(phone)["seats"]]


def test_a_phone_takes_a_free_chair_and_is_announced_by_name():
    lounge = Lounge()
    assert (sitters(lounge), lounge.hands("a")) == (["Free"] * 4, [])
    assert "Zoé" in words(lounge.sit("a", "uk", "  Zoe\u0301 "))
    assert (sitters(lounge), lounge.hands("a")) == (["Free", "Zoé", "Free", "Free"], ["uk"])
    assert lounge.hands("television") == []


def test_only_the_chair_whose_move_it_is_can_make_it():
    lounge = Lounge(plain=True).seat_everyone()
    turn = [("ussr", "card:weapons"), ("usa", "capture"), ("ussr", "card:files"), ("usa", "lie")]
    for mover, move in turn:
        for other in {*Nation, "television"} - {mover}:
            assert (lounge.large(other), lounge.tap(other, move)) == ([], [])
            assert lounge.told[other].pop() == STALE
        assert move in lounge.large(mover)
        assert lounge.tap(mover, move)
    assert lounge.json["factions"]["blue"]["weapons"] == 1


def test_a_card_that_is_not_held_is_refused_without_a_word_to_the_table():
    lounge = Lounge().seat_everyone()
    assert lounge.large("ussr") == ["card:weapons", "card:merchandise", "card:counter_spy"]
    assert lounge.tap("ussr", "card:files") == []


def test_a_screen_with_no_chair_cannot_undo_or_end_the_game():
    lounge = Lounge().seat_everyone()
    lounge.tap("ussr", "card:weapons")
    for meaning in ("undo", "new_game", "concede"):
        assert lounge.tap("television", meaning) == []
    assert lounge.view()["buttons"]["games"] == []


def test_a_phone_concedes_only_for_its_own_side():
    lounge = Lounge().seat_everyone()
    lounge.tap("ussr", "card:weapons")
    lounge.tap("uk", "concede")
    assert lounge.large("uk") == ["yes", "no"]
    assert lounge.large("cuba") == ["no"]
    lounge.tap("usa", "yes")
    assert lounge.view()["victory"]["how"] == "Victory by concession"


def test_an_occupied_chair_is_taken_only_on_purpose_and_in_public():
    lounge = Lounge()
    lounge.sit("old", "uk", "Ann")
    for action in ("sit", "name"):
        assert lounge.sit("new", "uk", "Bob", action) == []
        assert lounge.told["new"].pop() == {"refused": "Someone else has that chair."}
    lounge.send("new", action="leave", nation="uk")
    assert (lounge.hands("old"), sitters(lounge)[1]) == (["uk"], "Ann")

    lounge.sit("new", "uk", "Ann", "replace")
    assert ids(lounge.answer("old", True)) == ["seat.retaken"]
    assert (lounge.hands("old"), lounge.hands("new")) == ([], ["uk"])
    assert lounge.told["old"] == [{"refused": "Another phone has taken your chair."}]


def test_one_phone_holds_two_allies_but_never_two_rivals():
    lounge = Lounge()
    lounge.sit("a", "uk")
    lounge.sit("a", "usa")
    for action in ("sit", "replace"):
        assert lounge.sit("a", "cuba", action=action) == []
        assert "allies" in lounge.told["a"].pop()["refused"]
    assert lounge.hands("a") == ["uk", "usa"]
    lounge.type("card:weapons")
    assert lounge.tap("a", "pass") and lounge.tap("a", "card:files")


def test_a_rival_who_joins_cannot_read_the_hands_that_she_named_before():
    lounge = Lounge(seating=Seating.against(Faction.BLUE))
    lounge.tap("a", "card:weapons")
    named = {line.text for update in lounge.updates for line in update.said if line.audience}

    def shown():
        return {
            line["text"] for speech in lounge.view("late")["speeches"] for line in speech["lines"]
        }

    assert named & shown()
    lounge.tap("late", "chair:uk:person")
    assert (named & shown(), lounge.hands("late")) == (set(), [])


@pytest.mark.parametrize("name", ["x" * 41, "a\x1b[2Jb", "\ud800", "a\u202eb"])
def test_an_unfit_name_is_refused_and_takes_no_chair(name):
    lounge = Lounge()
    assert lounge.sit("a", "uk", name) == []
    assert "at most 40 characters" in lounge.told["a"][0]["refused"]
    assert sitters(lounge) == ["Free"] * 4


def test_with_real_cards_any_phone_names_anyone_and_takes_no_chair():
    lounge = Lounge(seating=None)
    lounge.sit("a", "usa", "😀" * 40, "name")
    lounge.sit("b", "uk", "ليلى", "name")
    assert sitters(lounge) == [None, "ليلى", None, "😀" * 40]
    lounge.sit("a", "uk", "", "name")
    assert (lounge.json["players"], lounge.snapshot.seats.badges) == ({"usa": "😀" * 40}, {})


@pytest.mark.parametrize(
    "message",
    [{"action": "sit", "nation": "mars", "name": ""}, {"action": "sit", "nation": "uk", "name": 1}],
)
def test_a_message_that_the_page_never_sends_is_misuse(message):
    with pytest.raises(Misuse):
        Lounge().send("a", **message)


def test_two_people_who_undo_together_go_back_one_step():
    lounge = Lounge(seating=None, plain=True)
    lounge.type("capture", "card:files", "lie")
    lounge.tap("a", "undo")
    lounge.wait(1)
    lounge.tap("b", "undo")
    assert lounge.snapshot.prompt == "verdict"
    assert "just undone" in lounge.told["b"][0]["refused"]
    lounge.tap("a", "undo")  # the same person means it
    lounge.wait(UNDO_SECONDS)
    lounge.tap("b", "undo")
    assert lounge.snapshot.prompt == "call"


def test_the_slower_of_two_answers_is_told_though_both_were_on_time():
    lounge = Lounge(seating=None)
    for phone in ("a", "b"):
        lounge.queue(phone, tap="pass", ticket=lounge.snapshot.ticket)
    lounge.post()
    assert lounge.told == {"b": [STALE]}


def test_a_chair_that_is_left_keeps_no_name():
    lounge = Lounge()
    lounge.sit("a", "uk", "Ann")
    lounge.send("a", action="leave", nation="uk")
    assert lounge.view("b")["seats"][1]["chair"]["player"] == ""
