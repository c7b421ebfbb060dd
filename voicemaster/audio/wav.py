"""Streams a sound file as the listener takes it: mono at 16 kHz."""

import io
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile

from voicemaster.audio.conditioning import Conditioner
from voicemaster.audio.samples import Samples
from voicemaster.system.errors import BadInput

_RATES = range(4_000, 384_001)
_LONGEST_HEADER = 65_536  # bytes
_REMEDY = "Give a WAV file: PCM or float, 8 to 48 kHz."


def read_wav(path: Path) -> Iterator[Samples]:
    """The file a second at a time, so that one of any length takes no memory."""
    try:
        with path.open("rb") as stream, soundfile.SoundFile(stream.fileno(), closefd=False) as file:
            if file.samplerate not in _RATES:
                raise BadInput(path, f"has a rate of {file.samplerate} Hz", _REMEDY)
            condition = Conditioner(file.samplerate, file.channels)
            yield from map(condition, _seconds(file) if file.frames else _unfinished(file, path))
            yield condition(np.zeros(0, np.float32), last=True)
    except OSError as error:
        cause = f"cannot be read ({error.strerror})"
        raise BadInput(path, cause, "Check the path and its permissions.") from None
    except soundfile.LibsndfileError as error:
        cause = f"is not a readable WAV file ({error.error_string.rstrip('.')})"
        raise BadInput(path, cause, _REMEDY) from None


def _seconds(file: soundfile.SoundFile) -> Iterator[Samples]:
    while len(block := file.read(file.samplerate, dtype="float32")):
        yield block


def _unfinished(empty: soundfile.SoundFile, path: Path) -> Iterator[Samples]:
    """A recorder that was stopped short leaves a length of 0 in the header: read on regardless."""
    with path.open("rb") as stream:
        header, mark, _ = stream.read(_LONGEST_HEADER).partition(b"data\0\0\0\0")
        if not mark or empty.format not in ("WAV", "WAVEX"):
            return
        stream.seek(len(header + mark))
        # A whole number of frames, whatever their width.
        while block := stream.read(24 * empty.channels * 4000):
            size = len(block).to_bytes(4, "little")
            yield soundfile.read(io.BytesIO(header + b"data" + size + block), dtype="float32")[0]
