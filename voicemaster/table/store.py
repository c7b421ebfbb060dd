"""The present game and those that were left. They live in memory, and the disk follows as it can.

Invariants:
- No file is overwritten or deleted unless it is an earlier state of a game held here, or nothing
  was played in it. Whatever else turns up as the current game is shelved or set aside.
- `save` may fail at any point, and does the rest when it is called again.
"""

import contextlib
from pathlib import Path

from voicemaster.rules.cards import FACTIONS, Faction
from voicemaster.system import writing
from voicemaster.system.clock import SteadyClock
from voicemaster.system.errors import BadInput, unusable
from voicemaster.system.files import is_there
from voicemaster.table import folder as files
from voicemaster.table import journal, shelf
from voicemaster.table.folder import CURRENT as CURRENT
from voicemaster.table.journal import Journal
from voicemaster.table.records import Record, Rename, Setup
from voicemaster.table.saved import EVENING_GAP, Saved, evening_start
from voicemaster.table.shelf import Damage
from voicemaster.table.table import Table


class Store:
    """With no `folder` nothing is written, and all the rest works as long as the process lasts."""

    def __init__(self, folder: Path | None, clock: SteadyClock | None = None) -> None:
        self.folder = folder
        self.behind = False  # something that was played is not on disk
        self.trouble: BadInput | None = None  # why, with the remedy
        self.set_aside: Path | None = None  # where a damaged file went
        self.damage: list[Damage] = []  # found in earlier games, until the table is told
        self.clock = clock or SteadyClock()
        self._lock = files.FolderLock(folder) if folder else None
        self._game = Saved(b"")
        self._table: Table | None = None
        self._left: list[Saved] = []  # the latest last
        self._unread: list[Path] = []  # games that were left before those
        self._lengths: shelf.Lengths = {}  # of those
        self._unreadable: dict[Path, Damage] = {}
        self._on_disk: int | None = None  # bytes of `_game.data`, while all else is in order

    def open(self) -> Journal:
        """Take the folder, and read the last game. Raises BadInput if it is not ours to take."""
        if not (self.folder and self._lock):
            return Journal(None)
        try:
            if is_there(self.folder) and not self.folder.is_dir():
                remedy = "Choose another --state-dir."
                raise BadInput(self.folder, "is a file, not a folder", remedy)
            with contextlib.suppress(OSError):  # a read-only disk shows at the first move
                self._lock.take()
            files.make_private(self.folder)
            self._unread, self._lengths = files.shelved(self.folder), shelf.lengths(self.folder)
            data = _read(self.folder / CURRENT)
            found = Journal(None) if data is None else journal.parse(data, self.folder / CURRENT)
        except (OSError, BadInput) as error:
            self.close()
            raise (unusable(error) if isinstance(error, OSError) else error) from None
        if found.table:
            self._game, self._table = _saved(found, data)
        self._read_last()  # now, while the disk is there
        if found.fault:
            self.save()
        return found

    def begin(self, setup: Setup, first: Record) -> None:
        """Shelve the present game, if anything was played. The new one is written at a change."""
        self._leave()
        self._game, self._table = Saved.of(setup, [self._stamped(first)])
        self._game.changed = self._game.swapped
        self.save()

    def append(self, record: Record) -> bool:
        """Whether the record is now safely on disk."""
        assert self._table is not None
        if not isinstance(record, Rename):
            self.clock.hold()
        self._table = self._game.add(self._table, self._stamped(record), self.clock())
        return self.save()

    @property
    def just_swapped(self) -> bool:
        return self._game.swapped and not self._game.played

    @property
    def has_last(self) -> bool:
        self._read_last()
        return bool(self._left)

    def reopen_last(self) -> Journal:
        """Swap the present game for the one left last. With none, `table` is None."""
        if not self.has_last:
            self.damage += self._unreadable.values()
            return Journal(None)
        last = self._left.pop()
        self.damage += [
            damage._replace(game="last")
            for path, damage in self._unreadable.items()
            if last.shelf and files.order(path) > files.order(last.shelf)
        ]
        self._leave()
        found = journal.parse(last.data, "the last game")
        damage, last.shelved, last.damage = last.damage, False, None
        self._game, self._table = last, found.table
        if self.save() and damage and self.set_aside:
            problem = BadInput(self.set_aside, damage.problem.cause, damage.problem.remedy)
            damage = damage._replace(problem=problem)
        self.damage += [damage._replace(game="last")] if damage else []
        return found

    def evening(self) -> dict[Faction, int]:
        """The games that each colour has won since the table sat down."""
        winners = [winner for winner, _ in self.wins()]
        return {faction: winners.count(faction) for faction in FACTIONS}

    def wins(self) -> list[tuple[Faction, Faction | None]]:
        """The winner of each of those games, and the side that the computer played."""
        now = self.clock()
        while True:
            games = [*self._left, self._game]
            start = evening_start(games, now)
            if not (self._unread and files.left_since(self._unread[-1], start - EVENING_GAP)):
                break
            self._read_earlier()
        teams = max((at for at, game in enumerate(games) if game.swapped), default=0)
        wins = [(*game.won, game.computer) for game in games[teams:] if game.won]
        # A win that lies far ahead was stamped by a wrong clock.
        return [
            (winner, computer) for winner, at, computer in wins if start <= at < now + EVENING_GAP
        ]

    def save(self) -> bool:
        """Bring the disk up to date, and tell whether it is. If it was, this only looks."""
        if not (self.folder and self._lock):
            return True
        try:
            if not self._extend(self.folder / CURRENT, self._lock):
                self._put_in_order(self.folder, self._lock)
            self.trouble = None
        except (OSError, BadInput) as error:
            self._on_disk = None
            self.trouble = unusable(error, self.folder) if isinstance(error, OSError) else error
        unmoved = self._game.shelf or not all(game.shelved for game in self._left)
        self.behind = bool(self.trouble and (self._game.changed or unmoved))
        return not self.behind

    def close(self) -> None:
        """Try once more if she was behind, and let go of the folder."""
        if self.behind:
            self.save()
        if self._lock:
            self._lock.release()

    def _stamped(self, record: Record) -> Record:
        return record.model_copy(update={"at": int(self.clock.wall())})

    def _leave(self) -> None:
        if self._game.played:
            self._left.append(self._game)
        self._on_disk = None

    def _read_last(self) -> None:
        while self._unread and not self._left:
            self._read_earlier()

    def _read_earlier(self) -> None:
        path, data, found, damage = shelf.read(self._unread.pop(), self._lengths)
        if found.table and found.table.steps:
            game, _ = _saved(found, data)
            game.shelf, game.shelved, game.damage = path, True, damage
            self._left.insert(0, game)
        elif damage:
            damage = self._unreadable[path] = damage._replace(turn=None)
        self.damage += [damage] if damage else []

    def _extend(self, current: Path, lock: files.FolderLock) -> bool:
        """The usual case: the file is as we left it, and lacks at most the latest record."""
        size, data = self._on_disk, self._game.data
        if size is None or not (lock.held and is_there(current) and current.stat().st_size == size):
            return False
        if size < len(data):
            writing.append(current, data[size:])
        self._on_disk = len(data)
        return True

    def _put_in_order(self, folder: Path, lock: files.FolderLock) -> None:
        current, game = folder / CURRENT, self._game
        if not lock.held:
            lock.take()
            held = {one.shelf for one in (*self._left, game)}
            self._unread = [path for path in files.shelved(folder) if path not in held]
        for left in self._left:
            if not (left.shelved and left.shelf and is_there(left.shelf)):
                self._shelve(folder, left)
        self._clear(folder)
        if game.shelf and is_there(game.shelf):
            writing.move(game.shelf, current)
            self._clear(folder)
        game.shelf, data = None, _read(current)
        if (game.played or game.changed) and not game.is_in(data):
            writing.replace(current, data := game.data)
        self._on_disk = len(game.data) if data == game.data else None

    def _shelve(self, folder: Path, game: Saved) -> None:
        """By renaming a file of it where there is one, which even a full disk allows."""
        place = game.shelf if game.shelved else None
        place = place or files.next_shelf(folder, self.clock.wall())
        for source in filter(None, (game.shelf, folder / CURRENT)):
            if (data := _read(source)) and game.owns(data):
                writing.move(source, place)
                break
        game.shelf, game.shelved = place, False
        if not game.is_in(_read(place)):
            writing.replace(place, game.data)
        game.shelved = True
        shelf.note_length(folder, place, game.started, game.records)

    def _clear(self, folder: Path) -> None:
        """Move the current file out of the way, unless it is the present game's."""
        current = folder / CURRENT
        data = _read(current)
        if data is None or self._game.owns(data):
            return
        found = journal.parse(data, current)
        if found.fault == "damaged" or data == self._game.damaged:
            self.set_aside = writing.set_aside(current, "game")
            self._game.damaged = None if data == self._game.damaged else self._game.damaged
        elif found.table and found.table.steps and not any(one.owns(data) for one in self._left):
            writing.move(current, place := files.next_shelf(folder, self.clock.wall()))
            self._unread.append(place)
        else:
            current.unlink()


def saved_games(folder: Path) -> list[Path]:
    """In the order in which they were left, and the present one last. They need no lock."""
    current = folder / CURRENT
    _, _, found, damage = shelf.read(current, {})
    listed = is_there(current) if damage else bool(found.table and found.table.steps)
    return files.shelved(folder) + [current] * listed


def _read(path: Path) -> bytes | None:
    try:
        return journal.load(path)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError:
        path.stat()  # this raises if the fault is the folder's
        return b""  # so the file counts as damaged


def _saved(found: Journal, data: bytes | None) -> tuple[Saved, Table]:
    assert found.table is not None
    game, table = Saved.of(found.table.setup, found.records)
    if found.fault == "damaged":  # it holds more than could be read, so it is not ours to replace
        game.damaged = data
    else:
        game.found = data
    game.changed = bool(found.fault)
    return game, table
