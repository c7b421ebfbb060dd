"""Sentences that were addressed to her and not understood, kept as text in the state folder."""

import contextlib
from pathlib import Path
from typing import NamedTuple

from voicemaster.system import writing
from voicemaster.system.errors import BadInput
from voicemaster.system.files import is_there, read_text

FILE = "misses.tsv"
KEPT, LONGEST = 300, 300  # sentences; characters of each


class Miss(NamedTuple):
    language: str
    prompt: str
    sentence: str


def read(folder: Path) -> list[Miss]:
    """Oldest first."""
    text = read_text(folder / FILE) if is_there(folder / FILE) else ""
    rows = (line.split("\t", 2) for line in text.split("\n"))
    return [Miss(*row) for row in rows if len(row) == len(Miss._fields)]


def note(folder: Path, miss: Miss) -> None:
    """A disk that fails is the saved game's to report."""
    miss = miss._replace(sentence=" ".join(miss.sentence.split())[:LONGEST])
    with contextlib.suppress(OSError, BadInput):
        kept = [*(one for one in read(folder) if one != miss), miss][-KEPT:]
        text = "".join("\t".join(one) + "\n" for one in kept)
        writing.replace(folder / FILE, text.encode(errors="replace"))
