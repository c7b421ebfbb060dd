"""Reads the games that were left, and finds the damage that their checksums cannot show.

A journal cut at the end of a line is still a valid journal, so each one's length is noted apart.
"""

import contextlib
import json
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import TypeAdapter

from voicemaster.system import writing
from voicemaster.system.errors import BadInput, unusable
from voicemaster.system.files import read_text
from voicemaster.table import journal
from voicemaster.table.folder import CURRENT, LENGTHS
from voicemaster.table.journal import Journal

Lengths = dict[str, tuple[str, int]]  # by file name: when the game began, and its records


class Damage(NamedTuple):
    game: Literal["earlier", "last"]  # "last" if the table has just asked for it
    turn: int | None  # as far as it can be read, if at all
    problem: BadInput


class Shelved(NamedTuple):
    path: Path
    data: bytes
    journal: Journal
    damage: Damage | None


def read(path: Path, lengths: Lengths) -> Shelved:
    try:
        found = journal.parse(data := journal.load(path), path)
    except (OSError, BadInput) as error:
        problem = unusable(error, path) if isinstance(error, OSError) else error
        return Shelved(path, b"", Journal(None), Damage("earlier", None, problem))
    if found.table is None:
        problem = BadInput(path, "is damaged beyond reading", "Restore it from a backup.")
        return Shelved(path, data, found, Damage("earlier", None, problem))
    started, records = lengths.get(path.name, ("", 0))
    if not (found.fault or (started == found.table.setup.started and len(found.records) < records)):
        return Shelved(path, data, found, None)
    turn = found.table.position.game.state.turn
    cause = f"is damaged: it can be read as far as turn {turn}, and the rest is lost"
    problem = BadInput(path, cause, "Restore it from a backup, or play on from there.")
    # A power cut tears only the present game. Here, any amount may be missing.
    fault = found.fault if path.name == CURRENT else "damaged"
    return Shelved(path, data, found._replace(fault=fault), Damage("earlier", turn, problem))


def lengths(folder: Path) -> Lengths:
    try:
        return TypeAdapter(Lengths).validate_json(read_text(folder / LENGTHS))
    except (BadInput, ValueError):
        return {}


def note_length(folder: Path, shelf: Path, started: str, records: int) -> None:
    """A full disk may refuse this note, and the game is shelved all the same."""
    with contextlib.suppress(OSError):
        noted = lengths(folder) | {shelf.name: (started, records)}
        writing.replace(folder / LENGTHS, json.dumps(noted).encode())
