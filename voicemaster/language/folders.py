"""Finds the files of a language: the built-in ones, then those of the user's own folder."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import ParamSpec, TypeVar

from voicemaster.language.own_folder import survey
from voicemaster.system import paths
from voicemaster.system.errors import BadInput

Arguments = ParamSpec("Arguments")
Loaded = TypeVar("Loaded")

# Each misplaced file that a loader has been given, with the mistake that it found there.
_misplaced: dict[Path, BadInput | None] = {}


def root() -> Path:
    return paths.data_dir() / "lines"


def built_in(language: str, pattern: str) -> list[Path]:
    found = (root() / language).glob(pattern)
    return sorted(path for path in found if not path.name.startswith("."))


def users(language: str, own: Path | None, pattern: str) -> list[Path]:
    """`pattern` is as the built-in folder has it: "phrases.toml", "say/*.toml".

    Misplaced files come first, so that those in their place have the last word.
    """
    if own is None:
        return []
    found = [file for file in survey(own, root() / language).files if file.kind == pattern]
    misplaced = [file.path for file in found if not file.in_place]
    return [
        *(path for path in misplaced if _misplaced.setdefault(path, None) is None),
        *(file.path for file in found if file.in_place),
    ]


def forgiving(load: Callable[Arguments, Loaded]) -> Callable[Arguments, Loaded]:
    """Load again without a misplaced file that has a mistake: it may be a forgotten draft."""

    @wraps(load)
    def load_the_rest(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Loaded:
        while True:
            try:
                return load(*args, **kwargs)
            except BadInput as error:
                path = Path(error.thing)
                if path not in _misplaced or _misplaced[path]:
                    raise
                _misplaced[path] = error

    return load_the_rest


def unread(language: str, own: Path | None) -> list[BadInput]:
    """What the user's folder holds in vain. Ask after loading, which finds some of it."""
    if own is None:
        return []
    found = survey(own, root() / language)
    return found.unread + [error for file in found.files if (error := _misplaced.get(file.path))]
