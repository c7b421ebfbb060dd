"""Standard output and error, which may be closed or lead to a full disk."""

import codecs
import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TextIO

from voicemaster.system.errors import BadInput, printable


class _Outlet(io.FileIO):
    """Where a failed write becomes a message."""

    needed = False  # the command is pointless without it
    watched = False  # a failure is worth a warning
    _failing = False

    def write(self, data: Any, /) -> int:
        try:
            written = super().write(data)
        except OSError as error:
            if self.needed:
                raise error if isinstance(error, BrokenPipeError) else _lost(error) from None
            if self.watched and not self._failing:
                warn(_lost(error))
            self._failing = True
            return len(data)
        self._failing = False
        return written


_output: _Outlet | None = None


@contextmanager
def guarded() -> Iterator[None]:
    """Output that cannot be written raises BadInput. Messages that cannot be are dropped."""
    global _output
    _plug_closed()
    codecs.register_error("plain", _plain)
    _output = output = _Outlet(1, "w", closefd=False)
    output.needed = output.watched = True
    sys.stdout = _through(output, sys.stdout)
    sys.stderr = _through(_Outlet(2, "w", closefd=False), sys.stderr)
    try:
        yield
    finally:
        try:
            sys.stdout.flush()
        finally:
            output.needed = output.watched = False  # Python flushes again as it exits


def output_is_optional() -> None:
    """From here on, a failure of standard output gets a warning, and the command goes on."""
    if _output:
        _output.needed = False


def warn(message: object) -> None:
    print(f"voicemaster: {printable(str(message))}", file=sys.stderr, flush=True)


@contextmanager
def or_warning(loss: str) -> Iterator[None]:
    """For what a command can do without."""
    try:
        yield
    except BadInput as error:
        warn(f"{loss} {error}")


def can_show(text: str, stream: TextIO) -> bool:
    encoding = stream.encoding or "utf-8"
    return text.encode(encoding, "ignore").decode(encoding) == text


def _plain(error: UnicodeError) -> tuple[str, int]:
    """What a terminal has no character for is spelt in ASCII."""
    from anyascii import anyascii

    assert isinstance(error, UnicodeEncodeError)
    return anyascii(error.object[error.start : error.end]) or "?", error.end


def _plug_closed() -> None:
    """Or the next file opened, which may be the saved game, would take a closed stream's place."""
    # A write to standard output must still fail. A worker's message need not.
    for descriptor, mode in enumerate((os.O_RDONLY, os.O_RDONLY, os.O_WRONLY)):
        try:
            os.fstat(descriptor)
        except OSError:
            os.set_inheritable(os.open(os.devnull, mode), True)


def _through(outlet: _Outlet, stream: TextIO | None) -> TextIO:
    if isinstance(stream, io.TextIOWrapper) and stream.isatty():  # Windows has a class for these
        stream.reconfigure(errors="plain")
        return stream
    encoding = stream.encoding if stream else "utf-8"
    return io.TextIOWrapper(io.BufferedWriter(outlet), encoding, "plain", line_buffering=True)


def _lost(error: OSError) -> BadInput:
    if error.errno in (errno.EBADF, errno.EPIPE):
        return BadInput("standard output", "is closed", "Leave it open, or send it to a file.")
    cause = f"cannot be written ({error.strerror})"
    return BadInput("standard output", cause, "Free some space on its disk, or send it elsewhere.")
