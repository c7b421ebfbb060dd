"""The machines for which a library that she needs is not published."""

import importlib.util
import platform

from voicemaster.system.errors import BadInput


def lacks_speech() -> BadInput | None:
    """Why this machine can play only by keyboard and phone, if that is so."""
    on_arm = platform.system() == "Windows" and platform.machine() == "ARM64"
    if not on_arm or all(map(importlib.util.find_spec, ("vosk", "soxr"))):
        return None
    remedy = "To play by voice, use an x64 Python, and run `pip install vosk soxr` in it."
    return BadInput("Windows on ARM", "Vosk and soxr are not published for it", remedy)
