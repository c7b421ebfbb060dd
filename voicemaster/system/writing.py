"""Writes that survive a power cut."""

import contextlib
import os
from pathlib import Path


def append(path: Path, data: bytes) -> None:
    _write(path, "r+b", data)


def replace(path: Path, data: bytes) -> None:
    """Write beside the file, then swap, so that one of the two survives."""
    draft = path.with_suffix(".new")
    path.parent.mkdir(exist_ok=True)
    try:
        _write(draft, "wb", data)
        move(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def move(source: Path, target: Path) -> None:
    target.parent.mkdir(exist_ok=True)
    source.replace(target)
    # A rename is safe only once its folder is written out. Windows cannot open a folder.
    with contextlib.suppress(OSError):
        descriptor = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _write(path: Path, mode: str, data: bytes) -> None:
    with path.open(mode) as file:
        file.seek(0, os.SEEK_END)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
