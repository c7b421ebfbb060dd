"""The training set: players in random rooms, with and without others talking over them."""

import zlib
from functools import partial
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz, process
from spellchecker import SpellChecker

from benchmarks.hearing import corpus
from benchmarks.hearing.corpus import Line
from benchmarks.hearing.rooms import LEAD, MIX, RandomRooms, unit
from benchmarks.hearing.voices import (
    ESPEAK,
    KOKORO,
    PIPER,
    RATE,
    in_one_breath,
    say,
    someone,
    stretched,
)

ANY_PROMPT = "any"
PITCHES = (1, 0.9, 1.12, 0.95, 1.06)
SHORT = ("pass", "capture", "denounce", "truth", "true", "lie", "liar", "false", "bluff", "files")
SHORT += ("weapons", "guns", "yes", "no", "spades", "clubs", "hearts")


class Scene(NamedTuple):
    source: str
    room: str
    line: Line
    voice: str
    pitch: float
    sound: partial  # gives the voice alone, in pieces; the line ends with the second last

    @property
    def seed(self):
        return zlib.crc32(repr(self[:5]).encode())


class Scenes:
    def __init__(self, recordings):
        self._recordings, self._rooms = recordings, RandomRooms(recordings)

    def __iter__(self):
        yield from self._recorded()
        yield from self._sentences()
        yield from self._sound_alikes()

    def play(self, scene):
        """The samples, and the times at which the line's last piece begins and ends."""
        pieces = [stretched(one, scene.pitch) if len(one) else one for one in scene.sound()]
        if scene.room == "own":
            return pieces[0], 0, 0
        ends = LEAD + np.cumsum([0, *map(len, pieces)]) / RATE
        return self._rooms.place(np.concatenate(pieces), scene.room, scene.seed), *ends[-3:-1]

    def voices(self):
        """One voice at a time, with no room."""
        for scene in self:
            if not scene.source.startswith(("after", "inside", "pause", "real")):
                yield scene.sound()[0].astype(np.float32)

    def _sentences(self):
        for number, line in enumerate(corpus.sentences("tuning")):
            words, piper = len(line.text.split()), someone(line.text, PIPER)
            # Kokoro is the most lifelike, and by far the slowest.
            lifelike = (line.kind != "command" or words <= 2) if line.meanings else words <= 5
            voices = [piper, *[someone(line.text, KOKORO)] * (1 + (words == 1)) * bool(lifelike)]
            voices += [piper] * (not line.meanings and number % 2)
            voices += [ESPEAK[number % len(ESPEAK)]] * (words <= 2 or number % 6 == 0)
            for turn, voice in enumerate(voices, number):
                room = "quiet" if voice in ESPEAK and number % 2 else MIX[turn % 8]
                sound = partial(_alone, say, line.text, voice, breath=turn % 2)
                yield Scene("sentences", room, line, voice, PITCHES[turn % 5], sound)
            named = line.meanings and line.text.startswith("Genevieve,")
            others = ["after", "inside", "pause"] if named else []
            others += ["after"] * (number % 9 == 0) + ["pause"] * (words > 1 and number % 3 == 1)
            others += ["pause"] * line.meanings.startswith("denounce:") + ["answered"] * (
                line.meanings == "denounce"
            )
            for source in dict.fromkeys(others):
                voice = ESPEAK[0] if number % 4 == 0 else piper
                sound = partial(self._amid_talk, source, line.text, voice)
                yield Scene(source, ("table", "quiet")[number % 2], line, voice, 1, sound)

    def _sound_alikes(self):
        counts = SpellChecker("en").word_frequency.dictionary
        common = [word for word, _ in counts.most_common(9000)]
        alike = (process.extract(one, common, scorer=fuzz.ratio, limit=16)[1:] for one in SHORT)
        for number, word in enumerate(word for found in alike for word, _, _ in found):
            voice = PIPER[number % 2]
            sound, line = partial(_alone, say, f"{word}.", voice), _talk(word)
            yield Scene("words", MIX[number % 8], line, voice, PITCHES[number % 5], sound)

    def _recorded(self):
        recordings = self._recordings
        for name, turns in (("clips", 5), ("people", 3), ("natural-en", 2)):
            for number, line in enumerate(recordings.clips(name)):
                sound = partial(_alone, recordings.sound, line.file)
                voice = line.file.split("-")[0] if name == "clips" else line.file
                for turn in range(turns):
                    yield Scene(name, MIX[(number + turn) % 8], line, voice, PITCHES[turn], sound)
        for number, line in enumerate(recordings.breaths()):
            voice = someone(line.text, KOKORO)
            sound = partial(_alone, say, line.text, voice, breath=True)
            for turn, room in enumerate(("table", MIX[number % 8], "table")):
                yield Scene("breath", room, line, voice, PITCHES[turn], sound)
        for person, clips in recordings.speakers().items():
            for number, clip in enumerate(clips):
                # A few words out of a sentence sound more like a command than all of it does.
                sound = partial(_alone, clip[: (10_000, 20_000, None)[number % 3]].copy)
                yield Scene("speakers", MIX[number % 8], _talk(f"{number}"), person, 1, sound)
            whole = np.concatenate([np.pad(clip, (RATE // 2, RATE // 4)) for clip in clips])
            yield Scene(
                "real speakers", "own", _talk(person), person, 1, partial(_alone, whole.copy)
            )
        for name, rooms in (("words", ("own", "table")), ("meetings", ("own",))):
            for samples in recordings.talk(name):
                for at in range(0, len(samples), 30 * RATE):
                    sound, line = partial(_alone, samples[at:][: 30 * RATE].copy), _talk(f"{at}")
                    yield from (Scene(f"real {name}", one, line, name, 1, sound) for one in rooms)

    def _amid_talk(self, source, text, voice):
        """The line "after" a sentence, "inside" unbroken talk, "answered", or cut by a "pause"."""
        rng, words = np.random.default_rng(zlib.crc32(text.encode())), text.split()
        gap = np.zeros(int(RATE * rng.uniform(0.3, 1)))
        if source == "pause":
            at = 1 if text.startswith("Genevieve") else rng.integers(1, len(words))
            first, second = (unit(say(" ".join(one), voice)) for one in (words[:at], words[at:]))
            return [first, gap, second, gap[:0]]
        remarks = corpus.talk("talk")[::4]
        before, after = (
            unit(say(remarks[at].text, PIPER[at % 2])) * 10 ** rng.uniform(-0.3, 0.05)
            for at in rng.integers(len(remarks), size=2)
        )
        before, own, after = before[-2 * RATE :], unit(say(text, voice)), after[: 2 * RATE]
        return {
            "after": [before, gap, own, gap[:0]],
            "inside": [before, own, after],
            "answered": [own, np.concatenate([gap, after])],
        }[source]


def _alone(make, *arguments, breath=False):
    samples = make(*arguments)
    return [in_one_breath(samples) if breath else samples, samples[:0]]


def _talk(text):
    return Line("talk", ANY_PROMPT, "", text)
