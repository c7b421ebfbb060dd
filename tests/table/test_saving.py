import errno
import json
import os
import shutil
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from tests.support.games import BLUE, RED, any_answer, play_out
from tests.support.table import Sit, ids, words
from voicemaster.genevieve import schemes
from voicemaster.system.errors import BadInput
from voicemaster.table import journal, recorder
from voicemaster.table.store import CURRENT, Store, saved_games

SAVED = Path(__file__).parent / "saved"


@pytest.fixture
def sit(tmp_path):
    """Each call is a restart: the last sitting lets go of the folder first."""
    stores = []

    def restart(*typed, settings=None, **options):
        for store in stores:
            store.close()
        stores.append(Store(tmp_path))
        sitting = Sit(settings, store=stores[-1], **options)
        if typed:
            sitting.type(*typed)
        return sitting

    yield restart
    for store in stores:
        store.close()


@pytest.mark.parametrize("computer", [None, RED, BLUE])
def test_a_game_restarted_after_every_word_is_the_same_game(sit, computer):
    long_game = {"rules": {"reputation": 6, "weapons_to_win": 5, "files_to_win": 5}}
    steady, rng = Sit(long_game, computer=computer, seed=5), Random(5)
    for _ in range(60):
        restarted = sit(settings=long_game, computer=computer, seed=5)
        if steady.snapshot.winner:
            break
        typed = (
            "undo"
            if rng.random() < 0.2 and len(steady.table.steps) > 1
            else any_answer(steady.snapshot, rng)
        )
        for one in (steady, restarted):
            if one.type(typed).snapshot.prompt == "confirm":
                one.type("yes")
        assert restarted.table[1:] == steady.table[1:]
    assert steady.table.records > 15


def test_loading_decides_nothing_again(sit, monkeypatch):
    first = sit(computer=BLUE, seed=2)
    for _ in zip(range(8), play_out(first, 2), strict=False):
        pass
    assert first.table.position.game.mind.courted
    monkeypatch.delattr(schemes, "decide")
    monkeypatch.delattr(recorder, "choose")
    assert sit().table == first.table


def test_a_move_is_on_disk_before_she_announces_it(sit, tmp_path):
    first, on_disk = sit(), []

    class Checks:
        def show(self, update):
            if update.heard:
                on_disk.append(len(journal.read(tmp_path / CURRENT).table.steps))

    first.session.attach(Checks())
    first.type("capture", "files", "lie")
    assert on_disk == [1, 2, 3]


def test_she_offers_the_game_with_a_recap_and_asks_before_losing_it(sit):
    sit("pass", "weapons", "capture", plain=True)
    again = sit(ask=True)
    for fact in ("turn two", "Red is ahead", "continue"):
        assert fact in words(again.updates[0])
    assert ids(again.type("pass")) == ["ask.abandon"]
    again.type("no", "continue")
    assert (again.json["prompt"], again.json["turn"]) == ("claim", 2)


def test_cards_that_were_put_away_are_dictated(sit):
    sit("denounce:files", "weapons", "pass", "merchandise", "pass", "files", "capture", plain=True)
    said = words(sit(ask=True).type("the cards were put away"))
    assert "Lay one Secret File by the USSR's statuette." in said
    assert "USA, take two Weapons, two Merchandise and one Counter Spy." in said
    assert "Deal one of those to the UK." in said
    state = sit().table.position.game.state
    assert (state.stack, state.prompt, state.standings[RED].capture) == ((None,) * 8, "call", 3)


def test_a_game_keeps_its_rules_and_may_change_language(sit):
    sit("pass", settings={"rules": {"weapons_to_win": 1}})
    again = sit("armes", settings={"language": "fr"})
    assert again.json["winner"] == "red"
    assert "victoire" in words(again.updates[-2]).lower()


def test_finished_and_abandoned_games_are_kept(sit, tmp_path):
    sit("pass", "weapons", settings={"rules": {"weapons_to_win": 1}})
    assert sit("capture").json["prompt"] == "claim"
    assert sit(resume=False).json["prompt"] == sit().json["prompt"] == "call"
    assert [len(journal.read(path).table.steps) for path in saved_games(tmp_path)] == [2, 1]


def test_a_journal_cut_at_every_byte_opens_and_loses_only_the_torn_record(tmp_path):
    whole = (SAVED / "version-1-computer.jsonl").read_bytes()
    records, cut = journal.read(SAVED / "version-1-computer.jsonl").records, tmp_path / "cut"
    for length in range(len(whole) + 1):
        cut.write_bytes(whole[:length])
        found = journal.read(cut)
        lines = whole[: length + 1].count(b"\n")
        assert found.records == records[: max(lines - 1, 0)]
        assert (found.table is None) == (lines == 0)


@pytest.mark.parametrize("lost", [2, 9, 30])
def test_play_goes_on_after_a_torn_record(sit, tmp_path, lost):
    sit("capture", "files", "lie")
    file = tmp_path / CURRENT
    file.write_bytes(file.read_bytes()[:-lost])
    again = sit("truth")
    assert "notice.torn" in ids(again.updates[0])
    assert (sit().snapshot.verdict, journal.read(file).fault) == ("truth", None)


@pytest.mark.parametrize(
    ("damage", "prompt", "notice"),
    [
        (lambda data: data.replace(b'"lie"', b'"truth"'), "verdict", "notice.damaged"),
        (lambda data: data.replace(b"card:files", b"\0\xff\0"), "claim", "notice.damaged"),
        (
            lambda data: b"\n".join(data.split(b"\n")[:2] + data.split(b"\n")[3:]),
            "call",
            "notice.damaged",
        ),
        (lambda data: os.urandom(300).replace(b"\n", b""), "call", "notice.unreadable"),
        (lambda data: b"[" * 100_000 + b"\n", "call", "notice.unreadable"),
        (lambda data: b"", "call", "notice.unreadable"),
        (lambda data: b"null\n" + data, "call", "notice.unreadable"),
    ],
)
def test_a_damaged_file_is_set_aside_whole(sit, tmp_path, damage, prompt, notice):
    for times in (1, 2):
        sit("capture", "files", "lie", resume=False)
        damaged = damage((tmp_path / CURRENT).read_bytes())
        (tmp_path / CURRENT).write_bytes(damaged)
        again = sit()
        assert (again.json["prompt"], ids(again.updates[0])[0]) == (prompt, notice)
        aside = sorted((tmp_path / "damaged").iterdir())
        assert (len(aside), aside[-1].read_bytes()) == (times, damaged)
        assert notice not in ids(sit().updates[0])


def test_a_journal_that_went_through_windows_reads_the_same(sit, tmp_path):
    before = sit("capture", "files").json
    file = tmp_path / CURRENT
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    again = sit()
    assert (again.json, ids(again.updates[0])[0]) == (before, "opening.hello")


@pytest.mark.parametrize("resume", [True, False])
def test_a_newer_journal_is_refused_and_left_alone(sit, tmp_path, resume):
    (tmp_path / CURRENT).write_text('{"version": 99, "anything": "else"}\n')
    with pytest.raises(BadInput, match="newer release"):
        sit(resume=resume)
    assert (tmp_path / CURRENT).read_text() == '{"version": 99, "anything": "else"}\n'


@pytest.mark.parametrize("error", [errno.ENOSPC, errno.EROFS])
def test_on_a_failing_disk_she_warns_once_plays_on_and_catches_up(sit, monkeypatch, error):
    def fail(_):
        raise OSError(error, os.strerror(error))

    first = sit("capture")
    with monkeypatch.context() as broken:
        broken.setattr(os, "fsync", fail)
        warned = ["notice.unsaved" in ids(first.type(one)) for one in ("files", "lie", "weapons")]
    assert warned == [True, False, False]
    first.type("undo")
    assert sit().table == first.table


def test_a_folder_that_cannot_be_made_only_costs_the_saving(tmp_path):
    (tmp_path / "file").touch()
    with closing(Store(tmp_path / "file" / "games")) as store:
        assert "notice.unsaved" in ids(Sit(store=store).type("pass"))


def test_a_second_copy_is_refused(sit, tmp_path):
    sit()
    with pytest.raises(BadInput, match="already using"):
        Store(tmp_path).open()


@pytest.mark.parametrize("path", sorted(SAVED.glob("*.jsonl")), ids=lambda path: path.stem)
def test_a_game_saved_in_each_format_opens_whole(sit, tmp_path, path):
    """These files are never regenerated: they stand for what users have on their disks."""
    shutil.copy(path, tmp_path / CURRENT)
    again = sit()
    assert again.json.items() >= json.loads(path.with_suffix(".json").read_text()).items()
    assert not [one for one in ids(again.updates[0]) if one.startswith("notice")]
    while again.snapshot.can_undo:
        again.type("undo")
    assert again.json["turn"] == 1


def test_every_format_version_has_a_saved_game():
    versions = {int(path.stem.split("-")[1]) for path in SAVED.glob("*.jsonl")}
    assert versions == set(range(1, journal.VERSION + 1))
