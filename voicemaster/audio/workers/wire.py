"""Messages between the game and a worker: a kind, a length and a body."""

import os
import struct
import sys
from enum import IntEnum
from typing import IO

_HEADER = struct.Struct("<BI")


class Message(IntEnum):
    READY = 1  # JSON: what was opened
    FAILED = 2  # the reason, as text
    RENDER = 3  # JSON: text and speed
    SOUND = 4  # a sound file
    PLAY = 5  # samples to queue
    CUE = 6  # samples to play at once, over the queue
    MARK = 7  # any bytes: sent back when the queue has been played up to here
    HUSH = 8
    DOZE = 9  # one byte: whether to report in large batches, to save power
    HEARD = 10  # samples from the microphone
    PLAYED = 11  # samples just handed to the speaker


def pack(kind: Message, body: bytes = b"") -> bytes:
    return _HEADER.pack(kind, len(body)) + body


def receive(pipe: IO[bytes]) -> tuple[Message, bytes] | None:
    """The next message, or None once the other end has gone."""
    header = pipe.read(_HEADER.size)
    if len(header) < _HEADER.size:
        return None
    kind, size = _HEADER.unpack(header)
    body = pipe.read(size)
    return (Message(kind), body) if len(body) == size else None


def private_output() -> IO[bytes]:
    """Take standard output for messages, and send whatever libraries print to nowhere."""
    pipe = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return pipe
