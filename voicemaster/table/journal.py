"""The journal's format: one checksummed JSON object a line. See docs/saved-games.md."""

import json
import zlib
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pydantic import TypeAdapter

from voicemaster.errors import BadInput
from voicemaster.files import decode
from voicemaster.table.records import Record, Setup, Stored
from voicemaster.table.table import Table, replay, set_up

VERSION = 1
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
    with path.open("rb") as file:
        data = file.read(MAX_BYTES)
    lines = decode(data).split("\n")
    table: Table | None = None
    records: list[Record] = []
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            if table is None:
                table = set_up(_setup(line, path))
            else:
                record = _records().validate_python(_checked(json.loads(line)))
                table, _ = replay(table, record)
                records.append(record)
        except (ValueError, LookupError, RecursionError):
            # Only a write that was cut short leaves a last line with no end.
            torn = table is not None and number == len(lines) and len(data) < MAX_BYTES
            return Journal(table, tuple(records), "torn" if torn else "damaged")
    return Journal(table, tuple(records), None if table else "damaged")


def _setup(line: str, path: Path) -> Setup:
    fields = json.loads(line)
    version = fields.get("version") if isinstance(fields, dict) else None
    # Before the checksum, which a newer format may work out differently.
    if isinstance(version, int | float) and version > VERSION:
        cause = f"was saved by a newer release (format {version}; this one reads up to {VERSION})"
        remedy = "Upgrade voicemaster, or choose another --state-dir. The file was left as it is."
        raise BadInput(path, cause, remedy)
    fields = _checked(fields)
    del fields["version"]
    return Setup.model_validate(fields)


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
