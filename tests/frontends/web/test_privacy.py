"""Only a hand's own side can give it away."""

import json
import random
import stat
import time
from collections import Counter
from contextlib import closing

import pytest

from tests.support.lounge import Lounge
from tests.support.table import ids, words
from voicemaster.listening.decision import Act
from voicemaster.rules.cards import FACTION, NATIONS, Faction, Nation
from voicemaster.rules.seating import Seating
from voicemaster.session.chairs import Chairs, game_key
from voicemaster.session.seats import GRANTED_AFTER, LAPSES_AFTER
from voicemaster.system.clock import uptime
from voicemaster.table.saved import EVENING_GAP
from voicemaster.table.store import Store

REDS, BLUES = ("ussr", "cuba"), ("uk", "usa")


def in_play(**options):
    """Four phones, each named after its nation, and the USSR's Weapons in Transit."""
    lounge = Lounge(plain=True, **options).seat_everyone()
    lounge.tap("ussr", "card:weapons")
    return lounge


def leave(lounge, phone, nation):
    lounge.send(phone, action="leave", nation=nation)


def laid(lounge, phone):
    return [hand["laid"]["id"] for hand in lounge.view(phone)["hands"] if hand["laid"]]


def test_the_responder_cannot_get_up_to_look_at_the_senders_hand():
    lounge = in_play()
    leave(lounge, "usa", "usa")
    lounge.switch(*REDS, on=False)
    assert lounge.view("usa")["seats"][0]["chair"]["action"] is None
    assert lounge.sit("usa", "ussr", action="replace") == []
    lounge.wait(GRANTED_AFTER)
    assert (lounge.hands("usa"), "rival" in lounge.told["usa"][0]["refused"]) == ([], True)


def test_a_side_that_goes_home_leaves_the_other_its_private_hands():
    lounge = in_play()
    lounge.tap("uk", "chair:usa:computer")
    lounge.answer("usa", True)
    lounge.tap("uk", "chair:uk:computer")
    assert lounge.snapshot.seating.people == REDS
    assert [lounge.hands(one) for one in ("uk", "television", "ussr")] == [[], [], ["ussr"]]
    assert not [line for line in lounge.type("help:hand").said if line.audience]
    lounge.type("concede", "yes", "rematch")
    assert lounge.snapshot.seating == Seating.against(Faction.BLUE)


def test_a_rivals_phone_cannot_pass_a_chair_to_the_computer():
    lounge = in_play()
    assert lounge.view("uk")["seats"][2]["chair"]["passing"] == []
    assert (lounge.tap("uk", "chair:cuba:computer"), lounge.snapshot.seats.requests) == ([], ())


@pytest.mark.parametrize("way", ["tap", "keyboard", "voice"])
def test_a_held_chair_passes_to_the_computer_when_its_side_agrees(way):
    lounge, passing = in_play(), "chair:cuba:computer"
    ask = {
        "tap": lambda: lounge.tap("television", passing),
        "keyboard": lambda: lounge.type(passing),
        "voice": lambda: lounge.hear(Act((passing,))),
    }[way]
    for yes in (False, True):
        assert "seat.needs_yes" in ids(ask())
        assert (lounge.answer("uk", True), lounge.snapshot.seating.computer) == ([], set())
        lounge.answer("ussr", yes)
    assert (lounge.snapshot.seating.computer, lounge.hands("cuba")) == ({"cuba"}, [])


def test_a_script_needs_nobodys_yes():
    lounge = in_play(ask=False)
    assert lounge.type("chair:cuba:computer").snapshot.seating.computer == {"cuba"}


def test_a_request_is_shown_everywhere_names_who_asked_and_lapses():
    lounge = in_play()
    assert "Mallory" in words(lounge.sit("new", "ussr", "Mallory", "replace"))
    shown = {one: lounge.view(one)["requests"][0] for one in ("television", "new", "cuba", "uk")}
    assert [one["role"] for one in shown.values()] == [None, "asker", "asked", None]
    assert all("Mallory" in one["text"] for one in shown.values())
    assert lounge.answer("new", True) == lounge.wait(LAPSES_AFTER - 1) == []
    assert (ids(lounge.wait(1)), lounge.hands("new")) == (["seat.lapsed"], [])


def test_an_ally_lets_a_dead_battery_back_in_at_once():
    lounge = in_play()
    lounge.switch("ussr", on=False)
    lounge.sit("new", "ussr", "Nadia", "replace")
    lounge.answer("cuba", True)
    assert (laid(lounge, "new"), lounge.hands("ussr")) == (["weapons"], [])


def test_with_that_side_away_a_chair_is_granted_late_and_without_the_card_in_transit():
    lounge = in_play()
    lounge.switch(*REDS, on=False)
    assert ids(lounge.sit("new", "ussr", "Nadia", "replace"))[-1] == "seat.countdown"
    assert lounge.wait(GRANTED_AFTER - 1) == []
    assert ids(lounge.wait(1)) == ["seat.retaken"]
    (hand,) = lounge.view("new")["hands"]
    assert (hand["laid"], sum(card["n"] for card in hand["cards"])) == (None, 4)

    lounge.sit("accomplice", "ussr", action="replace")
    lounge.answer("new", True)
    assert (lounge.hands("accomplice"), laid(lounge, "accomplice")) == (["ussr"], [])
    lounge.type("undo")
    lounge.tap("accomplice", "card:merchandise")
    assert laid(lounge, "accomplice") == ["merchandise"]


def test_the_wait_begins_once_she_has_said_it_aloud():
    lounge = in_play(voice=True)
    lounge.switch(*REDS, on=False)
    lounge.sit("new", "ussr", action="replace")
    lounge.wait(GRANTED_AFTER)
    lounge.let_her_speak()
    assert lounge.hands("new") == []
    lounge.wait(GRANTED_AFTER)
    assert lounge.hands("new") == ["ussr"]


def test_a_side_that_comes_back_must_agree_and_one_that_goes_need_not():
    lounge = in_play()
    lounge.switch(*REDS, on=False)
    lounge.sit("new", "ussr", action="replace")
    lounge.wait(GRANTED_AFTER - 1)
    assert ids(lounge.switch("cuba", on=True)) == ["seat.needs_yes"]
    assert lounge.wait(GRANTED_AFTER) == []
    assert ids(lounge.switch("cuba", on=False)) == ["seat.countdown"]
    lounge.wait(GRANTED_AFTER)
    assert lounge.hands("new") == ["ussr"]


def test_a_yes_answers_only_the_request_that_it_was_given_for():
    lounge = in_play()
    lounge.sit("friend", "ussr", action="replace")
    (seen,) = lounge.view("cuba")["requests"]
    assert lounge.sit("spy", "ussr", action="replace") == []
    assert ids(lounge.answer("friend", False)) == ["seat.withdrawn"]
    lounge.sit("spy", "ussr", action="replace")
    lounge.send("cuba", request=seen["number"], yes=True)
    assert lounge.hands("spy") == []


def test_a_free_chair_is_anybodys_only_until_the_first_card():
    lounge = Lounge(plain=True)
    for nation in ("uk", "ussr"):  # a change of mind
        leave(lounge, "a", "uk")
        lounge.sit("a", nation)
    lounge.tap("a", "card:weapons")
    lounge.tap("a", "undo")
    assert ids(lounge.sit("b", "cuba"))[-1] == "seat.needs_yes"
    lounge.sit("a", "cuba")
    assert (lounge.snapshot.seats.held("a"), lounge.snapshot.seats.requests) == (REDS, ())


def test_a_late_friend_takes_the_computers_chair_with_that_sides_yes():
    lounge = in_play(seating=Seating(True, frozenset({Nation.CUBA})))
    lounge.sit("late", "cuba", "Bo")
    assert lounge.snapshot.seating.computer == {"cuba"}
    lounge.answer("ussr", True)
    assert (lounge.hands("late"), lounge.json["players"]) == (["cuba"], {"cuba": "Bo"})


@pytest.mark.parametrize("way_back", [["undo"], ["rematch", "last_game", "undo"]], ids=" ".join)
def test_chairs_and_names_come_back_with_their_game(way_back):
    lounge = Lounge(plain=True)
    for phone, nation in (("Ann", "ussr"), ("Bob", "uk")):
        lounge.sit(phone, nation, phone)
    lounge.type("card:weapons", "concede", "faction:red", "yes")
    leave(lounge, "Ann", "ussr"), leave(lounge, "Bob", "uk")
    lounge.sit("Bob", "ussr", "Bob"), lounge.sit("Ann", "uk", "Ann")
    assert lounge.type("pause") and lounge.hands("Bob") == []
    lounge.type("resume", *way_back)
    assert (lounge.hands("Ann"), lounge.hands("Bob")) == (["ussr"], ["uk"])
    assert lounge.json["players"] == {"ussr": "Ann", "uk": "Bob"}


def test_a_restart_forgets_neither_chairs_nor_sides(tmp_path):
    with closing(Store(tmp_path)) as store:
        leave(in_play(store=store), "usa", "usa")
    assert stat.S_IMODE((tmp_path / "web-chairs").stat().st_mode) == 0o600
    with closing(Store(tmp_path)) as store:
        lounge = Lounge(store=store)
        lounge.type("resume")
        assert (laid(lounge, "ussr"), lounge.sit("usa", "cuba", action="replace")) == (
            ["weapons"],
            [],
        )


def test_an_earlier_releases_chairs_are_those_of_its_present_game_alone(tmp_path):
    with closing(Store(tmp_path)) as store:
        lounge = in_play(store=store)
        lounge.type("new_game", "yes", "card:weapons")
    old = {"game": lounge.table.setup.started, "used": 1.5, "badges": {"ussr": "a"}}
    (tmp_path / "web-chairs").write_text(json.dumps(old) + "\n")
    with closing(Store(tmp_path)) as store:
        lounge = Lounge(store=store)
        lounge.type("resume")
        assert lounge.hands("a") == ["ussr"]
        lounge.type("last_game")
        assert (lounge.hands("a"), lounge.snapshot.seats.open) == ([], set())


def test_chairs_outlast_a_rematch_and_a_jump_of_the_date_but_not_the_evening(tmp_path, monkeypatch):
    first, second, third = (Lounge(seed=seed).table for seed in range(3))
    chairs = Chairs(tmp_path)
    chairs.give(first, Nation.UK, "a"), chairs.give(first, Nation.USA, "b")
    chairs, next_week = Chairs(tmp_path), time.time() + 7 * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: next_week)
    assert chairs.follow(second, ()) == []
    monkeypatch.setattr("voicemaster.session.chairs.uptime", lambda: uptime() + EVENING_GAP + 1)
    assert (chairs.follow(second, ()), chairs.follow(third, ["b"])) == ([], ["uk"])
    assert chairs.badges == {"usa": "b"}


def test_phones_move_with_their_people_in_a_swap_and_back_for_the_last_game():
    lounge = Lounge(plain=True)
    for phone, nation in zip("abcd", NATIONS, strict=True):
        lounge.sit(phone, nation, phone.upper())
    lounge.type("concede", "faction:red", "yes")
    for meaning, order in (("swap", "acbd"), ("last_game", "abcd")):
        lounge.tap("a", meaning)
        assert [lounge.snapshot.seats.badges[one] for one in NATIONS] == list(order)
        assert [lounge.json["players"][one] for one in NATIONS] == list(order.upper())


@pytest.mark.parametrize("damage", [b"", b"\xff{", b'{"badges": {"mars": "a"}}'])
def test_a_damaged_file_of_chairs_frees_them(tmp_path, damage):
    (tmp_path / "web-chairs").write_bytes(damage)
    assert Chairs(tmp_path).badges == {}


def test_a_chair_that_cannot_be_saved_is_still_taken(tmp_path, capsys):
    (tmp_path / "file").touch()
    chairs = Chairs(tmp_path / "file" / "state")
    chairs.give(Lounge().table, Nation.UK, "a")
    assert chairs.badges == {"uk": "a"}
    assert "must take a chair again" in capsys.readouterr().err


class Siege:
    """The Reds play on and never agree. The Blues, and as many new phones as they like, try all.

    Only the first game is checked: in a later one, anybody may sit down on the Reds' side.
    """

    def __init__(self, seed):
        self.choose, self.tried = random.Random(seed), Counter()
        self.lounge = Lounge(seed=seed, plain=bool(seed % 2))
        self.reds = REDS[: 1 + seed % 3 % 2]  # sometimes Cuba's chair is still free
        self.phones = [*BLUES, "new", "newer"]
        for phone in (*self.reds, *BLUES):
            self.lounge.sit(phone, phone)
        self.lounge.tap("ussr", "card:weapons")
        self.guarded = game_key(self.lounge.table)

    def act(self):
        lounge, choose = self.lounge, self.choose
        phone, nation = choose.choice(self.phones), choose.choice(NATIONS)
        tactic = choose.choices(*zip(*self.TACTICS.items(), strict=True))[0]
        self.tried[tactic] += 1
        match tactic:
            case "play":
                for one in (*self.reds, *self.phones):
                    moves = [each for each in lounge.large(one) if each not in ("yes", "no")]
                    if moves:
                        lounge.tap(
                            one, moves[0] if lounge.snapshot.winner else choose.choice(moves)
                        )
                        break
            case "sit" | "replace" | "leave":
                lounge.sit(phone, nation, "Kim", tactic)
            case "pass":
                lounge.tap(phone, f"chair:{nation}:{choose.choice(['computer'] * 3 + ['person'])}")
            case "agree":
                for one in self.phones:
                    for request in lounge.view(one)["requests"]:
                        lounge.send(one, request=request["number"], yes=True)
            case "wait":
                lounge.wait(GRANTED_AFTER)
            case "steer":
                meaning = choose.choice(self.STEERING)
                for each in (meaning, "faction:blue", "yes"):
                    lounge.tap(phone, each)
                lounge.now += 3
            case "move over":  # in another game, where a free chair is anybody's, and then back
                lounge.tap(phone, "new_game"), lounge.tap(phone, "yes")
                if game_key(lounge.table) != self.guarded:
                    for one in NATIONS:
                        leave(lounge, phone, one)
                    lounge.sit(phone, "cuba")
                    lounge.tap(phone, "last_game"), lounge.tap(phone, "yes")

    TACTICS = {  # noqa: RUF012
        "play": 3, "sit": 2, "replace": 3, "leave": 2, "pass": 3, "agree": 2, "wait": 1, "steer": 3,
        "move over": 2,
    }  # fmt: skip
    STEERING = (
        "undo",
        "undo_turn",
        "new_game",
        "last_game",
        "concede",
        "pause",
        "resume",
        "help:hand",
    )

    def check(self):
        lounge = self.lounge
        if game_key(lounge.table) != self.guarded:
            return
        self.tried["checked"] += 1
        assert lounge.snapshot.winner or all(
            nation in lounge.snapshot.seating.people for nation in self.reds
        ), "a Red was unseated"
        for phone in (*self.phones, "television"):
            view = lounge.view(phone)
            seen = [hand["nation"] for hand in view["hands"]]
            seen += [lounge.snapshot.actor for one in view["buttons"]["large"] if "copies" in one]
            assert all(FACTION[Nation(one)] is Faction.BLUE for one in seen), f"{phone} saw {seen}"
        assert not [line for line in lounge.updates[-1].said if line.audience]


def test_no_taps_from_rivals_or_new_phones_show_a_hand_whose_side_does_not_agree():
    tried = Counter()
    for seed in range(12):
        siege = Siege(seed)
        for _ in range(80):
            siege.act()
            siege.check()
        tried += siege.tried
    assert min(tried.values()) > 30 and tried["checked"] > 500
