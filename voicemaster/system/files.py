"""Reads text and TOML files as people really save them."""

import math
import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

import charset_normalizer

from voicemaster.system.errors import BadInput

MAX_BYTES = 1_000_000
_ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]  # any bytes fit the last


def decode(data: bytes) -> str:
    """Take UTF-8, with or without a mark, and the UTF-16 and "ANSI" that Notepad writes."""
    # Too small a sample to judge by, so the first encoding that fits wins. Given more, the
    # library takes UTF-8 that is thick with brackets, as phrases are, for cp1252.
    readings = charset_normalizer.from_bytes(
        data,
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        cp_isolation=_ENCODINGS,
        preemptive_behaviour=False,
    )
    return unicodedata.normalize("NFC", re.sub(r"\r+\n?", "\n", str(readings.best())))


def is_there(path: Path) -> bool:
    """Raises OSError for a folder that cannot be entered, which `exists` hides from Python 3.14."""
    try:
        path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return False
    return True


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        cause = f"cannot be read ({error.strerror})"
        raise BadInput(path, cause, "Check the path and its permissions.") from None
    if len(data) > MAX_BYTES:
        raise BadInput(path, "is larger than 1 MB", "Check that it is the right file.")
    return decode(data)


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        remedy = (
            "Correct that line. Text goes in straight quotes, a Windows path in 'single' ones. "
            "If it looks right, type its spaces again: one may be a no-break space."
        )
        raise BadInput(path, f"is not valid TOML: {error}", remedy) from None
    except (RecursionError, ValueError):
        raise BadInput(path, "is not valid TOML", "Check that it is the right file.") from None


def nearest(word: str, choices: list[str]) -> str:
    """The choice that a mistyped name most resembles."""
    from rapidfuzz import fuzz

    def likeness(choice: str) -> float:
        leaves = (name.rpartition(".")[2].lower() for name in (word, choice))
        return fuzz.ratio(word.lower(), choice) + 2 * fuzz.ratio(*leaves)

    return max(choices, key=likeness)


def merge(into: dict[str, Any], layer: dict[str, Any]) -> None:
    """Lay one TOML document over another, table by table."""
    for key, value in layer.items():
        if isinstance(value, dict) and isinstance(into.setdefault(key, {}), dict):
            merge(into[key], value)
        else:
            into[key] = value
