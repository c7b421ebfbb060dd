"""The state folder's files: their names, and its lock."""

import contextlib
import os
import re
from datetime import UTC, datetime
from pathlib import Path

import filelock

from voicemaster.system import writing
from voicemaster.system.errors import BadInput

CURRENT = "current.jsonl"
LENGTHS = "lengths.json"
# By name, since the state folder may be one that holds other things too.
_HERS = [
    *(CURRENT, LENGTHS, "games/*.jsonl", "damaged/*", "evening.json"),
    *("misses.tsv", "preferences.json", "voices.json", "web-address", "web-chairs", "web-secret"),
]
_STAMP = "%Y%m%d%H%M%S"
_SHELVED = re.compile(r"([0-9]{14})-([0-9]+)")


class FolderLock:
    """The lock on a folder, which is gone once the folder is removed or its disk replugged."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "lock"
        self._lock = filelock.FileLock(self._path, timeout=0, thread_local=False)
        self._locked: os.stat_result | None = None

    @property
    def held(self) -> bool:
        try:
            return bool(self._locked and os.path.samestat(self._locked, self._path.stat()))
        except OSError:
            return False

    def take(self) -> None:
        """Raises BadInput if another copy has the folder, and OSError if its disk refuses."""
        self.release()
        folder = self._path.parent
        writing.make_folder(folder)
        try:
            self._lock.acquire()
        except filelock.Timeout:
            cause = "another voicemaster is already using this folder"
            raise BadInput(folder, cause, "Stop it, or choose another --state-dir.") from None
        self._locked = self._path.stat()

    def release(self) -> None:
        self._locked = None
        with contextlib.suppress(OSError):  # its disk may be gone
            self._lock.release(force=True)


def make_private(folder: Path) -> None:
    """Earlier releases, and copies from a backup, leave her files open to every user."""
    writing.make_private(path for pattern in _HERS for path in folder.glob(pattern))


def shelved(folder: Path) -> list[Path]:
    """The earlier games, in the order in which they were left."""
    return sorted(folder.glob("games/*.jsonl"), key=order)


def order(shelf: Path) -> tuple[str, int, str]:
    return *_place(shelf), shelf.name


def next_shelf(folder: Path, now: float) -> Path:
    """A name that sorts last, even if the clock has gone back."""
    stamp = datetime.fromtimestamp(now, UTC).strftime(_STAMP)
    stamp, count = max((stamp, 0), *map(_place, shelved(folder)), ("", 0))
    return folder / "games" / f"{stamp}-{count + 1:03}.jsonl"


def left_since(shelf: Path, time: float) -> bool:
    return _place(shelf)[0] >= datetime.fromtimestamp(max(time, 0), UTC).strftime(_STAMP)


def _place(shelf: Path) -> tuple[str, int]:
    """A file that a user has named comes before all of hers."""
    named = _SHELVED.fullmatch(shelf.stem)
    return (named[1], int(named[2])) if named else ("", 0)
