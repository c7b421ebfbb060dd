"""The sentences and recordings, split once into a part to fit on and a part that is held out."""

import csv
import zlib
from pathlib import Path
from typing import NamedTuple

import soundfile

HERE = Path(__file__).parent


class Line(NamedTuple):
    prompt: str
    text: str
    meaning: str = ""  # "a|b" accepts either; empty for table talk
    file: str = ""
    kind: str = ""


def sentences():
    return _listed(HERE / "sentences.csv")


def unseen():
    return _listed(HERE / "unseen.csv")


def talk(name):
    lines = []
    for text in (HERE / f"{name}.txt").read_text(encoding="utf-8").splitlines():
        if text.startswith("["):
            prompt = text.strip("[]")
        elif not text.startswith("#"):
            lines.append(Line(prompt, text))
    return lines


def recorded(speech, name, held_out):
    """Half of a list in the speech folder: by voice or speaker where those repeat, else by clip."""
    lines = _listed(speech / f"{name}.csv")
    if name == "clips":
        voices = sorted({line.file.split("-")[0] for line in lines})[held_out::2]
        return [line for line in lines if line.file.split("-")[0] in voices]
    speakers = (line.file.split("-")[-1].split("_")[0] for line in lines)
    halves = (zlib.crc32(speaker.encode()) % 2 for speaker in speakers)
    return [line for line, half in zip(lines, halves, strict=True) if half == held_out]


def real_talk(speech, name, held_out):
    """The second half of a long recording is held out."""
    samples = soundfile.read(speech / "real" / f"{name}.flac", dtype="float32")[0]
    return samples[len(samples) // 2 :] if held_out else samples[: len(samples) // 2]


def _listed(path):
    with path.open(encoding="utf-8") as file:
        return [Line(**row) for row in csv.DictReader(file)]
