"""Writes that survive a power cut. What she keeps is for its owner's eyes only."""

import contextlib
import itertools
import os
import secrets
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO


def append(path: Path, data: bytes) -> None:
    with path.open("r+b") as file:
        file.seek(0, os.SEEK_END)
        _write(file, data)


def replace(path: Path, data: bytes, *, private: bool = True) -> None:
    """Write beside the file, then swap, so that no reader and no power cut finds half of it.

    Her own files are `private`, and get their folder made. A file that a user asked for is not.
    """
    if private:
        make_folder(path.parent)
    draft = path.with_name(f".{path.name[:50]}.{secrets.token_hex(4)}.new")
    mode = 0o600 if private else 0o666
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            _write(file, data)
        move(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def move(source: Path, target: Path) -> None:
    make_folder(target.parent)
    source.replace(target)
    # A rename is safe only once its folder is written out. Windows cannot open a folder.
    with contextlib.suppress(OSError):
        descriptor = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def set_aside(path: Path, stem: str) -> Path:
    """Move a file, as it is, into `damaged/` beside it. Returns its new place."""
    places = (path.parent / "damaged" / f"{stem}-{n:03}{path.suffix}" for n in itertools.count(1))
    move(path, place := next(place for place in places if not os.path.lexists(place)))
    return place


def make_folder(folder: Path) -> None:
    folder.mkdir(0o700, parents=True, exist_ok=True)


def make_private(paths: Iterable[Path]) -> None:
    """Shut other users out of those that exist, where the disk has permissions at all."""
    for path in paths:
        with contextlib.suppress(OSError):
            if (mode := path.stat().st_mode) & 0o077:
                path.chmod(mode & 0o700)


def _write(file: BinaryIO, data: bytes) -> None:
    file.write(data)
    file.flush()
    os.fsync(file.fileno())
