"""Leaving a game is never final."""

from contextlib import closing

import pytest

from tests.support.games import BLUE
from tests.support.table import Sit, ids
from voicemaster.listening.decision import Act
from voicemaster.table.store import Store

QUICK = {"rules": {"weapons_to_win": 1}}


@pytest.mark.parametrize(
    "leaving",
    [("new_game",), ("computer", "yes"), ("teach", "yes"), ("no_cards", "yes"), ("pass", "yes")],
)
def test_a_game_left_at_the_opening_comes_back_as_it_stood(tmp_path, leaving):
    with closing(Store(tmp_path)) as store:
        first = Sit(store=store, computer=BLUE)
        first.type("card:weapons")
    with closing(Store(tmp_path)) as store:
        sit = Sit(store=store, ask=True)
        assert "opening.shelved" in ids(sit.type(*leaving))
        assert sit.json != first.json
    with closing(Store(tmp_path)) as store:
        sit = Sit(store=store, ask=True)
        assert sit.type("last_game").heard == "last_game"
        assert (sit.json, sit.table.position) == (first.json, first.table.position)


def test_last_game_swaps_two_games_and_reopens_a_finished_one():
    sit = Sit(QUICK, plain=True)
    won = sit.type("pass", "weapons").snapshot.as_json()
    other = sit.type("new_game", "capture").snapshot.as_json()
    assert "opening.shelved" in ids(sit.type("last_game"))
    assert sit.json == won
    assert sit.type("last_game").snapshot.as_json() == other


def test_with_no_earlier_game_she_says_so_and_keeps_this_one():
    sit = Sit(plain=True)
    before = sit.type("capture").snapshot.as_json()
    assert ids(sit.type("last_game")) == ["opening.no_last"]
    assert sit.json == before


def test_a_rematch_keeps_the_chairs_the_names_and_the_computer(tmp_path):
    flags = {"players.ussr": "Zoé", "computer.strength": "hard"}
    with closing(Store(tmp_path)) as store:
        first = Sit(store=store, computer=BLUE, flags=flags)
        assert first.type("concede", "yes").snapshot.answers[0] == "rematch"
    with closing(Store(tmp_path)) as store:
        sit = Sit(store=store, ask=True)
        assert (sit.json["winner"], sit.json["victory"]) == ("blue", "concession")
        assert "end.concession" in ids(sit.updates[0])
        assert sit.type("rematch").heard == "rematch"
    assert (sit.json["prompt"], sit.json["players"]) == ("send", {"ussr": "Zoé"})
    assert (sit.snapshot.computer, sit.table.setup.dealer.strength) == (BLUE, "hard")
    assert sit.json["evening"] == {"red": 0, "blue": 1}


@pytest.mark.parametrize(
    ("language", "word"), [("en", "rematch"), ("fr", "revanche"), ("fr", "rematch")]
)
def test_before_a_win_the_word_rematch_means_a_new_game(language, word):
    sit = Sit(QUICK | {"language": language}, plain=True)
    assert sit.type("pass", word).heard == "new_game"
    assert sit.type("no", "card:weapons", word).heard == "rematch"


def test_a_script_gets_a_fresh_game_after_a_finished_one(tmp_path):
    with closing(Store(tmp_path)) as store:
        Sit(QUICK, plain=True, store=store).type("pass", "weapons")
    with closing(Store(tmp_path)) as store:
        sit = Sit(store=store)
        assert (sit.json["prompt"], sit.json["evening"]) == ("call", {"red": 1, "blue": 0})
        assert sit.type("last_game").snapshot.winner == "red"


def test_a_spoken_last_game_asks_before_it_leaves_a_game_under_way():
    sit = Sit(QUICK, plain=True)
    won = sit.type("pass", "weapons").snapshot.as_json()
    present = sit.type("new_game", "capture").snapshot.as_json()
    assert ids(sit.hear(Act(("last_game",)))) == ["ask.last_game"]
    sit.hear(Act(("no",)))
    assert sit.json == present
    sit.hear(Act(("last_game",)))
    sit.hear(Act(("yes",)))
    assert sit.json == won
    sit.hear(Act(("last_game",)))  # a finished game is left without a question
    assert sit.json == present
