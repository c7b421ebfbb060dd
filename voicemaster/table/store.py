"""The state folder: the game under way, earlier games, and files set aside."""

import contextlib
import itertools
import os
import re
from collections.abc import Iterator
from pathlib import Path

import filelock

from voicemaster.errors import BadInput
from voicemaster.table import journal
from voicemaster.table.journal import Journal
from voicemaster.table.records import Record, Setup

CURRENT = "current.jsonl"


class Store:
    """Keeps one game on disk. While the disk fails, it remembers, and catches up when it can."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._file = folder / CURRENT
        self._lock = filelock.FileLock(folder / "lock", timeout=0, thread_local=False)
        self._lines: list[bytes] = []
        self._in_step = False  # the file holds exactly `_lines`
        self._ours = True  # the file holds this game or nothing, so it may be replaced
        self._old_name = folder / "games" / "game"
        self._started = ""
        self.set_aside: Path | None = None

    def open(self) -> Journal:
        """Take the folder, and read the last game. Raises BadInput if it is not ours to take."""
        if self.folder.exists() and not self.folder.is_dir():
            raise BadInput(self.folder, "is a file, not a folder", "Choose another --state-dir.")
        with contextlib.suppress(OSError):  # a read-only disk shows at the first move
            self._claim()
        try:
            found = journal.read(self._file)
        except (FileNotFoundError, NotADirectoryError):
            return Journal(None)
        except OSError:
            found = Journal(None, fault="damaged")
        except BadInput:
            self.close()
            raise
        if found.table:
            self._keep(found.table.setup, found.records)
        if found.fault == "damaged":
            self._ours, self._old_name = False, self.folder / "damaged" / "game"
            self.save()
        elif found.fault:
            self.save()
        return found

    def begin(self, setup: Setup, first: Record) -> None:
        """Shelve the last game. The new one is written at its first move."""
        if self._ours and self._file.exists():
            stamp = re.sub(r"\D", "", self._started)[:14] or "game"
            self._ours, self._old_name = False, self.folder / "games" / stamp
        self._keep(setup, (first,))
        with contextlib.suppress(OSError, BadInput):
            self._make_way()

    def append(self, record: Record) -> bool:
        """Whether the record is now safely on disk."""
        self._lines.append(journal.record_line(record))
        if self._in_step:
            self._in_step = False
            with contextlib.suppress(OSError):
                _write(self._file, "r+b", self._lines[-1])
                self._in_step = True
        return self._in_step or self.save()

    def save(self) -> bool:
        """Write the whole game beside the file, then swap it in, so that one of them survives."""
        draft = self._file.with_suffix(".new")
        try:
            self._make_way()
            if self._lines:
                _write(draft, "wb", b"".join(self._lines))
                draft.replace(self._file)
                _sync(self.folder)
                self._in_step = True
        except (OSError, BadInput):
            with contextlib.suppress(OSError):
                draft.unlink()
        return self._in_step

    def close(self) -> None:
        self._lock.release(force=True)

    def _keep(self, setup: Setup, records: tuple[Record, ...]) -> None:
        self._lines = [journal.header_line(setup), *map(journal.record_line, records)]
        self._started, self._in_step = setup.started, False

    def _claim(self) -> None:
        if self._lock.is_locked:
            return
        self.folder.mkdir(parents=True, exist_ok=True)
        try:
            self._lock.acquire()
        except filelock.Timeout:
            cause = "another voicemaster is already using this folder"
            raise BadInput(self.folder, cause, "Stop it, or choose another --state-dir.") from None

    def _make_way(self) -> None:
        self._claim()
        if self._ours:
            return
        if self._file.exists():
            self._old_name.parent.mkdir(exist_ok=True)
            target = next(name for name in _names(self._old_name) if not name.exists())
            self._file.rename(target)
            _sync(target.parent)
            if target.parent.name == "damaged":
                self.set_aside = target
        self._ours = True


def saved_games(folder: Path) -> list[Path]:
    """Oldest first. Reading them needs no lock."""
    current = [folder / CURRENT] if (folder / CURRENT).exists() else []
    return sorted(folder.glob("games/*.jsonl")) + current


def _names(stem: Path) -> Iterator[Path]:
    return (stem.with_name(f"{stem.name}-{count:03}.jsonl") for count in itertools.count(1))


def _write(path: Path, mode: str, data: bytes) -> None:
    with path.open(mode) as file:
        file.seek(0, os.SEEK_END)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _sync(folder: Path) -> None:
    """A rename is safe from a power cut only once its folder is written out."""
    with contextlib.suppress(OSError):  # Windows cannot open a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
