"""Models that she runs herself, kept as plain arrays: the speaker model, and Whisper."""

import io
import json
import re
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voicemaster.models.checkpoint import weights
from voicemaster.system import writing
from voicemaster.system.errors import BadInput, unusable

FILE = "weights.npz"
# The tokens around Whisper's words, and their numbers in its English models.
OPENING, END = ("<|startoftranscript|>", "<|notimestamps|>"), "."
_NUMBERS = dict(zip(OPENING, (50257, 50362), strict=True))

Arrays = dict[str, NDArray[Any]]


def convert(kind: str, files: Sequence[Path], folder: Path) -> None:
    """Give it only an entry's files whose checksums hold."""
    arrays: dict[str, Any] = _speaker(*files) if kind == "speaker" else _whisper(*files)
    np.savez(packed := io.BytesIO(), **arrays)
    writing.replace(folder / FILE, packed.getvalue(), private=False)


def load(folder: Path, needed: str) -> Arrays:
    try:
        with (folder / FILE).open("rb") as file, np.load(file) as stored:
            return {name: stored[name] for name in {needed, *stored}}
    except (FileNotFoundError, zipfile.BadZipFile, ValueError, KeyError, EOFError):
        remedy = f"Run `voicemaster models install {folder.name}`."
        raise BadInput(folder, "is damaged", remedy) from None
    except OSError as error:
        raise unusable(error, folder) from None


def _speaker(wheel: Path) -> Arrays:
    with zipfile.ZipFile(wheel) as zipped:
        return weights(zipped.read("resemblyzer/pretrained.pt"))


def _whisper(model: Path, vocabulary: Path) -> Arrays:
    """A byte for each weight of a matrix, and only the tokens that lower-case words need."""
    from safetensors import safe_open

    numbers = {
        piece.replace("Ġ", " "): at for piece, at in json.loads(vocabulary.read_bytes()).items()
    }
    kept = {piece: at for piece, at in numbers.items() if re.fullmatch(r"[ ']?[a-z]*|\.", piece)}
    kept = dict(sorted((kept | _NUMBERS).items(), key=lambda one: one[1]))
    arrays: Arrays = {"vocabulary": np.frombuffer("\n".join(kept).encode(), np.uint8)}
    with safe_open(model, "numpy") as stored:
        for key in stored.keys():  # noqa: SIM118  (it is no mapping)
            name, array = key.removeprefix("model."), stored.get_tensor(key)
            if array.ndim > 1:
                array = array[[*kept.values()]] if "embed_tokens" in name else array
                array = array.reshape(len(array), -1)
                scale = arrays[name.replace("weight", "scale")] = abs(array).max(axis=1) / 127
                array = np.rint(array / scale[:, None]).astype(np.int8)
            arrays[name] = array
    return arrays
