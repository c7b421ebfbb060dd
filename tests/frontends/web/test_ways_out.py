"""In every mode, what she says to tap is on the screen, and any kind of game is two taps away."""

import re
from contextlib import closing

import pytest

from tests.support.lounge import Lounge, words_in
from tests.support.table import ids
from voicemaster.language.context import ANSWERS
from voicemaster.rules.cards import Faction, Nation
from voicemaster.rules.seating import Seating
from voicemaster.session.inputs import Served
from voicemaster.table.store import Store

TURN = ["new_game", "pass", "card:weapons"]
WON = [*TURN, "concede", "faction:red", "yes"]
PRIVATE = ["no_cards", "SIT", "card:weapons"]
# What is typed to get there. Nobody has a chair until SIT, and the television never has one.
MODES = {
    "opening": [],
    "dealt": ["new_game"],
    "call": TURN,
    "denounce": [*TURN, "denounce"],
    "claim": [*TURN, "capture"],
    "verdict": [*TURN, "capture", "card:files"],
    "reveal": [*TURN, "pass"],
    "confirm": [*TURN, "new_game"],
    "faction": [*TURN, "concede"],
    "shelved": [*TURN, "new_game", "yes"],
    "paused": [*TURN, "pause"],
    "asleep": [*TURN, "quit"],
    "woken": [*TURN, "quit", "wake"],
    "restarted": [*TURN, "RESTART"],
    "won": WON,
    "won, restarted": [*WON, "RESTART"],
    "rematch": [*WON, "rematch"],
    "people": ["teach"],
    "deck": ["teach", "people:4"],
    "lesson": ["teach", "people:4", "deck:printed"],
    "practice": ["teach", "people:1", "PRACTISE"],
    "computer": ["computer:blue"],
    "computer, won": ["computer:blue", "concede", "yes"],
    "no cards, nobody seated": ["no_cards"],
    "no cards": PRIVATE,
    "no cards, paused": [*PRIVATE, "pause"],
    "no cards, reminded": [*PRIVATE, "teach"],
    "no cards, restarted": [*PRIVATE, "RESTART"],
    "no cards, won": [*PRIVATE, "concede", "faction:red", "yes"],
    "no cards, shelved": [*PRIVATE, "no_cards", "yes"],
}
KINDS = {
    Seating(): ("new_game", "deck:printed"),
    Seating(dealt=True): ("no_cards",),
    Seating.against(Faction.RED): ("computer:red",),
    Seating.against(Faction.BLUE): ("computer:blue",),
}
# After her word for "tap", these name no button.
NO_BUTTON = "(a card|the card|the screen|it|which|what|your|une carte|la carte|l'écran|son nom|-la)"


def reach(script, folder=None, language="en"):
    def start():
        options = {"seating": None, "ask": True, "sleeps": True, "plain": True}
        lounge = Lounge({"language": language}, store=store, **options)
        lounge.post(Served())
        lounge.type("repeat")
        return lounge

    with closing(store := Store(folder if "RESTART" in script else None)):
        lounge = start()
        for step in script:
            if step == "RESTART":
                store.close()
                store = Store(folder)
                lounge = start()
            elif step == "SIT":
                lounge.seat_everyone()
            elif step == "PRACTISE":
                while not lounge.snapshot.practice:
                    lounge.type("done")
            else:
                lounge.type(step)
    store.close()
    return lounge


def plain(text):
    return text.casefold().replace("’", "'")


def unanswered(lounge, phone, language):
    """What she has told them to tap, and this screen does not show."""
    view, words = lounge.view(phone), words_in(language)
    buttons = view["buttons"]
    shown = [plain(one["label"]) for key in ("large", "small", "early") for one in buttons[key]]
    shown += [plain(words("button.undo"))] * buttons["undo"]
    labels = {plain(text) for key, text in words.entries.items() if key.startswith("button.")}
    said = plain(" ".join([*(one["text"] for one in view["captions"]), view["question"]]))
    for told in re.findall(rf"\b{words('page.tap')}\b\W*([^.?!]*)", said):
        named = {label for label in labels if re.search(rf"\b{re.escape(label)}\b", told)}
        if not any(told.startswith(one) for one in named) and not re.match(NO_BUTTON, told):
            yield told
        elif not re.match(NO_BUTTON, told):
            yield from (label for label in named if not any(label in one for one in shown))


@pytest.mark.parametrize("language", ["en", "fr"])
def test_whatever_she_says_to_tap_is_on_the_screen(tmp_path, language):
    prompts, faults = set(), {}
    for number, (mode, script) in enumerate(MODES.items()):
        lounge = reach(script, tmp_path / str(number), language)
        prompts.add(lounge.view()["prompt"])
        # A move is asked of one chair. All else is said to the whole table.
        moving = lounge.snapshot.seating.secret and lounge.view()["prompt"] in ("send", "call")
        phones = {lounge.snapshot.actor, *["television"] * (not (moving and lounge.table.steps))}
        if missing := {one for phone in phones for one in unanswered(lounge, phone, language)}:
            faults[mode] = missing
    assert faults == {}
    assert ANSWERS.keys() - prompts == {"order", "lay"}  # her orders are among the game's answers


@pytest.mark.parametrize("mode", MODES)
def test_each_kind_of_game_is_a_button_in_view_or_under_more(tmp_path, mode):
    for number, (seating, meanings) in enumerate(KINDS.items()):
        lounge = reach(MODES[mode], tmp_path / str(number))
        if lounge.view()["prompt"] == "asleep":
            lounge.tap("television", "wake")
        in_play = lounge.table.under_way and lounge.view()["prompt"] != "opening"
        phone = "uk" if in_play else "television"
        games = [one["meaning"] for one in lounge.view(phone)["buttons"]["games"]]
        lounge.tap(phone, [one for one in meanings if one in games][-1])
        if lounge.view()["prompt"] == "confirm":
            lounge.tap(phone, "yes")
        assert (lounge.snapshot.seating, lounge.table.steps) == (seating, ()), meanings


def test_a_wrong_winning_tap_can_be_undone_after_a_restart(tmp_path):
    lounge = reach([*WON, "RESTART"], tmp_path)
    assert lounge.view()["buttons"]["undo"]
    lounge.tap("a", "undo")
    assert lounge.view()["victory"] is None


@pytest.mark.parametrize("this_turn", [[], ["capture"]], ids=["at the call", "in mid-turn"])
def test_undo_after_the_cards_were_put_away_takes_back_only_that(this_turn):
    lounge = reach([*TURN, *this_turn])
    before = lounge.json
    for meaning in ("redeal", "yes", "repeat", "undo"):
        lounge.tap("a", meaning)
    assert lounge.json == before
    lounge.tap("a", "undo")
    assert lounge.json != before


def test_last_game_asks_before_leaving_a_live_one_and_undo_asks_before_its_win():
    lounge = reach([*WON, "rematch", "pass"])
    assert ids(lounge.tap("a", "last_game")) == ["ask.last_game"]
    lounge.tap("a", "yes")
    assert (ids(lounge.tap("a", "undo")), lounge.json["winner"]) == (["tapped.old_win"], "blue")
    lounge.tap("a", "yes")
    assert lounge.json["winner"] is None


def test_playing_the_computer_asks_before_it_unseats_people():
    lounge = reach(MODES["no cards, won"])
    buttons = lounge.view("uk")["buttons"]
    assert [one["meaning"] for one in buttons["large"] + buttons["small"]] == [
        *("rematch", "new_game", "swap"),
    ]
    assert ids(lounge.tap("uk", "computer:blue")) == ["tapped.unseat"]
    lounge.tap("uk", "no")
    assert len(lounge.snapshot.seats.badges) == 4


@pytest.mark.parametrize(
    "taps", [["fix:red:reputation:9"], ["fix:red:reputation:1", "no"], ["redeal", "no"]], ids=str
)
def test_a_repair_that_comes_to_nothing_leaves_the_pause(taps):
    lounge = reach(MODES["paused"])
    for meaning in taps:
        assert lounge.tap("a", meaning)
    assert lounge.view()["status"]["id"] == "paused"


COMPUTER_FIRST = Seating(True, frozenset({Nation.USSR, Nation.USA}))


@pytest.mark.parametrize("how", ["all sit down", "continue", "a typed move"])
def test_the_computer_waits_for_the_people(how):
    lounge = Lounge(seating=COMPUTER_FIRST, plain=True)
    lounge.sit("a", "uk")
    view = lounge.view()
    assert (view["turn"], view["handoffs"], lounge.large()) == ("Turn 1", [], ["resume"])
    assert "chair" in view["question"]
    {
        "all sit down": lambda: lounge.sit("b", "cuba"),
        "continue": lambda: lounge.tap("television", "resume"),
        "a typed move": lambda: lounge.type("card:counter_spy"),
    }[how]()
    assert lounge.snapshot.turn >= 2 and len(lounge.view()["captions"]) > 1
    assert bool(lounge.table.steps) == (how == "a typed move")


def test_the_computer_waits_neither_for_a_script_nor_at_a_rematch():
    assert Lounge(seating=COMPUTER_FIRST, ask=False).snapshot.turn == 2
    lounge = Lounge(seating=COMPUTER_FIRST).seat_everyone()
    assert lounge.type("concede", "faction:red", "yes", "rematch").snapshot.turn == 2
