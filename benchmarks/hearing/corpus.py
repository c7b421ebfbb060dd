"""The sentences and the optional recordings, each split once: to fit on, and held out."""

import csv
import zlib
from pathlib import Path
from typing import NamedTuple

import soundfile

HERE = Path(__file__).parent
NATIONS = ("ussr", "uk", "cuba", "usa")
# The people that each list of sentences names. It is turn one: the USSR sends to the USA.
PLAYERS = {
    "tuning": ("Nina", "Peter", "Carlos", "Emma"),
    "held-out": ("Laura", "Jack", "Diego", "Tom"),
    "breath": ("Maya", "Oliver", "Hugo", "Sarah"),
}


class Line(NamedTuple):
    kind: str
    prompt: str
    meanings: str  # the steps, with spaces between; "a|b" accepts either; empty for talk
    text: str
    players: tuple = ()
    file: str = ""

    def wanted(self):
        return [spelt(one.split(), self.prompt) for one in self.meanings.split("|")]


def spelt(meanings, prompt):
    """A denunciation as its two steps, since she may take them apart or together."""
    steps = " ".join(meanings).replace("denounce:", "denounce card:").split()
    return steps[1:] if prompt == "denounce" and steps[:1] == ["denounce"] else steps


def sentences(name):
    """Those of tuning.tsv or held-out.tsv."""
    return [_line(row, name) for row in _rows(HERE / f"{name}.tsv")]


def talk(name):
    lines = []
    for text in (HERE / f"{name}.txt").read_text(encoding="utf-8").splitlines():
        if text.startswith("["):
            prompt = text.strip("[]")
        elif not text.startswith("#"):
            lines.append(Line("talk", prompt, "", text))
    return lines


class Recordings:
    """One half of the optional folder that docs/hearing.md describes. Any part may be missing."""

    def __init__(self, folder, held_out):
        self.folder, self._held_out = folder, held_out

    def clips(self, name):
        """Halved by voice or speaker where those repeat, else by clip."""
        lines = [
            Line(row.get("kind", ""), row["prompt"], row["meaning"], row["text"], (), row["file"])
            for path in self._found(f"{name}.csv")
            for row in _rows(path)
        ]
        if name == "clips":
            voices = sorted({line.file.split("-")[0] for line in lines})[self._held_out :: 2]
            return [line for line in lines if line.file.split("-")[0] in voices]
        speakers = (line.file.split("-")[-1].split("_")[0] for line in lines)
        halves = (zlib.crc32(speaker.encode()) % 2 for speaker in speakers)
        return [line for line, half in zip(lines, halves, strict=True) if half == self._held_out]

    def breaths(self):
        """Every other row. Only its voice tells a `kibitz` from a move."""
        rows = [row for path in self._found("breath.tsv") for row in _rows(path)]
        kept = (row for row in rows[self._held_out :: 2] if row["kind"] != "kibitz")
        return [_line(row, "breath") for row in kept if row["lang"] == "en"]

    def speakers(self):
        """Each person's sentences."""
        people = {}
        for path in self._found("speakers/*.ogg"):
            people.setdefault(path.stem.rpartition("-")[0], []).append(self.sound(path))
        return dict(list(people.items())[self._held_out :: 2])

    def talk(self, name):
        """The second half of a long recording is held out."""
        for samples in map(self.sound, self._found(f"real/{name}.flac")):
            yield samples[len(samples) // 2 :] if self._held_out else samples[: len(samples) // 2]

    def noise(self, name):
        return [self.sound(path) for path in self._found(f"{name}.flac")]

    def sound(self, file):
        return soundfile.read(self.folder / file, dtype="float32")[0]

    def _found(self, pattern):
        return sorted(self.folder.resolve().glob(pattern)) if self.folder else []


def _line(row, name):
    meanings = "" if row["meanings"] == "none" else row["meanings"]
    return Line(row["kind"], row["prompt"], meanings, row["text"], PLAYERS[name])


def _rows(path):
    tabs = {"delimiter": "\t", "quoting": csv.QUOTE_NONE} if path.suffix == ".tsv" else {}
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, **tabs))
