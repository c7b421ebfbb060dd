"""The last game, the evening, and a state folder that fails for real."""

import shutil
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random

import pytest

from tests.support.games import BLUE, RED
from tests.table.playing import NO_CARDS, Game
from voicemaster.system.clock import SteadyClock
from voicemaster.system.errors import BadInput
from voicemaster.table import journal
from voicemaster.table.store import CURRENT, Store, saved_games

HOUR = 3600
SAVED = Path(__file__).parent / "saved"


class Box:
    """A state folder and a clock. Each `start` is a new process."""

    def __init__(self, folder):
        self.folder, self.now, self.store = folder, 1_800_000_000, None
        self.jump = 0  # of the date alone

    def start(self):
        self.stop()
        self.store = Store(self.folder, SteadyClock(lambda: self.now + self.jump, lambda: self.now))
        return self.store.open()

    def stop(self):
        if self.store:
            self.store.close()

    def play(self, moves="", *seating, **options):
        return Game(*seating, store=self.store, **options).do(moves)

    def on_disk(self):
        return [journal.read(path).table for path in saved_games(self.folder)]


@pytest.fixture
def box(tmp_path):
    box = Box(tmp_path / "state")
    box.start()
    yield box
    box.stop()


@contextmanager
def mounted(place, *how):
    place.mkdir(exist_ok=True)
    if not shutil.which("mount") or subprocess.run(["mount", *how, place]).returncode:
        pytest.skip("needs the right to mount a file system")
    try:
        yield place
    finally:
        subprocess.run(["umount", "--lazy", place], check=True)


@pytest.fixture
def small(tmp_path):
    """A box on a disk of 64 kB."""
    with mounted(tmp_path / "disk", "-t", "tmpfs", "-o", "size=64k", "tmpfs") as disk:
        box = Box(disk / "state")
        box.start()
        yield box
        box.stop()


def fill(box):
    filler = box.folder.parent / "filler"
    with suppress(OSError):
        filler.write_bytes(bytes(100_000))
    return filler


@pytest.mark.parametrize("restarts", [False, True])
def test_the_last_game_is_the_one_most_recently_left(box, restarts):
    won = box.play("concede:red").table
    dealt = box.play("card:weapons name:uk:Ann capture", NO_CARDS).table
    real = box.play("pass").table
    for expected in (dealt, real, dealt):
        box.now -= HOUR  # a box with no clock of its own may wake in the past
        if restarts:
            box.start()
        assert box.store.reopen_last().table == expected
    assert box.on_disk() == [won, real, dealt]


def test_a_game_in_which_nothing_was_played_is_not_kept(box):
    assert (box.store.has_last, box.store.reopen_last().table) == (False, None)
    first = box.play("capture").table
    box.play("name:uk:Ann pass undo")
    assert box.on_disk() == [first]
    assert box.store.reopen_last().table == first
    assert (box.store.has_last, box.on_disk()) == (False, [first])


def test_names_and_chairs_last_through_a_restart_before_the_first_move(box):
    seated = box.play("name:uk:Ann chair:cuba:computer", NO_CARDS).table
    assert box.start().table == seated


def test_a_won_game_stays_current(box):
    won = box.play("concede:red").table
    assert box.start().table == box.start().table == won


def test_with_no_folder_all_but_saving_works():
    box = Box(None)
    box.start()
    won = box.play("concede:red").table
    box.play("pass")
    assert (box.store.evening(), box.store.behind) == ({RED: 0, BLUE: 1}, False)
    assert box.store.reopen_last().table == won


def test_an_unreadable_earlier_game_is_passed_over_and_a_damaged_one_is_kept_whole(box):
    game = box.play("capture")
    kept = game.table
    game.do("card:files lie")
    box.play()
    (shelf,) = saved_games(box.folder)
    shelf.write_bytes(damaged := shelf.read_bytes().replace(b"card:files", b"card:filez"))
    shelf.with_name("29990101000000-001.jsonl").write_text('{"version": 99}\n')
    box.start()
    assert box.store.reopen_last().table == kept
    assert (box.store.set_aside.read_bytes(), box.start().table) == (damaged, kept)


@pytest.mark.parametrize("path", sorted(SAVED.glob("version-1-*.jsonl")), ids=lambda one: one.stem)
@pytest.mark.parametrize("place", [CURRENT, "games/20261225045013-001.jsonl"])
def test_a_version_1_game_is_rewritten_only_when_it_is_played_on(box, path, place):
    (box.folder / "games").mkdir()
    shutil.copy(path, box.folder / place)
    found = box.start()
    found = found if found.table else box.store.reopen_last()
    assert box.store.save()
    assert (box.folder / CURRENT).read_bytes() == path.read_bytes()
    game = Game.taken_up(found, box.store).do("undo name:ussr:Ann")
    assert len(list(game.wander(Random(1), ["undo"], 12))) == 12
    assert (box.folder / CURRENT).read_bytes().startswith(b'{"version": %d' % journal.VERSION)
    assert box.on_disk() == [game.table]


def test_the_evening_counts_wins_and_takes_back_one_that_is_undone(box):
    box.play("concede:red")
    box.play("pass")
    game = box.play("concede:blue")
    assert box.store.evening() == {RED: 1, BLUE: 1}
    game.do("undo")
    assert box.store.evening() == {RED: 0, BLUE: 1}
    box.start()
    assert box.store.evening() == {RED: 0, BLUE: 1}
    box.store.reopen_last()
    box.play()
    box.store.reopen_last()
    assert box.store.evening() == {RED: 0, BLUE: 1}


@pytest.mark.parametrize("restarts", [False, True])
def test_six_hours_without_a_move_end_an_evening(box, restarts):
    def wait(seconds):
        box.now += seconds
        if restarts:
            box.start()
        return box.store.evening()[BLUE]

    box.play("concede:red")
    assert wait(5 * HOUR) == 1
    box.play("pass")  # any move keeps it going
    assert wait(5 * HOUR) == 1
    box.play("concede:red")
    assert wait(5 * HOUR) == 2
    box.play("name:uk:Ann")  # neither a deal nor a name is a move
    assert (wait(HOUR - 1), wait(1)) == (2, 0)
    box.store.reopen_last()
    assert wait(0) == 0
    box.play("concede:red")
    assert wait(0) == 1


@pytest.mark.parametrize("jump", [7 * 24 * HOUR, -7 * 24 * HOUR])
def test_a_date_that_jumps_in_mid_evening_changes_nothing(box, jump):
    box.play("concede:red")
    box.jump = jump
    assert box.store.evening()[BLUE] == 1
    box.play("concede:red")
    box.now += 5 * HOUR
    assert box.store.evening()[BLUE] == 2
    box.now += HOUR
    assert box.store.evening()[BLUE] == 0


def test_a_box_that_wakes_with_last_weeks_date_drops_last_weeks_tally(box):
    box.play("concede:red")
    box.start()
    box.play("name:uk:Ann")
    box.jump = 7 * 24 * HOUR
    assert box.store.evening()[BLUE] == 0


def test_a_start_reads_only_the_games_of_the_evening(box, monkeypatch):
    for _ in range(5):
        box.play("concede:red")
        box.now += 24 * HOUR
    box.start()
    read, load = [], journal.load
    monkeypatch.setattr(journal, "load", lambda path: read.append(path) or load(path))
    assert (box.store.evening(), read) == ({RED: 0, BLUE: 0}, [])


@pytest.mark.parametrize("catch_up", ["save", "close"])
def test_each_time_the_disk_fills_she_knows_and_catches_up(small, catch_up):
    game = small.play("pass")
    for _ in range(2):
        filler = fill(small)
        game.do("undo pass " * 40)  # past the end of the file's last block
        assert small.store.behind and "Free some space" in str(small.store.trouble)
        assert not small.store.save()
        filler.unlink()
        getattr(small.store, catch_up)()
        assert (small.store.behind, small.on_disk()) == (False, [game.table])


def test_games_are_left_and_reopened_on_a_full_disk(small):
    first = small.play("pass")
    filler = fill(small)
    first.do("undo pass " * 40)
    second = small.play("concede:red").table
    small.play()
    assert small.store.behind
    assert small.store.reopen_last().table == second
    assert small.store.reopen_last().table == first.table
    assert small.store.evening()[BLUE] == 1
    filler.unlink()
    assert small.store.save()
    assert small.on_disk() == [second, first.table]
    assert {path.suffix for path in small.folder.rglob("*.*")} == {".jsonl", ".json"}


def test_the_last_game_comes_back_after_its_folder_is_gone(box):
    first = box.play("pass").table
    box.play("capture")
    box.start()
    shutil.rmtree(box.folder)
    assert box.store.reopen_last().table == first


def test_a_disk_that_is_read_only_at_the_start_is_taken_later(small):
    earlier = small.play("capture").table
    small.stop()
    subprocess.run(["mount", "-o", "remount,ro", small.folder.parent], check=True)
    assert (small.start().table, small.store.behind) == (earlier, False)
    game = small.play("pass")
    assert small.store.behind
    subprocess.run(["mount", "-o", "remount,rw", small.folder.parent], check=True)
    assert (small.store.save(), small.on_disk()) == (True, [earlier, game.table])


@pytest.mark.parametrize("lost", ["", CURRENT, "lock"])
@pytest.mark.parametrize("moves", ["", "card:files"])
def test_what_is_removed_is_made_again_and_locked(box, lost, moves):
    earlier = box.play("pass").table
    game = box.play("capture")
    (box.folder / lost).unlink() if lost else shutil.rmtree(box.folder)
    assert game.do(moves).store.save()
    assert box.on_disk() == [earlier, game.table]
    with pytest.raises(BadInput, match="already using"):
        Store(box.folder).open()


def test_a_stick_that_is_pulled_and_replugged_gets_every_game(tmp_path):
    stick, slot = tmp_path / "stick", tmp_path / "slot"
    stick.mkdir()
    box = Box(slot / "state")
    with mounted(slot, "--bind", stick):
        box.start()
        first = box.play("capture")
    first.do("card:files")
    second = box.play("pass")
    with mounted(slot, "--bind", stick):
        assert box.store.save()
        assert box.on_disk() == [first.table, second.table]
        with pytest.raises(BadInput, match="already using"):
            Store(box.folder).open()
        box.stop()


OTHER_COPY = """
import sys
from pathlib import Path
from tests.table.playing import Game
from voicemaster.table.store import Store
store = Store(Path(sys.argv[1]))
store.open()
Game(store=store).do("denounce")
print(flush=True)
sys.stdin.read()
"""


def test_a_copy_that_took_the_folder_meanwhile_is_never_written_over(box):
    game = box.play("capture")
    shutil.rmtree(box.folder)
    command, pipes = [sys.executable, "-c", OTHER_COPY, box.folder], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipes, stdout=pipes, cwd=SAVED.parents[2]) as other:
        other.stdout.readline()
        (theirs,) = box.on_disk()
        game.do("card:files")
        assert box.store.behind and "already using" in str(box.store.trouble)
        assert box.on_disk() == [theirs]
    assert box.store.save()
    assert box.on_disk() == [theirs, game.table]


def test_no_order_of_faults_loses_or_doubles_a_game(tmp_path):
    for seed in range(12):
        rng, box = Random(seed), Box(tmp_path / str(seed) / "state")
        away = box.folder.with_name("away")
        box.start()
        game, left = box.play(), []
        for number in range(30):
            box.now += 1
            action = rng.choice(["move", "move", "move", "new", "last", "fault", "restart"])
            if action == "move":
                game.do("undo" if game.state.winner else rng.choice(game.legal))
            elif action == "new" or (action == "last" and box.store.has_last):
                expected = left.pop() if action == "last" else None
                left += [game.table] * bool(game.table.steps)
                if expected:
                    game = Game.taken_up(box.store.reopen_last(), box.store)
                    assert game.table == expected
                else:
                    game = box.play(names={"uk": str(number)})
            elif action == "fault" and not away.exists():
                box.folder.rename(away)
                box.folder.touch()
            elif away.exists():
                box.folder.unlink()
                away.rename(box.folder)
            elif action == "restart":
                found = box.start()
                game = Game.taken_up(found, box.store) if found.table else box.play()
        if away.exists():
            box.folder.unlink()
            away.rename(box.folder)
        box.stop()
        assert box.on_disk() == left + [game.table] * bool(game.table.steps), seed
