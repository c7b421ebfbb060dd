"""Nothing is lost in silence, no hidden card comes round again, and her files are private."""

import json
import stat
from contextlib import closing

import pytest

from tests.support.command import play_json, run
from tests.support.games import BLUE, RED
from tests.support.table import Sit, ids, words
from voicemaster.session.inputs import Named
from voicemaster.table.folder import shelved
from voicemaster.table.store import Store

A_TURN_THEN_A_WIN = ("pass", "card:merchandise", "concede", "side:red", "yes")
HARMS = {
    "cut in a line": lambda data: data[: data.rindex(b"concede")],
    "cut at a line's end": lambda data: b"".join(data.splitlines(keepends=True)[:-1]),
    "one byte changed": lambda data: data.replace(b"concede", b"conceda"),
}


@pytest.fixture
def sit(tmp_path):
    """Each call is a restart."""
    stores = []

    def start(**options):
        for store in stores:
            store.close()
        stores.append(Store(tmp_path))
        settings = {"state_dir": str(tmp_path)}
        return Sit(settings, plain=True, store=stores[-1], keep=True, **options)

    yield start
    stores[-1].close()


def harm_last_game(sit, folder, harm):
    assert sit().type(*A_TURN_THEN_A_WIN).snapshot.as_json()["winner"] == "blue"
    sit(resume=False)
    path = shelved(folder)[-1]
    path.write_bytes(harmed := harm(path.read_bytes()))
    return path, harmed


@pytest.mark.parametrize("harm", HARMS)
def test_a_damaged_earlier_game_is_told_at_the_start_and_when_it_is_reopened(sit, tmp_path, harm):
    path, harmed = harm_last_game(sit, tmp_path, HARMS[harm])
    table = sit()
    assert "notice.earlier_damaged" in ids(table.updates[0])
    assert str(path) in words(table.updates[0])
    reply = table.type("last_game")
    assert "notice.last_damaged" in ids(reply) and "turn 2" in words(reply)
    assert table.json["turn"] == 2
    assert [file.read_bytes() for file in tmp_path.glob("damaged/*")] == [harmed]
    table.type("pass")
    assert not any(one.startswith("notice.") for one in ids(sit().updates[0]))


@pytest.mark.parametrize("harm", [lambda data: b"", lambda data: data[:40], bytes.swapcase])
def test_she_says_that_she_passes_over_a_last_game_that_is_lost(sit, tmp_path, harm):
    sit().type("capture")
    sit(resume=False)
    path, harmed = harm_last_game(sit, tmp_path, harm)
    table = sit()
    assert "notice.last_lost" in ids(table.type("last_game"))
    assert (table.json["prompt"], path.read_bytes()) == ("claim", harmed)


def test_a_sound_game_put_in_anothers_place_is_not_called_damaged(sit, tmp_path):
    path, _ = harm_last_game(sit, tmp_path, bytes)
    (other := tmp_path / "other").mkdir()
    play_json(other, "capture")
    noted = json.loads((tmp_path / "lengths.json").read_text())
    noted[path.name][0] = "2020-01-01T20:00:00+00:00"  # or both may have begun in one second
    (tmp_path / "lengths.json").write_text(json.dumps(noted))
    (other / "current.jsonl").replace(path)
    assert not any(one.startswith("notice.") for one in ids(sit().type("last_game")))


def test_history_names_the_damage_and_what_was_kept(sit, tmp_path):
    path, _ = harm_last_game(sit, tmp_path, HARMS["cut at a line's end"])
    listed, told = (run("history", *game, "--state-dir", tmp_path) for game in ((), (1,)))
    assert "Damaged" in listed.stdout and "Unfinished" not in listed.stdout
    for done in (listed, told):
        assert f"{path}: is damaged: it can be read as far as turn 2" in done.stderr


@pytest.mark.parametrize(
    ("harm", "names"),
    [
        (lambda text: text[:-5], {}),
        (lambda text: "", {}),
        (lambda text: text.replace('"fr"', '"fx"'), {"uk": "Ann"}),
        (lambda text: text.replace("language", "languagf"), {"uk": "Ann"}),
    ],
)
def test_damaged_preferences_are_told_once_and_set_aside(sit, tmp_path, harm, names):
    first = sit()
    first.post(Named("uk", "Ann"))
    first.type("language:fr")
    path = tmp_path / "preferences.json"
    path.write_text(harmed := harm(path.read_text()))
    table = sit(resume=False)
    assert "notice.preferences_damaged" in ids(table.updates[0])
    assert table.json["players"] == names
    assert (tmp_path / "damaged" / "preferences-001.json").read_text() == harmed
    assert "notice.preferences_damaged" not in ids(sit().updates[0])


def test_she_says_that_the_only_earlier_game_is_lost(sit, tmp_path):
    harm_last_game(sit, tmp_path, bytes.swapcase)
    assert {"notice.earlier_lost", "opening.no_last"} <= {*ids(sit().type("last_game"))}


@pytest.mark.parametrize("sleeps", [False, True])
def test_quit_reminds_them_of_unsaved_moves_unless_the_disk_is_back(tmp_path, sleeps):
    for mended in (False, True):
        (file := tmp_path / str(mended)).touch()
        with closing(Store(file / "state")) as store:
            table = Sit(store=store, sleeps=sleeps)
            assert "notice.unsaved" in ids(table.type("pass"))
            if mended:
                file.unlink()
            told = "notice.saved_again" if mended else "notice.leaving_unsaved"
            assert told in ids(table.type("quit"))


def test_leaving_with_moves_unsaved_is_never_silent(tmp_path):
    (tmp_path / "file").touch()
    done = run("play", "--json", "--state-dir", tmp_path / "file" / "state", typed="pass\n")
    assert "were not saved, and are lost" in done.stderr


@pytest.mark.parametrize("seed", [None, 7])
def test_no_deal_comes_round_again(seed):
    table, seeds = Sit(computer=RED, seed=seed), []
    for going_back in ((), ("last_game",), ("last_game", "last_game"), ()):
        seeds.append(table.table.setup.dealer.seed)
        table.type("concede", "yes", *going_back, "rematch")
    assert len(set(seeds)) == 4


@pytest.mark.parametrize("dial", ["strength:medium", "meddling_off"])
def test_a_card_that_was_seen_and_undone_is_not_dealt_again(dial):
    def shown(table):
        table.type("pass")
        return table.table.steps[0].before.cards

    same = 0
    for seed in range(0, 100, 10):
        table = Sit(computer=RED, seed=seed, plain=True)
        first = shown(table)
        table.type("undo", dial)
        same += shown(table) == first
    assert same <= 1


def test_with_no_seed_even_an_untouched_deal_is_new():
    table = Sit(computer=BLUE, seed=None)
    before = table.table.setup.dealer.seed
    table.type("strength:easy")
    assert table.table.setup.dealer.seed != before


def test_her_files_are_private_also_those_of_an_earlier_release(sit, tmp_path):
    def open_to_others():
        files = (path for path in tmp_path.rglob("*") if path.is_file() and path.name != "lock")
        return {path.name for path in files if stat.S_IMODE(path.stat().st_mode) & 0o077}

    (tmp_path / "preferences.json").write_text("damaged")
    sit().type("capture", "brief_on", "new_game", "yes", "pass", "genevieve order a pizza")
    (tmp_path / "misses.tsv").touch(0o600)
    assert len(list(tmp_path.rglob("*.json*"))) == 6 and open_to_others() == set()
    (tmp_path / "notes.txt").touch()
    for path in tmp_path.rglob("*.*"):
        path.chmod(0o644)
    sit()
    assert open_to_others() == {"notes.txt"}
