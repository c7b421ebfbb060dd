"""The training set: players in random rooms, with and without others talking over them."""

import zlib
from functools import partial
from typing import NamedTuple

import numpy as np
import soundfile
from rapidfuzz import fuzz, process
from spellchecker import SpellChecker

from benchmarks.hearing import corpus
from benchmarks.hearing.corpus import Line
from benchmarks.hearing.rooms import MIX, Rooms, unit
from benchmarks.hearing.voices import FITTED, LIFELIKE, RATE, say, someone

ANY_PROMPT = "any"
WORDS = 480
SHORT = ("pass", "capture", "denounce", "truth", "true", "lie", "liar", "false", "bluff", "files")
SHORT += ("weapons", "guns", "yes", "no", "advice", "hint")


class Scene(NamedTuple):
    source: str
    room: str
    line: Line
    speaker: str
    sound: partial  # gives the voice alone


class Scenes:
    def __init__(self, speech):
        """`speech` is a folder of recordings to add to the synthetic voices, or None."""
        self._speech, self._rooms = speech, Rooms(speech)

    def __iter__(self):
        if self._speech:
            yield from self._recorded()
        yield from self._sentences()
        yield from self._talk()

    def play(self, scene):
        """The samples, and the time at which the line ends."""
        if scene.room == "own":
            return scene.sound(), 0
        return self._rooms.place(scene.sound(), scene.room, zlib.crc32(repr(scene[:4]).encode()))

    def voices(self):
        """One voice at a time, with no room."""
        for scene in self:
            if scene.source not in ("after", "inside", "real meetings", "real words"):
                yield scene.sound().astype(np.float32)

    def _sentences(self):
        for number, line in enumerate(corpus.sentences()):
            # Most commands are a word or two, and those are the hardest to hear.
            words = len(line.text.split())
            turns = 8 if words == 1 and line.meaning else 3 if words <= 3 else 1
            lifelike = [someone(line.text, LIFELIKE, turn) for turn in range(turns)]
            for seat, voice in enumerate((*lifelike, *FITTED[number % 2 :: 2])):
                sound = partial(say, line.text, voice)
                yield Scene("sentences", MIX[(number + seat) % 8], line, voice, sound)
                named = line.text.startswith("Genevieve,")
                if line.meaning and (named or (number + seat) % 8 == 0):
                    source = "inside" if named and (number + seat) % 4 else "after"
                    sound = partial(self._amid_talk, line.text, voice, source == "inside")
                    yield Scene(source, ("table", "quiet")[seat % 3 == 2], line, voice, sound)

    def _talk(self):
        for number, line in enumerate(corpus.talk("talk")):
            voice = FITTED[number % len(FITTED)] if number % 2 else someone(line.text, LIFELIKE)
            sound = partial(say, line.text, voice)
            yield Scene("talk", MIX[number % 7], line._replace(prompt=ANY_PROMPT), voice, sound)
        common = [
            word for word, _ in SpellChecker("en").word_frequency.dictionary.most_common(9000)
        ]
        alike = (
            process.extract(one, common, scorer=fuzz.ratio, limit=WORDS // 16) for one in SHORT
        )
        for number, word in enumerate(word for found in alike for word, _, _ in found[1:]):
            voice = someone(word, LIFELIKE) if number % 3 else FITTED[number % 5]
            sound = partial(say, f"{word}.", voice)
            yield Scene("words", MIX[number % 8], Line(ANY_PROMPT, word), voice, sound)

    def _recorded(self):
        for name in ("clips", "natural-en", "people"):
            for number, line in enumerate(corpus.recorded(self._speech, name, held_out=False)):
                sound = partial(lambda path: soundfile.read(path)[0], self._speech / line.file)
                speaker = line.file.split("-")[0] if name == "clips" else line.file
                rooms = ("quiet", "table", "party", "lively")
                if name == "natural-en":
                    rooms = ("table", ("quiet", "party", "lively")[number % 3])
                yield from (Scene(name, room, line, speaker, sound) for room in rooms)
        for name in ("words", "meetings"):
            samples = corpus.real_talk(self._speech, name, held_out=False)
            for at in range(0, len(samples), 30 * RATE):
                piece, line = samples[at : at + 30 * RATE], Line(ANY_PROMPT, f"{name} {at // RATE}")
                for room in ("own", "table", "quiet", "party")[: 4 if name == "words" else 2]:
                    yield Scene(f"real {name}", room, line, line.text, piece.copy)

    def _amid_talk(self, text, voice, unbroken):
        rng = np.random.default_rng(zlib.crc32(f"{text} {voice}".encode()))
        before, after = (self._rooms.remark(rng) * 10 ** rng.uniform(-0.3, 0.05) for _ in range(2))
        before, after = before[-3 * RATE // 2 :], after[: 2 * RATE]
        command = unit(say(text, voice))
        if unbroken:
            return np.concatenate([before, command, after])
        return np.concatenate([before, np.zeros(int(RATE * rng.uniform(0.35, 0.8))), command])
