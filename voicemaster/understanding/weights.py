"""Keeps the classifier's weights in the cache folder, and has them fitted when they are missing."""

import hashlib
import sys
import threading
from functools import lru_cache
from pathlib import Path

import platformdirs

from voicemaster.language.intents import INTENTS
from voicemaster.system import writing
from voicemaster.system.streams import warn
from voicemaster.understanding.phrases import Phrasebook

KEPT = 6  # sets of weights for one language: a user may switch between folders of lines
_CODE = ("examples", "features", "fitting", "labels", "lexicon", "phrases", "templates", "tokens")

under_way: set[Phrasebook] = set()


def prepare(phrases: Phrasebook) -> None:
    """Fit now, if that must be done, rather than in the middle of a game."""
    if not _path(phrases).is_file():
        fetch(phrases)


def prepare_aside(phrases: Phrasebook) -> None:
    """The same, while play goes on with the set phrases."""

    def work() -> None:
        try:
            prepare(phrases)
        finally:
            under_way.discard(phrases)

    if not _path(phrases).is_file():
        under_way.add(phrases)
        threading.Thread(target=work, name="fitting", daemon=True).start()


def fetch(phrases: Phrasebook) -> bytes:
    """Empty if they cannot be fitted, which she has then said."""
    try:
        return _path(phrases).read_bytes()
    except OSError:
        return refit(phrases)


@lru_cache(maxsize=2)  # for when they cannot be stored
def refit(phrases: Phrasebook) -> bytes:
    import pickle
    import subprocess

    book = pickle.dumps((phrases.language, phrases.files, phrases.example_paths))
    command = [sys.executable, "-P", "-m", f"{__package__}.fitting"]
    child = subprocess.run(command, input=book, stdout=subprocess.PIPE, check=False)
    if child.returncode:
        warn("The examples could not be learned, so only set phrases count. Restart to try again.")
        return b""
    path = _path(phrases)
    try:
        _store(path, child.stdout, phrases.language)
    except OSError as error:
        cause = f"{path.parent}: cannot be written ({error.strerror})"
        warn(f"{cause}. Until it can, the examples are learned again at each start.")
    return child.stdout


def _store(path: Path, weights: bytes, language: str) -> None:
    writing.replace(path, weights)
    by_age = sorted(path.parent.glob(f"{language}-*.npz"), key=lambda one: one.stat().st_mtime)
    for old in by_age[:-KEPT]:
        if old != path:  # a Pi has no clock, so the newest may look old
            old.unlink(missing_ok=True)


@lru_cache(maxsize=8)
def _path(phrases: Phrasebook) -> Path:
    """Named after all that goes into them."""
    code = [Path(__file__).with_name(f"{name}.py") for name in _CODE]
    digest = hashlib.sha256(repr(INTENTS).encode())
    for file in (*code, *(one.path for one in phrases.files), *phrases.example_paths):
        digest.update(file.read_bytes())
    folder = platformdirs.user_cache_path("voicemaster", appauthor=False) / "examples"
    return folder / f"{phrases.language}-{digest.hexdigest()[:20]}.npz"
