"""The journal's format: one checksummed JSON object a line. See docs/saved-games.md."""

import json
import zlib
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pydantic import TypeAdapter

from voicemaster.rules.cards import MEMBERS, Faction
from voicemaster.system.errors import BadInput
from voicemaster.system.files import decode
from voicemaster.table.records import Record, Setup, Stored
from voicemaster.table.table import Table, replay, set_up

VERSION = 3
MAX_BYTES = 20_000_000  # some 200,000 moves

Fault = Literal["torn", "damaged"]


class Journal(NamedTuple):
    """As much of a file as could be read and replayed."""

    table: Table | None
    records: tuple[Record, ...] = ()
    fault: Fault | None = None


def header_line(setup: Setup) -> bytes:
    return _line(setup, version=VERSION)


def record_line(record: Record) -> bytes:
    return _line(record)


def read(path: Path) -> Journal:
    """Raises OSError if the file cannot be opened, and BadInput if a newer release wrote it."""
    return parse(load(path), path)


def load(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_BYTES)


def parse(data: bytes, source: object) -> Journal:
    lines = decode(data).split("\n")
    table: Table | None = None
    records: list[Record] = []
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            if table is None:
                table = set_up(_setup(line, source))
            else:
                record = _records().validate_python(_checked(json.loads(line)))
                table, _ = replay(table, record)
                records.append(record)
        except (ValueError, LookupError, TypeError, RecursionError):
            # Only a write that was cut short leaves a last line with no end.
            torn = table is not None and number == len(lines) and len(data) < MAX_BYTES
            return Journal(table, tuple(records), "torn" if torn else "damaged")
    return Journal(table, tuple(records), None if table else "damaged")


def _setup(line: str, source: object) -> Setup:
    fields = json.loads(line)
    version = fields.get("version") if isinstance(fields, dict) else None
    # Before the checksum, which a newer format may work out differently.
    if isinstance(version, int | float) and version > VERSION:
        cause = f"was saved by a newer release (format {version}; this one reads up to {VERSION})"
        remedy = "Upgrade voicemaster, or choose another --state-dir. The file was left as it is."
        raise BadInput(source, cause, remedy)
    fields = _checked(fields)
    return Setup.model_validate(_from_version_1(fields) if fields.pop("version") == 1 else fields)


def _from_version_1(fields: dict[str, Any]) -> dict[str, Any]:
    """She dealt only for the computer, which took a faction. The records read as they are."""
    if computer := fields.pop("computer", None):
        chairs = MEMBERS[Faction(computer["faction"])]
        kept = {key: computer[key] for key in ("seed", "stack", "strength")}
        fields["dealer"] = kept | {"computer": chairs}
    return fields


@cache
def _records() -> TypeAdapter[Record]:
    return TypeAdapter(Record)


def _line(stored: Stored, **first: int) -> bytes:
    fields = first | stored.model_dump(mode="json", exclude_none=True)
    return json.dumps(fields | {"crc": _crc(fields)}).encode() + b"\n"


def _checked(fields: Any) -> dict[str, Any]:
    if not isinstance(fields, dict) or fields.pop("crc", None) != _crc(fields):
        raise ValueError("wrong checksum")
    return fields


def _crc(fields: dict[str, Any]) -> str:
    return f"{zlib.crc32(json.dumps(fields, sort_keys=True).encode()):08x}"
