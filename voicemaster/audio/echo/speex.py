"""SpeexDSP's adaptive filter, which learns the room and subtracts her voice from it."""

import ctypes
import ctypes.util
import weakref
from functools import cache

from voicemaster.audio.samples import RATE, Samples, from_pcm, to_pcm

_NAMES = ("libspeexdsp.so.1", "/opt/homebrew/lib/libspeexdsp.dylib", "libspeexdsp.dylib")
_SET_SAMPLING_RATE = 24
_TAIL = 4096  # samples of reverberation that it models: a quarter of a second


@cache
def library() -> ctypes.CDLL | None:
    found = next(filter(None, map(_load, _NAMES)), None)
    found = found or _load(ctypes.util.find_library("speexdsp"))
    if found:
        pointer, pcm = ctypes.c_void_p, ctypes.c_char_p
        found.speex_echo_state_init.restype = pointer
        found.speex_echo_ctl.argtypes = (pointer, ctypes.c_int, pointer)
        found.speex_echo_cancellation.argtypes = (pointer, pcm, pcm, pcm)
        found.speex_echo_state_destroy.argtypes = (pointer,)
    return found


def _load(name: str | None) -> ctypes.CDLL | None:
    try:
        return ctypes.CDLL(name) if name else None
    except OSError:
        return None


class Canceller:
    def __init__(self, speex: ctypes.CDLL, frame: int) -> None:
        self._speex = speex
        self._state = speex.speex_echo_state_init(frame, _TAIL)
        speex.speex_echo_ctl(self._state, _SET_SAMPLING_RATE, ctypes.byref(ctypes.c_int(RATE)))
        self._result = ctypes.create_string_buffer(2 * frame)
        weakref.finalize(self, speex.speex_echo_state_destroy, self._state).atexit = False

    def cancel(self, heard: Samples, played: Samples) -> Samples:
        self._speex.speex_echo_cancellation(
            self._state, to_pcm(heard), to_pcm(played), self._result
        )
        return from_pcm(self._result.raw)
