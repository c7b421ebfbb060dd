"""Reads typed lines from standard input, on a thread of its own."""

import os
import stat
import sys
import threading
from collections.abc import Iterator

from voicemaster.language.meanings import MAX_TYPED
from voicemaster.session.inputs import Leave, Skip, Typed
from voicemaster.session.session import Session
from voicemaster.system.files import decode

_MAX_BYTES = 4 * MAX_TYPED + 8  # no line within the limit takes more


def is_absent() -> bool:
    """Whether nobody could ever type: a service's standard input is closed, or /dev/null."""
    try:
        return stat.S_ISCHR(os.fstat(0).st_mode) and not os.isatty(0)
    except OSError:
        return True


def start(session: Session, enter_skips: bool) -> None:
    def read() -> None:
        for line in _lines():
            session.post(Skip() if enter_skips and not line.strip() else Typed(line))
        session.post(Leave())

    threading.Thread(target=read, name="keyboard", daemon=True).start()


def _lines() -> Iterator[str]:
    """A line past the limit is given as soon as that is plain, and the rest of it is dropped."""
    pending, dropping = b"", False
    while chunk := _read():
        *ended, pending = (pending + chunk).split(b"\n")
        for line in ended:
            if not dropping:
                yield decode(line).rstrip("\n")
            dropping = False
        if len(pending) > _MAX_BYTES:
            if not dropping:
                yield decode(pending)
            pending, dropping = b"", True
    if pending and not dropping:
        yield decode(pending).rstrip("\n")


def _read() -> bytes:
    # Unbuffered: a thread left waiting inside the buffer's lock would abort Python as it exits.
    raw = getattr(getattr(sys.stdin, "buffer", None), "raw", None)
    try:
        return (raw.read(65_536) or b"") if raw else b""
    except (OSError, ValueError):
        return b""
