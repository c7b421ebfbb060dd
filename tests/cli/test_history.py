from contextlib import closing

import pytest

from tests.table.playing import NO_CARDS, REAL, Game, computer_in
from voicemaster.frontends import history
from voicemaster.narration.bank import load_bank
from voicemaster.table import shelf
from voicemaster.table.store import Store, saved_games


def games_in(folder):
    return [shelf.read(path, {}) for path in saved_games(folder)]


@pytest.fixture
def play(tmp_path):
    with closing(Store(tmp_path)) as store:
        store.open()
        yield lambda moves, seating=REAL, **more: Game(seating, store=store, **more).do(moves)


@pytest.fixture
def listing(tmp_path, capsys):
    def rows(language="en"):
        history.list_games(load_bank(language), games_in(tmp_path))
        return [" ".join(row.split()) for row in capsys.readouterr().out.splitlines()]

    return rows


def test_each_victory_is_named_and_totalled_by_faction_and_by_name(play, listing):
    play("pass card:weapons", weapons_to_win=1, names={"ussr": "Ann", "cuba": "Ann", "uk": "Bo"})
    play("concede:blue", NO_CARDS, names={"ussr": "bo", "usa": "Ann"})
    play("concede:red", computer_in("cuba usa"), names={"uk": "Ann", "usa": "Gone"})
    play("pass", names={"uk": "Cy"})
    assert [row.replace(" 2026-01-02 20:00", "") for row in listing()] == [
        "Game Started Players Turns Result",
        "1 Ann, Bo · At the table 1 Red won (Military)",
        "2 bo, Ann · No cards 1 Red won (Concession)",
        "3 Ann · Computer as Cuba, USA 1 Blue won (Concession)",
        "4 Cy · At the table 1 Unfinished",
        "",
        "Faction Won Military Information Political Concession",
        "Red 2 1 0 0 1",
        "Blue 1 0 0 0 1",
        "",
        "Name Won Played",
        "Ann 2 3",
        "bo 1 2",
    ]
    assert listing("fr")[-3:] == ["Nom Victoires Parties", "Ann 2 3", "bo 1 2"]


@pytest.mark.parametrize("name", ["[red]{faction}:smile:", "李 Zoé", "\x1b[2J"])
def test_a_name_stays_text(play, listing, name):
    play("concede:blue", names={"ussr": name})
    shown = name.replace("\x1b", "\\x1b")
    assert f" {shown} · " in listing()[1]
    assert listing()[-1] == f"{shown} 1 1"


@pytest.mark.parametrize(
    ("seating", "moves"),
    [
        (NO_CARDS, "card:merchandise pass card:{0} undo card:{0}"),
        (NO_CARDS, "card:merchandise pass card:{0} concede:red"),
        (computer_in("uk usa"), "name:ussr:Ann chair:usa:person card:{0}"),  # allies at first
    ],
)
def test_a_game_between_rivals_reads_the_same_whatever_they_hold(
    play, tmp_path, capsys, seating, moves
):
    told = []
    for seed, card in ((1, "merchandise"), (2, "counter_spy")):
        play(moves.format(card), seating, seed=seed)
        history.replay_game(load_bank("en"), games_in(tmp_path)[-1])
        told.append(capsys.readouterr().out)
    assert told[0] == told[1]
    assert "Geneviève" in told[0] and "Counter Spy" not in told[0]
