"""What the saved games tell without being replayed."""

import contextlib
import json
from pathlib import Path

from voicemaster.table import journal
from voicemaster.table.folder import CURRENT, shelved

LATEST = 200  # games


def names(folder: Path) -> tuple[str, ...]:
    """The people who have played here. `history` reports the files that cannot be read."""
    found: set[str] = set()
    for path in (*shelved(folder)[-LATEST:], folder / CURRENT):
        with contextlib.suppress(OSError, ValueError, LookupError, AttributeError):
            for line in journal.load(path).splitlines():
                if b'"names"' in line:
                    found.update(map(str, json.loads(line)["names"].values()))
    return tuple(sorted(found))
