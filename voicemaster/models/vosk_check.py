"""Checks a Vosk model folder before it is loaded, because a damaged one can kill the process."""

import contextlib
import subprocess
import sys
import zlib
from pathlib import Path

import platformdirs

from voicemaster.system.errors import BadInput, or_unusable
from voicemaster.system.files import is_there

_NEEDED = ("am/final.mdl", "conf/mfcc.conf", "conf/model.conf", "graph/HCLr.fst", "graph/Gr.fst")
_REINSTALL = "Install it again with `voicemaster models`, or give the right folder."
_PUBLISHED = {"675674c2"}  # vosk-model-small-en-us-0.15, which needs no trial
_TRIAL = """
import sys, vosk
recogniser = vosk.KaldiRecognizer(vosk.Model(sys.argv[1]), 16000, '["a", "[unk]"]')
recogniser.AcceptWaveform(bytes(range(256)) * 125)
recogniser.FinalResult()
"""
_TRIAL_SECONDS = 120


def check_model(folder: Path) -> None:
    """Try a model in a process of its own, the first time that these exact files are met."""
    with or_unusable(folder):
        _check_layout(folder)
        fingerprint = _fingerprint(folder)
    passed = platformdirs.user_cache_path("voicemaster", appauthor=False) / "tried" / fingerprint
    with contextlib.suppress(OSError):
        if fingerprint in _PUBLISHED or passed.exists():
            return
    try:
        command = [sys.executable, "-P", "-c", _TRIAL, str(folder)]
        subprocess.run(command, input=b"", capture_output=True, check=True, timeout=_TRIAL_SECONDS)
    except subprocess.SubprocessError:
        raise unloadable(folder) from None
    with contextlib.suppress(OSError):  # on a read-only disk it is tried at every start
        passed.parent.mkdir(parents=True, exist_ok=True)
        passed.touch()


def unloadable(folder: Path) -> BadInput:
    if sys.platform == "win32" and not str(folder).isascii():
        return BadInput(folder, "has an accent in its path", "Vosk cannot open that: move it.")
    return BadInput(folder, "is damaged: Vosk cannot load it", _REINSTALL)


def _check_layout(folder: Path) -> None:
    if is_there(folder / "graph/HCLG.fst"):
        remedy = "Use a small model: `voicemaster models` installs one."
        raise BadInput(folder, "is a big Vosk model, which ignores a grammar", remedy)
    if not folder.is_dir():
        raise BadInput(folder, "is not a folder", "Give the folder of an unzipped Vosk model.")
    for name in _NEEDED:
        if not (folder / name).is_file():
            raise BadInput(folder, f"is not a whole Vosk model: it has no {name}", _REINSTALL)


def _fingerprint(folder: Path) -> str:
    parts = (folder / name for name in ("am", "conf", "graph", "ivector"))
    checksum = 0
    for path in sorted(path for part in parts for path in part.rglob("*") if path.is_file()):
        checksum = zlib.crc32(path.name.encode(errors="replace"), checksum)
        with path.open("rb") as file:
            while block := file.read(1 << 20):
                checksum = zlib.crc32(block, checksum)
    return f"{checksum:08x}"
