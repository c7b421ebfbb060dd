"""Vosk: a checked model, and a decoder that gives several guesses at an utterance."""

import contextlib
import json
import math
import re
import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from voicemaster.audio.samples import RATE, Samples
from voicemaster.models.vosk_check import check_model, unloadable
from voicemaster.system.errors import BadInput

UNKNOWN = "[unk]"  # a word that is not in the grammar
_GRAMMAR_WEIGHT = 0.9  # fixed in Vosk
# Vosk's models keep only guesses within 2 of the best, too few to measure a doubt by. Fewer paths
# and longer chunks of sound pay for that, and lose nothing.
_SEARCH = "--lattice-beam=6\n--beam=11\n--max-active=1500\n--frames-per-chunk=51"
# Vosk adds random noise to what it hears. Ours is fixed, so the same sound gets the same answer.
_SETTINGS = {"conf/model.conf": _SEARCH, "conf/mfcc.conf": "--dither=0"}
_DITHER = np.random.default_rng(0).standard_normal(RATE)
_RENEW_AFTER = 300 * RATE  # samples: a Vosk recogniser grows for as long as it lives


class Word(NamedTuple):
    text: str
    start: float  # seconds
    end: float


class Guess(NamedTuple):
    words: tuple[Word, ...]
    score: float  # a log-likelihood: only differences between guesses mean anything
    prior: float = 0  # the part of the score that comes from the grammar, not from the sound


class SpeechModel:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        vosk = _vosk()
        check_model(folder)
        try:
            with _with_our_settings(folder) as path:
                self._model = vosk.Model(str(path))
        except Exception:  # Vosk raises nothing narrower
            raise unloadable(folder) from None

    def knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) >= 0)

    def recogniser(self, grammar: str) -> Any:
        try:
            return _vosk().KaldiRecognizer(self._model, RATE, grammar)
        except Exception:
            raise unloadable(self.folder) from None


class Grammar:
    """It only biases: the more often a sentence is listed, the likelier its pairs of words."""

    def __init__(self, listings: Mapping[str, int], joined: Mapping[str, str]) -> None:
        """`joined` gives what to report for a pair that stands in for it."""
        self._joined = joined
        listings = {**listings, UNKNOWN: 1}  # Vosk crashes on an empty grammar...
        sentences = [text for text, times in listings.items() for _ in range(times)]
        self.text = json.dumps(sentences, ensure_ascii=False)  # ...and does not decode escapes
        self._counts: Counter[str] = Counter()
        for text, times in listings.items():
            for word, following in pairwise([*text.split(), ""]):
                self._counts[word] += times
                self._counts[f"{word} {following}"] += times
        self._counts[""] = len(sentences)
        self._total = sum(count for key, count in self._counts.items() if " " not in key)

    def guess(self, words: Sequence[Word], score: float) -> Guess:
        said: list[Word] = []
        for word in words:
            if said and (one := self._joined.get(f"{said[-1].text} {word.text}")):
                said[-1] = Word(one, said[-1].start, word.end)
            else:
                said.append(word)
        return Guess(tuple(said), score, self._prior([word.text for word in words]))

    def _prior(self, words: Sequence[str]) -> float:
        """What Vosk adds to the score of those words for being expected."""
        counts, chance = self._counts, 0.0
        for before, word in pairwise(["", *words, ""]):
            share = max(1, counts[word]) / self._total
            if before:
                share = max(share / 2, counts[f"{before} {word}"] / max(1, counts[before]))
            chance += math.log(share / 2)
        return _GRAMMAR_WEIGHT * chance


class Decoder:
    """Decodes one utterance at a time. Use it from one thread."""

    def __init__(self, model: SpeechModel, grammar: Grammar) -> None:
        self._model, self._grammar = model, grammar
        self._fed = self._start = 0  # samples: in all, and before this utterance
        self._renew()

    @cached_property
    def spare(self) -> "Decoder":
        """For other sound, while this one is in the middle of an utterance."""
        return Decoder(self._model, self._grammar)

    def feed(self, samples: Samples) -> None:
        dither = _DITHER.take(self._fed - self._start + np.arange(len(samples)), mode="wrap")
        pcm = np.rint(np.clip(samples, -1, 1) * 32_760 + dither).astype(np.int16)
        self._recogniser.AcceptWaveform(pcm.tobytes())
        self._fed += len(pcm)

    def so_far(self) -> str:
        """The best guess yet, which lags the audio by a word or so."""
        if self._fed == self._start:
            return ""
        return str(json.loads(self._recogniser.PartialResult()).get("partial", ""))

    def finish(self, guesses: int, began: float = 0) -> list[Guess]:
        """End the utterance, whose first sample was at `began` seconds. The best comes first."""
        if self._fed == self._start:
            return []
        self._recogniser.SetMaxAlternatives(guesses)
        # A locale with decimal commas leaks into Vosk's numbers.
        text = re.sub(r"(?<=\d),(?=\d)", ".", self._recogniser.FinalResult())
        shift = began - self._start / RATE
        self._start = self._fed
        if self._fed > _RENEW_AFTER:
            self._renew()
        return [self._guess(one, shift) for one in json.loads(text).get("alternatives", ())]

    def _guess(self, found: dict[str, Any], shift: float) -> Guess:
        words = tuple(
            Word(word["word"], word["start"] + shift, word["end"] + shift)
            for word in found.get("result", ())
        )
        return self._grammar.guess(words, found["confidence"])

    def _renew(self) -> None:
        self._recogniser = self._model.recogniser(self._grammar.text)
        self._recogniser.SetWords(True)
        self._fed = self._start = 0


def _vosk() -> ModuleType:
    try:
        import vosk
    except (ImportError, OSError) as error:
        remedy = "Run ./scripts/play, which installs it; on a Raspberry Pi it needs libatomic1."
        raise BadInput("vosk", f"cannot be loaded ({error})", remedy) from None
    vosk.SetLogLevel(-4)
    module: ModuleType = vosk
    return module


@contextlib.contextmanager
def _with_our_settings(folder: Path) -> Iterator[Path]:
    """Vosk reads its settings only from the model's folder: show it one made of links."""
    with contextlib.ExitStack() as stack:
        try:
            view = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="voicemaster-")))
            (view / "conf").mkdir()
            for path in (*folder.iterdir(), *(folder / "conf").iterdir()):
                name = path.relative_to(folder)
                if name.as_posix() not in ("conf", *_SETTINGS):
                    (view / name).symlink_to(path.resolve(), path.is_dir())
            for file, ours in _SETTINGS.items():
                (view / file).write_bytes((folder / file).read_bytes() + f"\n{ours}\n".encode())
        except OSError:
            view = folder  # Windows may forbid links: she then hears as well, but doubts less
        yield view
